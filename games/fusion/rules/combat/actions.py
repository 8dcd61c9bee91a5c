"""What each declared action takes to do (F12, F13), and which of them count this round."""

from msgspec.structs import replace

from engine import effects
from engine.fight import holds, places
from games.fusion.rules import pools, rolls
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import LEGS, Part
from games.fusion.rules.events import GRAB_LABEL, Purpose
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import Roll
from games.fusion.rules.sheet import House
from games.fusion.rules.state import (
    ActionKind,
    Character,
    Declared,
    FusionCombatant,
    FusionScene,
    FusionWorld,
    Task,
    Throw,
)
from games.fusion.rules.treatment import why_not_treatable
from games.fusion.rules.used_parts import is_physical, parts_used, useless_part

PURPOSES: dict[ActionKind, Purpose] = {
    "attack": "attack",
    "dodge": "defense",
    "parry": "defense",
    "do": "action",
    "work": "check",
    "break": "break",
    "treat": "treatment",
}
"""The kinds of action that can have a roll, each with what that roll is called."""
_LIVE = ("declared", "carried")

Numbered = tuple[int, Declared]
"""An action after its index in the declaration."""


def armed_for(house: House, person: Character, action: Declared) -> Armed | None:
    """Returns what an attack is made with. None if it is no attack, or they no longer have the weapon."""
    if action.kind != "attack":
        return None
    # A forecast asks this all the time, so the call is saved where it can be.
    arms = person.sheet.worked_out.get(house) or arms_of(person.sheet, house)
    return arms.by_name.get(action.weapon)  # type: ignore[attr-defined, no-any-return]


def is_melee(house: House, person: Character, action: Declared) -> bool:
    armed = armed_for(house, person, action)
    return armed is not None and armed.melee


def task_for(person: Character, action: Declared) -> Task | None:
    return next((task for task in person.tasks if task.text == action.text), None)


def label_of(action: Declared) -> str:
    """Returns what the log calls the action: its weapon, its own words or its kind."""
    if action.kind == "attack":
        return action.weapon or GRAB_LABEL
    return action.text or action.kind


def pool_of(world: FusionWorld, person: Character, action: Declared) -> Pool | None:
    """Returns the action's dice, or None if it is not rolled this round."""
    match action.kind:
        case "attack":
            armed = armed_for(world.house, person, action)
            return armed.pool if armed else None
        case "dodge":
            return pools.trait_pool(person.sheet, pools.DODGE)
        case "parry":
            return pools.trait_pool(person.sheet, pools.PARRY)
        case "work" if not _completes_interval(world, task_for(person, action)):
            return None
    return pools.trait_pool(person.sheet, action.pool) if action.pool else None


def _completes_interval(world: FusionWorld, task: Task | None) -> bool:
    """Whether this round's work brings the task to its next roll."""
    if task is None or world.fight is None:
        return False
    return task.unrolled + world.fight.seconds >= task.every


def parts_of(house: House, person: Character, action: Declared) -> frozenset[Part]:
    """Returns the parts of the body that the action uses."""
    named = action.options.using
    if armed := armed_for(house, person, action):
        return armed.parts.union(named) if named else armed.parts
    if action.kind == "wait":
        return frozenset()
    if action.kind in ("dodge", "move", "flee"):
        return parts_used(house, (*named, *LEGS), physical=True)
    if action.kind in ("attack", "parry"):
        return parts_used(house, (*named, person.sheet.weapon_arm), physical=True)
    return parts_used(house, named, physical=is_physical(action.pool))


def is_possible(world: FusionWorld, person: Character, action: Declared, armed: Armed | None = None) -> bool:
    """Whether they can do the action as things stand. `armed` saves looking up what an attack is made with."""
    if person.effects and effects.is_helpless(person.effects):
        return action.kind == "wait"
    match action.kind:
        case "attack":
            armed = armed or armed_for(world.house, person, action)
            if armed is None:
                return False
            if not action.options.using:
                return not person.wounds or useless_part(person, armed.parts) is None
        case "work" if task_for(person, action) is None:
            return False
        case "move" | "flee" if holds.holder_of(world, person.id):
            return False
        case "move" if not places.are_placed(world, person.id, action.target or person.id):
            return False
        case "break" if not holds.holder_of(world, person.id):
            return False
        case "treat" if why_not_treatable(world, action.patient, action.part):
            return False
    return not person.wounds or useless_part(person, parts_of(world.house, person, action)) is None


def has_lost_target(world: FusionWorld, action: Declared) -> bool:
    """Whether the action's target is gone or dead.

    One that is carried over also stops when its target faints or gives up. One declared on such a target is meant.
    """
    if action.status == "target lost":
        return True
    if not action.target:
        return False
    target = world.fighter(action.target)
    if target is None:
        return True
    return world.is_out(target) if action.status == "carried" else target.dead


def live_actions(world: FusionWorld, person: Character) -> list[Numbered]:
    """Returns the actions that count this round, or that would if the dice were rolled now."""
    fight = world.fight
    if fight is None or person.id not in fight.combatants:
        return []
    combatant = fight.combatants[person.id]
    if fight.locked:
        return locked_actions(combatant)
    return [
        (index, action)
        for index, action in enumerate(combatant.actions)
        if not has_lost_target(world, action) and is_possible(world, person, action)
    ]


def locked_actions(combatant: FusionCombatant) -> list[Numbered]:
    """Returns the actions that count in a round whose dice are rolled."""
    actions = combatant.actions
    if combatant.initiative is None:
        return []
    if len(actions) == 1:  # By far the commonest, and worth its own lines in a forecast.
        return [(0, actions[0])] if actions[0].status in _LIVE else []
    return [(index, action) for index, action in enumerate(actions) if action.status in _LIVE]


def with_action(actions: tuple[Declared, ...], index: int, action: Declared) -> tuple[Declared, ...]:
    """Returns the declaration with one of its actions replaced."""
    if len(actions) == 1:
        return (action,)
    return (*actions[:index], action, *actions[index + 1 :])


def put_action(scene: FusionScene, who: int, index: int, action: Declared) -> None:
    combatant = scene.combatants[who]
    scene.combatants[who] = replace(combatant, actions=with_action(combatant.actions, index, action))


def roll_for(who: int, action: Declared, pool: Pool, shot: int = 0) -> Roll:
    """Returns the roll that the action calls for."""
    if action.kind == "treat":
        return Roll(who, "treatment", pool, label_of(action), action.patient, action.part)
    return Roll(who, PURPOSES[action.kind], pool, action.weapon or label_of(action), action.target, "", shot)


def first_throw(scene: FusionScene, who: int, index: int, pool: Pool) -> Throw:
    """Returns an action's dice, which are thrown when first needed and kept for the round."""
    action = scene.combatants[who].actions[index]
    if action.throw:
        return action.throw
    thrown = rolls.throw(scene, roll_for(who, action, pool), action.options.fate)
    put_action(scene, who, index, replace(action, throw=thrown))
    return thrown
