"""What an importer makes of a file."""

from typing import Any, NamedTuple


class Imported(NamedTuple):
    """One character, keyed as in a campaign file, and a line for everything converted, guessed or left out."""

    raw: dict[str, Any]
    notices: list[str]
    place: str = ""
    """Where in the file, if it holds many."""
