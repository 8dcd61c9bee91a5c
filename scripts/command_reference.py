"""Writes the reference in docs/commands.md from the tables that the parser and the help use."""

from pathlib import Path

from campaigns.files.campaign_file import read_file
from games.registry import GAMES
from referee.commands.all_commands import all_commands
from referee.language.command import Command
from referee.parsing.help import example_words
from screens.fight.guidance import keys_for

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def _table(heading: str, game: str, commands: list[Command]) -> list[str]:
    demo = read_file(GAMES, GAMES.sheets(game).data / "demo.toml").world
    words, rows = example_words(GAMES.grammar(game).game, demo), []
    for command in commands:
        cells = f"`{command.usage}`", command.summary, f"`{command.example.format_map(words)}`", "yes" * command.players
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return ["", heading, "", "| Command | Does | Example | Players |", "|---|---|---|---|", *rows]


def page() -> str:
    written, end, _ = PAGE.read_text("utf-8").partition("-->\n")
    tables = {game: all_commands(GAMES.grammar(game)) for game in GAMES.titles}
    first = next(iter(tables))
    said = [{command[:2] for command in table} for table in tables.values()]
    shared = [command for command in tables[first] if all(command[:2] in each for each in said)]
    lines = ["", "## Keys", "", "| Keys | Do |", "|---|---|"]
    lines += [f"| {keys} | {meaning} |" for keys, meaning in keys_for(gm=True)]
    for section in dict.fromkeys(command.section for command in shared):
        lines += _table(f"## {section}", first, [command for command in shared if command.section == section])
    for game, (title, _) in GAMES.titles.items():
        own = [command for command in tables[game] if command[:2] not in [each[:2] for each in shared]]
        lines += _table(f"## {title}", game, own)
    return written + end + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
