"""Spells as a sheet states them, and what is kept about their casting (U37 to U43)."""

from datetime import datetime
from typing import Literal

from engine.effects import Effect
from engine.value import Value
from engine.world import NOBODY, Spot

SpellClass = Literal["regular", "area", "missile", "melee", "jet", "blocking"]
Written = tuple[tuple[str, int | str], ...]
"""A spell's keys and their values, as a campaign file spells them."""
UNNAMED_SPELL = "spell"
"""What players call a spell of the foes."""
_LONGEST_FOR_AUTO = 3


class Spell(Value, frozen=True, kw_only=True):
    """One spell of a sheet. What the sheet leaves out is filled in from the campaign or the stock."""

    name: str
    level: int = 0
    sort: SpellClass = "regular"
    least_cost: int | None = None
    """None if the cost is asked for at each casting."""
    most_cost: int | None = None
    per: int = 1
    """The energy that each count of its figures takes, where the caster names the energy."""
    seconds: int = 1
    lasts: int = 0
    """In seconds. With 0, what it does stays until it is lifted."""
    upkeep: int | Literal["half", "same"] | None = None
    resist: str = ""
    damage: str = ""
    heals: int = 0
    does: Effect | None = None
    gives: str = ""
    skill: int | str = "DX"
    """What it is thrown or struck with."""
    acc: int = 0
    half_range: float = 0
    max_range: float = 0
    notes: str = ""
    written: Written = ()
    """The keys that the sheet itself has."""

    @property
    def is_held(self) -> bool:
        """Whether it becomes an attack once it is cast (U40)."""
        return self.sort in ("missile", "melee", "jet")

    @property
    def has_choice_of_energy(self) -> bool:
        return self.least_cost != self.most_cost or self.least_cost is None or self.sort == "missile"

    @property
    def is_for_auto(self) -> bool:
        """Whether a fighter who is played by the program would ever cast it."""
        is_harmful = bool(self.damage) and self.sort in ("missile", "area") and not self.resist
        is_healing = bool(self.heals) and self.sort == "regular"
        return (is_harmful or is_healing) and self.least_cost is not None and self.seconds <= _LONGEST_FOR_AUTO

    @property
    def has_rules(self) -> bool:
        """Whether the program knows what it does. Otherwise the GM says."""
        return bool(self.damage or self.heals or self.does or self.gives or self.sort == "blocking")


class Cast(Value, frozen=True):
    """One casting of a spell, as it was asked for."""

    spell: str
    energy: int
    subjects: tuple[int, ...] = ()
    """Whom it is cast on. An area has its center on the first, and catches the others where nobody is placed."""
    spot: Spot | None = None
    radius: int = 1
    modifier: int = 0

    @property
    def subject(self) -> int:
        return self.subjects[0] if self.subjects else NOBODY


class Casting(Value, frozen=True):
    """A cast that takes more turns than it has had."""

    cast: Cast
    seconds: int


class Held(Value, frozen=True):
    """A missile or melee spell that is ready to strike."""

    spell: str
    damage: str


class Running(Value, frozen=True):
    """A spell that lasts, as its caster keeps it (U39)."""

    spell: str
    subjects: tuple[int, ...]
    ends_at: datetime
    upkeep: int | None = None
    """What each further span costs. None if it cannot be kept up."""
    maintained: bool = False


class Healing(Value, frozen=True):
    """A casting of a healing spell, which makes the next within a day harder (U43)."""

    spell: str
    subject: int
    at: datetime


class Magic(Value, frozen=True):
    """All that someone's spells leave on them from one moment to the next."""

    reserve_spent: int = 0
    held: Held | None = None
    running: tuple[Running, ...] = ()
    healings: tuple[Healing, ...] = ()


NO_MAGIC = Magic()
