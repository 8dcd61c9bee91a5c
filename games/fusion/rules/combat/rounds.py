"""The round (F8): initiative is rolled, the tiers act from the highest down, and time moves on."""

from msgspec.structs import replace

from engine import conditions
from engine.events import RoundBegan
from engine.fight import arrivals, holds, places
from engine.table import lasting
from engine.world import NOBODY, UNCONSCIOUS
from games.fusion.rules.combat import initiative, movement, tiers
from games.fusion.rules.combat.actions import has_lost_target, is_possible, locked_actions
from games.fusion.rules.events import StepBegan
from games.fusion.rules.healing import FLESH, let_time_pass
from games.fusion.rules.state import (
    NO_PURCHASE,
    ROUND_SECONDS,
    Character,
    Declared,
    FusionCombatant,
    FusionScene,
    FusionWorld,
)
from games.fusion.rules.wounds import roll_to_wake

_NOTHING_IN_THE_TIER = ("wait", "move", "flee")


def advance(scene: FusionScene) -> None:
    """Rolls for initiative or plays the next tier, and ends the round if nobody is left to act."""
    if not scene.fight.locked:
        initiative.roll_initiative(scene)
    elif actors := initiative.next_to_act(scene.world):
        _play_tier(scene, actors)
    tidy(scene)
    for who, combatant in scene.combatants.items():
        if not (combatant.acted or scene.world.is_out(scene.people[who])):
            return
    _end_round(scene)


def has_anything_to_do(combatant: FusionCombatant) -> bool:
    """Whether anything happens when their tier comes."""
    return any(action.kind not in _NOTHING_IN_THE_TIER for _, action in locked_actions(combatant))


def _play_tier(scene: FusionScene, actors: list[int]) -> None:
    combatants = scene.combatants
    tier = combatants[actors[0]].tier
    if scene.is_kept and any(has_anything_to_do(combatants[who]) for who in actors):
        scene.tell(StepBegan(tier, audience="gm"))
    if scene.fight.until:
        for who in actors:
            conditions.turn_begins(scene, who)
    tiers.resolve(scene, actors)
    for who, combatant in combatants.items():  # Whoever was down when their tier came has lost the action.
        if not combatant.acted and combatant.tier >= tier:
            combatants[who] = replace(combatant, acted=True)


def tidy(scene: FusionScene) -> None:
    """Ends the holds and the conditions that hang on someone who has fallen."""
    fight = scene.fight
    if fight.holds:
        holds.end_with_the_fallen(scene)
    if fight.until:
        conditions.end_with_the_fallen(scene)


def _end_round(scene: FusionScene) -> None:
    movement.let_the_fleeing_go(scene)
    fight = scene.fight
    fainted = []
    for who, combatant in scene.combatants.items():
        person = scene.people[who]
        scene.combatants[who] = replace(
            combatant,
            actions=_carried_over(scene.world, person) if scene.is_kept else (),  # A forecast declares afresh.
            aimed_at=_aim_held(person, combatant),
            hurt_this_round=False,
            is_moving=False,
            initiative=None,
            tier=0,
            acted=False,
        )
        if person.fainted and UNCONSCIOUS in person.conditions:
            fainted.append(who)
    scene.change_fight(locked=False, seconds=ROUND_SECONDS)
    if fainted:
        scene.together(fainted, lambda who: roll_to_wake(scene, who))
    for who in scene.combatants:
        if scene.people[who].effects:
            lasting.tick_for_the_round(scene, who, FLESH)
    conditions.count_down(scene)
    let_time_pass(scene, fight.seconds, harsh=True)
    lasting.catch_up(scene, FLESH)
    scene.change_fight(round=fight.round + 1)
    scene.tell(RoundBegan(fight.round + 1))
    if fight.expected:
        arrivals.seat_expected(scene)
    tidy(scene)


def _aim_held(person: Character, combatant: FusionCombatant) -> int:
    """Returns the target of someone who has done nothing but aim, and has not been hurt (F21)."""
    for action in combatant.actions:
        if action.kind == "aim":
            only_aimed = [live for _, live in locked_actions(combatant)] == [action]
            was_disturbed = combatant.hurt_this_round or person.down
            return action.target if only_aimed and not was_disturbed else NOBODY
    return NOBODY


def _carried_over(world: FusionWorld, person: Character) -> tuple[Declared, ...]:
    """Returns what stands of their declaration in the next round, unless they make a new one."""
    actions = world.combatants[person.id].actions
    return tuple(_made_ready(world, action) for action in actions if not _has_served(world, person, action))


def _has_served(world: FusionWorld, person: Character, action: Declared) -> bool:
    """Whether the action has done what it was declared for."""
    match action.kind:
        case "reload" | "treat" | "open" | "shut":
            return True
        case "work" | "break":
            return not is_possible(world, person, action)
        case "move" if not has_lost_target(world, action):
            return places.has_arrived(world, person.id, action.target, action.place)
        case "attack" if not action.weapon:
            return action.target in holds.held_by(world, person.id)
    return False


def _made_ready(world: FusionWorld, action: Declared) -> Declared:
    """Returns the action without this round's dice and fate."""
    options = replace(action.options, fate=NO_PURCHASE)
    ready = replace(action, status="carried", options=options, throw=None, net=None, weakness=0)
    if action.status == "target lost" or has_lost_target(world, ready):
        return replace(ready, status="target lost")
    return ready
