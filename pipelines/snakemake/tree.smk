"""Each collection of sequences -> distance matrix -> tree -> one report."""


include: "rules/settings.smk"


SAMPLES, PLAN = read_plan("tree")
# With a mode of the user's, pairwave writes the matrix. Otherwise it writes the counts for measure_distances.
JOBS = {}
for name, files in SAMPLES.items():
    job = sharded_job("all", files, PLAN["options"])
    if PLAN["own_mode"]:
        JOBS[OUTDIR / f"{name}.phy"] = job
    else:
        JOBS[OUTDIR / f"{name}.pairs.tsv"] = {**job, "arguments": str(OUTDIR / "surveys" / f"{name}.arguments")}
TREES = [OUTDIR / f"{sample}.nwk" for sample in SAMPLES]
REPORT_SECTIONS = [f"{file}_mqc.json" for file in [*JOBS, *TREES]]


rule all:
    input:
        [OUTDIR / f"{sample}.phy" for sample in SAMPLES],
        TREES,
        OUTDIR / "multiqc_report.html",


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(JOBS)


use rule * from pairwave as pairwave_*


if not PLAN["own_mode"]:

    include: "rules/distances.smk"


rule build_tree:
    input:
        matrix=OUTDIR / "{sample}.phy",
        script=PIPELINES / "scripts" / "build_tree.py",
    output:
        tree=OUTDIR / "{sample}.nwk",
        section=OUTDIR / "{sample}.nwk_mqc.json",
    log:
        OUTDIR / "logs" / "{sample}.nwk.log",
    conda:
        "envs/report.yaml"
    shell:
        "python3 -B {input.script:q} --tree {output.tree:q} --multiqc {output.section:q} {input.matrix:q} 2> {log:q}"


include: "rules/report.smk"
