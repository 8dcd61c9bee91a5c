"""The story of the rabbits' turns: one line for a deed with all that follows from it, and one more for a death."""

from collections.abc import Sequence

from engine.events import Cause, ConditionEnded, Contested, Event, Fell, Happened
from engine.speech import say
from games.gurps_common.story import GurpsTeller
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import beside, put_beside
from games.rabbits import blows
from games.rabbits.rules import events
from games.rabbits.rules.turns import initiative_key
from referee.wording.lines import Line, sentence, sentence_count
from referee.wording.story import StoryLine
from referee.wording.teller import of_type

_FIRST_NAMED = 3


def _with_gain(deed: Line, healed: events.Healed) -> Line:
    """Adds the hit points that someone has regained to the line that says how."""
    left = {"hp": healed.hp, "full": healed.full}
    if healed.points:
        return sentence("{deed}: +{points}, {hp} of {full} hit points", "good", deed=deed, points=healed.points, **left)
    return sentence("{deed}: no better, {hp} of {full} hit points", "dim", deed=deed, **left)


def _ends_pursuit(event: Event) -> bool:
    return isinstance(event, Happened | events.Noted) and event.what in (
        "breaks free",
        "stays held",
        "caught",
        "outruns",
    )


class RabbitStory(GurpsTeller):
    def with_guessed_causes(self, told: Sequence[Event]) -> Sequence[Event]:
        from games.rabbits.old_logs import with_guessed_causes  # Only an old log pays for loading it.

        return with_guessed_causes(super().with_guessed_causes(told))

    def tell_deed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        match cause.kind:
            case events.ATTACK | events.INJURY:
                lines = self._blow(told)
            case events.INITIATIVE:
                lines = self._initiative(told)
            case events.ROUND_START:
                lines = self._round_start(told)
            case events.FIRST_AID:
                lines = self._first_aid(told)
            case events.REST:
                lines = self._rest(told)
            case events.ESCAPE:
                lines = self._escape(told)
            case events.FEAR:
                lines = self._fear(told)
            case _:
                return super().tell_deed(cause, told)
        taken = {id(event) for line in lines for event in line.events}
        left = [event for event in told if id(event) not in taken]
        return lines + super().tell_deed(cause, left)

    def tell_event(self, event: Event) -> list[StoryLine]:
        match event:
            case events.Noted(what="waits" | "waits stunned" | "waits prone"):
                return [self.headline(event, group=say("Wait"))]
            case events.Noted(what="stands"):
                return [self.headline(event, group=say("Stand up"))]
            case events.Healed(points=0):
                return [self.headline(event, group=say("Heal nothing"))]
        return super().tell_event(event)

    def _blow(self, told: list[Event]) -> list[StoryLine]:
        told = [event for event in told if blows.is_told_with_blow(event)]
        if attack := blows.last_roll(told, "attack"):
            return [self._attack(attack, told)]
        if wounds := of_type(told, events.Hurt):  # By the GM's hand, or by someone whom this reader does not see.
            return [self.line(told[told.index(wounds[0]) :], blows.wound_line(self.view, wounds[0], told))]
        return []

    def _attack(self, attack: SuccessRolled, told: list[Event]) -> StoryLine:
        line = self.line(told, blows.attack_line(self.view, attack, told))
        first_two = of_type(told, SuccessRolled)[:2]
        put_beside(line, first_two, self.view)
        defense = blows.last_roll(told, "defense")
        is_plain_miss = attack.outcome == "failure" and not blows.has_lost_balance(told)
        if is_plain_miss or (defense and defense.succeeded):
            line.group = say("No hit")
            line.brief = f"{self.view(attack.who)} → {self.view(attack.other)}"
        return line

    def _initiative(self, told: list[Event]) -> list[StoryLine]:
        """Names the first few. Players are told nothing."""
        rolls = of_type(told, events.InitiativeRolled)
        if not rolls:
            return []
        if self.view.for_players:
            return [self.line(rolls, [])]
        ranked = sorted(rolls, key=lambda roll: initiative_key(roll.speed, roll.die, roll.dexterity))
        named = [f"{self.view(roll.who)} {roll.speed + roll.die:g}" for roll in ranked[:_FIRST_NAMED]]
        if len(rolls) > _FIRST_NAMED:
            named.append("…")
        return [self.line(rolls, sentence("Initiative: {order}", "dim", order=(", ".join(named), "")))]

    def _round_start(self, told: list[Event]) -> list[StoryLine]:
        lines = []
        if roll := blows.last_roll(told, "consciousness"):
            lines.append(self._consciousness(roll, of_type(told, Fell)))
        if roll := blows.last_roll(told, "recover"):
            lines.append(self._recovery(roll, of_type(told, ConditionEnded)))
        return lines

    def _consciousness(self, roll: SuccessRolled, falls: list[Fell]) -> StoryLine:
        who = self.view.span(roll.who)
        if falls:
            return self.line([roll, *falls], sentence("{who} passes out", "loud", who=who), beside(roll))
        spans = sentence("{who} stays conscious", "dim", who=who)
        return self.line([roll], spans, beside(roll), group=say("Stay conscious"))

    def _recovery(self, roll: SuccessRolled, ended: list[ConditionEnded]) -> StoryLine:
        who = self.view.span(roll.who)
        if ended:
            spans = sentence("{who} shakes off the stun", "good", who=who)
            return self.line([roll, *ended], spans, beside(roll), group=say("Shake off the stun"))
        spans = sentence("{who} is still stunned", "dim", who=who)
        return self.line([roll], spans, beside(roll), group=say("Still stunned"))

    def _known_healing(self, told: list[Event]) -> events.Healed | None:
        """Returns the healing among the events, if there is one whose figures the reader may know."""
        return next((healed for healed in of_type(told, events.Healed) if self.view.shows(healed.who)), None)

    def _first_aid(self, told: list[Event]) -> list[StoryLine]:
        roll = blows.last_roll(told, "treatment")
        if not roll:
            return []
        names = {"who": self.view.span(roll.who), "patient": self.view.span(roll.other)}
        if not roll.succeeded:
            return [self.line([roll], sentence("{who} treats {patient} in vain", "warn", **names), beside(roll))]
        spans = sentence("{who} treats {patient}", **names)
        behind = [roll, *of_type(told, events.FirstAidRolled)]
        if healed := self._known_healing(told):
            return [self.line([*behind, healed], _with_gain(spans, healed), beside(roll))]
        return [self.line(behind, spans, beside(roll))]

    def _rest(self, told: list[Event]) -> list[StoryLine]:
        rolls = of_type(told, SuccessRolled)
        if not rolls:
            return []
        healed = self._known_healing(told)
        if not healed:
            return [self.line(rolls, [])]
        who = self.view.span(healed.who)
        rests = sentence_count("{who} rests {count} day", "{who} rests {count} days", len(rolls), who=who)
        return [self.line([*rolls, healed], _with_gain(rests, healed))]

    def _escape(self, told: list[Event]) -> list[StoryLine]:
        """Tells a struggle or a chase in one line, once it is settled."""
        result = next(filter(_ends_pursuit, told), None)
        contests = of_type(told, Contested)
        if not result or not contests:
            return []
        contest = contests[0]
        rolls = {roll.who: roll for roll in of_type(told, SuccessRolled)}
        is_caught = isinstance(result, events.Noted) and result.what == "caught"
        as_named = (result.other, result.who) if is_caught else (result.who, result.other)
        line = self.result_line(result, [rolls[who] for who in as_named if who in rolls])
        winner_first = [rolls[who] for who in (contest.who, contest.other) if who in rolls]
        line.events = [*winner_first, contest, result]
        if flights := [event for event in of_type(told, Happened) if event.what == "flees"]:
            line.spans = sentence(
                "{who} outruns {other} and is gone", "good", who=self.view(result.who), other=self.view(result.other)
            )
            line.events += flights
        return [line]

    def _fear(self, told: list[Event]) -> list[StoryLine]:
        roll = blows.last_roll(told, "fear")
        if not roll:
            return []
        results = [event for event in told if isinstance(event, events.Frightened | ConditionEnded)]
        group = say("Unafraid") if roll.succeeded else say("Afraid")
        return [self.line([roll, *results], self._nerve(roll), beside(roll), self.group_of_checks or group)]

    def _nerve(self, roll: SuccessRolled) -> Line:
        """Says how a Fear check went."""
        who = self.view.span(roll.who)
        other = self.view(roll.other)
        if roll.succeeded and roll.other:
            return sentence("{who} faces {other} unafraid", who=who, other=other)
        if roll.succeeded:
            return sentence("{who} is not afraid", who=who)
        if roll.other:
            afraid = sentence("{who} is afraid of {other}", "warn", who=who, other=other)
        else:
            afraid = sentence("{who} is afraid", "warn", who=who)
        if self.view.shows(roll.who):
            return sentence("{afraid}, by {margin}", "warn", afraid=afraid, margin=roll.decided_by)
        return afraid
