"""Writes the reference in docs/commands.md from the tables that the parser and the help use."""

from pathlib import Path

from campaigns.campaign_file import read_file
from campaigns.game import DATA
from referee.command import Command
from referee.commands.table import all_commands
from referee.help import example_words
from rulebook.games import GAMES
from screens.guidance import KEYS

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def _table(title: str, game: str, commands: list[Command]) -> list[str]:
    words = example_words(read_file(DATA / f"{game}-demo.toml").world)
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
