"""A declaration in words, with its dice and grades as they stand."""

from engine.events import Modifier, total_of
from engine.fight import places
from games.fusion.narration import FusionNarrator
from games.fusion.rules.body import part_name
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import (
    action_modifiers,
    armed_for,
    has_lost_target,
    is_possible,
    live_actions,
    pool_of,
)
from games.fusion.rules.combat.movement import after_moves
from games.fusion.rules.combat.round import is_stranded
from games.fusion.rules.combat.shooting import shot_modifiers, shots_left, shots_to_be_had
from games.fusion.rules.modifiers import term
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import BYSTANDER, Character, Declared, FusionWorld
from referee.display import Act, Intent
from referee.wording.lines import signed

GETS_AWAY = "won't reach"
_FEW_SHOTS = 3


def _verb(action: Declared) -> str:
    match action.kind:
        case "attack":
            return (action.weapon or "grab") + f" ×{action.shots}" * (action.shots > 1)
        case "move":
            return "close" if action.target else f"go to {action.place:g} m"
        case "reload":
            return f"reload {action.weapon}"
        case "break":
            return "break free"
    return f'"{action.text}"' if action.text else action.kind + " late" * action.late


def _act(world: FusionWorld, person: Character, action: Declared) -> Act:
    if action.kind == "treat":
        return Act("treat", action.patient, (part_name(action.part),))
    if not action.target or melee.is_melee(world, person, action):
        return Act(_verb(action), action.target)
    distance, cover = (
        places.distance(world, person.id, action.target),
        world.combatants.get(action.target, BYSTANDER).cover,
    )
    details = [f"{distance:g} m"] if distance is not None else []
    return Act(_verb(action), action.target, (*details, *[f"cover {cover}"] * bool(cover and action.kind != "move")))


def _modifiers(world: FusionWorld, person: Character, action: Declared) -> list[Modifier]:
    """As far as they are known: a dodge that is not yet rolled is not among them."""
    modifiers, armed = action_modifiers(world, person, action), armed_for(world.house, person, action)
    if armed and (target := world.fighter(action.target)):
        if armed.melee:
            modifiers += melee.weakness(world, target, bool(melee.guard_actions(world, target, with_late=True)))
        else:
            moved = after_moves(world, person.id, target.id)
            modifiers += shot_modifiers(moved, person, action, armed, 0, melee.dodged(world, target))
    grades = action.throw.grades if action.throw else action.options.fate.grades
    return [*modifiers, term("fate", grades)] if grades else modifiers


def explained(world: FusionWorld, person: Character) -> str:
    """For the preview line."""
    texts = []
    for action in world.combatants[person.id].actions:
        (verb, target, details), pool = _act(world, person, action), pool_of(world, person, action)
        told = [detail + "%" * detail.startswith("cover") for detail in details]  # A row has no room for the sign.
        text = ", ".join([f"{verb} → {world.people[target].name}" if target else verb, *told])
        if action.kind == "treat" and world.people[target].wounds[action.part].fatal_at:
            text += ", failure kills"
        if pool:
            grades = FusionNarrator().adjustments(_modifiers(world, person, action))
            text += f", {dice_in(pool, action.options.fate)}d {grades}".rstrip()
        texts.append(text)
    return " and ".join(texts)


def main_action(world: FusionWorld, person: Character) -> tuple[int, Declared] | None:
    """The one whose figures are shown: the first attack, or else the first that is rolled."""
    live = [
        (i, a) for i, a in live_actions(world, person) if pool_of(world, person, a) and not has_lost_target(world, a)
    ]
    return min(live, key=lambda entry: entry[1].kind != "attack", default=None)


def _costs(world: FusionWorld, person: Character) -> tuple[str, ...]:
    combatant, left = world.combatants[person.id], shots_left(world, person)
    guns = dict.fromkeys(
        action.weapon for action in combatant.actions if action.kind == "attack" and action.weapon in left
    )
    return (
        *["hurt −1"] * combatant.hurt_this_round,
        *["aimed +1"] * bool(combatant.aimed_at),
        *(f"{left[gun]} left" for gun in guns if gun in combatant.fired and left[gun] <= _FEW_SHOTS),
    )


def _obstacle(world: FusionWorld, person: Character, actions: tuple[Declared, ...]) -> str:
    if not all(is_possible(world, person, action) for action in actions):
        return "impossible"
    if world.fight and world.fight.locked:
        return "lapsed" * all(action.status == "lapsed" for action in actions)
    if not all(shots_to_be_had(world, person, actions)):
        return "empty"
    if any(action.target in world.combatants and is_stranded(world, person, action) for action in actions):
        return "too far"
    blows = [action.target for action in actions if melee.is_melee(world, person, action)]
    missed = (places.is_out_of_reach(after_moves(world, person.id, target), person.id, target) for target in blows)
    return GETS_AWAY * any(missed)


def intent(world: FusionWorld, person: Character) -> Intent:
    combatant, costs = world.combatants[person.id], _costs(world, person)
    if not combatant.actions:
        cover = (f"cover {combatant.cover}",) * bool(combatant.cover)
        return Intent((Act("not declared", details=cover),), tone="dim", costs=costs)
    acts = tuple(_act(world, person, action) for action in combatant.actions)
    if combatant.acted:
        return Intent(acts, "done", "dim", costs)
    main = main_action(world, person)
    if main is None and any(has_lost_target(world, action) for action in combatant.actions):
        return Intent(acts, "target down", "warn", costs, lost_target=True)
    if obstacle := _obstacle(
        world, person, (main[1],) if main and world.fight and world.fight.locked else combatant.actions
    ):
        return Intent(acts, obstacle, "warn", costs)
    if main is None or not (pool := pool_of(world, person, main[1])):
        return Intent(acts, costs=costs)
    action = main[1]
    grades = total_of(_modifiers(world, person, action))
    dice = dice_in(pool, action.throw.bought if action.throw else action.options.fate)
    return Intent(acts, f"{dice}d{signed(grades)}" if grades else f"{dice}d", "", costs)
