name: pairwave
description: Compares many pairs of sequences exactly, on a GPU or on CPU vector units.
authors:
  - The pairwave authors
input:
  - one or two sequence files, queries or patterns first; for cluster, any number; for merge, the parts
  - list: pairs of names, for pairs (optional)
  - matrix: a substitution matrix (optional)
output:
  - the result, in the format that its extension or -f in params.extra names
  - stats: the run's figures as JSON (optional)
  - multiqc: MultiQC custom content, named NAME_mqc.json (optional)
  - NAME.general_stats_mqc.json and NAME.overlay_mqc.json, which are written beside it (optional)
  - representatives: for cluster, each cluster's representative as FASTA (optional)
  - counts: for cluster, the table of clusters by samples (optional)
params:
  - command: pairs, cross, all, search, cluster or merge
  - extra: further options, split into words as a shell would, but never expanded
notes: |
  * pairwave must be on the PATH.
  * threads sets --threads, and half of resources.mem_mb is given to --memory.
  * The job runs on the GPU if its resources ask for one (gpu, gpu_model, gres or slurm_extra), else on the CPU.
