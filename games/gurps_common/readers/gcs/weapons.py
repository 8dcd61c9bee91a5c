"""Which of a GCS sheet's weapons count, what to call them, and the parry, block and range that each gives."""

import re
from collections.abc import Iterator

from engine.text import loose_words
from games.gurps_common.readers.draft import attack_as_text
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, Grip, Missile, one_line
from games.gurps_common.readers.gcs.rows import GcsRow, GcsTable, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, grip_of

_STOCK_TRAIT = "natural attacks"
_BODY_PART = re.compile(r"\b(?:natural attacks|teeth|fangs|beak|claws?|talons|hooves)\b", re.IGNORECASE)
"""A trait whose attack is made with the body."""
_NAMED_IN_BRACKETS = re.compile(r"(?:innate attack|natural weapon|(?:\w+ ){0,2}striker) \(([^()]+)\)", re.IGNORECASE)
"""A general trait that has its real name in brackets, like `Innate Attack (Fire Breath)`."""
_HANDLESS = re.compile(r"quadruped|ichthyoid|vermiform|no (?:fine )?manipulators", re.IGNORECASE)
"""A trait of a creature that has no hands."""
_DEFENSE = re.compile(r"(\d{1,3}) ?([UF]{0,2})", re.ASCII)
"""A whole Parry or Block, and its letters for unbalanced and fencing."""
_DETAILS_BEGIN = re.compile(r", | ?\(| - ")
"""Where the name proper ends, as in `Knife, Large`."""
_MISSILE_KEYS = {"acc": "accuracy", "rof": "rate_of_fire", "shots": "shots", "bulk": "bulk", "rcl": "recoil"}
"""Our key for each figure of a ranged weapon, and GCS's."""


def add_weapons(foreign: ForeignSheet, sheet: GcsTable) -> None:
    trait_rows = traits(sheet)
    usable = [attack for row in trait_rows for attack in _usable(foreign, row, "traits")]
    for section in ("equipment", "skills", "spells", "other_equipment"):
        usable += [attack for row in rows(sheet, section) for attack in _usable(foreign, row, section)]
    seen = set()
    # The stock attacks go last, so that real teeth get the name Bite.
    for attack in sorted(usable, key=_is_stock):
        identity = (attack.title, attack.level, attack.damage, attack.missile is None)
        if identity in seen:
            foreign.tell(f"{attack.title} is listed twice and comes in once")
        else:
            seen.add(identity)
            foreign.attacks.append(attack)
    has_stock_punch = any(_is_stock(attack) and attack.names[0].lower() == "punch" for attack in usable)
    if has_stock_punch and any(_HANDLESS.search(row.name) for row in trait_rows if not row.why_unused):
        foreign.tell("Punch comes from GCS's stock Natural Attacks and may not suit a creature without hands")


def _is_stock(attack: ForeignAttack) -> bool:
    return attack.title.lower().startswith(_STOCK_TRAIT)


def _usable(foreign: ForeignSheet, row: GcsRow, section: str) -> Iterator[ForeignAttack]:
    """Yields the attacks of a row that count, and tells of the others."""
    modes = tables_at(row.fields, "weapons")
    has_other_modes = sum(mode.get("hide") is not True for mode in modes) > 1
    for mode in modes:
        attack = _attack(row, mode, section, has_other_modes)
        if mode.get("hide") is True:
            foreign.tell(f"skipped {attack.title}, as it is hidden on the sheet")
        elif row.why_unused:
            foreign.tell(f"skipped {attack.title}, as {row.why_unused}")
            if section != "traits":
                foreign.note(f"Not in use: {attack_as_text(attack)}")
        else:
            if block := _stored_defense(mode, "block"):
                foreign.figures["block"] = max(int(block[1]), foreign.figures.get("block", 0))
                foreign.has_shield = True
            yield attack


def _attack(row: GcsRow, mode: GcsTable, section: str, has_other_modes: bool) -> ForeignAttack:
    owner = row.name or "Weapon"
    usage = row.filled(text_at(mode, "usage"))
    missile = _missile(mode)
    if has_other_modes and not usage and missile and missile.kind == "thrown":
        usage = "Thrown"  # A weapon's plain name must not mean the throw.
    level = number_at(mode, "calc", "level")
    parry = _stored_defense(mode, "parry")
    is_natural = section == "traits" and bool(_BODY_PART.search(owner))
    return ForeignAttack(
        title=f"{owner} ({usage})" if usage else owner,
        names=_names(owner, usage, is_natural, has_other_modes),
        level=level if level and level > 0 else None,  # Version 2 writes 0 where later ones write nothing.
        damage=one_line(text_at(mode, "calc", "damage")),
        weapon="" if is_natural else _shortened(owner),
        grip=_grip(mode, f"{owner} {usage}", section),
        swung=text_at(mode, "damage", "st").startswith("sw"),
        parry=f"0{parry[2]}" if parry else "",
        whole_parry=int(parry[1]) if parry else None,
        missile=missile,
    )


def _names(whole_owner: str, whole_usage: str, is_natural: bool, has_other_modes: bool) -> list[str]:
    """Returns what the attack could be called, from the easiest to type to the most exact."""
    owner = _shortened(whole_owner)
    usage = _shortened(whole_usage)
    with_usage = f"{'Natural' if whole_owner.lower() == _STOCK_TRAIT else owner} {usage.lower()}"
    exact = f"{whole_owner} {whole_usage.lower()}"
    if is_natural and usage:
        return [usage, with_usage, exact]
    return [with_usage, exact] if has_other_modes else [owner, with_usage, exact]


def _shortened(name: str) -> str:
    if match := _NAMED_IN_BRACKETS.match(name):
        name = match[1]
    return _DETAILS_BEGIN.split(name)[0].strip() or name


def _stored_defense(mode: GcsTable, key: str) -> re.Match[str] | None:
    match = _DEFENSE.match(text_at(mode, "calc", key))
    return match if match and int(match[1]) else None


def _grip(mode: GcsTable, name: str, section: str) -> Grip:
    by_name = grip_of(name)
    if by_name in ("no hands", "bare hands"):
        return by_name
    if section != "equipment":
        return "no hands"
    if _stored_defense(mode, "block"):
        return "shield"
    return "two hands" if {"†", "‡"} & set(text_at(mode, "strength")) else "one hand"


def _missile(mode: GcsTable) -> Missile | None:
    kind = text_at(mode, "type")
    # Version 5 has no type, and gives a ranged weapon an id that starts with a capital W.
    is_ranged = kind == "ranged_weapon" if kind else text_at(mode, "id").startswith("W")
    if not is_ranged:
        return None
    figures = {ours: one_line(text_at(mode, theirs), 30) for ours, theirs in _MISSILE_KEYS.items()}
    figures["range"] = one_line(text_at(mode, "calc", "range") or text_at(mode, "range"), 30)
    figures = {key: text for key, text in figures.items() if text}
    skills = {word for default in tables_at(mode, "defaults") for word in loose_words(text_at(default, "name")[:60])}
    if figures.get("shots", "").startswith("T") or skills & {"thrown", "throwing"}:
        return Missile("thrown", figures)
    return Missile("arrow" if skills & ARROW_SHOOTERS else "other", figures)
