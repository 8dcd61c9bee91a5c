"""Forecasts, `best`, start, memory and a command, taking turns with another build if one is given."""

import argparse
import os
import tempfile
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tomli_w

from benchmarks import crowds, local
from benchmarks.local import OTHER_BUILD
from benchmarks.processes import (
    FLOOR,
    FLOOR_READY,
    Figures,
    Usage,
    resident_mb,
    running,
    seconds_of,
    taking_turns,
    usage_of,
)
from benchmarks.terminal import HOLMGANG
from games.registry import GAMES

_TURNS = 5
_SHOOTER = {
    "name": "Gunner",
    "side": "party",
    "attacks": [{"name": "cannon", "skill": 25, "damage": "6dx2 pi", "range": "500/2000", "rof": 30, "rcl": 1}],
}
_GIANT = {"name": "Giant", "side": "foes", "hp": 200}

Programs = dict[str, str]
"""By the prefix of their figures."""


def _print(title: str, figures: Figures, name: str) -> None:
    ours = figures[name]
    others = {"the other build": figures.get(OTHER_BUILD + name), "the floor": figures.get(f"floor {name}")}
    shares = [f"{ours / theirs:.2f}× of {theirs:.2f} for {whose}" for whose, theirs in others.items() if theirs]
    print(f"{title}, {name}: {ours:.2f}", *shares, sep="; ", flush=True)


def _demo_encounters(source: Path) -> Iterator[tuple[Path, str]]:
    for demo in sorted(source.glob("games/*/data/demo.toml")):
        for encounter in tomllib.loads(demo.read_text())["encounters"]:
            yield demo, encounter["name"]


def _forecasts(programs: Programs, source: Path, folder: Path) -> None:
    for demo, encounter in _demo_encounters(source):
        arguments = ["forecast", str(demo), encounter, "--seed", "1", "--data-dir", str(folder)]
        ways = {f"{prefix}forecast s": partial(seconds_of, [each, *arguments]) for prefix, each in programs.items()}
        _print(encounter, taking_turns(ways, _TURNS), "forecast s")


def _even_fights(programs: Programs, folder: Path) -> None:
    for game in GAMES.titles:
        ways = {}
        for prefix, program in programs.items():
            campaign = crowds.make_even_fight(program, folder / f"{prefix}even {game}", game)
            ways[f"{prefix}forecast s"] = partial(seconds_of, campaign.argv("forecast", "all", "--seed", "1"))
        _print(f"an even fight in {game}", taking_turns(ways, _TURNS), "forecast s")


def _best(programs: Programs, folder: Path) -> None:
    file = folder / "best.toml"
    encounter = {"name": "all", "with": [{"name": "Gunner", "place": 0}, {"name": "Giant", "place": 2}]}
    file.write_text(tomli_w.dumps({"rules": "gurps4", "characters": [_SHOOTER, _GIANT], "encounters": [encounter]}))

    def best_by(program: str) -> Usage:
        argv = [program, "run", str(file), "--seed", "1", "--data-dir", tempfile.mkdtemp(dir=folder)]
        return usage_of(argv, b"start all\nGunner best Giant\n")

    turns = [{prefix: best_by(program) for prefix, program in programs.items()} for _ in range(_TURNS)]
    figures: Figures = {}
    for prefix in programs:
        figures[f"{prefix}s"] = min(turn[prefix].seconds for turn in turns)
        figures[f"{prefix}MB"] = max(turn[prefix].megabytes for turn in turns)
    _print("best", figures, "s")
    _print("best", figures, "MB")


def _playing(programs: Programs, folder: Path, game: str) -> None:
    campaigns = {
        prefix: crowds.make_crowd(program, folder / f"{prefix}{game}", game, 120)
        for prefix, program in programs.items()
    }
    figures = local.starts(campaigns) | local.playing(campaigns, game)
    for name in ("start ms", "run ms", "memory MB", "key ms", "command ms", "command bytes", "round ms"):
        _print(game, figures, name)


def _with_sheets(programs: Programs, folder: Path, sheets: list[str], on_auto: str) -> None:
    """Measures start and memory with those character sheets in a fight against ten bandits."""
    campaigns = {
        prefix: crowds.Campaign(each, folder / f"{prefix}sheets {on_auto}/holmgang")
        for prefix, each in programs.items()
    }
    for campaign in campaigns.values():
        usage_of(campaign.argv("new", "gurps4"))
        usage_of(campaign.argv("import", *sheets, "--side", "party"))
        usage_of(campaign.argv("run"), f"start\nadd 10 Bandit side foes\n{on_auto} auto\n".encode())
    figures = local.starts(campaigns)
    with running(FLOOR, FLOOR_READY) as floor:
        figures["floor memory MB"] = resident_mb(floor)
    for prefix, campaign in campaigns.items():
        with running(campaign.argv("play")) as terminal:
            figures[f"{prefix}memory MB"] = resident_mb(terminal)
    _print(f"sheets, {on_auto} on auto", figures, "start ms")
    _print(f"sheets, {on_auto} on auto", figures, "memory MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builds", description=__doc__)
    parser.add_argument("other", nargs="?", type=Path, help="a checkout with its own .venv; its demos are forecast")
    parts = ["forecasts", "even", "best", *GAMES.titles]
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts)
    parser.add_argument("--sheets", nargs="+", metavar="FILE", help="fourth-edition sheets to measure a start with")
    args = parser.parse_args()
    source = Path(__file__).parent.parent
    programs = {"": HOLMGANG}
    if args.other:
        source = args.other.resolve()
        programs[OTHER_BUILD] = str(source / ".venv/bin/holmgang")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        folder = Path(name)
        # Every program gets cached bytecode, as an installed one has.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        for program in programs.values():
            for demo, encounter in _demo_encounters(source):
                usage_of([program, "forecast", str(demo), encounter, "--fights", "1", "--data-dir", name])
        for part in args.parts:
            if part == "forecasts":
                _forecasts(programs, source, folder)
            elif part == "even":
                _even_fights(programs, folder)
            elif part == "best":
                _best(programs, folder)
            else:
                _playing(programs, folder, part)
        for on_auto in ("foes", "all") if args.sheets else ():
            _with_sheets(programs, folder, args.sheets, on_auto)


if __name__ == "__main__":
    main()
