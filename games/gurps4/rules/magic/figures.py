"""The figures of a casting: its target, its cost, its time and its strength (U37, U38, U40, U41, U43)."""

import math
import re
from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace

from engine.effects import FIGURES, Effect
from engine.fight import places
from engine.modifiers import Modifier, total_of, trait
from engine.refusal import Refusal
from engine.speech import say
from engine.text import with_suggestion
from engine.world import Spot
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.spells import Cast, Running, Spell
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps_common.damage import Damage
from games.gurps_common.success import by_the_gm

RULE_OF_16 = 16
MOST_SECONDS_OF_A_MISSILE = 3
_FOR_EACH_EARLIER_HEALING = -3
_MAGIC_RESISTANCE = re.compile(r"magic resistance\D*(\d{0,2})", re.IGNORECASE)


def spell_named(person: Character, name: str) -> Spell:
    spell = person.sheet.spells_by_name.get(name)
    if spell is None:
        problem = say("{who} has no spell called {spell}", who=person.name, spell=name)
        raise Refusal(with_suggestion(problem, name, person.sheet.spells_by_name))
    return spell


def energy_left(person: Character) -> int:
    """Returns what a caster can pay with: the reserve, and the fatigue points above 0."""
    return figures.reserve_left(person) + max(0, person.fp)


def energy_range(spell: Spell) -> tuple[int, int] | None:
    """Returns the least and the most energy that a spell takes, or None if the caster may name any."""
    if spell.least_cost is None or spell.most_cost is None:
        return None
    if spell.sort == "missile":
        return spell.least_cost, MOST_SECONDS_OF_A_MISSILE * spell.most_cost
    return spell.least_cost, spell.most_cost


# Cost and time


def discount(spell: Spell) -> int:
    """Returns what a high level takes off the cost and the upkeep."""
    return 0 if spell.sort == "blocking" else max(0, (spell.level - 10) // 5)


def _size_of(world: FourthWorld, spell: Spell, cast: Cast) -> int:
    """Returns how many times its cost a spell takes for a wide area or a large subject."""
    if spell.sort == "area":
        return cast.radius
    subject = world.people.get(cast.subject)
    return 1 + max(0, subject.sheet.sm) if subject else 1


def cost_of(world: FourthWorld, spell: Spell, cast: Cast) -> int:
    full = cast.energy * _size_of(world, spell, cast)
    if spell.sort == "area":
        full = max(1, full)
    return max(0, full - discount(spell))


def upkeep_of(world: FourthWorld, spell: Spell, cast: Cast) -> int | None:
    """Returns what each further span costs, or None if the spell cannot be kept up."""
    if spell.upkeep is None:
        return None
    size = _size_of(world, spell, cast)
    if spell.upkeep == "same":
        full = cast.energy * size
    elif spell.upkeep == "half":
        full = math.ceil(cast.energy * size / 2)
    else:
        full = spell.upkeep * size
    return max(0, full - discount(spell))


def seconds_of(spell: Spell, energy: int) -> int:
    if spell.sort == "missile":
        each_second = spell.most_cost or energy or 1
        return max(1, math.ceil(energy / each_second))
    if spell.level < 10:
        return 2 * spell.seconds
    halvings = max(0, (spell.level - 15) // 5)
    return math.ceil(spell.seconds / (1 << halvings))


# What it does


def strength_of(spell: Spell, energy: int) -> int:
    """Returns how many times the spell's figures count."""
    if spell.least_cost is not None and spell.least_cost == spell.most_cost:
        return seconds_of(spell, energy) if spell.sort == "missile" else 1
    return max(1, energy // spell.per)


def damage_of(sheet: Sheet, spell: Spell, energy: int) -> Damage:
    """Returns the spell's damage. Its dice and its adds both grow with the energy."""
    damage = sheet.damage(spell.damage or "0")
    times = strength_of(spell, energy)
    return replace(damage, base="", dice=damage.dice * times, adds=damage.adds * times)


def effect_of(spell: Spell, energy: int) -> Effect:
    effect = spell.does or Effect()
    times = strength_of(spell, energy)
    ticks = tuple(
        replace(tick, amount=replace(tick.amount, dice=tick.amount.dice * times, adds=tick.amount.adds * times))
        for tick in effect.ticks
    )
    return replace(effect, ticks=ticks, **{figure: getattr(effect, figure) * times for figure in FIGURES})


def healing_of(spell: Spell, energy: int, subject: Character) -> int:
    return spell.heals * strength_of(spell, energy) * figures.hp_scale(subject.sheet)


# Whom it reaches


def center_of(world: FourthWorld, cast: Cast) -> Spot | None:
    return places.place_of(world, cast.subject) if cast.spot is None else cast.spot


def caught_by(world: FourthWorld, spell: Spell, cast: Cast) -> list[int]:
    """Returns the subjects. An area catches the living who are in it, and whoever is named and has no place."""
    if spell.sort != "area":
        return list(cast.subjects)
    center = center_of(world, cast)
    if center is None:
        caught = list(cast.subjects)
    else:
        unplaced = [who for who in cast.subjects if places.place_of(world, who) is None]
        caught = [*places.caught_in_area(world, center, cast.radius), *unplaced]
    return [who for who in caught if not world.people[who].dead]


def _yards_to(world: FourthWorld, who: int, spell: Spell, cast: Cast) -> int:
    """Returns the yards that count against the roll: to the subject, or to the nearest spot of an area."""
    yards: float | None = None
    if spell.sort == "area" and (center := center_of(world, cast)) is not None:
        to_the_center = places.distance_from(world, center, who)
        yards = None if to_the_center is None else to_the_center - (cast.radius - 1)
    elif cast.subject not in (0, who):
        yards = places.distance(world, who, cast.subject)
    return math.ceil(yards) if yards and yards > 1 else 0


# The rolls


def running_spells(world: FourthWorld, caster: Character) -> list[Running]:
    """Returns the caster's spells that are running. One whose effect has left all its subjects is not."""
    return [each for each in caster.magic.running if not each.subjects or _is_on_anyone(world, caster.id, each)]


def _is_on_anyone(world: FourthWorld, caster: int, running: Running) -> bool:
    name = running.spell.lower()
    for subject in filter(None, map(world.people.get, running.subjects)):
        effect = subject.effects.get(name)  # Of a foe, players know only the condition.
        if name in subject.conditions and (effect is None or effect.source == caster):
            return True
    return False


def own_terms(world: FourthWorld, caster: Character, spell: Spell) -> list[Modifier]:
    """Returns the terms that hold whatever the spell is cast on."""
    hindrances = [
        Modifier("shock", figures.shock(world.house, caster, world.combatants.get(caster.id, BYSTANDER))),
        Modifier("running spells", -len(running_spells(world, caster))),
    ]
    return [trait(spell.name, spell.level), *(each for each in hindrances if each.value)]


def _healing_terms(world: FourthWorld, caster: Character, cast: Cast) -> list[Modifier]:
    yesterday = world.clock - timedelta(days=1)
    earlier = [each for each in caster.magic.healings if each.at > yesterday]
    times = sum(each.spell == cast.spell and each.subject == cast.subject for each in earlier)
    own_wounds = caster.wounds if cast.subject == caster.id else 0
    return [Modifier("healed before", _FOR_EACH_EARLIER_HEALING * times), Modifier("own wounds", -own_wounds)]


def cast_terms(world: FourthWorld, who: int, cast: Cast) -> list[Modifier]:
    """Returns what a casting is rolled against."""
    caster = world.people[who]
    spell = spell_named(caster, cast.spell)
    yards = _yards_to(world, who, spell, cast)
    more = [Modifier("distance", -yards, str(yards)), by_the_gm(cast.modifier)]
    if spell.heals:
        more += _healing_terms(world, caster, cast)
    terms = [*own_terms(world, caster, spell), *(each for each in more if each.value)]
    if not spell.resist or spell.is_held:
        return terms
    scores = [total_of(resist_terms(world.people[subject], spell)) for subject in caught_by(world, spell, cast)]
    return within_the_rule_of_16(terms, max([RULE_OF_16, *scores]))


def within_the_rule_of_16(terms: list[Modifier], highest: int) -> list[Modifier]:
    """Returns the terms with what brings them down to `highest`. The rule's term stands even at 0, to hide that."""
    excess = total_of(terms) - RULE_OF_16
    if excess <= 0:
        return terms
    return [*terms, Modifier("rule of 16", min(0, highest - total_of(terms)))]


def against_anyone(terms: Sequence[Modifier]) -> list[Modifier]:
    """Returns a casting's terms as they would be against a subject of whom nothing is known."""
    shown: list[Modifier] = []
    for each in terms:
        shown = within_the_rule_of_16(shown, RULE_OF_16) if each.source == "rule of 16" else [*shown, each]
    return shown


def resist_terms(subject: Character, spell: Spell) -> list[Modifier]:
    sheet = subject.sheet
    terms = modifiers.resistance_terms(sheet, spell.resist)
    for written in sheet.traits:
        if match := _MAGIC_RESISTANCE.match(written):
            terms.append(trait("Magic Resistance", int(match[1] or 1)))
    return terms
