"""Each collection of sequences -> distance matrix -> tree -> one report."""


include: "rules/settings.smk"


SAMPLES = read_sample_sheet("sequences")
MATRICES = {OUTDIR / f"{sample}.phy": files for sample, files in SAMPLES.items()}
REPORT_SECTIONS = [OUTDIR / f"{sample}.{file}_mqc.json" for sample in SAMPLES for file in ("phy", "nwk")]


rule all:
    input:
        list(MATRICES),
        [OUTDIR / f"{sample}.nwk" for sample in SAMPLES],
        OUTDIR / "multiqc_report.html",


module pairwave:
    snakefile:
        SCATTER_RULES
    config:
        pairwave_config(sharded_jobs("all", config.get("options", "--mode edit"), MATRICES))


use rule * from pairwave as pairwave_*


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
