"""What makes a shot or a throw harder or easier (F16 to F22), and counting shots (T11)."""

from collections.abc import Sequence
from math import ceil

from engine.events import Modifier
from engine.fight import places
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.combat.actions import armed_for, live_actions
from games.fusion.rules.modifiers import term
from games.fusion.rules.sheet import House
from games.fusion.rules.state import BYSTANDER, Character, Declared, FusionScene, FusionWorld

MOST_MOVING = 2


def cover_grades(percent: int) -> int:
    return sum(percent >= step for step in (50, 75, 90))


def range_grades(house: House, distance: float, reach: float) -> int:
    multiples = max(1, ceil(round(distance / reach, 9)))
    return multiples - 1 if house.range_steps == "multiples" else (multiples - 1).bit_length()


def circumstances(
    house: House, armed: Armed, shots: int, cover: int, distance: float | None, moving: int = 0, dodged: int = 0
) -> list[Modifier]:
    """For a target whose dodge has `dodged` net sixes."""
    weapon, modifiers = armed.weapon, []
    if cover and (grades := cover_grades(cover)):
        modifiers.append(term("cover", -grades, str(cover)))
    if evading := (moving or dodged) and max(moving, min(dodged, MOST_MOVING)):
        modifiers.append(term("moving" if evading == moving else "dodge", -evading))
    if distance is not None:
        if weapon.point_blank and distance <= weapon.point_blank and not evading:
            modifiers.append(term("point blank", 1))
        if weapon.range and (grades := range_grades(house, distance, weapon.range)):
            modifiers.append(term("range", -grades, f"{distance:g}"))
    if armed.strength_lacking:
        modifiers.append(term("strength", -armed.strength_lacking, str(weapon.strength)))
    if shots > 1:
        modifiers.append(term("shots", 1 - shots, str(shots)))
    return modifiers


def shot_modifiers(
    world: FusionWorld, shooter: Character, action: Declared, armed: Armed, shot: int, dodged: int
) -> list[Modifier]:
    """For shot number `shot`, from 0."""
    assert world.fight
    combatants = world.fight.combatants
    own, target = combatants[shooter.id], combatants.get(action.target, BYSTANDER)
    has_distance = own.place is not None or own.distances or target.distances
    distance = places.distance(world, shooter.id, action.target) if has_distance else None
    moving = action.moving or target.is_moving
    modifiers = circumstances(world.house, armed, action.shots, target.cover, distance, int(moving), dodged)
    if shot == 0 and own.aimed_at == action.target and _is_first_shooting(world, shooter, action):
        modifiers.append(term("aim", 1))
    return modifiers


def _is_first_shooting(world: FusionWorld, shooter: Character, action: Declared) -> bool:
    for _, earlier in live_actions(world, shooter):
        if (armed := armed_for(world.house, shooter, earlier)) and not armed.melee:
            return earlier is action
    return False


def shots_left(world: FusionWorld, person: Character) -> dict[str, int]:
    """For each weapon whose shots are counted."""
    if not world.house.ammunition:
        return {}
    fired, weapons = world.combatants.get(person.id, BYSTANDER).fired, arms_of(person.sheet, world.house).weapons
    return {name: max(0, armed.magazine - fired.get(name, 0)) for name, armed in weapons.items() if armed.magazine}


def shots_to_be_had(world: FusionWorld, person: Character, actions: Sequence[Declared]) -> list[int]:
    """How many of each action's shots there will be ammunition for, if they are done in turn."""
    left, counts = shots_left(world, person), []
    for action in actions:
        counts.append(
            min(action.shots, left.get(action.weapon, action.shots)) if action.kind == "attack" else action.shots
        )
        if action.weapon in left:
            full = arms_of(person.sheet, world.house).weapons[action.weapon].magazine
            left[action.weapon] = full if action.kind == "reload" else left[action.weapon] - counts[-1]
    return counts


def count_shot(scene: FusionScene, who: int, weapon: str) -> None:
    fired = scene.combatants[who].fired
    scene.change_combatant(who, fired={**fired, weapon: fired.get(weapon, 0) + 1})


def reload(scene: FusionScene, who: int, weapon: str) -> None:
    scene.change_combatant(who, fired={name: n for name, n in scene.combatants[who].fired.items() if name != weapon})
