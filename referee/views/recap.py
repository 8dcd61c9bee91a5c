"""The players' recap: the evening, with about ten lines a fight, made from what the audience was allowed to see."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves.journal import Step
from engine.events import Event, Recapped
from engine.speech import called, say, term
from engine.world import PARTY, BaseWorld
from referee.game import Game
from referee.seat import AUDIENCE
from referee.secrecy.known import known_world
from referee.secrecy.told import told_to
from referee.views.chronicle import Chronicle
from referee.views.fight_view import FightView
from referee.views.first_names import short_names
from referee.wording.lines import Line
from referee.wording.markdown import as_text
from referee.wording.reading import Reading

LONG_BREAK = 6 * 3_600
"""The seconds of real time that part one evening from the next."""


class Retelling(NamedTuple):
    campaign: str
    chapters: list[tuple[str, list[str]]]
    """Each with its title and its lines."""


def _since_the_last(steps: Iterable[Step[Event]]) -> Iterator[Step[Event]]:
    """Yields the steps back to the last recap or long break. Asking twice in a row gives the same."""
    earliest_told: int | None = None
    for step in steps:
        marks = [index for index, event in enumerate(step.events) if isinstance(event, Recapped)]
        if earliest_told is not None and marks:
            yield replace(step, events=step.events[marks[-1] :])
            return
        if earliest_told is not None and earliest_told - step.at > LONG_BREAK:
            return
        yield step
        if any(event.audience == "table" for event in step.events):
            earliest_told = step.at


def recap(game: Game, world: BaseWorld, newest_first: Iterable[Step[Event]], everything: bool) -> Retelling:
    """Returns the recap of this evening, or with `everything` of the whole campaign."""
    steps = newest_first if everything else _since_the_last(newest_first)
    chronicle = Chronicle(game)
    names = short_names(known_world(world, game.rules, AUDIENCE).cast())
    for told in reversed(list(told_to(AUDIENCE, world, steps))):
        chronicle.take_step(told.events, told.calling(names).view)
    chapters = [(chapter.title or say("Meanwhile"), chapter.lines()) for chapter in chronicle.chapters]
    chapters.append((say("The party now"), _party_now(game, world)))
    return Retelling(world.name, [(title, lines) for title, lines in chapters if lines])


def _party_now(game: Game, world: BaseWorld) -> list[str]:
    known = known_world(world, game.rules, AUDIENCE)
    view = FightView(game, world, known, AUDIENCE)
    lines = []
    for person in known.cast():
        if person.side == PARTY:
            state = [game.display.wounds_in_words(known, person), *map(term, view.conditions(person.id))]
            lines.append(f"{called(person.name)}: {term('dead') if person.dead else ', '.join(state)}.")
    return lines


def as_markdown(told: Retelling) -> str:
    blocks = [f"# {as_text(told.campaign)}"]
    for title, lines in told.chapters:
        blocks += [f"## {title}", "\n".join(f"- {as_text(line)}" for line in lines)]
    return "\n\n".join(blocks) + "\n"


def as_reading(told: Retelling, path: str) -> Reading:
    """Returns the recap for the screen, under the path of its file if the reader may know that."""
    lines: list[Line] = []
    if path:
        lines += [[(say("The recap is in {path}", path=path), "dim")], []]
    for title, texts in told.chapters:
        lines += [[(title, "strong")], *([(text, "")] for text in texts), []]
    return Reading(say("Recap"), lines[:-1])
