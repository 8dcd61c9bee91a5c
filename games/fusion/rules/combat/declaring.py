"""Declaring (F9): what may be declared, and why anything else is refused."""

from engine import effects, limits
from engine.fight import doors, holds, places
from engine.refusal import Refusal
from engine.speech import as_typed, say, say_count, sayable, term
from engine.world import NOBODY
from games.fusion.rules import rolls
from games.fusion.rules.body import part_word
from games.fusion.rules.combat import movement
from games.fusion.rules.combat.actions import armed_for, label_of, parts_of, pool_of
from games.fusion.rules.combat.ammunition import shots_to_be_had
from games.fusion.rules.modifiers import stride
from games.fusion.rules.state import ActionKind, Character, Declared, FusionScene, FusionWorld
from games.fusion.rules.treatment import why_not_treatable
from games.fusion.rules.used_parts import useless_part

_ONCE_A_ROUND: tuple[ActionKind, ...] = ("dodge", "parry", "aim", "work", "break")
_HELD_BY_SOMEONE = {
    "move": sayable("{who} is held and cannot move; break tries to get free"),
    "flee": sayable("{who} is held and cannot flee; break tries to get free"),
}
_HELD_BY_THE_GM = {
    "move": sayable("{who} is held and cannot move; not held lifts that"),
    "flee": sayable("{who} is held and cannot flee; not held lifts that"),
}
_CANNOT_USE = sayable("{who} cannot use the {weapon}: it needs the {part}, useless at {points} points")
_CANNOT_DO = sayable("{who} cannot do that: it needs the {part}, useless at {points} points")
_CANNOT_COMMAND = sayable("{who} cannot {command}: it needs the {part}, useless at {points} points")


def declare(scene: FusionScene, who: int, actions: tuple[Declared, ...]) -> None:
    check_open(scene)
    check_declaration(scene.world, scene.people[who], actions)
    scene.change_combatant(who, actions=actions, follows=NOBODY)


def check_open(scene: FusionScene) -> None:
    if scene.fight.locked:
        raise Refusal(say("The dice are rolled, so declarations stand until next round; undo goes back"))


def check_declaration(world: FusionWorld, person: Character, actions: tuple[Declared, ...]) -> None:
    _check_able(person, actions)
    _check_combination(actions)
    rolls.check_fate_left(person, sum(action.options.fate.points for action in actions))
    for action, shots in zip(actions, shots_to_be_had(world, person, actions), strict=True):
        _check_parts(world, person, action)
        _check_target(world, person, action)
        _check_circumstances(world, person, action)
        _check_rate_of_fire(world, person, action)
        _check_fate(world, person, action)
        _check_loaded(person, action, shots)
        _check_reach(world, person, actions, action)
        _check_the_map(world, person, actions, action)


def _check_able(person: Character, actions: tuple[Declared, ...]) -> None:
    if person.dead:
        raise Refusal(say("{who} is dead and cannot act", who=person.name))
    if person.down:
        raise Refusal(say("{who} is unconscious and cannot act", who=person.name))
    if effects.is_helpless(person.effects) and any(action.kind != "wait" for action in actions):
        raise Refusal(say("{who} is helpless, and can only wait", who=person.name))


def _check_combination(actions: tuple[Declared, ...]) -> None:
    if len(actions) > limits.ACTIONS:
        raise Refusal(say("A declaration holds at most {most} actions", most=limits.ACTIONS))
    kinds = [action.kind for action in actions]
    if "wait" in kinds and len(kinds) > 1:
        raise Refusal(say("Waiting is doing nothing, so it cannot be joined with and"))
    for kind in _ONCE_A_ROUND:
        if kinds.count(kind) > 1:
            raise Refusal(say("One {command} covers the whole round; declare it once", command=as_typed(kind)))
    if sum(action.moves for action in actions) > 1:
        raise Refusal(say("One close, go or flee covers the whole round; declare only one"))


def _check_parts(world: FusionWorld, person: Character, action: Declared) -> None:
    part = useless_part(person, parts_of(world.house, person, action))
    if part is None:
        return
    slots = {"who": person.name, "part": part_word(part), "points": person.points(part)}
    if action.weapon:
        raise Refusal(say(_CANNOT_USE, weapon=term(action.weapon), **slots))
    if action.text:
        raise Refusal(say(_CANNOT_DO, **slots))
    raise Refusal(say(_CANNOT_COMMAND, command=term(label_of(action)), **slots))


def _check_target(world: FusionWorld, person: Character, action: Declared) -> None:
    if action.target == person.id:
        raise Refusal(say("{who} cannot be their own target; hurt deals damage directly", who=person.name))
    if action.target and world.people[action.target].dead:
        raise Refusal(say("{who} is dead; pick another target", who=world.people[action.target].name))


def _check_circumstances(world: FusionWorld, person: Character, action: Declared) -> None:
    if action.moves and holds.holder_of(world, person.id):
        raise Refusal(say(_HELD_BY_SOMEONE[action.kind], who=person.name))
    if action.moves and "held" in person.conditions:
        raise Refusal(say(_HELD_BY_THE_GM[action.kind], who=person.name))
    if action.kind == "move":
        places.check_placed(world, person.id, action.target)
    elif action.kind == "break":
        holds.check_held(world, person.id)
    elif action.kind == "treat" and (reason := why_not_treatable(world, action.patient, action.part)):
        raise Refusal(reason)


def _check_rate_of_fire(world: FusionWorld, person: Character, action: Declared) -> None:
    armed = armed_for(world.house, person, action)
    if armed and action.shots > armed.weapon.shots:
        reason = say_count(
            "The {weapon} allows {count} shot a round, not {wanted}",
            "The {weapon} allows {count} shots a round, not {wanted}",
            armed.weapon.shots,
            weapon=term(armed.weapon.name),
            wanted=action.shots,
        )
        raise Refusal(reason)


def _check_fate(world: FusionWorld, person: Character, action: Declared) -> None:
    if not action.options.fate.points:
        return
    pool = pool_of(world, person, action)
    if pool is None:
        raise Refusal(say("Fate buys a roll, and {action} has none", action=term(label_of(action))))
    rolls.check_size(pool, action.options.fate)


def _check_loaded(person: Character, action: Declared, shots: int) -> None:
    """Refuses an action that has ammunition for only that many of its shots."""
    if shots >= action.shots:
        return
    weapon = term(action.weapon)
    if not shots:
        raise Refusal(say("{who}'s {weapon} is empty; reload fills it", who=person.name, weapon=weapon))
    reason = say_count(
        "{who}'s {weapon} has only {count} shot left; reload fills it",
        "{who}'s {weapon} has only {count} shots left; reload fills it",
        shots,
        who=person.name,
        weapon=weapon,
    )
    raise Refusal(reason)


def _check_the_map(world: FusionWorld, person: Character, actions: tuple[Declared, ...], action: Declared) -> None:
    if action.kind == "move" and not action.target:
        places.check_way(world, person.id, action.place)
    elif action.kind in doors.VERBS:
        walk = movement.walk_among(world, person, actions)
        doors.check(world, person.id, action.kind, action.place, walk.end if walk else None)
    elif movement.cannot_see(world, person, actions, action):
        places.check_sight(world, person.id, action.target)


def _check_reach(world: FusionWorld, person: Character, actions: tuple[Declared, ...], action: Declared) -> None:
    if not movement.cannot_reach(world, person, actions, action):
        return
    slots = {
        "who": world.people[action.target].name,
        "distance": places.distance(world, person.id, action.target),
        "reach": places.melee_reach(world),
    }
    if movement.can_close_in(world, person, action.target):
        reason = say(
            "{who} is {distance:g} m away, and melee reaches {reach}; type close {who} and {command} {who}",
            command=term(label_of(action)),
            **slots,
        )
    else:
        reason = say(
            "{who} is {distance:g} m away, and melee reaches {reach}; type close {who}, {stride} m a round",
            stride=stride(person),
            **slots,
        )
    raise Refusal(reason)
