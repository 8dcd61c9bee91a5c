"""What makes a shot or a throw harder or easier (F16 to F22)."""

from math import ceil

from engine.events import Modifier
from games.fusion.rules.combat.actions import live_actions, weapon_for
from games.fusion.rules.sheet import House, Weapon
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld

MOST_MOVING = 2


def cover_grades(percent: int) -> int:
    return sum(percent >= step for step in (50, 75, 90))


def range_grades(house: House, distance: float, reach: float) -> int:
    multiples = max(1, ceil(round(distance / reach, 9)))
    return multiples - 1 if house.range_steps == "multiples" else (multiples - 1).bit_length()


def distance_between(one: Character, other: Character) -> float | None:
    return one.distances.get(other.id, other.distances.get(one.id))


def set_distance(scene: FusionScene, who: int, other: int, meters: float) -> None:
    holder, far_end = (other, who) if who in scene.people[other].distances else (who, other)
    scene.change(holder, distances={**scene.people[holder].distances, far_end: meters})


def shot_modifiers(
    world: FusionWorld, shooter: Character, action: Declared, weapon: Weapon, shot: int, dodged: int
) -> list[Modifier]:
    """For shot number `shot`, from 0, at a target whose dodge has `dodged` net sixes."""
    target = world.people[action.target]
    modifiers = []
    if target.cover and (grades := cover_grades(target.cover)):
        modifiers.append(Modifier(f"cover {target.cover}%", -grades))
    moving = max(action.moving, min(dodged, MOST_MOVING))
    if moving:
        modifiers.append(Modifier("target moving" if moving == action.moving else "target's dodge", -moving))
    distance = distance_between(shooter, target)
    if distance is not None:
        if weapon.point_blank and distance <= weapon.point_blank and not moving:
            modifiers.append(Modifier("point blank", 1))
        if weapon.range and (grades := range_grades(world.house, distance, weapon.range)):
            modifiers.append(Modifier(f"range {distance:g} m", -grades))
    if (lacking := weapon.strength - shooter.sheet.attributes.get("STY", 0)) > 0:
        modifiers.append(Modifier(f"needs STY {weapon.strength}", -lacking))
    if action.shots > 1:
        modifiers.append(Modifier(f"for {action.shots} shots", 1 - action.shots))
    if shot == 0 and shooter.aimed_at == target.id and _is_first_shooting(world, shooter, action):
        modifiers.append(Modifier("aim", 1))
    return modifiers


def _is_first_shooting(world: FusionWorld, shooter: Character, action: Declared) -> bool:
    for _, earlier in live_actions(world, shooter):
        weapon = weapon_for(world.house, shooter, earlier)
        if earlier.kind == "attack" and weapon and weapon.kind != "melee":
            return earlier is action
    return False
