"""Success rolls in the words of the log."""

from collections.abc import Iterable, Mapping

from engine.dice import Dice, Question
from engine.events import Event
from engine.speech import say, sayable, term
from games.gurps_common.success import Outcome, SuccessRolled
from referee.display import Sign
from referee.wording.lines import Line, plain, sentence, spaced
from referee.wording.narrator import JsonTable, Narrator
from referee.wording.phrase import Phrase
from referee.wording.story import StoryLine
from referee.wording.viewpoint import Viewpoint

MODIFIER_WORDS = {"gm": sayable("GM"), "level": sayable("level")}
CHECKS = ("check", "fear", "will", "treatment", "break", "chase", "resist")
"""The rolls whose margin is told."""
_VERDICTS: dict[Outcome, str] = {
    "critical success": sayable("CRITICAL SUCCESS"),
    "success": sayable("success"),
    "failure": sayable("failure"),
    "critical failure": sayable("CRITICAL FAILURE"),
}
_VERDICTS_OF_CHECKS: dict[Outcome, str] = {
    "critical success": sayable("CRITICAL SUCCESS by {margin}"),
    "success": sayable("success by {margin}"),
    "failure": sayable("failure by {margin}"),
    "critical failure": sayable("CRITICAL FAILURE by {margin}"),
}
_VERDICTS_IN_COMBAT: dict[str, dict[Outcome, str]] = {
    "attack": {**_VERDICTS, "success": sayable("on target"), "failure": sayable("miss")},
    "defense": {**_VERDICTS, "success": sayable("defends"), "failure": sayable("fails")},
}
"""These are also the rolls of a foe that players hear of."""


def minus(number: float) -> str:
    """Writes a number, with a true minus sign if it is negative."""
    return f"{number:g}".replace("-", "−")


def shown(dice: Dice) -> str:
    """Writes dice like `[3 4 5] = 12`, or `[12]` where only the total is known."""
    if len(dice.faces) > 1:
        return f"{spaced(dice.faces)} = {dice.total}"
    return f"[{dice.total}]"


def beside(roll: SuccessRolled) -> str:
    """Writes a roll and its target like `9 vs 13`, as they stand beside a line of the story."""
    return say("{roll} vs {target}", roll=roll.dice.total, target=minus(roll.target))


def put_beside(line: StoryLine, rolls: Iterable[SuccessRolled], view: Viewpoint) -> None:
    """Gives a line the dice of those of the rolls that the reader may know, in full and for where room is short."""
    known = [roll for roll in rolls if view.shows(roll.who)]
    line.dice = ", ".join(map(beside, known))
    line.dice_in_brief = " ".join(f"{roll.dice.total}v{minus(roll.target)}" for roll in known)


def signs_of_rolls() -> list[Sign]:
    return [
        Sign(say("vs {target}", target=14), say("In a row: the number to roll at or under, on three dice")),
        Sign(say("{roll} vs {target}", roll=9, target=12), say("In the log: a roll of 9, where 12 or less succeeds")),
        Sign("9v12 13v10", say("The same in brief: first the attack, and then the defense")),
    ]


def verdict(roll: SuccessRolled) -> str:
    """Says how a roll came out."""
    if roll.purpose in CHECKS:
        return say(_VERDICTS_OF_CHECKS[roll.outcome], margin=roll.decided_by)
    return say(_VERDICTS_IN_COMBAT.get(roll.purpose, _VERDICTS)[roll.outcome])


def _tone_of(roll: SuccessRolled) -> str:
    if roll.critical:
        return "warn"
    if roll.purpose == "attack" and roll.succeeded:
        return "strong"
    return ""


class GurpsNarrator(Narrator):
    """Words the success roll. Each game's subclass words its own events."""

    unit = "yd"
    subjects: Mapping[str, str]
    """What each purpose of a roll is for. `{label}`, `{other}` and `{part}` stand for the question's."""

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        """Says what a roll is for, whether it is being asked for or has been made."""
        return say(self.subjects[roll.purpose], label=term(roll.label), other=view(roll.other), part=term(roll.part))

    def subject(self, question: Question, view: Viewpoint) -> str:
        return self.subject_of(question, view)

    def roll_name(self, roll: SuccessRolled, view: Viewpoint) -> str:
        """Returns what the log calls a roll, between the roller's name and the verdict."""
        return say("defense") if roll.purpose == "defense" else self.subject_of(roll, view)

    def roll_headline(self, roll: SuccessRolled, view: Viewpoint, verdict_tone: str = "") -> Line:
        """Says who rolled for what, and how it came out."""
        who = view(roll.who) if roll.who else say("The opposition")
        outcome = (verdict(roll), verdict_tone)
        return sentence("{who} {roll}: {verdict}", who=who, roll=self.roll_name(roll, view), verdict=outcome)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        if not isinstance(event, SuccessRolled):
            return None
        headline = plain(self.roll_headline(event, view))
        working = say("{dice} against {target}", dice=shown(event.dice), target=self._target_of(event))
        of_foes = headline if event.purpose in _VERDICTS_IN_COMBAT else ""
        return Phrase(f"{headline}\n{working}", _tone_of(event), of_foes)

    def _target_of(self, roll: SuccessRolled) -> str:
        """Writes the sum that a roll was against."""
        target = self.sum_of(roll.terms)
        first = self.word_for(roll.terms[0])
        if first[-1:].isdigit():  # `DX-2 10` would read as one figure.
            target = target.replace(f"{first} ", f"{first}: ", 1)
        return f"{target} = {roll.target}" if len(roll.terms) > 1 else target

    def roll_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        if not isinstance(event, SuccessRolled):
            return None
        figures = {"target": event.target, "outcome": event.outcome, "total": event.dice.total, "margin": event.margin}
        return {"roll": event.purpose, **figures}
