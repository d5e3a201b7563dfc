"""Rules that scatter pairwave jobs over shards and merge the parts, or cluster in one piece. Import them as a module:

    module pairwave:
        snakefile: "plugin/snakemake/scatter.smk"
        config: {"jobs": {"hits.tsv": {"command": "cross", "inputs": ["q.fa", "t.fa"], "extra": "-m local", "shards": 8}}}
    use rule * from pairwave as pairwave_*

They call the program rather than the wrapper, so that a container needs no Python.
"""


include: "jobs.smk"
include: "resources.smk"


rule shard:
    input:
        unpack(job_files),
    output:
        temp("{job}.shards/{shard}-of-{shards}.part{extension}"),
    log:
        "{job}.shards/{shard}-of-{shards}{extension}.log",
    wildcard_constraints:
        job=any_of(SHARDED_JOBS),
        shard=r"\d+",
        shards=r"\d+",
        extension=r"(\.[^./]*)?",
    params:
        job=job_arguments,
        resources=resource_options,
    threads: 4
    resources:
        mem_mb=4000,
        **GPU_RESOURCES,
    container:
        IMAGE
    shell:
        'mapfile -t more < <(cat -- {input.arguments:q} /dev/null); pairwave {params.job:q} "${{more[@]}}"'
        " {params.resources:q} --shard {wildcards.shard}/{wildcards.shards}"
        " -o {output:q} -- {input.sequences:q} 2> {log:q}"


rule merge:
    input:
        job_parts,
    output:
        result="{job}",
        stats="{job}.stats.json",
        multiqc="{job}_mqc.json",
        general_stats="{job}.general_stats_mqc.json",
        overlay="{job}.overlay_mqc.json",
    log:
        "{job}.shards/merge.log",
    wildcard_constraints:
        job=any_of(SHARDED_JOBS),
    resources:
        mem_mb=4000,
    container:
        IMAGE
    shell:
        "pairwave merge -o {output.result:q} --stats {output.stats:q} --multiqc {output.multiqc:q}"
        " -- {input:q} 2> {log:q}"


# Without such a job the rule is left out, so that its name cannot clash with one in the importing Snakefile.
if CLUSTER_JOBS:

    rule cluster:
        input:
            unpack(job_files),
        output:
            result="{job}",
            representatives="{job}.representatives.fa",
            counts="{job}.counts.tsv",
            stats="{job}.stats.json",
            multiqc="{job}_mqc.json",
            general_stats="{job}.general_stats_mqc.json",
            overlay="{job}.overlay_mqc.json",
        log:
            "{job}.log",
        wildcard_constraints:
            job=any_of(CLUSTER_JOBS),
        params:
            job=job_arguments,
            resources=resource_options,
        threads: 4
        resources:
            mem_mb=4000,
            **GPU_RESOURCES,
        container:
            IMAGE
        shell:
            'mapfile -t more < <(cat -- {input.arguments:q} /dev/null); pairwave {params.job:q} "${{more[@]}}"'
            " {params.resources:q} -o {output.result:q}"
            " --representatives {output.representatives:q} --counts {output.counts:q}"
            " --stats {output.stats:q} --multiqc {output.multiqc:q} -- {input.sequences:q} 2> {log:q}"
