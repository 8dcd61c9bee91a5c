"""Places on one line, the distances between them (T1), and moving along it (T2)."""

from engine.events import Moved
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.world import NOBODY, BaseWorld

REACH = 2
"""The farthest that a melee attack goes."""


def distance(world: BaseWorld, one: int, other: int) -> float | None:
    combatants = world.combatants
    if one not in combatants or other not in combatants:
        return None
    here = combatants[one]
    there = combatants[other]
    given = here.distances.get(other, there.distances.get(one))
    if given is not None or here.place is None or there.place is None:
        return given
    return max(1, round(abs(here.place - there.place), 3))


def place_of(world: BaseWorld, who: int) -> float | None:
    combatant = world.combatants.get(who)
    return combatant.place if combatant else None


def distance_to(world: BaseWorld, who: int, place: float) -> float:
    """Returns how far someone who is placed stands from a place."""
    return abs(place - (place_of(world, who) or 0))


def are_placed(world: BaseWorld, one: int, other: int) -> bool:
    return place_of(world, one) is not None and place_of(world, other) is not None


def is_out_of_reach(world: BaseWorld, who: int, target: int) -> bool:
    """A range alone, with no places, keeps nobody from striking."""
    if place_of(world, who) is None:
        return False
    return place_of(world, target) is not None and (distance(world, who, target) or 0) > REACH


def gap_to_reach(world: BaseWorld, who: int, target: int) -> float:
    """Returns how much too far apart they are for melee. It is 0 where their distance is not known."""
    return max(0, (distance(world, who, target) or 0) - REACH)


def lacks_distance(world: BaseWorld, who: int, target: int) -> bool:
    """Whether a shot would have no distance though others in the fight have one."""
    return distance(world, who, target) is None and any(
        combatant.place is not None or combatant.distances for combatant in world.combatants.values()
    )


def check_placed(world: BaseWorld, *people: int) -> None:
    for who in people:
        if who != NOBODY and place_of(world, who) is None:
            name = world.people[who].name
            raise Refusal(f"{name} has no place yet; give one first, like {name} place 10")


def set_distance(scene: BaseScene, who: int, other: int, length: float) -> None:
    holder, far_end = (other, who) if who in scene.combatants[other].distances else (who, other)
    scene.change_combatant(holder, distances={**scene.combatants[holder].distances, far_end: length})


def put(scene: BaseScene, who: int, place: float | None) -> None:
    """Any range given for them holds no longer."""
    scene.change_combatant(who, place=place, distances={})
    for other, combatant in scene.combatants.items():
        if who in combatant.distances:
            scene.change_combatant(other, distances={k: v for k, v in combatant.distances.items() if k != who})


def reached(world: BaseWorld, who: int, target: int, goal: float, most: float) -> float:
    """Where someone placed gets to: toward a placed target and 1 short of it, or with NOBODY toward `goal`."""
    start = place_of(world, who) or 0
    gap = ((place_of(world, target) or 0) if target else goal) - start
    length = min(most, max(0, abs(gap) - 1) if target else abs(gap))
    return round(start + (length if gap > 0 else -length), 3)


def would_move(world: BaseWorld, who: int, target: int, most: float) -> bool:
    """Whether a walk of that length toward the target would take someone anywhere."""
    return are_placed(world, who, target) and reached(world, who, target, 0, most) != place_of(world, who)


def push(scene: BaseScene, who: int, away_from: int, length: float) -> None:
    """Moves someone straight away from another, if both are placed."""
    here = place_of(scene.world, who)
    there = place_of(scene.world, away_from)
    if here is not None and there is not None:
        direction = 1 if here >= there else -1
        put(scene, who, round(here + direction * length, 3))


def walk(scene: BaseScene, who: int, target: int, goal: float, most: float) -> float:
    """Returns the distance covered."""
    place = reached(scene.world, who, target, goal, most)
    covered = round(abs(place - (place_of(scene.world, who) or 0)), 3)
    if covered or target:
        put(scene, who, place)
    scene.tell(Moved(who, place, covered, other=target))
    return covered


def is_in_reach_after_walk(world: BaseWorld, who: int, victim: int, *, target: int, goal: float, most: float) -> bool:
    """Whether a walk, as `reached` takes it, ends within melee reach of where `victim` stands now."""
    return abs(reached(world, who, target, goal, most) - (place_of(world, victim) or 0)) <= REACH


def has_arrived(world: BaseWorld, who: int, target: int, goal: float) -> bool:
    """Whether a walk, as `reached` takes it, has no farther to go."""
    return reached(world, who, target, goal, most=float("inf")) == place_of(world, who)
