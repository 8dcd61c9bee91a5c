"""What is worth retelling of a log: its fights as chapters, each with its turning points."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from engine import events
from engine.events import Event
from engine.speech import say, say_count, sayable, term
from engine.text import listed
from referee.game import Game
from referee.wording.lines import capitalized, plain
from referee.wording.story import by_side, gravity, summing_up
from referee.wording.viewpoint import Viewpoint

# How much a moment weighs. A blow weighs less than an arrival, and more the worse it is.
_ARRIVAL = 40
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
    weight: int
    text: str


@dataclass
class Chapter:
    """A fight, or with no title the time between two."""

    title: str
    opening: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def _chosen(self) -> list[Moment]:
        """Returns all that was said and the weightiest of the rest, in their order."""
        ranked = sorted(self.moments, key=lambda moment: moment.weight, reverse=True)
        spoken = [moment for moment in ranked if moment.weight >= _SPOKEN]
        turns = [moment for moment in ranked if _ARRIVAL <= moment.weight < _SPOKEN]
        blows = [moment for moment in ranked if moment.weight < _ARRIVAL]
        kept = {*spoken, *[*turns, *blows[:_MOST_BLOWS]][:_MOST_MOMENTS]}
        return list(dict.fromkeys(moment for moment in self.moments if moment in kept))

    def lines(self) -> list[str]:
        """Returns the chapter with a line for each round, and one for each thing that was said."""
        lines = list(self.opening)
        for (number, is_spoken), moments in groupby(self._chosen(), lambda each: (each.round, each.weight >= _SPOKEN)):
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


class Chronicle:
    """Gathers chapters from the events, which it takes from the oldest on."""

    def __init__(self, game: Game) -> None:
        self.chapters = [Chapter("")]
        self._game = game
        self._round = 0
        self._last_blows: dict[int, _Blow] = {}

    def _add(self, weight: int, text: str) -> Moment:
        moment = Moment(self._round, weight, text)
        self.chapters[-1].moments.append(moment)
        return moment

    def take(self, event: Event, view: Viewpoint) -> None:
        match event:
            case events.FightBegan():
                self.chapters.append(Chapter(say("A fight"), [_meeting(event, view)]))
            case events.FightSwitched():
                self._begin("" if event.parked else say("An earlier fight goes on"))
            case events.RoundBegan():
                self._round = event.number
            case events.FightEnded():
                self._end(event, view)
            case events.CameOrWent(joining=True):
                self._add(_ARRIVAL, say("{who} joined in", who=view.by_kind(event.people)))
            case events.Happened() if event.what in _TURNS:
                self._add(_FALL, say(_TURNS[event.what], who=view(event.who)))
            case events.Injured():
                self._take_blow(event, view)
            case events.Fell():
                self._take_fall(event, view)
            case events.Written(what="said"):
                self._add(_SPOKEN, self._game.narrator.phrase(event, view).text)
            case events.OldLine(tone="fight"):
                self.chapters.append(Chapter(say("A fight") if event.begins_a_fight else ""))
            case events.OldLine(tone="loud") if event.public:
                self._add(_FALL, event.public)

    def _begin(self, title: str) -> None:
        self.chapters.append(Chapter(title))
        self._round = 0

    def _end(self, ended: events.FightEnded, view: Viewpoint) -> None:
        chapter = self.chapters[-1]
        length = say_count("It ended after {count} round.", "It ended after {count:,} rounds.", ended.round)
        sides = " ".join(f"{plain(line)}." for line in summing_up(ended, view))
        chapter.closing.append(f"{length} {sides}")
        chapter.title = chapter.title or say("A fight")
        self._begin("")

    def _take_blow(self, injury: events.Injured, view: Viewpoint) -> None:
        """A blow is a turning point if it leaves someone visibly worse off."""
        before = self._last_blows.get(injury.who)
        moment = None
        if injury.health in _TURNING_POINTS and not (before and before.injury.health == injury.health):
            moment = self._add(_weight_of(injury, view), _blow_in_words(injury, view))
        by = injury.by
        if not by and before and before.round == self._round:
            by = before.by  # A wound that opens again is still the work of whoever made it.
        self._last_blows[injury.who] = _Blow(injury, by, self._round, moment)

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
        self._add(weight, _fall_in_words(fall, view(fall.who), by, part))


def _meeting(began: events.FightBegan, view: Viewpoint) -> str:
    sides = [view.by_kind(side, _MOST_NAMED) for side in by_side(began.people, view).values()]
    first, *others = sides or [capitalized(say("nobody"))]
    if others:
        return say("{who} met {others}.", who=first, others=listed(others))
    return say("{who} got into a fight.", who=first)


def _weight_of(injury: events.Injured, view: Viewpoint) -> int:
    weight = 2 * gravity(injury.health)
    if view.is_party(injury.who):
        weight += 1
    if not injury.by:
        weight -= 3
    return weight


def _part_in_words(part: str) -> str:
    return term(part.replace("_", " "))


def _blow_in_words(injury: events.Injured, view: Viewpoint) -> str:
    slots = {"who": view(injury.who), "part": _part_in_words(injury.part), "health": term(injury.health)}
    if view.sees(injury.by) and injury.part:
        return say("{attacker} hit {who} in the {part} ({health})", attacker=view(injury.by), **slots)
    if view.sees(injury.by):
        return say("{attacker} hit {who} ({health})", attacker=view(injury.by), **slots)
    if injury.part:
        return say("{who} was hurt in the {part} ({health})", **slots)
    return say("{who} was hurt ({health})", **slots)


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
