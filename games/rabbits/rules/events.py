"""GURPS's rolls as data."""

from typing import Literal

from engine.dice import Dice
from engine.events import Event, Modifier
from games.gurps_common.damage import Damage, Penetration

Outcome = Literal["critical success", "success", "failure", "critical failure"]


class SuccessRolled(Event, frozen=True):
    purpose: str
    label: str
    terms: tuple[Modifier, ...]
    target: int
    dice: Dice
    outcome: Outcome

    @property
    def succeeded(self) -> bool:
        return self.outcome.endswith("success")


class InitiativeRolled(Event, frozen=True):
    speed: float
    die: int


class DamageRolled(Event, frozen=True):
    written: str
    damage: Damage
    dice: Dice | None
    """None when nothing was rolled: flat damage, or the most that a 3 gives."""
    penetration: Penetration
