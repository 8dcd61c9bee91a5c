"""Telling the story of a step: the events are grouped by their cause, and each group is put into words."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from engine import events
from engine.events import Cause, Event
from engine.speech import say
from referee.wording.lines import Line, capitalized, sentence
from referee.wording.narrator import Narrator
from referee.wording.shared_phrases import name_of_tick
from referee.wording.story import StoryLine, by_side, summing_up
from referee.wording.viewpoint import Viewpoint

E = TypeVar("E", bound=Event)

_HEADINGS = ("fight", "round", "step")
_LYING = ("lies dead", "lies unconscious")
_NEVER_ROLLED = (events.Written, events.Happened, events.OldLine)


def of_type(told: Sequence[Event], kind: type[E]) -> list[E]:
    """Returns those of the events that are of that class."""
    return [event for event in told if isinstance(event, kind)]


class Teller:
    """Tells one step to one reader. Each game's subclass words its own causes and events."""

    def __init__(self, narrator: Narrator, view: Viewpoint) -> None:
        self.narrator = narrator
        self.view = view
        self.told: Sequence[Event] = ()
        """All the events of the step."""

    def with_guessed_causes(self, told: Sequence[Event]) -> Sequence[Event]:
        """Returns the events of a step from a log of format 2, which named no causes, with their likely ones."""
        return told

    def group_of(self, cause: Cause) -> Hashable:
        """Returns what the causes that are told together have in common. By default, each is told by itself."""
        return cause

    def tell_deed(self, cause: Cause, told: list[Event]) -> list[StoryLine]:
        """Returns the lines for the events of one group, whose first cause is given.

        Some may be missing, since a roll can still be open and a player is not told everything.
        """
        return [line for event in told for line in self.tell_event(event)]

    def tell_event(self, event: Event) -> list[StoryLine]:
        """Returns the lines for an event that stands alone."""
        match event:
            case events.FightBegan():
                return [self.headline(event), StoryLine(self._sides(event.people), events=[event])]
            case events.FightEnded():
                summary = [StoryLine(spans, events=[event]) for spans in summing_up(event, self.view)]
                heading = self.headline(event)
                heading.events += [each for each in of_type(self.told, events.Happened) if each.what in _LYING]
                return [heading, *summary]
            case events.Happened() if event.what in _LYING:
                return []  # The summing up has said it.
            case events.Written(what="trace"):
                return []
            case events.Moved() if event.distance is not None:
                return [self.headline(event, group=say("Moves"))]
        return [self.headline(event)]

    def retold(self, event: Event, step: Sequence[Event]) -> str:
        """Returns what the recap says of one of the game's own events in that step, in the past tense, or nothing.

        Blows and falls are retold without it.
        """
        return ""

    def spell_behind(self, injury: events.Injured, step: Sequence[Event]) -> str:
        """Returns what the recap calls the spell that did an injury of that step, or nothing if none did."""
        return ""

    def tell(self, told: Sequence[Event], has_causes: bool = True) -> list[StoryLine]:
        """Returns the story, with each line where its first event happened."""
        if not has_causes:
            told = self.with_guessed_causes(told)
        self.told = told
        lines: list[StoryLine] = []
        deeds: dict[Hashable, tuple[Cause, list[Event]]] = {}
        for event in told:
            if event.caused_by is None:
                lines += self.tell_event(event)
            else:
                _, group = deeds.setdefault(self.group_of(event.caused_by), (event.caused_by, []))
                group.append(event)
        for cause, group in deeds.values():
            lines += self.tell_deed(cause, group)
        turns = {id(event): turn for turn, event in enumerate(told)}
        spoken = [line for line in lines if line.spans]
        spoken.sort(key=lambda line: line.stands_at is not None)  # Such a line goes under the one that begins there.
        spoken.sort(key=lambda line: turns[id(line.stands_at or line.events[0])])
        for line in spoken:
            self._finish(line)
        return _with_ticks_folded(spoken, self.view)

    @property
    def is_group_check(self) -> bool:
        """Whether the step is a check by several, whose last line tells who made it."""
        return any(isinstance(event, events.CheckedTogether) for event in self.told)

    def line(self, told: Sequence[Event], spans: Line, dice: str = "", group: str = "") -> StoryLine:
        """Returns a line about whoever the first event is about. Its dice are left out if they are a secret."""
        who = told[0].who
        line = StoryLine(spans, events=list(told), group=group)
        if self.view.shows(who):
            line.dice = dice
        if group:
            line.brief = self.view(who)
        return line

    def headline(self, event: Event, group: str = "") -> StoryLine:
        """Returns a line with the event's headline from the log."""
        phrase = self.narrator.phrase(event, self.view)
        if isinstance(event, events.Written):
            text = phrase.text.replace("\n", " ")
        else:
            text = phrase.headline
        spans = [(text, phrase.tone)] if text else []
        line = self.line([event], spans, group=group)
        if phrase.tone in _HEADINGS:
            line.heading = phrase.tone
        return line

    def _sides(self, people: Sequence[int]) -> Line:
        """Returns who is against whom, or nothing if there is only one side."""
        first, *others = [self.view.by_kind(side) for side in by_side(people, self.view).values()] or [""]
        for other in others:
            first = say("{side} against {other}", side=first, other=other)
        return [(first, "")] if others else []

    def _finish(self, line: StoryLine) -> None:
        first = line.events[0]
        if first.audience == "record" and not isinstance(first, _NEVER_ROLLED):
            line.spans = sentence("{line} (secret)", "accent", line=line.spans)
        opening, tone = line.spans[0]
        if self.view.for_players and opening.startswith(self.view.stranger):
            line.spans[0] = capitalized(opening), tone


def _with_ticks_folded(lines: list[StoryLine], view: Viewpoint) -> list[StoryLine]:
    """Returns the lines with each tick of an effect told in the line of what it did to its bearer."""
    folded: list[StoryLine] = []
    for line in lines:
        tick = folded[-1].events[-1] if folded else None
        first = line.events[0]
        if isinstance(tick, events.EffectActed) and tick.who == first.who and not isinstance(first, events.EffectActed):
            line.spans = sentence(
                "{effect}: {line}", "dim", effect=capitalized(name_of_tick(tick, view)), line=line.spans
            )
            line.events.insert(0, tick)
            line.group = ""
            folded.pop()
        folded.append(line)
    return folded
