"""Working out what GCS's oldest forms do not store: attributes, skill levels, DR, and each weapon's figures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.refusal import Refusal
from games.gurps_common.damage import BY_STRENGTH, parse_damage
from games.gurps_common.readers.foreign_sheet import ALL, ATTRIBUTES, Armor
from games.gurps_common.readers.gcs.load import load_of
from games.gurps_common.readers.gcs.rows import GcsRow, GcsTable, at, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.written_damage import read_damage

_MOST_BONUSES = 300
_AT_ONE_POINT = {"E": 0, "A": -1, "H": -2, "VH": -3, "W": -3}
"""A skill's offset from its attribute with one point in it, by difficulty."""
_DR_PARTS = {
    **{part: [part] for part in ("skull", "face", "neck", "torso", "groin", "arms", "hands", "legs", "feet")},
    "eyes": ["eye"],
    "full_body": [ALL, "eye"],
    "full_body_except_eyes": [ALL],
}
_DEFENSE = re.compile(r"([+-]?\d\d?)([UF]{0,2})", re.ASCII)
"""A weapon's bonus to parry or block, and its letters for unbalanced and fencing."""
_LEAST_STRENGTH = re.compile(r"\d{1,3}", re.ASCII)
_WHOLE_NUMBER = re.compile(r"-?\d+(\.0)?", re.ASCII)

Scores = dict[str, float]
"""Figures by GCS's ids for them, like `st` and `basic_speed`."""
SkillLevels = dict[str, dict[str, float]]
"""Levels by name and then by specialization, both in lower case."""


class Bonus(NamedTuple):
    """A feature, and its amount at the levels of the row that has it."""

    feature: GcsTable
    amount: float


def add_results(sheet: GcsTable) -> None:
    """Writes the results into the sheet, where later versions keep them."""
    added = _attribute_bonuses(sheet)
    scores = _scores(sheet, added)
    sheet["attributes"] = [{"attr_id": key, "calc": {"value": value}} for key, value in scores.items()]
    lift = max(0, scores["st"] + added["lifting st"]) ** 2 / 5
    if lift >= 10:
        lift = round(lift)
    calc: GcsTable = {"dodge_bonus": added["dodge"], "basic_lift": f"{lift:.1f} lb"}
    striking = int(scores["st"] + added["striking st"])
    if added["striking st"] and 0 <= striking < len(BY_STRENGTH):
        calc["thrust"], calc["swing"] = BY_STRENGTH[striking]
    sheet["calc"] = calc
    skills = _add_skill_levels(sheet, scores, load_of(sheet, scores["st"]).level)
    damage_bonuses = _bonuses(sheet, "weapon_bonus")
    for weapon in _weapons(sheet):
        level, skill = _weapon_level(weapon, scores, skills)
        above_dx = max(skills.get(skill.lower(), {}).values(), default=0) - scores["dx"]
        bonuses = [bonus for bonus in damage_bonuses if _raises_damage(bonus.feature, skill, above_dx)]
        damage = _damage(weapon, striking, bonuses)
        weapon["calc"] = {"level": level, "damage": damage, **_defenses(weapon, level, added)}


def _attribute_bonuses(sheet: GcsTable) -> Scores:
    """Returns what is added to each attribute. A bonus for one use goes by a key like `lifting st`."""
    added: Scores = defaultdict(float)
    for feature, amount in _bonuses(sheet, "attribute_bonus"):
        attribute = text_at(feature, "attribute").lower().replace("perception", "per")
        use = next((use for use in ("lifting", "striking") if use in text_at(feature, "limitation")), "")
        added[f"{use} {attribute}".strip()] += amount
    return added


def _weapons(sheet: GcsTable) -> Iterator[GcsTable]:
    for row in (*traits(sheet), *rows(sheet, "equipment"), *rows(sheet, "other_equipment"), *rows(sheet, "spells")):
        yield from tables_at(row.fields, "weapons")


def _defenses(weapon: GcsTable, level: float, added: Scores) -> dict[str, str]:
    """Returns the whole Parry and Block of a weapon that has them."""
    defenses = {}
    for key in ("parry", "block"):
        if stated := _DEFENSE.fullmatch(text_at(weapon, key).strip()):
            score = 3 + level // 2 + int(stated[1]) + added[key]
            defenses[key] = f"{score:.0f}{stated[2]}"
    return defenses


def dr_of(sheet: GcsTable) -> Armor:
    """Adds up the DR of traits and worn gear."""
    points: dict[str, float] = {}
    for feature, amount in _bonuses(sheet, "dr_bonus"):
        for part in _DR_PARTS.get(text_at(feature, "location").lower().replace(" ", "_"), []):
            points[part] = points.get(part, 0) + amount
    for part in points:
        if part not in (ALL, "eye"):
            points[part] += points.get(ALL, 0)
    return {part: {ALL: dr} for part, dr in points.items()}


def _rows_in_use(sheet: GcsTable) -> Iterator[GcsRow]:
    """Yields the traits, skills and gear that count, each followed by those of its modifiers that do."""
    for row in (*traits(sheet), *rows(sheet, "skills"), *rows(sheet, "equipment")):
        if not row.why_unused:
            yield row
            yield from (modifier for modifier in rows(row.fields, "modifiers") if not modifier.why_unused)


def _bonuses(sheet: GcsTable, kind: str) -> list[Bonus]:
    bonuses = []
    for row in _rows_in_use(sheet):
        for feature in tables_at(row.fields, "features"):
            if feature.get("type") != kind:
                continue
            amount = number_at(feature, "amount") or 0
            if feature.get("per_level") and kind != "weapon_bonus":  # A weapon's "per level" is for each die.
                amount *= row.levels
            bonuses.append(Bonus(feature, amount))
    if len(bonuses) > _MOST_BONUSES:
        raise Refusal(f"it has more than the limit of {_MOST_BONUSES} bonuses of one kind")
    return bonuses


def _scores(sheet: GcsTable, added: Scores) -> Scores:
    """Returns the four attributes, and all that follows from them."""
    stated = {name.lower(): number_at(sheet, name) for name in ATTRIBUTES}
    if all(score is None for score in stated.values()):
        raise Refusal("it is a GCS sheet without ST, DX, IQ and HT")
    scores = {key: (10 if score is None else score) + added[key] for key, score in stated.items()}

    def adjusted(base: float, key: str) -> float:
        return base + (number_at(sheet, f"{key}_adj") or 0) + added[key.lower()]

    scores["hp"] = adjusted(scores["st"], "HP")
    scores["fp"] = adjusted(scores["ht"], "FP")
    for key in ("will", "per"):
        is_on_ten = at(sheet, "settings", f"base_{key}_on_10") is True
        scores[key] = adjusted(10 if is_on_ten else scores["iq"], key)
    scores["basic_speed"] = adjusted((scores["dx"] + scores["ht"]) / 4, "speed")
    scores["basic_move"] = adjusted(scores["basic_speed"] // 1, "move")
    return scores


def _matches(criterion: object, text: str) -> bool:
    """Says whether a text meets one of GCS's criteria, such as "starts with"."""
    wanted = text_at(criterion, "qualifier").lower()
    text = text.lower()
    match text_at(criterion, "compare"):
        case "is":
            return text == wanted
        case "is_not":
            return text != wanted
        case "contains":
            return wanted in text
        case "starts_with":
            return text.startswith(wanted)
        case "ends_with":
            return text.endswith(wanted)
        case other:
            return other in ("", "is_anything", "any")


def _names_skill(feature: GcsTable, skill: str) -> bool:
    criterion = at(feature, "name")
    return bool(criterion) and _matches(criterion, skill)


def _bought_level(skill: GcsTable, scores: Scores) -> float | None:
    """Returns the level that a skill's points buy, or None if they buy none."""
    base, _, difficulty = text_at(skill, "difficulty").upper().partition("/")
    points_to_one = 3 if difficulty == "W" else 1  # A wildcard skill costs three times as much.
    points = (number_at(skill, "points") or 0) // points_to_one
    if base.lower() not in scores or difficulty not in _AT_ONE_POINT or points < 1:
        return None
    return scores[base.lower()] + _AT_ONE_POINT[difficulty] + int(points >= 2) + points // 4


def _add_skill_levels(sheet: GcsTable, scores: Scores, encumbrance: int) -> SkillLevels:
    """Writes each skill's level into its row, and returns them all."""
    bonuses = _bonuses(sheet, "skill_bonus")
    levels: SkillLevels = {}
    for row in rows(sheet, "skills"):
        level = _bought_level(row.fields, scores)
        if level is None:
            continue
        name = text_at(row.fields, "name")[:200]
        specialization = text_at(row.fields, "specialization")[:200]
        level -= encumbrance * (number_at(row.fields, "encumbrance_penalty_multiplier") or 0)
        level += sum(
            amount
            for feature, amount in bonuses
            if _names_skill(feature, name) and _matches(at(feature, "specialization"), specialization)
        )
        row.fields["calc"] = {"level": level}
        levels.setdefault(name.lower(), {})[specialization.lower()] = level
    return levels


def _base_of(default: GcsTable, scores: Scores, skills: SkillLevels) -> float | None:
    """Returns the level of the attribute or skill that a weapon's default names, if the sheet has it."""
    kind = text_at(default, "type").lower()
    if kind != "skill":
        return scores.get(kind)
    known = skills.get(text_at(default, "name").lower(), {})
    if specialization := text_at(default, "specialization").lower():
        return known.get(specialization)
    return max(known.values(), default=None)


def _weapon_level(weapon: GcsTable, scores: Scores, skills: SkillLevels) -> tuple[float, str]:
    """Returns the best of a weapon's defaults, less any lack of strength, and the skill that gave it."""
    choices = [(0.0, "")]
    for default in tables_at(weapon, "defaults"):
        base = _base_of(default, scores, skills)
        if base is not None:
            choices.append((base + (number_at(default, "modifier") or 0), text_at(default, "name")))
    level, skill = max(choices)
    if least := _LEAST_STRENGTH.match(text_at(weapon, "strength")):
        level -= max(0, int(least[0]) - scores["st"])
    return level, skill


def _raises_damage(feature: GcsTable, skill: str, above_dx: float) -> bool:
    """Says whether a bonus to damage is for that skill, at that level above DX."""
    least = number_at(feature, "level", "qualifier") or text_at(feature, "level", "qualifier")[:3] or 0
    if not skill or not _WHOLE_NUMBER.fullmatch(str(least)):
        return False
    return above_dx >= float(least) and _names_skill(feature, skill)


def _written_damage(weapon: GcsTable) -> str:
    """Returns a weapon's damage as one text, whether the sheet has it so or in pieces."""
    if whole := text_at(weapon, "damage"):
        return whole
    base = text_at(weapon, "damage", "base")
    written = text_at(weapon, "damage", "st").replace("none", "")
    if written and base[:1].isdigit():
        written += "+"
    written += base
    if divisor := number_at(weapon, "damage", "armor_divisor") or text_at(weapon, "damage", "armor_divisor"):
        written += f"({divisor})"
    return f"{written} {text_at(weapon, 'damage', 'type')}"


def _damage(weapon: GcsTable, strength: int, bonuses: list[Bonus]) -> str:
    """Returns a weapon's damage with the bonuses added. Thrust and swing are left for the game to fill in."""
    written = _written_damage(weapon)
    reading = read_damage(written)
    if not bonuses or reading.problem or reading.rider:
        return written.strip()
    damage = parse_damage(reading.damage)
    dice = damage.dice
    if damage.base:
        thrust, swing = BY_STRENGTH[max(10, min(strength, len(BY_STRENGTH) - 1))]
        dice += parse_damage(swing if damage.base == "sw" else thrust).dice
    added = sum(amount * dice if feature.get("per_level") else amount for feature, amount in bonuses)
    return str(replace(damage, adds=damage.adds + int(added)))
