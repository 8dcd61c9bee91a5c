"""Characters from GCS, stat blocks and foreign rosters, as sheets of the fourth edition."""

import re
from collections import Counter

from campaigns.sheets import schema
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Problem, Raw
from engine import limits
from engine.text import fold, listed, loose_words, quoted
from games.gurps4.rules.body import ALL, SKULL_DR, USUAL_BODY, Part, torso_of
from games.gurps4.rules.traits import counted_trait
from games.gurps4.sheets import anatomy, keys
from games.gurps4.sheets.attacks import ATTACK, FARTHEST, MOST_PARRY_BONUS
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
_YARDS = r"x?(?:\d{1,7}(?:\.\d{1,3})?|\.\d{1,3})"
_RANGE = re.compile(rf"(?:({_YARDS}|-) ?/ ?)?({_YARDS}) ?(mi)?", re.ASCII)
_SHOTS = re.compile(r"(\d{1,4})(?:\+(\d))?[^(]{0,8}(?:\((\d{1,3})(i)?)?", re.ASCII)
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
    elif armor := {place: _fitted_dr(draft, by_type) for place, by_type in foreign.dr.items()}:
        draft.raw["dr"] = armor
    for attack in foreign.attacks:
        if raw := draft.add_attack(attack):
            _add_handling(draft, attack, raw)
    if any("final_parry" in raw for raw in draft.attacks.values()):
        draft.take("parry")
    return draft.finish()


def _add_traits(draft: Draft) -> None:
    traits = draft.raw["traits"] = draft.foreign.traits[: schema.MOST_ENTRIES]
    if len(traits) < len(draft.foreign.traits):
        draft.tell(f"skipped the traits after the first {len(traits)}")
    if idle := [trait for trait in traits if not counted_trait(trait)[0]]:
        draft.tell(f"these traits have no rule here, and are only shown on the sheet: {listed(idle)}")


def _add_shield(draft: Draft) -> None:
    skills = [name for name in draft.raw["skills"] if loose_words(name)[:1] in (("shield",), ("buckler",))]
    shield: Raw = {"skill": skills[0]} if skills and (draft.foreign.has_shield or "block" in draft.raw) else {}
    if db := draft.take("db"):
        shield["db"] = db
    draft.raw["shield"] = shield


def _fitted_dr(draft: Draft, by_type: dict[str, float]) -> dict[str, float]:
    return {kind: draft.fitted("dr", points) for kind, points in by_type.items()}


def _add_body(draft: Draft) -> None:
    """A person's table is left out, as it is the usual one. DR is stated only where it differs from most places."""
    foreign, rows = draft.foreign, []
    stated: dict[str, dict[str, float]] = {}
    for place in foreign.body[: keys.MOST_PLACES // 2]:
        problems: list[Problem] = []
        row = anatomy.PLACE.read({**place._asdict()}, (), problems)
        if problems:
            draft.tell(f"the place {quoted(place.name)}: its {problems[0].path[-1]} {problems[0].message}")
        if "name" in row:
            rows.append(row)
            for built in anatomy.build_body([row]):
                stated.setdefault(built.name, _fitted_dr(draft, foreign.dr[place.name]))
    if len(rows) < len(foreign.body):
        draft.tell(f"only {len(rows)} of the body's {len(foreign.body)} places are taken")
    if not (body := anatomy.build_body(rows)):
        return
    if set(body) == set(USUAL_BODY) and min(stated["skull"].values()) >= SKULL_DR:
        stated["skull"] = {kind: points - SKULL_DR for kind, points in stated["skull"].items()}
    else:
        draft.raw["body"] = rows
    draft.raw["dr"] = _without_repeats(body, stated)


def _without_repeats(body: tuple[Part, ...], stated: dict[str, dict[str, float]]) -> Raw:
    usual = {ALL: Counter(by_type[ALL] for by_type in stated.values()).most_common(1)[0][0]}
    armor = {ALL: usual} if usual[ALL] else {}
    for place in body:
        implied = {"eye": {ALL: 0}, "vitals": stated[torso_of(body).name]}.get(place.kind, usual)
        if stated[place.name] != implied or (place == torso_of(body) and stated[place.name] != {ALL: 0}):
            armor[place.name] = stated[place.name]
    return armor


def _add_handling(draft: Draft, attack: ForeignAttack, raw: Raw) -> None:
    if (weapon := as_name(attack.weapon)) and fold(weapon) != fold(raw["name"]):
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
        if match := re.match(pattern, written.get(key, ""), re.ASCII):
            raw[key] = ATTACK.fields[key].read(match[1], (), [])
        if key in written and written[key] not in ("0", "-", "jet") and (not match or match[0] != written[key]):
            draft.note(f"{name}: {key} {missile.figures[key]}")
            draft.tell(f"{name}'s {key} {quoted(missile.figures[key])} is read as {raw.get(key, 'not stated')}")
    if missile.kind != "thrown" and (shots := _SHOTS.match(written.get("shots", ""))) and int(shots[1]):
        raw["shots"] = min(limits.POINTS, int(shots[1]) + int(shots[2] or 0))
        turns = int(shots[3] or 1) * (raw["shots"] if shots[4] else 1)
        raw["reload"] = max(1, min(limits.POINTS, turns))
        if not shots[3]:
            draft.tell(f"{name} states no time to reload, so one turn counts")
    return raw | {"thrown": {"thrown": True}, "arrow": {"blockable": True}, "other": {}}[missile.kind]


def _range(draft: Draft, written: str) -> str:
    """In yards. Multiples of ST are worked out, so that the half-damage range can be checked against the greatest."""
    if not (match := _RANGE.match(re.sub(r",(?=\d{3})", "", written))):
        return ""
    scale = 1760 if match[3] else 1
    strength = max(1, draft.raw["attributes"].get("ST", 10))
    half, greatest = (
        min(FARTHEST, float(text.lstrip("x")) * (strength if "x" in text else scale))
        for text in ((match[1] or "0").replace("-", "0"), match[2])
    )
    yards = [half, greatest] if 0 < half <= greatest else [greatest]
    return "/".join(f"{each:.3f}".rstrip("0").rstrip(".") for each in yards) if greatest else ""
