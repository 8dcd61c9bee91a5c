"""The map as one seat may see it: the ground, who stands on it, and what a typed command would do there."""

from collections.abc import Iterable, Sequence
from itertools import chain
from string import ascii_letters, digits
from typing import Literal, NamedTuple

from engine.fight import places
from engine.fight.hexes import grid, sight
from engine.fight.hexes.geometry import geometry_of, hex_of
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import LOW, Ground, ground_of
from engine.speech import called
from engine.text import without_accents
from engine.world import NOBODY, PARTY, BaseWorld, Person
from referee.sketch import Sketch

Mark = Literal["way", "end", "line", "area", "aim", "cursor"]

_SPARE_LETTERS = [letter for letter in ascii_letters.swapcase() + digits[1:] + "@$%&" if letter != LOW]


class Pawn(NamedTuple):
    """A fighter on the map."""

    who: int
    letter: str
    at: Hex
    facing: str = ""
    is_party: bool = False
    is_out: bool = False
    is_unseen: bool = False
    """To the GM, that the players do not see them."""


class MapView(NamedTuple):
    """A map, ready to be drawn."""

    ground: Ground
    pawns: tuple[Pawn, ...] = ()
    lit: frozenset[Hex] = frozenset()
    """Under fog, what the party sees just now."""


def letters_for(names: Sequence[str]) -> list[str]:
    """Returns a letter for each name: a copy's number or the initial if it is free, and else the next that is."""
    letters: dict[int, str] = {}
    taken = {LOW}
    wishes = [_wished_for(name) for name in names]
    first_wishes = [(position, wish[:1]) for position, wish in enumerate(wishes)]
    for position, choices in chain(first_wishes, enumerate([*wish, *_SPARE_LETTERS] for wish in wishes)):
        letter = next((each for each in choices if each not in taken), "")
        if letter and position not in letters:
            letters[position] = letter
            taken.add(letter)
    return [letters.get(position, "&") for position in range(len(names))]


def _wished_for(name: str) -> list[str]:
    own = [char for char in without_accents(name) if char in ascii_letters]
    _, _, number = name.rpartition(" ")
    numeral = [number] if len(number) == 1 and number in digits else []
    return [*numeral, *(char.upper() for char in own[:1]), *(char.lower() for char in own)]


def _pawn(world: BaseWorld, person: Person, letter: str) -> Pawn:
    combatant = world.combatants[person.id]
    return Pawn(
        who=person.id,
        letter=letter,
        at=hex_of(combatant.place),
        facing=combatant.facing,
        is_party=person.side == PARTY,
        is_out=world.is_out(person),
        is_unseen=person.hidden or bool(person.fog),
    )


def map_view(world: BaseWorld, has_fog: bool) -> MapView:
    """Returns the running fight's map. `world` is as the seat knows it."""
    assert world.fight
    ground = ground_of(world.fight.map)
    placed = [person for person in world.fighters() if world.combatants[person.id].place is not None]
    # The secret come last, so that players have the same letters as the GM wherever they can.
    placed.sort(key=lambda person: (person.side != PARTY, person.is_secret))
    letters = letters_for([called(person.name) for person in placed])
    pawns = tuple(_pawn(world, person, letter) for person, letter in zip(placed, letters, strict=True))
    eyes = places.eyes_of_the_party(world) if has_fog else []
    lit = frozenset(chain.from_iterable(sight.field_of_view(ground, hex_of(eye)) for eye in eyes))
    return MapView(ground, pawns, lit)


def marks_of(sketch: Sketch, world: BaseWorld) -> dict[Hex, Mark]:
    """Returns what to draw on each hex of a sketch. The one that matters most comes last."""
    assert world.fight
    marks: dict[Hex, Mark] = dict.fromkeys(map(hex_of, sketch.hexes), "area")
    origin = sketch.origin or (places.place_of(world, sketch.who) if sketch.who != NOBODY else None)
    if sketch.walk and sketch.walk.way:
        marks |= dict.fromkeys(map(hex_of, sketch.walk.way), "way")
        origin = sketch.walk.end
        marks[hex_of(origin)] = "end"
    if sketch.aim is None:
        return marks
    space = geometry_of(world.fight.map)
    if origin is not None and (best := space.best_line(world, origin, sketch.aim)):
        marks |= dict.fromkeys(map(hex_of, best[0]), "line")
    aim = hex_of(sketch.aim)
    marks |= dict.fromkeys(_area(space.ground, sketch, aim if origin is None else hex_of(origin), aim), "area")
    marks.pop(aim, None)
    marks[aim] = "aim"
    return marks


def _area(ground: Ground, sketch: Sketch, origin: Hex, aim: Hex) -> Iterable[Hex]:
    """Returns the hexes on which someone would be caught (M8)."""
    if sketch.cone:
        inside = (at for at in sight.field_of_view(ground, origin) if grid.is_in_cone(at, origin, aim, *sketch.cone))
    elif sketch.radius:
        inside = (at for at in sight.field_of_view(ground, aim) if grid.distance(aim, at) < sketch.radius)
    else:
        return ()
    return filter(ground.can_enter, inside)
