"""Rules that scatter pairwave jobs over shards and merge the parts. Import them as a module:

    module pairwave:
        snakefile: "plugin/snakemake/scatter.smk"
        config: {"jobs": {"hits.tsv": {"command": "cross", "inputs": ["q.fa", "t.fa"], "extra": "-m local", "shards": 8}}}
    use rule * from pairwave as pairwave_*

They call the program rather than the wrapper, so that a container needs no Python.
"""


include: "jobs.smk"


rule shard:
    input:
        unpack(job_files),
    output:
        temp("{job}.shards/{shard}-of-{shards}.part"),
    log:
        "{job}.shards/{shard}-of-{shards}.log",
    wildcard_constraints:
        job=JOB_PATTERN,
        shard=r"\d+",
        shards=r"\d+",
    params:
        job=job_arguments,
        resources=resource_options,
    threads: 4
    resources:
        mem_mb=4000,
        gpu=0,
    container:
        IMAGE
    shell:
        "pairwave {params.job:q} {params.resources:q} --shard {wildcards.shard}/{wildcards.shards}"
        " -o {output:q} -- {input.sequences:q} 2> {log:q}"


rule merge:
    input:
        job_parts,
    output:
        result="{job}",
        stats="{job}.stats.json",
        multiqc="{job}_mqc.json",
    log:
        "{job}.shards/merge.log",
    wildcard_constraints:
        job=JOB_PATTERN,
    resources:
        mem_mb=4000,
    container:
        IMAGE
    shell:
        "pairwave merge -o {output.result:q} --stats {output.stats:q} --multiqc {output.multiqc:q}"
        " -- {input:q} 2> {log:q}"
