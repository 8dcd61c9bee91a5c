"""What someone can attack with, and what protects them, worked out once for each sheet."""

from typing import cast

from engine.events import Modifier, total_of, trait
from engine.value import Value
from games.fusion.rules.body import PARTS, Part
from games.fusion.rules.modifiers import parts_used, term
from games.fusion.rules.pools import Pool, attack_pool, soak_pool
from games.fusion.rules.sheet import House, Sheet, Weapon, weapons_of

GRAB = Weapon("grab")
"""T12: a melee attack on SMI + melee. It goes by no name among the arms, so a weapon called grab stays itself."""


class Armed(Value, frozen=True):
    """A weapon in someone's hands."""

    weapon: Weapon
    pool: Pool
    parts: frozenset[Part]
    melee: bool
    damage: tuple[Modifier, ...]
    """What it adds to the sixes."""
    added_damage: int
    """The sum of that."""
    strength_lacking: int
    magazine: int
    """0 where shots are not counted."""


class Soak(Value, frozen=True):
    pool: Pool
    modifiers: tuple[Modifier, ...]
    grades: int


class Arms:
    """It is compared by identity, and so makes a cheap key for whatever follows from a sheet."""

    def __init__(self, sheet: Sheet, house: House) -> None:
        self.house = house
        self.weapons = {weapon.name: _armed(sheet, house, weapon) for weapon in reversed(weapons_of(sheet, house))}
        self.weapons = dict(reversed(self.weapons.items()))
        self.by_name = {**self.weapons, "": _armed(sheet, house, GRAB)}
        """As a declaration names them."""
        self.soaks = {part: _soak(sheet, part) for part in PARTS}
        self.protection = tuple((soak.pool.size, soak.grades) for soak in self.soaks.values())
        """The soak's dice and grades for each part."""


def _armed(sheet: Sheet, house: House, weapon: Weapon) -> Armed:
    strength, divisor = sheet.attributes.get("STY", 0), weapon.strength_divisor
    share = [term("share of strength", strength // divisor, str(divisor))] if divisor else []
    damage = (*share, *([trait(weapon.name, weapon.damage)] if weapon.damage else []))
    return Armed(
        weapon,
        attack_pool(sheet, weapon),
        parts_used(house, weapon.uses or [sheet.weapon_arm], physical=True),
        weapon.kind == "melee",
        damage,
        total_of(damage),
        max(0, weapon.strength - strength),
        weapon.magazine * house.ammunition,
    )


def _soak(sheet: Sheet, part: Part) -> Soak:
    armor = sheet.armor.get(part)
    easier = armor.easier if armor else 0
    return Soak(soak_pool(sheet, part), (term("armor", easier),) if easier else (), easier)


def arms_of(sheet: Sheet, house: House) -> Arms:
    try:
        return sheet.worked_out[house]  # type: ignore[return-value]
    except KeyError:
        return cast(Arms, sheet.worked_out.setdefault(house, Arms(sheet, house)))
