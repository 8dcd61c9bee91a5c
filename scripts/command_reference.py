"""Writes the reference in docs/commands.md from the tables that the parser and the help use."""

from pathlib import Path

from games.registry import GAMES
from referee.commands.all_commands import all_commands
from referee.language.command import Command
from screens.fight.bindings import keys_for

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def _table(heading: str, commands: list[Command]) -> list[str]:
    rows = []
    for command in commands:
        cells = [f"`{command.usage}`", command.summary]
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return ["", f"## {heading}", "", "| Command | Does |", "|---|---|", *rows]


def _wording(command: Command) -> tuple[str, str]:
    return command.usage, command.summary


def page() -> str:
    """Returns the page, with everything after its marker written afresh."""
    written, end, _ = PAGE.read_text("utf-8").partition("-->\n")
    tables = {game: all_commands(GAMES.grammar(game)) for game in GAMES.titles}
    first = next(iter(tables))
    in_every_game = set.intersection(*(set(map(_wording, table)) for table in tables.values()))
    shared = [command for command in tables[first] if _wording(command) in in_every_game]
    lines = ["", "## Keys", "", "| Keys | Do |", "|---|---|"]
    lines += [f"| {keys} | {meaning} |" for keys, meaning in keys_for(gm=True)]
    for section in dict.fromkeys(command.section for command in shared):
        lines += _table(section, [command for command in shared if command.section == section])
    for game, (title, _) in GAMES.titles.items():
        own = [command for command in tables[game] if _wording(command) not in in_every_game]
        lines += _table(title, own)
    return written + end + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
