"""A user's working folder, in which the tests start the engines and pairwave."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SCRIPTS = ROOT / "pipelines/scripts"
ENGINES = ["snakemake", "nextflow"]


@dataclass(frozen=True)
class Pipeline:
    name: str
    sheet: str


TREE = Pipeline("tree", "collections.tsv")
BEST_HITS = Pipeline("best_hits", "reads.tsv")
AMPLICONS = Pipeline("amplicons", "amplicons.tsv")
SCREEN = Pipeline("screen", "assemblies.tsv")
BEST_HIT_COMMAND = "cross --mode edit --free-ends target --strand both --min-similarity 0.8 --top 1 --keep-unmatched"


class Project:
    def __init__(self, folder: Path, program: Path) -> None:
        self.folder = folder / "project"
        self.results = self.folder / "results"
        self.example = self.folder / "example"
        self.watch = folder / "watch"
        self.program = program
        self.watch.mkdir()
        (self.watch / "pairwave").symlink_to(HERE / "watched_pairwave")
        subprocess.run([sys.executable, ROOT / "pipelines/make_example.py", self.example], check=True)
        self.environment = {
            **os.environ,
            "PATH": f"{self.watch}:{os.environ['PATH']}",
            "PAIRWAVE": str(program),
            "WATCH_FOLDER": str(self.watch),
            "CUDA_VISIBLE_DEVICES": "",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "NXF_HOME": str(folder / "nextflow"),
            "PYTHONDONTWRITEBYTECODE": "1",
            "NXF_OFFLINE": "true",
            "NXF_ANSI_LOG": "false",
            "NXF_SYNTAX_PARSER": "v2",
        }

    def run(self, *command: str | Path, fails: bool = False) -> str:
        """Returns all that the command printed."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=400,
        )
        assert (done.returncode != 0) == fails, done.stdout
        return done.stdout

    def run_pipeline(
        self,
        engine: str,
        pipeline: Pipeline,
        *arguments: str | Path,
        profiles: Sequence[str] = ("laptop",),
        fails: bool = False,
        **settings: object,
    ) -> str:
        settings = {"samples": f"example/{pipeline.sheet}", **settings}
        if pipeline == SCREEN:
            settings.setdefault("genes", "example/genes.fa")
        else:
            settings.setdefault("shards", 3)
        if pipeline == AMPLICONS:
            settings.setdefault("references", "example/references.fa")
        folder = ROOT / "pipelines" / engine
        command: list[str | Path]
        if engine == "snakemake":
            command = ["snakemake", "-s", folder / f"{pipeline.name}.smk"]
            command += ["--config", *(f"{name}={value}" for name, value in settings.items())]
            command += [f"--profile={folder / 'profiles' / profile}" for profile in profiles]
        else:
            command = ["nextflow", "run", folder / pipeline.name, "-profile", ",".join(profiles)]
            command += [f"--{name}={value}" for name, value in settings.items()]
        return self.run(*command, *arguments, fails=fails)

    def configure_nextflow(self, settings: str) -> None:
        """Writes the file that Nextflow reads first, because its strict parser knows only the last file's profiles."""
        home = Path(self.environment["NXF_HOME"])
        home.mkdir(exist_ok=True)
        (home / "config").write_text(settings)

    def put_on_path(self, name: str, script: str) -> None:
        """Stands a shell script in for a program."""
        (self.watch / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (self.watch / name).chmod(0o755)

    def direct(self, *arguments: str | Path) -> bytes:
        return subprocess.run([self.program, *arguments], cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout

    def samples(self, pipeline: Pipeline) -> dict[str, list[Path]]:
        rows = [line.split("\t") for line in (self.example / pipeline.sheet).read_text().split("\n")[1:-1]]
        return {sample: [self.example / name for name in names] for sample, *names in rows}

    def keep_first_sample(self, pipeline: Pipeline) -> None:
        sheet = self.example / pipeline.sheet
        sheet.write_text("".join(sheet.read_text().splitlines(keepends=True)[:2]))

    def assert_hits_are_a_direct_runs(self) -> None:
        """The example has no ties, so the workflow's column for them is all that differs."""
        for sample, files in self.samples(BEST_HITS).items():
            expected = self.direct(*BEST_HIT_COMMAND.split(), "--align", *files)
            assert expected.count(b"\n") > 10
            result = (self.results / f"{sample}.hits.tsv").read_bytes()
            assert re.sub(rb"\t[^\t]*\n", b"\n", result) == expected

    def table(self, name: str) -> list[list[str]]:
        return [line.split("\t") for line in (self.results / name).read_text().splitlines()]

    def distances(self, name: str) -> dict[tuple[str, str], float]:
        rows = [line.split() for line in (self.results / name).read_text().splitlines()[1:]]
        return {(row[0], other[0]): float(cell) for row in rows for other, cell in zip(rows, row[1:], strict=True)}

    def plan(self, workflow: str, options: str = "") -> Any:
        command: list[str | Path] = [sys.executable, "-B", SCRIPTS / "plan.py", workflow, f"--options={options}"]
        sheet = b"sample,sequences,reads,references,assembly\na,a,a,a,a"
        return json.loads(subprocess.run(command, input=sheet, check=True, capture_output=True).stdout)

    def take_calls(self) -> list[str]:
        """Returns the arguments of each call that an engine has made to pairwave since the last look."""
        log = self.watch / "calls"
        calls = log.read_text().split("\n")[:-1] if log.exists() else []
        log.unlink(missing_ok=True)
        return calls


def steps(calls: list[str]) -> list[str]:
    """Names each call by its shard, or else by its command."""
    return sorted(shard[1] if (shard := re.search(r"--shard (\S+)", call)) else call.split()[0] for call in calls)
