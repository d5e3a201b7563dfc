name: pairwave_scatter
description: Scatters each pairwave job over shards and merges their parts
keywords: [alignment, scatter, shard, merge]
components: [pairwave/compare, pairwave/merge]
input:
  - ch_jobs:
      description: |
        One or two sequence files, queries or patterns first, and any files that `ext.args` names.
        Structure: [ val(meta), [ path(sequences) ], [ path(option_files) ] ]
  - command:
      type: string
      description: pairs, cross, all or search
  - format:
      type: string
      description: A format that `-f` takes, such as tsv, bam or phylip
  - shards:
      type: integer
      description: How many tasks share each job
output:
  - result:
      description: "What an unsharded run would write. Structure: [ val(meta), path(result) ]"
  - stats:
      description: "The whole job's figures. Structure: [ val(meta), path(json) ]"
  - multiqc:
      description: "MultiQC custom content. Structure: [ val(meta), [ path(json) ] ]"
  - versions:
      description: "The version of pairwave. Structure: [ path(versions.yml) ]"
authors:
  - The pairwave authors
