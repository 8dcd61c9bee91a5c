"""Counting shots, where the campaign does (T11)."""

from collections.abc import Sequence

from games.fusion.rules.arms import arms_of
from games.fusion.rules.state import BYSTANDER, Character, Declared, FusionScene, FusionWorld


def shots_left(world: FusionWorld, person: Character) -> dict[str, int]:
    """Returns the shots in each weapon whose shots are counted."""
    if not world.house.ammunition:
        return {}
    fired = world.combatants.get(person.id, BYSTANDER).fired
    weapons = arms_of(person.sheet, world.house).weapons
    return {name: max(0, armed.magazine - fired.get(name, 0)) for name, armed in weapons.items() if armed.magazine}


def shots_to_be_had(world: FusionWorld, person: Character, actions: Sequence[Declared]) -> list[int]:
    """Returns how many of each action's shots there will be ammunition for, if they are done in turn."""
    left = shots_left(world, person)
    counts = []
    for action in actions:
        shots = action.shots
        weapon = action.weapon
        if weapon in left and action.kind == "reload":
            left[weapon] = arms_of(person.sheet, world.house).weapons[weapon].magazine
        elif weapon in left:
            shots = min(shots, left[weapon])
            left[weapon] -= shots
        counts.append(shots)
    return counts


def count_shot(scene: FusionScene, who: int, weapon: str) -> None:
    fired = scene.combatants[who].fired
    scene.change_combatant(who, fired={**fired, weapon: fired.get(weapon, 0) + 1})


def reload(scene: FusionScene, who: int, weapon: str) -> None:
    others = {name: shots for name, shots in scene.combatants[who].fired.items() if name != weapon}
    scene.change_combatant(who, fired=others)
