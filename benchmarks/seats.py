"""What six players cost the GM: memory, time and idle traffic. Linux only, with OpenSSH's client.

python -m benchmarks.seats
"""

import os
import re
import select
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.processes import FLOOR, FLOOR_READY, resident_mb
from benchmarks.terminal import HOLMGANG, Terminal
from benchmarks.visitors import has_ssh, ssh_argv
from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM

PLAYERS = 6
NAMES = ["Ada", "Bjorn", "Cora", "Dag", "Eir", "Finn"]


def _make_campaign(data: Path, game: str) -> None:
    """Makes a fight of six against six, who have all declared."""
    sheets = GAMES.sheets(game)
    with closing(Host(data, GAMES, seed=1)) as host:
        host.open(host.new("Table", game))
        assert host.session
        conversation = Conversation(host.session, GM)
        lines = [f"add {PLAYERS} {sheets.usual_hero} side party", f"add {PLAYERS} {sheets.usual_foe} side foes"]
        lines += [f"{sheets.usual_hero} {number} rename {name}" for number, name in enumerate(NAMES, 1)]
        for line in [*lines, "all auto"]:
            if error := conversation.say(line).reply.error:
                raise RuntimeError(f"{line}: {error}")


def settle_all(terminals: Sequence[Terminal], quiet: float) -> None:
    by_handle = {terminal.master: terminal for terminal in terminals}
    while ready := select.select(list(by_handle), [], [], quiet)[0]:
        for handle in ready:
            by_handle[handle].read(0)


class _Delays(NamedTuple):
    """Milliseconds from Enter until a command shows."""

    to_the_gm: float
    to_everyone: float


def timed_command(gm: Terminal, players: Sequence[Terminal], line: str) -> _Delays:
    everyone = [gm, *players]
    gm.send(line)
    settle_all(everyone, 0.15)
    by_handle = {terminal.master: terminal for terminal in everyone}
    first = {}
    start = time.perf_counter()
    gm.send("\r")
    while by_handle:  # A screen's first output is its whole paint; later output is odds that fill in.
        ready = select.select(list(by_handle), [], [], 30)[0]
        if not ready:
            raise TimeoutError(f"{line!r} did not reach every screen")
        for handle in ready:
            first[by_handle.pop(handle)] = (time.perf_counter() - start) * 1000
    settle_all(everyone, 0.15)
    return _Delays(first[gm], max(first.values()))


def invite(gm: Terminal, name: str) -> tuple[str, str]:
    gm.send(f"invite {name}\r")
    gm.wait_for(f"A seat for {name}")
    gm.settle()
    port, code = re.findall(r"ssh -p (\d+) (\w+)@", gm.text)[-1]
    gm.send("\x1b")
    gm.settle(0.3)
    return port, code


def measure(game: str, folder: Path, commands: int = 40, idle_seconds: int = 10) -> dict[str, str]:
    """Returns the cells of one game. A seated table and a lone GM take turns, since a machine's speed drifts."""
    with ExitStack() as stack:

        def start(argv: list[str], ready: str) -> Terminal:
            terminal = stack.enter_context(Terminal(argv))
            terminal.wait_for(ready)
            terminal.settle(0.5)
            return terminal

        def play(data: Path) -> Terminal:
            _make_campaign(data, game)
            return start([HOLMGANG, "play", "Table", "--data-dir", str(data), "--listen", "127.0.0.1:0"], "Initiative")

        floor = start(FLOOR, FLOOR_READY)
        alone = play(folder / "alone")
        gm = play(folder / "seated")
        lines = [invite(gm, name) for name in NAMES]
        for _ in range(4):
            timed_command(gm, [], "note warming up")
        door_open = resident_mb(gm)
        players = [start(ssh_argv(*line, folder), "Initiative") for line in lines]
        foe = GAMES.sheets(game).usual_foe
        turns = [
            (timed_command(alone, [], line), timed_command(gm, players, line))
            for line in [f"{foe} 3 hurt 1", "undo", "Cora is muddy for 2", "undo"] * (commands // 4)
        ]
        sizes = [len(terminal.output) for terminal in (gm, *players)]
        settle_all([gm, *players], idle_seconds)
        idle = sum(len(terminal.output) for terminal in (gm, *players)) - sum(sizes)
        closed = resident_mb(alone)
        seated = resident_mb(gm)
        least = resident_mb(floor)
    by_itself = median(without.to_the_gm for without, _ in turns)
    own = median(with_players.to_the_gm for _, with_players in turns)
    everyone = median(with_players.to_everyone for _, with_players in turns)
    return {
        "Memory with the door closed |": f"{closed:.0f} MB ({closed / least:.2f}×)",
        "Memory for each player | ≤ 1.5 MB": f"{(seated - door_open) / PLAYERS:.2f} MB",
        "Memory with six players | ≤ 2× the floor’s": f"{seated:.0f} MB ({seated / least:.2f}×)",
        "The GM’s command, alone |": f"{by_itself:.1f} ms",
        "The GM’s command, with six players | ≤ 1.5× alone": f"{own:.1f} ms ({own / by_itself:.2f}×)",
        "From Enter to all seven screens | ≤ 4× the GM’s own": f"{everyone:.1f} ms ({everyone / own:.2f}×)",
        f"Output to all seven in {idle_seconds} idle seconds | 0 bytes": f"{idle} bytes",
    }


def main() -> None:
    if not has_ssh():
        raise SystemExit("This needs ssh")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # Every program gets cached bytecode, as an installed one has. Compiling would leave its mark on memory.
        os.environ["PYTHONPYCACHEPREFIX"] = f"{folder}/bytecode"
        for game in GAMES.titles:
            measure(game, Path(folder) / "warm" / game, commands=4, idle_seconds=0)
        figures = [measure(game, Path(folder) / game) for game in GAMES.titles]
    print(f"| | Target | {' | '.join(title for title, _ in GAMES.titles.values())} |\n|---|---|{'---|' * len(figures)}")
    for row in figures[0]:
        print(f"| {row} | {' | '.join(each[row] for each in figures)} |")


if __name__ == "__main__":
    main()
