"""The round: declarations lock, the sixes give the order, steps count down, and time moves on (F8 to F12)."""

from itertools import groupby
from math import inf

from msgspec.structs import replace

from engine import conditions
from engine.events import Happened, RoundBegan
from engine.fight import arrivals, holds
from engine.refusal import Refusal
from engine.world import NOBODY, UNCONSCIOUS
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import melee, movement, step
from games.fusion.rules.combat.actions import (
    PURPOSES,
    armed_for,
    has_lost_target,
    is_possible,
    label_of,
    locked_actions,
    pool_of,
    put_action,
    throw_for,
    with_action,
)
from games.fusion.rules.combat.shooting import shots_to_be_had
from games.fusion.rules.events import InitiativeRolled, Occurred, Pulled, StepBegan
from games.fusion.rules.healing import let_time_pass
from games.fusion.rules.pools import Pool
from games.fusion.rules.state import (
    NO_PURCHASE,
    ROUND_SECONDS,
    Character,
    Declared,
    FusionCombatant,
    FusionScene,
    FusionWorld,
)
from games.fusion.rules.wounds import roll_to_wake, suffer

_DONE_ONCE = ("reload", "treat")
_NOTHING_IN_THE_STEP = ("wait", "move", "flee")


def queue(world: FusionWorld) -> list[list[Character]]:
    if not (world.fight and world.fight.locked):
        return []
    steps = {who: world.fight.combatants[who].step for who in world.standing()}
    ordered = sorted(steps, key=lambda who: -steps[who])
    return [[world.people[who] for who in group] for _, group in groupby(ordered, key=steps.__getitem__)]


def next_to_act(world: FusionWorld) -> list[int]:
    actors: list[int] = []
    highest, people = -inf, world.people
    for who, combatant in world.combatants.items():
        if not combatant.acted and combatant.step >= highest and not world.is_out(people[who]):
            if combatant.step > highest:
                actors, highest = [], combatant.step
            actors.append(who)
    return actors


def has_anything_to_do(combatant: FusionCombatant) -> bool:
    return any(action.kind not in _NOTHING_IN_THE_STEP for _, action in locked_actions(combatant))


def advance(scene: FusionScene) -> None:
    combatants = scene.combatants
    fight = scene.fight
    if not fight.locked:
        _roll_initiative(scene)
    elif actors := next_to_act(scene.world):
        now = combatants[actors[0]].step
        if scene.is_kept and any(has_anything_to_do(combatants[who]) for who in actors):
            scene.tell(StepBegan(now, audience="gm"))
        if fight.until:
            for who in actors:
                conditions.turn_begins(scene, who)
        step.resolve(scene, actors)
        for who, combatant in combatants.items():
            if not combatant.acted and combatant.step >= now:
                combatants[who] = replace(combatant, acted=True)
    tidy(scene)
    for who, combatant in combatants.items():
        if not (combatant.acted or scene.world.is_out(scene.people[who])):
            return
    _end_round(scene)


def tidy(scene: FusionScene) -> None:
    fight = scene.fight
    if fight.holds:
        holds.end_with_the_fallen(scene)
    if fight.until:
        conditions.end_with_the_fallen(scene)


def _roll_initiative(scene: FusionScene) -> None:
    combatants = scene.combatants
    in_melee: dict[int, set[int]] = {}
    movers: list[int] = []
    defenders: dict[int, None] = {}

    def roll_first(who: int) -> None:
        first = None
        for index, action, armed in _lock_declaration(scene, who):
            if armed is None:
                if action.kind in ("move", "flee"):
                    movers.append(who)
                elif action.defends:
                    defenders[who] = None
            elif armed.melee:
                in_melee.setdefault(who, set()).add(action.target)
            if first is None and (pool := armed.pool if armed else _pool_to_roll(scene, who, action)):
                first = index, action, action.throw or throw_for(scene, who, action, pool)
        combatant = combatants[who]
        if first is None:
            combatants[who] = replace(combatant, initiative=0, step=0)
            return
        index, action, thrown = first
        actions, sixes = with_action(combatant.actions, index, replace(action, throw=thrown)), thrown.dice.sixes
        combatants[who] = replace(combatant, actions=actions, initiative=sixes, step=sixes)
        if scene.is_kept:
            scene.tell(InitiativeRolled(who, thrown))

    scene.together(scene.world.standing(), roll_first)
    scene.change_fight(locked=True)  # Only now is there an order to show.
    movement.make_moves(scene, movers)
    for chain in melee.chains(scene.world, in_melee):
        fastest = max(chain, key=lambda who: combatants[who].step)
        for who in chain:
            if combatants[who].step < combatants[fastest].step:
                scene.tell(Pulled(who, fastest, scene.change_combatant(who, step=combatants[fastest].step).step))
    if defenses := step.judge_defenses(scene, list(defenders), late=False):
        suffer(scene, step.report(scene, defenses))


def _pool_to_roll(scene: FusionScene, who: int, action: Declared) -> Pool | None:
    return pool_of(scene.world, scene.people[who], action) if action.kind in PURPOSES else None


def _lock_declaration(scene: FusionScene, who: int) -> list[tuple[int, Declared, Armed | None]]:
    """Marks the actions that cannot be done, and returns the others."""
    world, person, combatant = scene.world, scene.people[who], scene.combatants[who]
    actions = combatant.actions
    if not scene.is_kept and len(actions) == 1 and combatant.place is None:
        return [(0, actions[0], armed_for(world.house, person, actions[0]))]  # Tactics have only just chosen it.
    live = []
    shots = shots_to_be_had(world, person, actions) if combatant.fired else None
    for index, action in enumerate(actions):
        if has_lost_target(world, action):
            put_action(scene, who, index, replace(action, status="target lost"))
            continue
        armed = armed_for(world.house, person, action)
        if not is_possible(world, person, action, armed):
            scene.tell(Occurred(who, "impossible", label_of(action)))
        elif shots and not shots[index]:
            scene.tell(Occurred(who, "empty", action.weapon))
        elif combatant.place is not None and is_stranded(world, person, action):
            scene.tell(Happened(who, "out of reach", other=action.target))
        else:
            if shots and shots[index] < action.shots:
                put_action(scene, who, index, action := replace(action, shots=shots[index]))
            live.append((index, action, armed))
            continue
        put_action(scene, who, index, replace(action, status="lapsed"))
    return live


def is_stranded(world: FusionWorld, person: Character, action: Declared) -> bool:
    """A melee attack that is out of reach, with nobody about to change that."""
    actions = world.combatants[person.id].actions
    return movement.cannot_reach(world, person, actions, action) and not movement.is_coming(world, action.target)


def _end_round(scene: FusionScene) -> None:
    movement.let_the_fleeing_go(scene)
    fight, world, combatants, fainted = scene.fight, scene.world, scene.combatants, []
    for who, combatant in combatants.items():
        person, actions = scene.people[who], combatant.actions
        combatants[who] = replace(
            combatant,
            actions=_carried_over(world, person, actions) if scene.is_kept else (),  # A forecast declares afresh.
            aimed_at=_aim_held(person, combatant) if actions else NOBODY,
            hurt_this_round=False,
            is_moving=False,
            initiative=None,
            step=0,
            acted=False,
        )
        if person.fainted and UNCONSCIOUS in person.conditions:
            fainted.append(who)
    scene.change_fight(locked=False, seconds=ROUND_SECONDS)
    if fainted:
        scene.together(fainted, lambda who: roll_to_wake(scene, who))
    conditions.count_down(scene)
    let_time_pass(scene, fight.seconds, harsh=True)
    scene.tell(RoundBegan(scene.change_fight(round=fight.round + 1).round))
    if fight.expected:
        arrivals.seat_expected(scene)
    tidy(scene)


def _aim_held(person: Character, combatant: FusionCombatant) -> int:
    if len(combatant.actions) == 1 and combatant.actions[0].kind != "aim":
        return NOBODY
    actions = locked_actions(combatant)
    only_aimed = len(actions) == 1 and actions[0][1].kind == "aim"
    return actions[0][1].target if only_aimed and not (combatant.hurt_this_round or person.down) else NOBODY


def _carried_over(world: FusionWorld, person: Character, actions: tuple[Declared, ...]) -> tuple[Declared, ...]:
    return tuple(filter(None, [_carry_over(world, person, action) for action in actions]))


def _carry_over(world: FusionWorld, person: Character, action: Declared) -> Declared | None:
    """None for one that has served its purpose."""
    if action.kind != "attack":
        if action.kind in _DONE_ONCE or (action.kind in ("work", "break") and not is_possible(world, person, action)):
            return None
        if action.kind == "move" and not has_lost_target(world, action) and movement.has_arrived(world, person, action):
            return None
    elif not action.weapon and action.target in holds.held_by(world, person.id):
        return None
    options = replace(action.options, fate=NO_PURCHASE) if action.options.fate.points else action.options
    lost = action.status == "target lost"
    action = replace(action, status="carried", options=options, throw=None, net=None, weakness=0)
    return replace(action, status="target lost") if lost or has_lost_target(world, action) else action


def reorder(scene: FusionScene, who: int, beside: int, before: bool) -> None:
    if not scene.fight.locked:
        raise Refusal("There is no order until the dice are rolled; press Enter or type next first")
    if scene.combatants[who].acted:
        raise Refusal(f"{scene.people[who].name} has acted already this round")
    anchor, direction = scene.combatants[beside].step, 1 if before else -1
    gaps = [(combatant.step - anchor) * direction for other, combatant in scene.combatants.items() if other != who]
    scene.change_combatant(who, step=anchor + direction * min([gap for gap in gaps if gap > 0] + [1]) / 2)
