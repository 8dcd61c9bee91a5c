"""The lines of the story, and how it sums up people's health and the end of a fight."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct, field

from engine import events
from engine.events import Event
from engine.speech import called, term
from engine.text import listed
from engine.world import SURRENDERED, Health
from referee.wording.lines import Line, Span, capitalized, joined, plain, sentence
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


class StoryLine(Struct):
    """A line to say aloud, with the events that it tells of."""

    spans: Line
    dice: str = ""
    """The dice that stand beside it."""
    events: list[Event] = field(default_factory=list)
    heading: str = ""
    """fight, round or step, if it only divides the story."""
    group: str = ""
    """Where room is short, lines of one group are told as one: the group, and then each one's `brief`."""
    brief: str = ""
    stands_at: Event | None = None
    """The event at whose turn it is told, if that is not its first."""
    dice_in_brief: str = ""
    """What stands beside it where there is no room for `dice`."""

    @property
    def text(self) -> str:
        return plain(self.spans)

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it only confirms a change by the GM, and so can go once the story has moved on."""
        event = self.events[0] if self.events else None
        return isinstance(event, events.FigureSet) or (isinstance(event, events.Written) and event.what == "change")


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
        names = [f"{name} ×{count}" if count > 1 else name for name, count in Counter(map(called, ended.fled)).items()]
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
    # Translators: {who} is one or many, and {state} has one form, so set it apart as a label.
    states = [sentence("{who} {state}", who=view.by_kind(them, 4), state=state) for state, them in members.items()]
    tone = "party" if view.is_party(people[0]) else "foe"
    return [(f"{capitalized(term(side))}: ", tone), *joined(states, "; ", tone="")]
