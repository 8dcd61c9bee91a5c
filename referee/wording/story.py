"""The story of a step: a line for each thing that the GM would say aloud, with the events behind it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from engine import events
from engine.events import Event
from engine.speech import term
from engine.text import listed
from engine.world import SURRENDERED, Health
from referee.wording.lines import Line, Span, capitalized, joined, plain, sentence
from referee.wording.narrator import Narrator
from referee.wording.viewpoint import Viewpoint

HEALTH_TONES: dict[Health, str] = {
    "unhurt": "dim",
    "scratched": "",
    "wounded": "warn",
    "badly hurt": "bad",
    "near death": "bad",
    "down": "bad",
    "dead": "bad",
}
_NEVER_ROLLED = (events.Written, events.Happened, events.OldLine)


@dataclass
class StoryLine:
    spans: Line
    dice: str = ""
    """Stands beside it."""
    events: list[Event] = field(default_factory=list)
    heading: str = ""
    """fight, round or step, if it only divides the story."""
    group: str = ""
    """Where room is short, lines of one group are told as one: the group, and then each one's `brief`."""
    brief: str = ""
    stands_at: Event | None = None
    """The event at whose turn it is told, if that is not its first."""

    @property
    def text(self) -> str:
        return plain(self.spans)


class Story:
    """Each game's subclass gathers an attack, with all that follows from it, into one line."""

    def __init__(self, narrator: Narrator, view: Viewpoint) -> None:
        self.narrator, self.view = narrator, view
        self.lines: list[StoryLine] = []
        self.threads: dict[Hashable, StoryLine] = {}
        """The lines that later events may add to. A heading closes them all."""
        self._last_words: list[Callable[[], None]] = []
        self._checked_together = False

    def take(self, event: Event) -> bool:
        """True if the game has dealt with the event. Otherwise it gets a line with its headline from the log."""
        return False

    def tell(self, told: Sequence[Event]) -> list[StoryLine]:
        self._checked_together = any(isinstance(event, events.CheckedTogether) for event in told)
        for event in told:
            if not self.take(event):
                self._take_shared(event)
        for finish in self._last_words:
            finish()
        for line in self.lines:
            first = line.events[0] if line.events else None
            if line.spans and first and first.audience == "record" and not isinstance(first, _NEVER_ROLLED):
                line.spans.append((" (secret)", "accent"))
        return [line for line in self.lines if line.spans]

    def add(self, event: Event, spans: Line, dice: str = "", key: Hashable = None, group: str = "") -> StoryLine:
        brief = self.view(event.who) if group else ""
        line = StoryLine(spans, dice if self.view.shows(event.who) else "", [event], "", group, brief)
        self.lines.append(line)
        if key is not None:
            self.threads[key] = line
        return line

    def add_check(self, event: Event, spans: Line, dice: str) -> StoryLine:
        """One of a check by several needs no room of its own, since the last line tells who made it."""
        return self.add(event, spans, dice, ("check", event.who), "Rolled" if self._checked_together else "")

    def extend(self, key: Hashable, event: Event, *spans: Span) -> StoryLine | None:
        """None if there is no such line, as when its attacker is hidden."""
        if line := self.threads.get(key):
            line.spans += spans
            line.events.append(event)
            line.group = "" if spans else line.group
        return line

    def gather(self, key: Hashable, event: Event, words: Callable[[list[Event]], Line]) -> None:
        """One line for all the events of a kind, worded once they are all in."""
        if not self.extend(key, event):
            line = self.add(event, [], key=key)
            self._last_words.append(lambda: line.spans.extend(words(line.events)))

    def headline(self, event: Event, group: str = "") -> StoryLine:
        phrase = self.narrator.phrase(event, self.view)
        text = phrase.text if isinstance(event, events.Written) else phrase.text.partition("\n")[0]
        line = self.add(event, [(text.replace("\n", " "), phrase.tone)] if text else [], group=group)
        if phrase.tone in ("fight", "round", "step"):
            line.heading = phrase.tone
            self.threads.clear()
        return line

    def _take_shared(self, event: Event) -> None:
        if isinstance(event, events.Happened) and event.what.startswith("lies") and self.extend("end", event):
            return
        line = self.headline(event, "Moves" if isinstance(event, events.Moved) and event.distance is not None else "")
        if isinstance(event, events.FightBegan) and len(by_side(event.people, self.view)) > 1:
            self.lines.append(StoryLine([(self._sides(event.people), "")], events=[event]))
        elif isinstance(event, events.FightEnded):
            self.threads["end"] = line
            self.lines += [StoryLine(spans, events=[event]) for spans in summing_up(event, self.view)]

    def _sides(self, people: Sequence[int]) -> str:
        return " against ".join(self.view.by_kind(side) for side in by_side(people, self.view).values())


def gravity(health: Health) -> int:
    """Returns how bad a state of health is, from 0 for unhurt."""
    return list(HEALTH_TONES).index(health)


def by_side(people: Sequence[int], view: Viewpoint) -> dict[str, list[int]]:
    """Returns those of the people whom the reader sees, by side, with the party first."""
    sides: defaultdict[str, list[int]] = defaultdict(list)
    for who in sorted(filter(view.sees, people), key=lambda who: not view.is_party(who)):
        sides[view.people[who].side].append(who)
    return sides


def summing_up(ended: events.FightEnded, view: Viewpoint) -> list[Line]:
    """Returns how a fight has left each side, and who fled from it."""
    lines = [_side_at_the_end(side, people, ended, view) for side, people in by_side(list(ended.health), view).items()]
    if ended.fled:
        names = [f"{name} ×{count}" if count > 1 else name for name, count in Counter(ended.fled).items()]
        lines.append(sentence("Fled: {who}", "warn", who=(listed(names), "")))
    return lines


def _side_at_the_end(side: str, people: list[int], ended: events.FightEnded, view: Viewpoint) -> Line:
    """Returns the states of a side's members, with the worst off first."""
    members: defaultdict[Span, list[int]] = defaultdict(list)
    for who in sorted(people, key=lambda who: gravity(ended.health[who]), reverse=True):
        health = ended.health[who]
        if who in ended.surrendered and health not in ("dead", "down"):
            members[term(SURRENDERED), "warn"].append(who)
        else:
            members[term(health), HEALTH_TONES[health]].append(who)
    states = [sentence("{who} {state}", who=view.by_kind(them, 4), state=state) for state, them in members.items()]
    tone = "party" if view.is_party(people[0]) else "foe"
    return [(f"{capitalized(term(side))}: ", tone), *joined(states, "; ", tone="")]
