"""Which dice a roll takes (F2, F12, F15, F23, F27, F32)."""

from collections.abc import Iterable

from rulebook.events import Modifier
from rulebook.fusion.body import Part
from rulebook.fusion.sheet import ATTRIBUTES, SKILLS, Sheet, Weapon, rating
from rulebook.value import Value

DODGE = ("SMI", "athletics")
PARRY = ("SMI", "melee")
_ATTACK_TRAITS = {"firearm": ("KOO", "missile"), "thrown": ("SMI", "missile"), "melee": ("SMI", "melee")}


class Pool(Value, frozen=True):
    terms: tuple[Modifier, ...]
    size: int
    weakest: Modifier | None
    """The lower of the two main traits, which ones are counted against. None if the roll cannot fumble."""


def _pool(main: list[Modifier], extras: Iterable[Modifier] = ()) -> Pool:
    terms = (*main, *extras)
    weakest = None if len(main) < 2 else main[0] if main[0].value <= main[1].value else main[1]
    return Pool(terms, max(0, sum([term.value for term in terms])), weakest)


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
        terms.append(Modifier(name, value or 0))
    return _pool(terms[:2], terms[2:])


def attack_pool(sheet: Sheet, weapon: Weapon) -> Pool:
    attribute, skill = _ATTACK_TRAITS[weapon.kind]
    main = [Modifier(attribute, sheet.attributes.get(attribute, 0)), Modifier(skill, sheet.skills.get(skill, 0))]
    specialty = weapon.specialty or weapon.name
    extras = []
    if (dice := rating(sheet.specialties, specialty)) and rating(sheet.martial_arts, specialty) is None:
        extras.append(Modifier(specialty, dice))
    if weapon.bonus:
        extras.append(Modifier("bonus", weapon.bonus))
    return _pool(main, extras)


def plain_pool(name: str, dice: int) -> Pool:
    return _pool([Modifier(name, dice)])


def endurance_pool(sheet: Sheet) -> Pool:
    return plain_pool("UDH", sheet.attributes.get("UDH", 0))


def soak_pool(sheet: Sheet, part: Part) -> Pool:
    armor = sheet.armor.get(part)
    extras = [Modifier("armor", armor.dice)] if armor and armor.dice else []
    return _pool([Modifier("UDH", sheet.attributes.get("UDH", 0))], extras)


def treatment_traits(sheet: Sheet) -> tuple[str, ...]:
    return ("INT", "science", "medicine") if sheet.specialties.get("medicine") else ("IND", "survival", "first aid")
