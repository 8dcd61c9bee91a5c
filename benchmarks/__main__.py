"""Prints the table in docs/performance.md. Linux only; it takes about ten minutes."""

import argparse
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks import crowds, local, remote
from benchmarks.local import Figures
from campaigns.sheets.games import GAMES


def _measure(game: str, in_memory: Path, on_disk: Path, quick: bool) -> Figures:
    """The saves go to a RAM disk, where fsync costs nothing; its cost on a real disk is measured apart."""
    sizes = {"": (120, 10_000)} | ({} if quick else {"long log ": (120, 100_000), "large ": (1_200, 100_000)})
    campaigns = {prefix: in_memory / game / f"{prefix}crowd" / "holmgang" for prefix in sizes}
    for prefix, (combatants, entries) in sizes.items():
        crowds.make_crowd(campaigns[prefix], game, combatants, entries)
    data = campaigns[""]
    figures = local.starts(campaigns) | local.playing(campaigns, game) | {"forecast s": local.forecast_seconds(data)}
    if quick:
        return figures
    figures |= {"key in forecast ms": local.key_during_forecast_ms(data, game)} | local.idling(data)
    figures |= {"fights in 128 MB": local.fights_within_128_mb(data)} | local.endurance(data, game)
    crowds.make_crowd(on_disk / game, game, 120, 10_000)
    figures["fsync ms"] = local.fsync_ms(on_disk / game, game)
    if missing := remote.missing_programs():
        print(f"Not measured over SSH, for lack of {', '.join(missing)}", file=sys.stderr)
        return figures
    return figures | remote.over_ssh(on_disk / game, on_disk / game, game)


# A label, the figure, what it is a multiple of, and the most that it (or the multiple) may be.
_ROWS: list[tuple[str, str, str, float | None]] = [
    ("The floor: start", "floor start ms", "", None),
    ("The floor: resident memory", "floor memory MB", "", None),
    ("The floor: a typed key", "floor key ms", "", None),
    ("Start to a usable screen", "start ms", "floor start ms", 1.5),
    ("Resident memory", "memory MB", "floor memory MB", 1.4),
    ("Memory after 5,000 commands and 800 screen changes", "memory after MB", "memory before MB", 1.05),
    ("A typed key, with its preview", "key ms", "floor key ms", 2),
    ("A typed key's output", "key bytes", "", 300),
    ("A command, saved and drawn, fsync aside", "command ms", "floor key ms", 8),
    ("A command's output", "command bytes", "", 4096),
    ("A command's fsyncs, on the disk", "fsync ms", "", None),
    ("Idle output", "idle bytes", "", 0),
    ("Idle share of a core", "idle cpu %", "", 0.5),
    ("`watch`, idle output", "watch idle bytes", "", 0),
    ("`watch`, idle share of a core", "watch idle cpu %", "", 0.5),
    ("`run` to its first answer", "run ms", "floor start ms", 0.5),
    ("A whole round", "round ms", "", None),
    ("100,000 log entries: start", "long log start ms", "start ms", 1.1),
    ("100,000 log entries: a key", "long log key ms", "key ms", 1.25),
    ("1,200 combatants too: start", "large start ms", "start ms", None),
    ("1,200 combatants too: a key", "large key ms", "key ms", None),
    ("1,200 combatants too: a round", "large round ms", "round ms", 12),
    ("Forecast, four against four, 2,400 fights", "forecast s", "", 10),
    ("A key while a forecast runs", "key in forecast ms", "", None),
    ("Exit on hang-up or SIGTERM", "exit ms", "", 2000),
    ("Slow SSH: a command, beyond the round trip", "ssh ms", "", 200),
    ("Slow SSH: the slowest command", "ssh worst ms", "", None),
    ("Slow SSH and tmux: a command", "ssh+tmux ms", "", 200),
    ("Slow SSH and tmux: the slowest command", "ssh+tmux worst ms", "", None),
    ("Cut mid-question, log in again, carry on", "carries on after a cut", "", None),
    ("Three rounds under a 128 MB limit", "fights in 128 MB", "", None),
]


def _amount(key: str, value: float) -> str:
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    return f"{value:,.{int(value < 20 and not key.endswith('bytes'))}f} {key.rpartition(' ')[2]}"


def _cell(figures: Figures, key: str, base: str, most: float | None) -> str:
    judged = figures[key] / figures[base] if base else figures[key]
    text = _amount(key, figures[key]) + (f" ({judged:.2f}×)" if base else "")
    return f"**{text}, missed**" if most is not None and judged > most else text


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only start, keys, commands, run and the forecast")
    quick = parser.parse_args().quick
    with tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory, tempfile.TemporaryDirectory() as on_disk:
        # Both programs get cached bytecode, as installed ones have.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{on_disk}/bytecode"
        games = {game: _measure(game, Path(in_memory), Path(on_disk), quick) for game in GAMES}
    print(f"Python {platform.python_version()}, Textual {version('textual')}")
    print(f"\n| | Target | {' | '.join(GAMES.values())} |\n|---|---|{'---|' * len(GAMES)}")
    for label, key, base, most in _ROWS:
        if all(key in figures for figures in games.values()):
            of = (
                f"× {base.rpartition(' ')[0].replace('floor', 'the floor’s')}" if base else f" {key.rpartition(' ')[2]}"
            )
            target = "" if most is None else f"≤ {most:,}{of}"
            print(
                f"| {label} | {target} | {' | '.join(_cell(figures, key, base, most) for figures in games.values())} |"
            )


if __name__ == "__main__":
    main()
