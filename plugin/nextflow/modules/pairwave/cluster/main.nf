process PAIRWAVE_CLUSTER {
    tag "${meta.id}"
    label 'process_medium'
    label 'process_gpu'

    conda "${moduleDir}/environment.yml"
    // Both default images are built locally, from docker/ in pairwave's source.
    // The second is Docker's full name for the local pairwave:latest. Nextflow puts docker.registry before a shorter one.
    container "${task.ext.image ?: (workflow.containerEngine in ['apptainer', 'singularity'] ? "${workflow.launchDir}/pairwave.sif" : 'docker.io/library/pairwave:latest')}"

    // Status 3 is a device error: another attempt may be given a sound card.
    // A directive here outranks what a pipeline sets for all of its processes, so that is looked up first.
    errorStrategy workflow.session.config.process?.errorStrategy ?: { task.exitStatus == 3 && task.attempt <= task.maxRetries ? 'retry' : 'finish' }
    maxRetries workflow.session.config.process?.maxRetries != null ? workflow.session.config.process.maxRetries : 2

    input:
    tuple val(meta), path(sequences, stageAs: 'input?/*', arity: '1..*'), path(option_files), val(samples)
    val format

    output:
    tuple val(meta), path("${prefix}.${suffix}"), emit: result
    tuple val(meta), path("*.representatives.fa"), emit: representatives
    tuple val(meta), path("*.counts.tsv"), emit: counts
    tuple val(meta), path("*.stats.json"), emit: stats
    tuple val(meta), path("*_mqc.json"), emit: multiqc
    tuple val("${task.process}"), val('pairwave'), eval("pairwave --version | sed 's/^pairwave //'"), topic: versions, emit: versions_pairwave

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    if (samples && samples.size() != sequences.size()) {
        error("${meta.id}: give one sample name for each of the ${sequences.size()} files, not ${samples.size()}")
    }
    // pairwave names a sample after its file, so each file gets a link with that name.
    def links = (samples ?: []).collect { sample -> "'./${sample.toString().replace("'", "'\\''")}.reads'" }
    // --memory does not count the sequences that are held, so they get the other half.
    def memory = task.memory ? "--memory ${task.memory.toMega().intdiv(2)}M" : ''
    """
    files=(${sequences})
    links=(${links.join(' ')})
    for index in "\${!links[@]}"; do
        ln -s "\${files[index]}" "\${links[index]}"
        files[index]=\${links[index]}
    done

    pairwave cluster \\
        ${args} \\
        -f ${format} \\
        --threads ${task.cpus} \\
        --device ${task.accelerator || task.ext.use_gpu ? 'gpu' : 'cpu'} \\
        ${memory} \\
        -o ${name}.${suffix} \\
        --representatives ${name}.representatives.fa \\
        --counts ${name}.counts.tsv \\
        --stats ${name}.stats.json \\
        --multiqc ${name}_mqc.json \\
        "\${files[@]}"
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    """
    touch -- ${name}.${suffix} ${name}.representatives.fa ${name}.counts.tsv ${name}.stats.json ${name}_mqc.json
    """
}
