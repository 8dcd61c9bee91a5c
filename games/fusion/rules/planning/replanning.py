"""Declaring for someone: `auto`, and a new plan for someone whose old one can no longer be done."""

from msgspec.structs import replace

from engine.world import NOBODY
from games.fusion.rules.combat import declaring, movement
from games.fusion.rules.combat.actions import has_lost_target, is_possible
from games.fusion.rules.combat.ammunition import shots_to_be_had
from games.fusion.rules.planning.tactics import best_declaration
from games.fusion.rules.state import Character, FusionScene, FusionWorld

_ON_THE_WAY = ("move", "reload", "break")


def plan_best(scene: FusionScene, who: int, target: int) -> None:
    """Declares the best attack on the target. If they must first get ready, they follow that foe until they are."""
    declaring.check_open(scene)
    actions = best_declaration(scene.world, scene.people[who], scene.people[target])
    follows = target if actions[0].kind in _ON_THE_WAY else NOBODY
    scene.change_combatant(who, actions=actions, follows=follows)


def go_on_following(scene: FusionScene) -> None:
    """Plans a new round for those who follow a foe."""
    for who, combatant in scene.combatants.items():
        foe = scene.world.fighter(combatant.follows)
        if foe and not (scene.world.is_out(foe) or scene.world.is_out(scene.people[who])):
            plan_best(scene, who, foe.id)


def call_off_attacks_on(scene: FusionScene, target: int) -> None:
    """Marks all actions against the target as carried over, which makes them stop for one who has given up."""
    for who, combatant in scene.combatants.items():
        actions = [replace(each, status="carried") if each.target == target else each for each in combatant.actions]
        scene.change_combatant(who, actions=tuple(actions))


def target_lost_by(world: FusionWorld, person: Character) -> int:
    """Returns the target of a plan that can no longer be done, or NOBODY."""
    combatant = world.combatants[person.id]
    if not combatant.actions:
        return combatant.follows
    fallen = next((action.target for action in combatant.actions if has_lost_target(world, action)), NOBODY)
    return fallen or _target_ruled_out(world, person)


def _target_ruled_out(world: FusionWorld, person: Character) -> int:
    """Returns the target of an action that wounds, an empty gun or the distance have ruled out, or NOBODY."""
    actions = world.combatants[person.id].actions
    for action, shots in zip(actions, shots_to_be_had(world, person, actions), strict=True):
        if action.target and not (shots and is_possible(world, person, action)):
            return action.target
        if action.target in world.combatants and movement.is_stranded(world, person, action):
            return action.target
    return NOBODY


def retarget(scene: FusionScene, who: int, target: int) -> None:
    """Turns the actions that have lost their target on a new one, or plans afresh if that will not do."""
    combatant = scene.combatants[who]
    actions = list(combatant.actions)
    for index, action in enumerate(actions):
        if has_lost_target(scene.world, action):
            actions[index] = replace(action, target=target, moving=0, status="carried")
    scene.change_combatant(who, actions=tuple(actions))
    if combatant.follows or _target_ruled_out(scene.world, scene.people[who]):
        plan_best(scene, who, target)
