"""The round: declarations lock, the sixes give the order, steps count down, and time moves on (F8 to F12)."""

from itertools import groupby

from msgspec.structs import replace

from engine import conditions
from engine.dice import NOBODY
from engine.refusal import Refusal
from engine.world import UNCONSCIOUS
from games.fusion.rules.combat import step
from games.fusion.rules.combat.actions import (
    change_action,
    first_rolled,
    first_throw,
    has_lost_target,
    is_possible,
    label_of,
    live_actions,
)
from games.fusion.rules.combat.melee import chains
from games.fusion.rules.events import InitiativeRolled
from games.fusion.rules.healing import let_time_pass
from games.fusion.rules.state import NO_PURCHASE, ROUND_SECONDS, Character, Declared, FusionScene, FusionWorld
from games.fusion.rules.wounds import roll_to_wake, suffer


def queue(world: FusionWorld) -> list[list[Character]]:
    if not (world.fight and world.fight.locked):
        return []
    standing = sorted([person for person in world.fighters() if not person.down], key=lambda person: -person.step)
    return [list(group) for _, group in groupby(standing, key=lambda person: person.step)]


def next_to_act(world: FusionWorld) -> list[Character]:
    waiting = [person for person in world.fighters() if not (person.acted or person.down)]
    highest = max([person.step for person in waiting], default=0)
    return [person for person in waiting if person.step == highest]


def advance(scene: FusionScene) -> None:
    if not scene.fight.locked:
        _roll_initiative(scene)
    elif actors := next_to_act(scene.world):
        now = actors[0].step
        if any(action.kind != "wait" for person in actors for _, action in live_actions(scene.world, person)):
            scene.note("step", step=now)
        step.resolve(scene, [person.id for person in actors])
        for who in [p.id for p in scene.people.values() if p.joined and p.step >= now and not p.acted]:
            scene.change(who, acted=True)
    if not any(person.joined and not (person.acted or person.down) for person in scene.people.values()):
        _end_round(scene)


def _roll_initiative(scene: FusionScene) -> None:
    standing = [person.id for person in scene.world.fighters() if not person.down]
    for who in standing:
        _lock_declaration(scene, who)
        sixes = 0
        if first := first_rolled(scene.world, scene.people[who]):
            index, action, pool = first
            thrown = first_throw(scene, who, index, pool)
            sixes = thrown.dice.sixes
            scene.events.append(InitiativeRolled(who, action.target, thrown))
        scene.change(who, initiative=sixes, step=sixes)
    scene.change_fight(locked=True)  # Only now is there an order to show.
    for chain in chains(scene.world, [scene.people[who] for who in standing]):
        fastest = max(chain, key=lambda who: scene.people[who].step)
        for who in chain:
            if scene.people[who].step < scene.people[fastest].step:
                scene.change(who, step=scene.people[fastest].step)
                scene.note("joins melee step", who, fastest, step=scene.people[who].step)
    defenses = [deed for who in standing for deed in step.judge_defenses(scene, who, late=False)]
    suffer(scene, step.report(scene, defenses))


def _lock_declaration(scene: FusionScene, who: int) -> None:
    person = scene.people[who]
    for index, action in enumerate(person.actions):
        if has_lost_target(scene.world, action):
            change_action(scene, who, index, status="target lost")
        elif not is_possible(scene.world.house, person, action):
            change_action(scene, who, index, status="lapsed")
            scene.note("impossible", who, action=label_of(action))


def _end_round(scene: FusionScene) -> None:
    fight = scene.fight
    for person in scene.world.fighters():
        actions = tuple([carried for action in person.actions if (carried := _carry_over(scene.world, person, action))])
        aimed_at = _aim_held(scene.world, person)
        scene.change(
            person.id, actions=actions, aimed_at=aimed_at, hurt_this_round=False, initiative=None, step=0, acted=False
        )
    scene.change_fight(locked=False, seconds=ROUND_SECONDS)
    for person in scene.world.fighters():
        if person.fainted_in is not None and UNCONSCIOUS in person.conditions:
            roll_to_wake(scene, person.id)
    conditions.count_down(scene)
    let_time_pass(scene, fight.seconds, harsh=True)
    scene.change_fight(round=fight.round + 1)
    scene.note("round", round=fight.round + 1)


def _aim_held(world: FusionWorld, person: Character) -> int:
    if person.hurt_this_round or person.down or "aim" not in [action.kind for action in person.actions]:
        return NOBODY
    actions = [action for _, action in live_actions(world, person)]
    return actions[0].target if len(actions) == 1 and actions[0].kind == "aim" else NOBODY


def _carry_over(world: FusionWorld, person: Character, action: Declared) -> Declared | None:
    if action.kind == "work" and not is_possible(world.house, person, action):
        return None
    options = replace(action.options, fate=NO_PURCHASE) if action.options.fate.points else action.options
    action = action if action.status == "target lost" else replace(action, status="carried")
    action = replace(action, options=options, throw=None, net=None, weakness=0)
    return replace(action, status="target lost") if has_lost_target(world, action) else action


def move(scene: FusionScene, who: int, beside: int, before: bool) -> None:
    if not scene.fight.locked:
        raise Refusal("There is no order until the dice are rolled; press Enter or type next first")
    if scene.people[who].acted:
        raise Refusal(f"{scene.people[who].name} has acted already this round")
    anchor, direction = scene.people[beside].step, 1 if before else -1
    gaps = [(person.step - anchor) * direction for person in scene.world.fighters() if person.id != who]
    scene.change(who, step=anchor + direction * min([gap for gap in gaps if gap > 0] + [1]) / 2)
