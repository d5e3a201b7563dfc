"""What --multiqc writes, in a MultiQC with default settings."""

from project import Project


def test_report_shows_the_figures_of_every_run(project: Project) -> None:
    project.direct("all", "example/gene.fa", "--min-score", "9999", "--multiqc", "nothing_mqc.json")
    project.direct("all", "example/spacer.fa", "--mode", "local", "--multiqc", "pairwave_mqc.json")
    project.direct("pairs", "--literal", "ACGT", "AGT", "--multiqc", "<i>one & only_mqc.json")
    project.run("multiqc", "--no-version-check", ".")

    report = (project.folder / "multiqc_report.html").read_text()
    for text in ["190 pairs, 0 rows", "66 pairs, 66 rows", "1 pair, 1 row", "_i_one _ only"]:
        assert report.count(text), text
