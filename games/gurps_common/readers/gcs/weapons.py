"""Which of a GCS sheet's weapons count, what to call them, and the parry, block and range that each gives."""

import re
from collections.abc import Iterator

from engine.text import loose_words
from games.gurps_common.readers.draft import attack_as_text
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, Grip, Missile, one_line
from games.gurps_common.readers.gcs.rows import Row, Table, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, grip_of

_STOCK_TRAIT = "natural attacks"
_BODY_PART = re.compile(r"\b(?:natural attacks|teeth|fangs|beak|claws?|talons|hooves)\b", re.IGNORECASE)
_NAMED_IN_BRACKETS = re.compile(r"(?:innate attack|natural weapon|(?:\w+ ){0,2}striker) \(([^()]+)\)", re.IGNORECASE)
_HANDLESS = re.compile(r"quadruped|ichthyoid|vermiform|no (?:fine )?manipulators", re.IGNORECASE)
_DEFENSE = re.compile(r"(\d{1,3}) ?([UF]{0,2})", re.ASCII)
_MISSILE_KEYS = {"acc": "accuracy", "rof": "rate_of_fire", "shots": "shots", "bulk": "bulk", "rcl": "recoil"}


def add_weapons(foreign: ForeignSheet, sheet: Table) -> None:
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


def _usable(foreign: ForeignSheet, row: Row, section: str) -> Iterator[ForeignAttack]:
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


def _attack(row: Row, mode: Table, section: str, has_other_modes: bool) -> ForeignAttack:
    owner, usage = row.name or "Weapon", row.filled(text_at(mode, "usage"))
    level, parry = number_at(mode, "calc", "level"), _stored_defense(mode, "parry")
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
        missile=_missile(mode),
    )


def _names(whole_owner: str, whole_usage: str, is_natural: bool, has_other_modes: bool) -> list[str]:
    """From the easiest to type to the most exact."""
    owner, usage = _shortened(whole_owner), _shortened(whole_usage)
    with_usage = f"{'Natural' if whole_owner.lower() == _STOCK_TRAIT else owner} {usage.lower()}"
    exact = f"{whole_owner} {whole_usage.lower()}"
    if is_natural and usage:
        return [usage, with_usage, exact]
    return [with_usage, exact] if has_other_modes else [owner, with_usage, exact]


def _shortened(name: str) -> str:
    if match := _NAMED_IN_BRACKETS.match(name):
        name = match[1]
    return re.split(r", | ?\(| - ", name)[0].strip() or name


def _stored_defense(mode: Table, key: str) -> re.Match[str] | None:
    match = _DEFENSE.match(text_at(mode, "calc", key))
    return match if match and int(match[1]) else None


def _grip(mode: Table, name: str, section: str) -> Grip:
    by_name = grip_of(name)
    if section != "equipment" or by_name in ("no hands", "bare hands"):
        return "bare hands" if by_name == "bare hands" else "no hands"
    if _stored_defense(mode, "block"):
        return "shield"
    return "two hands" if {"†", "‡"} & set(text_at(mode, "strength")) else "one hand"


def _missile(mode: Table) -> Missile | None:
    kind = text_at(mode, "type")
    if kind != "ranged_weapon" and (kind or not text_at(mode, "id").startswith("W")):
        return None
    figures = {ours: one_line(text_at(mode, theirs), 30) for ours, theirs in _MISSILE_KEYS.items()}
    figures["range"] = one_line(text_at(mode, "calc", "range") or text_at(mode, "range"), 30)
    figures = {key: text for key, text in figures.items() if text}
    skills = {word for default in tables_at(mode, "defaults") for word in loose_words(text_at(default, "name")[:60])}
    if figures.get("shots", "").startswith("T") or skills & {"thrown", "throwing"}:
        return Missile("thrown", figures)
    return Missile("arrow" if skills & ARROW_SHOOTERS else "other", figures)
