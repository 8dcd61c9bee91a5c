"""Running a program on a pty, and what Linux says that it has used."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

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


def taking_turns(ways: Mapping[str, Callable[[], float]], times: int) -> Figures:
    """Returns the least of each. Whatever is compared takes turns, since a shared machine's speed drifts."""
    turns = [{name: way() for name, way in ways.items()} for _ in range(times)]
    return {name: min(turn[name] for turn in turns) for name in ways}


def _proc(terminal: Terminal) -> Path:
    return Path(f"/proc/{terminal.process.pid}")


def resident_mb(terminal: Terminal) -> float:
    return int((_proc(terminal) / "statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def processor_seconds(terminal: Terminal) -> float:
    return sum(int(thread.read_text().split()[0]) for thread in _proc(terminal).glob("task/*/schedstat")) / 1e9


def bytes_to_files(terminal: Terminal) -> int:
    """Returns all that it has written, less what came to the terminal."""
    return int((_proc(terminal) / "io").read_text().split()[3]) - len(terminal.output)
