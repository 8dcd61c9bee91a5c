"""The story of follow-ups, afflictions, areas, fragments and Fast-Draw."""

from engine.events import Cause, ConditionSet, Event
from engine.speech import say, term
from games.gurps4.blow_story import BlowTeller
from games.gurps4.rules import events
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import beside
from referee.wording.lines import Line, joined, sentence
from referee.wording.story import StoryLine
from referee.wording.teller import of_type

_OF_HARM = events.DamageRolled | events.Wounded | events.Stopped | events.Located | events.Tired | events.Befell
_OF_AN_AREA = events.AttackBegun | SuccessRolled | events.Scattered | events.Engulfed | events.DamageRolled


class PowerTeller(BlowTeller):
    """The part of the story that tells of powers. Each method returns a deed's own lines."""

    def _dice(self, rolls: list[SuccessRolled]) -> str:
        return beside(rolls[0]) if rolls and self.view.shows(rolls[0].who) else ""

    def _with_any_fall(self, told: list[Event], line: StoryLine) -> list[StoryLine]:
        falls = of_type(told, events.Collapsed)
        return [line, self.fall(told, falls)] if falls else [line]

    def tell_dose(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        victim = self.view.span(cause.other)
        rolls = [roll for roll in of_type(told, SuccessRolled) if roll.purpose == "resist"]
        own: list[Event] = [event for event in told if isinstance(event, _OF_HARM | SuccessRolled | ConditionSet)]
        results: list[Line] = [[(term(given.condition), "bad")] for given in of_type(told, ConditionSet)]
        if any(isinstance(event, events.Wounded | events.Stopped | events.Tired) for event in told):
            results.insert(0, self.harm(cause.other, told))
        if rolls and rolls[0].succeeded:
            spans = sentence("{who} resists", "good", who=victim)
        elif results:
            spans = sentence("It works on {who}: {result}", who=victim, result=joined(results, ", "))
        elif rolls:
            spans = sentence("{who} fails to resist", "warn", who=victim)
        else:
            return []
        return self._with_any_fall(told, StoryLine(spans, self._dice(rolls), events=own))

    def tell_area(self, told: list[Event]) -> list[StoryLine]:
        people = self.view.names(of_type(told, events.Engulfed)[0].caught, most=4)
        result = say("reaches {people}", people=people) if people else say("reaches nobody")
        rolls = of_type(told, SuccessRolled)
        if scattered := of_type(told, events.Scattered):
            result = say("{yards:g} yd off, {result}", yards=scattered[0].yards, result=result)
        elif rolls and not rolls[0].succeeded:
            result = say("misses")
        if begun := of_type(told, events.AttackBegun):
            who = self.view.span(begun[0].who)
            spans = sentence(
                "{who}'s {weapon}: {result}", "strong", who=who, weapon=term(begun[0].weapon), result=result
            )
        else:
            spans = sentence("A blast: {result}", "strong", result=result)
        return [StoryLine(spans, self._dice(rolls), events=[each for each in told if isinstance(each, _OF_AN_AREA)])]

    def tell_avoiding(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        """A failure has no words, since the line of the harm follows."""
        rolls = of_type(told, SuccessRolled)
        own: list[Event] = [*rolls, *of_type(told, events.Undefended)]
        if not (rolls and rolls[-1].succeeded):
            return [StoryLine([], events=own)] if own else []
        spans = sentence("{who} gets out of the way", who=self.view.span(cause.other))
        return [StoryLine(spans, self._dice(rolls[-1:]), events=own)]

    def tell_engulfed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        """Tells one victim's share of an area. Those whom it does not harm can be told as one."""
        lines = self.tell_blows(told)
        if all(isinstance(event, events.Stopped) for event in told):
            lines[0].group = say("No harm")
            lines[0].brief = self.view(cause.other)
        return lines

    def tell_fragments(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        victim = self.view.span(cause.other)
        own: list[Event] = [event for event in told if isinstance(event, _OF_HARM | SuccessRolled)]
        if not any(isinstance(event, events.Wounded | events.Stopped) for event in told):
            spans = sentence("Fragments miss {who}", "dim", who=victim)
            return [StoryLine(spans, events=own, group=say("Fragments miss"), brief=self.view(cause.other))]
        spans = sentence("Fragments hit {who}: {result}", who=victim, result=self.harm(cause.other, told))
        return self._with_any_fall(told, StoryLine(spans, events=own))

    def tell_draw(self, told: list[Event]) -> list[StoryLine]:
        rolls = of_type(told, SuccessRolled)
        if isinstance(told[-1], events.Readied | events.Maneuvered):
            return [self.result_line(told[-1], rolls)]
        return [StoryLine([], events=list(rolls))]
