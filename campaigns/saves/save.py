"""What one save holds: the world, and where the dice, the log and undo stand."""

from engine.dice import Ruling
from engine.value import Value
from engine.world import NOBODY, BaseWorld, DiceMode

Stored = dict[str, object]
"""An action or an event as a plain table. The referee knows their types."""


class Sent(Value, frozen=True):
    """An action, and the seat that sent it; the GM's has no name."""

    action: Stored = {}
    by: str = ""
    did: str = ""


class EarlyAnswer(Value, frozen=True):
    """An answer to a question further down the list, kept until the rules get there."""

    question: str
    answer: str
    faces: str = ""
    """The app's dice, if the answer left the roll to it."""
    who: int = NOBODY
    """Whose roll it is. Format 2 did not say, so there only the GM can take the answer back."""


class Run(Value, frozen=True, kw_only=True):
    """An action with every die that it has used, so that it can be run again to exactly the same point."""

    sent: Sent = Sent()
    line: str = ""
    """In place of `sent` in a save from format 1: the command, spelled in full."""
    log_start: int
    depth: int = 1
    """How many steps down the undo stack it started from; 0 if that state is not there."""
    open: bool = False
    dice: DiceMode | None = None
    seated: tuple[int, ...] = ()
    """Characters whose players are in their seats, and so are asked for their rolls."""
    answers: dict[str, str] = {}
    """By roller, purpose and occurrence. The app's own dice are here too, or they would change between questions."""
    early: tuple[EarlyAnswer, ...] = ()
    given: tuple[str, ...] = ()
    """The keys of the answers, or the questions of early ones, in the order in which they were given."""
    rulings: dict[str, Ruling] = {}
    lucky: tuple[str, ...] = ()
    """The keys of the rolls on which luck is spent."""
    remarks: tuple[str, ...] = ()
    later: tuple[Sent, ...] = ()
    """Plans that came while questions were open, to be taken up when it is done."""
    meanwhile: tuple[Stored, ...] = ()
    """The events of notes and words written while its questions were open."""


class Source(Value, frozen=True):
    """Fingerprints of a campaign file as it was last taken in, to tell what has changed in it since."""

    whole: str
    parts: dict[str, str] = {}
    ids: dict[str, int] = {}
    format: int = 2
    """The save format whose way of taking fingerprints was used."""


class Save(Value, frozen=True, kw_only=True):
    world: BaseWorld
    """While a question is open, the world before the action that asks it."""
    revision: int = 0
    label: str = ""
    """The name of a named snapshot."""
    did: str = ""
    seed: int = 0
    rolled: int = 0
    log_end: int = 0
    log_mark: int = 0
    """A checksum of the journal's last bytes, which tells whether a journal is this save's own."""
    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()
    lineage: tuple[int, ...] = ()
    """The first and last revision of each of the latest sittings that led here. Any other was made elsewhere."""
    run: Run | None = None
    later: tuple[Sent, ...] = ()
    """Plans that are still waiting for the next round."""
    source: Source | None = None

    def comes_from(self, revision: int) -> bool:
        """Whether that revision led to this save. One that is older than the lineage reaches is taken to have."""
        marks = self.lineage or (0, self.revision + 1)  # Format 1 wrote its history one step ahead.
        sittings = zip(marks[::2], marks[1::2], strict=True)
        return revision < marks[0] or any(first <= revision <= last for first, last in sittings)
