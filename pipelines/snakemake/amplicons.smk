"""All samples' reads -> OTUs -> each OTU's best reference -> a table of counts and one report."""


include: "rules/settings.smk"


SAMPLES = read_sample_sheet("reads")
if not config.get("references"):
    raise WorkflowError("Give --config references=FILE: the sequences to name the OTUs after")

CLUSTERS = OUTDIR / "clusters.tsv"
REPRESENTATIVES = f"{CLUSTERS}.representatives.fa"
HITS = OUTDIR / "otus.hits.tsv"
REPORT_SECTIONS = [f"{table}_mqc.json" for table in [CLUSTERS, HITS, OUTDIR / "counts.tsv"]]
OPTIONS = config.get("options", "--mode edit --free-ends target --strand both --min-similarity 0.8")
JOBS = {
    CLUSTERS: {
        "command": "cluster",
        "inputs": [str(OUTDIR / "reads" / f"{sample}.reads") for sample in SAMPLES],
        "extra": config.get("cluster_options", "--min-similarity 0.97"),
    },
    **sharded_jobs(
        "cross", f"{OPTIONS} --top 1 --keep-unmatched", {HITS: [REPRESENTATIVES, str(config["references"])]}
    ),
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
        hits=HITS,
        script=PIPELINES / "scripts" / "count_otus.py",
    output:
        table=OUTDIR / "counts.tsv",
        fasta=OUTDIR / "otus.fa",
        section=OUTDIR / "counts.tsv_mqc.json",
    log:
        OUTDIR / "logs" / "counts.log",
    params:
        samples=list(SAMPLES),
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --table {output.table:q} --fasta {output.fasta:q} --multiqc {output.section:q}"
        " --samples {params.samples:q} -- {input.counts:q} {input.representatives:q} {input.hits:q} 2> {log:q}"


include: "rules/report.smk"
