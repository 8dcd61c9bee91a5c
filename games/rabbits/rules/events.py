"""What happens in the rabbits' rules, besides the shared events and the success roll."""

from typing import Literal, Self

from engine.dice import Dice
from engine.events import About, Between, Event, Injured
from engine.modifiers import Modifier
from games.rabbits.rules.damage import Penetration
from games.rabbits.rules.sheet import OwnDamage
from games.rabbits.rules.state import Obstacle

# The kinds of cause, by which the story groups events. They are stored in the log.
ATTACK = "attack"
INJURY = "injury"
INITIATIVE = "initiative"
ROUND_START = "round start"
FIRST_AID = "first aid"
REST = "rest"
ESCAPE = "escape"
FEAR = "fear"


def label_for_hit_points(hit_points: int) -> str:
    """Returns the label of a roll to stay alive or conscious, as it has always been stored."""
    return f"{hit_points} hit points"


def hit_points_in(label: str) -> str:
    """Returns the figure of a label that `label_for_hit_points` made."""
    return label.partition(" ")[0]


class InitiativeRolled(About, frozen=True):
    """Someone's roll for a rank in the order, which is their Speed plus the die."""

    speed: float
    die: int
    dexterity: int
    """It breaks ties."""


class DamageRolled(Between, frozen=True):
    """The damage of a hit, and what the target's DR left of it."""

    damage: OwnDamage
    penetration: Penetration
    dice: Dice | None = None
    """None when nothing was rolled: flat damage, or the most that a 3 gives."""
    bonuses: tuple[Modifier, ...] = ()
    """What the attacker's effects added to the damage."""
    armor: tuple[Modifier, ...] = ()
    """What the target's effects added to the DR."""

    def anonymous(self) -> Self:
        return self


class Hurt(Injured, frozen=True):
    """Hit points lost, with those that are left of the full figure."""

    hp: int
    full: int
    blow: int
    """The points before the part's limit (T18)."""


class Healed(About, frozen=True):
    """Hit points regained, with those that there now are of the full figure."""

    points: int
    hp: int
    full: int


class FirstAidRolled(Between, frozen=True):
    """The die for first aid that has succeeded, and the hit points that it gives."""

    die: int
    points: int


class Slowed(About, frozen=True):
    """Move and Dodge are halved: by a crippled leg, or else by reeling."""

    move: int
    dodge: int
    leg: str = ""


class Stunned(About, frozen=True):
    """A stun: by that much damage in one round, or with none by a blow to the head."""

    points: int = 0
    full: int = 0


class Frightened(About, frozen=True):
    """A Fear check was failed. `other` is the carnivore, if one called for it."""

    margin: int


class Noted(About, frozen=True):
    """Something that has no figures."""

    what: Literal[
        "place has passed",
        "no defense: critical",
        "no defense: helpless",
        "no defense: behind",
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

    def anonymous(self) -> Self:
        return self


class ManeuverLapsed(About, frozen=True):
    """A planned maneuver could no longer be made when its turn came."""

    kind: str
    why: Obstacle


class TimeHealsNobody(Event, frozen=True):
    """Told to the GM when time passes with `recovery = "none"`."""
