// Measures each sample's distances over the letters that both sequences of a pair have.

// pairwave pairs each record with itself, to say how it reads the file. The alignments repeat its warnings.
process SURVEY {
    tag "${meta.id}"
    container "${task.ext.image ?: (workflow.containerEngine in ['apptainer', 'singularity'] ? "${workflow.launchDir}/pairwave.sif" : 'docker.io/library/pairwave:latest')}"

    input:
    tuple val(meta), path(sequences, stageAs: 'input/*')

    output:
    tuple val(meta), path('records.tsv'), path('stats.json')

    script:
    """
    pairwave pairs --mode global ${meta.options} --columns query,query_sequence --threads 1 --device cpu \\
        -o records.tsv --stats stats.json ${sequences} ${sequences}
    """
}

process CHOOSE_ARGUMENTS {
    tag "${meta.id}"

    input:
    tuple val(meta), path(records), path(stats)
    path scripts

    output:
    tuple val(meta), path('arguments'), path('neutral_n.matrix')

    script:
    """
    python3 -B ${scripts}/tree_arguments.py --sample ${meta.id} --options='${meta.options.replace("'", "'\\''")}' \\
        --arguments arguments --matrix neutral_n.matrix ${records} ${stats}
    """
}

process MEASURE_DISTANCES {
    tag "${meta.id}"

    input:
    tuple val(meta), path(pairs)
    path scripts

    output:
    tuple val(meta), path('*.phy')

    script:
    """
    python3 -B ${scripts}/measure_distances.py --min-overlap=${params.min_overlap} --matrix ${meta.id}.phy ${pairs}
    """
}
