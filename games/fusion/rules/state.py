"""What Fusion keeps about a character, a combatant and a fight."""

from typing import ClassVar, Literal

from msgspec import field

from engine.dice import Dice, Purchase
from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, Combatant, Fight, Person, Spot, World
from games.fusion.rules.body import Part, Wound
from games.fusion.rules.sheet import Fate, House, Sheet

ROUND_SECONDS = 5
NO_PURCHASE = Purchase()


class Options(Value, frozen=True):
    """What the GM or the player may add to any roll."""

    harder: int = 0
    fate: Purchase = NO_PURCHASE
    using: tuple[Part, ...] = ()


NO_OPTIONS = Options()


class Throw(Value, frozen=True):
    """Dice on the table, with the fate that was paid for them and any grades that the GM gave at the question."""

    dice: Dice
    bought: Purchase = NO_PURCHASE
    eased: int = 0

    @property
    def grades(self) -> int:
        return self.bought.grades + self.eased


ActionKind = Literal[
    "attack", "dodge", "parry", "aim", "wait", "do", "work", "move", "flee", "reload", "break", "treat", "open", "shut"
]


class Declared(Value, frozen=True):
    """One action of a declaration."""

    kind: ActionKind
    target: int = NOBODY
    weapon: str = ""
    """An attack without one is a grab."""
    shots: int = 1
    moving: int = 0
    """The grades that the GM gives for a moving target."""
    late: bool = False
    """That a defense is in force only from its own initiative."""
    text: str = ""
    pool: tuple[str, ...] = ()
    options: Options = NO_OPTIONS
    status: Literal["declared", "carried", "lapsed", "target lost"] = "declared"
    """Carried over from the last round, or else ruled out of this one, unless it is newly declared."""
    throw: Throw | None = None
    net: int | None = None
    """Its net sixes, once judged."""
    weakness: int = 0
    """How many of the net sixes came from a weakened target, and so count against nobody else."""
    place: Spot = 0
    """Where a move with no target goes, or the door that is opened or shut."""
    patient: int = NOBODY
    part: Part = "torso"

    @property
    def defends(self) -> bool:
        return self.kind in ("dodge", "parry")

    @property
    def moves(self) -> bool:
        return self.kind in ("move", "flee")


class Task(Value, frozen=True):
    """An extended roll (F7), which `needs` so many sixes and is rolled `every` so many seconds."""

    text: str
    pool: tuple[str, ...]
    needs: int
    every: int
    options: Options = NO_OPTIONS
    got: int = 0
    spent: int = 0
    unrolled: int = 0
    """Seconds worked in a fight since the last roll."""


class Character(Person, frozen=True, kw_only=True):
    """A person in Fusion, with what outlasts a fight."""

    sheet: Sheet
    wounds: dict[Part, Wound] = {}
    fate: Fate = Fate()
    tasks: tuple[Task, ...] = ()
    fainted: bool = False
    """Unconscious by a failed roll, and so to be woken by one."""
    awaits_treatment: bool = False

    def points(self, part: Part) -> int:
        return self.wounds[part].points if part in self.wounds else 0

    @property
    def worst_points(self) -> int:
        worst = 0
        for wound in self.wounds.values():
            if wound.points > worst:
                worst = wound.points
        return worst

    @property
    def in_danger(self) -> bool:
        """Whether they are dying, and will die unless they are treated."""
        for wound in self.wounds.values():  # noqa: SIM110 - asked before every action, and a generator is slow.
            if wound.fatal_at:
                return True
        return False


class FusionCombatant(Combatant, frozen=True, kw_only=True):
    """Someone's declaration, and how their round has gone."""

    actions: tuple[Declared, ...] = ()
    follows: int = NOBODY
    """The foe that `auto` was given, while it still has to close in or reload before it can attack."""
    aimed_at: int = NOBODY
    hurt_this_round: bool = False
    is_moving: bool = False
    """A moving target, this round."""
    initiative: int | None = None
    """None until the dice are rolled, and for whoever was not there to roll."""
    tier: float = field(name="step", default=0)
    """When they act, the highest first: their initiative, unless a melee or the GM has moved them."""
    acted: bool = False
    fainted_in: int = 0
    """The round in which they last fainted."""
    fired: dict[str, int] = {}
    """The shots from each weapon since it was last loaded."""


class FusionFight(Fight[Character, FusionCombatant], frozen=True, kw_only=True):
    """A fight in Fusion."""

    combatant_type: ClassVar = FusionCombatant

    locked: bool = False
    """That this round's dice are rolled, so that the declarations stand."""
    seconds: int = ROUND_SECONDS
    """How long this round lasts."""


FusionWorld = World[Character, FusionCombatant, FusionFight, House]
FusionScene = Scene[Character, FusionCombatant, FusionFight, House]
BYSTANDER = FusionCombatant()
"""Stands in for the combatant of someone who is not in the fight."""
