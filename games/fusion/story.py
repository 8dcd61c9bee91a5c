"""The story of a step in Fusion: one line for an attack with all that follows from it, and one more for a fall."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from engine.events import Cause, Event, FightBegan, FightEnded, FightSwitched, Happened, RoundBegan
from engine.speech import say, sayable
from games.fusion.attack_story import AttackStory, rolls_for
from games.fusion.roll_words import dice_that_count, traits_rolled, verdict
from games.fusion.rules import events
from games.fusion.rules.body import part_word
from games.fusion.rules.events import Downed, Judged, Landed, Occurred, Wounded
from referee.wording.lines import Line, sentence
from referee.wording.story import StoryLine
from referee.wording.teller import Teller, of_type

HEADINGS = (events.StepBegan, RoundBegan, FightBegan, FightEnded, FightSwitched)
"""The events that divide the story into passages. No line reaches across one."""
_GROUPS = {
    "aims": sayable("Aim"),
    "reloads": sayable("Reload"),
    "target gone": sayable("Lose their target"),
    "keeps cover": sayable("Still in cover"),
}
_DEFENDS = {"dodge": sayable("{who} dodges: {sixes}"), "parry": sayable("{who} parries: {sixes}")}
_DEFENDS_IN_VAIN = {"dodge": sayable("{who} dodges in vain"), "parry": sayable("{who} parries in vain")}
_TOLD_IN_SIXES = ("award", "good-luck", "bad-luck")
_MOST_NAMED_IN_A_TIER = 3


class FusionStory(Teller):
    """Words Fusion's causes: initiative, an attack, an injury that no attack made, and someone's fall."""

    def with_guessed_causes(self, told: Sequence[Event]) -> Sequence[Event]:
        from games.fusion.old_logs import with_guessed_causes  # Only an older campaign needs it.

        return with_guessed_causes(told, HEADINGS)

    def tell_deed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        if cause.kind == "initiative":
            return [self.line(told, self._order_of_acting(told))]
        if cause.kind == "fall":
            return [self._fall(list(stages)) for _, stages in groupby(told, key=self._passage_of)]
        if not rolls_for("attack", told):
            return self._injuries(told)
        asides = [event for event in told if not _is_part_of_attack(event)]
        attack = AttackStory(list(filter(_is_part_of_attack, told)), self.view)
        return [attack.line(), *super().tell_deed(cause, asides)]

    def tell_event(self, event: Event) -> list[StoryLine]:
        match event:
            case Judged():
                return [self._roll(event)]
            case events.FateSpent():
                return [self.headline(event, group=say("Spend fate"))]
            case Occurred(what=what) if what in _GROUPS:
                return [self.headline(event, group=say(_GROUPS[what]))]
        return super().tell_event(event)

    def retold(self, event: Event, step: Sequence[Event]) -> str:
        from games.fusion.retelling import retold  # Only a recap needs it.

        return retold(event, step, self.view)

    def _order_of_acting(self, told: list[Event]) -> Line:
        """Names those in the first two tiers."""
        if self.view.for_players:
            return sentence("The dice are rolled for initiative", "dim")
        tier_of: dict[int, float] = {roll.who: roll.throw.dice.sixes for roll in of_type(told, events.InitiativeRolled)}
        tier_of |= {pulled.who: pulled.tier for pulled in of_type(told, events.Pulled)}
        first, *later = sorted(set(tier_of.values()), reverse=True)

        def those_on(tier: float) -> Line:
            names = self.view.names([who for who in tier_of if tier_of[who] == tier], _MOST_NAMED_IN_A_TIER)
            return sentence("{who} on {tier:g}", who=names, tier=tier)

        if not later:
            return sentence("First {first}", "dim", first=those_on(first))
        return sentence("First {first}, then {second}", "dim", first=those_on(first), second=those_on(later[0]))

    def _roll(self, roll: Judged) -> StoryLine:
        """Returns the line for a roll that is no part of an attack. It is empty if the reader is not told of it."""
        spans = self.headline(roll).spans
        dice = dice_that_count(roll)
        if not spans:
            return self.line([roll], [])
        if roll.purpose == "check":
            if roll.who and not roll.label:
                who = self.view.span(roll.who)
                spans = sentence("{who} {roll}: {verdict}", who=who, roll=traits_rolled(roll), verdict=verdict(roll))
            return self.line([roll], spans, dice, group=say("Rolled") if self.is_group_check else "")
        if roll.purpose == "defense" and not roll.fumble:
            texts = _DEFENDS if roll.net else _DEFENDS_IN_VAIN
            spans = sentence(texts[roll.label], who=self.view.span(roll.who), sixes=roll.net)
            line = self.line([roll], spans, dice, group=say("Defend"))
            line.brief = f"{self.view(roll.who)} ({roll.net})"
            return line
        if roll.purpose in _TOLD_IN_SIXES and not roll.modifiers:
            return self.line([roll], spans)
        if roll.purpose == "wake" and not roll.net:
            spans = sentence("{who} does not wake", "dim", who=self.view(roll.who))
            return self.line([roll], spans, dice, group=say("Still out"))
        return self.line([roll], spans, dice)

    def _injuries(self, told: list[Event]) -> list[StoryLine]:
        """Returns a line for each wound that no visible attack made. A roll to stay conscious goes with its wound."""
        lines = []
        last_wound: StoryLine | None = None
        for event in told:
            if isinstance(event, Wounded):
                last_wound = self.headline(event)
                lines.append(last_wound)
            elif last_wound and isinstance(event, Judged) and event.purpose == "consciousness":
                last_wound.events.append(event)
            else:
                lines += self.tell_event(event)
        return lines

    def _fall(self, stages: list[Event]) -> StoryLine:
        """Returns one line for someone's fall, however it goes on, to stand under the last blow on them."""
        first, *later = stages
        line = self.headline(first)
        if downs := of_type(later, Downed):
            line.spans = self.headline(downs[-1]).spans if downs[-1].dead else self._out_and_dying(first)
        line.events = stages
        line.stands_at = self._last_blow_before(first)
        return line

    def _out_and_dying(self, first: Event) -> Line:
        who = self.view(first.who)
        if isinstance(first, Occurred) and self.view.shows(first.who):
            part = part_word(first.label)
            return sentence("{who} is out and dying: treat the {part} within 15 min", "loud", who=who, part=part)
        return sentence("{who} is out and dying", "loud", who=who)

    def _last_blow_before(self, fall: Event) -> Event | None:
        """Returns the first event of the last line that tells of a hit on the one who falls, if they were wounded."""
        earlier = self.told[self._passage_of(fall) : self._turns[id(fall)]]
        wounds = [wound for wound in of_type(earlier, Wounded) if wound.who == fall.who]
        if not wounds:
            return None
        hits = [landing for landing in of_type(earlier, Landed) if landing.other == fall.who]
        first_rolls = {roll.caused_by: roll for roll in reversed(rolls_for("attack", earlier))}
        blows: list[Event] = [*hits, wounds[-1]]
        openings = [first_rolls.get(blow.caused_by, blow) for blow in blows]
        return max(openings, key=lambda event: self._turns[id(event)])

    @cached_property
    def _turns(self) -> dict[int, int]:
        """The position of each event in the step, by its `id`."""
        return {id(event): turn for turn, event in enumerate(self.told)}

    def _passage_of(self, event: Event) -> int:
        """Returns the position at which the event's passage begins."""
        turn = self._turns[id(event)]
        while turn and not isinstance(self.told[turn], HEADINGS):
            turn -= 1
        return turn


def _is_part_of_attack(event: Event) -> bool:
    """False for what only happens on the way, such as fate that is spent on the soak."""
    return isinstance(event, Judged | Landed | Wounded | Happened)
