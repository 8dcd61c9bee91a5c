"""A character read from a file, and the cells of a roster that it is read from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct


class Unread(Struct, frozen=True):
    """Words of a source that did not become a figure."""

    text: str
    looks_like_figure: bool = False
    """It holds dice, or a number beside a known label, so the sheet may be wrong without it."""
    context: str = ""
    """The longer text that it is a part of, which tells it from the same words elsewhere."""


class Imported(Struct, frozen=True):
    """One character, keyed as in a campaign file, and a line for everything converted, guessed or left out."""

    raw: dict[str, Any]
    notices: list[str]
    location: str = ""
    """Where in the file, if it holds many."""
    source: str = ""
    """The text that it was read from, if a person could read that."""
    unread: Sequence[Unread] = ()
    advice: Sequence[str] = ()
    """What the GM may want to change in the campaign, which the report says once for all its characters."""


class Cell(NamedTuple):
    """One cell of a roster's row, with the heading of its column."""

    heading: str
    text: str
    is_native: bool
    """Its heading is a key of this game's sheets, and its text is a valid value for that key."""
