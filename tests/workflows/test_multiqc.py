"""What --multiqc writes, in a MultiQC with default settings."""

import json

from project import Project


def test_report_shows_the_figures_of_every_run(project: Project) -> None:
    project.direct("all", "example/gene.fa", "--min-score", "9999", "--multiqc", "nothing_mqc.json")
    project.direct("all", "example/spacer.fa", "--mode", "local", "--multiqc", "pairwave_mqc.json")
    project.direct("pairs", "--literal", "ACGT", "AGT", "--multiqc", "<i>one & only_mqc.json")
    project.run("multiqc", "--no-version-check", ".")

    report = (project.folder / "multiqc_report.html").read_text()
    for text in ["190 pairs, 0 rows", "66 pairs, 66 rows", "1 pair, 1 row", "_i_one _ only"]:
        assert report.count(text), text


def test_samples_share_a_table_and_a_plot(project: Project) -> None:
    (project.folder / "t.fa").write_text(">t\nAAAA\n")
    for sample, reads in {"gut": ["AAAA", "AAAC"], "soil": ["AAAA", "CCCC"], "blank": ["CCCC"]}.items():
        (project.folder / "q.fa").write_text("".join(f">{read}\n{read}\n" for read in reads))
        project.direct("cross", "q.fa", "t.fa", "--mode=edit", "--max-distance=1", f"--multiqc={sample}_mqc.json")
    project.run("multiqc", "--no-version-check", "--strict", ".")

    data = json.loads((project.folder / "multiqc_data/multiqc_data.json").read_text())
    rows = data["report_general_stats_data"]["custom_content"]
    assert {sample: row["matched"] for sample, row in rows.items()} == {"gut": 100, "soil": 50, "blank": 0}
    (plot,) = data["report_plot_data"]["pairwave_overlay_edit_similarity_plot"]["datasets"]
    assert {line["name"]: line["pairs"] for line in plot["lines"]} == {
        "gut": [[0.75, 50], [1, 100]],
        "soil": [[1, 100]],
    }
