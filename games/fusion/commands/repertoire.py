"""Fusion's weapons and traits, as the words of a line can choose them."""

from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, SPECIALTIES, Weapon, weapons_of
from games.fusion.rules.state import BYSTANDER, Character, FusionWorld
from referee.language.repertoire import Arm, Repertoire

_BLUNT = ("club", "fist", "kick")
"""The specialties of the weapons that neither stab nor cut."""


def _manners(weapon: Weapon) -> list[str]:
    """Returns how a weapon is used. A swing is what hits by the lower die."""
    if weapon.kind == "firearm":
        return ["shoot"]
    if weapon.kind == "thrown":
        return ["throw"]
    specialty = weapon.specialty or weapon.name
    if specialty == "fist":
        return ["strike"]
    if weapon.unarmed or specialty == "kick":
        return []
    if specialty in _BLUNT:
        return ["strike", "swing"]
    return ["cut", "swing" if weapon.hits == "low" else "stab"]


def _also(weapon: Weapon) -> tuple[str, ...]:
    if weapon.kind != "melee":
        return ()
    return ("strike", "swing", "stab") if "cut" in _manners(weapon) else ("strike", "swing")


def _arms(world: FusionWorld, person: Character) -> list[Arm]:
    last = [action.weapon for action in world.combatants.get(person.id, BYSTANDER).actions]
    return [
        Arm(weapon.name, tuple(_manners(weapon)), _also(weapon), unarmed=weapon.unarmed, used_last=weapon.name in last)
        for weapon in weapons_of(person.sheet, world.house)
    ]


def known_traits(world: FusionWorld) -> tuple[list[str], list[str]]:
    """Returns the attributes and skills of the rules and of every sheet, and then the specialties."""
    sheets = {id(person.sheet): person.sheet for person in world.people.values()}.values()  # Copies share one.
    main = [*ATTRIBUTES, *SKILLS]
    lesser = [*SPECIALTIES]
    for sheet in sheets:
        main += [*sheet.attributes, *sheet.skills]
        lesser += [*sheet.specialties, *sheet.martial_arts]
    for sheet in sheets:
        lesser += [weapon.specialty or weapon.name for weapon in sheet.weapons]
    return main, lesser


def _traits(world: FusionWorld) -> list[str]:
    main, lesser = known_traits(world)
    return [*lesser, *main]


REPERTOIRE = Repertoire(_arms, _traits)
