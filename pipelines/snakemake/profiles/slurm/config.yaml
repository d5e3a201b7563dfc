# Needs snakemake-executor-plugin-slurm.
executor: slurm
jobs: 100
latency-wait: 60
retries: 2
default-resources:
  mem_mb: 4000
  runtime: 240
show-failed-logs: true
