"""All that adds to an attack, a defense, a check, damage, armor or Move. Play, odds and tactics all ask here."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import effects
from engine.effects import Figure
from engine.fight import places
from engine.fight.geometry import Arc
from engine.modifiers import Modifier, total_of, trait
from games.gurps4.rules import figures, footing, hands
from games.gurps4.rules.body import ALL, Part, spoken
from games.gurps4.rules.hands import Kit
from games.gurps4.rules.power_traits import TOTAL_DARKNESS
from games.gurps4.rules.sheet import House, Sheet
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
from games.gurps_common.skills import FIRST_AID_NAMES
from games.gurps_common.success import by_the_gm

USUAL_DISTANCE = 2
HIGHEST_MOVING_TARGET = 9
HIGHEST_FRIGHT_TARGET = 13
MOST_SIZE_BONUS = 4
AT_A_SPOT = 4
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


def _of_effects(person: Character, figure: Figure) -> list[Modifier]:
    """Returns what effects add to a roll. A high pain threshold halves pain, and a low one doubles it (U29)."""
    has = person.sheet.has
    found = []
    painful = [name for name, effect in person.effects.items() if effect.painful]
    for each in effects.modifiers(person.effects, figure):
        value = each.value
        if each.detail in painful and has.high_pain_threshold:
            value = int(value / 2)
        elif each.detail in painful and has.low_pain_threshold:
            value *= 2
        found.append(Modifier(each.source, value, each.detail))
    return found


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


def distance_of(world: FourthWorld, who: int, strike: Strike) -> float:
    """Returns how far an attack must go, to its target or its spot."""
    if strike.spot is None:
        return distance_between(world, who, strike.target)
    return places.distance_from(world, strike.spot, who) or 0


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


def aim_bonus(house: House, sheet: Sheet, weapon: Weapon, turns: int) -> int:
    accuracy = weapon.attack.acc
    if sheet.powers(house).heroic_archer and weapon.is_a_bow:
        return accuracy + min(2, turns)
    return accuracy + turns - 1 if turns else 0


def quick_shot(house: House, sheet: Sheet) -> Modifier:
    """Returns the penalty to nock an arrow at once, and again to shoot it (U34)."""
    return Modifier("quick", -1 if sheet.powers(house).weapon_master else -3)


def _rapid_strike(house: House, sheet: Sheet, strike: Strike) -> Modifier:
    penalty = 3 if sheet.powers(house).is_a_master else 6
    return Modifier("rapid", -(penalty // 2 if strike.flurry else penalty))


def _darkness(house: House, sheet: Sheet, level: int) -> int:
    powers = sheet.powers(house)
    if powers.sees_in_the_dark:
        return 0
    return level if level >= TOTAL_DARKNESS else max(0, level - powers.night_vision)


def size_and_distance(foe: Character, yards: float, part: Part | None = None) -> list[Modifier]:
    """Returns what makes someone easy or hard to hit from afar."""
    found = [Modifier("size", foe.sheet.sm), Modifier("distance", distance_penalty(yards), f"{yards:g}")]
    posture = figures.posture(foe)
    if posture and _is_sheltered_by_posture(part):
        found.append(Modifier("low target", -2, posture))
    return found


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
    if shock := figures.shock(world.house, person, world.combatants[who]):
        found.append(Modifier("shock", shock))
    if weapon.ranged:
        found += _at_range(world, who, weapon, strike, part, style, with_aim)
    else:
        found += _in_melee(world, who, weapon, strike, style)
    if person.effects:
        found += _of_effects(person, "attack")
    darkness = world.fight.darkness if world.fight else 0
    if darkness and (gloom := _darkness(world.house, person.sheet, darkness)):
        found.append(Modifier("darkness", -gloom))
    if strike.modifier:
        found.append(by_the_gm(strike.modifier))
    if style == "moving" and not weapon.ranged:
        return _limited(found, HIGHEST_MOVING_TARGET)
    return found


def _in_melee(world: FourthWorld, who: int, weapon: Weapon, strike: Strike, style: Style) -> list[Modifier]:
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
        found.append(_rapid_strike(world.house, person.sheet, strike))
    if weapon.attack.fencing and isinstance(weapon.attack.skill, str):
        found += _encumbrance(world.house, person.sheet)
    if style in _MELEE_STYLE:
        found.append(Modifier("style", _MELEE_STYLE[style], style))
    return found


def _encumbrance(house: House, sheet: Sheet) -> list[Modifier]:
    """Returns what a load takes off fencing (U36)."""
    return [Modifier("encumbrance", -sheet.encumbrance)] if house.is_full and sheet.encumbrance else []


def _at_range(
    world: FourthWorld, who: int, weapon: Weapon, strike: Strike, part: Part | None, style: Style, with_aim: bool
) -> list[Modifier]:
    sheet = world.people[who].sheet
    attack = weapon.attack
    yards = distance_of(world, who, strike)
    if strike.spot is None:
        found = size_and_distance(world.people[strike.target], yards, part)
        if not attack.cone:
            found += footing.in_the_line_of_fire(world, who, strike.target)
    else:
        found = [Modifier("spot", AT_A_SPOT), Modifier("distance", distance_penalty(yards), f"{yards:g}")]
    aimed = world.combatants[who].gained("aim", strike.target) if with_aim and style != "moving" else 0
    found.append(Modifier("aim", aim_bonus(world.house, sheet, weapon, aimed)))
    if strike.quick:
        found.append(quick_shot(world.house, sheet))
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
        Modifier("shock", figures.shock(world.house, person, fighter)),
        melee_posture(person),
        Modifier("evaluate", fighter.gained("evaluate", target)),
        by_the_gm(modifier),
    ]
    return _summed(weapon.skill, found)


# Defenses (U15)


class Threat(Struct, frozen=True):
    """All about an attack that bears on the defense against it. It need not come from a weapon."""

    attacker: int
    ranged: bool
    parriable: bool
    blockable: bool
    swung: bool = False
    feint: int = 0
    deceptive: int = 0
    unaware: bool = False
    arc: Arc = "front"
    leaves_room: bool = True
    """Whether there is a free hex to retreat to."""


def dodge_of(house: House, person: Character, kit: Kit) -> int:
    return figures.slowed(house, person, person.sheet.full_dodge - kit.lost_db)


def dodge_terms(
    house: House, person: Character, kit: Kit, threat: Threat, retreating: bool, dropping: bool
) -> list[Modifier]:
    """Returns the terms that are a dodge's own."""
    terms = [trait("Dodge", dodge_of(house, person, kit))]
    if not threat.blockable and person.sheet.db and kit.has_shield:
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


def _own_parry_terms(house: House, person: Character, kit: Kit, parry: Parry) -> list[Modifier]:
    terms = [Modifier("parry", parry.score - kit.lost_db, parry.item)]
    return terms + _encumbrance(house, person.sheet) if parry.fencing and not parry.is_final else terms


def parry_of(house: House, person: Character, kit: Kit, parry: Parry) -> int:
    """Returns a parry's score before anything about the attack."""
    return total_of(_own_parry_terms(house, person, kit, parry))


def parry_terms(
    house: House, person: Character, kit: Kit, guard: Guard, parry: Parry, threat: Threat, retreating: bool
) -> list[Modifier]:
    """Returns the terms that are a parry's own."""
    terms = _own_parry_terms(house, person, kit, parry)
    if parry.item in guard.parried_with:
        for_each = -2 if parry.fencing else -4
        if person.sheet.powers(house).is_a_master:
            for_each //= 2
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


def resistance_terms(sheet: Sheet, resist: str, roll: Aided | None = None) -> list[Modifier]:
    """Returns the terms of a roll that is written like `HT-4`. `roll` is what traits may aid it as."""
    score, *offset = re.split(r"(?=[+-])", resist)
    terms = ht_terms(sheet, roll) if score == "HT" else [trait(score, sheet.scores[score])]
    return [*terms, *(Modifier("potency", int(each)) for each in offset)]


def strength_terms(house: House, person: Character) -> list[Modifier]:
    """Returns ST as it is rolled against, which with the full book is halved for the tired (U36)."""
    strength = person.sheet.scores["ST"]
    if house.is_full and figures.is_tired(person):
        return [trait("ST", strength), Modifier("tired", -(strength // 2))]
    return [trait("ST", strength)]


def _checked(person: Character, own_terms: list[Modifier], modifier: int) -> list[Modifier]:
    base, *found = own_terms
    return _summed(base, [*found, *_of_effects(person, "check"), by_the_gm(modifier)])


def check_terms(world: FourthWorld, person: Character, name: str, modifier: int) -> list[Modifier]:
    """Returns the terms of a check of an attribute or a skill that is on the sheet."""
    sheet = person.sheet
    terms = ht_terms(sheet) if name == "HT" else [trait(name, sheet.level(name))]
    if name == "ST":
        terms = strength_terms(world.house, person)
    if name not in _FREE_OF_SHOCK:
        fighter = world.combatants.get(person.id, BYSTANDER)
        terms.append(Modifier("shock", figures.shock(world.house, person, fighter)))
    return _checked(person, terms, modifier)


def fright_terms(person: Character, modifier: int) -> list[Modifier]:
    terms = [*will_terms(person.sheet), *person.sheet.has.bonuses_to("fright")]
    return _limited(_checked(person, terms, modifier), HIGHEST_FRIGHT_TARGET)


def first_aid_terms(healer: Character, modifier: int) -> list[Modifier]:
    sheet = healer.sheet
    if skill := next(filter(None, map(sheet.skill_named, FIRST_AID_NAMES)), None):
        base = trait("First Aid", sheet.level(skill))
    else:
        base = trait("IQ-4", sheet.scores["IQ"] - 4)
    return _checked(healer, [base], modifier)


# Damage, armor and Move


def strong_bonus(damage: Damage) -> int:
    return max(2, damage.dice)


def damage_of(person: Character, weapon: Weapon, style: Style = "", mighty: bool = False) -> Damage:
    """Returns the damage that someone does with a weapon."""
    damage = weapon.damage
    if style == "strong" and not weapon.ranged:
        damage = replace(damage, adds=damage.adds + strong_bonus(damage))
    if mighty:
        damage = replace(damage, adds=damage.adds + strong_bonus(damage))
    bonus = effects.total(person.effects, "damage")
    if not bonus:
        return damage
    if damage.times == 1:
        return replace(damage, adds=damage.adds + bonus)
    return replace(damage, after=damage.after + bonus)


def dr_of(person: Character, part: Part, damage_type: str = ALL) -> int:
    return max(0, person.sheet.dr_at(part, damage_type) + effects.total(person.effects, "armor"))


def move_of(world: FourthWorld, person: Character) -> int:
    house = world.house
    move = max(0, figures.slowed(house, person, person.sheet.full_move) + effects.total(person.effects, "move"))
    posture = figures.posture(person) if house.is_full else ""
    if not (posture and move):
        return move
    return 1 if posture == PRONE else max(1, move // 3)


def dodge_now(world: FourthWorld, person: Character) -> int:
    return dodge_of(world.house, person, hands.kit_of(world, person))
