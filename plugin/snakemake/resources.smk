"""Turns a rule's resources into pairwave's options."""

import re

# A gpu among Slurm's generic resources, or one of sbatch's options for GPUs, with any count but 0.
SLURM_GPU_REQUEST = r"(--gres[= ](\S*,)?gpu\b|--gpus\b|(?<![\w-])-G)(?![^\s,]*[:= ]0\b)"


def asks_for_gpu(resources):
    """wrapper/wrapper.py has a copy, because a wrapper must stand alone."""
    if any(resources.get(name) for name in ("gpu", "gpus", "nvidia_gpu", "gpu_model")):
        return True
    slurm = f"--gres={resources.get('gres', '')} {resources.get('slurm_extra', '')}"
    return bool(re.search(SLURM_GPU_REQUEST, slurm))


def resource_options(wildcards, threads, resources):
    options = ["--threads", str(threads), "--device", "gpu" if asks_for_gpu(resources) else "cpu"]
    megabytes = resources.get("mem_mb")
    if isinstance(megabytes, int):
        # --memory does not count the sequences that are held, so they get the other half.
        options += ["--memory", f"{megabytes // 2}M"]
    return options


def one_gpu_unless_asked_otherwise(wildcards, rulename):
    """Slurm's executor takes a request through gpu or through gres, but not both."""
    # Newer releases of Snakemake wrap each value.
    given = {name: getattr(value, "raw", value) for name, value in workflow.get_rule(rulename).resources.items()}
    return None if asks_for_gpu({**given, "gpu": 0}) else 1


# Any --set-resources, such as a partition, replaces all of a profile's. So the gpu profile also leaves a mark among
# the resource scopes, which users seldom set, and which Snakemake passes on to a cluster's jobs.
# Snakemake 7 has no resource_settings.
SCOPES = workflow.resource_settings.overwrite_resource_scopes if hasattr(workflow, "resource_settings") else None
GPU_RESOURCES = {"gpu": one_gpu_unless_asked_otherwise} if "pairwave_gpu_profile" in (SCOPES or {}) else {}
