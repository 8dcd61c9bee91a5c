"""What is worth retelling of a log: its fights, each with its turning points, and what came between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from engine import events
from engine.clock import DAY, HOUR
from engine.events import Event
from engine.speech import say, say_count, sayable, term
from engine.text import listed
from referee.game import Game
from referee.wording.lines import capitalized, plain
from referee.wording.story import by_side, gravity, summing_up
from referee.wording.viewpoint import Viewpoint

# How much a moment weighs. A blow weighs less than an arrival, and more the worse it is.
_ARRIVAL = 40
_DEED = 45
_FALL = 50
_SPOKEN = 100
_MOST_MOMENTS = 21
_MOST_BLOWS = 3
_MOST_NAMED = 8
_TURNING_POINTS = ("wounded", "badly hurt", "near death")
_TURNS = {
    "revealed": sayable("{who} came into view"),
    "flees": sayable("{who} fled"),
    "surrenders": sayable("{who} surrendered"),
}


class Moment(NamedTuple):
    """Something that may be worth retelling."""

    round: int
    step: int
    """Outside the rounds of a fight, the number of its step. Within them it is 0."""
    weight: int
    text: str

    def line_key(self) -> tuple[int, int, bool]:
        """Returns what the moments that share a line have in common. The last is whether they were said."""
        return self.round, self.step, self.weight >= _SPOKEN


@dataclass
class Chapter:
    """A fight, or with no title the time between two."""

    title: str
    opening: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def _chosen(self) -> list[Moment]:
        """Returns the moments in their order. Of a fight, they are all that was said and the weightiest of the rest."""
        if not self.title:
            return list(dict.fromkeys(self.moments))
        ranked = sorted(self.moments, key=lambda moment: moment.weight, reverse=True)
        spoken = [moment for moment in ranked if moment.weight >= _SPOKEN]
        turns = [moment for moment in ranked if _ARRIVAL <= moment.weight < _SPOKEN]
        blows = [moment for moment in ranked if moment.weight < _ARRIVAL]
        kept = {*spoken, *[*turns, *blows[:_MOST_BLOWS]][:_MOST_MOMENTS]}
        return list(dict.fromkeys(moment for moment in self.moments if moment in kept))

    def lines(self) -> list[str]:
        """Returns the chapter with a line for each round or other step, and one for each thing that was said."""
        lines = list(self.opening)
        for (number, _, is_spoken), moments in groupby(self._chosen(), Moment.line_key):
            texts = [moment.text for moment in moments]
            if is_spoken:
                lines += texts
            elif number:
                lines.append(say("Round {number}: {moments}.", number=number, moments="; ".join(texts)))
            else:
                lines.append(capitalized(f"{'; '.join(texts)}."))
        return [*lines, *self.closing]


class _Blow(NamedTuple):
    """The last injury that someone took."""

    injury: events.Injured
    by: int
    round: int
    moment: Moment | None
    """What has been said of it."""
    spell: str = ""


class _Wait(NamedTuple):
    """Time that has passed with nothing else to tell."""

    seconds: int
    moment: Moment


class _Arrivals(NamedTuple):
    """Those who have come into a fight with nothing else to tell between them."""

    people: tuple[int, ...]
    view: Viewpoint
    moment: Moment | None
    """What has been said of them. With none, they are in the fight's opening."""


class Chronicle:
    """Gathers chapters from the events, which it takes from the oldest on."""

    def __init__(self, game: Game) -> None:
        self.chapters = [Chapter("")]
        self._game = game
        self._round = 0
        self._step = 0
        self._last_blows: dict[int, _Blow] = {}
        self._last_wait: _Wait | None = None
        self._last_arrivals: _Arrivals | None = None

    def _add(self, weight: int, text: str) -> Moment:
        moment = Moment(self._round, 0 if self._round else self._step, weight, text)
        self.chapters[-1].moments.append(moment)
        return moment

    def take_step(self, step: Sequence[Event], view: Viewpoint) -> None:
        self._step += 1
        narrator = self._game.narrator
        teller = self._game.teller(narrator, view)
        for event in step:
            deed = teller.retold(event, step)
            if deed and narrator.phrase(event, view).text:  # What the table did not hear is not retold.
                self._add(_DEED, deed)
            if isinstance(event, events.Injured):
                self._take_blow(event, view, teller.spell_behind(event, step))
            else:
                self._take(event, view)

    def _take(self, event: Event, view: Viewpoint) -> None:
        match event:
            case events.FightBegan():
                self.chapters.append(Chapter(say("A fight"), [_meeting(event.people, view)]))
                self._last_arrivals = _Arrivals(event.people, view, moment=None)
            case events.FightSwitched():
                self._begin("" if event.parked else say("An earlier fight goes on"))
            case events.RoundBegan():
                self._round = event.number
            case events.FightEnded():
                self._end(event, view)
            case events.CameOrWent(joining=True):
                self._take_arrivals(event.people, view)
            case events.Happened() if event.what in _TURNS:
                self._add(_FALL, say(_TURNS[event.what], who=view(event.who)))
            case events.DoorMoved(opens=True, fails=False):
                self._add(_ARRIVAL, say("{who} opened a door", who=view(event.who)))
            case events.Fell():
                self._take_fall(event, view)
            case events.Contested(tie=False):
                self._add(_DEED, say("{who} got the better of {other}", who=view(event.who), other=view(event.other)))
            case events.TimePassed():
                self._take_time(event.seconds)
            case events.Written(what="said"):
                self._add(_SPOKEN, self._game.narrator.phrase(event, view).text)
            case events.OldLine(tone="fight"):
                self.chapters.append(Chapter(say("A fight") if event.begins_a_fight else ""))
            case events.OldLine(tone="loud") if event.public:
                self._add(_FALL, event.public)

    def _begin(self, title: str) -> None:
        self.chapters.append(Chapter(title))
        self._round = 0
        self._last_arrivals = None

    def _take_arrivals(self, people: tuple[int, ...], view: Viewpoint) -> None:
        """Tells as one those who come in a row. Who comes before anything has happened was there from the start."""
        chapter = self.chapters[-1]
        last = self._last_arrivals
        latest = chapter.moments[-1] if chapter.moments else None
        if last and last.moment is latest and self._round <= (latest.round if latest else 1):
            people = tuple(dict.fromkeys((*last.people, *people)))
            view = replace(view, people={**last.view.people, **view.people})
            if latest is None:
                chapter.opening = [_meeting(people, view)]
                self._last_arrivals = _Arrivals(people, view, moment=None)
                return
            chapter.moments.pop()
        moment = self._add(_ARRIVAL, say("{who} joined in", who=view.by_kind(people)))
        self._last_arrivals = _Arrivals(people, view, moment)

    def _end(self, ended: events.FightEnded, view: Viewpoint) -> None:
        chapter = self.chapters[-1]
        length = say_count("It ended after {count} round.", "It ended after {count:,} rounds.", ended.round)
        sides = " ".join(f"{plain(line)}." for line in summing_up(ended, view))
        chapter.closing.append(f"{length} {sides}")
        chapter.title = chapter.title or say("A fight")
        self._begin("")

    def _take_time(self, seconds: int) -> None:
        """Tells of an hour or more. Spans of time with nothing between them are told as one."""
        moments = self.chapters[-1].moments
        if self._last_wait and moments and moments[-1] is self._last_wait.moment:
            moments.pop()
            seconds += self._last_wait.seconds
        if seconds >= HOUR:
            self._last_blows.clear()  # They may have healed, so the next wound is news.
            self._last_wait = _Wait(seconds, self._add(_DEED, _wait_in_words(seconds)))

    def _take_blow(self, injury: events.Injured, view: Viewpoint, spell: str) -> None:
        """A blow is a turning point if it leaves someone visibly worse off."""
        before = self._last_blows.get(injury.who)
        moment = None
        if injury.health in _TURNING_POINTS and (before is None or _is_news(injury, before.injury)):
            moment = self._add(_DEED if spell else _weight_of(injury, view), _blow_in_words(injury, view, spell))
        by = injury.by
        if not by and before and before.round == self._round:
            by = before.by  # A wound that opens again is still the work of whoever made it.
        self._last_blows[injury.who] = _Blow(injury, by, self._round, moment, spell)

    def _take_fall(self, fall: events.Fell, view: Viewpoint) -> None:
        """A fall is told in place of the blow that caused it."""
        blow = self._last_blows.get(fall.who)
        part = ""
        if blow and blow.round == self._round:
            chapter = self.chapters[-1]
            chapter.moments = [moment for moment in chapter.moments if moment is not blow.moment]
            part = blow.injury.part if blow.by else ""
        by = view(blow.by) if blow and view.sees(blow.by) else ""
        weight = _FALL + view.is_party(fall.who) + fall.dead
        if by and blow and blow.spell and blow.round == self._round:
            self._add(weight, _fall_to_a_spell(fall, view(fall.who), by, blow.spell))
        else:
            self._add(weight, _fall_in_words(fall, view(fall.who), by, part))


def _meeting(people: Sequence[int], view: Viewpoint) -> str:
    sides = [view.by_kind(side, _MOST_NAMED) for side in by_side(people, view).values()]
    first, *others = sides or [capitalized(say("nobody"))]
    if others:
        return say("{who} met {others}.", who=first, others=listed(others))
    return say("{who} got into a fight.", who=first)


def _wait_in_words(seconds: int) -> str:
    if seconds % DAY == 0:
        return say_count("{count} day passed", "{count:,} days passed", seconds // DAY)
    if seconds % HOUR == 0 and seconds < 2 * DAY:
        return say_count("{count} hour passed", "{count} hours passed", seconds // HOUR)
    if seconds < 2 * DAY:
        return say_count("about {count} hour passed", "about {count} hours passed", round(seconds / HOUR))
    return say("about {count:,} days passed", count=round(seconds / DAY))


def _is_news(injury: events.Injured, before: events.Injured) -> bool:
    """Whether it changes how they are, or is a wound that the GM has given them in another part."""
    is_by_hand_elsewhere = not injury.by and injury.part not in ("", before.part)
    return injury.health != before.health or is_by_hand_elsewhere


def _weight_of(injury: events.Injured, view: Viewpoint) -> int:
    weight = 2 * gravity(injury.health)
    if view.is_party(injury.who):
        weight += 1
    if not injury.by:
        weight -= 3
    return weight


def _part_in_words(part: str) -> str:
    return term(part.replace("_", " "))


def _blow_in_words(injury: events.Injured, view: Viewpoint, spell: str) -> str:
    slots = {"who": view(injury.who), "part": _part_in_words(injury.part), "health": term(injury.health)}
    if view.sees(injury.by) and spell:
        return say("{attacker} hit {who} with {spell} ({health})", attacker=view(injury.by), spell=spell, **slots)
    if view.sees(injury.by) and injury.part:
        return say("{attacker} hit {who} in the {part} ({health})", attacker=view(injury.by), **slots)
    if view.sees(injury.by):
        return say("{attacker} hit {who} ({health})", attacker=view(injury.by), **slots)
    if injury.part:
        return say("{who} was hurt in the {part} ({health})", **slots)
    return say("{who} was hurt ({health})", **slots)


def _fall_to_a_spell(fall: events.Fell, who: str, attacker: str, spell: str) -> str:
    if fall.dead:
        return say("{attacker} killed {who} with {spell}", attacker=attacker, who=who, spell=spell)
    return say("{attacker} brought down {who} with {spell}", attacker=attacker, who=who, spell=spell)


def _fall_in_words(fall: events.Fell, who: str, attacker: str, part: str) -> str:
    slots = {"who": who, "attacker": attacker, "part": _part_in_words(part)}
    if fall.dead:
        if attacker and part:
            return say("{attacker} killed {who} with a hit to the {part}", **slots)
        if part:
            return say("{who} died with a hit to the {part}", **slots)
        return say("{attacker} killed {who}", **slots) if attacker else say("{who} died", **slots)
    if attacker and part:
        return say("{attacker} brought down {who} with a hit to the {part}", **slots)
    if part:
        return say("{who} went down with a hit to the {part}", **slots)
    return say("{attacker} brought down {who}", **slots) if attacker else say("{who} went down", **slots)
