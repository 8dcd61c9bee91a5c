"""Running a program on a pty, and what Linux says that it has used."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.terminal import Terminal

Figures = dict[str, float]
"""Each name ends with its unit."""
FLOOR = [sys.executable, "-P", str(Path(__file__).with_name("floor.py"))]
FLOOR_READY = "floor is ready"
READY = "Dice log"


@contextmanager
def running(argv: Sequence[str], ready: str = READY) -> Iterator[Terminal]:
    with Terminal(argv) as terminal:
        terminal.wait_for(ready)
        terminal.settle(0.3)
        yield terminal


def taking_turns(
    ways: Mapping[str, Callable[[], float]], times: int, pick: Callable[[list[float]], float] = min
) -> Figures:
    """Returns the least of each, or another pick. They take turns, since a shared machine's speed drifts."""
    turns = [{name: way() for name, way in ways.items()} for _ in range(times)]
    return {name: pick([turn[name] for turn in turns]) for name in ways}


def _proc(terminal: Terminal) -> Path:
    return Path(f"/proc/{terminal.process.pid}")


def resident_mb(terminal: Terminal) -> float:
    return int((_proc(terminal) / "statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def processor_seconds(terminal: Terminal) -> float:
    return sum(int(thread.read_text().split()[0]) for thread in _proc(terminal).glob("task/*/schedstat")) / 1e9


def bytes_to_files(terminal: Terminal) -> int:
    """Returns all that it has written, less what came to the terminal."""
    return int((_proc(terminal) / "io").read_text().split()[3]) - len(terminal.output)


class Usage(NamedTuple):
    """What a program used, with its workers and its start."""

    seconds: float
    megabytes: float


def usage_of(argv: Sequence[str], lines: bytes = b"") -> Usage:
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        process.stdin.write(lines)
        process.stdin.close()
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(argv)} failed")
    return Usage(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)


def seconds_of(argv: Sequence[str]) -> float:
    return usage_of(argv).seconds
