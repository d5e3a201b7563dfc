"""Measures pairwave beside peers that are programs: whole processes on both sides, taken in turns."""

import re
import shutil
import subprocess
from statistics import median

from errors import JobError
from inputs import Workspace
from job_types import Group, Job, PeerCommand
from measure import arguments_of, record
from program import NOWHERE, Program, time_process
from results import PeerResult, Result


def version_of(peer: PeerCommand) -> str:
    if shutil.which(peer.program) is None:
        raise JobError(f"the peer {peer.program} is not on the PATH; `./dev bench` installs the peers")
    answer = subprocess.run([peer.program, peer.version_option], capture_output=True, text=True, check=False)
    number = re.search(r"\d+(\.\d+)+", answer.stdout + answer.stderr)
    return number[0] if number else "(version unknown)"


def time_peer(peer: PeerCommand, job: Job, workspace: Workspace, timeout: float) -> float:
    files = [workspace.path(recipe) for recipe in peer.inputs or job.inputs]
    command = [peer.program, *(word.format(*files) for word in peer.arguments.split())]
    try:
        return time_process(command, NOWHERE, workspace.folder, timeout)
    except JobError as error:
        raise JobError(f"{peer.program}: {error}") from error


def measure_with_commands(group: Group, job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    peers = [PeerResult(peer.program, version_of(peer), peer.options, 0, [], []) for peer in job.beside]
    arguments = arguments_of(group, job, workspace)
    runs = []
    for _ in range(result.repetitions):
        for peer, measured in zip(job.beside, peers, strict=True):
            measured.each_seconds.append(time_peer(peer, job, workspace, program.timeout))
        runs.append(program.run(arguments, watch_memory="peak_mib" in group.figures))
    for measured in peers:
        measured.seconds = median(measured.each_seconds)
    record(result, [runs])
    result.peers = peers
