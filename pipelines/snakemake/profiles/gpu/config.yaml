# A shard takes every card that it can see, so this machine runs one at a time. A cluster has no such limit.
resources:
  gpu: 1
set-resource-scopes:
  gpu: local
  # Tells pairwave's rules to ask for a GPU, even when a --set-resources replaces the section below.
  pairwave_gpu_profile: local
set-resources:
  pairwave_shard:
    gpu: 1
apptainer-args: --nv
