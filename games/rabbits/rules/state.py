"""What the rabbits' rules keep about a creature, its part in a fight, and the fight."""

from typing import Literal

from msgspec import field

from engine import effects
from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, Combatant, Fight, Person, Spot, World
from games.rabbits.rules.sheet import House, Sheet

PRONE = "prone"
STUNNED = "stunned"
AFRAID = "afraid"
UNAWARE = "unaware"
REELING_AT = 3
SEIZE = "seize"
"""The label of the rolls of an attack that takes hold."""

ManeuverKind = Literal["stand", "wait", "flee", "hold", "break", "close", "go", "open", "shut"]
Hindrance = Literal["helpless", "stunned", "prone"]
"""What can keep someone from attacking."""
Obstacle = Literal["helpless", "held", "stunned", "prone", "nowhere to go"]
"""What can keep someone from a maneuver."""


class Plan(Value, frozen=True):
    """An attack, which is made again each turn until it is changed."""

    attack: str
    target: int
    modifier: int = 0
    unaware: bool = False
    part: str = field(default="", name="place")
    on_the_fallen: bool = False
    """It was made against someone who was out already, so that is no reason to drop it."""
    seizing: bool = False
    """It takes hold in place of doing damage (T16)."""
    closes_in: bool = False
    """While the target is out of reach, the turn goes to getting there."""

    @property
    def label(self) -> str:
        """What its rolls go by."""
        return SEIZE if self.seizing else self.attack


class Maneuver(Value, frozen=True):
    """Anything else that a turn is spent on. It is planned for the next turn only, ahead of the attack."""

    kind: ManeuverKind
    target: int = NOBODY
    place: Spot = 0
    modifier: int = 0


class Creature(Person, frozen=True, kw_only=True):
    """A rabbit, or anything that one may meet."""

    sheet: Sheet
    wounds: int = 0
    parts: dict[str, int] = field(default_factory=dict, name="places")
    """The points of those wounds for which a part of the body was named."""
    crippled: tuple[str, ...] = ()
    treated: bool = False
    """First aid has been tried since the last wound."""
    rested: int = 0
    """Seconds of rest toward the next daily roll."""

    @property
    def hp(self) -> int:
        return self.sheet.full_hp - self.wounds

    @property
    def reeling(self) -> bool:
        """Whether they are hurt, and have so few hit points left that it slows them (G17)."""
        return self.wounds > 0 and self.sheet.full_hp - self.wounds <= REELING_AT

    @property
    def halvings(self) -> int:
        """How many times Move and Dodge are halved (G17, T18)."""
        if not self.wounds:
            return 0
        return len(self.crippled) + int(self.reeling)

    @property
    def move(self) -> int:
        halved = self.sheet.full_move >> self.halvings
        return max(0, halved + effects.total(self.effects, "move"))

    @property
    def dodge(self) -> int:
        return self.sheet.full_dodge >> self.halvings


class RabbitCombatant(Combatant, frozen=True, kw_only=True):
    """A creature's part in one fight."""

    round_damage: int = 0
    shock: int = 0
    """Last round's damage, which comes off its attacks in this one (G15)."""
    rolled_for_feet: bool = False
    """It has rolled to stay up after a stun this round."""
    initiative_die: int = 0
    """0 until it has rolled."""
    last_turn_in: int = 0
    """The last round whose turn it has used or lost."""
    interrupted_in: int = 0
    """The last round in which its turn had begun, and went to someone else for a while."""
    holding: bool = False
    """It has put off its turn (G20). Who has seized whom is in the fight's `holds`."""
    plan: Plan | None = None
    maneuver: Maneuver | None = None


class RabbitFight(Fight[Creature, RabbitCombatant], frozen=True, kw_only=True):
    """A fight in which turns go one at a time, in the order of initiative."""

    combatant_type = RabbitCombatant
    has_facing = True
    ended_by_leaving = (STUNNED, PRONE)
    ended_with_the_fight = (AFRAID,)

    order: tuple[int, ...] = ()
    turn: int = NOBODY
    attacking: bool = False
    """The party began it, which helps against fear."""
    carnivores_met: tuple[str, ...] = ()
    last_turns_of_departed: dict[int, int] = {}
    """So that coming back in the same round repeats no turn."""


RabbitWorld = World[Creature, RabbitCombatant, RabbitFight, House]
RabbitScene = Scene[Creature, RabbitCombatant, RabbitFight, House]
_BYSTANDER = RabbitCombatant()


def combatant_of(world: RabbitWorld, who: int) -> RabbitCombatant:
    """Returns someone's part in the fight, or a blank one if they are in none."""
    return world.combatants.get(who, _BYSTANDER)


def hindrance(person: Creature) -> Hindrance | None:
    """Returns what keeps someone from attacking, if anything (G16)."""
    if person.effects and effects.is_helpless(person.effects):
        return "helpless"
    if STUNNED in person.conditions:
        return "stunned"
    if PRONE in person.conditions:
        return "prone"
    return None
