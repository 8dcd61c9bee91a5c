"""GCS character sheets, in XML or JSON. Where GCS stored its results they are taken, not worked out again."""

import re

from campaigns.sheets.decoding import parse_json
from engine.refusal import Refusal
from engine.text import listed, loose_words, quoted
from games.gurps_common.readers.foreign_sheet import (
    ATTRIBUTES,
    ForeignSheet,
    is_combat_reflexes,
    one_line,
    tech_level_in,
)
from games.gurps_common.readers.gcs.body import add_body
from games.gurps_common.readers.gcs.load import add_move_and_dodge
from games.gurps_common.readers.gcs.old_results import add_results, dr_of
from games.gurps_common.readers.gcs.old_xml import sheet_from_xml
from games.gurps_common.readers.gcs.rows import GcsRow, GcsTable, is_old, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.gcs.weapons import add_weapons, spell_of
from games.gurps_common.readers.traits import add_traits

_NEWEST = 5
_OPENING = re.compile(
    r"[\s\ufeff]*+(?:(?P<json>\{(?!\{))|<(?!(?:[bipu]|h\d|strong|div|span|table|ul|!--)(?!\w))[?!a-z])", re.I
)
"""The start of a JSON object, or of XML. A wiki's `{{` and the tags of pasted HTML are neither."""
_XML_ROOT = re.compile(r"<([A-Za-z_]+)")
_LIST_TYPE = re.compile(r"[a-z_]{1,30}_list")
_ROW_IDS = {
    **{key: key.lower() for key in (*ATTRIBUTES, "hp", "fp", "will", "per")},
    "speed": "basic_speed",
    "move": "basic_move",
}
_LISTS = {"e": "equipment list", "t": "trait list", "s": "skill list", "q": "skill list", "p": "spell list"}
"""What a library file is, by the first letter of its rows' ids."""


def looks_like_gcs(text: str) -> bool:
    """Says yes to any JSON object or XML, so that GCS's other files get a message of their own."""
    return bool(_OPENING.match(text))


def read_gcs(text: str, takes_old_forms: bool) -> ForeignSheet:
    sheet = _open_sheet(text)
    form = "XML" if sheet["version"] == 0 else "JSON version 1"
    old = f"it is a GCS sheet in the old {form} form, which stores no results"
    if is_old(sheet) and not takes_old_forms:
        raise Refusal(f"{old}; open and save it in a GCS from late 2021, or paste its figures as a stat block")
    if is_old(sheet):
        add_results(sheet)
    attributes = {text_at(row, "attr_id").lower(): row for row in reversed(tables_at(sheet, "attributes"))}
    if all(number_at(attributes, name.lower(), "calc", "value") is None for name in ATTRIBUTES):
        raise Refusal("it is a GCS sheet without stored values for ST, DX, IQ and HT; open and save it in GCS")
    foreign = ForeignSheet(one_line(text_at(sheet, "profile", "name")), edition=4)
    if is_old(sheet):
        foreign.tell(f"{old}; check those that are worked out here")
    _add_figures(foreign, sheet, attributes)
    _add_own_pools(foreign, sheet, attributes)
    foreign.tech_level = tech_level_in(text_at(sheet, "profile", "tech_level"))
    _add_traits(foreign, sheet)
    has_combat_reflexes = any(map(is_combat_reflexes, foreign.traits))
    add_move_and_dodge(foreign, sheet, attributes, has_combat_reflexes)
    if is_old(sheet):
        _add_old_body(foreign, sheet)
    else:
        add_body(foreign, sheet)
    _add_skills_and_spells(foreign, sheet)
    add_weapons(foreign, sheet)
    _add_shield_bonus(foreign, sheet)
    _add_notes(foreign, sheet)
    return foreign


def _open_sheet(text: str) -> GcsTable:
    opening = _OPENING.match(text)
    if opening and not opening["json"]:
        return _open_xml(text)
    sheet = parse_json(text.lstrip().lstrip("\ufeff"))
    version = number_at(sheet, "version")
    if not isinstance(sheet, dict) or version is None:
        raise Refusal("it is JSON, but not a GCS character sheet")
    if kind := _other_kind(sheet):
        raise Refusal(f"it is {kind}, not a character sheet")
    if version > _NEWEST:
        raise Refusal(f"it is a GCS sheet of version {version:g}; only versions up to {_NEWEST} can be read")
    return sheet


def _open_xml(text: str) -> GcsTable:
    match = _XML_ROOT.search(text)
    root = match[1].lower() if match else ""
    if root == "character":
        return sheet_from_xml(text)
    if root == "template" or root.endswith("_list"):
        raise Refusal(f"it is a GCS {root[-30:].replace('_', ' ')} in the old XML form, not a character sheet")
    raise Refusal("it is XML or HTML, but not a GCS character sheet or a GCA5 file")


def _other_kind(sheet: GcsTable) -> str:
    """Returns what a file is, if not a character. Version 5 no longer says, so its keys and its rows' ids must."""
    kind = text_at(sheet, "type")
    if kind == "character":
        return ""
    if kind == "template" or _LIST_TYPE.fullmatch(kind):
        return f"a GCS {kind.replace('_', ' ')}"
    if kind:
        return f"a JSON file of the type {quoted(kind)}"
    if "rows" in sheet:
        first_id = next((text_at(row, "id") for row in tables_at(sheet, "rows")), "")
        return f"a GCS {_LISTS.get(first_id[:1].lower(), 'library list')}"
    if "attributes" in sheet or "profile" in sheet:
        return ""
    if {"traits", "skills", "spells", "equipment"} & sheet.keys():
        return "a GCS template"
    return "some other JSON file"


def _add_figures(foreign: ForeignSheet, sheet: GcsTable, attributes: dict[str, GcsTable]) -> None:
    for key, row_id in _ROW_IDS.items():
        if (value := number_at(attributes, row_id, "calc", "value")) is not None:
            foreign.figures[key] = value
        elif key in ("hp", "speed"):
            foreign.tell(f"the sheet stores no {row_id.replace('_', ' ')}, so it follows from the attributes")
    if size := _size_modifier(foreign, sheet):
        foreign.figures["sm"] = size
    for pool in ("hp", "fp"):
        full = number_at(attributes, pool, "calc", "value")
        current = number_at(attributes, pool, "calc", "current")
        if full is not None and current is not None and current < full:
            foreign.tell(f"it was saved with {current:g} of {full:g} {pool.upper()} and comes in healthy")
    for key in ("thrust", "swing"):
        if written := one_line(text_at(sheet, "calc", key)):
            foreign.basic_damage[key] = written
        elif not is_old(sheet):
            foreign.tell(f"the sheet stores no {key}, so it follows from ST")


def _add_own_pools(foreign: ForeignSheet, sheet: GcsTable, attributes: dict[str, GcsTable]) -> None:
    """Adds an energy reserve, and notes any other pool besides HP and FP."""
    definitions = {text_at(row, "id").lower(): row for row in tables_at(sheet, "settings", "attributes")}
    for row_id, row in attributes.items():
        full = number_at(row, "calc", "value")
        if row_id in ("hp", "fp") or not full or number_at(row, "calc", "current") is None:
            continue
        name = one_line(text_at(definitions, row_id, "full_name") or text_at(definitions, row_id, "name") or row_id)
        if row_id == "er" or name.lower().startswith("energy reserve"):
            foreign.figures["reserve"] = full
        else:
            foreign.note(f"{name} {full:g}")
            foreign.tell(f"its pool {name} {full:g} has no rule here and is in the notes")


def _size_modifier(foreign: ForeignSheet, sheet: GcsTable) -> float:
    """Returns the profile's SM with what traits add, which the profile leaves out."""
    added = sum(_bonus(row, "sm") for row in traits(sheet) if not row.why_unused)
    stated = number_at(sheet, "profile", "SM") or 0
    if added:
        foreign.tell(f"SM {stated + added:g} is the {stated:g} of its profile and {added:+g} from its traits")
    return stated + added


def _add_old_body(foreign: ForeignSheet, sheet: GcsTable) -> None:
    foreign.dr = dr_of(sheet)
    foreign.body_name = one_line(text_at(sheet, "profile", "body_type"))
    if foreign.body_name not in ("", "humanoid"):
        foreign.tell(f"it holds no hit-location table for its {foreign.body_name} body")


def _bonus(row: GcsRow, attribute: str) -> float:
    """Returns what the features of a row and of its modifiers add to an attribute or a defense."""
    total: float = 0
    for source in (row, *row.modifiers):
        levels = source.levels or row.levels
        for feature in tables_at(source.fields, "features"):
            if feature.get("attribute") == attribute:
                amount = number_at(feature, "amount") or 0
                total += amount * levels if feature.get("per_level") else amount
    return total


def _makes_a_carnivore(trait: GcsRow) -> bool:
    text = trait.name
    if text.startswith("Restricted Diet"):
        text += trait.notes
    return "carnivor" in text.lower()


def _add_traits(foreign: ForeignSheet, sheet: GcsTable) -> None:
    in_use = [row for row in traits(sheet) if row.name and not row.why_unused]
    for row in filter(_makes_a_carnivore, in_use):
        foreign.carnivore_because = f"it has the trait {row.name}"
    add_traits(foreign, (row.trait for row in in_use if "children" not in row.fields))


def _add_skills_and_spells(foreign: ForeignSheet, sheet: GcsTable) -> None:
    without_level = []
    for section in ("skills", "spells"):
        for row in rows(sheet, section):
            level = number_at(row.fields, "calc", "level") or 0
            if level > 0 and section == "skills":
                foreign.skills.append((row.name, level))
            elif level > 0:
                foreign.spells.append(spell_of(row, level))
            elif "children" not in row.fields and row.name:
                without_level.append(row.name)
    if without_level:
        foreign.note(f"With no level: {'; '.join(without_level)}")
        foreign.tell(f"skipped for lack of a stored level: {listed(without_level)}")


def _add_shield_bonus(foreign: ForeignSheet, sheet: GcsTable) -> None:
    """Adds a shield's DB. A bonus to all three defenses is in the stored figures, and a conditional one is not."""
    for row in rows(sheet, "equipment"):
        if row.why_unused:
            continue
        db = min(_bonus(row, defense) for defense in ("dodge", "parry", "block"))
        if db > 0:
            foreign.figures["db"] = foreign.figures.get("db", 0) + db
        for feature in tables_at(row.fields, "features"):
            situation = one_line(text_at(feature, "situation"))
            amount = number_at(feature, "amount")
            if amount and {"dodge", "block"} <= set(loose_words(situation)):
                foreign.note(f"{row.name}: {amount:+g} {situation}")
                foreign.tell(f"the sheet leaves the {amount:+g} of {row.name} out of its defenses; it is in the notes")


def _add_notes(foreign: ForeignSheet, sheet: GcsTable) -> None:
    if carried := [row.name for row in rows(sheet, "equipment") if row.name]:
        foreign.note(f"Equipment: {'; '.join(carried)}")
        foreign.tell("the notes list its equipment; only what the figures already hold has an effect")
    for row in rows(sheet, "notes"):
        foreign.note(text_at(row.fields, "markdown") or text_at(row.fields, "text"))
