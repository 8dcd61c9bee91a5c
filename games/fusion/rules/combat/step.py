"""One step of the round: everyone on one initiative acts at once (F11)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Happened
from engine.fight import holds, places
from engine.world import DEAD
from games.fusion.rules import checks
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import melee, shooting
from games.fusion.rules.combat.actions import (
    PURPOSES,
    action_modifiers,
    armed_for,
    first_throw,
    is_possible,
    label_of,
    locked_actions,
    parts_of,
    pool_of,
    put_action,
    task_for,
)
from games.fusion.rules.events import Judged, MayNeedRoll, Occurred
from games.fusion.rules.modifiers import part_reopened
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import judged, roll, throw
from games.fusion.rules.state import Character, Declared, FusionScene
from games.fusion.rules.wounds import Injury, can_go_on, faint, land, suffer

Shot = tuple[int, Pool, Armed | None, int]
"""An action's place in its declaration, its pool and weapon, and which of its rolls this is."""
JudgedAction = tuple[Declared, Armed | None, Judged]


def judge_defenses(scene: FusionScene, actors: Sequence[int], late: bool) -> list[JudgedAction]:
    due = []
    for who in actors:
        combatant = scene.combatants[who]
        if len(combatant.actions) == 1 and combatant.actions[0].kind == "attack":
            continue
        person = scene.people[who]
        for index, action in locked_actions(combatant):
            in_force = action.defends and action.late == late and is_possible(scene.world, person, action)
            if in_force and (pool := pool_of(scene.world, person, action)):
                due.append((who, index, pool))
    return scene.together(due, lambda each: _judge(scene, *each, None, 0)) if due else []


def resolve(scene: FusionScene, actors: Sequence[int]) -> None:
    # Nothing is applied until all is judged, so every action meets the state at the step's start.
    done = judge_defenses(scene, actors, late=True)
    kept_going = scene.together(actors, lambda who: _act(scene, who, done))
    injuries = report(scene, done)
    if False in kept_going:
        for who in [who for who, went_on in zip(actors, kept_going, strict=True) if not went_on]:
            faint(scene, who, until_treated=True)
    if injuries:
        suffer(scene, injuries)


def _act(scene: FusionScene, who: int, done: list[JudgedAction]) -> bool:
    """False if the actor is dying and passes out on the way."""
    shots: list[Shot] = []
    actions = locked_actions(scene.combatants[who])
    for index, action in actions:
        person = scene.people[who]
        armed = armed_for(scene.world.house, person, action)
        if action.kind == "wait" or _lapses(scene, person, action, armed):
            continue
        pool = armed.pool if armed else pool_of(scene.world, person, action)
        if pool and (armed or not action.defends) and not (person.wounds and person.in_danger):
            if action.shots == len(actions) == 1:
                done.append(_judge(scene, who, index, pool, armed, 0))
                return True
            for shot in range(action.shots):
                shots.append((index, pool, armed, shot))
            continue
        _fire(scene, who, shots, done)
        for shot in range(action.shots):
            if not can_go_on(scene, who):
                return False
            if pool is None:
                _do_unrolled(scene, who, action)
            elif not action.defends:
                done.append(_judge(scene, who, index, pool, armed, shot))
    _fire(scene, who, shots, done)
    return True


def _fire(scene: FusionScene, who: int, shots: list[Shot], done: list[JudgedAction]) -> None:
    """Judges the rolls that have been lined up. None of them depends on another."""
    if shots:
        done += scene.together(shots, lambda each: _judge(scene, who, *each))
        shots.clear()


def _lapses(scene: FusionScene, person: Character, action: Declared, armed: Armed | None) -> bool:
    if action.net is not None or action.kind in ("move", "flee"):
        return False
    world, who, target = scene.world, person.id, action.target
    if target and target not in scene.combatants:
        scene.tell(Occurred(who, "target gone", label_of(action)))
    elif target and DEAD in scene.people[target].conditions:
        scene.tell(Occurred(who, "target gone", label_of(action), other=target))
    elif not is_possible(world, person, action, armed):
        scene.tell(Occurred(who, "impossible", label_of(action)))
    elif armed and armed.melee and places.is_out_of_reach(world, who, action.target):
        scene.tell(Happened(who, "out of reach", other=action.target))
    else:
        return False
    return True


def _do_unrolled(scene: FusionScene, who: int, action: Declared) -> None:
    person = scene.people[who]
    if action.kind == "aim":
        scene.tell(Occurred(who, "aims", other=action.target))
    elif action.kind == "reload":
        shooting.reload(scene, who, action.weapon)
        scene.tell(Occurred(who, "reloads", action.weapon))
    elif action.kind == "work" and (task := task_for(person, action)):
        checks.work_on(scene, who, task, scene.fight.seconds)
    elif action.kind == "do":
        scene.tell(Occurred(who, "does", action.text))
        if hindrances := [modifier for modifier in action_modifiers(scene.world, person, action) if modifier.value < 0]:
            scene.tell(MayNeedRoll(who, tuple(hindrances)))


def _judge(scene: FusionScene, who: int, index: int, pool: Pool, armed: Armed | None, shot: int) -> JudgedAction:
    action = scene.combatants[who].actions[index]
    purpose, label = PURPOSES[action.kind], action.weapon or label_of(action)
    if shot:
        thrown = throw(scene, who, purpose, pool, label, action.target, shot=shot)
    elif action.throw:
        thrown = action.throw
    else:
        thrown, action = first_throw(scene, who, index, pool), scene.combatants[who].actions[index]
    world, person = scene.world, scene.people[who]
    modifiers, weakness = action_modifiers(world, person, action, armed), 0
    if armed:
        target = world.people[action.target]
        if armed.melee:
            for easing in melee.weakness(world, target, bool(melee.guard_actions(world, target))):
                modifiers.append(easing)
                weakness += easing.value
        else:
            modifiers += shooting.shot_modifiers(world, person, action, armed, shot, melee.dodged(world, target))
        if armed.magazine:
            shooting.count_shot(scene, who, action.weapon)
    other, part = (action.patient, action.part) if action.kind == "treat" else (action.target, "")
    is_melee = armed is not None and armed.melee
    result = judged(scene, who, purpose, pool, thrown, modifiers, label, other, part, shot, is_melee)
    if not shot and (scene.is_kept or is_melee or not armed):  # Only a reader looks back at a shot.
        put_action(scene, who, index, replace(action, net=result.net, weakness=weakness))
    return action, armed, result


def report(scene: FusionScene, done: Sequence[JudgedAction]) -> list[Injury]:
    """Tell each roll and follow it to the damage that it does, which is not yet applied."""
    injuries: list[Injury] = []
    grabs: list[tuple[int, int]] = []

    def follow(each: JudgedAction) -> None:
        action, armed, result = each
        who, person = result.who, scene.people[result.who]
        if result.melee and result.net:
            result = replace(result, guard=melee.guard(scene, action.target, who))
        if scene.is_kept:
            scene.tell(result)
        if armed is None:
            if result.net or action.kind != "treat" or not _is_treated_by_another(action, done):
                _follow_other(scene, action, result)
        elif (sixes := result.net - (result.guard or 0)) > 0:
            if action.weapon:
                injuries.append(land(scene, who, action.target, armed, sixes, result.shot))
            else:
                grabs.append((who, action.target))
        if result.fumble and (part := part_reopened(person, parts_of(scene.world.house, person, action))):
            scene.tell(Occurred(who, "reopens", part))
            injuries.append(Injury(who, part, 1))

    scene.together(done, follow)
    for holder, held in grabs:
        holds.take_hold(scene, holder, held)
    return injuries


def _is_treated_by_another(treatment: Declared, done: Sequence[JudgedAction]) -> bool:
    """Of two who treat one part in the same step, a success counts before a failure."""
    wound = treatment.patient, treatment.part
    return any(
        action.kind == "treat" and (action.patient, action.part) == wound and roll.net for action, _, roll in done
    )


def _follow_other(scene: FusionScene, action: Declared, result: Judged) -> None:
    who = result.who
    if action.kind == "work" and (task := task_for(scene.people[who], action)):
        checks.credit_task(scene, who, task, result.net)
    elif action.kind == "treat" and not checks.why_not_treatable(scene.world, action.patient, action.part):
        checks.apply_treatment(scene, action.patient, action.part, result.net)
    elif action.kind == "break" and (holder := holds.holder_of(scene.world, who)):
        resisted = roll(scene, holder, "resist", *melee.resistance(scene.world, holder), other=who)
        holds.struggle(scene, who, holder, won=result.net > resisted.net)
