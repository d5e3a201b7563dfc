"""Measures pairwave's speed and memory, and stores the results.

groups:
  peers        one core, beside the fastest exact routine of each peer (needs the installs of `./dev bench`)
  long         one core, long reads and genomes, through the library beside WFA2 and others (needs the same installs)
  whole        one core, beside a peer's whole process (needs the installs of `./dev bench`)
  filters      one core, thresholds on large sets, beside SymScan and vsearch (needs the installs of `./dev bench`)
  search       one core, every site of guides and barcodes, beside Sassy and SeqKit (needs the same installs)
  genes        one core, resistance genes in an assembly, beside blastn and megablast (needs the same installs)
  circles      one core, rotated isolates to a VCF and a matrix, beside minimap2 (needs the same installs)
  proteins     one core, homologues, six frames and families, beside DIAMOND, tblastn, CD-HIT and MMseqs2 (likewise)
  cluster      one core, beside CD-HIT, vsearch and swarm (needs the same installs)
  groups       one core, receptors by V and J gene, and UMIs by cell and gene (needs GNU time)
  python       one core, the Python package beside RapidFuzz and edlib (needs the same installs)
  scale        rate and peak memory on large inputs, shards and --top (needs GNU time, and 14 GB in TMPDIR)
  gpu          whole-process seconds and kernel TCUPS; skipped without a GPU
  gpu-whole    jobs that are mostly reading and writing; skipped without a GPU (needs NumPy, and 5 GB in TMPDIR)
  gpu-align    identity matrices, and long reads and genomes; skipped without a GPU
  gpu-filters  thresholds on large sets, on the device that pairwave picks; skipped without a GPU
  gpu-search   guides in large genomes, likewise (needs 5 GB in TMPDIR)
  gpu-cluster  amplicons, reads and receptors, likewise
  gpu-proteins genes, homologues and families, likewise
  cores        one core against all cores

`cores`, and all groups for a GPU but `gpu-whole`, need only Python's standard library. `./dev bench` also
rewrites the tables and the chart in docs/ from the stored results, and `./dev bench report` does that alone.

Exit status: 0, even if a target is missed; 1 if a job failed, was stopped or gave other results than a peer.
"""

import argparse
import os
import signal
import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path

import results as stored
from console import describe
from errors import JobError, SetupError
from inputs import Workspace
from job_types import Group, Job
from jobs import GROUPS
from machine import cpu_name, pinned
from measure import count_clusters, measure_alone
from measure_commands import measure_with_commands
from program import DEVICE_ERROR, Program, ProgramError
from results import Result

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help="default: all")
    add("-k", action="append", metavar="TEXT", help="only jobs whose name holds TEXT ('TEXT$': ends in it); repeatable")
    add("--list", action="store_true", help="show the jobs and run nothing")
    add("--program", type=Path, default=ROOT / "build/pairwave", metavar="FILE", help="default: build/pairwave")
    add("--data", type=Path, default=ROOT.parent / "shared/data", metavar="FOLDER", help="default: ../shared/data")
    add(
        "--results",
        type=Path,
        default=stored.STORED,
        metavar="PATH",
        help="a folder for GROUP.json, or for one group a .json file (default: tests/bench/results); "
        "a new file starts from the stored results, so that it can replace them",
    )
    add("--repeat", type=int, default=3, metavar="N", help="runs of each job, of which the median counts (default: 3)")
    add("--timeout", type=float, metavar="SECONDS", help="for each run of a program (default: 300; on a GPU, 60)")
    options = parser.parse_intermixed_args()
    options.groups = list(dict.fromkeys(options.groups or GROUPS))
    if unknown := [name for name in options.groups if name not in GROUPS]:
        parser.error(f"no group '{unknown[0]}'; there are {', '.join(GROUPS)}")
    if options.repeat < 1 or (options.timeout is not None and options.timeout <= 0):
        parser.error("--repeat and --timeout must be positive")
    if options.results.suffix == ".json" and len(options.groups) > 1:
        parser.error("a results file holds one group; name one, or give --results a folder")
    return options


def pick_jobs(group: Group, texts: list[str] | None) -> list[Job]:
    return [job for job in group.jobs if texts is None or any(text in job.name + "$" for text in texts)]


def blank_result(group: Group, program: Program, repetitions: int) -> Result:
    """Asks the program what it runs on. This also wakes the GPU before anything is timed."""

    def stats_on(device: str) -> dict[str, str]:
        return program.run(["pairs", "--literal", "ACGT", "AGT", "--device", device]).stats

    cpu = stats_on("cpu")
    gpu = stats_on("gpu")["hardware"] if group.device == "gpu" else None
    today = datetime.now(UTC).date().isoformat()
    return Result("", today, cpu["version"], cpu_name(), cpu["hardware"], gpu, repetitions)


def measure(group: Group, job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    if job.beside:
        return measure_with_commands(group, job, program, workspace, result)
    if not job.peers and not job.python:
        return measure_alone(group, job, program, workspace, result)
    try:
        # Imported late, so that the other groups run where nothing can be installed.
        from measure_peers import measure_with_peers
        from measure_python import measure_from_python
    except ImportError as error:
        raise SetupError(f"{error}; `./dev bench` installs the peers") from error
    if job.python:
        return measure_from_python(job, program, workspace, result)
    return measure_with_peers(group, job, program, workspace, result)


def run_group(group: Group, jobs: list[Job], options: argparse.Namespace, workspace: Workspace) -> bool:
    """Stores and prints each result as soon as it is known. Returns whether no job failed."""
    program = Program(options.program.resolve(), workspace.folder, options.timeout or group.timeout)
    try:
        blank = blank_result(group, replace(program, timeout=max(60, program.timeout)), options.repeat)
    except ProgramError as error:
        if group.device != "gpu" or error.status != DEVICE_ERROR:
            raise
        print(f"== {group.name}: SKIPPED, no usable GPU ({error})", flush=True)
        return True
    print(f"== {group.name}: {blank.machine}", flush=True)

    file_name = f"{group.name}.json"
    path = options.results if options.results.suffix == ".json" else options.results / file_name
    results = stored.load(path if path.exists() else stored.STORED / file_name)
    for job, following in zip_longest(jobs, jobs[1:]):
        result = results[job.name] = replace(blank, command=job.description, figures={})
        try:
            with pinned(job.cores or group.cores):
                measure(group, job, program, workspace, result)
                if job.command == "cluster":
                    result.figures["clusters"] = count_clusters(group, job, program, workspace)
            for name, count in (("rows", job.rows), ("clusters", job.clusters)):
                if count not in (None, result.figures.get(name)):
                    raise JobError(f"there are {count} {name}, but pairwave gave {result.figures[name]}")
        except JobError as error:
            result.error = str(error)
        workspace.delete_large_files(keep=following.inputs if following else ())
        print(describe(group, job, results), flush=True)
        stored.save(path, group, results)
    return not any(results[job.name].error for job in jobs)


def main() -> int:
    options = parse_arguments()
    plan = [(GROUPS[name], jobs) for name in options.groups if (jobs := pick_jobs(GROUPS[name], options.k))]
    if not plan:
        raise SetupError("-k matches no job; --list shows the names")
    if options.list:
        print("\n".join(f"{group.name:11} {job.name:34} {job.description}" for group, jobs in plan for job in jobs))
        return 0
    if not (options.program.is_file() and os.access(options.program, os.X_OK)):
        raise SetupError(f"no program at {options.program}; run `./dev build`, or name one with --program")
    if not options.data.is_dir():
        raise SetupError(f"no data folder at {options.data}; name the one with 16s.fa.gz and the others with --data")
    with tempfile.TemporaryDirectory(prefix="pairwave-bench-") as folder:
        workspace = Workspace(options.data, Path(folder).resolve())
        passed = [run_group(group, jobs, options, workspace) for group, jobs in plan]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    # Unwinding, unlike dying, stops the running job and deletes gigabytes of input.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except (SetupError, JobError, OSError) as problem:
        sys.exit(f"bench: {problem}")
    except KeyboardInterrupt:
        sys.exit(130)
