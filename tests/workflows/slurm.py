"""A real Slurm with this machine as its one node. Its key, ports and state are its own."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

CONFIGURATION = """
ClusterName=pairwave
SlurmctldHost={host}
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.log
MinJobAge=3600
MpiDefault=none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName={host} CPUs=8 RealMemory=16000 Gres=gpu:2
PartitionName=test Nodes={host} Default=YES
PartitionName=cards Nodes={host}
"""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"{what} did not start"
        time.sleep(0.2)


@contextmanager
def one_node_slurm(folder: Path) -> Iterator[dict[str, str]]:
    """Yields the environment variables that lead Slurm's commands to it."""
    host = socket.gethostname().split(".")[0]
    settings = CONFIGURATION.format(host=host, folder=folder, controller_port=free_port(), node_port=free_port())
    (folder / "slurm.conf").write_text(settings)
    # Slurm hands out a GPU by its device file, and never opens it.
    (folder / "card0").symlink_to("/dev/null")
    (folder / "card1").symlink_to("/dev/zero")
    (folder / "gres.conf").write_text(f"Name=gpu File={folder}/card[0-1]\n")
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    variables = {"SLURM_CONF": str(folder / "slurm.conf")}
    environment = {**os.environ, **variables}

    def node_state() -> str:
        return subprocess.run(["sinfo", "-h", "-o", "%t"], env=environment, capture_output=True, text=True).stdout

    with ExitStack() as daemons:

        def start(*command: str | Path) -> None:
            daemon = daemons.enter_context(subprocess.Popen(command, env=environment, cwd=folder))
            daemons.callback(daemon.terminate)

        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        start("munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists, "munged")
        start("slurmctld", "-D")
        # Snakemake drops SLURM_CONF before it calls srun, so the jobs alone see this folder as /etc/slurm.
        start("unshare", "--mount", "sh", "-c", "mount --bind . /etc/slurm && exec slurmd -D")
        wait_until(lambda: node_state().strip() == "idle", "Slurm")
        yield variables
        subprocess.run(["scancel", "--user=root"], env=environment, check=True)
