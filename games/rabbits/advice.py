"""What to do next: the step that Enter would take, and a few commands that would work."""

from engine import effects
from engine.fight import holds, places
from engine.speech import as_typed, called, say, sayable, term
from engine.text import in_quotes
from games.rabbits.rules import plans
from games.rabbits.rules.attack import has_seized_already
from games.rabbits.rules.state import (
    AFRAID,
    PRONE,
    Creature,
    Maneuver,
    ManeuverKind,
    Plan,
    RabbitWorld,
    combatant_of,
    hindrance,
)
from referee.display import OnEnter

_WILL: dict[ManeuverKind, str] = {
    "stand": sayable("{who} will stand"),
    "wait": sayable("{who} will wait"),
    "flee": sayable("{who} will flee"),
    "hold": sayable("{who} will hold"),
    "break": sayable("{who} will break"),
    "close": sayable("{who} will close"),
    "go": sayable("{who} will go to {place}"),
    "open": sayable("{who} will open {place}"),
    "shut": sayable("{who} will shut {place}"),
}


def _way_out(world: RabbitWorld, person: Creature) -> ManeuverKind | None:
    """Returns the maneuver that someone prone or held will most likely want."""
    if effects.is_helpless(person.effects):
        return None
    if PRONE in person.conditions:
        return "stand"
    return "break" if holds.holder_of(world, person.id) else None


def _hint_for(world: RabbitWorld, person: Creature, deed: Plan | Maneuver) -> str:
    target = world.people.get(deed.target)
    if isinstance(deed, Plan):
        return f"{person.name} {term(deed.label)} → {world.people[deed.target].name}"
    if target:
        return say("{who} will close on {target}", who=person.name, target=target.name)
    return say(_WILL[deed.kind], who=person.name, place=places.spot_name(deed.place))


def _what_to_type(world: RabbitWorld, person: Creature) -> str:
    """Says what a player who has no plan can choose from."""
    way_out = _way_out(world, person)
    if hindered := hindrance(person):
        slots = {"who": person.name, "condition": term(hindered)}
        if way_out:
            return say("{who} is {condition}: type {command} or wait", command=as_typed(way_out), **slots)
        return say("{who} is {condition}: type wait", **slots)
    if way_out:
        return say("{who} is held: type break, an attack and its target, or wait", who=person.name)
    return say("{who} decides: type an attack and its target, or wait", who=person.name)


def _command_of(person: Creature, verb: str) -> str:
    """Returns a command in the reader's words, since undo will quote it."""
    return f"{in_quotes(called(person.name))} {as_typed(verb)}"


def on_enter(world: RabbitWorld, person: Creature, decides_alone: bool) -> OnEnter:
    """Returns what Enter does on someone's turn. For one who `decides_alone` and has no plan, it does nothing."""
    if deed := plans.next_deed(world, person):
        return OnEnter("next", _hint_for(world, person, deed))
    if decides_alone:
        return OnEnter("", _what_to_type(world, person))
    name = person.name
    match _way_out(world, person):
        case "stand":
            return OnEnter(_command_of(person, "stand"), say("{who} stands up", who=name))
        case "break":
            return OnEnter(_command_of(person, "break"), say("{who} tries to break free", who=name))
    plan = world.combatants[person.id].plan
    if plan and has_seized_already(world, person.id, plan):
        return OnEnter("next", say("{who} keeps hold of {other}", who=name, other=world.people[plan.target].name))
    hindered = hindrance(person)
    reason = term(hindered) if hindered else say("no plan")
    return OnEnter("next", say("{who} waits ({reason})", who=name, reason=reason))


def _likely_foe(world: RabbitWorld, person: Creature, fallback: Creature) -> Creature:
    """Returns whoever holds them, or is held by them, or is their target; or else the one given."""
    if holder := holds.holder_of(world, person.id):
        return world.people[holder]
    if held := holds.held_by(world, person.id):
        return world.people[held[0]]
    plan = combatant_of(world, person.id).plan
    if plan and not plans.has_lost_target(world, plan):
        return world.people[plan.target]
    return fallback


def suggestions(world: RabbitWorld, person: Creature, foe: Creature) -> list[str]:
    if combatant_of(world, person.id).holding:
        return [as_typed("act")]
    way_out = _way_out(world, person)
    if hindrance(person):
        commands: list[str] = [way_out, "wait"] if way_out else ["wait"]
        if not plans.obstacle(world, person, Maneuver("flee")):
            commands.append("flee")
        return list(map(as_typed, commands))
    foe = _likely_foe(world, person, foe)
    attack = f"{term(next(iter(person.sheet.all_attacks)))} {foe.name}"
    if way_out:
        return [as_typed(way_out), attack]
    if places.is_out_of_reach(world, person.id, foe.id):
        return [as_typed("close {foe}", foe=foe.name), as_typed("wait"), as_typed("flee")]
    if holds.held_by(world, person.id):
        return [attack, as_typed("release")]
    if person.sheet.carnivore:
        other = as_typed("seize {foe}", foe=foe.name)
    elif AFRAID in person.conditions or person.halvings:
        other = as_typed("flee")
    else:
        other = as_typed("hold")
    return [attack, as_typed("wait"), other, f"odds {attack}"]
