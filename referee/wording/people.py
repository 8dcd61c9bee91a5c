"""People in a few words: their names, and the notes on them."""

from collections.abc import Sequence

from engine.speech import called
from engine.text import listed
from engine.world import BaseWorld, Person
from referee.wording.lines import Line


def names_of(people: Sequence[Person]) -> str:
    """Lists their names, briefly enough for a preview."""
    return listed([person.name for person in people], most=3)


def notes_of(world: BaseWorld, people: list[Person], of_the_fight: bool) -> list[Line]:
    """Returns the GM's notes on those people, once for each kind, and first perhaps on the running fight."""
    titled = [(world.fight.name, world.fight.notes)] if world.fight and of_the_fight else []
    titled += dict.fromkeys((called(person.kind or person.name), person.notes) for person in people)
    lines: list[Line] = []
    for title, notes in titled:
        if notes:
            first, *others = notes.split("\n")
            lines.append([(f"{title}: ", "strong"), (first, "")])
            lines += [[(text, "")] for text in others]
    return lines
