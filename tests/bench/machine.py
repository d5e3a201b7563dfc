"""The CPUs of this machine: naming, counting and pinning."""

import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def cpu_name() -> str:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    fields = {key.strip(): value.strip() for key, _, value in lines}
    name = fields.get("model name", platform.machine())
    # A virtual machine often gives the brand alone, and then only these numbers tell the generation.
    if "cpu family" in fields and not any(letter.isdigit() for letter in name):
        name += f" (family {fields['cpu family']}, model {fields.get('model', '?')})"
    return name


def cpus_by_core() -> list[list[int]]:
    """The logical CPUs that this process may use, grouped by the physical core that the system reports."""
    cores: dict[str, list[int]] = {}
    for cpu in sorted(os.sched_getaffinity(0)):
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        cores.setdefault(siblings.read_text() if siblings.exists() else str(cpu), []).append(cpu)
    return list(cores.values())


@contextmanager
def pinned(cores: int | None) -> Iterator[None]:
    """Holds this process and its children to so many physical cores: the last ones, as the first takes interrupts."""
    allowed = os.sched_getaffinity(0)
    if cores is not None:
        os.sched_setaffinity(0, [cpus[0] for cpus in cpus_by_core()[-cores:]])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
