"""Measures pairwave beside peers that are programs: whole processes on both sides, taken in turns."""

import re
import shutil
import subprocess
from pathlib import Path
from statistics import median

from circles import planted_edits_found
from errors import JobError
from genes import blast_hits, loci_missed, own_hits, planted_found
from inputs import Workspace
from job_types import Group, Job, PeerCommand
from measure import arguments_of, record, rows_of
from peer_clusters import representatives_that_pass, require_partition
from peer_output import best_hits_missed, require_rows
from peer_sites import require_sassy_sites, require_seqkit_sites
from program import NOWHERE, Program, Run, time_process
from proteins import best_proteins_missed, families_left_apart, hits_missed, homologues_missed, tblastn_hits
from results import PeerResult, Result

PEER_OUTPUT, PEER_SCRATCH = "peer.txt", "peer_scratch"


def version_of(peer: PeerCommand) -> str:
    if shutil.which(peer.program) is None:
        raise JobError(f"the peer {peer.program} is not on the PATH; `./dev bench` installs the peers")
    answer = subprocess.run([peer.program, peer.version_option], capture_output=True, text=True, check=False)
    # Standard error comes first: vsearch gives its version there, and a DOI on standard output.
    # MMseqs2 gives a release and a commit, as in 14-7e284.
    number = re.search(r"\d+(\.\d+)+|^\d+-\w+", answer.stderr + answer.stdout)
    return number[0] if number else "(version unknown)"


def with_files(line: str, peer: PeerCommand, job: Job, workspace: Workspace) -> list[str]:
    files = [workspace.path(recipe) for recipe in peer.inputs or job.inputs]
    places = {"output": workspace.folder / PEER_OUTPUT, "scratch": workspace.folder / PEER_SCRATCH}
    return [word.format(*files, **places) for word in line.split()]


def time_peer(peer: PeerCommand, job: Job, workspace: Workspace, output: Path, timeout: float) -> float:
    command = [peer.program, *with_files(peer.arguments, peer, job, workspace)]
    try:
        return time_process(command, NOWHERE if "{output}" in peer.arguments else output, workspace.folder, timeout)
    except JobError as error:
        raise JobError(f"{peer.name}: {error}") from error
    finally:
        # MMseqs2 would resume from what it left there.
        shutil.rmtree(workspace.folder / PEER_SCRATCH, ignore_errors=True)


def compare(
    peer: PeerCommand, output: Path, job: Job, arguments: list[str], run: Run, program: Program, workspace: Workspace
) -> str:
    """Fails if pairwave's results cannot be right by the peer's. Returns what there is to say about the two."""
    match peer.writes:
        case "every row":
            require_rows(peer.program, output, run.stats["rows"])
        case "best hits":
            return best_hits_missed(peer.program, output, job, arguments, program, workspace)
        case "sassy sites":
            return require_sassy_sites(output, rows_of(program, arguments), job.name)
        case "seqkit sites":
            return require_seqkit_sites(output, rows_of(program, arguments), job.name)
        case "swarms" | "uc":
            return require_partition(peer, output, rows_of(program, arguments), job.name)
        case "representatives":
            return representatives_that_pass(peer, output, program, job.name)
        case "homologues":
            return homologues_missed(peer.name, output, rows_of(program, arguments), job.name)
        case "translated hits":
            return hits_missed(peer.name, tblastn_hits(output), own_hits(rows_of(program, arguments)), job.name)
        case "best proteins":
            files = list(map(workspace.path, job.inputs))
            return best_proteins_missed(peer.name, output, rows_of(program, arguments), files, program, job.name)
        case "families" | "family table":
            return families_left_apart(peer, output, workspace.path(job.inputs[0]), job, program)
        case "planted edits":
            return planted_edits_found(peer.name, output, rows_of(program, arguments), workspace.path(job.inputs[0]))
        case "loci" | "translated loci" | "planted genes":
            genes, contigs = map(workspace.path, job.inputs)
            theirs = blast_hits(output, genes, job, genes_are_queries=peer.writes == "translated loci")
            ours = own_hits(rows_of(program, arguments))
            if peer.writes != "planted genes":
                return loci_missed(peer.name, theirs, ours, job.name)
            return planted_found(peer.name, theirs, ours, contigs)
    return ""


def measure_with_commands(group: Group, job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    peers = [PeerResult(peer.name, version_of(peer), peer.options, 0, [], []) for peer in job.beside]
    arguments = arguments_of(group, job, workspace)
    for peer in job.beside:
        if peer.preparation:
            time_process(with_files(peer.preparation, peer, job, workspace), NOWHERE, workspace.folder, program.timeout)
    runs = []
    for repetition in range(result.repetitions):
        runs.append(program.run(arguments, watch_memory="peak_mib" in group.figures))
        for peer, measured in zip(job.beside, peers, strict=True):
            # A peer may take minutes, so the run that shows its results is also its first repetition.
            kept = workspace.folder / (PEER_OUTPUT + peer.output_suffix)
            output = kept if peer.writes and repetition == 0 else NOWHERE
            measured.each_seconds.append(time_peer(peer, job, workspace, output, program.timeout))
            if output != NOWHERE:
                measured.misses = compare(peer, output, job, arguments, runs[0], program, workspace)
                output.unlink()
    for measured in peers:
        measured.seconds = median(measured.each_seconds)
    record(result, [runs])
    result.peers = peers
