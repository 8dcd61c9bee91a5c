"""A character read from a file, and the cells of a roster that it is read from."""

from typing import Any, NamedTuple


class Imported(NamedTuple):
    """One character, keyed as in a campaign file, and a line for everything converted, guessed or left out."""

    raw: dict[str, Any]
    notices: list[str]
    location: str = ""
    """Where in the file, if it holds many."""
    source: str = ""
    """The text that it was read from, if a person could read that."""


class Cell(NamedTuple):
    """One cell of a roster's row, with the heading of its column."""

    heading: str
    text: str
    is_native: bool
    """Its heading is a key of this game's sheets, and its text is a valid value for that key."""
