"""Guards, weakened targets and who is resolved together (F24, F25)."""

from engine.events import Modifier, total_of
from engine.fight import holds, places
from games.fusion.rules.combat.actions import (
    action_modifiers,
    armed_for,
    first_throw,
    is_possible,
    live_actions,
    pool_of,
)
from games.fusion.rules.modifiers import parts_used, personal_modifiers, term
from games.fusion.rules.pools import STRUGGLE, Pool, trait_pool
from games.fusion.rules.rolls import fumble_limit, house_ruling, judge, keep
from games.fusion.rules.state import NO_OPTIONS, Character, Declared, FusionScene, FusionWorld

WEAKNESSES = {"prone": 1, "dazed": 1, "unaware": 2, "held": 2, "bound": 3, "immobile": 3, "unconscious": 3}
_DEFENSELESS = frozenset({"unaware", "bound", "immobile", "unconscious", "dead"})


def is_melee(world: FusionWorld, person: Character, action: Declared) -> bool:
    armed = armed_for(world.house, person, action)
    return armed is not None and armed.melee


def guard_actions(world: FusionWorld, person: Character, with_late: bool = False) -> list[tuple[int, Declared]]:
    """The first melee attack, the parry and the dodge, as far as they are in force."""
    fight = world.fight
    if not _DEFENSELESS.isdisjoint(person.conditions) or (fight and person.id in fight.surrendered):
        return []
    guards, attacked = [], False
    for index, action in live_actions(world, person):
        armed = armed_for(world.house, person, action)
        if not action.defends:
            if attacked or not (armed and armed.melee):
                continue
            attacked = True
        if action.net is not None or ((with_late or not action.late) and is_possible(world, person, action, armed)):
            guards.append((index, action))
    return guards


def weakness(world: FusionWorld, target: Character, guarded: bool) -> list[Modifier]:
    best = None if guarded else term("undefended", 1)
    states = (
        [*target.conditions, "held"]
        if world.fight and world.fight.holds and holds.holder_of(world, target.id)
        else target.conditions
    )
    for name in reversed(states):
        if name in WEAKNESSES and (best is None or WEAKNESSES[name] >= best.value):
            best = term("weakened", WEAKNESSES[name], name)
    return [best] if best else []


def guard_grades(world: FusionWorld, person: Character, action: Declared, attacker: Character) -> int:
    """The grades on a guard that is not yet judged. The attacker's own weakness counts only if it is the target."""
    grades = total_of(action_modifiers(world, person, action))
    if action.target == attacker.id:
        grades += total_of(weakness(world, attacker, bool(guard_actions(world, attacker))))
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
            net, _, fumble = judge(thrown.dice.sixes, thrown.dice.ones, grades + thrown.grades, fumble_limit(pool))
            nets.append(keep(net, fumble, house_ruling(scene.world.house))[0])
    return max(nets, default=None)


def resistance(world: FusionWorld, holder: int) -> tuple[Pool, list[Modifier]]:
    """What a holder rolls against a break (T12)."""
    person, parts = world.people[holder], parts_used(world.house, (), physical=True)
    modifiers = personal_modifiers(person, world.combatants[holder].hurt_this_round, parts, NO_OPTIONS)
    return trait_pool(person.sheet, STRUGGLE), modifiers


def dodged(world: FusionWorld, target: Character) -> int:
    assert world.fight
    for action in world.fight.combatants[target.id].actions:
        if action.kind == "dodge" and any(action is guarding for _, guarding in guard_actions(world, target)):
            return action.net or 0
    return 0


def melee_targets(world: FusionWorld, person: Character) -> set[int]:
    return {action.target for _, action in live_actions(world, person) if is_melee(world, person, action)}


def chains(world: FusionWorld, targets: dict[int, set[int]]) -> list[list[int]]:
    """Groups linked by pairs who attack each other. `targets` has each one's in melee."""
    seen: set[int] = set()
    groups = []
    for who in targets:
        if who not in seen:
            seen.add(who)
            group = [who]
            for member in group:
                for other in targets[member]:
                    paired = other not in seen and member in targets.get(other, ())
                    if paired and not places.is_out_of_reach(world, member, other):
                        seen.add(other)
                        group.append(other)
            if len(group) > 1:
                groups.append(group)
    return groups
