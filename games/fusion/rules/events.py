"""What happens in Fusion, as data."""

from typing import Literal

from engine.dice import Purchase
from engine.events import About, Between, Event, Fell, Injured, Modifier
from games.fusion.rules.body import Hits, Part
from games.fusion.rules.pools import Pool
from games.fusion.rules.state import Throw

FateKind = Literal["good", "bad"]


class InitiativeRolled(About, frozen=True):
    throw: Throw


class Judged(Between, frozen=True):
    purpose: str
    label: str
    pool: Pool
    throw: Throw
    modifiers: tuple[Modifier, ...]
    net: int
    ones: int
    fumble: bool
    both: bool = False
    """That the dice gave both a success and a fumble, whatever was kept."""
    part: str = ""
    shot: int = 0
    melee: bool = False
    guard: int | None = None
    against: int | None = None
    """For a soak, the damage that it meets."""

    def free_text(self) -> str:
        return self.label if self.purpose in ("action", "check") else ""


class Landed(Between, frozen=True):
    amount: tuple[Modifier, ...]
    hits: Hits
    faces: str
    part: Part


class Wounded(Injured, frozen=True):
    total: int


class Downed(Fell, frozen=True):
    cause: Literal["faints", "out until treated", "killed", "untreated", "treatment failed"]
    part: Part = "torso"


class Healed(About, frozen=True):
    points: int
    part: Part
    total: int


class StepBegan(Event, frozen=True):
    step: float


class Pulled(Between, frozen=True):
    """To the step of the one whom they are in melee with."""

    step: float


class Stretched(Event, frozen=True):
    seconds: int


class Occurred(About, frozen=True):
    what: Literal[
        "target gone",
        "impossible",
        "empty",
        "aims",
        "does",
        "reloads",
        "keeps cover",
        "reopens",
        "in danger",
        "wakes",
        "out of danger",
    ]
    label: str = ""
    """A weapon, a part of the body, or the words of a declaration."""

    def free_text(self) -> str:
        return self.label if self.what in ("does", "impossible") else ""


class MayNeedRoll(About, frozen=True):
    modifiers: tuple[Modifier, ...]


class TaskWorked(About, frozen=True):
    text: str
    seconds: int
    """Spent on it; or, if it was not rolled, left until it is."""
    got: int | None = None
    needs: int = 0

    def free_text(self) -> str:
        return self.text


class FateSpent(About, frozen=True):
    bought: Purchase
    left: int


class FateGained(About, frozen=True):
    kind: FateKind
    points: int
    total: int


class TraitSettled(About, frozen=True):
    kind: FateKind | None
    text: str

    def free_text(self) -> str:
        return self.text


class ChosenByFate(Event, frozen=True):
    people: tuple[int, ...]
    kind: FateKind

    def subjects(self) -> tuple[int, ...]:
        return self.people


class LuckTried(About, frozen=True):
    luck: Literal["good", "bad", "neutral"]
