"""GCS character sheets, JSON versions 2 to 5. The figures that GCS stored are taken, not worked out again."""

import math
import re

from campaigns.sheets.decoding import parse_json
from campaigns.sheets.imported import Imported
from engine.refusal import Refusal
from engine.text import fold, listed, quoted
from games.gurps_common.readers.draft import ATTRIBUTES, FOURTH_EDITION_DODGE, Draft, one_line
from games.gurps_common.readers.gcs.rows import Table, at, number_at, rows, tables_at, text_at, traits
from games.gurps_common.readers.gcs.weapons import add_weapons

_OLDEST, _NEWEST = 2, 5
_OPENING = re.compile(r"[\s\ufeff]*+(?:(?P<json>\{)|<(?!(?:b|i|p|h\d|strong|div|table)\b)[?!a-z])", re.IGNORECASE)
_XML_ROOT = re.compile(r"<([A-Za-z_]+)")
_RESAVE = "open and save it in a GCS from late 2021, or paste its figures as a stat block"
_ROW_IDS = {**{name: name.lower() for name in ATTRIBUTES}, "hp": "hp", "speed": "basic_speed", "move": "basic_move"}
_LISTS = {"e": "equipment list", "t": "trait list", "s": "skill list", "q": "skill list", "p": "spell list"}


def looks_like_gcs(text: str) -> bool:
    """True for any JSON object or XML, so that GCS's other files get a message of their own."""
    return bool(_OPENING.match(text))


def read_gcs(text: str, fallback_name: str, keep_dodge: bool) -> list[Imported]:
    sheet = _open_sheet(text)
    attributes = {text_at(row, "attr_id").lower(): row for row in reversed(tables_at(sheet, "attributes"))}
    if all(number_at(attributes, name.lower(), "calc", "value") is None for name in ATTRIBUTES):
        raise Refusal("it is a GCS sheet without stored values for ST, DX, IQ and HT; open and save it in GCS")
    draft = Draft(text_at(sheet, "profile", "name"), fallback_name)
    _add_attributes(draft, attributes)
    trait_names = _add_traits(draft, sheet)
    _add_dodge(draft, sheet, attributes, keep_dodge)
    _add_basic_damage(draft, sheet)
    _add_torso_dr(draft, sheet)
    _add_skills(draft, sheet)
    add_weapons(draft, sheet)
    _add_notes(draft, sheet, trait_names)
    return [draft.finish()]


def _open_sheet(text: str) -> Table:
    opening = _OPENING.match(text)
    if opening and not opening["json"]:
        raise Refusal(_about_xml(text))
    sheet = parse_json(text.lstrip().lstrip("\ufeff"))
    version = number_at(sheet, "version")
    if not isinstance(sheet, dict) or version is None:
        raise Refusal("it is JSON, but not a GCS character sheet")
    if kind := _other_kind(sheet):
        raise Refusal(f"it is {kind}, not a character sheet")
    if version < _OLDEST:
        raise Refusal(f"it is a GCS sheet in the old JSON version 1 form, which stores no results; {_RESAVE}")
    if version > _NEWEST:
        raise Refusal(f"it is a GCS sheet of version {version:g}; only versions {_OLDEST} to {_NEWEST} can be read")
    return sheet


def _about_xml(text: str) -> str:
    match = _XML_ROOT.search(text)
    root = match[1].lower() if match else ""
    if root == "character":
        return f"it is a GCS sheet in the old XML form, which stores no results; {_RESAVE}"
    if root == "template" or root.endswith("_list"):
        return f"it is a GCS {root[-30:].replace('_', ' ')} in the old XML form, not a character sheet"
    return "it is XML or HTML, but not a GCS character sheet"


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


def _add_attributes(draft: Draft, attributes: dict[str, Table]) -> None:
    for key, row_id in _ROW_IDS.items():
        if (value := number_at(attributes, row_id, "calc", "value")) is not None:
            draft.set_figure(key, value)
        elif key not in ATTRIBUTES:
            draft.tell(f"the sheet stores no {row_id.replace('_', ' ')}, so it follows from the attributes")
    if (will := number_at(attributes, "will", "calc", "value")) is not None:
        draft.set_will(will)
    for pool in ("hp", "fp"):
        full, current = (number_at(attributes, pool, "calc", key) for key in ("value", "current"))
        if full is not None and current is not None and current < full:
            draft.tell(f"it was saved with {current:g} of {full:g} {pool.upper()} and comes in healthy")


def _add_traits(draft: Draft, sheet: Table) -> list[str]:
    names = []
    for row in traits(sheet):
        if row.why_unused or not (name := row.name):
            continue
        if fold(name.partition("(")[0]) == "combatreflexes":
            draft.figures["combat_reflexes"] = True
        details = row.filled(text_at(row.fields, "local_notes") or text_at(row.fields, "notes"))
        if "carnivor" in (name + details if name.startswith("Restricted Diet") else name).lower():
            draft.figures["carnivore"] = True
            draft.tell(f"it counts as a carnivore because of the trait {name}")
        if "children" not in row.fields:
            levels = number_at(row.fields, "levels")
            names.append(f"{name} {levels:g}" if levels else name)
    return names


def _add_dodge(draft: Draft, sheet: Table, attributes: dict[str, Table], keep_dodge: bool) -> None:
    by_encumbrance = at(sheet, "calc", "dodge")
    stored = number_at(by_encumbrance[0]) if isinstance(by_encumbrance, list) and by_encumbrance else None
    healthy = _healthy_dodge(draft, sheet, attributes)
    if stored is None:
        draft.tell(f"the sheet stores no Dodge; {healthy} is worked out from its Speed")
    elif _is_worn_down(attributes) and stored < healthy and stored <= healthy // 2 + 1:
        draft.tell(f"the stored Dodge {stored:g} was lowered by wounds or fatigue; healthy it is {healthy}")
        stored = None
    draft.set_fourth_edition_dodge(healthy if stored is None else stored, keep_dodge)


def _healthy_dodge(draft: Draft, sheet: Table, attributes: dict[str, Table]) -> int:
    figures = draft.figures
    base = number_at(attributes, "dodge", "calc", "value")
    if base is None:
        base = figures.get("speed", (figures.get("DX", 10) + figures.get("HT", 10)) / 4) + FOURTH_EDITION_DODGE
    bonus = number_at(sheet, "calc", "dodge_bonus")
    return math.floor(base + (figures.get("combat_reflexes", 0) if bonus is None else bonus))


def _is_worn_down(attributes: dict[str, Table]) -> bool:
    """Any pool may halve Dodge, and one whose maximum is 0 does so from the start."""
    pools = ((number_at(row, "calc", "current"), number_at(row, "calc", "value")) for row in attributes.values())
    return any(now is not None and full is not None and (now < full or now <= 0) for now, full in pools)


def _add_basic_damage(draft: Draft, sheet: Table) -> None:
    for key in ("thrust", "swing"):
        if written := text_at(sheet, "calc", key):
            draft.set_basic_damage(key, one_line(written))
        else:
            draft.tell(f"the sheet stores no {key}, so it follows from ST")


def _add_torso_dr(draft: Draft, sheet: Table) -> None:
    locations = [
        row for key in ("body_type", "hit_locations") for row in tables_at(sheet, "settings", key, "locations")
    ]
    torsos = [location for location in locations if text_at(location, "id").lower() == "torso"]
    if not torsos:
        armored = [f"{text_at(row, 'id')[:30]} {dr:g}" for row in locations if (dr := _dr_of(row))]
        draft.tell("its body has no torso, so it gets no DR" + (f" (elsewhere: {listed(armored)})" if armored else ""))
        return
    if len(torsos) > 1:
        draft.tell(f"its body has {len(torsos)} torso locations; DR is that of the first")
    dr = _dr_of(torsos[0])
    draft.set_figure("dr", dr)
    offsets = at(torsos[0], "calc", "dr")
    for kind in offsets if isinstance(offsets, dict) else ():
        if kind != "all" and (offset := number_at(offsets, kind)):
            exception = f"DR {max(0, dr + offset):g} against {one_line(kind, 40)}"
            draft.note(exception)
            draft.tell(f"{exception} is kept as a note, as DR {dr:g} counts against everything here")


def _dr_of(location: Table) -> float:
    return number_at(location, "calc", "dr") or number_at(location, "calc", "dr", "all") or 0


def _add_skills(draft: Draft, sheet: Table) -> None:
    without_level = []
    for row in (*rows(sheet, "skills"), *rows(sheet, "spells")):
        level = number_at(row.fields, "calc", "level")
        if level is not None and level > 0:
            draft.add_skill(row.name, level)
        elif "children" not in row.fields and row.name:
            without_level.append(row.name)
    if without_level:
        draft.tell(f"skipped for lack of a stored level: {listed(without_level)}")


def _add_notes(draft: Draft, sheet: Table, trait_names: list[str]) -> None:
    carried = [row.name for row in rows(sheet, "equipment")]
    lists = {"Traits": trait_names, "Equipment": [name for name in carried if name]}
    for heading, names in lists.items():
        if names:
            draft.note(f"{heading}: {'; '.join(names)}")
    if kept := [heading.lower() for heading, names in lists.items() if names]:
        draft.tell(f"the notes list its {listed(kept)}; only what the figures already hold has an effect")
    for row in rows(sheet, "notes"):
        draft.note(text_at(row.fields, "markdown") or text_at(row.fields, "text"))
