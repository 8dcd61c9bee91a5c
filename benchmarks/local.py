"""Starting, typing, commands and idling, on a local pty."""

import os
import signal
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import product
from math import ceil
from statistics import mean, median
from unittest.mock import patch

from benchmarks import crowds
from benchmarks.crowds import Campaign
from benchmarks.processes import (
    FLOOR,
    FLOOR_READY,
    READY,
    Figures,
    bytes_to_files,
    processor_seconds,
    resident_mb,
    running,
    taking_turns,
)
from benchmarks.terminal import Response, Terminal
from games.registry import GAMES
from referee.host import Host
from referee.seat import GM, Sender

Campaigns = dict[str, Campaign]
"""By the prefix of their figures."""
OTHER_BUILD = "other "
_STARTS = 30
_IDLE_SECONDS = 6


def _start_ms(argv: Sequence[str], ready: str = READY) -> float:
    with Terminal(argv) as terminal:
        return (terminal.wait_for(ready) - terminal.started) * 1000


def _first_answer_ms(campaign: Campaign) -> float:
    """Times `run` to its first answer, with the data directory found as a user's would be."""
    env = {key: value for key, value in os.environ.items() if key != "HOLMGANG_DATA_DIR"}
    env["XDG_DATA_HOME"] = str(campaign.data.parent)
    argv = [campaign.program, "run", crowds.NAME, "--json"]
    start = time.perf_counter()
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as process:
        assert process.stdin and process.stdout
        process.stdin.write(b"state\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b'{"ok": true')
        return (time.perf_counter() - start) * 1000


def starts(campaigns: Campaigns) -> Figures:
    ways: dict[str, Callable[[], float]] = {"floor start ms": partial(_start_ms, FLOOR, FLOOR_READY)}
    for prefix, campaign in campaigns.items():
        ways[f"{prefix}start ms"] = partial(_start_ms, campaign.argv("play"))
        if prefix in ("", OTHER_BUILD):
            ways[f"{prefix}run ms"] = partial(_first_answer_ms, campaign)
    taking_turns(ways, 1)  # This writes the bytecode.
    # The quickest would tell only which of them met the machine's one good moment.
    return taking_turns(ways, _STARTS, median)


def _command(terminal: Terminal, line: str, quiet: float = 0.12) -> Response:
    terminal.measure(line, quiet)
    return terminal.measure("\r", quiet)


def playing(campaigns: Campaigns, game: str) -> Figures:
    responses: defaultdict[str, list[Response]] = defaultdict(list)
    written: defaultdict[str, list[int]] = defaultdict(list)
    with ExitStack() as stack:
        ours = {prefix: stack.enter_context(running(each.argv("play"))) for prefix, each in campaigns.items()}
        terminals = {"floor ": stack.enter_context(running(FLOOR, FLOOR_READY)), **ours}
        for _ in range(2):
            for key, (prefix, terminal) in product(crowds.typed_line(game) + "\x15", terminals.items()):
                responses[f"{prefix}key"].append(terminal.measure(key, 0.08))
            for line, (prefix, terminal) in product(crowds.commands(game), ours.items()):
                if prefix != "long log ":
                    before = bytes_to_files(terminal)
                    responses[f"{prefix}command"].append(_command(terminal, line))
                    written[prefix].append(bytes_to_files(terminal) - before)
            for _, (prefix, terminal) in product(range(2), ours.items()):
                responses[f"{prefix}round"].append(_command(terminal, "round"))
                _command(terminal, "undo")
        figures = {f"{prefix}memory MB": resident_mb(terminal) for prefix, terminal in terminals.items()}
    for name, each in responses.items():
        figures[f"{name} ms"] = median(response.seconds for response in each) * 1000
        figures[f"{name} bytes"] = median(response.size for response in each)
        figures[f"{name} most bytes"] = max(response.size for response in each)
    return figures | {f"{prefix}disk bytes": mean(sizes) for prefix, sizes in written.items()}


def idling(campaign: Campaign) -> Figures:
    figures: Figures = {}
    with running(campaign.argv("play")) as play, running(campaign.argv("watch"), "round") as watch:
        terminals = {"idle": play, "watch idle": watch}
        time.sleep(1.5)
        for terminal in terminals.values():
            terminal.settle(0.01)
        bytes_before = {name: len(terminal.output) for name, terminal in terminals.items()}
        seconds_before = {name: processor_seconds(terminal) for name, terminal in terminals.items()}
        time.sleep(_IDLE_SECONDS)
        for name, terminal in terminals.items():
            terminal.settle(0.01)
            figures[f"{name} bytes"] = len(terminal.output) - bytes_before[name]
            figures[f"{name} cpu %"] = (processor_seconds(terminal) - seconds_before[name]) / _IDLE_SECONDS * 100
        start = time.perf_counter()
        play.hang_up()
        watch.process.send_signal(signal.SIGTERM)
        play.process.wait()
        watch.process.wait()
        return {**figures, "exit ms": (time.perf_counter() - start) * 1000}


def endurance(campaign: Campaign, game: str) -> Figures:
    """Measures memory after a warm-up of a tenth, and after 5,000 more commands and 800 changes of screen."""
    lines = crowds.commands(game)
    batch = "".join(f"{line}\r" for line in lines)
    memory = []
    with running(campaign.argv("play")) as terminal:
        for batches in (42, ceil(5_000 / len(lines))):
            for _ in range(batches):
                for keys in (batch, "roster\r", "q"):
                    terminal.measure(keys, 0.005)
                terminal.output.clear()
            terminal.settle(0.5)
            memory.append(resident_mb(terminal))
    return {"memory before MB": memory[0], "memory after MB": memory[1]}


def fsync_ms(campaign: Campaign, game: str) -> float:
    """Returns the time of all the syncs of one command together."""
    totals: list[float] = [0.0]
    sync = os.fsync

    def timed(handle: int) -> None:
        start = time.perf_counter()
        sync(handle)
        totals[-1] += time.perf_counter() - start

    with closing(Host(campaign.data, GAMES)) as host, patch("os.fsync", timed):
        host.open(host.named(crowds.NAME))
        assert host.session
        for line in crowds.commands(game) * 3:
            totals.append(0.0)
            if error := host.session.submit(Sender(GM), line).error:
                raise RuntimeError(f"{line}: {error}")
        return median(totals[1:]) * 1000


def fights_within_128_mb(campaign: Campaign) -> bool:
    """Whether three rounds can be played in that much address space, which is stricter than resident memory."""
    argv = ["sh", "-c", 'ulimit -v 125000 && exec "$@"', "sh", *campaign.argv("play")]
    with suppress(TimeoutError), running(argv) as terminal:
        for _ in range(20):  # A round stops for those who need a new target.
            terminal.measure("retarget\r\x15round\r\x15", 0.2)
            if "round 4" in terminal.text.partition("\n")[0]:
                return terminal.process.poll() is None
    return False
