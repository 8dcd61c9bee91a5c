"""Which of a GCA5 character's attack modes count, with the results that GCA stored for each."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from engine.text import loose_words
from games.gurps_common.readers.attack_names import names_for, shortened
from games.gurps_common.readers.draft import attack_as_text
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, Grip, Missile
from games.gurps_common.readers.gca.rows import loadout_of, number_of, rows_of, text_of, trait_of
from games.gurps_common.readers.traits import add_powers_of
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, grip_of, is_natural

_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "features", "templates")
_LISTS = ("equipment", *_TRAIT_LISTS, "attributes", "skills")
"""In the order in which their attacks get the simplest names."""
_NO_USAGE = ("primary", "[description]")
_MISSILE_TAGS = {"acc": "characc", "rof": "charrof", "shots": "charshots", "bulk": "charbulk", "rcl": "charrcl"}
_PARRY_LETTERS = re.compile(r"[UF]{1,2}")


def add_attacks(foreign: ForeignSheet, character: Element) -> None:
    unarmed: dict[tuple[object, ...], ForeignAttack] = {}
    for section in _LISTS:
        for row in rows_of(character, section):
            for attack in _usable(foreign, character, row, section):
                # Punch, Kick and Bite come again under each skill that they can be made with.
                identity = (attack.names[0], attack.level, attack.damage)
                first = unarmed.setdefault(identity, attack) if not attack.weapon else attack
                first.reach = first.reach or attack.reach
                if first is attack:
                    foreign.attacks.append(attack)


def real_modes(row: Element) -> list[Element]:
    """Returns a row's modes, without those that are only counters or plain rolls."""
    modes = row.iterfind("attackmodes/attackmode")
    return [mode for mode in modes if text_of(mode, "chardamage") not in ("", "0d")]


def _why_unused(character: Element, row: Element) -> str:
    loadout = loadout_of(character)
    if number_of(row, "count") == 0:
        return "it is at quantity 0"
    if loadout is None or any(item.get("idkey") == row.get("idkey") for item in loadout.iterfind("items/item")):
        return ""
    return f"it is not in the loadout {text_of(loadout, 'name')}"


def _usable(foreign: ForeignSheet, character: Element, row: Element, section: str) -> Iterator[ForeignAttack]:
    """Yields the attacks of a row that count, and tells of the others."""
    modes = real_modes(row)
    why_unused = _why_unused(character, row) if modes and section == "equipment" else ""
    if section == "skills" and "parry" in loose_words(text_of(row, "name")):
        why_unused = "it is a defense"
    for mode in modes:
        attack = attack_of(row, mode, section, has_other_modes=len(modes) > 1)
        has_failed = attack.missile and text_of(mode, "charrangemax") == "0"
        if reason := why_unused or (has_failed and "GCA stored a range of 0, so its figures look unfinished"):
            foreign.note(f"Not in use: {attack_as_text(attack)}")
            foreign.tell(f"skipped {attack.title}, as {reason}")
            continue
        if block := number_of(mode, "charblockscore"):
            foreign.figures["block"] = max(block, foreign.figures.get("block", 0))
            foreign.has_shield = True
        yield attack


def attack_of(row: Element, mode: Element, section: str, has_other_modes: bool) -> ForeignAttack:
    owner = text_of(row, "name")
    usage = "" if text_of(mode, "name").lower() in _NO_USAGE else text_of(mode, "name")
    if owner == "Striker":  # Its specialty ends with what it is, as in `Crushing; Tail`.
        owner = text_of(row, "nameext").rpartition("; ")[2] or owner
    elif not usage:
        usage = text_of(row, "nameext")
    is_body_part = section != "equipment" and is_natural(usage)
    level = number_of(mode, "charskillscore") or 0
    missile = _missile(mode)
    whole_parry = None if missile else number_of(mode, "charparryscore")
    letters = _PARRY_LETTERS.search(text_of(mode, "charparry").upper())
    attack = ForeignAttack(
        title=f"{owner} ({usage})" if usage and usage != owner else owner,
        names=names_for(owner, _without_owner(usage, owner), is_body_part, has_other_modes),
        level=level if level > 0 else None,
        damage=_damage(mode),
        weapon="" if is_body_part else shortened(owner),
        grip=_grip(mode, f"{owner} {usage}", section),
        swung=text_of(mode, "damage").startswith("sw"),
        missile=missile,
        reach=text_of(mode, "charreach"),
        is_natural=section != "equipment",
    )
    if whole_parry and whole_parry > 0:
        attack.whole_parry = int(whole_parry)
        attack.parry = f"0{letters[0] if letters else ''}"
    trait = trait_of(row) if section in _TRAIT_LISTS else None
    # The notes of the stock attacks and spells only repeat the rules.
    notes = (
        text_of(mode, "itemnotes").strip("{}").replace("},{", " ") if section in ("equipment", *_TRAIT_LISTS) else ""
    )
    add_powers_of(attack, trait, notes)
    return attack


def _without_owner(usage: str, owner: str) -> str:
    """Makes `Swing` of a quarterstaff's `Staff Swing`."""
    first, _, rest = usage.partition(" ")
    return rest if rest and first.lower() in owner.lower() else usage


def _damage(mode: Element) -> str:
    dice = text_of(mode, "chardamage")
    divisor = text_of(mode, "chararmordivisor").strip("()")
    if divisor not in ("", "0", "1"):
        dice += f"({divisor})"
    return f"{dice} {text_of(mode, 'chardamtype')}".strip()


def _grip(mode: Element, name: str, section: str) -> Grip:
    by_name = grip_of(name)
    if by_name in ("no hands", "bare hands"):
        return by_name
    if section != "equipment":
        return "no hands"
    if number_of(mode, "charblockscore"):
        return "shield"
    least_strength = text_of(mode, "charminst") or text_of(mode, "minst")
    return "two hands" if {"†", "‡"} & set(least_strength) else "one hand"


def _missile(mode: Element) -> Missile | None:
    greatest = text_of(mode, "charrangemax")
    if not greatest or (text_of(mode, "charreach") and greatest == "0"):
        return None
    figures = {ours: text_of(mode, theirs) for ours, theirs in _MISSILE_TAGS.items()}
    figures = {key: text for key, text in figures.items() if text.lower() not in ("", "n/a")}
    half = text_of(mode, "charrangehalfdam")
    figures["range"] = f"{half}/{greatest}" if half[:1].isdigit() else greatest
    skills = set(loose_words(text_of(mode, "charskillused") + " " + text_of(mode, "skillused")))
    if figures.get("shots", "").startswith("T") or skills & {"thrown", "throwing"}:
        return Missile("thrown", figures)
    return Missile("arrow" if skills & ARROW_SHOOTERS else "other", figures)
