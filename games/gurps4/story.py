"""The story of the fourth edition's turns: a line for each deed with all that follows, and one more for a fall."""

from collections.abc import Sequence
from itertools import takewhile

from engine.clock import HOUR
from engine.events import Cause, ConditionEnded, Event, Injured, TimePassed
from engine.speech import say, sayable
from games.gurps4.blow_story import gain_in_words
from games.gurps4.power_story import PowerTeller
from games.gurps4.rules import events
from games.gurps4.rules.spell_events import SpellCast
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import beside
from referee.wording.lines import Line, sentence, sentence_count
from referee.wording.story import StoryLine
from referee.wording.teller import of_type
from referee.wording.times import duration

_AFTER_A_ROLL_FOR_STATE = {
    "recover": (sayable("{who} is still stunned"), sayable("Still stunned")),
    "consciousness": (sayable("{who} stays conscious"), sayable("Stay conscious")),
    "fatigue": (sayable("{who} keeps going"), sayable("Keep going")),
}
"""The line and the group for a roll that changes nothing."""
_DULL_MANEUVERS = {
    "wait": sayable("Wait"),
    "stand": sayable("Stand up"),
    "kneel": sayable("Kneel"),
    "run": sayable("Move"),
    "ready": sayable("Ready"),
    "aim": sayable("Aim"),
}


class FourthStory(PowerTeller):
    def with_guessed_causes(self, told: Sequence[Event]) -> Sequence[Event]:
        from games.gurps4.old_logs import with_causes  # Only an old log pays for loading it.

        return with_causes(super().with_guessed_causes(told))

    def tell_event(self, event: Event) -> list[StoryLine]:
        if isinstance(event, events.Maneuvered) and event.kind in _DULL_MANEUVERS:
            return [self.headline(event, say(_DULL_MANEUVERS[event.kind]))]
        return super().tell_event(event)

    def tell_deed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        """Returns the deed's own lines, and a line for each of its events that those leave untold."""
        rolls = of_type(told, SuccessRolled)
        match cause.kind:
            case "attack" | "blast" if of_type(told, events.Engulfed):
                lines = self.tell_area(told)
            case "attack" | "blow" | "effort":
                return self.tell_blows(told)
            case "engulfed":
                return self.tell_engulfed(cause, told)
            case "dose":
                lines = self.tell_dose(cause, told)
            case "avoiding":
                lines = self.tell_avoiding(cause, told)
            case "fragments":
                lines = self.tell_fragments(cause, told)
            case "spell" | "upkeep" | "concentration":
                from games.gurps4.magic_words.story import TELLERS  # Magic is loaded when it is first used.

                lines = TELLERS[cause.kind](self, told)
            case "draw":
                lines = self.tell_draw(told)
            case "regeneration" if healed := of_type(told, events.Healed):
                spans = sentence("{who} regenerates: {gain}", who=self.view.span(cause.who), gain=gain_in_words(healed))
                lines = [self.line(healed, spans if self.view.shows(cause.who) else [])]
            case "feint" | "struggle":
                lines = self._contest(told, rolls)
            case "recovery" | "staying up" if rolls:
                lines = [self._roll_for_state(told, rolls[0])]
            case "first aid" if rolls:
                lines = [self._first_aid(told, rolls[0])]
            case "fear" if rolls:
                lines = [self._fright(told, rolls[0])]
            case "rest" | "dying" | "waking" if rolls:
                lines = [self._passing_time(cause, told, rolls)]
            case _:
                return super().tell_deed(cause, told)
        return lines + self.tell_the_rest(told, lines)

    def _contest(self, told: list[Event], rolls: list[SuccessRolled]) -> list[StoryLine]:
        result = told[-1]
        if isinstance(result, SuccessRolled):
            return [self.check_line(roll) for roll in rolls]
        return [self.result_line(result, rolls)]

    def _roll_for_state(self, told: list[Event], roll: SuccessRolled) -> StoryLine:
        """Tells a roll to recover from stun, or to stay up at the start of a turn."""
        who = self.view.span(roll.who)
        result = told[-1]
        if isinstance(result, events.Collapsed):
            return self.result_line(result, [roll])
        if isinstance(result, events.Befell):
            spans = sentence("{who} shakes off the stun", "good", who=who)
            return self.line(told, spans, beside(roll), say("Shake off the stun"))
        words, group = _AFTER_A_ROLL_FOR_STATE[roll.purpose]
        return self.line([roll], sentence(words, "dim", who=who), beside(roll), say(group))

    def retold(self, event: Event, step: Sequence[Event]) -> str:
        if isinstance(event, SpellCast):
            from games.gurps4.magic_words.story import retell_healing  # Magic is loaded when it is first used.

            return retell_healing(event, step, self.view)
        if isinstance(event, events.Befell) and event.what == "stable":
            return say("{who} was out of danger", who=self.view(event.who))
        if isinstance(event, TimePassed) and event.seconds < HOUR:  # Longer times are told in every game.
            return self._short_rest(event, step)
        return super().retold(event, step)

    def _short_rest(self, passed: TimePassed, step: Sequence[Event]) -> str:
        """Returns what the recap says of some minutes, which is nothing unless they gave the party its breath back."""
        if not any(tired.points < 0 and self.view.is_party(tired.who) for tired in of_type(step, events.Tired)):
            return ""
        return say("the party rested for {time}", time=duration(passed.seconds))

    def spell_behind(self, injury: Injured, step: Sequence[Event]) -> str:
        earlier = takewhile(lambda event: event is not injury, step)
        attacks = [each for each in of_type(list(earlier), events.AttackBegun) if each.who == injury.by]
        if not (attacks and attacks[-1].is_spell):
            return ""
        return attacks[-1].weapon if self.view.shows(injury.by) else say("a spell")

    def _first_aid(self, told: list[Event], roll: SuccessRolled) -> StoryLine:
        who = self.view.span(roll.who)
        patient = self.view.span(roll.other)
        if roll.succeeded:
            spans = sentence("{who} treats {patient}", who=who, patient=patient)
        else:
            spans = sentence("{who} treats {patient} poorly", "warn", who=who, patient=patient)
        healed = of_type(told, events.Healed)
        if healed and self.view.shows(roll.other):
            spans = sentence("{deed}: {result}", deed=spans, result=gain_in_words(healed))
        return self.line([roll, *of_type(told, events.HealingRolled), *healed], spans, beside(roll))

    def _fright(self, told: list[Event], roll: SuccessRolled) -> StoryLine:
        who = self.view.span(roll.who)
        own = [roll, *of_type(told, events.Befell), *of_type(told, ConditionEnded)]
        if roll.succeeded:
            return self.line(own, sentence("{who} keeps their nerve", who=who), beside(roll), self.group_of_checks)
        # It is in no group, since the GM needs each margin for the fright table.
        if self.view.shows(roll.who):
            spans = sentence("{who} is afraid, by {margin}", "warn", who=who, margin=roll.decided_by)
        else:
            spans = sentence("{who} is afraid", "warn", who=who)
        return self.line(own, spans, beside(roll))

    def _passing_time(self, cause: Cause, told: list[Event], rolls: list[SuccessRolled]) -> StoryLine:
        """Tells all of one person's rolls of one kind in one line. If they die or wake, that line says it all."""
        who = self.view.span(cause.who)
        healed = of_type(told, events.Healed)
        spans: Line = []
        if cause.kind == "rest":
            gain = gain_in_words(healed) if healed else sentence("no better", "dim")
            spans = sentence_count(
                "{who} rests {count} day: {gain}", "{who} rests {count} days: {gain}", len(rolls), who=who, gain=gain
            )
        elif cause.kind == "dying" and rolls[-1].succeeded:
            spans = sentence_count(
                "{who} clings to life: {count} roll made",
                "{who} clings to life: {count} rolls made",
                len(rolls),
                "warn",
                who=who,
            )
        elif cause.kind == "waking" and not rolls[-1].succeeded:
            spans = sentence("{who} is still unconscious", "dim", who=who)
        own = [event for event in told if isinstance(event, SuccessRolled | events.Healed)]
        return self.line(own, spans if self.view.shows(cause.who) else [])
