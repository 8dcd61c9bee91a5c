"""What comes back from a line, and what a line would do."""

from collections.abc import Callable
from typing import NamedTuple

from engine.odds import Odds
from referee.action import Outlook
from referee.requests import ScreenRequest
from referee.wording.narrator import Record
from referee.wording.reading import Reading


class Reply(NamedTuple):
    error: str = ""
    said: str = ""
    """What was done, where the log does not tell."""
    reading: Reading | None = None
    odds: Odds | None = None
    result: Record | None = None
    request: ScreenRequest | None = None
    """Left for the screen or line mode to carry out."""


class Preview(NamedTuple):
    text: str
    tone: str = ""
    outlook: Callable[[], Outlook | None] | None = None
    """For its odds, which take longer."""
