// All samples' reads -> OTUs -> each OTU's best reference -> a table of counts and one report.

include { PAIRWAVE_CLUSTER            } from '../../../plugin/nextflow/modules/pairwave/cluster/main'
include { PAIRWAVE_SCATTER; stageable } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC                     } from '../modules/multiqc'
include { readPlan                    } from '../modules/plan'

process COUNT_OTUS {
    input:
    tuple val(clusters), path(counts), path(representatives)
    tuple val(otus), path(ties)
    val samples
    val options
    path scripts

    output:
    path 'counts.tsv', emit: table
    path 'otus.fa', emit: fasta
    path 'otus.hits.tsv', emit: hits
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/count_otus.py ${options} \\
        --samples ${samples.join(' ')} -- ${counts} ${representatives} ${ties}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    def plan = readPlan('amplicons', scripts)
    if (!params.references) {
        error("Give --references FILE: the sequences to name the OTUs after")
    }
    def references = file(params.references.toString(), glob: false, checkIfExists: true)
    def samples = plan.samples.collect { row -> row[0] }
    def reads = plan.samples.collect { row -> stageable(row[1][0]) }
    def naming = [id: 'otus', options: plan.options, suffix: 'ties.tsv']

    PAIRWAVE_CLUSTER(channel.of([[id: 'clusters'], reads, [], samples]), 'tsv')
    ch_otus = PAIRWAVE_CLUSTER.out.representatives.map { _meta, otus -> [naming, [otus, references], []] }
    PAIRWAVE_SCATTER(ch_otus, 'cross', 'tsv', params.shards)
    ch_clusters = PAIRWAVE_CLUSTER.out.counts.join(PAIRWAVE_CLUSTER.out.representatives)
    COUNT_OTUS(ch_clusters, PAIRWAVE_SCATTER.out.result, samples, plan.counting, scripts)
    ch_sections = PAIRWAVE_CLUSTER.out.multiqc
        .mix(PAIRWAVE_SCATTER.out.multiqc)
        .map { _meta, section -> section }
        .mix(COUNT_OTUS.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
