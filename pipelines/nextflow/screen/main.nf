// A set of genes against each sample's assembly -> hits -> a table of presence and one report.

include { PAIRWAVE_SCATTER; stageable } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC                     } from '../modules/multiqc'
include { readPlan                    } from '../modules/plan'

// A search of nothing lists every gene, under the name that its hits have.
process LIST_GENES {
    container "${task.ext.image ?: (workflow.containerEngine in ['apptainer', 'singularity'] ? "${workflow.launchDir}/pairwave.sif" : 'docker.io/library/pairwave:latest')}"

    input:
    path genes, stageAs: 'input/*'
    val options

    output:
    path 'genes.tsv'

    script:
    """
    pairwave search ${options} --threads 1 --device cpu --counts genes.tsv ${genes} /dev/null > /dev/null
    """
}

process COUNT_GENES {
    input:
    path genes
    path hits
    val samples
    path scripts

    output:
    path 'presence.tsv', emit: table
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/count_genes.py ${genes} ${samples.collect { sample -> "${sample}.hits.tsv" }.join(' ')}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    def plan = readPlan('screen', scripts)
    if (!params.genes) {
        error("Give --genes FILE: the sequences to look for")
    }
    def genes = stageable(file(params.genes.toString(), glob: false, checkIfExists: true))
    def samples = plan.samples.collect { row -> row[0] }

    ch_samples = channel
        .fromList(plan.samples)
        .map { id, files -> [[id: id, options: plan.options, suffix: 'hits.tsv'], [genes, files[0]], []] }
    PAIRWAVE_SCATTER(ch_samples, 'search', 'tsv', params.shards)
    ch_hits = PAIRWAVE_SCATTER.out.result.map { _meta, hits -> hits }
    COUNT_GENES(LIST_GENES(genes, plan.options), ch_hits.collect(sort: true), samples, scripts)
    ch_sections = PAIRWAVE_SCATTER.out.multiqc.map { _meta, section -> section }.mix(COUNT_GENES.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
