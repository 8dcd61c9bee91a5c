"""The success roll: 3d6 at or under a target, its criticals, and the GM's change to it at the question (T6)."""

from collections.abc import Sequence
from typing import Literal, Self, TypeVar

from msgspec.structs import replace

from engine.dice import Adjustment, Choice, Dice, Question
from engine.events import About, RollChanged
from engine.modifiers import Modifier, total_of
from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, BaseFight, Combatant, Person, World

Outcome = Literal["critical success", "success", "failure", "critical failure"]
"""How a success roll came out."""
SUCCESSES = ("success", "critical success")


UNSEEN_ATTACK = "attack"
"""What players call the weapon of someone whom they cannot see."""
RESISTED_MANEUVERS = ("", "feint", "break", "takedown")
"""The labels of a roll to resist that are no weapon's name."""


class GurpsHouse(Value, frozen=True):
    """The base of both games' house rules. They must be hashable, since chances are cached by them."""

    def judge(self, total: int, target: int) -> Outcome:
        """Returns the outcome of a roll, as the fourth edition has it (U1)."""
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
    """A success roll, judged. `label` is its weapon or skill, and `other` whom it is against or for."""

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
        return self.outcome in ("critical success", "critical failure")

    @property
    def margin(self) -> int:
        return self.target - self.dice.total

    @property
    def decided_by(self) -> int:
        """The margin of success or of failure. It is 0 where only the rule on 3, 4, 17 or 18 made it so."""
        return max(0, self.margin if self.succeeded else -self.margin)

    def tables_called_for(self) -> dict[str, int]:
        if self.purpose == "attack" and self.critical:
            return {"critical hit" if self.succeeded else "critical miss": 0}
        if self.purpose == "fear" and not self.succeeded:
            return {"fright": self.decided_by}
        return {}

    def free_text(self) -> str:
        return self.part

    def anonymous(self) -> Self | None:
        if self.purpose == "attack":
            return replace(self, label=UNSEEN_ATTACK)
        if self.purpose == "defense":
            return self._without_the_weapon()
        if self.purpose == "resist" and self.label not in RESISTED_MANEUVERS:
            return replace(self, label=UNSEEN_ATTACK)
        return self if self.purpose in ("break", "resist", "takedown") else None

    def _without_the_weapon(self) -> Self:
        """Returns a defense without its weapon, which the fourth edition keeps in `part` and the other in `label`."""
        if self.part:
            return replace(self, part=UNSEEN_ATTACK)
        return replace(self, label=UNSEEN_ATTACK)


def stated(*terms: Modifier) -> list[Modifier]:
    """Returns the first term, and those of the rest that add anything."""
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
    """Asks for a success roll, lets the GM change it first, and tells how it came out."""
    question = question_for(who, purpose, terms, label, other, part, shot)
    while scene.dice.may_ask and isinstance(change := scene.dice.amendment(question), Adjustment):
        question = adjusted(question, change)
    return roll_for(scene, question)


def roll_total(scene: GurpsScene, question: Question) -> Dice:
    """Rolls dice that are only summed, such as damage. The total has in it any change that the GM made."""
    if not scene.dice.may_ask:
        return scene.dice.roll(question)
    question = replace(question, adjustable=True)
    by = 0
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
    """Returns the question for a success roll against the sum of the terms."""
    return Question(
        who,
        purpose,
        count=3,
        read_as="total",
        label=label,
        other=other,
        target=total_of(terms),
        terms=tuple(terms),
        adjustable=True,
        part=part,
        shot=shot,
        choices=choices,
    )


def adjusted(question: Question, change: Adjustment) -> Question:
    """Returns the question with the GM's change among its terms."""
    terms = (*question.terms, by_the_gm(change.by))
    return replace(question, terms=terms, target=total_of(terms))


def roll_for(scene: GurpsScene, question: Question, unasked: bool = False) -> SuccessRolled:
    """Rolls, judges and tells a question that will change no more. If `unasked`, the app rolls whoever's it is."""
    target = question.target or 0
    dice = scene.dice.roll_unasked(question) if unasked else scene.dice.roll(question)
    outcome = scene.world.house.judge(dice.total, target)
    event = SuccessRolled(
        question.who,
        question.purpose,
        question.label,
        question.terms,
        target,
        dice,
        outcome,
        question.part,
        other=question.other,
    )
    scene.tell(event)
    return event
