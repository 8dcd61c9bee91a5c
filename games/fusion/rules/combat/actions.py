"""Declaring actions (F9), and what each one takes to do (F12, F13)."""

from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.events import Modifier
from engine.refusal import Refusal
from engine.text import counted
from games.fusion.rules import pools
from games.fusion.rules.body import DYING_FROM, Part, hindrance
from games.fusion.rules.hindrance import PHYSICAL, check_possible, parts_used, personal_modifiers, useless_part
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import check_purchase, dice_in, throw
from games.fusion.rules.sheet import House, Weapon, weapon_named
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld, Task, Throw

PURPOSES = {"attack": "attack", "dodge": "defense", "parry": "defense", "do": "action", "work": "check"}


def weapon_for(house: House, person: Character, action: Declared) -> Weapon | None:
    return weapon_named(person.sheet, house, action.weapon) if action.weapon else None


def task_for(person: Character, action: Declared) -> Task | None:
    return next((task for task in person.tasks if task.text == action.text), None)


def label_of(action: Declared) -> str:
    return action.weapon if action.kind == "attack" else action.text or action.kind


def pool_of(world: FusionWorld, person: Character, action: Declared) -> Pool | None:
    """None for an action that is not rolled."""
    if action.kind == "attack":
        weapon = weapon_for(world.house, person, action)
        return pools.attack_pool(person.sheet, weapon) if weapon else None
    if action.defends:
        return pools.trait_pool(person.sheet, pools.DODGE if action.kind == "dodge" else pools.PARRY)
    if action.kind == "work":
        task = task_for(person, action)
        if not (task and world.fight and task.unrolled + world.fight.seconds >= task.every):
            return None
    return pools.trait_pool(person.sheet, action.pool) if action.pool else None


def parts_of(house: House, person: Character, action: Declared) -> set[Part]:
    named = action.options.using
    if action.kind == "wait":
        return set()
    if action.kind == "dodge":
        return parts_used(house, (*named, "right_leg", "left_leg"), physical=True)
    if action.kind in ("attack", "parry"):
        weapon = weapon_for(house, person, action)
        return parts_used(house, (*named, *((weapon and weapon.uses) or [person.sheet.weapon_arm])), physical=True)
    return parts_used(house, named, physical=not PHYSICAL.isdisjoint(action.pool))


def is_possible(house: House, person: Character, action: Declared) -> bool:
    if action.kind == "attack" and weapon_for(house, person, action) is None:
        return False
    if action.kind == "work" and task_for(person, action) is None:
        return False
    return person.worst_points < DYING_FROM or useless_part(person, parts_of(house, person, action)) is None


def has_lost_target(world: FusionWorld, action: Declared) -> bool:
    """A carried-over action stops when its target falls; one declared on the unconscious is meant."""
    if action.status == "target lost":
        return True
    if not action.target:
        return False
    target = world.fighter(action.target)
    return target is None or target.dead or (action.status == "carried" and target.down)


def live_actions(world: FusionWorld, person: Character) -> list[tuple[int, Declared]]:
    """The actions that count this round, each with its place in the declaration."""
    if world.fight and world.fight.locked:
        if person.initiative is None:
            return []
        return [(i, a) for i, a in enumerate(person.actions) if a.status in ("declared", "carried")]
    return [
        (index, action)
        for index, action in enumerate(person.actions)
        if not has_lost_target(world, action) and is_possible(world.house, person, action)
    ]


def first_rolled(world: FusionWorld, person: Character) -> tuple[int, Declared, Pool] | None:
    for index, action in live_actions(world, person):
        if pool := pool_of(world, person, action):
            return index, action, pool
    return None


def action_modifiers(world: FusionWorld, person: Character, action: Declared) -> list[Modifier]:
    parts = parts_of(world.house, person, action) if hindrance(person.worst_points) else set()
    modifiers = personal_modifiers(person, parts, action.options)
    if len(person.actions) > 1 and (count := len(live_actions(world, person))) > 1:
        modifiers.insert(0, Modifier(f"for {count} actions", 1 - count))
    return modifiers


def change_action(scene: FusionScene, who: int, index: int, **fields: Any) -> None:
    actions = scene.people[who].actions
    scene.change(who, actions=(*actions[:index], replace(actions[index], **fields), *actions[index + 1 :]))


def first_throw(scene: FusionScene, who: int, index: int, pool: Pool) -> Throw:
    """An action's dice, thrown when first needed and kept for the round."""
    action = scene.people[who].actions[index]
    if action.throw:
        return action.throw
    thrown = throw(scene, who, PURPOSES[action.kind], pool, label_of(action), action.target, action.options.fate)
    change_action(scene, who, index, throw=thrown)
    return thrown


def check_declaration(world: FusionWorld, person: Character, actions: tuple[Declared, ...]) -> None:
    if person.down:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'unconscious'} and cannot act")
    if len(actions) > limits.ACTIONS:
        raise Refusal(f"A declaration holds at most {limits.ACTIONS} actions")
    kinds = [action.kind for action in actions]
    if "wait" in kinds and len(kinds) > 1:
        raise Refusal("Waiting is doing nothing, so it cannot be joined with and")
    for once in ("dodge", "parry", "aim", "work"):
        if kinds.count(once) > 1:
            raise Refusal(f"One {once} covers the whole round; declare it once")
    check_purchase(person, sum(action.options.fate.points for action in actions), 0)
    for action in actions:
        _check_action(world, person, action)


def _check_action(world: FusionWorld, person: Character, action: Declared) -> None:
    deed = f"use the {action.weapon}" if action.kind == "attack" else "do that" if action.text else action.kind
    check_possible(person, parts_of(world.house, person, action), deed)
    if action.target == person.id:
        raise Refusal(f"{person.name} cannot be their own target; hurt deals damage directly")
    if action.target and (target := world.people[action.target]).dead:
        raise Refusal(f"{target.name} is dead; pick another target")
    weapon = weapon_for(world.house, person, action)
    if weapon and action.shots > weapon.shots:
        raise Refusal(f"The {weapon.name} allows {counted(weapon.shots, 'shot')} a round, not {action.shots}")
    if action.options.fate.points:
        pool = pool_of(world, person, action)
        if pool is None:
            raise Refusal(f"Fate buys a roll, and {label_of(action)} has none")
        check_purchase(person, 0, dice_in(pool, action.options.fate))


def declare(scene: FusionScene, who: int, actions: tuple[Declared, ...]) -> None:
    if scene.fight.locked:
        raise Refusal("The dice are rolled, so declarations stand until next round; undo goes back")
    check_declaration(scene.world, scene.people[who], actions)
    scene.change(who, actions=actions)
