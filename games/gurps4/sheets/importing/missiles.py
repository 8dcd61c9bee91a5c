"""The keys of an imported ranged attack."""

import re

from campaigns.sheets.schema import Raw
from engine import limits
from engine.text import quoted
from games.gurps4.sheets.attacks import ATTACK, FARTHEST, YARDS, yards_text
from games.gurps_common.readers.draft import Draft
from games.gurps_common.readers.foreign_sheet import Missile

_UNSTATED_RANGE = {"thrown": 20, "arrow": 200, "other": 200}
_YARDS_IN_A_MILE = 1760
_RANGE = re.compile(rf"(?:(?P<half>{YARDS}|-) ?/ ?)?(?P<greatest>{YARDS}) ?(?P<miles>mi)?", re.ASCII)
_SHOTS = re.compile(
    r"(?P<magazine>\d{1,4})(?:\+(?P<chamber>\d))?[^(]{0,8}(?:\((?P<turns>\d{1,3})(?P<one_by_one>i)?)?", re.ASCII
)
_FIRST_FIGURE = {
    "acc": r"\+?(\d\d?)",
    "rof": r"([1-9]\d{0,2}(?:x[1-9]\d{0,2})?)",
    "rcl": r"-?([1-9]\d?|0?\.5)",
    "bulk": r"(-?\d\d?)",
}


def missile_keys(draft: Draft, name: str, missile: Missile) -> Raw:
    written = {key: text.lower().replace("×", "x") for key, text in missile.figures.items()}
    raw: Raw = {"range": range_in_yards(draft, written.get("range", ""))}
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


def range_in_yards(draft: Draft, written: str) -> str:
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
