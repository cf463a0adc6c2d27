"""Times whole processes on two cores. Needs Linux and GNU time."""

import os
import platform
import re
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from support.commands import run

Command = Sequence[object]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        duration = (
            f"{self.seconds * 1000:.1f} ms" if self.seconds < 0.1 else f"{self.seconds:.2f} s"
        )
        return f"{duration}, {self.megabytes:,.0f} MB"


def keep_to_two_cores() -> None:
    """Every process started from now on inherits this."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def hardware() -> str:
    processor = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", processor)
    vectors = [name for name in ("avx2", "avx512_vpopcntdq", "asimd") if name in processor.split()]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()} "
        f"({', '.join(vectors) or 'no wide vectors'}), {memory:.0f} GB, {platform.system()}"
    )


def seconds(command: Command) -> float:
    start = time.perf_counter()
    run(*command)
    return time.perf_counter() - start


def cost(command: Command) -> Cost:
    # A child of this script would report the script's own memory as its least peak.
    with NamedTemporaryFile("r") as kibibytes:
        elapsed = seconds(["time", "--format=%M", f"--output={kibibytes.name}", *command])
        return Cost(elapsed, int(kibibytes.read()) * 1024 / 1e6)


def in_turn(commands: Sequence[Command], runs: int) -> list[Cost]:
    """Each command's median time. A first round gives the peak memory and warms the file cache."""
    peaks = [cost(command).megabytes for command in commands]
    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return list(map(Cost, map(median, zip(*rounds, strict=True)), peaks))
