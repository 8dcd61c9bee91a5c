"""Weapons and armor as a file gives them: in full, or by the name of stock."""

import re
from typing import get_args

import msgspec
from msgspec.structs import replace

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted, suggestion
from games.fusion.rules.body import PARTS, Hits
from games.fusion.rules.sheet import Armor, Protection, Weapon
from games.fusion.sheets.words import ITEM_KEYS, PART_WORDS, WEAPON_KINDS

MOST = 30
_PART = schema.choice("A part of the body", PARTS, PART_WORDS)


def _damage(value: object) -> tuple[int, int]:
    """The divisor of STY (0 for none) and the flat adjustment."""
    text = "".join(str(value).upper().replace("−", "-").split()) if isinstance(value, str) else ""
    if "STY" not in text and "/" not in text:
        try:
            return 0, values.whole(value, -MOST, MOST)
        except Refusal:
            pass
    elif match := re.fullmatch(r"(?:([+-]?\d\d?)\+)?(?:STY|1)(?:/([1-9]))?([+-]\d\d?)?", text, re.ASCII):
        return int(match[2] or 1), max(-MOST, min(MOST, int(match[1] or 0) + int(match[3] or 0)))
    raise Refusal(f"needs a number up to {MOST} or a share of STY like STY/2 or STY/3+1, not {values.described(value)}")


def damage_text(weapon: Weapon) -> str | int:
    if not weapon.strength_divisor:
        return weapon.damage
    return f"STY/{weapon.strength_divisor}" + (f"{weapon.damage:+}" if weapon.damage else "")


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
    """`{ dice = 2, easier = 1 }`, `2` or `"2 easier 1"`."""
    if not isinstance(value, dict):
        dice, _, easier = value.lower().partition("easier") if isinstance(value, str) else (value, "", "")
        value = {"dice": dice, "easier": easier or 0}
    problems: list[schema.Problem] = []
    data = _PROTECTION.read(value, (), problems)
    if problems:
        raise Refusal("; ".join(" ".join([*map(str, problem.path), problem.message]) for problem in problems))
    return Protection(**data)


def protection_text(protection: Protection) -> str | int:
    return f"{protection.dice} easier {protection.easier}" if protection.easier else protection.dice


def build_weapon(data: Raw, known: dict[str, Weapon]) -> Weapon:
    """With no kind, it starts from the known weapon of that name."""
    name = data["name"][: limits.NAME]
    fields: Raw = {key: tuple(value) if key == "uses" else value for key, value in data.items()}
    if "damage" in fields:
        fields["strength_divisor"], fields["damage"] = fields["damage"]
    if "kind" in data or (
        fold(name) not in known and len(data) > 1 and not data.keys() & {"range", "point_blank", "shots", "magazine"}
    ):
        return Weapon(**fields)
    if fold(name) not in known:
        choices = suggestion(name, [weapon.name for weapon in known.values()])
        raise Refusal(f"{quoted(name)} is not a stock weapon and has no kind{choices}")
    return replace(known[fold(name)], **fields)


def weapon_raw(weapon: Weapon, known: dict[str, Weapon]) -> Raw:
    if known.get(fold(weapon.name)) == weapon:
        return {"name": weapon.name}
    raw = {"name": weapon.name, "kind": weapon.kind, **msgspec.to_builtins(weapon), "damage": damage_text(weapon)}
    raw.pop("strength_divisor", None)
    if weapon.uses:
        raw["uses"] = list(weapon.uses)
    return {key: value for key, value in raw.items() if value and (key, value) != ("hits", "high")}


def build_armor(data: Raw, known: dict[str, Armor]) -> Armor:
    fields: Raw = {key: tuple(value) if key == "covers" else value for key, value in data.items()}
    armor = replace(known.get(fold(data["name"]), Armor("")), **fields)
    if not armor.covers:
        raise Refusal("needs covers: the parts that it protects")
    return armor


def armor_raw(armor: Armor) -> Raw:
    return {"name": armor.name, "covers": list(armor.covers), "dice": armor.dice, "easier": armor.easier}
