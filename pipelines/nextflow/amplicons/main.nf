// All samples' reads -> OTUs -> each OTU's best reference -> a table of counts and one report.

include { PAIRWAVE_CLUSTER            } from '../../../plugin/nextflow/modules/pairwave/cluster/main'
include { PAIRWAVE_SCATTER; stageable } from '../../../plugin/nextflow/subworkflows/pairwave_scatter/main'
include { MULTIQC                     } from '../modules/multiqc'
include { readSampleSheet             } from '../modules/sample_sheet'

process COUNT_OTUS {
    input:
    tuple val(clusters), path(counts), path(representatives)
    tuple val(otus), path(hits)
    val samples
    path scripts

    output:
    path 'counts.tsv', emit: table
    path 'otus.fa', emit: fasta
    path '*_mqc.json', emit: multiqc

    script:
    """
    python3 -B ${scripts}/count_otus.py --table counts.tsv --fasta otus.fa --multiqc counts.tsv_mqc.json \\
        --samples ${samples.join(' ')} -- ${counts} ${representatives} ${hits}
    """
}

workflow {
    def scripts = file("${projectDir}/../../scripts")
    def rows = readSampleSheet(params.samples, ['reads'])
    if (!params.references) {
        error("Give --references FILE: the sequences to name the OTUs after")
    }
    def references = file(params.references.toString(), glob: false, checkIfExists: true)
    def samples = rows.collect { row -> row[0].id }
    def reads = rows.collect { row -> stageable(row[1][0]) }

    PAIRWAVE_CLUSTER(channel.of([[id: 'clusters'], reads, [], samples]), 'tsv')
    ch_otus = PAIRWAVE_CLUSTER.out.representatives.map { _meta, otus -> [[id: 'otus'], [otus, references], []] }
    PAIRWAVE_SCATTER(ch_otus, 'cross', 'tsv', params.shards)
    ch_clusters = PAIRWAVE_CLUSTER.out.counts.join(PAIRWAVE_CLUSTER.out.representatives)
    COUNT_OTUS(ch_clusters, PAIRWAVE_SCATTER.out.result, samples, scripts)
    ch_sections = PAIRWAVE_CLUSTER.out.multiqc
        .mix(PAIRWAVE_SCATTER.out.multiqc)
        .map { _meta, section -> section }
        .mix(COUNT_OTUS.out.multiqc)
    MULTIQC(ch_sections.collect(sort: true), file("${projectDir}/../../multiqc_config.yaml"), scripts)
}
