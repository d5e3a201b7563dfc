"""All samples' reads -> OTUs -> each OTU's best reference -> a table of counts and one report."""


include: "rules/settings.smk"


SAMPLES, PLAN = read_plan("amplicons")
if not config.get("references"):
    raise WorkflowError("Give --config references=FILE: the sequences to name the OTUs after")

CLUSTERS = OUTDIR / "clusters.tsv"
REPRESENTATIVES = f"{CLUSTERS}.representatives.fa"
TIES = OUTDIR / "otus.ties.tsv"
REPORT_SECTIONS = [f"{file}_mqc.json" for file in [CLUSTERS, TIES, OUTDIR / "counts.tsv", OUTDIR / "otus.fa"]]
JOBS = {
    CLUSTERS: {
        "command": "cluster",
        "inputs": [str(OUTDIR / "reads" / f"{sample}.reads") for sample in SAMPLES],
        "extra": config.get("cluster_options", "--min-similarity 0.97"),
    },
    TIES: sharded_job("cross", [REPRESENTATIVES, str(config["references"])], PLAN["options"]),
}


localrules:
    link_reads,


rule all:
    input:
        list(JOBS),
        OUTDIR / "counts.tsv",
        OUTDIR / "multiqc_report.html",


# pairwave names a sample after its file, so each file gets a link with that name.
rule link_reads:
    input:
        lambda wildcards: SAMPLES[wildcards.sample],
    output:
        OUTDIR / "reads" / "{sample}.reads",
    log:
        OUTDIR / "logs" / "{sample}.reads.log",
    conda:
        "envs/report.yaml"
    shell:
        "ln --symbolic --relative -- {input:q} {output:q} 2> {log:q}"


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(JOBS)


use rule * from pairwave as pairwave_*


rule count_otus:
    input:
        counts=f"{CLUSTERS}.counts.tsv",
        representatives=REPRESENTATIVES,
        ties=TIES,
        script=PIPELINES / "scripts" / "count_otus.py",
    output:
        table=OUTDIR / "counts.tsv",
        fasta=OUTDIR / "otus.fa",
        hits=OUTDIR / "otus.hits.tsv",
        sections=[OUTDIR / "counts.tsv_mqc.json", OUTDIR / "otus.fa_mqc.json"],
    log:
        OUTDIR / "logs" / "counts.log",
    params:
        samples=list(SAMPLES),
        options=PLAN["counting"],
        folder=subpath(output.table, parent=True),
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} {params.options} --folder={params.folder:q}"
        " --samples {params.samples:q} -- {input.counts:q} {input.representatives:q} {input.ties:q} 2> {log:q}"


include: "rules/report.smk"
