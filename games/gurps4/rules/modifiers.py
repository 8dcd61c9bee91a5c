"""All that adds to an attack, a defense, a check, damage, armor or Move. Play, odds and tactics all ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import effects
from engine.fight import places
from engine.modifiers import Modifier, total_of, trait
from games.gurps4.rules import figures
from games.gurps4.rules.body import ALL, Part, spoken
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import (
    BYSTANDER,
    KNEELING,
    PRONE,
    Character,
    DefenseKind,
    FourthWorld,
    Guard,
    Strike,
    Style,
)
from games.gurps4.rules.traits import Aided
from games.gurps4.rules.weapons import Parry, Weapon
from games.gurps_common.damage import Damage
from games.gurps_common.success import by_the_gm

USUAL_DISTANCE = 2
HIGHEST_MOVING_TARGET = 9
HIGHEST_FRIGHT_TARGET = 13
MOST_SIZE_BONUS = 4
FOES_FIGURES = ("size", "feint")
"""The sources of the modifiers that come from a foe's sheet or dice."""

_DISTANCE_STEPS = (2, 3, 5, 7, 10, 15)
_SHOTS_FOR_A_BONUS = (5, 9, 13, 17, 25, *(50 * 2**doublings for doublings in range(15)))
_MELEE_STYLE = {"moving": -4, "determined": 4}
_MELEE_POSTURE = {PRONE: -4, KNEELING: -2, "": 0}
_DEFENSE_POSTURE = {PRONE: -3, KNEELING: -2}
_FREE_OF_SHOCK = ("ST", "HT", "Will", "Per")


def _summed(base: Modifier, modifiers: list[Modifier]) -> list[Modifier]:
    """Returns the base figure, and those of the modifiers that add anything."""
    return [base, *[modifier for modifier in modifiers if modifier.value]]


def _limited(terms: list[Modifier], highest: int) -> list[Modifier]:
    excess = total_of(terms) - highest
    return [*terms, Modifier("limit", -excess, str(highest))] if excess > 0 else terms


def without_foes_figures(terms: Sequence[Modifier]) -> list[Modifier]:
    """Returns a roll's terms as its player may know them. A limit is worked out anew, or it would give them away."""
    known = [term for term in terms if term.source not in (*FOES_FIGURES, "limit")]
    if any(term.source == "limit" for term in terms):
        return _limited(known, HIGHEST_MOVING_TARGET)
    return known


# Attacks (U9, U10, U13, U14)


def distance_between(world: FourthWorld, who: int, target: int) -> float:
    yards = places.distance(world, who, target)
    return USUAL_DISTANCE if yards is None else yards


def distance_penalty(yards: float) -> int:
    """The table of speed and range, whose steps come again for each ten times as far."""
    penalty = 0
    while yards > _DISTANCE_STEPS[penalty % 6] * 10 ** (penalty // 6):
        penalty += 1
    return -penalty


def rapid_fire_bonus(shots: int) -> int:
    if shots == 1:
        return 0
    return sum(shots >= least for least in _SHOTS_FOR_A_BONUS)


def aim_bonus(accuracy: int, turns: int) -> int:
    return accuracy + turns - 1 if turns else 0


def melee_posture(person: Character) -> Modifier:
    posture = figures.posture(person)
    return Modifier("posture", _MELEE_POSTURE[posture], posture)


def attack_terms(
    world: FourthWorld, who: int, weapon: Weapon, strike: Strike, part: Part | None, style: Style, with_aim: bool
) -> list[Modifier]:
    """Returns what an attack is rolled against. `part` is None where the location is rolled."""
    person = world.people[who]
    found = [weapon.skill]
    if part and part.penalty:
        found.append(Modifier("place", part.penalty, spoken(strike.part or "torso")))
    if shock := figures.shock(person, world.combatants[who]):
        found.append(Modifier("shock", shock))
    if weapon.ranged:
        found += _at_range(world, who, weapon, strike, part, style, with_aim)
    else:
        found += _in_melee(world, who, strike, style)
    if person.effects:
        found += effects.modifiers(person.effects, "attack")
    if strike.modifier:
        found.append(by_the_gm(strike.modifier))
    if style == "moving" and not weapon.ranged:
        return _limited(found, HIGHEST_MOVING_TARGET)
    return found


def _in_melee(world: FourthWorld, who: int, strike: Strike, style: Style) -> list[Modifier]:
    person = world.people[who]
    foe = world.people[strike.target]
    found = []
    if larger_by := foe.sheet.sm - person.sheet.sm:
        found.append(Modifier("size", min(MOST_SIZE_BONUS, larger_by)))
    if figures.posture(person):
        found.append(melee_posture(person))
    if figures.is_grappled(world, person):
        found.append(Modifier("grappled", -4))
    if evaluated := world.combatants[who].gained("evaluate", foe.id):
        found.append(Modifier("evaluate", evaluated))
    if strike.deceptive:
        found.append(Modifier("deceptive", -2 * strike.deceptive))
    if strike.rapid:
        found.append(Modifier("rapid", -6))
    if style in _MELEE_STYLE:
        found.append(Modifier("style", _MELEE_STYLE[style], style))
    return found


def _at_range(
    world: FourthWorld, who: int, weapon: Weapon, strike: Strike, part: Part | None, style: Style, with_aim: bool
) -> list[Modifier]:
    foe = world.people[strike.target]
    attack = weapon.attack
    yards = distance_between(world, who, foe.id)
    found = [Modifier("size", foe.sheet.sm), Modifier("distance", distance_penalty(yards), f"{yards:g}")]
    posture = figures.posture(foe)
    if posture and _is_sheltered_by_posture(part):
        found.append(Modifier("low target", -2, posture))
    if with_aim and style != "moving":
        found.append(Modifier("aim", aim_bonus(attack.acc, world.combatants[who].gained("aim", foe.id))))
    shots = strike.shots * attack.pellets
    found.append(Modifier("shots", rapid_fire_bonus(shots), str(shots)))
    if style == "moving":
        found.append(Modifier("style", min(-2, attack.bulk), style))
    elif style == "determined":
        found.append(Modifier("style", 1, style))
    return [modifier for modifier in found if modifier.value]


def _is_sheltered_by_posture(part: Part | None) -> bool:
    return part is None or part.kind in ("torso", "vitals", "groin") or part.group == "legs"


def feint_terms(world: FourthWorld, who: int, weapon: Weapon, target: int, modifier: int) -> list[Modifier]:
    person = world.people[who]
    fighter = world.combatants[who]
    found = [
        Modifier("shock", figures.shock(person, fighter)),
        melee_posture(person),
        Modifier("evaluate", fighter.gained("evaluate", target)),
        by_the_gm(modifier),
    ]
    return _summed(weapon.skill, found)


# Defenses (U15)


class Threat(NamedTuple):
    """All about an attack that bears on the defense against it. It need not come from a weapon."""

    attacker: int
    ranged: bool
    parriable: bool
    blockable: bool
    swung: bool = False
    feint: int = 0
    deceptive: int = 0
    unaware: bool = False


def dodge_terms(person: Character, threat: Threat, retreating: bool, dropping: bool) -> list[Modifier]:
    """Returns the terms that are a dodge's own."""
    terms = [trait("Dodge", figures.dodge(person))]
    if not threat.blockable and person.sheet.db and figures.can_use_shield(person):
        terms.append(Modifier("no shield", -person.sheet.db))
    if retreating:
        terms.append(Modifier("retreat", 3))
    if dropping:
        terms.append(Modifier("drop", 3))
    return terms


def block_terms(person: Character, retreating: bool) -> list[Modifier]:
    """Returns the terms that are a block's own."""
    terms = [trait("Block", person.sheet.full_block or 0)]
    if retreating:
        terms.append(Modifier("retreat", 1))
    return terms


def parry_terms(person: Character, guard: Guard, parry: Parry, threat: Threat, retreating: bool) -> list[Modifier]:
    """Returns the terms that are a parry's own."""
    terms = [Modifier("parry", parry.score - figures.lost_db(person), parry.item)]
    if parry.item in guard.parried_with:
        for_each = -2 if parry.fencing else -4
        terms.append(Modifier("parried before", for_each * guard.parried_with.count(parry.item)))
    if parry.fears_swings and threat.swung:
        terms.append(Modifier("swing", -3))
    if retreating:
        terms.append(Modifier("retreat", 3 if parry.nimble else 1))
    if threat.ranged:
        terms.append(Modifier("thrown", -1))
    return terms


def defense_terms(
    person: Character, guard: Guard, threat: Threat, kind: DefenseKind, own_terms: list[Modifier], grappled: bool
) -> list[Modifier]:
    """Returns what a defense is rolled against: its own terms, and those that hold for all three kinds."""
    found = own_terms.copy()
    if guard.stance == kind:
        found.append(Modifier("all-out defense", 2))
    if figures.defends_as_stunned(person, guard):
        found.append(Modifier("stunned", -4))
    if posture := figures.posture(person):
        found.append(Modifier("posture", _DEFENSE_POSTURE[posture], posture))
    if grappled:
        found.append(Modifier("grappled", -1 if kind == "dodge" else -2))
    if threat.feint:
        found.append(Modifier("feint", -threat.feint))
    if threat.deceptive:
        found.append(Modifier("deceptive", -threat.deceptive))
    if person.effects:
        found += effects.modifiers(person.effects, "defense")
    return found


# Checks (U1, U3, U26), and the rolls of HT and Will that effects leave alone


def ht_terms(sheet: Sheet, roll: Aided | None = None, *more: Modifier) -> list[Modifier]:
    """Returns the terms of a roll of HT, with the traits that aid every such roll and those that aid this one."""
    found = [*sheet.has.bonuses_to("HT")]
    if roll:
        found += sheet.has.bonuses_to(roll)
    return _summed(trait("HT", sheet.scores["HT"]), [*found, *more])


def will_terms(sheet: Sheet) -> list[Modifier]:
    return [trait("Will", sheet.scores["Will"])]


def _checked(person: Character, own_terms: list[Modifier], modifier: int) -> list[Modifier]:
    base, *found = own_terms
    return _summed(base, [*found, *effects.modifiers(person.effects, "check"), by_the_gm(modifier)])


def check_terms(world: FourthWorld, person: Character, name: str, modifier: int) -> list[Modifier]:
    """Returns the terms of a check of an attribute or a skill that is on the sheet."""
    sheet = person.sheet
    terms = ht_terms(sheet) if name == "HT" else [trait(name, sheet.level(name))]
    if name not in _FREE_OF_SHOCK:
        terms.append(Modifier("shock", figures.shock(person, world.combatants.get(person.id, BYSTANDER))))
    return _checked(person, terms, modifier)


def fright_terms(person: Character, modifier: int) -> list[Modifier]:
    terms = [*will_terms(person.sheet), *person.sheet.has.bonuses_to("fright")]
    return _limited(_checked(person, terms, modifier), HIGHEST_FRIGHT_TARGET)


def first_aid_terms(healer: Character, modifier: int) -> list[Modifier]:
    sheet = healer.sheet
    if skill := sheet.skill_named("First Aid"):
        base = trait("First Aid", sheet.level(skill))
    else:
        base = trait("IQ-4", sheet.scores["IQ"] - 4)
    return _checked(healer, [base], modifier)


# Damage, armor and Move


def damage_of(person: Character, weapon: Weapon, style: Style = "") -> Damage:
    """Returns the damage that someone does with a weapon."""
    damage = weapon.damage
    if style == "strong" and not weapon.ranged:
        damage = damage._replace(adds=damage.adds + max(2, damage.dice))
    bonus = effects.total(person.effects, "damage")
    if not bonus:
        return damage
    if damage.times == 1:
        return damage._replace(adds=damage.adds + bonus)
    return damage._replace(after=damage.after + bonus)


def dr_of(person: Character, part: Part, damage_type: str = ALL) -> int:
    return max(0, person.sheet.dr_at(part, damage_type) + effects.total(person.effects, "armor"))


def move_of(person: Character) -> int:
    return max(0, figures.slowed(person, person.sheet.full_move) + effects.total(person.effects, "move"))
