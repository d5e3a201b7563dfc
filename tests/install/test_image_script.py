"""The script behind the container images, in its CPU variant."""

import shutil
import subprocess

from debian_root import SOURCE


def export_source(folder):
    """Writes the committed files that Docker would be sent."""
    ignore_file = (SOURCE / ".dockerignore").read_text()
    paths = [line[1:] for line in ignore_file.splitlines() if line.startswith("!")]
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", "HEAD", *paths], cwd=SOURCE)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)


def test_script_makes_both_stages_of_an_image(fresh_root):
    first, second = fresh_root(), fresh_root()
    export_source(first.folder / "source")
    first.run("/source/docker/image.sh build cpu /packages")
    shutil.copytree(first.folder / "packages", second.folder / "packages")
    second.run("/packages/image.sh install")

    second.assert_runs_a_job("pairwave")
    assert second.run("command -v ps g++") == "/usr/bin/ps\n"
