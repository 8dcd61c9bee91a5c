"""What the rabbits' rules keep about a creature, its part in a fight, and the fight."""

from typing import Literal

from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, Combatant, Fight, Person, World
from games.rabbits.rules.sheet import House, Sheet

PRONE = "prone"
STUNNED = "stunned"
AFRAID = "afraid"
UNAWARE = "unaware"
REELING_AT = 3

ManeuverKind = Literal["stand", "wait", "flee", "hold", "break", "close", "go"]


class Plan(Value, frozen=True):
    """An attack, which is made again each turn until it is changed."""

    attack: str
    target: int
    modifier: int = 0
    unaware: bool = False
    place: str = ""
    on_the_fallen: bool = False
    """It was made against someone who was out already, so that is no reason to drop it."""
    seizing: bool = False
    """It takes hold in place of doing damage (T16)."""
    closes_in: bool = False
    """While the target is out of reach, the turn goes to getting there."""


class Maneuver(Value, frozen=True):
    """Anything else that a turn is spent on. It is planned for the next turn only, ahead of the attack."""

    kind: ManeuverKind
    target: int = NOBODY
    place: float = 0
    modifier: int = 0


class Creature(Person, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: int = 0
    places: dict[str, int] = {}
    """Those of the wounds whose place was named."""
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
        """G17."""
        return self.wounds > 0 and self.sheet.full_hp - self.wounds <= REELING_AT

    @property
    def halvings(self) -> int:
        """How many times Move and Dodge are halved (G17, T18)."""
        return self.wounds and self.reeling + len(self.crippled)

    @property
    def move(self) -> int:
        return self.sheet.full_move >> self.halvings

    @property
    def dodge(self) -> int:
        return self.sheet.full_dodge >> self.halvings


class RabbitCombatant(Combatant, frozen=True, kw_only=True):
    round_damage: int = 0
    shock: int = 0
    rolled_for_feet: bool = False
    initiative_die: int = 0
    last_turn_in: int = 0
    """The last round whose turn it has used or lost."""
    interrupted_in: int = 0
    """The last round in which its turn had begun, and went to someone else for a while."""
    holding: bool = False
    """It has put off its turn (G20). Who has seized whom is in the fight's `holds`."""
    plan: Plan | None = None
    maneuver: Maneuver | None = None


class RabbitFight(Fight[Creature, RabbitCombatant], frozen=True, kw_only=True):
    combatant_type = RabbitCombatant
    ended_by_leaving = (STUNNED, PRONE)
    ended_with_the_fight = (AFRAID,)

    order: tuple[int, ...] = ()
    turn: int = NOBODY
    attacking: bool = False
    carnivores_met: tuple[str, ...] = ()
    last_turns_of_departed: dict[int, int] = {}
    """So that coming back in the same round repeats no turn."""


RabbitWorld = World[Creature, RabbitCombatant, RabbitFight, House]
RabbitScene = Scene[Creature, RabbitCombatant, RabbitFight, House]
_BYSTANDER = RabbitCombatant()


def combatant_of(world: RabbitWorld, who: int) -> RabbitCombatant:
    """A blank one for someone who is in no fight."""
    return world.combatants.get(who, _BYSTANDER)


def hindrance(person: Creature) -> str:
    """What keeps someone from attacking, if anything (G16)."""
    return STUNNED if STUNNED in person.conditions else PRONE if PRONE in person.conditions else ""
