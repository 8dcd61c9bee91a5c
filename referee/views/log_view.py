"""The log as one seat may read it: step by step from the newest, as a story or with its arithmetic."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice, tee

from campaigns.saves.journal import Step
from engine.events import Event, Injured, Written
from engine.world import BaseWorld
from referee.game import Game
from referee.seat import Seat
from referee.secrecy.told import Told, told_to
from referee.wording.lines import Line, sentence
from referee.wording.phrase import Phrase
from referee.wording.story import StoryLine, gravity

_SEARCHED_BY_PLAYERS = 100
_HANDED_ON = 20
_LONGEST_NOTES = 200


def _without_long_notes(line: StoryLine) -> StoryLine:
    """Returns the line, unless it is an encounter's notes of such length, as a dungeon's key, that they would flood."""
    event = line.events[0]
    if not (isinstance(event, Written) and event.what == "notes" and len(event.text) > _LONGEST_NOTES):
        return line
    return StoryLine(sentence("Type notes to read your notes on this encounter", "accent"), events=line.events)


class ToldStep:
    """A step for one reader, which is put into words when they are first asked for."""

    def __init__(self, game: Game, told: Told) -> None:
        self._game = game
        self.told = told

    @cached_property
    def story(self) -> list[StoryLine]:
        lines = self._game.tell(self.told.events, self.told.view, self.told.has_causes)
        return list(map(_without_long_notes, lines))

    @cached_property
    def phrases(self) -> list[Phrase]:
        return self._game.narrator.phrases(self.told.events, self.told.view)

    def working(self, line: StoryLine) -> list[Line]:
        """Returns the log's words for the events behind one line of its story."""
        return [row for phrase in self._game.narrator.phrases(line.events, self.told.view) for row in phrase.lines()]

    def arithmetic(self, line: StoryLine) -> list[Line]:
        """Returns what the log says of a line of its story, but for the line itself."""
        return [row for row in self.working(line) if row != line.spans]


def _told_steps(game: Game, steps: Iterator[Told], known: list[ToldStep], newest: list[ToldStep]) -> Iterator[ToldStep]:
    """Yields the steps that have events. Those `known` are used again, and the first are noted in `newest`."""
    for told in steps:
        if told.events:
            step = next((each for each in known if each.told == told), None) or ToldStep(game, told)
            if len(newest) < _HANDED_ON:
                newest.append(step)
            yield step


class LogView:
    """One seat's log, from its newest step backward."""

    def __init__(
        self,
        game: Game,
        world: BaseWorld,
        seat: Seat,
        steps: Iterator[Step[Event]],
        keeps: bool,
        earlier: "LogView | None" = None,
        short_names: Mapping[str, str] = {},
    ) -> None:
        """A step that the `earlier` view has put into words is not worded again."""
        self._seat = seat
        self._keeps = keeps
        self._newest: list[ToldStep] = []
        known = earlier._newest if earlier else []
        told = (each.calling(short_names) for each in told_to(seat, world, steps))
        self._unread = _told_steps(game, told, known, self._newest)

    def __iter__(self) -> Iterator[ToldStep]:
        """Yields the steps. If it keeps what it has read, each is told once however often it is drawn."""
        steps = self._unread
        if self._keeps:
            self._unread, steps = tee(steps)
        return steps

    def last_hit(self) -> tuple[int, ...]:
        """Returns whom the last step injured, the worst hit first."""
        step = next((step for step in islice(self, 3) if step.story), None)
        blows = [event for event in step.told.events if isinstance(event, Injured)] if step else []
        ranked = sorted(blows, key=lambda blow: gravity(blow.health), reverse=True)
        return tuple(dict.fromkeys(blow.who for blow in ranked))

    def searched(self) -> Iterator[ToldStep]:
        """Yields the steps to search. A player's search has an end, so that it cannot hold up the table."""
        return iter(self) if self._seat.is_gm else islice(self, _SEARCHED_BY_PLAYERS)
