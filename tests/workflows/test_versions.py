"""Programs that are too old are refused, with the version that is needed."""

import pytest
from project import ROOT, TREE, Project


@pytest.mark.parametrize(("version", "too_old"), [("1.14", True), ("1.29", True), ("1.30", False), ("2.0.dev0", False)])
def test_least_multiqc(project: Project, version: str, too_old: bool) -> None:
    project.put_on_path("multiqc", f"echo multiqc, version {version}")
    printed = project.run(ROOT / "pipelines/scripts/check_multiqc.py", fails=too_old)
    assert ("needs MultiQC 1.30 or later" in printed) == too_old


def test_least_snakemake(project: Project) -> None:
    pretend = "import snakemake.common; snakemake.common.__version__ = '9.18.2'; from snakemake.cli import main; main()"
    project.put_on_path("snakemake", f'exec python3 -c "{pretend}" "$@"')
    assert "version 9.19 or higher" in project.run_pipeline("snakemake", TREE, fails=True)
