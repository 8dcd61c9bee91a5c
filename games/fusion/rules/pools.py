"""Which dice a roll takes (F2, F12, F15, F23, F27, F32)."""

from collections.abc import Iterable
from functools import lru_cache

from engine.modifiers import Modifier, total_of, trait
from engine.value import Value
from games.fusion.rules.body import Part
from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, Protection, Sheet, Weapon, rating
from games.fusion.rules.sources import ModifierSource, due_to

DODGE = ("SMI", "athletics")
PARRY = ("SMI", "melee")
STRUGGLE = ("STY", "melee")
_MEDICINE = ("INT", "science", "medicine")
_FIRST_AID = ("IND", "survival", "first aid")
_ATTACK_TRAITS = {"firearm": ("KOO", "missile"), "thrown": ("SMI", "missile"), "melee": ("SMI", "melee")}

Rated = tuple[str, int]
"""A trait's name, and someone's rating in it."""


class Pool(Value, frozen=True, array_like=True):
    """The dice of a roll, with what they are the sum of."""

    terms: tuple[Modifier, ...]
    size: int
    weakest: Modifier | None
    """The lower of the two main traits, which ones are counted against. None if the roll cannot fumble."""


@lru_cache(maxsize=1024)
def _pool(traits: tuple[Rated, ...], *bonuses: Modifier) -> Pool:
    """Returns the pool of those traits, of which the first two are the main ones, and of any bonus that is not 0."""
    terms = [trait(name, value) for name, value in traits]
    weakest = min(terms[:2], key=lambda main: main.value) if len(terms) > 1 else None
    terms += [bonus for bonus in bonuses if bonus.value]
    return Pool(tuple(terms), max(0, total_of(terms)), weakest)


def _main_trait(sheet: Sheet, name: str) -> int | None:
    """Returns the rating of an attribute or a skill, or None if that is neither."""
    for traits in (sheet.attributes, sheet.skills):
        if name in traits:
            return traits[name]
    if name in ATTRIBUTES or name in SKILLS:
        return 0
    attribute = rating(sheet.attributes, name)
    return rating(sheet.skills, name) if attribute is None else attribute


def trait_pool(sheet: Sheet, names: tuple[str, ...]) -> Pool:
    """Returns the pool of the named traits, of which the first two are the main ones. One that is lacking is 0."""
    traits = []
    for name in names:
        value = _main_trait(sheet, name)
        if value is None:
            value = rating(sheet.specialties, name)
        if value is None and "melee" not in names:
            value = rating(sheet.martial_arts, name)
        traits.append((name, value or 0))
    return _pool(tuple(traits))


def attack_pool(sheet: Sheet, weapon: Weapon) -> Pool:
    attribute, skill = _ATTACK_TRAITS[weapon.kind]
    main_traits = (attribute, sheet.attributes.get(attribute, 0)), (skill, sheet.skills.get(skill, 0))
    specialty = weapon.specialty or weapon.name
    is_martial_art = rating(sheet.martial_arts, specialty) is not None
    dice = None if is_martial_art else rating(sheet.specialties, specialty)
    return _pool(main_traits, trait(specialty, dice or 0), due_to("bonus", weapon.bonus))


def plain_pool(source: ModifierSource, dice: int, detail: str = "") -> Pool:
    """Returns a pool that is made of no traits, and so cannot fumble."""
    return Pool((due_to(source, dice, detail),), dice, None)


def _endurance(sheet: Sheet) -> tuple[Rated]:
    return (("UDH", sheet.attributes.get("UDH", 0)),)


def endurance_pool(sheet: Sheet) -> Pool:
    return _pool(_endurance(sheet))


def soak_pool(sheet: Sheet, part: Part) -> Pool:
    armor = sheet.armor.get(part, Protection())
    return _pool(_endurance(sheet), due_to("armor", armor.dice))


def with_more_dice(pool: Pool, more: Iterable[Modifier]) -> Pool:
    terms = (*pool.terms, *more)
    return Pool(terms, max(0, total_of(terms)), pool.weakest)


def treatment_traits(sheet: Sheet) -> tuple[str, ...]:
    return _MEDICINE if sheet.specialties.get("medicine") else _FIRST_AID
