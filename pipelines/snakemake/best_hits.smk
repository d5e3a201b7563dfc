"""Each sample's reads against its references -> best hits -> a table of counts and one report."""


include: "rules/settings.smk"


SAMPLES, PLAN = read_plan("best_hits")
JOBS = {OUTDIR / f"{name}.ties.tsv": sharded_job("cross", files, PLAN["options"]) for name, files in SAMPLES.items()}
HITS = [OUTDIR / f"{sample}.hits.tsv" for sample in SAMPLES]
REPORT_SECTIONS = [f"{table}_mqc.json" for table in [*JOBS, OUTDIR / "counts.tsv"]]


rule all:
    input:
        HITS,
        OUTDIR / "counts.tsv",
        OUTDIR / "multiqc_report.html",


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(JOBS)


use rule * from pairwave as pairwave_*


rule count_hits:
    input:
        ties=list(JOBS),
        script=PIPELINES / "scripts" / "count_hits.py",
    output:
        table=OUTDIR / "counts.tsv",
        hits=HITS,
        ambiguous=OUTDIR / "ambiguous.tsv",
        section=OUTDIR / "counts.tsv_mqc.json",
    log:
        OUTDIR / "logs" / "counts.log",
    params:
        options=PLAN["counting"],
        folder=subpath(output.table, parent=True),
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} {params.options} --folder={params.folder:q} -- {input.ties:q} 2> {log:q}"


include: "rules/report.smk"
