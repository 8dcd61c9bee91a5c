"""Which way fighters face on a map, and from where an attack therefore comes (M7)."""

from engine.fight import places
from engine.fight.geometry import Arc
from engine.scene import BaseScene
from engine.world import PARTY, BaseWorld, Spot

SIDE_PENALTY = -2
"""What a defense against an attack from a side is at."""
_AT_FIRST = "e"


def has_facing(world: BaseWorld) -> bool:
    fight = world.fight
    return fight is not None and fight.has_facing and bool(fight.map)


def toward(world: BaseWorld, who: int, spot: Spot | None) -> str:
    """Returns the direction from someone to a spot, or nothing if there is none."""
    here = places.place_of(world, who)
    if here is None or spot is None:
        return ""
    return places.geometry(world).direction(here, spot)


def face_spot(scene: BaseScene, who: int, spot: Spot | None) -> None:
    direction = toward(scene.world, who, spot) if has_facing(scene.world) else ""
    if direction and direction != scene.combatants[who].facing:
        scene.change_combatant(who, facing=direction)


def face_target(scene: BaseScene, who: int, target: int) -> None:
    if scene.fight.map:
        face_spot(scene, who, places.place_of(scene.world, target))


def face_nearest_foe(scene: BaseScene, who: int) -> None:
    """Turns someone who has just been placed. The party turns to no foe that is a secret, since that would tell."""
    world = scene.world
    here = places.place_of(world, who)
    if here is None or not has_facing(world):
        return
    side = world.people[who].side
    foes = [other for other in world.standing() if world.people[other].side != side]
    if side == PARTY:
        foes = [foe for foe in foes if places.is_in_view(world, foe)]
    placed = [foe for foe in foes if places.place_of(world, foe) is not None]
    scene.change_combatant(who, facing=world.combatants[who].facing or _AT_FIRST, came_from="")
    if placed:
        face_target(scene, who, min(placed, key=lambda foe: places.distance_from(world, here, foe) or 0))


def arc_of(world: BaseWorld, attacker: int, target: int) -> Arc:
    """Returns from where the attack comes. Whoever has only just come round to the back counts as at a side."""
    placed = places.spots_of(world, attacker, target) if has_facing(world) else None
    if placed is None:
        return "front"
    space, here, there = placed
    faces = world.combatants[target].facing
    if not faces:
        return "front"
    arc = space.arc(here, there, faces)
    came_from = world.combatants[attacker].came_from
    if arc != "behind" or not came_from:
        return arc
    return arc if space.is_wholly_behind(came_from, there, faces) else "side"
