"""Where fighters stand, and all that follows from it. The games ask here, and never know if it is a line or a map."""

from collections.abc import Iterable
from functools import lru_cache

from engine.events import Moved
from engine.fight.geometry import UNOBSTRUCTED, Geometry, Obstruction, Walk
from engine.fight.line import LINE
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.world import ASLEEP, NOBODY, PARTY, BaseWorld, Spot


def geometry(world: BaseWorld) -> Geometry:
    fight = world.fight
    return _geometry_of(fight.map) if fight else LINE


@lru_cache(maxsize=4)
def _geometry_of(ground: str) -> Geometry:
    if not ground:
        return LINE
    from engine.fight.hexes.geometry import geometry_of  # A fight with no map loads none of it.

    return geometry_of(ground)


def has_map(world: BaseWorld) -> bool:
    return world.fight is not None and bool(world.fight.map)


def place_of(world: BaseWorld, who: int) -> Spot | None:
    fight = world.fight
    return fight.combatants[who].place if fight is not None and who in fight.combatants else None


def spots_of(world: BaseWorld, one: int, other: int) -> tuple[Geometry, Spot, Spot] | None:
    """Returns the space and the spots of two fighters, or None unless both are placed."""
    fight = world.fight
    if fight is None or one not in fight.combatants or other not in fight.combatants:
        return None
    here = fight.combatants[one].place
    there = fight.combatants[other].place
    return None if here is None or there is None else (_geometry_of(fight.map), here, there)


def are_placed(world: BaseWorld, one: int, other: int) -> bool:
    return spots_of(world, one, other) is not None


def check_placed(world: BaseWorld, *people: int) -> None:
    for who in people:
        if who != NOBODY and place_of(world, who) is None:
            name = world.people[who].name
            example = "D3" if has_map(world) else "10"
            raise Refusal(
                say("{who} has no place yet; give one first, like {who} place {spot}", who=name, spot=example)
            )


def is_hex(spot: Spot | None) -> bool:
    return isinstance(spot, str)


def spot_name(spot: Spot) -> str:
    """Returns a spot as it is written: `D3`, `2.5` or `−4`."""
    return spot if isinstance(spot, str) else f"{spot:g}".replace("-", "−")


# Distance, sight and reach


def distance(world: BaseWorld, one: int, other: int) -> float | None:
    """Returns the distance between two fighters, which is at least 1 unless the GM has given it."""
    fight = world.fight
    if fight is None or one not in fight.combatants or other not in fight.combatants:
        return None
    here = fight.combatants[one]
    there = fight.combatants[other]
    if other in here.distances:
        return here.distances[other]
    if one in there.distances or here.place is None or there.place is None:
        return there.distances.get(one)
    length = _geometry_of(fight.map).between(here.place, there.place)
    return length if length > 1 else 1


def distance_from(world: BaseWorld, spot: Spot, who: int) -> float | None:
    """Returns how far from a spot someone stands, which may be 0. None if they are not placed."""
    place = place_of(world, who)
    return None if place is None else geometry(world).between(spot, place)


def lacks_distance(world: BaseWorld, who: int, target: int) -> bool:
    """Whether a shot would have no distance though others in the fight have one."""
    return distance(world, who, target) is None and any(
        combatant.place is not None or combatant.distances for combatant in world.combatants.values()
    )


def set_distance(scene: BaseScene, who: int, other: int, length: float) -> None:
    holder, far_end = (other, who) if who in scene.combatants[other].distances else (who, other)
    scene.change_combatant(holder, distances={**scene.combatants[holder].distances, far_end: length})


def has_sight(world: BaseWorld, who: int, target: int) -> bool:
    """Whether no wall or shut door is between them (M3)."""
    if spots := spots_of(world, who, target):
        space, here, there = spots
        return space.has_sight(here, there)
    return True


def has_sight_of_spot(world: BaseWorld, who: int, spot: Spot) -> bool:
    here = place_of(world, who)
    return here is None or geometry(world).has_sight(here, spot)


def check_sight(world: BaseWorld, who: int, target: int) -> None:
    if not has_sight(world, who, target):
        names = {"who": world.people[who].name, "target": world.people[target].name}
        raise Refusal(say("{who} has no sight of {target}; type {who} close {target}", **names))


def obstruction(world: BaseWorld, who: int, target: int) -> Obstruction:
    """Returns what is in the way of a shot or a throw (M4)."""
    if spots := spots_of(world, who, target):
        space, here, there = spots
        return space.obstruction(world, here, there)
    return UNOBSTRUCTED


def melee_reach(world: BaseWorld, reach: int = 1) -> int:
    """Returns the farthest that a melee attack goes. `reach`, here and below, is the weapon's in hexes (M6)."""
    return geometry(world).melee_reach(reach)


def is_out_of_reach(world: BaseWorld, who: int, target: int, reach: int = 1) -> bool:
    """A range alone, with no places, keeps nobody from striking."""
    spots = spots_of(world, who, target)
    if spots is None:
        return False
    space, here, there = spots
    if (distance(world, who, target) or 0) > space.melee_reach(reach):
        return True
    return reach > 1 and not space.has_sight(here, there)


def is_near(world: BaseWorld, who: int, target: int) -> bool:
    """Whether they are within plain melee reach, as far as their distance is known."""
    length = distance(world, who, target)
    return length is None or length <= 1 or length <= melee_reach(world)


def gap_to_reach(world: BaseWorld, who: int, target: int, reach: int = 1) -> float:
    """Returns how much moving it takes to get within melee reach. It is 0 where their distance is not known."""
    if has_map(world) and is_out_of_reach(world, who, target, reach):
        detour = geometry(world).detour(world, who, target, reach)
        if detour is not None:
            return detour
    return max(0, (distance(world, who, target) or 0) - melee_reach(world, reach))


# What the party sees (M9)


def has_fog(world: BaseWorld) -> bool:
    fight = world.fight
    return fight is not None and bool(fight.map) and fight.fog


def eyes_of_the_party(world: BaseWorld) -> list[Spot]:
    """Returns where the conscious members of the party stand."""
    party = ((world.people[who], place) for who, place in _placed(world).items() if world.people[who].side == PARTY)
    return [place for person, place in party if not (person.down or ASLEEP in person.conditions)]


def is_in_the_partys_sight(world: BaseWorld, who: int) -> bool:
    """Whether fog leaves a fighter visible. A newcomer is not until they are placed, unless nobody is."""
    person = world.people[who]
    if person.side == PARTY or not has_fog(world):
        return True
    place = place_of(world, who)
    if place is None:
        return not (person.fog and _placed(world))
    space = geometry(world)
    return any(space.has_sight(eye, place) for eye in eyes_of_the_party(world))


def is_in_view(world: BaseWorld, who: int) -> bool:
    """Whether a fighter is neither hidden nor in the fog."""
    return not world.people[who].hidden and is_in_the_partys_sight(world, who)


# Areas (U30, M8)


def check_area(world: BaseWorld, center: Spot | None, named: Iterable[int]) -> None:
    """Refuses a center within a wall, and anyone who is named as caught though their place decides that."""
    if center is None:
        return
    if not geometry(world).can_stand_on(center):
        raise Refusal(say("{hex} is a wall or a shut door; aim in front of it", hex=spot_name(center)))
    for who in named:
        if place_of(world, who) is not None:
            name = world.people[who].name
            raise Refusal(say("Where {who} stands decides whether it catches them; leave also out", who=name))


def caught_in_area(world: BaseWorld, center: Spot, radius: float) -> list[int]:
    """Returns those who are less than `radius` from the center and in sight of it, fallen or not."""
    space = geometry(world)
    return [
        who
        for who, place in _placed(world).items()
        if space.between(center, place) < radius and space.has_sight(center, place)
    ]


def caught_in_cone(
    world: BaseWorld, who: int, target: int, length: float, width: float, spot: Spot | None = None
) -> list[int]:
    """Returns the others in a cone from `who` toward the target, or with NOBODY toward `spot`, fallen or not."""
    apex = place_of(world, who)
    toward = place_of(world, target) if target else spot
    if apex is None or toward is None:
        return []
    space = geometry(world)
    others = {other: place for other, place in _placed(world).items() if other != who}
    return [other for other, place in others.items() if space.is_in_cone(place, apex, toward, length, width)]


def scattered(world: BaseWorld, who: int, spot: Spot, die: int, distance: float) -> Spot:
    """Returns where that one's miss lands, when it was aimed at the spot and the die shows 1 to 6."""
    origin = place_of(world, who)
    return geometry(world).scattered(spot if origin is None else origin, spot, die, distance)


def _placed(world: BaseWorld) -> dict[int, Spot]:
    return {who: each.place for who, each in world.combatants.items() if each.place is not None}


# Moving


def put(scene: BaseScene, who: int, place: Spot | None) -> None:
    """Has someone stand at a place, which must be free. Any range given for them holds no longer."""
    scene.change_combatant(who, place=place, distances={})
    for other, combatant in scene.combatants.items():
        if who in combatant.distances:
            scene.change_combatant(other, distances={k: v for k, v in combatant.distances.items() if k != who})


def put_near(scene: BaseScene, who: int, spot: Spot) -> Spot | None:
    """Puts someone at a spot, or on a map at the nearest hex that is free (M1). Returns where."""
    place = geometry(scene.world).room_at(scene.world, who, spot)
    put(scene, who, place)
    return place


def make_room(scene: BaseScene) -> None:
    """Moves aside, on a map, whoever is in a wall, or has got up in a hex that another holds (M1)."""
    if not has_map(scene.world):
        return
    space = geometry(scene.world)
    held = set()
    for who, place in _placed(scene.world).items():
        holds_it = not scene.world.is_out(scene.people[who])
        if not space.can_stand_on(place) or (holds_it and place in held):
            put_near(scene, who, place)
        elif holds_it:
            held.add(place)


def push(scene: BaseScene, who: int, away_from: int, length: float) -> None:
    """Moves someone straight away from another, if both are placed."""
    there = place_of(scene.world, away_from)
    if there is not None and place_of(scene.world, who) is not None:
        put(scene, who, geometry(scene.world).pushed(scene.world, who, there, length))


def retreat_from(world: BaseWorld, who: int, attacker: int) -> Spot | None:
    """Returns where a retreat would end, or None if they are not placed or there is no room for one (M6)."""
    if spots := spots_of(world, who, attacker):
        space, _, there = spots
        return space.retreat(world, who, there)
    return None


def step_into_reach(world: BaseWorld, who: int, target: int, reach: int) -> Walk | None:
    """Returns a step of one hex after which the target is within reach, if there is one (M6)."""
    there = place_of(world, target)
    end = None if there is None else geometry(world).step_into_reach(world, who, there, reach)
    return None if end is None else Walk(end, 1, (str(end),))


def planned_walk(world: BaseWorld, who: int, target: int, goal: Spot, most: float) -> Walk:
    """Returns the walk of someone placed: up to a placed target, or with NOBODY toward `goal`."""
    return geometry(world).walk(world, who, target, goal, most)


def check_way(world: BaseWorld, who: int, goal: Spot) -> None:
    """Refuses a goal to which someone has no way, and says what bars it (M5)."""
    check_placed(world, who)
    unseen: list[Spot] = []
    if has_map(world) and world.people[who].side == PARTY:  # A refusal would give an ambush away.
        unseen = [place for other, place in _placed(world).items() if not is_in_view(world, other)]
    geometry(world).check_way(world, who, goal, unseen)


def would_move(world: BaseWorld, who: int, target: int, most: float) -> bool:
    """Whether a walk of that length toward the target would take someone anywhere."""
    return are_placed(world, who, target) and planned_walk(world, who, target, 0, most).length > 0


def walk(scene: BaseScene, who: int, target: int, goal: Spot, most: float) -> float:
    """Makes the walk that `planned_walk` tells of, and returns the distance covered."""
    return take_walk(scene, who, planned_walk(scene.world, who, target, goal, most), target)


def take_walk(scene: BaseScene, who: int, planned: Walk, target: int = NOBODY) -> float:
    """Moves someone, who then faces the way of their last step (M7). Returns the distance covered."""
    if planned.way and scene.fight.has_facing:
        last_but_one = (scene.combatants[who].place or "", *planned.way)[-2]
        scene.change_combatant(who, facing=geometry(scene.world).direction(last_but_one, planned.end))
    if planned.length or target:
        put(scene, who, planned.end)
    scene.tell(Moved(who, planned.end, planned.length, planned.way, other=target))
    return planned.length


def is_in_reach_after_walk(world: BaseWorld, who: int, victim: int, *, target: int, goal: Spot, most: float) -> bool:
    """Whether a walk, as `planned_walk` takes it, ends within melee reach of where `victim` stands now."""
    end = planned_walk(world, who, target, goal, most).end
    return (distance_from(world, end, victim) or 0) <= melee_reach(world)


def has_sight_after_walk(world: BaseWorld, who: int, victim: int, *, target: int, goal: Spot, most: float) -> bool:
    """Whether a walk, as `planned_walk` takes it, ends in sight of where `victim` stands now."""
    return has_sight_of_spot(world, victim, planned_walk(world, who, target, goal, most).end)


def is_on_the_way(world: BaseWorld, who: int, goal: Spot) -> bool:
    """Whether a `go` that has just been made lasts for another turn, which it does only on a map."""
    return has_map(world) and not has_arrived(world, who, NOBODY, goal)


def can_get_nearer(world: BaseWorld, who: int, goal: Spot, most: float) -> bool:
    """Whether a walk of that length toward the goal would take someone anywhere."""
    return place_of(world, who) is not None and planned_walk(world, who, NOBODY, goal, most).length > 0


def has_arrived(world: BaseWorld, who: int, target: int, goal: Spot) -> bool:
    """Whether a walk, as `planned_walk` takes it, has no farther to go."""
    if not are_placed(world, who, target or who):
        return False
    return not planned_walk(world, who, target, goal, most=float("inf")).length
