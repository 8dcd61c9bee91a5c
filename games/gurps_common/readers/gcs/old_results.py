"""Working out what GCS's oldest forms do not store: attributes, skill levels, DR, and each weapon's figures."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.refusal import Refusal
from games.gurps_common.damage import BY_STRENGTH, parse_damage
from games.gurps_common.readers.foreign_sheet import ALL, ATTRIBUTES, Armor
from games.gurps_common.readers.gcs.load import load_of
from games.gurps_common.readers.gcs.rows import Row, Table, at, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.written_damage import read_damage

_MOST_BONUSES = 300
_AT_ONE_POINT = {"E": 0, "A": -1, "H": -2, "VH": -3, "W": -3}
_DR_PLACES = {
    **{place: [place] for place in ("skull", "face", "neck", "torso", "groin", "arms", "hands", "legs", "feet")},
    "eyes": ["eye"],
    "full_body": [ALL, "eye"],
    "full_body_except_eyes": [ALL],
}
_DEFENSE = re.compile(r"([+-]?\d\d?)([UF]{0,2})", re.ASCII)

Bonus = tuple[Table, float]
"""A feature, and its amount at the levels of the row that has it."""


def add_results(sheet: Table) -> None:
    """Writes them into the sheet, where later versions keep them."""
    added: dict[str, float] = defaultdict(float)
    for feature, amount in _bonuses(sheet, "attribute_bonus"):
        attribute = text_at(feature, "attribute").lower().replace("perception", "per")
        use = next((use for use in ("lifting", "striking") if use in text_at(feature, "limitation")), "")
        added[f"{use} {attribute}".strip()] += amount
    scores = _scores(sheet, added)
    sheet["attributes"] = [{"attr_id": key, "calc": {"value": value}} for key, value in scores.items()]
    lift = max(0, scores["st"] + added["lifting st"]) ** 2 / 5
    calc: Table = {"dodge_bonus": added["dodge"], "basic_lift": f"{round(lift) if lift >= 10 else lift:.1f} lb"}
    striking = int(scores["st"] + added["striking st"])
    if added["striking st"] and 0 <= striking < len(BY_STRENGTH):
        calc["thrust"], calc["swing"] = BY_STRENGTH[striking]
    sheet["calc"] = calc
    skills = _add_skill_levels(sheet, scores, load_of(sheet, scores["st"]).level)
    damage_bonuses = _bonuses(sheet, "weapon_bonus")
    for row in (*traits(sheet), *rows(sheet, "equipment"), *rows(sheet, "other_equipment"), *rows(sheet, "spells")):
        for weapon in tables_at(row.fields, "weapons"):
            level, skill = _weapon_level(weapon, scores, skills)
            above_dx = max(skills.get(skill.lower(), {}).values(), default=0) - scores["dx"]
            bonuses = [each for each in damage_bonuses if skill and _raises_damage(each[0], skill, above_dx)]
            results = weapon["calc"] = {"level": level, "damage": _damage(weapon, striking, bonuses)}
            for key in ("parry", "block"):
                if stated := _DEFENSE.fullmatch(text_at(weapon, key).strip()):
                    results[key] = f"{3 + level // 2 + int(stated[1]) + added[key]:.0f}{stated[2]}"


def dr_of(sheet: Table) -> Armor:
    points: dict[str, float] = {}
    for feature, amount in _bonuses(sheet, "dr_bonus"):
        for place in _DR_PLACES.get(text_at(feature, "location").lower().replace(" ", "_"), []):
            points[place] = points.get(place, 0) + amount
    everywhere = points.get(ALL, 0)
    return {place: {ALL: own + everywhere * (place not in (ALL, "eye"))} for place, own in points.items()}


def _rows_in_use(sheet: Table) -> Iterator[Row]:
    return (row for row in (*traits(sheet), *rows(sheet, "skills"), *rows(sheet, "equipment")) if not row.why_unused)


def _bonuses(sheet: Table, kind: str) -> list[Bonus]:
    bonuses = []
    for row in _rows_in_use(sheet):
        for owner in (row, *(each for each in rows(row.fields, "modifiers") if not each.why_unused)):
            for feature in (each for each in tables_at(owner.fields, "features") if each.get("type") == kind):
                # A weapon's bonus "per level" is one for each die.
                levels = owner.levels if feature.get("per_level") and kind != "weapon_bonus" else 1
                bonuses.append((feature, (number_at(feature, "amount") or 0) * levels))
    if len(bonuses) > _MOST_BONUSES:
        raise Refusal(f"it has more than the limit of {_MOST_BONUSES} bonuses of one kind")
    return bonuses


def _scores(sheet: Table, added: dict[str, float]) -> dict[str, float]:
    stated = {name.lower(): number_at(sheet, name) for name in ATTRIBUTES}
    if all(score is None for score in stated.values()):
        raise Refusal("it is a GCS sheet without ST, DX, IQ and HT")
    scores = {key: (10 if score is None else score) + added[key] for key, score in stated.items()}

    def adjusted(base: float, key: str) -> float:
        return base + (number_at(sheet, f"{key}_adj") or 0) + added[key.lower()]

    def mental(key: str) -> float:
        is_on_ten = at(sheet, "settings", f"base_{key}_on_10") is True
        return adjusted(10 if is_on_ten else scores["iq"], key)

    speed = adjusted((scores["dx"] + scores["ht"]) / 4, "speed")
    pools = {"hp": adjusted(scores["st"], "HP"), "fp": adjusted(scores["ht"], "FP")}
    moves = {"basic_speed": speed, "basic_move": adjusted(speed // 1, "move")}
    return {**scores, **pools, "will": mental("will"), "per": mental("per"), **moves}


def _matches(criterion: object, text: str) -> bool:
    wanted, text = text_at(criterion, "qualifier").lower(), text.lower()
    tests = {"is": text == wanted, "is_not": text != wanted, "contains": wanted in text}
    tests |= {"starts_with": text.startswith(wanted), "ends_with": text.endswith(wanted)}
    return tests.get(text_at(criterion, "compare"), text_at(criterion, "compare") in ("", "is_anything", "any"))


def _add_skill_levels(sheet: Table, scores: dict[str, float], encumbrance: int) -> dict[str, dict[str, float]]:
    """Returns them by name and specialization, in lower case."""
    bonuses = _bonuses(sheet, "skill_bonus")
    levels: dict[str, dict[str, float]] = {}
    for row in rows(sheet, "skills"):
        name, specialization = (text_at(row.fields, key)[:200] for key in ("name", "specialization"))
        base, _, difficulty = text_at(row.fields, "difficulty").upper().partition("/")
        points = (number_at(row.fields, "points") or 0) // (3 if difficulty == "W" else 1)
        if base.lower() in scores and difficulty in _AT_ONE_POINT and points >= 1:
            level = scores[base.lower()] + _AT_ONE_POINT[difficulty] + (points >= 2) + points // 4
            level -= encumbrance * (number_at(row.fields, "encumbrance_penalty_multiplier") or 0)
            level += sum(
                amount
                for feature, amount in bonuses
                if at(feature, "name") and _matches(at(feature, "name"), name)
                if _matches(at(feature, "specialization"), specialization)
            )
            row.fields["calc"] = {"level": level}
            levels.setdefault(name.lower(), {})[specialization.lower()] = level
    return levels


def _weapon_level(weapon: Table, scores: dict[str, float], skills: dict[str, dict[str, float]]) -> tuple[float, str]:
    """The best of its defaults, less any lack of strength, and the skill that gave it."""
    choices = [(0.0, "")]
    for default in tables_at(weapon, "defaults"):
        kind, name = text_at(default, "type").lower(), text_at(default, "name")
        known, specialization = skills.get(name.lower(), {}), text_at(default, "specialization").lower()
        of_skill = known.get(specialization) if specialization else max(known.values(), default=None)
        if (base := of_skill if kind == "skill" else scores.get(kind)) is not None:
            choices.append((base + (number_at(default, "modifier") or 0), name))
    level, skill = max(choices)
    least = re.match(r"\d{1,3}", text_at(weapon, "strength"), re.ASCII)
    return level - max(0, int(least[0]) - scores["st"] if least else 0), skill


def _raises_damage(feature: Table, skill: str, above_dx: float) -> bool:
    least = number_at(feature, "level", "qualifier") or text_at(feature, "level", "qualifier")[:3] or 0
    is_reached = above_dx >= float(least) if re.fullmatch(r"-?\d+(\.0)?", str(least), re.ASCII) else False
    return is_reached and bool(at(feature, "name")) and _matches(at(feature, "name"), skill)


def _damage(weapon: Table, strength: int, bonuses: list[Bonus]) -> str:
    """Thrust and swing are left for the game to fill in."""
    base, by_strength = text_at(weapon, "damage", "base"), text_at(weapon, "damage", "st").replace("none", "")
    divisor = number_at(weapon, "damage", "armor_divisor") or text_at(weapon, "damage", "armor_divisor")
    joined = by_strength + "+" * bool(by_strength and base[:1].isdigit()) + base
    written = (
        text_at(weapon, "damage") or f"{joined}{f'({divisor})' if divisor else ''} {text_at(weapon, 'damage', 'type')}"
    )
    reading = read_damage(written)
    if not bonuses or reading.problem or reading.rider:
        return written.strip()
    damage = parse_damage(reading.damage)
    table = BY_STRENGTH[max(10, min(strength, len(BY_STRENGTH) - 1))]
    dice = damage.dice + (parse_damage(table[damage.base == "sw"]).dice if damage.base else 0)
    added = sum(amount * (dice if feature.get("per_level") else 1) for feature, amount in bonuses)
    return str(damage._replace(adds=damage.adds + int(added)))
