"""Measures play with the GM alone, beside a bare Textual app. Linux only; it takes about a quarter of an hour."""

import argparse
import os
import platform
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from benchmarks import crowds, local, remote, tactics
from benchmarks.processes import Figures
from benchmarks.tables import table
from benchmarks.terminal import HOLMGANG
from games.registry import GAMES

_PARTS = ("playing", "tactics", "lasting", "ssh")


def _crowd(folder: Path, game: str, combatants: int = 120, events: int = 10_000) -> crowds.Campaign:
    campaign = crowds.make_crowd(HOLMGANG, folder, game, combatants)
    crowds.lengthen_log(campaign, events)
    return campaign


def _playing(folder: Path, game: str) -> Figures:
    campaigns = {"": _crowd(folder / "crowd", game)}
    campaigns["long log "] = _crowd(folder / "long", game, 120, 100_000)
    campaigns["large "] = _crowd(folder / "large", game, 1_200, 100_000)
    return local.starts(campaigns) | local.playing(campaigns, game)


def _tactics(folder: Path, game: str) -> Figures:
    eight = crowds.make_individuals(HOLMGANG, folder / "8", game, 8)
    hundred = crowds.make_individuals(HOLMGANG, folder / "100", game, 100)
    two_hundred = crowds.make_individuals(HOLMGANG, folder / "200", game, 200, started=True)
    figures = tactics.first_figures(eight, hundred, game)
    figures["all auto ms"] = tactics.all_auto_ms(two_hundred)
    figures["key in forecast ms"] = tactics.key_during_forecast_ms(_crowd(folder / "typing", game), game)
    figures["forecast s"] = tactics.forecast_seconds(eight)
    return figures


def _lasting(folder: Path, game: str) -> Figures:
    campaign = _crowd(folder / "lasting", game)
    figures = local.idling(campaign) | local.endurance(campaign, game)
    return figures | {"fights in 128 MB": local.fights_within_128_mb(campaign)}


def _over_ssh(folder: Path, game: str) -> Figures:
    campaign = _crowd(folder / "crowd", game)
    figures = {"fsync ms": local.fsync_ms(campaign, game)}
    if missing := remote.missing_programs():
        print(f"Not measured over SSH, for lack of {', '.join(missing)}", file=sys.stderr)
        return figures
    return figures | remote.over_ssh(folder, campaign, game)


def _measure(game: str, in_memory: Path, on_disk: Path, parts: list[str]) -> Figures:
    """Measures one game. Saves go to a RAM disk, where fsync is free, but for the fsync row and those over SSH."""
    ways = {
        "playing": lambda: _playing(in_memory, game),
        "tactics": lambda: _tactics(in_memory, game),
        "lasting": lambda: _lasting(in_memory, game),
        "ssh": lambda: _over_ssh(on_disk, game),
    }
    figures: Figures = {}
    for part in parts:
        print(f"{time.strftime('%X')} measuring {game}: {part}", file=sys.stderr)
        figures |= ways[part]()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES.titles, default=list(GAMES.titles))
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=list(_PARTS))
    parser.add_argument("--quick", dest="parts", action="store_const", const=_PARTS[:2], help="playing and tactics")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory, tempfile.TemporaryDirectory() as on_disk:
        # Every program gets cached bytecode, as an installed one has.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{on_disk}/bytecode"
        games: dict[str, Figures] = {}
        try:
            for game in dict.fromkeys(args.games):
                games[game] = _measure(game, Path(in_memory, game), Path(on_disk, game), args.parts)
        finally:  # What has been measured outlasts Ctrl+C or a failure.
            print(f"Python {platform.python_version()}, Textual {version('textual')}", "", *table(games), sep="\n")


if __name__ == "__main__":
    main()
