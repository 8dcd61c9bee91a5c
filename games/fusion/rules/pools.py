"""Which dice a roll takes (F2, F12, F15, F23, F27, F32)."""

from functools import lru_cache

from engine.events import Modifier, total_of, trait
from engine.value import Value
from games.fusion.rules.body import Part
from games.fusion.rules.modifiers import Source, term
from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, Sheet, Weapon, rating

DODGE = ("SMI", "athletics")
PARRY = ("SMI", "melee")
STRUGGLE = ("STY", "melee")
_ATTACK_TRAITS = {"firearm": ("KOO", "missile"), "thrown": ("SMI", "missile"), "melee": ("SMI", "melee")}


class Pool(Value, frozen=True, array_like=True):
    terms: tuple[Modifier, ...]
    size: int
    weakest: Modifier | None
    """The lower of the two main traits, which ones are counted against. None if the roll cannot fumble."""


@lru_cache(maxsize=1024)
def _pool(traits: tuple[tuple[str, int], ...], *bonuses: Modifier) -> Pool:
    """The first two traits are the main ones. A bonus of 0 is not worth naming."""
    terms = (*(trait(*each) for each in traits), *(bonus for bonus in bonuses if bonus.value))
    weakest = min(terms[:2], key=lambda term: term.value) if len(traits) > 1 else None
    return Pool(terms, max(0, total_of(terms)), weakest)


def _main_trait(sheet: Sheet, name: str) -> int | None:
    for traits in (sheet.attributes, sheet.skills):
        if name in traits:
            return traits[name]
    if name in ATTRIBUTES or name in SKILLS:
        return 0
    attribute = rating(sheet.attributes, name)
    return rating(sheet.skills, name) if attribute is None else attribute


def trait_pool(sheet: Sheet, names: tuple[str, ...]) -> Pool:
    """The first two names are the main traits. A trait that the sheet lacks is 0."""
    terms = []
    for name in names:
        value = _main_trait(sheet, name)
        if value is None:
            value = rating(sheet.specialties, name)
        if value is None and "melee" not in names:
            value = rating(sheet.martial_arts, name)
        terms.append((name, value or 0))
    return _pool(tuple(terms))


def attack_pool(sheet: Sheet, weapon: Weapon) -> Pool:
    attribute, skill = _ATTACK_TRAITS[weapon.kind]
    specialty = weapon.specialty or weapon.name
    dice = rating(sheet.specialties, specialty) if sheet.specialties else None
    if dice and sheet.martial_arts and rating(sheet.martial_arts, specialty) is not None:
        dice = None
    main = (attribute, sheet.attributes.get(attribute, 0)), (skill, sheet.skills.get(skill, 0))
    return _pool(main, trait(specialty, dice or 0), term("bonus", weapon.bonus))


def plain_pool(source: Source, dice: int, detail: str = "") -> Pool:
    return Pool((term(source, dice, detail),), dice, None)


def endurance_pool(sheet: Sheet) -> Pool:
    return _pool((("UDH", sheet.attributes.get("UDH", 0)),))


def soak_pool(sheet: Sheet, part: Part) -> Pool:
    armor = sheet.armor.get(part)
    return _pool((("UDH", sheet.attributes.get("UDH", 0)),), term("armor", armor.dice if armor else 0))


def treatment_traits(sheet: Sheet) -> tuple[str, ...]:
    return ("INT", "science", "medicine") if sheet.specialties.get("medicine") else ("IND", "survival", "first aid")
