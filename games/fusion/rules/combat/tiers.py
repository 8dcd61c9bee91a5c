"""One tier of the round: everyone on one initiative acts at once (F11).

Nothing is applied until all is judged, so every action meets the state at the tier's start.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.events import Event, Happened
from engine.fight import doors, places
from engine.modifiers import total_of
from engine.world import DEAD
from games.fusion.rules import rolls, tasks
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import ammunition, guards, modifiers
from games.fusion.rules.combat.actions import (
    armed_for,
    first_throw,
    is_possible,
    label_of,
    locked_actions,
    pool_of,
    put_action,
    roll_for,
    task_for,
)
from games.fusion.rules.combat.results import JudgedAction, follow_up
from games.fusion.rules.events import MayNeedRoll, Occurred
from games.fusion.rules.pools import Pool
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld
from games.fusion.rules.wounds import can_go_on, faint, suffer

_Waiting = tuple[int, Pool, Armed | None, int]
"""A roll that is lined up: its action's index in the declaration, its pool, its weapon and which shot it is."""


def resolve_early_defenses(scene: FusionScene, defenders: Sequence[int]) -> None:
    """Judges the dodges and parries that are in force from the round's start."""
    suffer(scene, follow_up(scene, _judge_defenses(scene, defenders, late=False)))


def resolve(scene: FusionScene, actors: Sequence[int]) -> None:
    done = _judge_defenses(scene, actors, late=True)
    stayed_conscious = scene.together(actors, partial(_act, scene, done))
    injuries = follow_up(scene, done)
    if not all(stayed_conscious):
        for who, is_conscious in zip(actors, stayed_conscious, strict=True):
            if not is_conscious:
                faint(scene, who, until_treated=True)
    if injuries:
        suffer(scene, injuries)


def _judge_defenses(scene: FusionScene, actors: Sequence[int], late: bool) -> list[JudgedAction]:
    due = []
    for who in actors:
        combatant = scene.combatants[who]
        if len(combatant.actions) == 1 and combatant.actions[0].kind == "attack":
            continue  # By far the commonest, and worth its own lines in a forecast.
        person = scene.people[who]
        for index, action in locked_actions(combatant):
            is_due = action.defends and action.late == late and is_possible(scene.world, person, action)
            if is_due and (pool := pool_of(scene.world, person, action)):
                due.append((who, index, pool))
    if not due:
        return []
    return scene.together(due, lambda defense: _judge(scene, *defense))


def _act(scene: FusionScene, done: list[JudgedAction], who: int) -> bool:
    """Does someone's actions in turn, and adds their rolls to `done`. False if they are dying and pass out."""
    waiting: list[_Waiting] = []
    actions = locked_actions(scene.combatants[who])
    for index, action in actions:
        person = scene.people[who]
        armed = armed_for(scene.world.house, person, action)
        if action.kind == "wait":
            continue
        if lapse := _lapse(scene.world, person, action, armed):
            scene.tell(lapse)
            continue
        pool = armed.pool if armed else pool_of(scene.world, person, action)
        has_own_roll = armed or not action.defends  # A defense has been judged already.
        if pool and has_own_roll and not (person.wounds and person.in_danger):
            if action.shots == len(actions) == 1:
                done.append(_judge(scene, who, index, pool, armed))
                return True
            waiting += [(index, pool, armed, shot) for shot in range(action.shots)]
            continue
        # What comes now may depend on the earlier rolls, so they cannot wait any longer.
        done += _judge_together(scene, who, waiting)
        waiting = []
        for shot in range(action.shots):
            if not can_go_on(scene, who):
                return False
            if pool is None:
                _do_unrolled(scene, who, action)
            elif has_own_roll:
                done.append(_judge(scene, who, index, pool, armed, shot))
    done += _judge_together(scene, who, waiting)
    return True


def _judge_together(scene: FusionScene, who: int, waiting: list[_Waiting]) -> list[JudgedAction]:
    """Judges rolls of which none depends on another, so that the table is asked for them all at once."""
    return scene.together(waiting, lambda roll: _judge(scene, who, *roll)) if waiting else []


def _lapse(world: FusionWorld, person: Character, action: Declared, armed: Armed | None) -> Event | None:
    """Returns the event that tells why the action lapses, if the earlier tiers have ruled it out."""
    if action.net is not None or (armed is None and action.moves):
        return None  # It is done already.
    assert world.fight
    who = person.id
    target = action.target
    if target and target not in world.fight.combatants:
        return Occurred(who, "target gone", label_of(action))
    if target and DEAD in world.people[target].conditions:
        return Occurred(who, "target gone", label_of(action), other=target)
    if not is_possible(world, person, action, armed):
        return Occurred(who, "impossible", label_of(action))
    if world.fight.combatants[who].place is None:
        return None
    if armed and armed.melee and places.is_out_of_reach(world, who, target):
        return Happened(who, "out of reach", other=target)
    if target and world.fight.map and not places.has_sight(world, who, target):
        return Happened(who, "no sight", other=target)
    return None


def _do_unrolled(scene: FusionScene, who: int, action: Declared) -> None:
    person = scene.people[who]
    if action.kind == "aim":
        scene.tell(Occurred(who, "aims", other=action.target))
    elif action.kind in doors.VERBS:
        doors.use(scene, who, action.kind, action.place)
    elif action.kind == "reload":
        ammunition.reload(scene, who, action.weapon)
        scene.tell(Occurred(who, "reloads", action.weapon))
    elif action.kind == "work" and (task := task_for(person, action)):
        tasks.work_on(scene, who, task, scene.fight.seconds)
    elif action.kind == "do":
        scene.tell(Occurred(who, "does", action.text))
        hindrances = tuple(each for each in modifiers.for_action(scene.world, person, action) if each.value < 0)
        if hindrances:
            scene.tell(MayNeedRoll(who, hindrances))


def _judge(
    scene: FusionScene, who: int, index: int, pool: Pool, armed: Armed | None = None, shot: int = 0
) -> JudgedAction:
    """Judges one roll of an action, throwing its dice unless they gave the initiative or met a blow."""
    action = scene.combatants[who].actions[index]
    roll = roll_for(who, action, pool, shot)
    if shot:
        thrown = rolls.throw(scene, roll)
    elif action.throw:
        thrown = action.throw
    else:
        thrown = first_throw(scene, who, index, pool)
        action = scene.combatants[who].actions[index]
    world = scene.world
    person = scene.people[who]
    grades = modifiers.for_action(world, person, action, armed)
    is_melee = False
    weakness = 0
    if armed:
        target = world.people[action.target]
        is_melee = armed.melee
        if is_melee:
            easing = modifiers.for_blow(world, target, is_guarded=bool(guards.guard_actions(world, target)))
            grades += easing
            weakness = total_of(easing) if easing else 0
        else:
            grades += modifiers.for_shot(world, person, action, armed, guards.dodged(world, target), shot)
        if armed.magazine:
            ammunition.count_shot(scene, who, action.weapon)
    result = rolls.judged(scene, roll, thrown, grades, is_melee)
    is_looked_back_at = scene.is_kept or is_melee or not armed  # Only a reader looks back at a shot.
    if is_looked_back_at and not shot:
        put_action(scene, who, index, replace(action, net=result.net, weakness=weakness))
    return action, armed, result
