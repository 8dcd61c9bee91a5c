"""GCS character sheets, in XML or JSON. Where GCS stored its results they are taken, not worked out again."""

import re

from campaigns.sheets.decoding import parse_json
from engine.refusal import Refusal
from engine.text import listed, loose_words, quoted
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, ForeignSheet, one_line
from games.gurps_common.readers.gcs.body import add_body
from games.gurps_common.readers.gcs.load import add_move_and_dodge
from games.gurps_common.readers.gcs.old_results import add_results, dr_of
from games.gurps_common.readers.gcs.old_xml import sheet_from_xml
from games.gurps_common.readers.gcs.rows import Row, Table, is_old, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.gcs.weapons import add_weapons

_NEWEST = 5
_OPENING = re.compile(
    r"[\s\ufeff]*+(?:(?P<json>\{(?!\{))|<(?!(?:[bipu]|h\d|strong|div|span|table|ul|!--)(?!\w))[?!a-z])", re.I
)
_XML_ROOT = re.compile(r"<([A-Za-z_]+)")
_ROW_IDS = {
    **{key: key.lower() for key in (*ATTRIBUTES, "hp", "fp", "will", "per")},
    "speed": "basic_speed",
    "move": "basic_move",
}
_LISTS = {"e": "equipment list", "t": "trait list", "s": "skill list", "q": "skill list", "p": "spell list"}


def looks_like_gcs(text: str) -> bool:
    """True for any JSON object or XML, so that GCS's other files get a message of their own."""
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
    _add_traits(foreign, sheet)
    has_combat_reflexes = any(loose_words(trait)[:2] == ("combat", "reflexes") for trait in foreign.traits)
    add_move_and_dodge(foreign, sheet, attributes, has_combat_reflexes)
    (_add_old_body if is_old(sheet) else add_body)(foreign, sheet)
    _add_skills(foreign, sheet)
    add_weapons(foreign, sheet)
    _add_shield_bonus(foreign, sheet)
    _add_notes(foreign, sheet)
    return foreign


def _open_sheet(text: str) -> Table:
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


def _open_xml(text: str) -> Table:
    match = _XML_ROOT.search(text)
    root = match[1].lower() if match else ""
    if root == "character":
        return sheet_from_xml(text)
    if root == "template" or root.endswith("_list"):
        raise Refusal(f"it is a GCS {root[-30:].replace('_', ' ')} in the old XML form, not a character sheet")
    raise Refusal("it is XML or HTML, but not a GCS character sheet")


def _other_kind(sheet: Table) -> str:
    """Version 5 no longer says what a file is, so that is told from its keys and its rows' ids."""
    kind = text_at(sheet, "type")
    if kind == "character" or (not kind and "attributes" in sheet and "rows" not in sheet):
        return ""
    if kind:
        known = kind == "template" or re.fullmatch(r"[a-z_]{1,30}_list", kind)
        return f"a GCS {kind.replace('_', ' ')}" if known else f"a JSON file of the type {quoted(kind)}"
    if "rows" in sheet:
        first_id = next((text_at(row, "id") for row in tables_at(sheet, "rows")), "")
        return f"a GCS {_LISTS.get(first_id[:1].lower(), 'library list')}"
    if "profile" in sheet:
        return ""
    return "a GCS template" if {"traits", "skills", "spells", "equipment"} & sheet.keys() else "some other JSON file"


def _add_figures(foreign: ForeignSheet, sheet: Table, attributes: dict[str, Table]) -> None:
    for key, row_id in _ROW_IDS.items():
        if (value := number_at(attributes, row_id, "calc", "value")) is not None:
            foreign.figures[key] = value
        elif key in ("hp", "speed"):
            foreign.tell(f"the sheet stores no {row_id.replace('_', ' ')}, so it follows from the attributes")
    if size := _size_modifier(foreign, sheet):
        foreign.figures["sm"] = size
    for pool in ("hp", "fp"):
        full, current = (number_at(attributes, pool, "calc", key) for key in ("value", "current"))
        if full is not None and current is not None and current < full:
            foreign.tell(f"it was saved with {current:g} of {full:g} {pool.upper()} and comes in healthy")
    for key in ("thrust", "swing"):
        if written := one_line(text_at(sheet, "calc", key)):
            foreign.basic_damage[key] = written
        elif not is_old(sheet):
            foreign.tell(f"the sheet stores no {key}, so it follows from ST")


def _size_modifier(foreign: ForeignSheet, sheet: Table) -> float:
    """The profile's figure leaves out what traits add."""
    added = sum(_bonus(row, "sm") for row in traits(sheet) if not row.why_unused)
    stated = number_at(sheet, "profile", "SM") or 0
    if added:
        foreign.tell(f"SM {stated + added:g} is the {stated:g} of its profile and {added:+g} from its traits")
    return stated + added


def _add_old_body(foreign: ForeignSheet, sheet: Table) -> None:
    foreign.dr, foreign.body_name = dr_of(sheet), one_line(text_at(sheet, "profile", "body_type"))
    if foreign.body_name not in ("", "humanoid"):
        foreign.tell(f"it holds no hit-location table for its {foreign.body_name} body")


def _bonus(row: Row, attribute: str) -> float:
    features = [each for each in tables_at(row.fields, "features") if each.get("attribute") == attribute]
    return sum((number_at(each, "amount") or 0) * (row.levels if each.get("per_level") else 1) for each in features)


def _add_traits(foreign: ForeignSheet, sheet: Table) -> None:
    for row in traits(sheet):
        if row.why_unused or not (name := row.name):
            continue
        details = row.filled(text_at(row.fields, "local_notes") or text_at(row.fields, "notes"))
        if "carnivor" in (name + details if name.startswith("Restricted Diet") else name).lower():
            foreign.carnivore_because = f"it has the trait {name}"
        if name.lower().startswith("injury tolerance") and (kinds := _modifiers_in_use(row)):
            name = f"{name} ({', '.join(kinds)})"
        elif levels := row.levels:
            name = f"{name} {levels:g}"
        if "children" not in row.fields:
            foreign.traits.append(one_line(name))


def _modifiers_in_use(trait: Row) -> list[str]:
    return [row.name for row in rows(trait.fields, "modifiers") if not row.why_unused and "children" not in row.fields]


def _add_skills(foreign: ForeignSheet, sheet: Table) -> None:
    without_level = []
    for row in (*rows(sheet, "skills"), *rows(sheet, "spells")):
        level = number_at(row.fields, "calc", "level")
        if level is not None and level > 0:
            foreign.skills.append((row.name, level))
        elif "children" not in row.fields and row.name:
            without_level.append(row.name)
    if without_level:
        foreign.tell(f"skipped for lack of a stored level: {listed(without_level)}")


def _add_shield_bonus(foreign: ForeignSheet, sheet: Table) -> None:
    """A bonus to all three defenses is in the stored figures. A conditional one is not."""
    for row in (row for row in rows(sheet, "equipment") if not row.why_unused):
        if (db := min(_bonus(row, defense) for defense in ("dodge", "parry", "block"))) > 0:
            foreign.figures["db"] = foreign.figures.get("db", 0) + db
        for feature in tables_at(row.fields, "features"):
            situation, amount = one_line(text_at(feature, "situation")), number_at(feature, "amount")
            if amount and {"dodge", "block"} <= set(loose_words(situation)):
                foreign.note(f"{row.name}: {amount:+g} {situation}")
                foreign.tell(f"the sheet leaves the {amount:+g} of {row.name} out of its defenses; it is in the notes")


def _add_notes(foreign: ForeignSheet, sheet: Table) -> None:
    if carried := [row.name for row in rows(sheet, "equipment") if row.name]:
        foreign.note(f"Equipment: {'; '.join(carried)}")
        foreign.tell("the notes list its equipment; only what the figures already hold has an effect")
    for row in rows(sheet, "notes"):
        foreign.note(text_at(row.fields, "markdown") or text_at(row.fields, "text"))
