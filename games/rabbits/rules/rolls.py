"""The success roll and its criticals (G1, G3, G4)."""

from collections.abc import Sequence

from engine.dice import NOBODY, Request
from engine.events import Modifier
from games.rabbits.rules.events import Outcome, SuccessRolled
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import RabbitScene


def judge(house: House, total: int, target: int) -> Outcome:
    if total <= 4:
        return "critical success" if target >= 5 else "success"
    if total <= 6 and target >= total + 10:
        return "critical success"
    if total == 18 or total >= target + 10:
        return "critical failure"
    if total == 17:
        return "critical failure" if (target < 16) == (house.seventeen == "book") else "failure"
    return "success" if total <= target else "failure"


def success_roll(
    scene: RabbitScene, who: int, purpose: str, terms: Sequence[Modifier], label: str = "", other: int = NOBODY
) -> SuccessRolled:
    target = sum([term.value for term in terms])
    dice = scene.dice.roll(Request(who, purpose, 3, "total", label, other, target))
    outcome = judge(scene.world.house, dice.total, target)
    event = SuccessRolled(who, other, purpose, label, tuple(terms), target, dice, outcome)
    scene.events.append(event)
    return event


def health_roll(scene: RabbitScene, who: int, purpose: str, label: str = "") -> bool:
    return success_roll(scene, who, purpose, [Modifier("HT", scene.people[who].sheet.attribute("HT"))], label).succeeded


def stated(*terms: Modifier) -> list[Modifier]:
    """The first term, and those of the rest that add anything."""
    return [terms[0], *(term for term in terms[1:] if term.value)]
