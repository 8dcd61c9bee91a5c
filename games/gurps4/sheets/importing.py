"""Characters from GCS, stat blocks and foreign rosters, as sheets of the fourth edition."""

import re
from collections import Counter

from campaigns.sheets import schema
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Problem, Raw
from engine import limits
from engine.text import fold, listed, loose_words, quoted
from games.gurps4.rules.body import ALL, SKULL_DR, USUAL_BODY, Part, torso_of
from games.gurps4.rules.traits import counts
from games.gurps4.sheets import anatomy, keys
from games.gurps4.sheets.attacks import ATTACK, FARTHEST, MOST_PARRY_BONUS, YARDS, yards_text
from games.gurps_common.readers.columns import read_row
from games.gurps_common.readers.draft import Draft, as_name
from games.gurps_common.readers.files import read_foreign_sheets
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, ForeignAttack, ForeignSheet, Grip, Missile

_VERBS = frozenset(
    {"feint", "evaluate", "aim", "defend", "kneel", "lie", "ready", "reload", "run", "concentrate", "grapple", "break"}
    | {"takedown", "release", "prefers", "hit", "tire", "treat", "best"}
)
_USES: dict[Grip, str] = {"two hands": "both", "shield": "left", "bare hands": "either", "no hands": "none"}
_UNSTATED_RANGE = {"thrown": 20, "arrow": 200, "other": 200}
_YARDS_IN_A_MILE = 1760
_RANGE = re.compile(rf"(?:(?P<half>{YARDS}|-) ?/ ?)?(?P<greatest>{YARDS}) ?(?P<miles>mi)?", re.ASCII)
_SHOTS = re.compile(
    r"(?P<magazine>\d{1,4})(?:\+(?P<chamber>\d))?[^(]{0,8}(?:\((?P<turns>\d{1,3})(?P<one_by_one>i)?)?", re.ASCII
)
_FIRST_FIGURE = {
    "acc": r"\+?(\d\d?)",
    "rof": r"([1-9]\d{0,2}(?:x[1-9]\d{0,2})?)",
    "rcl": r"-?([1-9]\d?)",
    "bulk": r"(-?\d\d?)",
}


def read_foreign(text: str, name: str) -> list[Imported]:
    return [to_sheet(foreign) for foreign in read_foreign_sheets(text, name, takes_old_gcs=True)]


def read_columns(cells: list[Cell]) -> tuple[Imported, list[Cell]]:
    return read_row(cells, to_sheet)


def to_sheet(foreign: ForeignSheet) -> Imported:
    draft = Draft(foreign, _VERBS, (*ATTRIBUTES, "Will", "Per"))
    draft.copy("hp", "fp", "will", "per", "sm", "speed", "move", "dodge", "block", "encumbrance")
    if foreign.edition == 3 and "dodge" in draft.raw:
        draft.tell(f"Dodge {draft.raw['dodge']} is kept as stated, though the third edition's is 3 below the fourth's")
    _add_traits(draft)
    _add_shield(draft)
    if foreign.body:
        _add_body(draft)
    elif foreign.dr:
        draft.raw["dr"] = {part: _fitted_dr(draft, by_type) for part, by_type in foreign.dr.items()}
    for attack in foreign.attacks:
        if raw := draft.add_attack(attack):
            _add_handling(draft, attack, raw)
    if any("final_parry" in raw for raw in draft.attacks.values()):
        draft.take("parry")
    return draft.finish()


def _add_traits(draft: Draft) -> None:
    traits = draft.foreign.traits[: schema.MOST_ENTRIES]
    draft.raw["traits"] = traits
    if len(traits) < len(draft.foreign.traits):
        draft.tell(f"skipped the traits after the first {len(traits)}")
    if idle := [trait for trait in traits if not counts(trait)]:
        draft.tell(f"these traits have no rule here, and are only shown on the sheet: {listed(idle)}")


def _is_a_shield_skill(name: str) -> bool:
    return loose_words(name)[:1] in (("shield",), ("buckler",))


def _add_shield(draft: Draft) -> None:
    shield: Raw = {}
    skills = list(filter(_is_a_shield_skill, draft.raw["skills"]))
    if skills and (draft.foreign.has_shield or "block" in draft.raw):
        shield["skill"] = skills[0]
    if db := draft.take("db"):
        shield["db"] = db
    draft.raw["shield"] = shield


def _fitted_dr(draft: Draft, by_type: dict[str, float]) -> dict[str, float]:
    return {kind: draft.fitted("dr", points) for kind, points in by_type.items()}


def _add_body(draft: Draft) -> None:
    """Adds the hit-location table, unless it is a person's usual one, and the DR of its parts."""
    foreign = draft.foreign
    rows = []
    stated: dict[str, dict[str, float]] = {}
    for part in foreign.body[: keys.MOST_PARTS // 2]:
        problems: list[Problem] = []
        row = anatomy.PART.read(part._asdict(), (), problems)
        if problems:
            draft.tell(f"the place {quoted(part.name)}: its {problems[0].path[-1]} {problems[0].message}")
        if "name" in row:
            rows.append(row)
            for built in anatomy.build_body([row]):
                stated.setdefault(built.name, _fitted_dr(draft, foreign.dr[part.name]))
    if len(rows) < len(foreign.body):
        draft.tell(f"only {len(rows)} of the body's {len(foreign.body)} places are taken")
    body = anatomy.build_body(rows)
    if not body:
        return
    if set(body) == set(USUAL_BODY) and min(stated["skull"].values()) >= SKULL_DR:
        stated["skull"] = {kind: points - SKULL_DR for kind, points in stated["skull"].items()}
    else:
        draft.raw["body"] = rows
    draft.raw["dr"] = _without_repeats(body, stated)


def _without_repeats(body: tuple[Part, ...], stated: dict[str, dict[str, float]]) -> Raw:
    """Returns the commonest DR as that of all, with each part whose DR would not follow from it."""
    [(commonest, _)] = Counter(by_type[ALL] for by_type in stated.values()).most_common(1)
    usual = {ALL: commonest}
    bare: dict[str, float] = {ALL: 0}
    torso = torso_of(body)
    implied_by_kind = {"eye": bare, "vitals": stated[torso.name]}
    armor = {ALL: usual} if commonest else {}
    for part in body:
        dr = stated[part.name]
        is_armored_torso = part == torso and dr != bare
        if is_armored_torso or dr != implied_by_kind.get(part.kind, usual):
            armor[part.name] = dr
    return armor


def _add_handling(draft: Draft, attack: ForeignAttack, raw: Raw) -> None:
    """Adds how an attack is held, and how it shoots or parries."""
    weapon = as_name(attack.weapon)
    if weapon and fold(weapon) != fold(raw["name"]):
        raw["weapon"] = weapon
    if attack.grip in _USES:
        raw["uses"] = _USES[attack.grip]
    if attack.missile:
        raw |= _missile_keys(draft, raw["name"], attack.missile)
        return
    if attack.swung and not raw["damage"].startswith("sw"):
        raw["swung"] = True
    if attack.parry and int(attack.parry.rstrip("UF")) <= MOST_PARRY_BONUS:
        raw["parry"] = attack.parry
        if attack.whole_parry:
            raw["final_parry"] = attack.whole_parry
        elif "parry" not in draft.foreign.figures and attack.parry == "0":
            draft.tell(f"{attack.weapon or raw['name']} is taken to parry by its level")
        if attack.grip == "bare hands":
            raw["unarmed"] = True


def _missile_keys(draft: Draft, name: str, missile: Missile) -> Raw:
    written = {key: text.lower().replace("×", "x") for key, text in missile.figures.items()}
    raw: Raw = {"range": _range(draft, written.get("range", ""))}
    if not raw["range"]:
        raw["range"] = str(_UNSTATED_RANGE[missile.kind])
        draft.tell(f"{name} has no range that can be read, so it is taken to reach {raw['range']} yards")
    for key, pattern in _FIRST_FIGURE.items():
        if key not in written:
            continue
        match = re.match(pattern, written[key], re.ASCII)
        if match:
            raw[key] = ATTACK.fields[key].read(match[1], (), [])
        is_read_whole = match and match[0] == written[key]
        if not is_read_whole and written[key] not in ("0", "-", "jet"):
            draft.note(f"{name}: {key} {missile.figures[key]}")
            draft.tell(f"{name}'s {key} {quoted(missile.figures[key])} is read as {raw.get(key, 'not stated')}")
    if missile.kind == "thrown":
        return raw | {"thrown": True}
    raw |= _ammunition_keys(draft, name, written.get("shots", ""))
    if missile.kind == "arrow":
        raw["blockable"] = True
    return raw


def _ammunition_keys(draft: Draft, name: str, written: str) -> Raw:
    """Reads shots like `30+1(3)`, or `6(3i)` for a weapon that is loaded one shot at a time."""
    match = _SHOTS.match(written)
    if not match or not int(match["magazine"]):
        return {}
    shots = min(limits.POINTS, int(match["magazine"]) + int(match["chamber"] or 0))
    turns = int(match["turns"] or 1)
    if match["one_by_one"]:
        turns *= shots
    if not match["turns"]:
        draft.tell(f"{name} states no time to reload, so one turn counts")
    return {"shots": shots, "reload": max(1, min(limits.POINTS, turns))}


def _range(draft: Draft, written: str) -> str:
    """Returns a range in yards. Multiples of ST are worked out, so that half damage can be checked against it."""
    match = _RANGE.match(re.sub(r",(?=\d{3})", "", written))
    if not match:
        return ""
    unit = _YARDS_IN_A_MILE if match["miles"] else 1
    strength = max(1, draft.raw["attributes"].get("ST", 10))

    def in_yards(text: str) -> float:
        scale = strength if "x" in text else unit
        return float(min(FARTHEST, float(text.lstrip("x")) * scale))

    half = 0 if match["half"] in (None, "-") else in_yards(match["half"])
    greatest = in_yards(match["greatest"])
    if not greatest:
        return ""
    if 0 < half <= greatest:
        return f"{yards_text(half)}/{yards_text(greatest)}"
    return yards_text(greatest)
