// Each collection of sequences -> distance matrix -> tree -> one report.

include { PAIRWAVE_SCATTER; stageable                 } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { SURVEY; CHOOSE_ARGUMENTS; MEASURE_DISTANCES } from '../modules/distances'
include { MULTIQC                                     } from '../modules/multiqc'
include { readPlan                                    } from '../modules/plan'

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
    def plan = readPlan('tree', scripts)
    ch_files = channel.fromList(plan.samples).map { id, files -> [[id: id, options: plan.options], stageable(files[0])] }
    // With a mode of the user's, pairwave writes the matrix. Otherwise it writes the counts for MEASURE_DISTANCES.
    if (plan.own_mode) {
        ch_jobs = ch_files.map { meta, sequences -> [meta + [suffix: 'phy'], [sequences], []] }
        ch_matrices = PAIRWAVE_SCATTER(ch_jobs, 'all', 'phylip', params.shards).result
    }
    else {
        ch_jobs = CHOOSE_ARGUMENTS(SURVEY(ch_files), scripts)
            .join(ch_files)
            .map { meta, arguments, matrix, sequences ->
                def options = "${meta.options} ${arguments.readLines().join(' ')}".toString()
                [meta + [options: options, suffix: 'pairs.tsv'], [sequences], [matrix]]
            }
        ch_matrices = MEASURE_DISTANCES(PAIRWAVE_SCATTER(ch_jobs, 'all', 'tsv', params.shards).result, scripts)
    }
    BUILD_TREE(ch_matrices, scripts)
    ch_sections = PAIRWAVE_SCATTER.out.multiqc.map { _meta, section -> section }.mix(BUILD_TREE.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
