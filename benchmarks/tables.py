"""The figures as a Markdown table, each beside its target."""

from typing import NamedTuple

from benchmarks.processes import Figures

_HEADINGS = {"fusion": "Fusion", "gurps": "Rabbits", "gurps4": "GURPS 4"}


class Row(NamedTuple):
    """One figure, and what it is judged against."""

    label: str
    figure: str
    most: float | None = None
    """The target: for the figure itself, or for its ratio to the base."""
    base: str = ""


_ROWS = [
    Row("The floor: start", "floor start ms"),
    Row("The floor: resident memory", "floor memory MB"),
    Row("The floor: a typed key", "floor key ms"),
    Row("Start to a usable screen", "start ms", 1.25, "floor start ms"),
    Row("Resident memory", "memory MB", 1.3, "floor memory MB"),
    Row("Memory after 5,000 commands and 800 screen changes", "memory after MB", 1.05, "memory before MB"),
    Row("A typed key, with its preview", "key ms", 2, "floor key ms"),
    Row("A typed key's output", "key bytes", 300),
    Row("A command, saved and drawn, fsync aside", "command ms", 8, "floor key ms"),
    Row("A command's output", "command bytes", 4096),
    Row("The largest command's output", "command most bytes", 4096),
    Row("A command's bytes to the disk", "disk bytes"),
    Row("A command's fsyncs, on the disk", "fsync ms"),
    Row("A whole round", "round ms"),
    Row("Idle output", "idle bytes", 0),
    Row("Idle share of a core", "idle cpu %", 0.5),
    Row("`watch`, idle output", "watch idle bytes", 0),
    Row("`watch`, idle share of a core", "watch idle cpu %", 0.5),
    Row("`run` to its first answer", "run ms", 0.5, "floor start ms"),
    Row("100,000 events in the log: start", "long log start ms", 1.1, "start ms"),
    Row("100,000 events in the log: a key", "long log key ms", 1.25, "key ms"),
    Row("1,200 combatants too: start", "large start ms", None, "start ms"),
    Row("1,200 combatants too: a key", "large key ms", None, "key ms"),
    Row("1,200 combatants too: a command", "large command ms", None, "command ms"),
    Row("1,200 combatants too: a round", "large round ms", 12, "round ms"),
    Row("Forecast, four a side: processor time for 2,400 fights", "forecast s"),
    Row("Forecast, four a side: first figures", "first figures ms", 1000),
    Row("Forecast, fifty a side: first figures", "large first figures ms", 1000),
    Row("`balance`: first figures", "balance first figures ms", 1000),
    Row("A key while a forecast runs", "key in forecast ms"),
    Row("`all auto`, 200 sheets: processor time", "all auto ms"),
    Row("Exit on hang-up or SIGTERM", "exit ms", 2000),
    Row("Slow SSH: a command, beyond the round trip", "ssh ms", 200),
    Row("Slow SSH: the slowest command", "ssh worst ms", 250),
    Row("Slow SSH and tmux: a command", "ssh+tmux ms", 200),
    Row("Slow SSH and tmux: the slowest command", "ssh+tmux worst ms", 250),
    Row("Cut mid-question, log in again, carry on", "carries on after a cut"),
    Row("Three rounds under a 128 MB limit", "fights in 128 MB"),
]


def _amount(figure: str, value: float) -> str:
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    unit = figure.rpartition(" ")[2]
    decimals = 1 if value < 20 and unit != "bytes" else 0
    return f"{value:,.{decimals}f} {unit}"


def _target(row: Row) -> str:
    if row.most is None:
        return ""
    if row.base:
        return f"≤ {row.most}× {row.base.rpartition(' ')[0].replace('floor', 'the floor’s')}"
    return f"≤ {row.most:,} {row.figure.rpartition(' ')[2]}"


def _cell(row: Row, figures: Figures) -> str:
    value = figures[row.figure]
    judged = value / figures[row.base] if row.base else value
    text = _amount(row.figure, value)
    if row.base:
        text += f" ({judged:.2f}×)"
    is_missed = row.most is not None and judged > row.most
    return f"**{text}, missed**" if is_missed else text


def table(games: dict[str, Figures]) -> list[str]:
    """Returns the table's lines, without the rows that were not measured."""
    headings = ["", "Target", *(_HEADINGS[game] for game in games)]
    lines = [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    for row in _ROWS:
        if all(row.figure in figures for figures in games.values()):
            cells = [_cell(row, figures) for figures in games.values()]
            lines.append(f"| {row.label} | {_target(row)} | {' | '.join(cells)} |")
    return lines
