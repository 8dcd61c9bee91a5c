"""Initiative (F10): declarations lock, each one's first roll is thrown, and its sixes give the order."""

from itertools import groupby
from math import inf

from msgspec.structs import replace

from engine.events import Event, Happened
from engine.refusal import Refusal
from engine.speech import say
from games.fusion.rules import rolls
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import melee, movement, tiers
from games.fusion.rules.combat.actions import (
    Numbered,
    armed_for,
    has_lost_target,
    is_possible,
    label_of,
    live_actions,
    pool_of,
    put_action,
    roll_for,
    with_action,
)
from games.fusion.rules.combat.ammunition import shots_to_be_had
from games.fusion.rules.events import InitiativeRolled, Occurred, Pulled, initiative_in
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld

_Locked = tuple[int, Declared, Armed | None]
"""An action that counts, between its index in the declaration and its weapon."""


def is_locked(world: FusionWorld) -> bool:
    """Whether this round's dice are rolled."""
    return world.fight is not None and world.fight.locked


def first_rolled(world: FusionWorld, person: Character) -> Numbered | None:
    """Returns the action whose dice will give their initiative."""
    for index, action in live_actions(world, person):
        if pool_of(world, person, action):
            return index, action
    return None


def roll_initiative(scene: FusionScene) -> None:
    """Begins the round's action. Moves are made, and defenses judged, before anyone acts."""
    in_melee: dict[int, set[int]] = {}
    movers: list[int] = []
    defenders: list[int] = []

    def lock_and_throw(who: int) -> None:
        actions = _lock_declaration(scene, who)
        for _, action, armed in actions:
            if armed:
                if armed.melee:
                    in_melee.setdefault(who, set()).add(action.target)
            elif action.moves:
                movers.append(who)
            elif action.defends and who not in defenders:
                defenders.append(who)
        _throw_first(scene, who, actions)

    scene.together(scene.world.standing(), lock_and_throw)
    scene.change_fight(locked=True)  # Only now is there an order to show.
    movement.make_moves(scene, movers)
    for chain in melee.chains(scene.world, in_melee):
        _pull_together(scene, chain)
    if defenders:
        tiers.resolve_early_defenses(scene, defenders)


def _lock_declaration(scene: FusionScene, who: int) -> list[_Locked]:
    """Marks the actions that cannot be done, and returns the others."""
    world = scene.world
    person = scene.people[who]
    combatant = scene.combatants[who]
    actions = combatant.actions
    if not scene.is_kept and len(actions) == 1:
        return [(0, actions[0], armed_for(world.house, person, actions[0]))]  # Tactics have only just chosen it.
    loaded = shots_to_be_had(world, person, actions) if combatant.fired else None
    live = []
    for index, action in enumerate(actions):
        armed = armed_for(world.house, person, action)
        shots = loaded[index] if loaded else action.shots
        if has_lost_target(world, action):
            put_action(scene, who, index, replace(action, status="target lost"))
        elif obstacle := _obstacle(world, person, action, armed, shots):
            scene.tell(obstacle)
            put_action(scene, who, index, replace(action, status="lapsed"))
        else:
            if shots < action.shots:
                action = replace(action, shots=shots)
                put_action(scene, who, index, action)
            live.append((index, action, armed))
    return live


def _obstacle(world: FusionWorld, person: Character, action: Declared, armed: Armed | None, shots: int) -> Event | None:
    """Returns the event that tells why the action lapses, if it does. There is ammunition for `shots`."""
    if not is_possible(world, person, action, armed):
        return Occurred(person.id, "impossible", label_of(action))
    if not shots:
        return Occurred(person.id, "empty", action.weapon)
    if armed and armed.melee and movement.is_stranded(world, person, action):
        return Happened(person.id, "out of reach", other=action.target)
    return None


def _throw_first(scene: FusionScene, who: int, actions: list[_Locked]) -> None:
    """Throws the first action that has a roll. Its sixes, before any difficulty, are the initiative."""
    combatants = scene.combatants
    for index, action, armed in actions:
        pool = armed.pool if armed else pool_of(scene.world, scene.people[who], action)
        if pool is None:
            continue
        thrown = action.throw or rolls.throw(scene, roll_for(who, action, pool), action.options.fate)
        sixes = thrown.dice.sixes
        declaration = with_action(combatants[who].actions, index, replace(action, throw=thrown))
        combatants[who] = replace(combatants[who], actions=declaration, initiative=sixes, tier=sixes)
        if scene.is_kept:
            scene.tell(InitiativeRolled(who, thrown, caused_by=initiative_in(scene.fight.round)))
        return
    combatants[who] = replace(combatants[who], initiative=0, tier=0)


def _pull_together(scene: FusionScene, chain: list[int]) -> None:
    """Has all who are in one melee act with the fastest of them (F25)."""
    combatants = scene.combatants
    fastest = max(chain, key=lambda who: combatants[who].tier)
    tier = combatants[fastest].tier
    for who in chain:
        if combatants[who].tier < tier:
            combatants[who] = replace(combatants[who], tier=tier)
            if scene.is_kept:
                scene.tell(Pulled(who, fastest, tier, caused_by=initiative_in(scene.fight.round)))


def queue(world: FusionWorld) -> list[list[Character]]:
    """Returns those who are standing, tier by tier. It is empty until the dice are rolled."""
    if not is_locked(world):
        return []
    tier_of = {who: world.combatants[who].tier for who in world.standing()}
    fastest_first = sorted(tier_of, key=tier_of.__getitem__, reverse=True)
    return [[world.people[who] for who in tier] for _, tier in groupby(fastest_first, key=tier_of.__getitem__)]


def next_to_act(world: FusionWorld) -> list[int]:
    """Returns those in the highest tier that has not acted."""
    actors: list[int] = []
    highest = -inf
    people = world.people
    for who, combatant in world.combatants.items():
        if combatant.acted or combatant.tier < highest or world.is_out(people[who]):
            continue
        if combatant.tier > highest:
            highest = combatant.tier
            actors = []
        actors.append(who)
    return actors


def reorder(scene: FusionScene, who: int, beside: int, before: bool) -> None:
    """Gives someone a tier of their own, halfway from another's to the next."""
    if not scene.fight.locked:
        raise Refusal(say("There is no order until the dice are rolled; press Enter or type next first"))
    if scene.combatants[who].acted:
        raise Refusal(say("{who} has acted already this round", who=scene.people[who].name))
    anchor = scene.combatants[beside].tier
    direction = 1 if before else -1
    gaps = [(combatant.tier - anchor) * direction for other, combatant in scene.combatants.items() if other != who]
    room = min([1, *(gap for gap in gaps if gap > 0)])
    scene.change_combatant(who, tier=anchor + direction * room / 2)
