"""A sheet that GCS saved as XML, up to 2020, laid out as the first JSON version has it."""

import re
from xml.etree.ElementTree import Element

from engine import limits
from engine.refusal import Refusal
from games.gurps_common.readers.gcs.rows import GcsTable
from games.gurps_common.readers.xml_text import parse_xml

_SECTIONS = {
    "advantage_list": "advantages",
    "skill_list": "skills",
    "spell_list": "spells",
    "equipment_list": "equipment",
    "other_equipment_list": "other_equipment",
}
"""XML's tag for each list, and JSON's key for it."""
_ADJUSTMENTS = {"HP": "HP", "FP": "FP", "will": "will", "perception": "per", "speed": "speed", "move": "move"}
_ROWS = ("advantage", "skill", "technique", "spell", "equipment")
_FIGURES = ("points", "levels", "quantity", "amount", "modifier", "encumbrance_penalty_multiplier")
_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d{1,12})?", re.ASCII)


def sheet_from_xml(text: str) -> GcsTable:
    root = parse_xml(text)
    profile = next(root.iterfind("profile"), root)
    sheet: GcsTable = {
        "version": 0,  # XML has version numbers of its own.
        "profile": {key: profile.findtext(key, "") for key in ("name", "body_type", "tech_level")}
        | {"SM": _number(profile, "SM")},
        "notes": [{"text": note} for note in (profile.findtext("notes"), *_notes(root)) if note],
        **{name: _number(root, name) for name in ("ST", "DX", "IQ", "HT")},
        **{f"{ours}_adj": _number(root, tag) for tag, ours in _ADJUSTMENTS.items()},
    }
    for tag, key in _SECTIONS.items():
        for section in root.findall(tag):
            sheet[key] = _rows(section, depth=0)
    return sheet


def _notes(root: Element) -> list[str]:
    return [text.text or "" for section in root.findall("note_list") for text in section.iter("text")]


def _number(element: Element, tag: str) -> float | None:
    text = element.findtext(tag, "").strip()
    return float(text) if _NUMBER.fullmatch(text) else None


def _fields(element: Element) -> GcsTable:
    """Returns the children that hold only text, by their tags."""
    texts: GcsTable = {child.tag: child.text or "" for child in element if not len(child)}
    return texts | {tag: _number(element, tag) for tag in _FIGURES if tag in texts}


def _rows(parent: Element, depth: int) -> list[GcsTable]:
    if depth > limits.NESTING:
        raise Refusal(f"it is nested more than {limits.NESTING} levels deep")
    return [_row(element, depth) for element in parent if element.tag.removesuffix("_container") in _ROWS]


def _row(element: Element, depth: int) -> GcsTable:
    row = _fields(element) | {
        "disabled": element.get("disabled") == "yes" or element.get("enabled") == "no",
        "equipped": element.get("state") == "equipped" or element.get("equipped") == "yes",
        "features": [_feature(each) for each in element if each.tag.endswith("_bonus")],
        "modifiers": [_row(each, depth + 1) for each in element.findall("modifier") if element.tag != "modifier"],
        "weapons": [_weapon(each) for each in element if each.tag in ("melee_weapon", "ranged_weapon")],
    }
    if (weight := element.find("weight")) is not None:
        row["weight"] = f"{weight.text or 0} {weight.get('units', '')}".strip()
    if element.get("state", "").replace("_", " ") == "not carried":
        row["calc"] = {"extended_weight": "0"}  # Early sheets list what is left at home with the rest.
        row.setdefault("quantity", 1)
    if element.tag.endswith("_container"):
        row["children"] = _rows(element, depth + 1)
    return row


def _feature(element: Element) -> GcsTable:
    """Returns a bonus, with the criteria that say what it applies to."""
    criteria = {
        child.tag: {"compare": child.get("compare", "").replace(" ", "_"), "qualifier": child.text or ""}
        for child in element
        if "compare" in child.attrib
    }
    return {
        **_fields(element),
        **criteria,
        "type": element.tag,
        "per_level": any(amount.get("per_level") == "yes" for amount in element.findall("amount")),
        "limitation": next((each.get("limitation", "") for each in element.findall("attribute")), ""),
    }


def _weapon(element: Element) -> GcsTable:
    damage = next(element.iterfind("damage"), Element("damage"))
    return {
        **_fields(element),
        "type": element.tag,
        "damage": damage.attrib or damage.text or "",
        "defaults": [_fields(each) for each in element.findall("default")],
    }
