"""What happens in Fusion, as data."""

from functools import lru_cache
from typing import Literal, Self

from msgspec import field
from msgspec.structs import replace

from engine.dice import Purchase
from engine.events import About, Between, Cause, Event, Fell, Injured
from engine.modifiers import Modifier, total_of
from games.fusion.rules.body import Hits, Part
from games.fusion.rules.pools import Pool, plain_pool
from games.fusion.rules.sheet import FateKind
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import Throw

Purpose = Literal[
    "attack",
    "defense",
    "action",
    "check",
    "break",
    "resist",
    "treatment",
    "soak",
    "consciousness",
    "wake",
    "award",
    "good-luck",
    "bad-luck",
]
"""What a roll is for. `run --json` gives these words as they are."""
WhyDown = Literal["faints", "out until treated", "killed", "untreated", "treatment failed"]
GRAB_LABEL = "grab"
UNKNOWN_WEAPON = "attack"
"""The label of a weapon that the reader has not seen."""


@lru_cache(maxsize=1024)
def injury_to(who: int) -> Cause:
    """Returns the cause of a wound that no attack made, and of the roll to stay conscious after it."""
    return Cause("injury", who)


@lru_cache(maxsize=1024)
def fall_of(who: int) -> Cause:
    """Returns the cause that joins all the stages of someone's fall: dying, fainting and death."""
    return Cause("fall", who)


def initiative_in(round_number: int) -> Cause:
    return Cause("initiative", number=round_number)


class InitiativeRolled(About, frozen=True):
    throw: Throw


class Judged(Between, frozen=True):
    """A roll, and how it came out."""

    purpose: Purpose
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
    """For a blow, the net sixes that meet it. None if the target is not defending."""
    against: int | None = None
    """For a soak, the damage that it meets."""

    @property
    def hits(self) -> bool:
        """Whether an attack gets past the guard."""
        return surplus(self.net, self.guard) > 0

    def tables_called_for(self) -> dict[str, int]:
        return {"fumble": 0} if self.fumble else {}

    def free_text(self) -> str:
        return self.label if self.purpose in ("action", "check") else ""

    def anonymous(self) -> Self | None:
        if self.purpose == "soak":
            return replace(self, label=UNKNOWN_WEAPON)
        if self.purpose != "attack":
            return None
        label = GRAB_LABEL if self.label == GRAB_LABEL else UNKNOWN_WEAPON
        grades = total_of(self.modifiers)
        unexplained = (due_to("gm", grades),) if grades else ()
        return replace(self, label=label, pool=plain_pool("bare", self.pool.size), modifiers=unexplained)


def surplus(net: int, guard: int | None) -> int:
    """Returns the sixes with which an attack lands (F24). It misses if there are none."""
    return max(0, net - guard) if guard else net


class Landed(Between, frozen=True):
    """Where a hit landed, and its damage before the soak."""

    amount: tuple[Modifier, ...]
    hits: Hits
    faces: str
    """The location dice, if any were rolled."""
    part: Part

    def anonymous(self) -> Self:
        return replace(self, amount=(due_to("net", total_of(self.amount)),))


class Wounded(Injured, frozen=True):
    total: int
    """The points that the part now has."""


class Downed(Fell, frozen=True):
    why: WhyDown = field(name="cause")
    part: Part = "torso"


class Healed(About, frozen=True):
    points: int
    part: Part
    total: int
    """The points that the part has left."""


class StepBegan(Event, frozen=True):
    """Those on one initiative are about to act."""

    tier: float = field(name="step")


class Pulled(Between, frozen=True):
    """Someone acts early, in the tier of the one whom they are in melee with (F25)."""

    tier: float = field(name="step")


class Stretched(Event, frozen=True):
    """The GM has made this round last longer."""

    seconds: int


class Occurred(About, frozen=True):
    """Something that has no figures."""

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
    """An action without a roll was done in spite of these hindrances."""

    modifiers: tuple[Modifier, ...]


class TaskWorked(About, frozen=True):
    text: str
    seconds: int
    """Spent on it; or, if it was not rolled, left until it is."""
    got: int | None = None
    """The sixes so far. None if it was not rolled."""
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
    """None if the table has decided against a new trait."""
    text: str

    def free_text(self) -> str:
        return self.text


class ChosenByFate(Event, frozen=True):
    """These are the luckiest, or the unluckiest."""

    people: tuple[int, ...]
    kind: FateKind

    def subjects(self) -> tuple[int, ...]:
        return self.people


class LuckTried(About, frozen=True):
    luck: Literal["good", "bad", "neutral"]
