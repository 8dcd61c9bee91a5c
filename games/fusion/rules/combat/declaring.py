"""Declaring (F9): what may be declared, and what it takes."""

from engine import limits
from engine.fight import holds, places
from engine.refusal import Refusal
from engine.text import counted
from engine.world import NOBODY
from games.fusion.rules.checks import why_not_treatable
from games.fusion.rules.combat import movement
from games.fusion.rules.combat.actions import armed_for, label_of, parts_of, pool_of
from games.fusion.rules.combat.shooting import shots_to_be_had
from games.fusion.rules.modifiers import check_possible
from games.fusion.rules.rolls import check_purchase, dice_in
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld


def check_declaration(world: FusionWorld, person: Character, actions: tuple[Declared, ...]) -> None:
    if person.down:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'unconscious'} and cannot act")
    if len(actions) > limits.ACTIONS:
        raise Refusal(f"A declaration holds at most {limits.ACTIONS} actions")
    kinds = [action.kind for action in actions]
    if "wait" in kinds and len(kinds) > 1:
        raise Refusal("Waiting is doing nothing, so it cannot be joined with and")
    for once in ("dodge", "parry", "aim", "work", "break"):
        if kinds.count(once) > 1:
            raise Refusal(f"One {once} covers the whole round; declare it once")
    if kinds.count("move") + kinds.count("flee") > 1:
        raise Refusal("One close, go or flee covers the whole round; declare only one")
    check_purchase(person, sum(action.options.fate.points for action in actions), 0)
    for action, shots in zip(actions, shots_to_be_had(world, person, actions), strict=True):
        _check_action(world, person, action)
        if shots < action.shots:
            left = f"has only {counted(shots, 'shot')} left" if shots else "is empty"
            raise Refusal(f"{person.name}'s {action.weapon} {left}; reload fills it")
        if movement.cannot_reach(world, person, actions, action):
            target, distance = world.people[action.target].name, places.distance(world, person.id, action.target)
            way = f"close {target} and {label_of(action)} {target}"
            if (distance or 0) - movement.stride(person) > places.REACH:
                way = f"close {target}, {movement.stride(person)} m a round"
            raise Refusal(f"{target} is {distance:g} m away, and melee reaches {places.REACH}; type {way}")


def _check_action(world: FusionWorld, person: Character, action: Declared) -> None:
    deed = f"use the {action.weapon}" if action.weapon else "do that" if action.text else label_of(action)
    check_possible(person, parts_of(world.house, person, action), deed)
    if action.target == person.id:
        raise Refusal(f"{person.name} cannot be their own target; hurt deals damage directly")
    if action.target and (target := world.people[action.target]).dead:
        raise Refusal(f"{target.name} is dead; pick another target")
    if action.kind in ("move", "flee"):
        holds.check_free(world, person.id, action.kind)
        if "held" in person.conditions:
            raise Refusal(f"{person.name} is held and cannot {action.kind}; not held lifts that")
    if action.kind == "move":
        places.check_placed(world, person.id, action.target)
    if action.kind == "break":
        holds.check_held(world, person.id)
    if action.kind == "treat" and (reason := why_not_treatable(world, action.patient, action.part)):
        raise Refusal(reason)
    armed = armed_for(world.house, person, action)
    if armed and action.shots > armed.weapon.shots:
        raise Refusal(
            f"The {armed.weapon.name} allows {counted(armed.weapon.shots, 'shot')} a round, not {action.shots}"
        )
    if action.options.fate.points:
        pool = pool_of(world, person, action)
        if pool is None:
            raise Refusal(f"Fate buys a roll, and {label_of(action)} has none")
        check_purchase(person, 0, dice_in(pool, action.options.fate))


def check_open(scene: FusionScene) -> None:
    if scene.fight.locked:
        raise Refusal("The dice are rolled, so declarations stand until next round; undo goes back")


def declare(scene: FusionScene, who: int, actions: tuple[Declared, ...]) -> None:
    check_open(scene)
    check_declaration(scene.world, scene.people[who], actions)
    scene.change_combatant(who, actions=actions, follows=NOBODY)
