"""One step of the round: everyone on one initiative acts at once (F11)."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.dice import NOBODY
from engine.events import total_of
from games.fusion.rules.body import part_name
from games.fusion.rules.checks import credit_task, work_on
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import (
    PURPOSES,
    action_modifiers,
    change_action,
    first_throw,
    is_possible,
    label_of,
    live_actions,
    parts_of,
    pool_of,
    task_for,
    weapon_for,
)
from games.fusion.rules.combat.shooting import shot_modifiers
from games.fusion.rules.events import Judged
from games.fusion.rules.hindrance import part_reopened
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import judged, throw
from games.fusion.rules.state import Declared, FusionScene
from games.fusion.rules.wounds import Injury, can_go_on, faint, land, suffer


class JudgedAction(NamedTuple):
    action: Declared
    roll: Judged


def judge_defenses(scene: FusionScene, who: int, late: bool) -> list[JudgedAction]:
    deeds = []
    for index, action in live_actions(scene.world, scene.people[who]):
        if action.defends and action.late == late and is_possible(scene.world.house, scene.people[who], action):
            pool = pool_of(scene.world, scene.people[who], action)
            deeds += [_judge(scene, who, index, pool, 0)] if pool else []
    return deeds


def resolve(scene: FusionScene, actors: list[int]) -> None:
    # Nothing is applied until all is judged, so every action meets the state at the step's start.
    deeds = [deed for who in actors for deed in judge_defenses(scene, who, late=True)]
    collapsed = [who for who in actors if not _act(scene, who, deeds)]
    injuries = report(scene, deeds)
    for who in collapsed:
        faint(scene, who, until_treated=True)
    suffer(scene, injuries)


def _act(scene: FusionScene, who: int, deeds: list[JudgedAction]) -> bool:
    """False if the actor is dying and passes out on the way."""
    for index, action in live_actions(scene.world, scene.people[who]):
        if action.kind == "wait" or _lapses(scene, who, action):
            continue
        pool = pool_of(scene.world, scene.people[who], action)
        for shot in range(action.shots):
            if not can_go_on(scene, who):
                return False
            if pool is None:
                _do_unrolled(scene, who, action)
            elif not action.defends:
                deeds.append(_judge(scene, who, index, pool, shot))
    return True


def _lapses(scene: FusionScene, who: int, action: Declared) -> bool:
    if action.net is not None:
        return False
    target = scene.world.fighter(action.target)
    if action.target and (target is None or target.dead):
        scene.note("target gone", who, target.id if target else NOBODY, action=label_of(action))
    elif not is_possible(scene.world.house, scene.people[who], action):
        scene.note("impossible", who, action=label_of(action))
    else:
        return False
    return True


def _do_unrolled(scene: FusionScene, who: int, action: Declared) -> None:
    person = scene.people[who]
    if action.kind == "aim":
        scene.note("aims", who, action.target)
    elif action.kind == "work" and (task := task_for(person, action)):
        work_on(scene, who, task, scene.fight.seconds)
    else:
        scene.note("does", who, text=action.text)
        if hindrances := [modifier for modifier in action_modifiers(scene.world, person, action) if modifier.value < 0]:
            scene.note("may need a roll", who, modifiers=tuple(hindrances))


def _judge(scene: FusionScene, who: int, index: int, pool: Pool, shot: int) -> JudgedAction:
    action = scene.people[who].actions[index]
    purpose, label = PURPOSES[action.kind], label_of(action)
    if shot:
        label = f"{label}, shot {shot + 1}"
        thrown = throw(scene, who, purpose, pool, label, action.target)
    else:
        thrown = first_throw(scene, who, index, pool)
    world, person = scene.world, scene.people[who]
    action = person.actions[index]
    modifiers, weakness = action_modifiers(world, person, action), []
    if action.kind == "attack" and (weapon := weapon_for(world.house, person, action)):
        target = world.people[action.target]
        if weapon.kind == "melee":
            weakness = melee.weakness(target, bool(melee.guard_actions(world, target)))
        else:
            modifiers += shot_modifiers(world, person, action, weapon, shot, melee.dodged(world, target))
    roll = judged(scene, who, purpose, pool, thrown, modifiers + weakness, label, action.target)
    if not shot:
        change_action(scene, who, index, net=roll.net, weakness=total_of(weakness))
    return JudgedAction(action, roll)


def report(scene: FusionScene, deeds: list[JudgedAction]) -> list[Injury]:
    """Tell each roll and follow it to the damage that it does, which is not yet applied."""
    house, injuries = scene.world.house, []
    for action, roll in deeds:
        who, person = roll.who, scene.people[roll.who]
        weapon = weapon_for(house, person, action) if action.kind == "attack" else None
        if weapon and weapon.kind == "melee" and roll.net:
            roll = replace(roll, guard=melee.guard(scene, action.target, who))
        scene.events.append(roll)
        if weapon and (sixes := roll.net - (roll.guard or 0)) > 0:
            injuries.append(land(scene, who, action.target, weapon, sixes))
        if action.kind == "work" and (task := task_for(person, action)):
            credit_task(scene, who, task, roll.net)
        if roll.fumble and (part := part_reopened(person, parts_of(house, person, action))):
            scene.note("reopens", who, part=part_name(part))
            injuries.append(Injury(who, part, 1))
    return injuries
