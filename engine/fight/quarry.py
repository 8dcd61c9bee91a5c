"""Whom a fighter that the app plays goes for on a map, where not every foe can be got at."""

from collections.abc import Sequence
from itertools import chain
from math import inf

from engine.fight import places
from engine.world import NOBODY, BaseWorld, Person


def _by_distance(world: BaseWorld, who: int, foes: Sequence[Person]) -> dict[int, float]:
    """Returns the distance to each of the foes that is placed, the nearest first."""
    here = places.place_of(world, who)
    if here is None:
        return {}
    between = places.geometry(world).between
    combatants = world.combatants
    distances = [(between(here, spot), foe.id) for foe in foes if (spot := combatants[foe.id].place) is not None]
    return {foe: distance for distance, foe in sorted(distances)}


def _foes_by_distance(world: BaseWorld, who: int) -> dict[int, float]:
    """Like `_by_distance`, for all the foes who stand and are not hidden."""
    side = world.people[who].side
    foes = [foe for foe in world.fighters() if foe.side != side and not (foe.hidden or world.is_out(foe))]
    return _by_distance(world, who, foes)


def at_hand(world: BaseWorld, who: int, foes: Sequence[Person]) -> list[Person]:
    """Returns those of the foes that are best placed to be attacked, the nearest first.

    They are those within reach, or else those in sight that can be got to, or else the nearest that can.
    """
    distances = _by_distance(world, who, foes)
    if not distances:
        return list(foes)
    space = places.geometry(world)
    best = [foe for foe, distance in distances.items() if distance <= 1]
    if not best:
        in_sight = [foe for foe in distances if places.has_sight(world, who, foe)]
        best = list(space.those_with_a_way(world, who, in_sight))
        if not best:
            out_of_sight = [foe for foe in distances if foe not in in_sight]
            nearest_first = chain(space.those_with_a_way(world, who, out_of_sight), in_sight, distances)
            best = [next(nearest_first)]
    return [world.people[foe] for foe in best]


def instead_of(world: BaseWorld, who: int, target: int) -> int:
    """Returns the target, or if others bar the way to it the nearest foe that can be got to."""
    if not (places.has_map(world) and places.are_placed(world, who, target)):
        return target
    space = places.geometry(world)
    if target in space.those_with_a_way(world, who, [target]):
        return target
    others = _foes_by_distance(world, who)
    found = next(space.those_with_a_way(world, who, others), NOBODY)
    return found or _nearest_in_sight(world, who, list(others)) or target


def _nearest_in_sight(world: BaseWorld, who: int, nearest_first: Sequence[int]) -> int:
    """Returns whom to wait for when nobody can be got to, such as the one who holds a doorway."""
    return next((foe for foe in nearest_first if places.has_sight(world, who, foe)), NOBODY)


def clearest_shot(world: BaseWorld, who: int, target: int) -> int:
    """Returns the target if nothing is in the line of fire, or else the nearest foe with the fewest in the way."""
    if not (places.has_map(world) and places.are_placed(world, who, target)):
        return target
    best = target
    fewest = _in_the_way(world, who, target)
    for foe in _foes_by_distance(world, who) if fewest else ():
        count = fewest if foe == target else _in_the_way(world, who, foe)
        if not count:
            return foe
        if count < fewest:
            best = foe
            fewest = count
    return best


def _in_the_way(world: BaseWorld, who: int, target: int) -> float:
    return places.obstruction(world, who, target).fighters if places.has_sight(world, who, target) else inf
