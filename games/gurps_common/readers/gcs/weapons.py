"""Which of a GCS sheet's weapons count, what to call them, and the parry, block and range that each gives."""

import re
from collections.abc import Iterator

from engine.text import loose_words
from games.gurps_common.readers.attack_names import BODY_PART, STOCK_TRAIT, names_for, shortened
from games.gurps_common.readers.draft import attack_as_text
from games.gurps_common.readers.foreign_sheet import (
    Ailment,
    ForeignAttack,
    ForeignSheet,
    ForeignSpell,
    Grip,
    Missile,
    one_line,
)
from games.gurps_common.readers.gcs.rows import GcsRow, GcsTable, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.traits import add_powers_of
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, grip_of, is_natural
from games.gurps_common.readers.written_damage import read_damage

_HANDLESS = re.compile(r"quadruped|ichthyoid|vermiform|no (?:fine )?manipulators", re.IGNORECASE)
"""A trait of a creature that has no hands."""
_DEFENSE = re.compile(r"(\d{1,3}) ?([UF]{0,2})", re.ASCII)
"""A whole Parry or Block, and its letters for unbalanced and fencing."""
_MISSILE_KEYS = {"acc": "accuracy", "rof": "rate_of_fire", "shots": "shots", "bulk": "bulk", "rcl": "recoil"}
"""Our key for each figure of a ranged weapon, and GCS's."""
_CARRIER = re.compile(r"follow[- ]?up\W+([^;]+)", re.IGNORECASE)
"""The modifier that makes a trait the follow-up of another attack, like `Follow-Up, Sting`."""


def add_weapons(foreign: ForeignSheet, sheet: GcsTable) -> None:
    trait_rows = traits(sheet)
    usable = [attack for row in trait_rows for attack in _usable(foreign, row, "traits")]
    usable = [attack for attack in usable if not _becomes_a_follow_up(foreign, attack, usable)]
    for section in ("equipment", "skills", "other_equipment"):
        usable += [attack for row in rows(sheet, section) for attack in _usable(foreign, row, section)]
    without_level = [row for row in rows(sheet, "spells") if (number_at(row.fields, "calc", "level") or 0) <= 0]
    usable += [attack for row in without_level for attack in _usable(foreign, row, "spells")]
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


def _becomes_a_follow_up(foreign: ForeignSheet, attack: ForeignAttack, others: list[ForeignAttack]) -> bool:
    """Gives an attack to the carriers that its Follow-Up modifier names, and returns whether there were any."""
    named = _CARRIER.search(attack.remarks)
    ailment = attack.ailment or Ailment()
    if not named or ailment.damage or BODY_PART.search(attack.title):
        return False
    words = set(loose_words(named[1]))
    carriers = [other for other in others if other is not attack and words & set(loose_words(other.title))]
    damage = read_damage(attack.damage).damage
    if not carriers or not (damage or ailment.gives) or any(word.isdigit() for word in words):
        return False
    for carrier in carriers:
        remarks = f"{carrier.remarks}; Follow-Up {damage}; {attack.remarks.replace(named[0], '')}"
        if not (carrier.ailment and carrier.ailment.damage):
            add_powers_of(carrier, None, remarks)
    foreign.tell(f"{attack.title} comes in as the follow-up of {carriers[0].title}")
    return True


def spell_of(row: GcsRow, level: float) -> ForeignSpell:
    def written(key: str) -> str:
        return row.filled(text_at(row.fields, key))

    modes = [mode for mode in tables_at(row.fields, "weapons") if mode.get("hide") is not True]
    return ForeignSpell(
        row.name,
        level,
        kind=written("spell_class"),
        cost=written("casting_cost"),
        upkeep=written("maintenance_cost"),
        time=written("casting_time"),
        lasts=written("duration"),
        resist=written("resist"),
        attack=_attack(row, modes[0], "spells", has_other_modes=False) if modes else None,
    )


def _is_stock(attack: ForeignAttack) -> bool:
    return attack.title.lower().startswith(STOCK_TRAIT)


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
    is_body_part = section == "traits" and bool(BODY_PART.search(owner))
    attack = ForeignAttack(
        title=f"{owner} ({usage})" if usage else owner,
        names=names_for(owner, usage, is_body_part, has_other_modes),
        level=level if level and level > 0 else None,  # Version 2 writes 0 where later ones write nothing.
        damage=one_line(text_at(mode, "calc", "damage")),
        weapon="" if is_body_part else shortened(owner),
        grip=_grip(mode, f"{owner} {usage}", section),
        swung=text_at(mode, "damage", "st").startswith("sw"),
        parry=f"0{parry[2]}" if parry else "",
        whole_parry=int(parry[1]) if parry else None,
        missile=missile,
        reach=_resolved(mode, "reach"),
        is_natural=section == "traits" or (section == "skills" and is_natural(usage)),
    )
    usage_notes = " ".join(text_at(mode, "usage_notes")[:2_000].split())
    add_powers_of(attack, row.trait if section == "traits" else None, usage_notes)
    return attack


def _resolved(mode: GcsTable, key: str) -> str:
    """Returns one of a weapon's figures. GCS stores a result only where it differs from the weapon's own."""
    return one_line(text_at(mode, "calc", key) or text_at(mode, key), 30)


def _default_skill(default: GcsTable) -> str:
    """Returns the name of a skill that a weapon is used with. Newer sheets hold it as a criterion."""
    is_denied = "not" in text_at(default, "name", "compare")
    return "" if is_denied else text_at(default, "name") or text_at(default, "name", "qualifier")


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
    return "two hands" if {"†", "‡"} & set(_resolved(mode, "strength")) else "one hand"


def _missile(mode: GcsTable) -> Missile | None:
    kind = text_at(mode, "type")
    # Version 5 has no type, and gives a ranged weapon an id that starts with a capital W.
    is_ranged = kind == "ranged_weapon" if kind else text_at(mode, "id").startswith("W")
    if not is_ranged:
        return None
    figures = {ours: _resolved(mode, theirs) for ours, theirs in _MISSILE_KEYS.items()}
    figures["range"] = _resolved(mode, "range")
    figures = {key: text for key, text in figures.items() if text}
    skills = {word for default in tables_at(mode, "defaults") for word in loose_words(_default_skill(default)[:60])}
    if figures.get("shots", "").startswith("T") or skills & {"thrown", "throwing"}:
        return Missile("thrown", figures)
    return Missile("arrow" if skills & ARROW_SHOOTERS else "other", figures)
