"""Guards, weakened targets and who is resolved together (F24, F25)."""

from collections import defaultdict

from engine.events import Modifier, total_of
from games.fusion.rules.combat.actions import (
    action_modifiers,
    first_throw,
    is_possible,
    live_actions,
    pool_of,
    weapon_for,
)
from games.fusion.rules.rolls import fumble_limit, house_ruling, judge, keep
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld

WEAKNESSES = {"prone": 1, "dazed": 1, "unaware": 2, "held": 2, "bound": 3, "immobile": 3, "unconscious": 3}
_DEFENSELESS = frozenset({"unaware", "bound", "immobile", "unconscious", "dead"})


def is_melee(world: FusionWorld, person: Character, action: Declared) -> bool:
    weapon = weapon_for(world.house, person, action)
    return action.kind == "attack" and weapon is not None and weapon.kind == "melee"


def guard_actions(world: FusionWorld, person: Character, with_late: bool = False) -> list[tuple[int, Declared]]:
    """The first melee attack, the parry and the dodge, as far as they are in force."""
    if not _DEFENSELESS.isdisjoint(person.conditions):
        return []
    guards, attacked = [], False
    for index, action in live_actions(world, person):
        if not action.defends:
            if attacked or not is_melee(world, person, action):
                continue
            attacked = True
        if action.net is not None or ((with_late or not action.late) and is_possible(world.house, person, action)):
            guards.append((index, action))
    return guards


def weakness(target: Character, guarded: bool) -> list[Modifier]:
    found = [Modifier(f"target {name}", WEAKNESSES[name]) for name in target.conditions if name in WEAKNESSES]
    if not guarded:
        found.append(Modifier("target not defending", 1))
    return [max(found, key=lambda modifier: modifier.value)] if found else []


def guard_grades(world: FusionWorld, person: Character, action: Declared, attacker: Character) -> int:
    """The grades on a guard that is not yet judged. The attacker's own weakness counts only if it is the target."""
    grades = total_of(action_modifiers(world, person, action))
    if action.target == attacker.id:
        grades += total_of(weakness(attacker, bool(guard_actions(world, attacker))))
    return grades


def fixed_guard(action: Declared, net: int, attacker: int) -> int:
    return net if action.target == attacker else max(0, net - action.weakness)


def guard(scene: FusionScene, who: int, attacker: int) -> int | None:
    """None for someone who is not defending."""
    nets = []
    for index, action in guard_actions(scene.world, scene.people[who]):
        if action.net is not None:
            nets.append(fixed_guard(action, action.net, attacker))
        elif pool := pool_of(scene.world, scene.people[who], action):
            thrown = first_throw(scene, who, index, pool)
            grades = guard_grades(scene.world, scene.people[who], action, scene.people[attacker])
            net, _, fumble = judge(
                thrown.dice.sixes, thrown.dice.ones, grades + thrown.bought.grades, fumble_limit(pool)
            )
            nets.append(keep(net, fumble, house_ruling(scene.world.house))[0])
    return max(nets, default=None)


def dodged(world: FusionWorld, target: Character) -> int:
    for action in target.actions:
        if action.kind == "dodge" and any(action is guarding for _, guarding in guard_actions(world, target)):
            return action.net or 0
    return 0


def melee_targets(world: FusionWorld, person: Character) -> set[int]:
    return {action.target for _, action in live_actions(world, person) if is_melee(world, person, action)}


def chains(world: FusionWorld, fighters: list[Character]) -> list[list[int]]:
    """Groups linked by pairs who attack each other."""
    targets = defaultdict(set, {person.id: melee_targets(world, person) for person in fighters})
    seen: set[int] = set()
    groups = []
    for person in fighters:
        if person.id not in seen:
            seen.add(person.id)
            group = [person.id]
            for member in group:
                partners = [other for other in targets[member] if member in targets[other] and other not in seen]
                seen.update(partners)
                group += partners
            if len(group) > 1:
                groups.append(group)
    return groups
