"""Whether a spell can be cast. Each refusal names the nearest thing that would work."""

from msgspec.structs import replace

from engine import limits
from engine.fight import places
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.speech import say
from engine.text import with_advice
from games.gurps4.rules.magic import figures
from games.gurps4.rules.spells import Cast, Spell
from games.gurps4.rules.state import Character, FourthWorld

LEAST_TARGET = 3
WIDEST_RADIUS = 100


def check(world: FourthWorld, who: int, cast: Cast) -> None:
    caster = world.people[who]
    spell = figures.spell_named(caster, cast.spell)
    if spell.sort == "blocking":
        raise Refusal(say("{spell} is a defense; type cast {spell} when one is asked for", spell=spell.name))
    check_hands_are_free(caster)
    _check_energy(caster, spell, cast)
    _check_subjects(world, caster, spell, cast)
    _check_cost(world, caster, spell, cast)
    target = total_of(figures.cast_terms(world, who, cast))
    if target < LEAST_TARGET:
        reason = say(
            "{who} would roll against {target}, and a spell needs {least}; get closer, or cancel a running spell",
            who=caster.name,
            target=target,
            least=LEAST_TARGET,
        )
        raise Refusal(reason)


def check_hands_are_free(caster: Character) -> None:
    if held := caster.magic.held:
        reason = say(
            "{who} holds {spell}, and can cast nothing else; attack with it, or type cancel {spell}",
            who=caster.name,
            spell=held.spell,
        )
        raise Refusal(reason)


def _check_energy(caster: Character, spell: Spell, cast: Cast) -> None:
    if figures.damage_of(caster.sheet, spell, cast.energy).dice > limits.DICE:
        raise Refusal(say("A roll is at most {count} dice", count=limits.DICE))
    bounds = figures.energy_range(spell)
    if bounds is None:
        return
    least, most = bounds
    if least == most != cast.energy:
        raise Refusal(say("{spell} always takes {energy} energy; leave energy out", spell=spell.name, energy=least))
    if not least <= cast.energy <= most:
        reason = say(
            "{spell} takes from {least} to {most} energy; try energy {nearest}",
            spell=spell.name,
            least=least,
            most=most,
            nearest=max(least, min(most, cast.energy)),
        )
        raise Refusal(reason)


def _check_subjects(world: FourthWorld, caster: Character, spell: Spell, cast: Cast) -> None:
    if any(who not in world.people for who in cast.subjects):
        raise Refusal(say("The subject of {spell} has left", spell=spell.name))
    subject = world.people.get(cast.subject)
    if subject and subject.dead and spell.has_rules and spell.sort != "area":
        raise Refusal(say("{who} is dead already", who=subject.name))
    if cast.spot is not None:
        places.check_placed(world, caster.id)
        if not places.has_sight_of_spot(world, caster.id, cast.spot):
            spot = places.spot_name(cast.spot)
            raise Refusal(say("{who} cannot see {spot}; pick a spot in sight", who=caster.name, spot=spot))
    elif subject and subject is not caster:
        places.check_sight(world, caster.id, subject.id)
    if spell.sort == "area":
        named_too = cast.subjects if cast.spot is not None else cast.subjects[1:]
        places.check_area(world, figures.center_of(world, cast), named_too)


def _check_cost(world: FourthWorld, caster: Character, spell: Spell, cast: Cast) -> None:
    cost = figures.cost_of(world, spell, cast)
    left = figures.energy_left(caster)
    if cost <= left:
        return
    problem = say(
        "{spell} would cost {cost}, and {who} has {left}", spell=spell.name, cost=cost, who=caster.name, left=left
    )
    raise Refusal(with_advice(problem, _cheaper(world, spell, cast, left)))


def _advice(command: str) -> str:
    return say("try {command}", command=command)


def _cheaper(world: FourthWorld, spell: Spell, cast: Cast, left: int) -> str:
    """Returns advice on the strongest casting that the caster can pay for."""
    for radius in range(cast.radius - 1, 0, -1):
        if figures.cost_of(world, spell, replace(cast, radius=radius)) <= left:
            return _advice(f"radius {radius}")
    least = 1 if spell.least_cost is None else spell.least_cost
    for energy in range(cast.energy - 1, least - 1, -1):
        if figures.cost_of(world, spell, replace(cast, energy=energy)) <= left:
            return _advice(f"energy {energy}")
    return say("rest first")
