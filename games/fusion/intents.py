"""A declaration in words, with its dice and grades as they stand."""

from engine.events import Modifier, total_of
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import (
    action_modifiers,
    has_lost_target,
    is_possible,
    live_actions,
    pool_of,
    weapon_for,
)
from games.fusion.rules.combat.shooting import distance_between, shot_modifiers
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import Character, Declared, FusionWorld
from referee.game import Intent
from referee.wording.lines import signed
from referee.wording.narrator import adjustments


def _words(world: FusionWorld, person: Character, action: Declared) -> str:
    text = action.weapon or (f'"{action.text}"' if action.text else action.kind)
    text += f" ×{action.shots}" if action.shots > 1 else " late" if action.late else ""
    if not action.target:
        return text
    target = world.people.get(action.target)
    if target is None:
        return f"{text} → ?"
    distance = distance_between(person, target)
    circumstances = [
        f"{distance:g} m" if distance is not None else "",
        f"cover {target.cover}%" if target.cover else "",
    ]
    shown = [] if melee.is_melee(world, person, action) else circumstances
    return ", ".join(filter(None, [f"{text} → {target.name}", *shown]))


def _modifiers(world: FusionWorld, person: Character, action: Declared) -> list[Modifier]:
    """As far as they are known: a dodge that is not yet rolled is not among them."""
    modifiers, weapon = action_modifiers(world, person, action), weapon_for(world.house, person, action)
    if weapon and (target := world.people.get(action.target)):
        if weapon.kind == "melee":
            modifiers += melee.weakness(target, bool(melee.guard_actions(world, target, with_late=True)))
        else:
            modifiers += shot_modifiers(world, person, action, weapon, 0, melee.dodged(world, target))
    bought = action.throw.bought if action.throw else action.options.fate
    return [*modifiers, Modifier("fate", bought.grades)] if bought.grades else modifiers


def explained(world: FusionWorld, person: Character) -> str:
    """For the preview line."""
    texts = []
    for action in person.actions:
        text, pool = _words(world, person, action), pool_of(world, person, action)
        if pool:
            modifiers = _modifiers(world, person, action)
            text += f", {dice_in(pool, action.options.fate)}d" + (f" {adjustments(modifiers)}" if modifiers else "")
        texts.append(text)
    return " and ".join(texts)


def main_action(world: FusionWorld, person: Character) -> tuple[int, Declared] | None:
    """The one whose figures are shown: the first attack, or else the first that is rolled."""
    live = [
        (i, a) for i, a in live_actions(world, person) if pool_of(world, person, a) and not has_lost_target(world, a)
    ]
    return min(live, key=lambda entry: entry[1].kind != "attack", default=None)


def intent(world: FusionWorld, person: Character) -> Intent:
    if not person.actions:
        return Intent("not declared", tone="dim")
    text = " + ".join(_words(world, person, action) for action in person.actions)
    targets = tuple(action.target for action in person.actions if action.target)
    if person.acted:
        return Intent(text, "done", "dim", targets)
    main = main_action(world, person)
    if main is None or not (pool := pool_of(world, person, main[1])):
        if any(has_lost_target(world, action) for action in person.actions):
            return Intent(text, "target down", "warn", targets)
        possible = all(is_possible(world.house, person, action) for action in person.actions)
        return Intent(text, "" if possible else "impossible", "" if possible else "warn", targets)
    action = main[1]
    grades = total_of(_modifiers(world, person, action))
    dice = dice_in(pool, action.throw.bought if action.throw else action.options.fate)
    return Intent(text, f"{dice}d {signed(grades)}" if grades else f"{dice}d", "", targets)
