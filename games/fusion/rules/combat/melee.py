"""Melee: the guard that a blow meets (F24), who is resolved together (F25), and a holder's resistance (T12)."""

from engine.fight import places
from engine.modifiers import Modifier, total_of
from games.fusion.rules.combat.actions import first_throw, is_melee, live_actions, pool_of
from games.fusion.rules.combat.guards import guard_actions, judged_guard
from games.fusion.rules.combat.modifiers import for_guard
from games.fusion.rules.modifiers import for_check
from games.fusion.rules.pools import STRUGGLE, Pool, trait_pool
from games.fusion.rules.rolls import fumble_limit, house_ruling, judge_by_ruling
from games.fusion.rules.state import NO_OPTIONS, Character, FusionScene, FusionWorld
from games.fusion.rules.used_parts import parts_used


def guard(scene: FusionScene, who: int, attacker: int) -> int | None:
    """Returns the best net sixes of someone's guards, throwing any that are not yet thrown. None if they have none."""
    nets = []
    for index, action in guard_actions(scene.world, scene.people[who]):
        if action.net is not None:
            nets.append(judged_guard(action, attacker))
        elif pool := pool_of(scene.world, scene.people[who], action):
            thrown = first_throw(scene, who, index, pool)
            modifiers = for_guard(scene.world, scene.people[who], action, scene.people[attacker])
            grades = total_of(modifiers) + thrown.grades
            ruling = house_ruling(scene.world.house)
            net, _ = judge_by_ruling(thrown.dice.sixes, thrown.dice.ones, grades, fumble_limit(pool), ruling)
            nets.append(net)
    return max(nets, default=None)


def resistance(world: FusionWorld, holder: int) -> tuple[Pool, list[Modifier]]:
    """Returns what a holder rolls against a break."""
    person = world.people[holder]
    parts = parts_used(world.house, (), physical=True)
    return trait_pool(person.sheet, STRUGGLE), for_check(world, person, parts, NO_OPTIONS)


def melee_targets(world: FusionWorld, person: Character) -> set[int]:
    return {action.target for _, action in live_actions(world, person) if is_melee(world.house, person, action)}


def chains(world: FusionWorld, targets: dict[int, set[int]]) -> list[list[int]]:
    """Returns the groups that are linked by pairs who attack each other. `targets` has whom each attacks in melee."""
    seen: set[int] = set()
    groups = []
    for who in targets:
        if who in seen:
            continue
        seen.add(who)
        group = [who]
        for member in group:  # It grows as its members' partners are found.
            for other in targets[member]:
                is_new_partner = other not in seen and member in targets.get(other, ())
                if is_new_partner and not places.is_out_of_reach(world, member, other):
                    seen.add(other)
                    group.append(other)
        if len(group) > 1:
            groups.append(group)
    return groups
