"""What GURPS keeps about a creature and a fight."""

from typing import Literal

from engine.dice import NOBODY
from engine.scene import Scene
from engine.value import Value
from engine.world import Fight, Person, World
from games.rabbits.rules.sheet import House, Sheet

PRONE = "prone"
STUNNED = "stunned"
AFRAID = "afraid"
UNAWARE = "unaware"

Maneuver = Literal["stand", "wait", "flee", "hold"]


class Plan(Value, frozen=True):
    attack: str
    target: int
    modifier: int = 0
    unaware: bool = False
    place: str = ""
    on_the_fallen: bool = False
    """It was made against someone already unconscious, so that is no reason to drop it."""


class Creature(Person, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: int = 0
    places: dict[str, int] = {}
    round_damage: int = 0
    shock: int = 0
    rolled_for_feet: bool = False
    initiative_die: int = 0
    last_turn_in: int = 0
    """The last round whose turn it has used or lost. It outlasts leaving, so that coming back repeats no turn."""
    holding: bool = False
    plan: Plan | None = None
    maneuver: Maneuver | None = None
    """Planned for the next turn only, ahead of the attack."""

    @property
    def hp(self) -> int:
        return self.sheet.full_hp - self.wounds

    @property
    def initiative(self) -> float:
        return self.sheet.basic_speed + self.initiative_die

    @property
    def reeling(self) -> bool:
        """G17."""
        return self.wounds > 0 and self.hp <= 3

    @property
    def move(self) -> int:
        return self.sheet.full_move // 2 if self.reeling else self.sheet.full_move

    @property
    def dodge(self) -> int:
        return self.sheet.full_dodge // 2 if self.reeling else self.sheet.full_dodge


class RabbitFight(Fight, frozen=True, kw_only=True):
    order: tuple[int, ...] = ()
    turn: int = NOBODY
    attacking: bool = False
    carnivores_met: tuple[str, ...] = ()


RabbitWorld = World[Creature, RabbitFight, House]
RabbitScene = Scene[Creature, RabbitFight, House]
