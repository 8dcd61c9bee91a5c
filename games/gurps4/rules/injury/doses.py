"""What a follow-up or an affliction comes to for one victim (U28, U29). Play and odds both ask here."""

from msgspec.structs import replace

from engine.modifiers import Modifier
from games.gurps4.rules import modifiers
from games.gurps4.rules.body import Part
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.wounding import Delivery
from games.gurps4.rules.sheet import Dose, House
from games.gurps4.rules.state import Character, Exposure
from games.gurps_common.damage import parse_marked_damage
from games.gurps_common.success import stated

POISON = "poison"
_NEED_A_WOUND = ("", "tox", "fat")
"""The types of a follow-up's damage that DR keeps out altogether."""


def _type_of(dose: Dose) -> str:
    return parse_marked_damage(dose.damage).type if dose.damage else ""


def follow_up_of(hit: Hit, part: Part, injured: bool) -> Exposure | None:
    """Returns what follows a hit on that part, if anything does."""
    dose = hit.follow_up
    if dose is None:
        return None
    kinds = hit.delivery.kinds
    is_poison = dose.resist.startswith("HT") or _type_of(dose) == "tox"
    if injured:
        return Exposure(dose, tuple(sorted(kinds)), is_poison)
    if _type_of(dose) in _NEED_A_WOUND:
        return None
    return Exposure(replace(dose, gives="", lasts=None), tuple(sorted(kinds)), is_poison, armor=part.name)


def affliction_of(dose: Dose, kinds: frozenset[str] = frozenset(), armor: Part | None = None) -> Exposure:
    """Returns an affliction as it reaches someone, who adds the DR of `armor` to resist it."""
    return Exposure(dose, is_poison=POISON in kinds, armor=armor.name if armor else "")


def is_immune(house: House, victim: Character, exposure: Exposure) -> bool:
    return exposure.is_poison and victim.sheet.powers(house).immune_to_poison


def resistance_to(house: House, victim: Character, exposure: Exposure) -> list[Modifier] | None:
    """Returns what the victim rolls against, or None if there is no roll."""
    if not exposure.dose.resist:
        return None
    sheet = victim.sheet
    terms = modifiers.resistance_terms(sheet, exposure.dose.resist)
    if exposure.is_poison:
        terms.append(Modifier("resistant", sheet.powers(house).against_poison))
    if exposure.armor in sheet.parts and not exposure.dose.damage:
        terms.append(Modifier("dr", modifiers.dr_of(victim, sheet.parts[exposure.armor])))
    return stated(*terms)


def hit_of(victim: Character, exposure: Exposure) -> Hit | None:
    """Returns a dose's damage, which goes to the torso and pushes nobody."""
    if not exposure.dose.damage:
        return None
    armor = victim.sheet.parts.get(exposure.armor)
    delivery = Delivery(frozenset(exposure.kinds), ignores_dr=armor is None, armor=armor)
    damage = replace(parse_marked_damage(exposure.dose.damage), knockback=0)
    return Hit((victim.sheet.torso,), damage, delivery=delivery)
