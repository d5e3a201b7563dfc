name: pairwave_cluster
description: Groups sequences into clusters by exact comparison, and counts each cluster in each sample
keywords: [clustering, otu, dereplication, gpu]
tools:
  - pairwave:
      description: Exact comparison of many sequence pairs, on a GPU or on CPU vector units
      doi: ""
      licence: ["MIT"]
input:
  - - meta:
        type: map
        description: "The job, such as `[id: 'otus']`"
    - sequences:
        type: file
        description: One or more sequence files, which are clustered together
    - option_files:
        type: file
        description: Files that `ext.args` names, such as a `--matrix`, or `[]`
    - samples:
        type: list
        description: A sample's name for each sequence file, or `[]` to take the files' own names
  - format:
      type: string
      description: tsv or uc
output:
  result:
    - - meta:
          type: map
          description: "The job, such as `[id: 'otus']`"
      - "${prefix}.${suffix}":
          type: file
          description: Each record's cluster. Its extension is `ext.suffix`, by default the format's name
  representatives:
    - - meta:
          type: map
          description: "The job, such as `[id: 'otus']`"
      - "*.representatives.fa":
          type: file
          description: Each cluster's representative, with the cluster's size in its name
  counts:
    - - meta:
          type: map
          description: "The job, such as `[id: 'otus']`"
      - "*.counts.tsv":
          type: file
          description: The abundance of each cluster in each sample
  stats:
    - - meta:
          type: map
          description: "The job, such as `[id: 'otus']`"
      - "*.stats.json":
          type: file
          description: The job's figures
  multiqc:
    - - meta:
          type: map
          description: "The job, such as `[id: 'otus']`"
      - "*_mqc.json":
          type: file
          description: MultiQC custom content, in three files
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
