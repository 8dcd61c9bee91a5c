"""Checks and contests as the story tells them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Cause, Contested, Event
from engine.speech import say, term
from games.gurps_common.contests import CONTEST
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import CHECKS, GurpsNarrator, beside, put_beside
from referee.wording.story import StoryLine
from referee.wording.teller import Teller, of_type


def _tone_of(roll: SuccessRolled) -> str:
    if roll.critical:
        return "loud"
    return "good" if roll.succeeded else "warn"


def _is_of_a_contest(event: Event) -> bool:
    return isinstance(event, Contested) or (isinstance(event, SuccessRolled) and event.purpose == "check")


class GurpsTeller(Teller):
    """Tells a check in one line, and a contest with both its rolls in one. Each game's story falls back on this."""

    narrator: GurpsNarrator

    def with_guessed_causes(self, told: Sequence[Event]) -> Sequence[Event]:
        """Gives a cause to the contest of a `check` command, which is all that its step holds."""
        has_checks = any(roll.purpose == "check" for roll in of_type(told, SuccessRolled))
        if not (has_checks and of_type(told, Contested)):
            return told
        return [replace(event, caused_by=Cause(CONTEST)) if _is_of_a_contest(event) else event for event in told]

    def tell_deed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        if cause.kind == CONTEST:
            return self._tell_contests(told)
        return super().tell_deed(cause, told)

    def tell_event(self, event: Event) -> list[StoryLine]:
        if isinstance(event, SuccessRolled) and event.purpose in CHECKS:
            return [self.check_line(event)]
        return super().tell_event(event)

    def retold(self, event: Event, step: Sequence[Event]) -> str:
        if not (isinstance(event, SuccessRolled) and event.who):
            return ""
        who = self.view(event.who)
        if event.purpose == "treatment" and event.succeeded:
            return say("{who} treated {patient}", who=who, patient=self.view(event.other))
        if event.purpose != "check" or not event.label or of_type(step, Contested):
            return ""
        if event.succeeded:
            return say("{who} succeeded at “{task}”", who=who, task=term(event.label))
        return say("{who} failed at “{task}”", who=who, task=term(event.label))

    @property
    def group_of_checks(self) -> str:
        """The group of a check's line. One of several needs no room of its own, as the last line sums them up."""
        return say("Rolled") if self.is_group_check else ""

    def check_line(self, roll: SuccessRolled) -> StoryLine:
        """Returns the line for a check. It has no words if the reader is not to hear of it."""
        is_heard = self.narrator.phrase(roll, self.view).text
        spans = self.narrator.roll_headline(roll, self.view, _tone_of(roll)) if is_heard else []
        return self.line([roll], spans, beside(roll), self.group_of_checks)

    def result_line(self, result: Event, rolls: Sequence[SuccessRolled], group: str = "") -> StoryLine:
        """Returns the headline of what came of a contest, with the dice of its rolls beside it in the order given."""
        line = self.headline(result, group)
        put_beside(line, rolls, self.view)
        line.events = [*rolls, result]
        line.stands_at = result
        return line

    def _tell_contests(self, told: list[Event]) -> list[StoryLine]:
        """Returns a line for each result, and one for each roll whose result is still open or is a secret."""
        rolls = {roll.who: roll for roll in of_type(told, SuccessRolled)}
        lines = []
        settled = set()
        for result in of_type(told, Contested):
            sides = [who for who in (result.who, result.other) if who in rolls]
            lines.append(self.result_line(result, [rolls[who] for who in sides], self.group_of_checks))
            settled.update(sides)
        return lines + [self.check_line(roll) for who, roll in rolls.items() if who not in settled]
