"""The recipe meets those of bioconda's lint rules that the one for a local build cannot."""

import hashlib
import re
import subprocess
import tarfile
from pathlib import Path

import pytest
from tool import ROOT, Tool


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="the archive is made of a git checkout")
def test_bioconda_gets_an_archive_with_its_hash(pairwave: Tool, tmp_path: Path) -> None:
    home, downloads = "https://example.org/?a&b", "https://example.org/files/"
    subprocess.run([ROOT / "docker/bioconda.sh", tmp_path, home, downloads], check=True)
    recipe = (tmp_path / "pairwave/meta.yaml").read_text()
    name = pairwave.run("--version").splitlines()[0].replace(" ", "-")
    archive = tmp_path / f"{name}.tar.gz"

    assert dict(re.findall(r"^  (git_url|url|sha256|home): (.*)", recipe, re.MULTILINE)) == {
        "url": downloads + "pairwave-{{ version }}.tar.gz",
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
        "home": home,
    }
    assert (tmp_path / "pairwave/build.sh").exists()
    with tarfile.open(archive) as source:
        assert f"{name}/LICENSE" in source.getnames()
