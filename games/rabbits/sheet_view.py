"""A creature's sheet as it is shown: for reading, and beside the fields of a form."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from campaigns.sheets.schema import KeyPath
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import fold, listed
from games.gurps_common.damage import Damage, parse_damage
from games.gurps_common.skills import level_of
from games.rabbits.rules.damage import most_rolled
from games.rabbits.rules.injury import stun_limit
from games.rabbits.rules.sheet import ATTRIBUTES, AVERAGE, Sheet, damage_of
from games.rabbits.rules.state import Creature
from referee.wording.figures import terms_in
from referee.wording.lines import Line, joined, signed


def attributes_of(sheet: Sheet) -> str:
    return " ".join(f"{term(name)} {sheet.attribute(name)}" for name in ATTRIBUTES)


def damage_in_words(damage: Damage) -> str:
    """Writes damage as it works out: a weak creature's `-2` is no damage, and its `-2 cut` is 1."""
    most = most_rolled(damage)
    if not most:
        return say("no damage")
    worked_out = damage if damage.dice else replace(damage, adds=most, times=1, after=0)
    return terms_in(str(worked_out))


def _is_too_weak_to_harm(sheet: Sheet) -> bool:
    """Says whether a strength below the average leaves one of the attacks without damage."""
    by_strength = [ready for ready in sheet.ready_attacks.values() if parse_damage(ready.attack.damage).base]
    return sheet.attribute("ST") < AVERAGE and not all(most_rolled(ready.damage) for ready in by_strength)


def _movement_and_armor(person: Creature) -> Line:
    sheet = person.sheet
    figures = [
        say(
            "Speed {speed:g}, Move {move}, Dodge {dodge}", speed=sheet.basic_speed, move=person.move, dodge=person.dodge
        )
    ]
    figures += [f"{term(name)} {value}" for name, value in (("PD", sheet.pd), ("DR", sheet.dr)) if value]
    return [(", ".join(figures), "warn" if person.halvings else "")]


def _traits(sheet: Sheet) -> Iterator[str]:
    if sheet.combat_reflexes:
        yield say("Combat Reflexes")
    if sheet.composure:
        yield say("composure {bonus}", bonus=signed(sheet.composure))
    if sheet.will:
        yield say("will {bonus}", bonus=signed(sheet.will))
    if sheet.carnivore:
        yield say("carnivore")
    if sheet.handles:
        yield say("handles {kinds}", kinds=listed(sheet.handles))


def sheet_lines(person: Creature) -> list[Line]:
    sheet = person.sheet
    lines: list[Line] = [[(attributes_of(sheet), "")], _movement_and_armor(person)]
    for name, ready in sheet.ready_attacks.items():
        lines.append([(term(name), "strong"), (f" {ready.level}, {damage_in_words(ready.damage)}", "")])
    if _is_too_weak_to_harm(sheet):
        lines.append([(say("ST {average} is the average rabbit", average=AVERAGE), "dim")])
    skills: list[Line] = [[(f"{term(skill)} {level_of(sheet.levels, skill)}", "")] for skill in sheet.skills]
    traits: list[Line] = [[(trait, "dim")] for trait in _traits(sheet)]
    lines += [joined(items, ", ") for items in (skills, traits) if items]
    return lines


def derived_figures(sheet: Sheet) -> dict[KeyPath, str]:
    """Returns what follows from each field of the form. A figure that cannot be worked out is left out."""
    figures: dict[KeyPath, str] = {
        ("hp",): str(sheet.full_hp),
        ("speed",): f"{sheet.basic_speed:g}",
        ("move",): str(sheet.full_move),
        ("dodge",): str(sheet.full_dodge),
        ("attributes", "DX"): f"Speed {sheet.basic_speed:g}, Move {sheet.full_move}, Dodge {sheet.full_dodge}",
        ("attributes", "HT"): f"{sheet.full_hp} hit points, stunned over {stun_limit(sheet)}",
    }
    with suppress(Refusal):
        thrust = damage_of(sheet, "thr")
        swing = damage_of(sheet, "sw")
        figures |= {("thrust",): str(thrust), ("swing",): str(swing)}
        figures["attributes", "ST"] = f"thr {thrust}, sw {swing}; the average rabbit has {AVERAGE}"
    for skill, written in sheet.skills.items():
        with suppress(Refusal):
            figures["skills", skill] = f"= {level_of(sheet.levels, skill)}" if isinstance(written, str) else ""
    for name, ready in sheet.ready_attacks.items():
        key = fold(name)
        figures["attacks", key] = f"at {ready.level}, {damage_in_words(ready.damage)}"
        figures["attacks", key, "skill"] = str(ready.attack.skill)
        figures["attacks", key, "damage"] = ready.attack.damage
        figures["attacks", key, "kick"] = "yes" if ready.attack.kick else "no"
    return figures
