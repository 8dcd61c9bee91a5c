"""What comes back from a line."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.journal import Entry
from referee.command import Control
from referee.lines import Line
from rulebook.events import Event
from rulebook.odds import Odds
from rulebook.scene import AnyScene


class Page(NamedTuple):
    """Something to read that is not part of the log."""

    title: str
    lines: list[Line]


class Reply(NamedTuple):
    error: str = ""
    said: str = ""
    """What was done, where the log does not tell."""
    entries: Sequence[Entry] = ()
    events: Sequence[Event] = ()
    scene: AnyScene | None = None
    page: Page | None = None
    odds: Odds | None = None
    control: Control | None = None
    """Left for the screen or line mode to carry out."""
