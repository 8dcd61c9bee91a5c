"""The one registry of games."""

from importlib import import_module
from typing import Any

GAMES = {"fusion": "Fusion", "gurps": "GURPS"}


def part_of(layer: str, game: str) -> Any:
    """What `layer` holds for `game`. Loaded on demand, so that a campaign starts up only its own game."""
    return import_module(f"{layer}.{game}.part").PART
