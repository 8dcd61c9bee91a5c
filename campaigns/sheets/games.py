"""The one registry of games."""

from importlib import import_module
from typing import Any

GAMES = {"fusion": "Fusion", "gurps": "GURPS"}


FOLDERS = {"fusion": "fusion", "gurps": "rabbits"}
_MODULES = {"rulebook": "rules.rulebook", "campaigns": "sheets.format", "referee": "game"}


def part_of(layer: str, game: str) -> Any:
    return import_module(f"games.{FOLDERS[game]}.{_MODULES[layer]}").PART
