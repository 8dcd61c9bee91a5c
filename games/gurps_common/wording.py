"""Success rolls and contests in words, for the log and for the story."""

from collections.abc import Mapping

from engine.dice import Dice, Question
from engine.events import Contested, Event
from games.gurps_common.success import SuccessRolled
from referee.wording.lines import Line
from referee.wording.narrator import Narrator, Phrase, Record, spaced
from referee.wording.story import Story, StoryLine
from referee.wording.viewpoint import Viewpoint

MODIFIER_WORDS = {"gm": "GM", "level": "level"}
CHECKS = ("check", "fear", "will", "treatment", "break", "chase", "resist")
"""The rolls whose margin is told."""
_VERDICTS = {
    "attack": {"success": "on target", "failure": "miss"},
    "defense": {"success": "defends", "failure": "fails"},
}


def minus(number: float) -> str:
    return f"{number:g}".replace("-", "−")


def shown(dice: Dice) -> str:
    """`[3 4 5] = 12`, or `[12]` where only the total is known."""
    return f"{spaced(dice.faces)} = {dice.total}" if len(dice.faces) > 1 else f"[{dice.total}]"


def beside(roll: SuccessRolled) -> str:
    """`9/13`: the roll and its target, as they stand beside a line of the story."""
    return f"{roll.dice.total}/{minus(roll.target)}"


def verdict(roll: SuccessRolled) -> str:
    word = roll.outcome.upper() if roll.critical else _VERDICTS.get(roll.purpose, {}).get(roll.outcome, roll.outcome)
    return f"{word} by {roll.decided_by}" if roll.purpose in CHECKS else word


class GurpsNarrator(Narrator):
    unit = "yd"
    subjects: Mapping[str, str]
    """What each purpose of a roll is for. `{label}`, `{other}` and `{part}` stand for the question's."""

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        return self.subjects[roll.purpose].format(label=roll.label, other=view(roll.other), part=roll.part)

    def subject(self, question: Question, view: Viewpoint) -> str:
        return self.subject_of(question, view)

    def roll_name(self, roll: SuccessRolled, view: Viewpoint) -> str:
        """What the log calls it, between the roller's name and the verdict."""
        return "defense" if roll.purpose == "defense" else self.subject_of(roll, view)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        if not isinstance(event, SuccessRolled):
            return None
        who = view(event.who) if event.who else "The opposition"
        headline = f"{who} {self.roll_name(event, view)}: {verdict(event)}"
        target = self.sum_of(event.terms) + (f" = {event.target}" if len(event.terms) > 1 else "")
        first = self.word_for(event.terms[0])
        if first[-1:].isdigit():  # `DX-2 10` would read as one figure.
            target = target.replace(f"{first} ", f"{first}: ", 1)
        tone = "warn" if event.critical else "strong" if event.purpose == "attack" and event.succeeded else ""
        return Phrase(
            f"{headline}\n{shown(event.dice)} against {target}", tone, headline * (event.purpose in _VERDICTS)
        )

    def roll_record(self, event: Event, view: Viewpoint) -> Record | None:
        if not isinstance(event, SuccessRolled):
            return None
        figures = {"target": event.target, "outcome": event.outcome, "total": event.dice.total, "margin": event.margin}
        return {"roll": event.purpose, **figures}


class GurpsStory(Story):
    """Tells a check in one line, and a contest with both its rolls in one. A game's `take` falls back on this one."""

    def take(self, event: Event) -> bool:
        if isinstance(event, SuccessRolled) and event.purpose in CHECKS:
            self.take_check(event)
        elif isinstance(event, Contested):
            self._take_contest(event)
        else:
            return False
        return True

    def take_check(self, roll: SuccessRolled) -> StoryLine:
        headline = self.narrator.phrase(roll, self.view).text.partition("\n")[0]
        start, _, end = headline.rpartition(": ")
        tone = "loud" if roll.critical else "good" if roll.succeeded else "warn"
        spans: Line = [(f"{start}: ", ""), (end, tone)] if headline else []
        return self.add_check(roll, spans, beside(roll))

    def absorb_checks(self, line: StoryLine, *people: int) -> None:
        """Moves the last checks of those people, with their dice, into the line that tells what came of them."""
        checks = [check for who in people if (check := self.threads.get(("check", who)))]
        line.dice = " : ".join(check.dice for check in checks if check.dice)
        line.events[:0] = [event for check in checks for event in check.events]
        for check in checks:
            check.spans = []

    def _take_contest(self, result: Contested) -> None:
        line = self.headline(result, "Rolled" if self._checked_together else "")
        self.absorb_checks(line, result.who, result.other)
