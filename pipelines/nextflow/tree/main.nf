// Each collection of sequences -> distance matrix -> tree -> one report.

include { PAIRWAVE_SCATTER } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC          } from '../modules/multiqc'
include { readSampleSheet  } from '../modules/sample_sheet'

process BUILD_TREE {
    tag "${meta.id}"

    input:
    tuple val(meta), path(matrix)
    path scripts

    output:
    path '*.nwk', emit: tree
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/build_tree.py --tree ${meta.id}.nwk --multiqc ${meta.id}.nwk_mqc.json ${matrix}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    ch_collections = channel.fromList(readSampleSheet(params.samples, ['sequences']))
    PAIRWAVE_SCATTER(ch_collections, 'all', 'phylip', params.shards)
    BUILD_TREE(PAIRWAVE_SCATTER.out.result, scripts)
    ch_sections = PAIRWAVE_SCATTER.out.multiqc.map { _meta, section -> section }.mix(BUILD_TREE.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
