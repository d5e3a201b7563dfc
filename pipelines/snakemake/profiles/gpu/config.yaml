# A shard takes every card that it can see, so this machine runs one at a time. A cluster has no such limit.
resources:
  gpu: 1
set-resource-scopes:
  gpu: local
set-resources:
  pairwave_shard:
    gpu: 1
apptainer-args: --nv
