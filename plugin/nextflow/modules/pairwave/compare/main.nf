process PAIRWAVE_COMPARE {
    tag "${meta.id}${shard ? " ${shard}" : ''}"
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
    tuple val(meta), path(sequences, stageAs: 'input?/*', arity: '1..2'), path(option_files), val(shard)
    val command
    val format

    output:
    tuple val(meta), path("${prefix}.${suffix}"), emit: result, optional: true
    tuple val(meta), path("*.stats.json"), emit: stats, optional: true
    tuple val(meta), path("*_mqc.json"), emit: multiqc, optional: true
    tuple val(meta), path("*.part"), emit: part, optional: true
    path "versions.yml", emit: versions
    tuple val("${task.process}"), val('pairwave'), eval("pairwave --version | sed 's/^pairwave //'"), topic: versions, emit: versions_pairwave

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    def outputs = shard
        ? "--shard ${shard} -o ${name}.${shard.replace('/', '-of-')}.part"
        : "-o ${name}.${suffix} --stats ${name}.stats.json --multiqc ${name}_mqc.json"
    // --memory does not count the sequences that are held, so they get the other half.
    def memory = task.memory ? "--memory ${task.memory.toMega().intdiv(2)}M" : ''
    """
    pairwave ${command} \\
        ${args} \\
        -f ${format} \\
        --threads ${task.cpus} \\
        --device ${task.accelerator || task.ext.use_gpu ? 'gpu' : 'cpu'} \\
        ${memory} \\
        ${outputs} \\
        ${sequences}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        pairwave: \$(pairwave --version | sed 's/^pairwave //')
    END_VERSIONS
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    def outputs = shard
        ? "${name}.${shard.replace('/', '-of-')}.part"
        : "${name}.${suffix} ${name}.stats.json ${name}_mqc.json"
    """
    touch -- ${outputs}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        pairwave: \$(pairwave --version | sed 's/^pairwave //')
    END_VERSIONS
    """
}
