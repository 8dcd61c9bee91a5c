"""What a map costs, beside the same fight on the line. Linux only, with OpenSSH's client.

python -m benchmarks.maps [DUNGEON]

DUNGEON is a map file that `holmgang import` takes. Without one, it is a made-up dungeon of 70 by 70 hexes.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.processes import seconds_of, taking_turns
from benchmarks.seats import NAMES, PLAYERS, invite, settle_all, timed_command
from benchmarks.terminal import HOLMGANG, Terminal
from benchmarks.visitors import has_ssh, ssh_argv
from campaigns.files.maps.reading import drawn_in
from campaigns.sheets import roster
from engine.fight.hexes import grid, paths
from engine.fight.hexes.ground import FLOOR, OPEN_DOOR, SHUT_DOOR, WALL, filled, ground_of
from engine.scene import BaseScene
from engine.world import FOES, PARTY, Encounter, Entrant, Spot
from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM

_SIDE = 70
_APART = 12
_FIGHTS = 400
_TURNS = 5
_SIZE = (120, 35)
_ARROWS = ["\x1b[C"] * 5 + ["\x1b[B"] * 3 + ["\x1b[D"] * 8 + ["\x1b[A"] * 4


def _made_up_dungeon() -> str:
    """Returns rooms of 10 by 10, with a passage through the middle of each wall."""
    rock = ground_of(filled(_SIDE, _SIDE, WALL))
    dug = {}
    for column, row in product(range(1, _SIDE - 1), repeat=2):
        across = column % 14
        down = row % 14
        if (2 <= across < 12 and 2 <= down < 12) or across in (6, 7) or down in (6, 7):
            dug[grid.hex_at(column, row)] = FLOOR
    return rock.text_with(dug)


def _starting_hexes(text: str) -> tuple[str, str]:
    """Returns a hex near the middle of the map, and one that is a walk of `_APART` from it."""
    ground = ground_of(text)
    middle = grid.hex_at(ground.width // 2, ground.height // 2)
    roomy = (at for at in ground.hexes() if all(map(ground.can_enter, (at, *grid.neighbors(at)))))
    start = min(roomy, key=lambda at: grid.distance(at, middle))
    far = (at for at, cost in paths.spreading_from(ground, start) if cost >= _APART)
    return grid.name_of(start), grid.name_of(next(far))


def _make_campaign(data: Path, game: str, ground: str) -> None:
    """Makes a fight of six against six, on that map or on the line."""
    sheets = GAMES.sheets(game)
    ours, theirs = _starting_hexes(ground) if ground else (0.0, float(_APART))

    def crowd(kind: str, side: str, place: Spot) -> Entrant:
        return Entrant(kind, PLAYERS, side, place=place)

    entrants = (crowd(sheets.usual_hero, PARTY, ours), crowd(sheets.usual_foe, FOES, theirs))
    encounter = Encounter("delve", entrants, map=ground)

    def prepare(scene: BaseScene) -> None:
        roster.put_encounter(scene, None, encounter)

    with closing(Host(data, GAMES, seed=1)) as host:
        host.open(host.new("Table", game))
        assert host.session
        host.session.edit("prepare", prepare)
        conversation = Conversation(host.session, GM)
        renamings = [f"{sheets.usual_hero} {number} rename {name}" for number, name in enumerate(NAMES, 1)]
        for line in ["start delve", *renamings, "all auto"]:
            if error := conversation.say(line).reply.error:
                raise RuntimeError(f"{line}: {error}")


def _forecast_argv(data: Path, *flags: str) -> list[str]:
    return [HOLMGANG, "forecast", "Table", "delve", "--json", "--seed", "1", "--data-dir", str(data), *flags]


def _forecast_time(folder: Path, *flags: str) -> str:
    """Returns the processor time of a forecast on the map, and what that is beside the line's."""
    ways = {name: partial(seconds_of, _forecast_argv(folder / name, *flags)) for name in ("line", "map")}
    seconds = taking_turns(ways, _TURNS)
    return f"{seconds['map']:.1f} s ({seconds['map'] / seconds['line']:.2f}×)"


def _forecasts(folder: Path) -> dict[str, str]:
    """Returns the cells on forecasts. A map changes how long the fights last, and by their odds how many it takes."""
    line, on_map = (json.loads(subprocess.check_output(_forecast_argv(folder / name))) for name in ("line", "map"))
    rounds = [sum(int(number) * share for number, share in each["rounds"].items()) for each in (on_map, line)]
    return {
        f"A forecast of {_FIGHTS} fights | ≤ 2× the line’s": _forecast_time(folder, "--fights", str(_FIGHTS)),
        "A forecast until it is sharp | ≤ 2× the line’s": _forecast_time(folder),
        "Its fights, and those on the line | none": f"{on_map['fights']:,} and {line['fights']:,}",
        "The rounds of a fight, and those on the line | none": f"{rounds[0]:.1f} and {rounds[1]:.1f}",
    }


def _bytes_for(keys: str, typist: Terminal, everyone: list[Terminal]) -> int:
    """Returns the most that any of the screens is sent for those keys."""
    before = [len(terminal.output) for terminal in everyone]
    typist.send(keys)
    settle_all(everyone, 0.2)
    return max(len(terminal.output) - size for terminal, size in zip(everyone, before, strict=True))


def _keys(typist: Terminal) -> list[int]:
    """Types a move by name and one by the arrow keys, and returns what each key sends."""
    sizes = [_bytes_for(key, typist, [typist]) for key in [*f"{NAMES[0]} close {NAMES[-1]}", "\x15"]]
    _bytes_for(f"{NAMES[0]} go", typist, [typist])
    return sizes + [_bytes_for(key, typist, [typist]) for key in [*_ARROWS, "\x15"]]


def _far_hex(gm: Terminal, text: str) -> tuple[int, int]:
    """Types a hex that is off the pane. Returns the most that a key sends, and what the pause after them does."""
    ground = ground_of(text)
    southmost = max(filter(ground.can_enter, ground.hexes()))
    line = f"{NAMES[0]} place {grid.name_of(southmost)}"
    sizes = [_bytes_for(key, gm, [gm]) for key in line]
    before = len(gm.output)
    gm.settle(1)
    scroll = len(gm.output) - before
    gm.measure("\x15", quiet=1)
    return max(sizes), scroll


def _seated_table(stack: ExitStack, folder: Path) -> list[Terminal]:
    """Starts the GM's screen, and then the six players'."""

    def start(argv: list[str]) -> Terminal:
        terminal = stack.enter_context(Terminal(argv, _SIZE))
        terminal.wait_for("Initiative")
        terminal.settle(0.3)
        return terminal

    gm = start([HOLMGANG, "play", "Table", "--data-dir", str(folder), "--listen", "127.0.0.1:0", "--dice", "app"])
    return [gm, *(start(ssh_argv(*invite(gm, name), folder)) for name in NAMES)]


def _usual_and_largest(sizes: list[int]) -> str:
    return f"{median(sizes):,.0f} and {max(sizes):,} bytes"


def measure(game: str, folder: Path, ground: str) -> dict[str, str]:
    """Returns the cells of one game."""
    _make_campaign(folder / "line", game, "")
    _make_campaign(folder / "map", game, ground)
    _, far_hex = _starting_hexes(ground)
    with ExitStack() as stack:
        line_gm, *line_players = _seated_table(stack, folder / "line")
        gm, *players = everyone = _seated_table(stack, folder / "map")
        settle_all(everyone, 0.5)  # What the players' arrival drew is not the first key's.
        keys = _keys(gm) + _keys(players[0])
        far_key, scroll = _far_hex(gm, ground)
        moves = []
        for line in [f"{name} place {far_hex}" for name in NAMES] + ["undo"] * PLAYERS:
            _bytes_for(line, gm, everyone)
            moves.append(_bytes_for("\r", gm, everyone))
        on_the_line = []
        on_the_map = []
        for template in ["Cora hurt 1", "undo", "Cora place {}", "undo"] * 5:
            on_the_line.append(timed_command(line_gm, line_players, template.format(_APART - 1)).to_the_gm)
            on_the_map.append(timed_command(gm, players, template.format(far_hex)).to_the_gm)
        before = sum(len(terminal.output) for terminal in everyone)
        settle_all(everyone, 3)
        idle = sum(len(terminal.output) for terminal in everyone) - before
    command = median(on_the_map)
    return {
        "A key with its lit path, and the largest | ≤ 1,024 bytes": _usual_and_largest(keys),
        "A key that names a hex off the pane | ≤ 1,024 bytes": f"{far_key:,} bytes",
        "The scroll to that hex, when the typing pauses | ≤ 4,096 bytes": f"{scroll:,} bytes",
        "A move to one screen, and the largest | ≤ 4,096 bytes": _usual_and_largest(moves),
        "Idle output | 0 bytes": f"{idle} bytes",
        "A command | ≤ 1.5× the line’s": f"{command:.1f} ms ({command / median(on_the_line):.2f}×)",
        **_forecasts(folder),
    }


def main() -> None:
    if not has_ssh():
        raise SystemExit("This needs ssh")
    ground = drawn_in(Path(sys.argv[1]).read_text("utf-8")).text if sys.argv[1:] else _made_up_dungeon()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        figures = [measure(game, Path(folder, game), ground.replace(SHUT_DOOR, OPEN_DOOR)) for game in GAMES.titles]
    print(f"| | Target | {' | '.join(title for title, _ in GAMES.titles.values())} |\n|---|---|{'---|' * len(figures)}")
    for row in figures[0]:
        print(f"| {row} | {' | '.join(each[row] for each in figures)} |")


if __name__ == "__main__":
    main()
