"""What comes back from a line."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.saves.journal import Entry
from engine.events import Event
from engine.odds import Odds
from engine.scene import AnyScene
from referee.language.command import Control
from referee.wording.lines import Line


class Reading(NamedTuple):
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
    page: Reading | None = None
    odds: Odds | None = None
    control: Control | None = None
    """Left for the screen or line mode to carry out."""
