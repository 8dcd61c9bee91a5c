"""Whom a fighter that the app plays goes for on a map, where not every foe can be got at."""

from collections.abc import Callable, Iterable
from math import inf

from engine.fight import places
from engine.fight.geometry import Geometry
from engine.world import NOBODY, BaseWorld, Person, Spot


def _nearest_first(world: BaseWorld, here: Spot, foes: Iterable[Person]) -> dict[int, Spot]:
    """Returns the spots of those of the foes that are placed."""
    between = places.geometry(world).between
    combatants = world.combatants
    found = [(between(here, spot), foe.id, spot) for foe in foes if (spot := combatants[foe.id].place) is not None]
    found.sort()
    return {foe: spot for _, foe, spot in found}


def open_foes(world: BaseWorld, who: int) -> list[Person]:
    """Returns the foes who stand and are not hidden."""
    side = world.people[who].side
    return [foe for foe in world.fighters() if foe.side != side and not (foe.hidden or world.is_out(foe))]


def at_hand(world: BaseWorld, who: int, foes: list[Person], pick: Callable[[list[Person]], Person]) -> Person:
    """Returns the foe that `pick` takes of those that are best placed to be attacked. It gets the nearest first.

    They are those within reach, or else those in sight that can be got to, or else the nearest that can.
    """
    here = places.place_of(world, who)
    spots = {} if here is None else _nearest_first(world, here, foes)
    if here is None or not spots:
        return pick(foes)
    space = places.geometry(world)
    people = world.people
    if in_reach := [people[foe] for foe, spot in spots.items() if space.between(here, spot) <= 1]:
        return pick(in_reach)
    has_a_way = space.way_finder(world, who)
    in_sight = [foe for foe, spot in spots.items() if space.has_sight(here, spot)]
    untried = [people[foe] for foe in in_sight]
    while untried:  # Ways are slow to find, so only those that are picked are tried.
        picked = pick(untried)
        if has_a_way(spots[picked.id]):
            return picked
        untried = [foe for foe in untried if foe is not picked]
    round_a_corner = (foe for foe, spot in spots.items() if foe not in in_sight and has_a_way(spot))
    return people[next(round_a_corner, NOBODY) or next(iter(in_sight or spots))]


def instead_of(world: BaseWorld, who: int, target: int) -> int:
    """Returns the target, or if others bar the way to it the nearest foe that can be got to.

    With none, it is the nearest in sight, such as the one who holds a doorway.
    """
    placed = places.spots_of(world, who, target) if places.has_map(world) else None
    if placed is None:
        return target
    space, here, there = placed
    has_a_way = space.way_finder(world, who)
    if has_a_way(there):
        return target
    others = _nearest_first(world, here, open_foes(world, who)).items()
    found = next((foe for foe, spot in others if foe != target and has_a_way(spot)), NOBODY)
    return found or next((foe for foe, spot in others if space.has_sight(here, spot)), target)


def clearest_shot(world: BaseWorld, who: int, target: int) -> int:
    """Returns the target if nothing is in the line of fire, or else the nearest foe with the fewest in the way."""
    placed = places.spots_of(world, who, target) if places.has_map(world) else None
    if placed is None:
        return target
    space, here, there = placed
    fewest = _in_the_way(world, space, here, there)
    if not fewest:
        return target
    best = target
    for foe, spot in _nearest_first(world, here, open_foes(world, who)).items():
        count = fewest if foe == target else _in_the_way(world, space, here, spot)
        if not count:
            return foe
        if count < fewest:
            best = foe
            fewest = count
    return best


def _in_the_way(world: BaseWorld, space: Geometry, here: Spot, there: Spot) -> float:
    return space.obstruction(world, here, there).fighters if space.has_sight(here, there) else inf


def first_spot_with_sight(world: BaseWorld, who: int, target: int, most: float) -> Spot | None:
    """Returns the first free spot from which the target is seen, on a walk of that length toward it."""
    held = {world.combatants[other].place for other in world.standing()}
    way = places.planned_walk(world, who, target, 0, most).way
    return next((spot for spot in way if spot not in held and places.has_sight_of_spot(world, target, spot)), None)
