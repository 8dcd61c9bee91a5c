"""What one snapshot holds: the world, and where the dice, the log and undo stand."""

from typing import Literal

from engine.dice import Ruling
from engine.value import Value
from engine.world import AnyWorld


class Run(Value, frozen=True):
    """A command with every die that it has used, so that it can be run again to exactly the same point."""

    line: str
    log_start: int
    depth: int = 1
    """How many steps down the undo stack it started from; 0 if that state is not there."""
    open: bool = False
    dice: Literal["app", "table"] | None = None
    answers: dict[str, str] = {}
    """By roller, purpose and occurrence. The app's own dice are here too, or they would change between questions."""
    rulings: dict[str, Ruling] = {}
    remarks: tuple[str, ...] = ()


class Source(Value, frozen=True):
    """Fingerprints of a campaign file as it was last taken in, to tell what has changed in it since."""

    whole: str
    parts: dict[str, str] = {}
    ids: dict[str, int] = {}


class Save(Value, frozen=True, kw_only=True):
    world: AnyWorld
    """While a question is open, the world before the command that asks it."""
    revision: int = 0
    label: str = ""
    """The name of a named snapshot."""
    did: str = ""
    seed: int = 0
    rolled: int = 0
    log_end: int = 0
    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()
    run: Run | None = None
    source: Source | None = None
