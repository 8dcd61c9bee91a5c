"""What Fusion keeps about a fighter and a fight."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from engine.dice import NOBODY, Dice, Purchase
from engine.scene import Scene
from engine.value import Value
from engine.world import Fight, Person, World
from games.fusion.rules.body import DYING_FROM, Part, Wound
from games.fusion.rules.sheet import Fate, House, Sheet

ROUND_SECONDS = 5
NO_PURCHASE = Purchase()
_POINTS: Callable[[Wound], int] = attrgetter("points")


class Options(Value, frozen=True):
    """What the GM or the player may add to any roll."""

    harder: int = 0
    fate: Purchase = NO_PURCHASE
    using: tuple[Part, ...] = ()


NO_OPTIONS = Options()


class Throw(Value, frozen=True):
    """Dice on the table, with the fate that was paid for them."""

    dice: Dice
    bought: Purchase = NO_PURCHASE


ActionKind = Literal["attack", "dodge", "parry", "aim", "wait", "do", "work"]


class Declared(Value, frozen=True):
    kind: ActionKind
    target: int = NOBODY
    weapon: str = ""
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
    fainted_in: int | None = None
    """The round of a faint that rolling can end; 0 if it was before this fight."""
    awaits_treatment: bool = False
    actions: tuple[Declared, ...] = ()
    cover: int = 0
    distances: dict[int, float] = {}
    aimed_at: int = NOBODY
    hurt_this_round: bool = False
    initiative: int | None = None
    """None until the dice are rolled, and for whoever was not there to roll."""
    step: float = 0
    acted: bool = False

    def points(self, part: Part) -> int:
        return self.wounds[part].points if part in self.wounds else 0

    @property
    def worst_points(self) -> int:
        return max(map(_POINTS, self.wounds.values())) if self.wounds else 0

    @property
    def in_danger(self) -> bool:
        return self.worst_points >= DYING_FROM and any(wound.fatal_at for wound in self.wounds.values())


class FusionFight(Fight, frozen=True, kw_only=True):
    locked: bool = False
    seconds: int = ROUND_SECONDS


FusionWorld = World[Character, FusionFight, House]
FusionScene = Scene[Character, FusionFight, House]
