"""Measurements on a local pty."""

import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks import crowds
from benchmarks.terminal import HOLMGANG, Response, Terminal
from campaigns.library import Library
from campaigns.opening import Access, open_campaign
from referee.session import Session

Figures = dict[str, float]
Campaigns = dict[str, Path]
"""Data directories, by the prefix of their figures."""
STARTS = 15
FLOOR = [sys.executable, "-P", str(Path(__file__).with_name("floor.py"))]
FLOOR_READY = "floor is ready"
READY = "Enter:"
_TICKS = os.sysconf("SC_CLK_TCK")


def resident_mb(terminal: Terminal) -> float:
    return int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _cpu_seconds(terminal: Terminal) -> float:
    return sum(map(int, Path(f"/proc/{terminal.process.pid}/stat").read_text().split()[13:15])) / _TICKS


@contextmanager
def running(argv: Sequence[str], ready: str = READY) -> Iterator[Terminal]:
    with Terminal(argv) as terminal:
        terminal.wait_for(ready)
        terminal.settle(0.5)
        yield terminal


def play_argv(data: Path) -> list[str]:
    return [HOLMGANG, "play", crowds.NAME, "--data-dir", str(data)]


def _start(argv: Sequence[str], ready: str = READY) -> float:
    with Terminal(argv) as terminal:
        return terminal.wait_for(ready) - terminal.started


def _first_answer(data: Path) -> float:
    """With the data directory found as a user's would be."""
    env = {key: value for key, value in os.environ.items() if key != "HOLMGANG_DATA_DIR"}
    argv, pipe, start = [HOLMGANG, "run", crowds.NAME, "--json"], subprocess.PIPE, time.perf_counter()
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, env={**env, "XDG_DATA_HOME": str(data.parent)}) as process:
        assert process.stdin and process.stdout
        process.stdin.write(b"state\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b'{"ok": true')
        return time.perf_counter() - start


def starts(campaigns: Campaigns) -> Figures:
    """Like all that is compared, these take turns, since a shared machine's speed drifts."""
    ways: dict[str, Callable[[], float]] = {"floor start ms": partial(_start, FLOOR, FLOOR_READY)}
    ways |= {f"{prefix}start ms": partial(_start, play_argv(data)) for prefix, data in campaigns.items()}
    ways["run ms"] = partial(_first_answer, campaigns[""])
    turns = [{name: way() for name, way in ways.items()} for _ in range(STARTS)]
    return {name: median(turn[name] for turn in turns) * 1000 for name in ways}


def _command(terminal: Terminal, line: str) -> Response:
    terminal.measure(line)
    return terminal.measure("\r")


def _idle(terminal: Terminal, name: str, seconds: int = 10) -> Figures:
    terminal.settle(1.5)
    size, cpu = len(terminal.output), _cpu_seconds(terminal)
    time.sleep(seconds)
    terminal.settle(0.01)
    return {
        f"{name} bytes": len(terminal.output) - size,
        f"{name} cpu %": (_cpu_seconds(terminal) - cpu) / seconds * 100,
    }


def playing(campaigns: Campaigns, game: str) -> Figures:
    responses: defaultdict[str, list[Response]] = defaultdict(list)
    with ExitStack() as stack:
        ours = {prefix: stack.enter_context(running(play_argv(data))) for prefix, data in campaigns.items()}
        terminals = {"floor ": stack.enter_context(running(FLOOR, FLOOR_READY)), **ours}
        for _ in range(3):
            for key, (prefix, terminal) in product(crowds.typed_line(game) + "\x15", terminals.items()):
                responses[f"{prefix}key"].append(terminal.measure(key, 0.1))
            for line in crowds.commands(game):
                responses["command"].append(_command(ours[""], line))
            for _, (prefix, terminal) in product(range(2), ours.items()):
                responses[f"{prefix}round"].append(_command(terminal, "round"))
                _command(terminal, "undo")
        figures = {f"{prefix}memory MB": resident_mb(terminal) for prefix, terminal in terminals.items()}
    for name, each in responses.items():
        figures[f"{name} ms"] = median(response.seconds for response in each) * 1000
        figures[f"{name} bytes"] = median(response.size for response in each)
    return figures


def idling(data: Path) -> Figures:
    with running(play_argv(data)) as terminal, running([HOLMGANG, "watch", *play_argv(data)[2:]], "read-only") as watch:
        figures = _idle(terminal, "idle") | _idle(watch, "watch idle")
        start = time.perf_counter()
        terminal.hang_up()
        watch.process.send_signal(signal.SIGTERM)
        terminal.process.wait()
        watch.process.wait()
        return {**figures, "exit ms": (time.perf_counter() - start) * 1000}


def endurance(data: Path, game: str) -> Figures:
    """Memory after a warm-up of a tenth, and after 5,000 more commands and 500 changes of screen."""
    lines = crowds.commands(game)
    batch = "".join(f"{line}\r" for line in lines)
    memory = []
    with running(play_argv(data)) as terminal:
        for batches in (42, -(-5_000 // len(lines))):
            for _ in range(batches):
                for keys in (batch, "roster\r", "q"):
                    terminal.measure(keys, 0.01)
                terminal.output.clear()
            terminal.settle(0.5)
            memory.append(resident_mb(terminal))
    return {"memory before MB": memory[0], "memory after MB": memory[1]}


def fsync_ms(data: Path, game: str) -> float:
    """All the syncs of one command together."""
    totals: list[float] = []
    sync = os.fsync

    def timed(handle: int) -> None:
        start = time.perf_counter()
        sync(handle)
        totals[-1] += time.perf_counter() - start

    with closing(Session(open_campaign(Library(data), crowds.NAME, Access()))) as referee, patch("os.fsync", timed):
        for line in crowds.commands(game) * 3:
            totals.append(0.0)
            referee.submit(line)
    return median(totals) * 1000


def forecast_seconds(data: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        [HOLMGANG, "forecast", crowds.NAME, "four", "--data-dir", str(data)], check=True, capture_output=True
    )
    return time.perf_counter() - start


def key_during_forecast_ms(data: Path, game: str) -> float:
    with running(play_argv(data)) as terminal:
        terminal.measure("forecast\r", 0.05)
        return median(terminal.measure(key, 0.03).seconds for key in crowds.typed_line(game) * 2) * 1000


def fights_within_128_mb(data: Path) -> bool:
    """The limit is on address space, which is stricter than one on resident memory."""
    with running(["sh", "-c", 'ulimit -v 125000 && exec "$@"', "sh", *play_argv(data)]) as terminal:
        terminal.send("round\r" * 3)
        terminal.wait_for("round 4")
        terminal.send("undo\r" * 3)
        terminal.wait_for("round 1")
        return terminal.process.poll() is None
