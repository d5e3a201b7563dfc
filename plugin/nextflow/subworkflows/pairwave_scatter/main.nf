include { PAIRWAVE_COMPARE } from '../../modules/pairwave/compare/main'
include { PAIRWAVE_MERGE   } from '../../modules/pairwave/merge/main'

// Nextflow links a task's inputs with a shell command, in which it escapes spaces and quotes but not $ or wildcards.
// A file with those in its path is therefore copied, once, to a plain name in the work folder.
def stageable(source) {
    if (source.scheme != 'file' || !("${source.name}${source.toRealPath()}" =~ /[$*?\[\]{}\t\n]/)) {
        return source
    }
    def version = "${source.toRealPath()} ${source.size()} ${source.lastModified()}".md5()
    def copy = workflow.workDir.resolve("pairwave-inputs/${version}/${source.name.replaceAll(/[^\w.-]/, '_')}")
    if (!copy.exists()) {
        copy.parent.mkdirs()
        source.copyTo(copy.resolveSibling("${copy.name}.unfinished")).moveTo(copy)
    }
    return copy
}

workflow PAIRWAVE_SCATTER {
    take:
    ch_jobs // channel: [ val(meta), [ path(sequences) ], [ path(option_files) ] ]
    command // string: pairs, cross, all or search
    format // string: a format that -f takes
    shards // integer: how many tasks share each job

    main:
    if (!("${shards}" ==~ /[1-9][0-9]*/)) {
        error("shards must be a whole number from 1, not '${shards}'")
    }
    def count = shards as Integer

    ch_shards = ch_jobs.flatMap { meta, sequences, option_files ->
        def inputs = (sequences instanceof List ? sequences : [sequences]).collect { source -> stageable(source) }
        (1..count).collect { index -> [meta, inputs, option_files, "${index}/${count}".toString()] }
    }
    PAIRWAVE_COMPARE(ch_shards, command, format)

    // With its size known, a job is merged without waiting for the others. A fixed order lets -resume reuse the merge.
    ch_parts = PAIRWAVE_COMPARE.out.part
        .groupTuple(size: count)
        .map { meta, parts -> [meta, parts.toSorted { part -> part.name }] }
    PAIRWAVE_MERGE(ch_parts, format)

    // Nextflow 25.04's strict parser loses an assignment in the emit block.
    result = PAIRWAVE_MERGE.out.result
    stats = PAIRWAVE_MERGE.out.stats
    multiqc = PAIRWAVE_MERGE.out.multiqc
    versions = PAIRWAVE_COMPARE.out.versions.first().mix(PAIRWAVE_MERGE.out.versions.first())

    emit:
    result // channel: [ val(meta), path(result) ]
    stats // channel: [ val(meta), path(json) ]
    multiqc // channel: [ val(meta), [ path(json) ] ]
    versions // channel: path(versions.yml)
}
