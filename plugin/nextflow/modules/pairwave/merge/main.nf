process PAIRWAVE_MERGE {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    // Both default images are built locally, from docker/ in pairwave's source.
    // The second is Docker's full name for the local pairwave:latest. Nextflow puts docker.registry before a shorter one.
    container "${task.ext.image ?: (workflow.containerEngine in ['apptainer', 'singularity'] ? "${workflow.launchDir}/pairwave.sif" : 'docker.io/library/pairwave:latest')}"

    input:
    tuple val(meta), path(parts, stageAs: 'parts/*', arity: '1..*')
    val format

    output:
    tuple val(meta), path("${prefix}.${suffix}"), emit: result
    tuple val(meta), path("*.stats.json"), emit: stats
    tuple val(meta), path("*_mqc.json"), emit: multiqc
    path "versions.yml", emit: versions
    tuple val("${task.process}"), val('pairwave'), eval("pairwave --version | sed 's/^pairwave //'"), topic: versions, emit: versions_pairwave

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    """
    pairwave merge \\
        ${args} \\
        -o ${name}.${suffix} \\
        --stats ${name}.stats.json \\
        --multiqc ${name}_mqc.json \\
        ${parts}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        pairwave: \$(pairwave --version | sed 's/^pairwave //')
    END_VERSIONS
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    suffix = task.ext.suffix ?: format
    def name = "'${prefix.replace("'", "'\\''")}'"
    """
    touch -- ${name}.${suffix} ${name}.stats.json ${name}_mqc.json

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        pairwave: \$(pairwave --version | sed 's/^pairwave //')
    END_VERSIONS
    """
}
