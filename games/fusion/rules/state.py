"""What Fusion keeps about a character, a combatant and a fight."""

from typing import ClassVar, Literal

from engine.dice import Dice, Purchase
from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, Combatant, Fight, Person, World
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
    "attack", "dodge", "parry", "aim", "wait", "do", "work", "move", "flee", "reload", "break", "treat"
]


class Declared(Value, frozen=True):
    """One action of a declaration."""

    kind: ActionKind
    target: int = NOBODY
    weapon: str = ""
    """Empty in an attack, which is then a grab."""
    shots: int = 1
    moving: int = 0
    late: bool = False
    text: str = ""
    pool: tuple[str, ...] = ()
    options: Options = NO_OPTIONS
    status: Literal["declared", "carried", "lapsed", "target lost"] = "declared"
    throw: Throw | None = None
    net: int | None = None
    """Its net sixes, once judged."""
    weakness: int = 0
    """How many of those came from a weakened target, and so count against nobody else."""
    place: float = 0
    """Where a move with no target goes."""
    patient: int = NOBODY
    part: Part = "torso"

    @property
    def defends(self) -> bool:
        return self.kind in ("dodge", "parry")


class Task(Value, frozen=True):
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
        for wound in self.wounds.values():  # noqa: SIM110 - asked before every action, and a generator is slow.
            if wound.fatal_at:
                return True
        return False


class FusionCombatant(Combatant, frozen=True, kw_only=True):
    actions: tuple[Declared, ...] = ()
    follows: int = NOBODY
    """The foe that `auto` was given, while it still has to close in or reload before it can attack."""
    aimed_at: int = NOBODY
    hurt_this_round: bool = False
    is_moving: bool = False
    """A moving target, this round."""
    initiative: int | None = None
    """None until the dice are rolled, and for whoever was not there to roll."""
    step: float = 0
    acted: bool = False
    fainted_in: int = 0
    fired: dict[str, int] = {}
    """By weapon, since it was last loaded."""


class FusionFight(Fight[Character, FusionCombatant], frozen=True, kw_only=True):
    combatant_type: ClassVar = FusionCombatant

    locked: bool = False
    seconds: int = ROUND_SECONDS


FusionWorld = World[Character, FusionCombatant, FusionFight, House]
FusionScene = Scene[Character, FusionCombatant, FusionFight, House]
BYSTANDER = FusionCombatant()
"""Stands in for the combatant of someone who is not in the fight."""
