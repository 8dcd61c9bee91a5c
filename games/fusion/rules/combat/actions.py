"""What each declared action takes to do (F12, F13), and which of them count this round."""

from msgspec.structs import replace

from engine.events import Modifier
from engine.fight import holds, places
from games.fusion.rules import pools
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import Part
from games.fusion.rules.checks import why_not_treatable
from games.fusion.rules.modifiers import PHYSICAL, parts_used, personal_modifiers, term, useless_part
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import throw
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, Declared, FusionCombatant, FusionScene, FusionWorld, Task, Throw

PURPOSES = {
    "attack": "attack",
    "dodge": "defense",
    "parry": "defense",
    "do": "action",
    "work": "check",
    "break": "break",
    "treat": "treatment",
}
_NO_PARTS: frozenset[Part] = frozenset()
_LIVE = ("declared", "carried")
_LEGS: tuple[Part, ...] = ("right_leg", "left_leg")


def armed_for(house: House, person: Character, action: Declared) -> Armed | None:
    """None unless it is an attack with something that they still have."""
    return arms_of(person.sheet, house).by_name.get(action.weapon) if action.kind == "attack" else None


def task_for(person: Character, action: Declared) -> Task | None:
    return next((task for task in person.tasks if task.text == action.text), None)


def label_of(action: Declared) -> str:
    return (action.weapon or "grab") if action.kind == "attack" else action.text or action.kind


def pool_of(world: FusionWorld, person: Character, action: Declared) -> Pool | None:
    """None for an action that is not rolled."""
    if action.kind == "attack":
        armed = armed_for(world.house, person, action)
        return armed.pool if armed else None
    if action.defends:
        return pools.trait_pool(person.sheet, pools.DODGE if action.kind == "dodge" else pools.PARRY)
    if action.kind == "work":
        task = task_for(person, action)
        if not (task and world.fight and task.unrolled + world.fight.seconds >= task.every):
            return None
    return pools.trait_pool(person.sheet, action.pool) if action.pool else None


def parts_of(house: House, person: Character, action: Declared) -> frozenset[Part]:
    named = action.options.using
    if armed := armed_for(house, person, action):
        return armed.parts.union(named) if named else armed.parts
    if action.kind == "wait":
        return frozenset()
    if action.kind in ("dodge", "move", "flee"):
        return parts_used(house, (*named, *_LEGS), physical=True)
    if action.kind in ("attack", "parry"):
        return parts_used(house, (*named, person.sheet.weapon_arm), physical=True)
    return parts_used(house, named, physical=not PHYSICAL.isdisjoint(action.pool))


def is_possible(world: FusionWorld, person: Character, action: Declared, armed: Armed | None = None) -> bool:
    """`armed` saves looking up what an attack is made with."""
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
    """A carried-over action stops when its target falls or gives up; one declared on such a target is meant."""
    if action.status == "target lost":
        return True
    if not action.target:
        return False
    target = world.fighter(action.target)
    return target is None or (world.is_out(target) if action.status == "carried" else target.dead)


def live_actions(world: FusionWorld, person: Character) -> list[tuple[int, Declared]]:
    """The actions that count this round, each with its place in the declaration."""
    fight = world.fight
    if fight is None or (combatant := fight.combatants.get(person.id)) is None:
        return []
    actions = combatant.actions
    if not fight.locked:
        return [
            (i, a) for i, a in enumerate(actions) if not has_lost_target(world, a) and is_possible(world, person, a)
        ]
    return locked_actions(combatant)


def locked_actions(combatant: FusionCombatant) -> list[tuple[int, Declared]]:
    """The same, once the dice are rolled."""
    actions = combatant.actions
    if combatant.initiative is None:
        return []
    if len(actions) == 1:
        return [(0, actions[0])] if actions[0].status in _LIVE else []
    return [(index, action) for index, action in enumerate(actions) if action.status in _LIVE]


def first_rolled(world: FusionWorld, person: Character) -> tuple[int, Declared, Pool] | None:
    for index, action in live_actions(world, person):
        if pool := pool_of(world, person, action):
            return index, action, pool
    return None


def action_modifiers(
    world: FusionWorld, person: Character, action: Declared, armed: Armed | None = None
) -> list[Modifier]:
    """`armed` saves looking up what an attack is made with."""
    assert world.fight
    combatant, parts = world.fight.combatants[person.id], _NO_PARTS
    if person.wounds:
        parts = armed.parts if armed and not action.options.using else parts_of(world.house, person, action)
    modifiers = personal_modifiers(person, combatant.hurt_this_round, parts, action.options)
    if len(combatant.actions) > 1 and (count := len(live_actions(world, person))) > 1:
        modifiers.insert(0, term("actions", 1 - count, str(count)))
    return modifiers


def with_action(actions: tuple[Declared, ...], index: int, action: Declared) -> tuple[Declared, ...]:
    return (action,) if len(actions) == 1 else (*actions[:index], action, *actions[index + 1 :])


def put_action(scene: FusionScene, who: int, index: int, action: Declared) -> None:
    combatant = scene.combatants[who]
    scene.combatants[who] = replace(combatant, actions=with_action(combatant.actions, index, action))


def throw_for(scene: FusionScene, who: int, action: Declared, pool: Pool) -> Throw:
    other, part = (action.patient, action.part) if action.kind == "treat" else (action.target, "")
    return throw(
        scene, who, PURPOSES[action.kind], pool, action.weapon or label_of(action), other, action.options.fate, part
    )


def first_throw(scene: FusionScene, who: int, index: int, pool: Pool) -> Throw:
    """An action's dice, thrown when first needed and kept for the round."""
    action = scene.combatants[who].actions[index]
    if action.throw:
        return action.throw
    thrown = throw_for(scene, who, action, pool)
    put_action(scene, who, index, replace(action, throw=thrown))
    return thrown
