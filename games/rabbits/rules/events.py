"""What happens in the rabbits' rules, besides the shared events and the success roll."""

from typing import Literal

from engine.dice import Dice
from engine.events import About, Between, Event, Injured
from games.rabbits.rules.damage import Penetration
from games.rabbits.rules.sheet import OwnDamage


class InitiativeRolled(About, frozen=True):
    speed: float
    die: int
    dexterity: int
    """It breaks ties."""


class DamageRolled(Between, frozen=True):
    damage: OwnDamage
    penetration: Penetration
    dice: Dice | None = None
    """None when nothing was rolled: flat damage, or the most that a 3 gives."""


class Hurt(Injured, frozen=True):
    hp: int
    full: int
    blow: int
    """The points before the place's limit (T18)."""


class Healed(About, frozen=True):
    points: int
    hp: int
    full: int


class FirstAidRolled(Between, frozen=True):
    die: int
    points: int


class Slowed(About, frozen=True):
    """By a crippled leg, or else by reeling."""

    move: int
    dodge: int
    leg: str = ""


class Stunned(About, frozen=True):
    """By that much damage in one round, or with none by a blow to the head."""

    points: int = 0
    full: int = 0


class Frightened(About, frozen=True):
    margin: int


class Noted(About, frozen=True):
    """Something that has no figures."""

    what: Literal[
        "place has passed",
        "no defense: critical",
        "no defense: helpless",
        "no damage",
        "may wake",
        "legs mend",
        "falls",
        "waits",
        "waits stunned",
        "waits prone",
        "keeps hold",
        "stands",
        "puts off the turn",
        "acts",
        "hold lost",
        "caught",
        "outruns",
    ]


class ManeuverLapsed(About, frozen=True):
    kind: str
    why: Literal["held", "stunned", "prone", "nowhere to go"]


class TimeHealsNobody(Event, frozen=True):
    """Told to the GM when time passes with `recovery = "none"`."""
