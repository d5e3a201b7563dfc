"""Gathers the files in REPORT_SECTIONS, and what the JOBS add to the shared table and plots, into one MultiQC report."""


rule multiqc:
    input:
        sections=[*REPORT_SECTIONS, *(f"{job}.{part}_mqc.json" for job in JOBS for part in ["general_stats", "overlay"])],
        settings=PIPELINES / "multiqc_config.yaml",
        check=PIPELINES / "scripts" / "check_multiqc.py",
    output:
        report=OUTDIR / "multiqc_report.html",
        data=directory(OUTDIR / "multiqc_report_data"),
    log:
        OUTDIR / "logs" / "multiqc.log",
    params:
        folder=subpath(output.report, parent=True),
    conda:
        "../envs/report.yaml"
    shell:
        "python3 {input.check:q} &&"
        " multiqc --force --config {input.settings:q} --outdir {params.folder:q} --filename multiqc_report.html"
        " -- {input.sections:q} > {log:q} 2>&1"
