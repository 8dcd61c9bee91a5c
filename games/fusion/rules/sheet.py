"""The character sheet (F1) and the house rules."""

from functools import cached_property
from typing import Literal

from engine.text import fold
from engine.value import Value
from games.fusion.rules.body import Hits, Part

ATTRIBUTES = ("STY", "SMI", "KOO", "UDH", "INT", "IND", "SNA")
SKILLS = ("melee", "missile", "athletics", "science", "survival")
SPECIALTIES = ("medicine", "first aid")
FateKind = Literal["good", "bad"]
FATE_KINDS: tuple[FateKind, ...] = ("good", "bad")


class Weapon(Value, frozen=True):
    """A way to attack, whoever has it."""

    name: str
    kind: Literal["melee", "firearm", "thrown"] = "melee"
    specialty: str = ""
    bonus: int = 0
    damage: int = 0
    strength_divisor: int = 0
    """With 2, the damage also gets STY/2."""
    hits: Hits = "high"
    range: float = 0
    point_blank: float = 0
    shots: int = 1
    strength: int = 0
    uses: tuple[Part, ...] = ()
    unarmed: bool = False
    magazine: int = 0
    """The shots that it holds; 0 if they are not counted."""


class Protection(Value, frozen=True):
    """What armor adds to one part's soak: dice, and grades easier."""

    dice: int = 0
    easier: int = 0


class Armor(Value, frozen=True):
    """A piece of armor that a sheet can wear by name."""

    name: str
    covers: tuple[Part, ...] = ()
    dice: int = 0
    easier: int = 0


class Sheet(Value, frozen=True, dict=True):
    """What a character can do and carries. Play does not change it."""

    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    specialties: dict[str, int] = {}
    martial_arts: dict[str, int] = {}
    status: int = 0
    left_handed: bool = False
    weapons: tuple[Weapon, ...] = ()
    armor: dict[Part, Protection] = {}

    @cached_property
    def worked_out(self) -> "dict[House, object]":
        """Room for what follows from the sheet under each set of house rules, so that it is worked out once."""
        return {}

    @property
    def weapon_arm(self) -> Part:
        return "left_arm" if self.left_handed else "right_arm"


def rating(traits: dict[str, int], name: str) -> int | None:
    """Returns the rating of the trait with that name, however it is spelled."""
    if name in traits:
        return traits[name]
    key = fold(name)
    for trait, value in traits.items():
        if fold(trait) == key:
            return value
    return None


class Fate(Value, frozen=True):
    """Someone's points and traits of good and bad fate (F34, F35)."""

    good: int = 0
    bad: int = 0
    good_traits: tuple[str, ...] = ()
    bad_traits: tuple[str, ...] = ()
    unsettled: tuple[str, ...] = ()
    """The kinds of fate that have grown since the table last talked about a new trait."""

    def points(self, kind: FateKind) -> int:
        return self.good if kind == "good" else self.bad

    def traits(self, kind: FateKind) -> tuple[str, ...]:
        return self.good_traits if kind == "good" else self.bad_traits


class House(Value, frozen=True, cache_hash=True):
    """A campaign's options, and its own weapons and armor."""

    fumble_spoils_success: bool = False
    range_steps: Literal["multiples", "doubling"] = "multiples"
    head_and_torso_hinder: bool = True
    healing: Literal["elapsed", "calendar"] = "elapsed"
    ammunition: bool = False
    treatment: Literal["now", "action"] = "now"
    weapons: tuple[Weapon, ...] = ()
    """The unarmed attacks, and whatever the campaign adds to the stock table or changes in it."""
    armor: tuple[Armor, ...] = ()


def weapons_of(sheet: Sheet, house: House) -> list[Weapon]:
    """Returns the sheet's weapons, and then the unarmed attacks that it does not describe itself."""
    own = {fold(weapon.name) for weapon in sheet.weapons}
    unarmed = [weapon for weapon in house.weapons if weapon.unarmed and fold(weapon.name) not in own]
    return [*sheet.weapons, *unarmed]
