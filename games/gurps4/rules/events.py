"""What happens in the fourth edition, besides success rolls and what happens in every game."""

from typing import Literal

from engine.dice import Dice
from engine.events import About, Between, Fell, Injured
from games.gurps4.rules.state import ManeuverKind, Preference, Stance, Style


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


class HitsScored(Between, frozen=True):
    hits: int
    strayed: bool = False
    """It missed its place by 1, and goes to the torso."""


class Undefended(Between, frozen=True):
    why: Literal["critical", "unaware", "unconscious", "all-out", "declined"]


class Located(Between, frozen=True):
    dice: Dice
    place: str


class DamageRolled(Between, frozen=True):
    notation: str
    dice: Dice | None
    """None where nothing was rolled."""
    points: int
    halved: bool = False
    greatest: bool = False


class Stopped(About, frozen=True):
    """A blow that did no injury."""

    place: str
    rolled: int
    dr: int

    def free_text(self) -> str:
        return self.place


class Wounded(Injured, frozen=True):
    hp: int
    full_hp: int
    rolled: int
    damage_type: str = ""
    """Empty for injury past DR and multipliers."""
    dr: int = 0
    multiplier: tuple[int, int] = (1, 1)
    crippled: bool = False


class Tired(About, frozen=True):
    """`other` is the one whose blow did it."""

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
    why: Literal["knockdown", "wounds", "mortal wound", "fatigue", "death roll", "destroyed"]


class Befell(About, frozen=True):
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
    ]


class KnockedBack(About, frozen=True):
    yards: int


class Feinted(Between, frozen=True):
    penalty: int


class TakenDown(Between, frozen=True):
    winner: Literal["holder", "held", "neither"]


class Mended(About, frozen=True):
    places: tuple[str, ...]


class Preferred(About, frozen=True):
    preference: Preference
