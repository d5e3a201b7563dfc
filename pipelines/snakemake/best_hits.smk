"""Each sample's reads against its references -> best hits -> a table of counts and one report."""


include: "rules/settings.smk"


SAMPLES = read_sample_sheet("reads", "references")
HITS = {OUTDIR / f"{sample}.hits.tsv": files for sample, files in SAMPLES.items()}
REPORT_SECTIONS = [f"{table}_mqc.json" for table in [*HITS, OUTDIR / "counts.tsv"]]
OPTIONS = config.get("options", "--mode edit --free-ends target --strand both --min-similarity 0.8 --align")


rule all:
    input:
        list(HITS),
        OUTDIR / "counts.tsv",
        OUTDIR / "multiqc_report.html",


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(sharded_jobs("cross", f"{OPTIONS} --top 1 --keep-unmatched", HITS))


use rule * from pairwave as pairwave_*


rule count_hits:
    input:
        hits=list(HITS),
        script=PIPELINES / "scripts" / "count_hits.py",
    output:
        table=OUTDIR / "counts.tsv",
        section=OUTDIR / "counts.tsv_mqc.json",
    log:
        OUTDIR / "logs" / "counts.log",
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --table {output.table:q} --multiqc {output.section:q} {input.hits:q} 2> {log:q}"


include: "rules/report.smk"
