"""Moves that are said from where someone stands, like `back 2` or `east 3`, as the spot that they lead to."""

from engine import limits
from engine.fight import places
from engine.world import BaseWorld, Person, Spot

_RISE_AND_RUN = {
    "east": (0, 1),
    "west": (0, -1),
    "north": (-1, 0),
    "south": (1, 0),
}


def spot_at(world: BaseWorld, person: Person, heading: str, length: float) -> Spot | None:
    """Returns where that move would end, or None if it has no clear meaning here. Ahead is toward the nearest foe."""
    here = places.place_of(world, person.id)
    if here is None:
        return None
    if heading in _RISE_AND_RUN:
        return _by_the_compass(here, heading, int(length)) if isinstance(here, str) else None
    foe = _nearest_foe(world, person)
    there = places.place_of(world, foe.id) if foe else None
    if foe is None or there is None:
        return None
    if heading == "back":
        return places.geometry(world).pushed(world, person.id, there, length)
    return places.planned_walk(world, person.id, foe.id, there, length).end


def doorstep(world: BaseWorld, person: Person) -> str | None:
    """Returns the hex before the nearest shut door, if they stand on a map that has one."""
    here = places.place_of(world, person.id)
    if not (isinstance(here, str) and world.fight):
        return None
    from engine.fight.hexes import doorways, grid  # A fight with no map loads no hexes.
    from engine.fight.hexes.ground import SHUT_DOOR, ground_of

    ground = ground_of(world.fight.map)
    door = doorways.nearest_door(ground, grid.hex_named(here), SHUT_DOOR)
    before = None if door is None else doorways.threshold(ground, grid.hex_named(here), door)
    return None if before is None else grid.name_of(before)


def _nearest_foe(world: BaseWorld, person: Person) -> Person | None:
    standing = (world.people[who] for who in world.standing())
    foes = [other for other in standing if other.side != person.side and not other.hidden]
    placed = [foe for foe in foes if places.are_placed(world, person.id, foe.id)]
    return min(placed, key=lambda foe: places.distance(world, person.id, foe.id) or 0, default=None)


def _by_the_compass(here: str, heading: str, length: int) -> str | None:
    from engine.fight.hexes import grid  # A fight with no map loads no hexes.

    column, row = grid.column_and_row(grid.hex_named(here))
    rise, run = _RISE_AND_RUN[heading]
    column += run * length
    row += rise * length
    is_on_a_map = 0 <= column < limits.MAP_SIDE and 0 <= row < limits.MAP_SIDE
    return f"{grid.column_letters(column)}{row + 1}" if is_on_a_map else None
