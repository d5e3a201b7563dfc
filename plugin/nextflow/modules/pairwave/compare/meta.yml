name: pairwave_compare
description: Compares pairs of sequences exactly, or searches for sites, as a whole job or as one shard of it
keywords: [alignment, edit distance, distance matrix, gpu]
tools:
  - pairwave:
      description: Exact comparison of many sequence pairs, on a GPU or on CPU vector units
      doi: ""
      licence: ["MIT"]
input:
  - - meta:
        type: map
        description: "The sample, such as `[id: 'gut']`"
    - sequences:
        type: file
        description: One or two sequence files, queries or patterns first
    - option_files:
        type: file
        description: Files that `ext.args` names, such as a `--list` or a `--matrix`, or `[]`
    - shard:
        type: string
        description: I/N to write only that part, or `[]` for the whole job
  - command:
      type: string
      description: pairs, cross, all or search
  - format:
      type: string
      description: A format that `-f` takes, such as tsv, bam or phylip
output:
  result:
    - - meta:
          type: map
          description: "The sample, such as `[id: 'gut']`"
      - "${prefix}.${suffix}":
          type: file
          description: The result. Its extension is `ext.suffix`, by default the format's name
  stats:
    - - meta:
          type: map
          description: "The sample, such as `[id: 'gut']`"
      - "*.stats.json":
          type: file
          description: The job's figures
  multiqc:
    - - meta:
          type: map
          description: "The sample, such as `[id: 'gut']`"
      - "*_mqc.json":
          type: file
          description: MultiQC custom content, in three files
  part:
    - - meta:
          type: map
          description: "The sample, such as `[id: 'gut']`"
      - "*.part":
          type: file
          description: With a shard, the only output beside the version
  versions:
    - versions.yml:
        type: file
        description: The version of pairwave
  versions_pairwave:
    - - "${task.process}":
          type: string
          description: The process that ran
      - pairwave:
          type: string
          description: The program that it ran
      - "pairwave --version | sed 's/^pairwave //'":
          type: eval
          description: The version of that program
topics:
  versions:
    - - "${task.process}":
          type: string
          description: The process that ran
      - pairwave:
          type: string
          description: The program that it ran
      - "pairwave --version | sed 's/^pairwave //'":
          type: eval
          description: The version of that program
authors:
  - The pairwave authors
