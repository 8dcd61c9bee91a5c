"""What someone can attack with, and what protects them, worked out once for each sheet."""

from typing import cast

from engine.modifiers import Modifier, total_of, trait
from engine.value import Value
from games.fusion.rules.body import PARTS, Part
from games.fusion.rules.pools import Pool, attack_pool, soak_pool
from games.fusion.rules.sheet import House, Protection, Sheet, Weapon, weapons_of
from games.fusion.rules.sources import due_to
from games.fusion.rules.used_parts import parts_used

GRAB = Weapon("grab")
"""T12: a melee attack on SMI + melee. It goes by no name among the arms, so a weapon called grab stays itself."""


class Armed(Value, frozen=True, cache_hash=True):
    """A weapon in someone's hands."""

    weapon: Weapon
    pool: Pool
    parts: frozenset[Part]
    melee: bool
    damage: tuple[Modifier, ...]
    """What it adds to the sixes."""
    added_damage: int
    """The sum of `damage`."""
    strength_lacking: int
    magazine: int
    """0 where shots are not counted."""


class Soak(Value, frozen=True):
    """The roll with which one part stands up to damage (F27)."""

    pool: Pool
    modifiers: tuple[Modifier, ...]
    grades: int
    """The sum of `modifiers`."""


Toughness = tuple[tuple[int, int], ...]
"""The dice and the grades of each part's soak, in the order of `PARTS`."""


class Arms:
    """All of a sheet's weapons and soaks. It is compared by identity, and so makes a cheap key for a cache."""

    def __init__(self, sheet: Sheet, house: House) -> None:
        self.house = house
        self.weapons: dict[str, Armed] = {}
        for weapon in weapons_of(sheet, house):
            self.weapons.setdefault(weapon.name, _armed(sheet, house, weapon))
        self.can_shoot = not all(armed.melee for armed in self.weapons.values())
        self.by_name = {**self.weapons, "": _armed(sheet, house, GRAB)}
        """The weapons and the grab, as a declaration names them."""
        self.soaks = {part: _soak(sheet, part) for part in PARTS}
        self.toughness = toughness_of(list(self.soaks.values()))


def toughness_of(soaks: list[Soak]) -> Toughness:
    return tuple((soak.pool.size, soak.grades) for soak in soaks)


def _armed(sheet: Sheet, house: House, weapon: Weapon) -> Armed:
    strength = sheet.attributes.get("STY", 0)
    damage = []
    if divisor := weapon.strength_divisor:
        damage.append(due_to("share of strength", strength // divisor, str(divisor)))
    if weapon.damage:
        damage.append(trait(weapon.name, weapon.damage))
    return Armed(
        weapon=weapon,
        pool=attack_pool(sheet, weapon),
        parts=parts_used(house, weapon.uses or [sheet.weapon_arm], physical=True),
        melee=weapon.kind == "melee",
        damage=tuple(damage),
        added_damage=total_of(damage),
        strength_lacking=max(0, weapon.strength - strength),
        magazine=weapon.magazine if house.ammunition else 0,
    )


def _soak(sheet: Sheet, part: Part) -> Soak:
    easier = sheet.armor.get(part, Protection()).easier
    modifiers = (due_to("armor", easier),) if easier else ()
    return Soak(soak_pool(sheet, part), modifiers, easier)


def arms_of(sheet: Sheet, house: House) -> Arms:
    try:
        return sheet.worked_out[house]  # type: ignore[return-value]
    except KeyError:
        return cast(Arms, sheet.worked_out.setdefault(house, Arms(sheet, house)))
