name: pairwave_merge
description: Joins the parts of a sharded job into the result of the whole job
keywords: [alignment, merge, shard]
tools:
  - pairwave:
      description: Exact comparison of many sequence pairs, on a GPU or on CPU vector units
      doi: ""
      licence: ["MIT"]
input:
  - - meta:
        type: map
        description: "The sample, such as `[id: 'gut']`"
    - parts:
        type: file
        description: Every part of the job, in any order
  - format:
      type: string
      description: The format that the shards were given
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
