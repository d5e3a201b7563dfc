"""A set of genes against each sample's assembly -> hits -> a table of presence and one report."""

import shlex


include: "rules/settings.smk"


SAMPLES, PLAN = read_plan("screen")
if not config.get("genes"):
    raise WorkflowError("Give --config genes=FILE: the sequences to look for")
# An assembly is little work, and there are many of them.
config.setdefault("shards", 1)

GENES = str(config["genes"])
JOBS = {
    OUTDIR / f"{name}.hits.tsv": sharded_job("search", [GENES, *files], PLAN["options"])
    for name, files in SAMPLES.items()
}
REPORT_SECTIONS = [f"{table}_mqc.json" for table in [OUTDIR / "presence.tsv", *JOBS]]


rule all:
    input:
        list(JOBS),
        OUTDIR / "presence.tsv",
        OUTDIR / "multiqc_report.html",


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(JOBS)


use rule * from pairwave as pairwave_*


# A search of nothing lists every gene, under the name that its hits have.
rule list_genes:
    input:
        GENES,
    output:
        temp(OUTDIR / "surveys" / "genes.tsv"),
    log:
        OUTDIR / "logs" / "genes.log",
    params:
        options=shlex.split(PLAN["options"]),
    container:
        config.get("container") or "pairwave.sif"
    shell:
        "pairwave search {params.options:q} --threads 1 --device cpu --counts {output:q} -- {input:q} /dev/null"
        " > /dev/null 2> {log:q}"


rule count_genes:
    input:
        genes=rules.list_genes.output,
        hits=list(JOBS),
        script=PIPELINES / "scripts" / "count_genes.py",
    output:
        table=OUTDIR / "presence.tsv",
        section=OUTDIR / "presence.tsv_mqc.json",
    log:
        OUTDIR / "logs" / "presence.log",
    params:
        folder=subpath(output.table, parent=True),
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --folder={params.folder:q} -- {input.genes:q} {input.hits:q} 2> {log:q}"


include: "rules/report.smk"
