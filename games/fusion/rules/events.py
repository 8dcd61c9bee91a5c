"""Fusion's rolls as data."""

from engine.events import Event, Modifier
from games.fusion.rules.body import Hits, Part
from games.fusion.rules.pools import Pool
from games.fusion.rules.state import Throw


class InitiativeRolled(Event, frozen=True):
    throw: Throw


class Judged(Event, frozen=True):
    purpose: str
    label: str
    pool: Pool
    throw: Throw
    modifiers: tuple[Modifier, ...]
    net: int
    ones: int
    fumble: bool
    both: bool
    """That the dice gave both a success and a fumble, whatever was kept."""
    guard: int | None = None
    against: int | None = None
    """For a soak, the damage that it meets."""


class Landed(Event, frozen=True):
    amount: tuple[Modifier, ...]
    hits: Hits
    faces: str
    part: Part
