"""What six players cost the GM: memory, time and idle traffic. Linux only, with OpenSSH's client.

python -m benchmarks.seats
"""

import os
import re
import select
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks.terminal import HOLMGANG, Terminal
from benchmarks.visitors import has_ssh, ssh_argv
from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM

PLAYERS = 6
_FLOOR = [sys.executable, "-P", str(Path(__file__).with_name("floor.py"))]
_NAMES = ["Ada", "Bjorn", "Cora", "Dag", "Eir", "Finn"]


def _make_campaign(data: Path, game: str) -> None:
    """Six against six, who have all declared."""
    sheets = GAMES.sheets(game)
    with closing(Host(data, GAMES, seed=1)) as host:
        host.open(host.new("Table", game))
        assert host.session
        conversation = Conversation(host.session, GM)
        lines = [f"add {PLAYERS} {sheets.usual_hero} side party", f"add {PLAYERS} {sheets.usual_foe} side foes"]
        lines += [f"{sheets.usual_hero} {number} rename {name}" for number, name in enumerate(_NAMES, 1)]
        for line in [*lines, "all auto"]:
            if error := conversation.say(line).reply.error:
                raise RuntimeError(f"{line}: {error}")


def _megabytes(terminal: Terminal) -> float:
    return int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _settle(terminals: Sequence[Terminal], quiet: float) -> None:
    by_handle = {terminal.master: terminal for terminal in terminals}
    while ready := select.select(list(by_handle), [], [], quiet)[0]:
        for handle in ready:
            by_handle[handle].read(0)


def _command(gm: Terminal, players: Sequence[Terminal], line: str) -> tuple[float, float]:
    """From Enter until the GM's screen shows it, and until every screen does, in milliseconds."""
    everyone = [gm, *players]
    gm.send(line)
    _settle(everyone, 0.15)
    by_handle, first = {terminal.master: terminal for terminal in everyone}, {}
    start = time.perf_counter()
    gm.send("\r")
    while by_handle:  # A screen's first output is its whole paint; later output is odds that fill in.
        ready = select.select(list(by_handle), [], [], 30)[0]
        if not ready:
            raise TimeoutError(f"{line!r} did not reach every screen")
        for handle in ready:
            first[by_handle.pop(handle)] = (time.perf_counter() - start) * 1000
    _settle(everyone, 0.15)
    return first[gm], max(first.values())


def _invite(gm: Terminal, name: str) -> tuple[str, str]:
    gm.send(f"invite {name}\r")
    gm.wait_for(f"A seat for {name}")
    gm.settle()
    port, code = re.findall(r"ssh -p (\d+) (\w+)@", gm.text)[-1]
    gm.send("\x1b")
    gm.settle(0.3)
    return port, code


def measure(game: str, folder: Path, commands: int = 40, idle_seconds: int = 10) -> dict[str, str]:
    """Two programs with the same campaign take turns, one of them alone, since a shared machine's speed drifts."""
    with ExitStack() as stack:

        def start(argv: list[str], ready: str) -> Terminal:
            terminal = stack.enter_context(Terminal(argv))
            terminal.wait_for(ready)
            terminal.settle(0.5)
            return terminal

        def play(data: Path) -> Terminal:
            _make_campaign(data, game)
            return start([HOLMGANG, "play", "Table", "--data-dir", str(data), "--listen", "127.0.0.1:0"], "Initiative")

        floor, alone, gm = start(_FLOOR, "floor is ready"), play(folder / "alone"), play(folder / "seated")
        lines = [_invite(gm, name) for name in _NAMES]
        for _ in range(4):
            _command(gm, [], "note warming up")
        door_open = _megabytes(gm)
        players = [start(ssh_argv(*line, folder), "Initiative") for line in lines]
        foe = GAMES.sheets(game).usual_foe
        turns = [
            (_command(alone, [], line), _command(gm, players, line))
            for line in [f"{foe} 3 hurt 1", "undo", "Cora is muddy for 2", "undo"] * (commands // 4)
        ]
        sizes = [len(terminal.output) for terminal in (gm, *players)]
        _settle([gm, *players], idle_seconds)
        idle = sum(len(terminal.output) for terminal in (gm, *players)) - sum(sizes)
        closed, seated, least = _megabytes(alone), _megabytes(gm), _megabytes(floor)
    by_itself = median(turn[0][0] for turn in turns)
    own, everyone = (median(turn[1][index] for turn in turns) for index in (0, 1))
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
            measure(game, Path(folder) / "warm" / game, 4, 0)
        figures = [measure(game, Path(folder) / game) for game in GAMES.titles]
    print(f"| | Target | {' | '.join(title for title, _ in GAMES.titles.values())} |\n|---|---|{'---|' * len(figures)}")
    for row in figures[0]:
        print(f"| {row} | {' | '.join(each[row] for each in figures)} |")


if __name__ == "__main__":
    main()
