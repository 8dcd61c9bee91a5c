"""Writes the reference in docs/commands.md from the tables that the parser and the help use."""

from pathlib import Path

from campaigns.files.campaign_file import read_file
from campaigns.sheets.games import GAMES
from campaigns.sheets.sheet_format import data_of
from referee.commands.all_commands import all_commands
from referee.language.command import Command
from referee.parsing.help import example_words
from screens.fight.guidance import KEYS

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def _table(title: str, game: str, commands: list[Command]) -> list[str]:
    words = example_words(read_file(data_of(game) / "demo.toml").world)
    rows = [f"| `{c.usage}` | {c.summary} | `{c.example.format_map(words)}` |" for c in commands]
    escaped = [row.replace("|", "\\|").replace("\\| ", "| ").replace(" \\|", " |") for row in rows]
    return ["", f"## {title}", "", "| Command | Does | Example |", "|---|---|---|", *escaped]


def page() -> str:
    written, end, _ = PAGE.read_text("utf-8").partition("-->\n")
    first = next(iter(GAMES))
    shared = [command for command in all_commands(first) if all(command in all_commands(game) for game in GAMES)]
    lines = ["", "## Keys", "", "| Keys | Do |", "|---|---|", *(f"| {keys} | {meaning} |" for keys, meaning in KEYS)]
    lines += _table("Both games", first, shared)
    for game, title in GAMES.items():
        lines += _table(title, game, [command for command in all_commands(game) if command not in shared])
    return written + end + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
