"""The players' recap: about ten lines a fight, made from what the audience was allowed to see."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves.journal import Step
from engine import events
from engine.events import Event
from engine.text import clean, counted, listed
from engine.world import PARTY, BaseWorld
from referee.game import Game
from referee.seat import AUDIENCE
from referee.secrecy.told import known_world, told_to
from referee.views.fight_view import FightView
from referee.wording.lines import Line, plain
from referee.wording.narrator import capitalized
from referee.wording.reading import Reading
from referee.wording.story import HEALTH_TONES, by_side, summing_up
from referee.wording.viewpoint import Viewpoint

LONG_BREAK = 6 * 3_600
_MOMENTS_A_FIGHT = 7
_BLOWS_A_FIGHT = 3
_FALL, _ARRIVAL, _ALWAYS = 50, 40, 100


class Moment(NamedTuple):
    round: int
    weight: int
    text: str


@dataclass
class Chapter:
    title: str
    opening: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        """The weightiest moments, told a round to a line. What was said is all kept."""
        ranked = sorted((m for m in self.moments if m.weight < _ALWAYS), key=lambda moment: -moment.weight)
        blows = [moment for moment in ranked if moment.weight < _ARRIVAL][:_BLOWS_A_FIGHT]
        kept = {*[*(moment for moment in ranked if moment.weight >= _ARRIVAL), *blows][: 3 * _MOMENTS_A_FIGHT]}
        chosen = dict.fromkeys(moment for moment in self.moments if moment in kept or moment.weight >= _ALWAYS)
        lines = []
        for (number, spoken), group in groupby(chosen, key=lambda moment: (moment.round, moment.weight >= _ALWAYS)):
            texts = [moment.text for moment in group]
            lines += texts if spoken else [capitalized(f"{f'round {number}: ' * bool(number)}{'; '.join(texts)}.")]
        return [*self.opening, *lines, *self.closing]


class Recap(NamedTuple):
    campaign: str
    chapters: list[tuple[str, list[str]]]


def _since_the_last(steps: Iterable[Step[Event]]) -> Iterator[Step[Event]]:
    """Back to the last recap or long break that has anything after it, so that asking twice gives the same."""
    later, anything = 0, False
    for step in steps:
        marks = [index for index, event in enumerate(step.events) if isinstance(event, events.Recapped)]
        if anything and (marks or later - step.at > LONG_BREAK):
            if marks:
                yield Step(events=step.events[marks[-1] :], people=step.people)
            return
        yield step
        if any(event.audience == "table" for event in step.events):
            later, anything = step.at, True


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.chapters = game, [Chapter("")]
        self.round = 0
        self.last_blow: dict[int, tuple[events.Injured, int, Moment | None]] = {}
        """With its round, and what has been said of it."""

    def _begin(self, title: str, *opening: str) -> None:
        self.chapters.append(Chapter(title, list(opening)))

    def _add(self, weight: int, text: str) -> None:
        self.chapters[-1].moments.append(Moment(self.round, weight, text))

    def take(self, event: Event, view: Viewpoint) -> None:
        match event:
            case events.FightBegan(people=people):
                first, *others = [view.by_kind(side, 8) for side in by_side(people, view).values()] or ["Nobody"]
                self._begin("A fight", f"{first} met {listed(others)}." if others else f"{first} got into a fight.")
            case events.FightSwitched(parked=parked):
                self._begin("" if parked else "An earlier fight goes on")
                self.round = 0
            case events.RoundBegan(number=number):
                self.round = number
            case events.FightEnded():
                sides = " ".join(f"{plain(line)}." for line in summing_up(event, view))
                self.chapters[-1].closing.append(f"It ended after {counted(event.round, 'round')}. {sides}")
                self.chapters[-1].title = self.chapters[-1].title or "A fight"
                self._begin("")
                self.round = 0
            case events.CameOrWent(people=people, joining=True):
                self._add(_ARRIVAL, f"{view.by_kind(people)} joined in")
            case events.Happened(what="revealed" | "flees" | "surrenders" as what):
                words = {"revealed": "came into view", "flees": "fled", "surrenders": "surrendered"}
                self._add(_FALL, f"{view(event.who)} {words[what]}")
            case events.Injured():
                self._blow(event, view)
            case events.Fell():
                self._fall(event, view)
            case events.Written(what="said"):
                self._add(_ALWAYS, self.game.narrator.phrase(event, view).text)
            case events.OldLine(tone="fight", public=text):
                self._begin("A fight" if "begins" in text else "")
            case events.OldLine(tone="loud", public=text) if text:
                self._add(_FALL, text)

    def _blow(self, blow: events.Injured, view: Viewpoint) -> None:
        """A turning point is a blow that leaves someone visibly worse off."""
        before, when, _ = self.last_blow.get(blow.who, (None, 0, None))
        moment = None
        if blow.health != (before and before.health) and blow.health in ("wounded", "badly hurt", "near death"):
            who, place = view(blow.who), f" in the {blow.place.replace('_', ' ')}" if blow.place else ""
            lead = f"{view(blow.by)} hit {who}{place}" if view.sees(blow.by) else f"{who} was hurt{place}"
            weight = 2 * list(HEALTH_TONES).index(blow.health) + view.is_party(blow.who) - 3 * (not blow.by)
            self._add(weight, f"{lead} ({blow.health})")
            moment = self.chapters[-1].moments[-1]
        # A wound that opens again is still the work of whoever made it.
        self.last_blow[blow.who] = (
            replace(blow, by=blow.by or before.by) if before and when == self.round else blow,
            self.round,
            moment,
        )

    def _fall(self, fall: events.Fell, view: Viewpoint) -> None:
        """It takes the place of the blow that caused it."""
        blow, number, moment = self.last_blow.get(fall.who, (None, 0, None))
        who, moments = view(fall.who), self.chapters[-1].moments
        text = f"{who} {'died' if fall.dead else 'went down'}"
        if blow and view.sees(blow.by):
            text = f"{view(blow.by)} {'killed' if fall.dead else 'brought down'} {who}"
        if blow and number == self.round:
            text += f" with a hit to the {blow.place.replace('_', ' ')}" * bool(blow.place and blow.by)
            moments[:] = [each for each in moments if each is not moment]
        self._add(_FALL + view.is_party(fall.who) + fall.dead, text)


def recap(game: Game, world: BaseWorld, newest_first: Iterable[Step[Event]], everything: bool) -> Recap:
    writer = _Writer(game)
    for told in reversed(list(told_to(AUDIENCE, world, newest_first if everything else _since_the_last(newest_first)))):
        for event in told.events:
            writer.take(event, told.view)
    chapters = [(chapter.title, lines) for chapter in writer.chapters if (lines := chapter.lines())]
    known = known_world(world, game.rules, AUDIENCE)
    view, standing = FightView(game, world, known, AUDIENCE), []
    for person in known.cast():
        if person.side == PARTY:
            state = [game.display.wounds_in_words(known, person), *view.conditions(person.id)]
            standing.append(f"{person.name}: {'dead' if person.dead else ', '.join(state)}.")
    return Recap(world.name, [*chapters, *([("The party now", standing)] if standing else [])])


def as_text(text: str) -> str:
    """Markdown, HTML, links and mentions all stay text."""
    escaped = re.sub(r"([\\`*_\[\]<>#|~&@$]|:(?=/|[a-z_]+:)|(?<=www)\.)", r"\\\1", clean(text).strip())
    return re.sub(r"^(\d*)([-+=.)])(?=\s|$|[-=])", r"\1\\\2", escaped)


def as_markdown(told: Recap) -> str:
    blocks = [f"# {as_text(told.campaign)}"]
    for title, lines in told.chapters:
        blocks += [f"## {title or 'Meanwhile'}", "\n".join(f"- {as_text(line)}" for line in lines)]
    return "\n\n".join(blocks) + "\n"


def as_reading(told: Recap, path: str) -> Reading:
    lines: list[Line] = [[(f"The recap is in {path}", "dim")], []] if path else []
    for title, texts in told.chapters:
        lines += [[(title or "Meanwhile", "strong")], *([(text, "")] for text in texts), []]
    return Reading("Recap", lines[:-1])
