"""The success roll: 3d6 at or under a target, its criticals, and the GM's change to it at the question (T6)."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from engine.dice import Adjustment, Choice, Dice, Question
from engine.events import About, Modifier, RollChanged, total_of
from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, BaseFight, Combatant, Person, World

Outcome = Literal["critical success", "success", "failure", "critical failure"]
SUCCESSES = ("success", "critical success")


class GurpsHouse(Value, frozen=True):
    """The base of both games' house rules. They must be hashable, since chances are cached by them."""

    def judge(self, total: int, target: int) -> Outcome:
        """As the fourth edition has it (U1)."""
        if total <= 4 or (total <= 6 and target >= total + 10):
            return "critical success"
        if total == 18 or total >= target + 10:
            return "critical failure"
        if total == 17:
            return "critical failure" if target < 16 else "failure"
        return "success" if total <= target else "failure"


Ruled = TypeVar("Ruled", bound=GurpsHouse)
"""The house rules of either game."""
GurpsWorld = World[Person, Combatant, BaseFight, GurpsHouse]
GurpsScene = Scene[Person, Combatant, BaseFight, GurpsHouse]


class SuccessRolled(About, frozen=True):
    purpose: str
    label: str
    terms: tuple[Modifier, ...]
    target: int
    dice: Dice
    outcome: Outcome
    part: str = ""

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def critical(self) -> bool:
        return self.outcome.startswith("critical")

    @property
    def margin(self) -> int:
        return self.target - self.dice.total

    @property
    def decided_by(self) -> int:
        """By how much it succeeded or failed. It is 0 where only the rule on 3, 4, 17 or 18 made it so."""
        return max(0, self.margin if self.succeeded else -self.margin)

    def free_text(self) -> str:
        return self.part


def stated(*terms: Modifier) -> list[Modifier]:
    """The first term, and those of the rest that add anything."""
    return [terms[0], *[term for term in terms[1:] if term.value]]


def by_the_gm(value: int) -> Modifier:
    return Modifier("gm", value)


def success_roll(
    scene: GurpsScene,
    who: int,
    purpose: str,
    terms: Sequence[Modifier],
    label: str = "",
    other: int = NOBODY,
    part: str = "",
    shot: int = 0,
) -> SuccessRolled:
    question = question_for(who, purpose, terms, label, other, part, shot)
    while scene.dice.may_ask and isinstance(change := scene.dice.amendment(question), Adjustment):
        question = adjusted(question, change)
    return roll_for(scene, question)


def roll_total(scene: GurpsScene, question: Question) -> Dice:
    """Dice that are only summed, such as damage. The total has in it any change that the GM made at the question."""
    if not scene.dice.may_ask:
        return scene.dice.roll(question)
    question, by = replace(question, adjustable=True), 0
    while isinstance(change := scene.dice.amendment(question), Adjustment):
        scene.tell(RollChanged(question.who, question.purpose, change.by))
        by += change.by
    dice = scene.dice.roll(question)
    return replace(dice, total=dice.total + by)


def question_for(
    who: int,
    purpose: str,
    terms: Sequence[Modifier],
    label: str = "",
    other: int = NOBODY,
    part: str = "",
    shot: int = 0,
    choices: tuple[Choice, ...] = (),
) -> Question:
    target = total_of(terms)
    return Question(who, purpose, 3, "total", label, other, target, tuple(terms), None, True, part, shot, choices)


def adjusted(question: Question, change: Adjustment) -> Question:
    terms = (*question.terms, by_the_gm(change.by))
    return replace(question, terms=terms, target=total_of(terms))


def roll_for(scene: GurpsScene, question: Question, unasked: bool = False) -> SuccessRolled:
    """Rolls, judges and tells a question that will change no more. If `unasked`, the app rolls whoever's it is."""
    q, target = question, question.target or 0
    dice = scene.dice.roll_unasked(q) if unasked else scene.dice.roll(q)
    outcome = scene.world.house.judge(dice.total, target)
    event = SuccessRolled(q.who, q.purpose, q.label, q.terms, target, dice, outcome, q.part, other=q.other)
    scene.tell(event)
    return event
