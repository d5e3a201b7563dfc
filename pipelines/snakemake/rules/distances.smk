"""Measures each sample's distances over the letters that both sequences of a pair have."""

import shlex


localrules:
    choose_arguments,


# pairwave pairs each record with itself, to say how it reads the file. The alignments repeat its warnings.
rule survey:
    input:
        lambda wildcards: SAMPLES[wildcards.sample],
    output:
        records=temp(OUTDIR / "surveys" / "{sample}.tsv"),
        stats=temp(OUTDIR / "surveys" / "{sample}.json"),
    log:
        OUTDIR / "logs" / "{sample}.survey.log",
    params:
        options=shlex.split(PLAN["options"]),
    container:
        config.get("container") or "pairwave.sif"
    shell:
        "pairwave pairs --mode global {params.options:q} --columns query,query_sequence --threads 1 --device cpu"
        " -o {output.records:q} --stats {output.stats:q} -- {input:q} {input:q} 2> {log:q}"


rule choose_arguments:
    input:
        survey=rules.survey.output,
        script=PIPELINES / "scripts" / "tree_arguments.py",
    output:
        arguments=OUTDIR / "surveys" / "{sample}.arguments",
        matrix=OUTDIR / "surveys" / "{sample}.matrix",
    log:
        OUTDIR / "logs" / "{sample}.arguments.log",
    params:
        options=f"--options={PLAN['options']}",
    conda:
        "../envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --sample {wildcards.sample} {params.options:q} --arguments={output.arguments:q}"
        " --matrix={output.matrix:q} -- {input.survey:q} 2> {log:q}"


rule measure_distances:
    input:
        pairs=OUTDIR / "{sample}.pairs.tsv",
        script=PIPELINES / "scripts" / "measure_distances.py",
    output:
        OUTDIR / "{sample}.phy",
    log:
        OUTDIR / "logs" / "{sample}.phy.log",
    params:
        min_overlap=config.get("min_overlap", 0.25),
    conda:
        "../envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --min-overlap={params.min_overlap:q} --matrix={output:q} -- {input.pairs:q}"
        " 2> {log:q}"
