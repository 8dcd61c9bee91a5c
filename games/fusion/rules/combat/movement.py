"""Moving (T2) and fleeing (T13), and what they mean for reach and for being shot at."""

from collections.abc import Sequence

from engine.dice import DicePort
from engine.events import Happened
from engine.fight import doors, holds, lifecycle, places
from engine.fight.geometry import Walk
from engine.scene import Scene
from games.fusion.rules.combat.actions import is_melee, is_possible, live_actions, locked_actions
from games.fusion.rules.events import Occurred
from games.fusion.rules.modifiers import stride
from games.fusion.rules.state import BYSTANDER, Character, Declared, FusionScene, FusionWorld

MOVING_BEYOND = 5
"""Whoever covers more meters than this in a round is a moving target."""


def _move_among(actions: Sequence[Declared]) -> Declared | None:
    return next((action for action in actions if action.kind == "move"), None)


def _has_declared_move(world: FusionWorld, who: int) -> bool:
    return _move_among(world.combatants.get(who, BYSTANDER).actions) is not None


def cannot_reach(world: FusionWorld, person: Character, actions: Sequence[Declared], action: Declared) -> bool:
    """Whether a melee attack among `actions` is out of reach, even after the move that is declared with it.

    If both they and their target move, that cannot be known yet.
    """
    if action.kind != "attack" or not places.is_out_of_reach(world, person.id, action.target):
        return False
    if not is_melee(world.house, person, action):
        return False
    move = _move_among(actions)
    if move is None:
        return True
    gets_there = places.is_in_reach_after_walk(
        world, person.id, action.target, target=move.target, goal=move.place, most=stride(person)
    )
    return not (gets_there or _has_declared_move(world, action.target))


def cannot_see(world: FusionWorld, person: Character, actions: Sequence[Declared], action: Declared) -> bool:
    """Whether a shot or an aim among `actions` has no sight, even after the move that is declared with it (M3)."""
    if action.kind not in ("attack", "aim") or places.has_sight(world, person.id, action.target):
        return False
    if is_melee(world.house, person, action):
        return False
    move = _move_among(actions)
    return move is None or not places.has_sight_after_walk(
        world, person.id, action.target, target=move.target, goal=move.place, most=stride(person)
    )


def walk_among(world: FusionWorld, person: Character, actions: Sequence[Declared]) -> Walk | None:
    """Returns the walk that the move among `actions` would be, if there is one."""
    move = _move_among(actions)
    if move is None or not places.are_placed(world, person.id, move.target or person.id):
        return None
    return places.planned_walk(world, person.id, move.target, move.place, stride(person))


def is_stranded(world: FusionWorld, person: Character, action: Declared) -> bool:
    """Whether a melee attack is out of reach, with nobody about to change that, or a shot has no sight."""
    actions = world.combatants[person.id].actions
    if cannot_see(world, person, actions, action):
        return True
    return cannot_reach(world, person, actions, action) and not _has_declared_move(world, action.target)


def can_close_in(world: FusionWorld, person: Character, target: int) -> bool:
    """Whether one round's move would bring the target within reach."""
    return places.gap_to_reach(world, person.id, target) <= stride(person)


def has_errand(world: FusionWorld, person: Character) -> bool:
    possible = [action for action in world.combatants[person.id].actions if is_possible(world, person, action)]
    move = _move_among(possible)
    if move and not move.target and places.can_get_nearer(world, person.id, move.place, stride(person)):
        return True
    return any(action.kind in doors.VERBS for action in possible)


def make_moves(scene: FusionScene, movers: Sequence[int]) -> None:
    for who in movers:
        for _, action in live_actions(scene.world, scene.people[who]):
            if action.moves and is_possible(scene.world, scene.people[who], action):
                _make_move(scene, who, action)


def _make_move(scene: FusionScene, who: int, action: Declared) -> None:
    if action.kind == "flee":
        scene.change_combatant(who, is_moving=True)
        holds.let_go(scene, who)
        return
    covered = places.walk(scene, who, action.target, action.place, stride(scene.people[who]))
    combatant = scene.change_combatant(who, is_moving=covered > MOVING_BEYOND)
    if covered:
        holds.let_go(scene, who)
        if combatant.cover:
            scene.tell(Occurred(who, "keeps cover", audience="gm"))


def after_moves(world: FusionWorld, *people: int) -> FusionWorld:
    """Returns the world as it will be once those people have made the moves that they have declared."""
    combatants = world.combatants
    movers = [who for who in people if any(action.moves for action in combatants.get(who, BYSTANDER).actions)]
    if not movers or (world.fight and world.fight.locked):
        return world
    scene = Scene(world, DicePort())
    make_moves(scene, sorted(movers, key=lambda who: combatants[who].joined))
    return scene.world


def let_the_fleeing_go(scene: FusionScene) -> None:
    """Takes out of the fight, at the round's end, those who have fled and are still standing and free."""
    moving = [who for who, combatant in scene.combatants.items() if combatant.is_moving]
    for who in moving:
        is_fleeing = any(action.kind == "flee" for _, action in locked_actions(scene.combatants[who]))
        is_stopped = scene.world.is_out(scene.people[who]) or holds.holder_of(scene.world, who)
        if is_fleeing and not is_stopped:
            scene.tell(Happened(who, "flees"))
            lifecycle.leave(scene, who, fled=True)
