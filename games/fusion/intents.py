"""A declaration in words, with its dice and grades as they stand."""

from typing import Literal

from engine.fight import doors, places
from engine.modifiers import Modifier, total_of
from engine.speech import say, sayable, term
from games.fusion.narration import FusionNarrator
from games.fusion.rules.body import part_word
from games.fusion.rules.combat import guards, modifiers
from games.fusion.rules.combat.actions import (
    Numbered,
    armed_for,
    has_lost_target,
    is_melee,
    is_possible,
    label_of,
    live_actions,
    pool_of,
)
from games.fusion.rules.combat.ammunition import shots_left, shots_to_be_had
from games.fusion.rules.combat.initiative import is_locked
from games.fusion.rules.combat.movement import after_moves, cannot_see, is_stranded
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import ActionKind, Character, Declared, FusionWorld
from referee.display import Act, Intent
from referee.wording.lines import signed

Obstacle = Literal["target down", "impossible", "lapsed", "empty", "too far", "no sight", "gets away"]
"""What stands in the way of a declaration."""

_OBSTACLES: dict[Obstacle, str] = {
    "target down": sayable("target down"),
    "impossible": sayable("impossible"),
    "lapsed": sayable("lapsed"),
    "empty": sayable("empty"),
    "too far": sayable("too far"),
    "no sight": sayable("no sight"),
    "gets away": sayable("won't reach"),
}
_VERBS: dict[ActionKind, str] = {
    "dodge": sayable("dodge"),
    "parry": sayable("parry"),
    "aim": sayable("aim"),
    "wait": sayable("wait"),
    "flee": sayable("flee"),
    "reload": sayable("reload {weapon}"),
    "break": sayable("break free"),
    "treat": sayable("treat"),
    "do": sayable("do"),
    "work": sayable("work"),
}
_LATE_VERBS: dict[ActionKind, str] = {"dodge": sayable("dodge late"), "parry": sayable("parry late")}
_COVER_IN_A_ROW = sayable("cover {percent}")  # A row has no room for the sign.
_COVER_IN_FULL = sayable("cover {percent}%")
_FEW_SHOTS = 3


def _verb(action: Declared) -> str:
    if action.kind == "attack":
        weapon = term(label_of(action))
        return f"{weapon} ×{action.shots}" if action.shots > 1 else weapon
    if action.kind in doors.VERBS:
        return doors.in_words(action.kind, action.place)
    if action.kind == "move" and not action.target and places.is_hex(action.place):
        return say("go to {place}", place=action.place)
    if action.kind == "move" and not action.target:
        return say("go to {place:g} m", place=action.place)
    if action.text:
        return f'"{action.text}"'
    if action.kind == "move":
        return term("close")  # As a sentence, the word means closing a page.
    verbs = _LATE_VERBS if action.late else _VERBS
    return say(verbs[action.kind], weapon=term(action.weapon))


def _act(world: FusionWorld, person: Character, action: Declared, cover_text: str = _COVER_IN_A_ROW) -> Act:
    if action.kind == "treat":
        return Act(_verb(action), action.patient, (part_word(action.part),))
    if not action.target or is_melee(world.house, person, action):
        return Act(_verb(action), action.target)
    distance_now = places.distance(world, person.id, action.target)
    if action.kind != "move":
        world = after_moves(world, person.id, action.target)  # That is where the odds are worked out.
    details = []
    distance = places.distance(world, person.id, action.target)
    if distance is not None:
        details.append(f"{distance:g} m" if distance == distance_now else say("{meters:g} m by then", meters=distance))
    cover, _ = modifiers.cover_against(world, person.id, action.target)
    if cover and action.kind != "move":
        details.append(say(cover_text, percent=cover))
    return Act(_verb(action), action.target, tuple(details))


def _known_grades(world: FusionWorld, person: Character, action: Declared) -> list[Modifier]:
    """Returns the action's grades as far as they are known. A dodge that is not yet rolled is not among them."""
    grades = modifiers.for_action(world, person, action)
    armed = armed_for(world.house, person, action)
    target = world.fighter(action.target)
    if armed and target and armed.melee:
        is_guarded = bool(guards.guard_actions(world, target, with_late=True))
        grades += modifiers.for_blow(world, target, is_guarded)
    elif armed and target:
        moved = after_moves(world, person.id, target.id)
        grades += modifiers.for_shot(moved, person, action, armed, guards.dodged(world, target))
    bought = action.throw.grades if action.throw else action.options.fate.grades
    if bought:
        grades.append(due_to("fate", bought))
    return grades


def explained(world: FusionWorld, person: Character) -> str:
    """Returns their whole declaration, for the preview line."""
    text, *others = [explained_action(world, person, action) for action in world.combatants[person.id].actions]
    for other in others:
        text = say("{first} and {last}", first=text, last=other)
    return text


def explained_action(world: FusionWorld, person: Character, action: Declared) -> str:
    act = _act(world, person, action, _COVER_IN_FULL)
    facts = [f"{act.verb} → {world.people[act.target].name}" if act.target else act.verb, *act.details]
    if action.kind == "treat" and world.people[action.patient].wounds[action.part].fatal_at:
        facts.append(say("failure kills"))
    if pool := pool_of(world, person, action):
        grades = FusionNarrator().adjustments(_known_grades(world, person, action))
        facts.append(f"{dice_in(pool, action.options.fate)}d {grades}".rstrip())
    return ", ".join(facts)


def main_action(world: FusionWorld, person: Character) -> Numbered | None:
    """Returns the action whose figures are shown: the first attack, or else the first that is rolled."""
    rolled = [
        (index, action)
        for index, action in live_actions(world, person)
        if pool_of(world, person, action) and not has_lost_target(world, action)
    ]
    attacks = [(index, action) for index, action in rolled if action.kind == "attack"]
    return next(iter(attacks or rolled), None)


def _costs(world: FusionWorld, person: Character) -> tuple[str, ...]:
    combatant = world.combatants[person.id]
    costs = []
    for harder in dict.fromkeys(action.options.harder for action in combatant.actions):
        if harder > 0:
            costs.append(say("harder {grades}", grades=harder))
        elif harder < 0:
            costs.append(say("easier {grades}", grades=-harder))
    if combatant.hurt_this_round:
        costs.append(say("hurt −1"))
    if combatant.aimed_at:
        costs.append(say("aimed +1"))
    left = shots_left(world, person)
    for weapon in dict.fromkeys(action.weapon for action in combatant.actions if action.kind == "attack"):
        if weapon in left and weapon in combatant.fired and left[weapon] <= _FEW_SHOTS:
            costs.append(say("{shots} left", shots=left[weapon]))
    return tuple(costs)


def _obstacle(world: FusionWorld, person: Character, main: Declared | None) -> Obstacle | None:
    actions = world.combatants[person.id].actions
    if main is None and any(has_lost_target(world, action) for action in actions):
        return "target down"
    if main and is_locked(world):
        actions = (main,)
    if not all(is_possible(world, person, action) for action in actions):
        return "impossible"
    if is_locked(world):
        return "lapsed" if all(action.status == "lapsed" for action in actions) else None
    if not all(shots_to_be_had(world, person, actions)):
        return "empty"
    if any(cannot_see(world, person, actions, action) for action in actions):
        return "no sight"
    if any(action.target in world.combatants and is_stranded(world, person, action) for action in actions):
        return "too far"
    if any(_gets_away(world, person, action.target) for action in actions if is_melee(world.house, person, action)):
        return "gets away"
    return None


def _gets_away(world: FusionWorld, person: Character, target: int) -> bool:
    return places.is_out_of_reach(after_moves(world, person.id, target), person.id, target)


def needs_a_plan(world: FusionWorld, person: Character) -> bool:
    """Whether they have declared nothing, or something that their player can know will not do."""
    if not world.combatants[person.id].actions:
        return True
    _, main = main_action(world, person) or (0, None)
    return _obstacle(world, person, main) not in (None, "gets away")  # Where a foe means to go is no player's to know.


def intent(world: FusionWorld, person: Character) -> Intent:
    """Returns their row of the Actions pane."""
    combatant = world.combatants[person.id]
    costs = _costs(world, person)
    if not combatant.actions:
        cover = (say(_COVER_IN_A_ROW, percent=combatant.cover),) if combatant.cover else ()
        return Intent((Act(say("not declared"), details=cover),), tone="dim", costs=costs)
    acts = tuple(_act(world, person, action) for action in combatant.actions)
    if combatant.acted:
        return Intent(acts, say("done"), "dim", costs)
    _, main = main_action(world, person) or (0, None)
    if obstacle := _obstacle(world, person, main):
        return Intent(acts, say(_OBSTACLES[obstacle]), "warn", costs, lost_target=obstacle == "target down")
    return Intent(acts, _dice_and_grades(world, person, main) if main else "", costs=costs)


def _dice_and_grades(world: FusionWorld, person: Character, action: Declared) -> str:
    pool = pool_of(world, person, action)
    assert pool
    dice = dice_in(pool, action.throw.bought if action.throw else action.options.fate)
    grades = total_of(_known_grades(world, person, action))
    return f"{dice}d{signed(grades)}" if grades else f"{dice}d"
