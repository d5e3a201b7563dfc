"""A folder that holds a Debian system, and commands run inside it."""

import os
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


class DebianRoot:
    def __init__(self, base, folder):
        subprocess.run(["cp", "-a", base, folder], check=True)
        self.folder = folder
        self.environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
        # Behind a proxy, apt, pip and conda need the host's way out.
        self.environment |= {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
        if certificates := os.environ.get("PIP_CERT"):
            self.environment["PIP_CERT"] = self.environment["SSL_CERT_FILE"] = self.add(Path(certificates))

    def add(self, file):
        """Copies the file in, and returns its path there."""
        shutil.copy(file, self.folder / "tmp")
        return f"/tmp/{file.name}"

    def run(self, script):
        """Returns what the script wrote to standard output. The mount of /proc ends with it."""
        command = [shutil.which("unshare"), "--mount-proc", f"--root={self.folder}", "bash", "-euo", "pipefail", "-c"]
        done = subprocess.run(
            [*command, script], env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
        return done.stdout

    def apt_install(self, *packages):
        install = "DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends"
        self.run(f"apt-get update -qq; {install} {' '.join(packages)}")

    def assert_runs_a_job(self, program):
        (self.folder / "srv/three.fa").write_text(">a\nACGTACGTAC\n>b\nACGTTCGTAC\n>c\nACGACGAC\n")
        job = "all --mode edit --columns query,target,distance three.fa.gz"
        printed = self.run(f"cd /srv; gzip -f three.fa; {program} {job}")
        assert printed == "query\ttarget\tdistance\na\tb\t1\na\tc\t2\nb\tc\t3\n"

    def assert_has_companion_files(self, prefix):
        share = self.folder / prefix.lstrip("/") / "share"
        assert list(share.glob("man/man1/pairwave.1*"))
        assert "--shard" in (share / "bash-completion/completions/pairwave").read_text()
        assert (share / "pairwave/plugin/snakemake/scatter.smk").exists()
        assert (share / "pairwave/plugin/nextflow/modules/pairwave/merge/main.nf").exists()
        assert os.access(share / "pairwave/pipelines/make_example.py", os.X_OK)
