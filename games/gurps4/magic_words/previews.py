"""What a spell would do and cost, in words: before Enter, and in a caster's list."""

from engine import limits
from engine.fight import places
from engine.modifiers import total_of
from engine.speech import say, term
from engine.text import listed
from games.gurps4.rules.magic import casting, figures
from games.gurps4.rules.spells import Cast, Spell
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.weapons import as_plain_dice
from games.gurps_common.chances import roll_odds
from referee.seat import Seat
from referee.wording.effects import effect_in_words
from referee.wording.lines import Line, percent
from referee.wording.reading import Reading
from referee.wording.times import duration

_NAME_WIDTH = 19
_DETAILS_WIDTH = 34


def _what_it_does(caster: Character, spell: Spell, energy: int) -> str:
    parts = []
    if spell.damage:
        parts.append(as_plain_dice(figures.damage_of(caster.sheet, spell, energy)))
    if spell.heals >= limits.POINTS:
        parts.append(say("heals all"))
    elif spell.heals:
        parts.append(say("heals {points}", points=spell.heals * figures.strength_of(spell, energy)))
    parts += [effect_in_words(figures.effect_of(spell, energy)), term(spell.gives)]
    return ", ".join(filter(None, parts))


def _where(world: FourthWorld, who: int, spell: Spell, cast: Cast) -> str:
    """Returns the spell's name with its subject, or with all whom its area would catch."""
    if spell.sort == "area":
        caught = listed([world.people[each].name for each in figures.caught_by(world, spell, cast)]) or say("nobody")
        if cast.spot is None:
            return say("{spell} catches {who}", spell=spell.name, who=caught)
        return say("{spell} on {spot} catches {who}", spell=spell.name, spot=places.spot_name(cast.spot), who=caught)
    if cast.subject:
        return say("{spell} on {subject}", spell=spell.name, subject=world.people[cast.subject].name)
    return spell.name


def cast_preview(world: FourthWorld, who: int, cast: Cast, seat: Seat) -> str:
    caster = world.people[who]
    spell = figures.spell_named(caster, cast.spell)
    cost = figures.cost_of(world, spell, cast)
    seconds = figures.seconds_of(spell, cast.energy) - casting.seconds_so_far(world, who, cast)
    return say(
        "{spell} vs {target}, {chance}; costs {cost}, {time}, leaves {left} ({result})",
        spell=_where(world, who, spell, cast),
        result=_what_it_does(caster, spell, cast.energy) or say("the GM says what it does"),
        target=total_of(figures.cast_terms(world, who, cast)),
        chance=percent(casting.cast_odds(world, who, cast, blind=not seat.is_gm).success),
        cost=cost,
        time=duration(seconds),
        left=figures.energy_left(caster) - cost,
    )


def upkeep_preview(caster: Character, name: str, upkeep: int) -> str:
    span = duration(caster.sheet.spells_by_name[name].lasts)
    slots = {"who": caster.name, "spell": name, "cost": upkeep, "time": span}
    return say("{who}: keep {spell} up, for {cost} each {time}, until cancel", **slots)


def _cost_in_words(spell: Spell) -> str:
    bounds = figures.energy_range(spell)
    if bounds is None:
        return "?"
    least, most = (max(0, energy - figures.discount(spell)) for energy in bounds)
    return str(least) if least == most else f"{least}–{most}"


def _details(caster: Character, spell: Spell) -> str:
    least = spell.least_cost or 1
    details = [_what_it_does(caster, spell, least)]
    if details[0] and spell.has_choice_of_energy:
        details[0] = say("{result} for energy {energy}", result=details[0], energy=least)
    if spell.sort != "regular":
        details.append(term(spell.sort))
    if spell.resist:
        details.append(say("resisted by {score}", score=spell.resist))
    if spell.lasts and not spell.is_held:
        details.append(say("lasts {time}", time=duration(spell.lasts)))
    return ", ".join(filter(None, [*details, spell.notes]))


def _rows(world: FourthWorld, caster: Character, spell: Spell) -> list[Line]:
    """Returns a spell's figures, with its details beside them or, if they are long, below."""
    target = total_of(figures.own_terms(world, caster, spell))
    chance = percent(roll_odds(world.house, target).success)
    time = duration(figures.seconds_of(spell, spell.least_cost or 1))
    row = [
        (f"{spell.name:{_NAME_WIDTH}}", "strong" if spell.has_rules else ""),
        (f"{target:>3}{chance:>5}{_cost_in_words(spell):>6}{time:>7}  ", ""),
    ]
    details = _details(caster, spell)
    if len(details) <= _DETAILS_WIDTH:
        return [[*row, (details, "dim")]]
    return [row, [(f"    {details}", "dim")]]


def spell_list(world: FourthWorld, caster: Character) -> Reading:
    """Returns a caster's spells, with those first whose working the program knows."""
    heading = " " * _NAME_WIDTH + say("roll").rjust(8) + say("cost").rjust(6) + say("time").rjust(7)
    spells = sorted(caster.sheet.spells, key=lambda spell: not spell.has_rules)
    rows = [row for spell in spells for row in _rows(world, caster, spell)]
    title = say("Spells of {who}, who has {left} energy", who=caster.name, left=figures.energy_left(caster))
    return Reading(title, [[(heading, "dim")], *rows])
