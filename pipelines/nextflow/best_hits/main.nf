// Each sample's reads against its references -> best hits -> a table of counts and one report.

include { PAIRWAVE_SCATTER } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC          } from '../modules/multiqc'
include { readPlan         } from '../modules/plan'

process COUNT_HITS {
    input:
    path ties
    val options
    path scripts

    output:
    path 'counts.tsv', emit: table
    path 'ambiguous.tsv', emit: ambiguous
    path '*.hits.tsv', emit: hits
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/count_hits.py ${options} ${ties}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    def plan = readPlan('best_hits', scripts)
    ch_samples = channel
        .fromList(plan.samples)
        .map { id, files -> [[id: id, options: plan.options, suffix: 'ties.tsv'], files, []] }
    PAIRWAVE_SCATTER(ch_samples, 'cross', 'tsv', params.shards)
    ch_ties = PAIRWAVE_SCATTER.out.result.map { _meta, ties -> ties }
    COUNT_HITS(ch_ties.collect(sort: true), plan.counting, scripts)
    ch_sections = PAIRWAVE_SCATTER.out.multiqc.map { _meta, section -> section }.mix(COUNT_HITS.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
