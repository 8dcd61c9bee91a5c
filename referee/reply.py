"""What comes back from a line, and what a line would do."""

from collections.abc import Callable

from msgspec import Struct

from engine.odds import Odds
from referee.action import Outlook
from referee.requests import ScreenRequest
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading


class Reply(Struct, frozen=True):
    """What comes back from a line."""

    error: str = ""
    said: str = ""
    """What was done, where the log does not tell."""
    reading: Reading | None = None
    odds: Odds | None = None
    result: JsonTable | None = None
    request: ScreenRequest | None = None
    """What is left for the screen or line mode to carry out."""


class Preview(Struct, frozen=True):
    """What a line would do, or why it would be refused."""

    text: str
    tone: str = ""
    outlook: Callable[[], Outlook | None] | None = None
    """Works out its odds, which take longer."""


class Completion(Struct, frozen=True):
    """One way to finish a line, which Tab offers."""

    start: int
    """Where in the line the text to replace begins."""
    text: str
