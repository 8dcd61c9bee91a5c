"""Weapons and armor as a file gives them: in full, or by the name of stock."""

import re
from contextlib import suppress
from typing import TypeVar, get_args

import msgspec
from msgspec.structs import replace

from campaigns.lexicon.lexicon import our_word
from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted, with_suggestion
from games.fusion.rules.body import PARTS, Hits
from games.fusion.rules.sheet import Armor, Protection, Weapon
from games.fusion.sheets.words import ITEM_KEYS, PART_WORDS, WEAPON_KINDS

Item = TypeVar("Item", Weapon, Armor)
MOST = 30
_PART = schema.choice("A part of the body", PARTS, PART_WORDS)
_SHARE_OF_STRENGTH = r"(?:(?P<before>[+-]?\d\d?)\+)?(?:STY|1)(?:/(?P<divisor>[1-9]))?(?P<after>[+-]\d\d?)?"
_KEYS_OF_RANGED_WEAPONS = {"range", "point_blank", "shots", "magazine"}


def _damage(value: object) -> tuple[int, int]:
    """Reads a weapon's damage. Returns the divisor of STY, which is 0 for none, and what is added."""
    text = "".join(str(value).upper().replace("−", "-").split()) if isinstance(value, str) else ""
    if "STY" not in text and "/" not in text:
        with suppress(Refusal):
            return 0, values.whole(value, -MOST, MOST)
    elif share := re.fullmatch(_SHARE_OF_STRENGTH, text, re.ASCII):
        added = int(share["before"] or 0) + int(share["after"] or 0)
        return int(share["divisor"] or 1), max(-MOST, min(MOST, added))
    raise Refusal(f"needs a number up to {MOST} or a share of STY like STY/2 or STY/3+1, not {values.described(value)}")


def damage_text(weapon: Weapon) -> str | int:
    """Returns the weapon's damage as a file writes it."""
    if not weapon.strength_divisor:
        return weapon.damage
    share = f"STY/{weapon.strength_divisor}"
    return f"{share}{weapon.damage:+}" if weapon.damage else share


WEAPON = Table(
    "A weapon",
    {
        "name": Leaf("The verb that attacks with it. A stock name brings the stock figures", values.name),
        "kind": schema.choice(
            "Give a kind to describe the weapon from nothing", ("melee", "firearm", "thrown"), WEAPON_KINDS
        ),
        "specialty": Leaf("The specialty that adds dice; its own name unless told", values.name),
        "bonus": schema.whole("Dice added to the pool", -MOST, MOST),
        "damage": Leaf("Added to the net sixes: 2, STY/2 or STY/3+1", _damage, "0"),
        "hits": schema.choice(
            "How the two location dice are read: high for straight attacks, low for swings", get_args(Hits)
        ),
        "range": schema.number("Meters; each multiple beyond it is a grade harder", 100_000),
        "point_blank": schema.number("Meters within which it is a grade easier", 100_000),
        "shots": schema.whole("The most shots in a round", 1, MOST, "1"),
        "strength": schema.whole("The STY that a shot or throw needs", 0, MOST),
        "uses": schema.names(
            "The parts that it needs, like right_arm, left_arm; the weapon arm unless told", _PART.convert
        ),
        "magazine": schema.whole(
            "The shots that it holds, where the option ammunition is on; 0 never runs out", 0, 999
        ),
        "unarmed": schema.flag("In the campaign's own table: everyone has this attack"),
    },
    ITEM_KEYS,
    required=("name",),
)
_DICE = schema.whole("Dice added to the soak", 0, MOST)
_EASIER = schema.whole("Grades easier to soak", 0, 2)
ARMOR = Table(
    "A piece of armor",
    {
        "name": Leaf("What a sheet calls it under wears", values.name),
        "covers": schema.names("The parts that it protects, like torso, head", _PART.convert),
        "dice": _DICE,
        "easier": _EASIER,
    },
    ITEM_KEYS,
    required=("name",),
)
_PROTECTION = Table("Armor on one part", {"dice": _DICE, "easier": _EASIER}, ITEM_KEYS)


def read_protection(value: object) -> Protection:
    """Reads the armor on one part: `{ dice = 2, easier = 1 }`, `2` or `"2 easier 1"`."""
    if isinstance(value, str):
        dice, _, easier = value.lower().partition("easier")
        value = {"dice": dice, "easier": easier or 0}
    elif not isinstance(value, dict):
        value = {"dice": value}
    problems: list[schema.Problem] = []
    data = _PROTECTION.read(value, (), problems)
    if problems:
        raise Refusal("; ".join(" ".join([*map(str, problem.path), problem.message]) for problem in problems))
    return Protection(**data)


def protection_text(protection: Protection) -> str | int:
    return f"{protection.dice} easier {protection.easier}" if protection.easier else protection.dice


def called(name: str, known: dict[str, Item], category: str) -> Item | None:
    """Returns the known weapon or armor of that name, or else the one that the lexicons give for it."""
    return known.get(fold(name)) or known.get(fold(our_word(category, name, known) or ""))


def build_weapon(data: Raw, known: dict[str, Weapon]) -> Weapon:
    """Builds a weapon. With no kind, it starts from the known weapon of that name."""
    name = data["name"][: limits.NAME]
    fields: Raw = {key: tuple(value) if key == "uses" else value for key, value in data.items()}
    if "damage" in fields:
        fields["strength_divisor"], fields["damage"] = fields["damage"]
    is_new_melee_weapon = fold(name) not in known and len(data) > 1 and _KEYS_OF_RANGED_WEAPONS.isdisjoint(data)
    if "kind" in data or is_new_melee_weapon:
        return Weapon(**fields)
    stock = called(name, known, "weapon")
    if stock is None:
        choices = [weapon.name for weapon in known.values()]
        raise Refusal(with_suggestion(f"{quoted(name)} is not a stock weapon and has no kind", name, choices))
    if fold(stock.name) != fold(name):
        fields["name"] = stock.name
    return replace(stock, **fields)


def weapon_raw(weapon: Weapon, known: dict[str, Weapon]) -> Raw:
    """Returns the weapon as a file writes it: by its name alone, if it is just like the known one."""
    if known.get(fold(weapon.name)) == weapon:
        return {"name": weapon.name}
    raw = {"name": weapon.name, "kind": weapon.kind, **msgspec.to_builtins(weapon), "damage": damage_text(weapon)}
    raw.pop("strength_divisor", None)
    if weapon.uses:
        raw["uses"] = list(weapon.uses)
    return {key: value for key, value in raw.items() if value and (key, value) != ("hits", "high")}


def build_armor(data: Raw, known: dict[str, Armor]) -> Armor:
    """Builds a piece of armor, starting from any known one of that name."""
    fields: Raw = {key: tuple(value) if key == "covers" else value for key, value in data.items()}
    armor = replace(known.get(fold(data["name"]), Armor("")), **fields)
    if not armor.covers:
        raise Refusal("needs covers: the parts that it protects")
    return armor


def armor_raw(armor: Armor) -> Raw:
    return {"name": armor.name, "covers": list(armor.covers), "dice": armor.dice, "easier": armor.easier}
