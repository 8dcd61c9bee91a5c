"""Whom a fighter that the app plays goes for on a map, where not every foe can be got at."""

from collections.abc import Sequence

from engine.fight import places
from engine.fight.geometry import NO_WAY
from engine.world import BaseWorld, Person


def is_cut_off(world: BaseWorld, who: int, target: int) -> bool:
    """Whether there is no way to get within reach of the target."""
    return places.has_map(world) and places.gap_to_reach(world, who, target) >= NO_WAY


def at_hand(world: BaseWorld, who: int, foes: Sequence[Person]) -> list[Person]:
    """Returns those of the foes that are best placed to be attacked, the nearest first.

    They are those within reach, or else those in sight that can be got to, or else the nearest that can.
    """
    if not places.are_placed(world, who, who):
        return list(foes)
    nearest_first = sorted(foes, key=lambda foe: places.distance(world, who, foe.id) or NO_WAY)
    placed = [foe for foe in nearest_first if places.are_placed(world, who, foe.id)]
    if in_reach := [foe for foe in placed if not places.is_out_of_reach(world, who, foe.id)]:
        return in_reach
    in_sight = [foe for foe in placed if places.has_sight(world, who, foe.id)]
    if with_a_way := [foe for foe in in_sight if not is_cut_off(world, who, foe.id)]:
        return with_a_way
    if round_a_corner := next((foe for foe in placed if not is_cut_off(world, who, foe.id)), None):
        return [round_a_corner]
    return in_sight or nearest_first


def instead_of(world: BaseWorld, who: int, target: int) -> int:
    """Returns the target, or if there is no way to it another foe to which there is one."""
    if not is_cut_off(world, who, target):
        return target
    side = world.people[who].side
    standing = (world.people[other] for other in world.standing())
    foes = at_hand(world, who, [foe for foe in standing if foe.side != side and not foe.hidden])
    return foes[0].id if foes and not is_cut_off(world, who, foes[0].id) else target
