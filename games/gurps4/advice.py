"""What to type next: what Enter does on someone's turn, and a few commands that would work for them."""

from engine.fight import holds, places
from engine.speech import say
from engine.text import in_quotes, listed
from games.gurps4 import intents
from games.gurps4.rules import figures, footing, hands
from games.gurps4.rules.combat import maneuvers, plans
from games.gurps4.rules.powers import readying
from games.gurps4.rules.state import Character, FourthWorld, Maneuver
from games.gurps4.rules.weapons import weapons_of
from referee.display import OnEnter


def _way_out(world: FourthWorld, person: Character) -> str:
    """Returns the command that someone who cannot carry out their plan will most likely want, if any."""
    if figures.stun_of(person) or figures.idled_by(person):
        return "wait"
    if holds.holder_of(world, person.id):
        return "break"
    plan = plans.plan_of(world, person.id)
    if plan and _is_a_hindered_attack(world, person, plan):
        hindrance = intents.hindrance_of(world, person, plan)
        if hindrance == "ammunition":
            return "reload"
        if hindrance == "not in hand" and (weapon := plans.first_weapon(person, plan)) and not weapon.is_natural:
            return f"ready {in_quotes(weapon.item)}"
        if hindrance in ("distance", "sight") and places.are_placed(world, person.id, plan.target):
            return f"close {in_quotes(world.people[plan.target].name)}"
    is_kept_down = figures.cannot_rise(person) or figures.is_grappled(world, person)
    return "stand" if figures.posture(person) and not is_kept_down else ""


def _is_a_hindered_attack(world: FourthWorld, person: Character, plan: Maneuver) -> bool:
    if not plan.strikes or maneuvers.lost_target(world, plan):
        return False
    return maneuvers.is_blocked(world, person.id, plan)


def _unquoted(command: str) -> str:
    return command.replace('"', "")


def _plan_in_words(world: FourthWorld, person: Character, plan: Maneuver) -> str:
    act = intents.acts_of(world, person.id, plan)[0]
    slots = {"who": person.name, "act": act.verb}
    is_moving = plan.style == "moving"
    if not act.target:
        return say("{who} {act}, moving", **slots) if is_moving else say("{who} {act}", **slots)
    target = world.people[act.target].name
    if is_moving:
        return say("{who} {act} → {target}, moving", target=target, **slots)
    return say("{who} {act} → {target}", target=target, **slots)


def next_step_of(world: FourthWorld, person: Character, rolls_own: bool) -> OnEnter:
    """Returns what Enter does on someone's turn."""
    name = person.name
    if plan := plans.doable_plan(world, person.id):
        return OnEnter("next", _plan_in_words(world, person, plan))
    if figures.stun_of(person):
        if rolls_own:
            return OnEnter("", say("{who} is stunned: type wait, which rolls to recover", who=name))
        return OnEnter("next", say("{who} is stunned, and rolls to recover", who=name))
    way_out = _way_out(world, person)
    if rolls_own:
        choices = filter(
            None, [_unquoted(way_out), "cast" if person.sheet.spells else "", say("an attack and its target"), "wait"]
        )
        return OnEnter("", say("{who} decides: type {choices}", who=name, choices=listed(choices, "or")))
    if way_out:
        return OnEnter(f"{in_quotes(name)} {way_out}", f"{name} {_unquoted(way_out)}")
    plan = plans.plan_of(world, person.id)
    reason = intents.hindrance_in_words(world, person, plan) if plan else say("no plan")
    return OnEnter("next", say("{who} waits ({reason})", who=name, reason=reason))


def _likeliest_foe(world: FourthWorld, person: Character, usual: Character) -> Character:
    """Returns whoever holds them, or else whom they hold, or else their plan's target."""
    if holder := holds.holder_of(world, person.id):
        return world.people[holder]
    if held := holds.held_by(world, person.id):
        return world.people[held[0]]
    plan = plans.doable_plan(world, person.id)
    return world.people[plan.target] if plan and plan.target else usual


def _first_possible_attack(world: FourthWorld, person: Character, foe: Character) -> str:
    for name in weapons_of(person.sheet):
        if not maneuvers.is_blocked(world, person.id, maneuvers.plain_attack(name, foe.id)):
            return f"{name} {foe.name}"
    return ""


def suggestions_for(world: FourthWorld, person: Character, usual_foe: Character) -> list[str]:
    fighter = world.combatants[person.id]
    if fighter.holding:
        return ["act"]
    way_out = _unquoted(_way_out(world, person))
    if figures.stun_of(person) or figures.idled_by(person):
        return [way_out]
    foe = _likeliest_foe(world, person, usual_foe)
    has_run_dry = any(figures.shots_left(person.sheet, fighter, item) == 0 for item in fighter.fired)
    reload = "reload" if has_run_dry else ""
    attack = _first_possible_attack(world, person, foe)
    if attack:
        can_take_down = holds.held_by(world, person.id) and not figures.posture(foe)
        commands = [way_out, "takedown" if can_take_down else "", attack, reload]
    elif not way_out and footing.is_beyond_a_step(world, person.id, foe.id, reach=1):
        commands = [reload, f"close {foe.name}"]
    else:
        commands = [reload, way_out]
    stowed = [item for item in hands.holdable(person.sheet) if readying.is_stowed(world, person, item)]
    commands += [f"ready {item}" for item in stowed[:1]]
    if person.sheet.spells:
        from games.gurps4.magic_words import rows  # Magic is loaded when it is first used.

        commands = [*rows.suggestions_for(world, person, foe), *commands]
    return [*dict.fromkeys(filter(None, commands)), "defend dodge"]
