"""What happens in the fourth edition, besides success rolls and what happens in every game."""

from typing import Literal, Self

from msgspec import field
from msgspec.structs import replace

from engine.dice import Dice
from engine.events import About, Between, Event, Fell, Injured
from games.gurps4.rules.state import ManeuverKind, Preference, Stance, Style

UNSEEN_WEAPON = "attack"
"""What players are told in place of the weapon of someone whom they cannot see."""

Defenseless = Literal["critical", "unaware", "unconscious", "all-out", "declined", "helpless", "behind"]
"""Why no defense is rolled."""
Downfall = Literal["knockdown", "wounds", "mortal wound", "fatigue", "death roll", "destroyed", "unmade", "sinking"]
"""Why someone goes down."""


class Maneuvered(About, frozen=True):
    """A maneuver for which nothing is rolled. `other` is its target."""

    kind: ManeuverKind
    stance: Stance = ""
    turns: int = 0
    """In a row, for an Aim or an Evaluate; still to go, for a reload."""
    weapon: str = ""


class AttackBegun(Between, frozen=True):
    weapon: str
    style: Style = ""
    shots: int = 1
    is_spell: bool = False

    def anonymous(self) -> Self:
        return replace(self, weapon=UNSEEN_WEAPON, shots=1, is_spell=False)


class HitsScored(Between, frozen=True):
    """An attack roll that scored more than one hit, or one that strayed."""

    hits: int
    strayed: bool = False
    """It missed its part by 1, and goes to the torso."""

    def anonymous(self) -> Self:
        return self


class Undefended(Between, frozen=True):
    """`who` makes no defense against `other`."""

    why: Defenseless

    def anonymous(self) -> Self:
        return self


class Located(Between, frozen=True):
    """A roll for hit location."""

    dice: Dice
    part: str = field(name="place")

    def anonymous(self) -> Self:
        return self


class DamageRolled(Between, frozen=True):
    notation: str
    dice: Dice | None
    """None where nothing was rolled."""
    points: int
    halved: bool = False
    greatest: bool = False
    linked: bool = False
    """It is the second blow of one hit."""

    def anonymous(self) -> Self:
        return replace(self, notation="")


class Stopped(About, frozen=True):
    """A blow that did no injury."""

    part: str = field(name="place")
    rolled: int
    dr: int

    def free_text(self) -> str:
        return self.part


class Wounded(Injured, frozen=True):
    """A blow that did injury, with how it was worked out."""

    hp: int
    full_hp: int
    rolled: int
    damage_type: str = ""
    """Empty for injury past DR and multipliers."""
    dr: int = 0
    multiplier: tuple[int, int] = (1, 1)
    crippled: bool = False
    vulnerability: int = 1
    reduction: int = 1


class Tired(About, frozen=True):
    """A change of fatigue points. `other` is the one whose blow did it."""

    points: int
    """Below 0 for points regained."""
    fp: int

    def subjects(self) -> tuple[int, ...]:
        return (self.who,)

    def mentioned(self) -> tuple[int, ...]:
        return (self.other,)


class Healed(About, frozen=True):
    points: int
    hp: int
    full_hp: int


class HealingRolled(Between, frozen=True):
    dice: Dice
    adds: int


class Collapsed(Fell, frozen=True):
    why: Downfall


class Befell(About, frozen=True):
    """Something that happens to one person, and has no figures."""

    what: Literal[
        "stunned",
        "falls",
        "drops",
        "recovers",
        "loses aim",
        "afraid",
        "unfazed",
        "wakes",
        "stable",
        "acts",
        "hold lost",
        "immune",
        "cured",
    ]


class KnockedBack(About, frozen=True):
    yards: int


class Feinted(Between, frozen=True):
    penalty: int


class TakenDown(Between, frozen=True):
    winner: Literal["holder", "held", "neither"]

    def anonymous(self) -> Self:
        return self


class Mended(About, frozen=True):
    """Those parts are no longer crippled."""

    parts: tuple[str, ...] = field(name="places")


class Readied(About, frozen=True):
    """Someone has taken something in hand."""

    item: str
    at_once: bool = False


class Scattered(About, frozen=True):
    """An area or an explosion that has missed, and where it lands."""

    dice: Dice
    yards: float
    spot: str


class Engulfed(About, frozen=True):
    """Those whom an area or an explosion of `who` reaches."""

    caught: tuple[int, ...]

    def mentioned(self) -> tuple[int, ...]:
        return self.caught


class LuckUsed(About, frozen=True):
    totals: tuple[int, ...]
    kept: int


class Darkened(Event, frozen=True):
    level: int


class Preferred(About, frozen=True):
    preference: Preference
