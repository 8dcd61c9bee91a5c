"""Dice that no rule judges. The app rolls them."""

from engine import limits
from engine.amounts import Amount
from engine.dice import Question
from engine.events import LooseDice
from engine.scene import BaseScene
from engine.world import NOBODY


def throw(scene: BaseScene, amount: Amount) -> tuple[int, str]:
    """Returns the number, and the faces of any dice that it took."""
    if not amount.dice:
        return amount.adds, ""
    dice = scene.dice.roll(Question(NOBODY, "loose", amount.dice, "total"))
    return amount.total(dice.total), dice.faces


def roll(scene: BaseScene, amount: Amount, who: int = NOBODY) -> int:
    """Returns the number, and tells of any dice in the log."""
    total, faces = throw(scene, amount)
    if amount.dice:
        arithmetic = "".join(f" {step}" for step in amount.arithmetic())
        scene.tell(LooseDice(str(amount), faces, arithmetic, total, who=who))
    return total


def as_points(total: int) -> int:
    """Returns a number as damage or healing, which is never below 0."""
    return min(limits.POINTS, max(0, total))


def roll_points(scene: BaseScene, amount: Amount) -> int:
    return as_points(roll(scene, amount))
