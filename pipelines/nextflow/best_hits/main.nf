// Each sample's reads against its references -> best hits -> a table of counts and one report.

include { PAIRWAVE_SCATTER } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC          } from '../modules/multiqc'
include { readSampleSheet  } from '../modules/sample_sheet'

process COUNT_HITS {
    input:
    path hits
    path scripts

    output:
    path 'counts.tsv', emit: table
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/count_hits.py --table counts.tsv --multiqc counts.tsv_mqc.json ${hits}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    ch_samples = channel.fromList(readSampleSheet(params.samples, ['reads', 'references']))
    PAIRWAVE_SCATTER(ch_samples, 'cross', 'tsv', params.shards)
    ch_hits = PAIRWAVE_SCATTER.out.result.map { _meta, hits -> hits }
    COUNT_HITS(ch_hits.collect(sort: true), scripts)
    ch_sections = PAIRWAVE_SCATTER.out.multiqc.map { _meta, section -> section }.mix(COUNT_HITS.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
