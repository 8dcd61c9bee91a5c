"""Bringing characters in: telling files apart by content, and saying what became of everything in them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.files import campaign_file, spreadsheet
from campaigns.files.map_files import is_map
from campaigns.sheets import roster
from campaigns.sheets.decoding import decode, within_size
from campaigns.sheets.encounters import build_encounter, by_name, entrant_raw
from campaigns.sheets.games import Games
from campaigns.sheets.imported import Imported, Unread
from campaigns.sheets.schema import Problem, Raw, shown, told
from campaigns.sheets.sheet_format import BaseFormat
from engine import limits
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.text import clean, clean_lines, counted
from engine.world import BaseWorld, Encounter, Person

_COLOR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
_CAMPAIGN_FILE = re.compile(r"""^[ \t]*(\[\[ *characters? *\]\]|["']?(rules|regler)["']? *=)""", re.I | re.M)


class Document(NamedTuple):
    """A file or a paste to import."""

    name: str
    data: bytes | Refusal
    """Its bytes, or why they could not be had."""


class Choices(NamedTuple):
    """What the GM has asked of an import."""

    replace: bool = False
    keep_dodge: bool = False
    side: str = ""
    template: bool = False


class CharacterRead(NamedTuple):
    """One character of an import, for showing what was read beside the text that it came from."""

    title: str
    source: str
    figures: list[tuple[str, str]]
    notices: list[str]
    unread: Sequence[Unread]


class Report:
    """What became of everything in an import."""

    def __init__(self) -> None:
        self.readings: list[CharacterRead] = []
        self.lines: list[str] = []
        self.failures: list[str] = []
        self.advice: dict[str, None] = {}
        """What the GM should not overlook, each said once."""
        self.taken = self.skipped = 0

    def add(self, text: str, depth: int = 0) -> None:
        """Adds lines, indented to that depth."""
        self.lines += ["  " * depth + clean(line) for line in text.split("\n")]

    @property
    def summary(self) -> str:
        failed = ", " + say("{count} could not be read", count=len(self.failures)) if self.failures else ""
        return say("{taken} taken in, {skipped} skipped", taken=self.taken, skipped=self.skipped) + failed


def bring_in(scene: BaseScene, games: Games, documents: Sequence[Document], choices: Choices) -> Report:
    """Adds what the documents hold to the scene. One that cannot be read does not stop the others."""
    report = Report()
    sheets = games.sheets(scene.world.rules)
    for name, data in documents:
        try:
            if isinstance(data, Refusal):
                raise data
            text = _COLOR_CODE.sub("", decode(within_size(data)))
            if text.strip() and is_map(text):
                _take_map(scene, sheets, name, text, choices, report)
                continue
            people, encounters = _read(games, scene.world, name, text, choices)
        except Refusal as refusal:
            report.add(f"{name}: not read")
            report.failures.append("\n".join(clean(f"{name}: {line}") for line in str(refusal).split("\n")))
            continue
        report.add(f"{name}: {counted(len(people), 'character')}")
        for found in people:
            _take_character(scene, sheets, name, found, choices, report)
        for encounter in encounters:
            _take_encounter(scene, sheets, encounter, choices, report)
    return report


def _stem_of(name: str) -> str:
    return name.rpartition("/")[2].rsplit(".", 1)[0]


def _take_map(scene: BaseScene, sheets: BaseFormat, name: str, text: str, choices: Choices, report: Report) -> None:
    from campaigns.files.maps.reading import encounter_from  # Sheets need none of it.

    encounter, notices = encounter_from(scene.world, _stem_of(name), text)
    report.add(f"{name}: a map")
    _take_encounter(scene, sheets, encounter, choices, report)
    for line in notices:
        report.add(line, depth=2)


def _read(
    games: Games, world: BaseWorld, name: str, text: str, choices: Choices
) -> tuple[list[Imported], Sequence[Encounter]]:
    """Returns the characters and encounters in a text, whatever kind of file it is."""
    sheets = games.sheets(world.rules)
    stem = _stem_of(name)
    if not text.strip():
        raise Refusal("it is empty")
    if _CAMPAIGN_FILE.search(text):
        other = campaign_file.read_text(games, text, stem, name).world
        return _characters_of(games, other, world), other.encounters
    if text.lstrip()[0] not in "{<" and spreadsheet.looks_like_roster(sheets, text):
        return spreadsheet.read_roster(sheets, world.house, text, choices.keep_dodge), ()
    return sheets.read_foreign(text, stem, world.house, choices.keep_dodge), ()


def _characters_of(games: Games, other: BaseWorld, world: BaseWorld) -> list[Imported]:
    """Returns the characters of another campaign, to be taken into this one."""
    if other.rules != world.rules:
        theirs = games.titles[other.rules].title
        ours = games.titles[world.rules].title
        raise Refusal(f"it is a {theirs} campaign, and this one is {ours}")
    sheets = games.sheets(world.rules)
    characters = [roster.outside_the_fight(other, person) for person in other.people.values() if not person.kind]
    people = [Imported(sheets.character_raw(person, world.house), []) for person in characters]
    if people and other.house != world.house:
        people[0].notices.append("the file's options and gear tables are not taken in")
    return people


def _take_character(
    scene: BaseScene, sheets: BaseFormat, name: str, found: Imported, choices: Choices, report: Report
) -> None:
    raw = dict(found.raw)
    if choices.side:
        raw["side"] = choices.side
    if choices.template:
        raw["template"] = True
    problems: list[Problem] = []
    data = sheets.character.read(raw, (), problems) or {}
    person = sheets.build_character(data, scene.world.house, problems)
    title = ", ".join(filter(None, (found.location, person.name))) or "a character"
    notices = [*found.notices, *told(problems, data, fatal=False)]
    outline = ""
    if errors := told(problems, data):
        verdict = f"skipped {title}, which could not be read"
        report.failures.append("\n".join(clean(f"{name}: {title}: {line}") for line in errors))
    else:
        try:
            verdict = f"{_add_or_replace(scene, sheets, person, data.keys(), choices)} {person.name}"
            outline = f": {sheets.outline(person)}"
            report.taken += 1
            report.advice |= dict.fromkeys([*found.advice, *_advice_on_the_name(scene.world, sheets, person)])
        except Refusal as refusal:
            verdict = f"skipped {title}: {refusal}"
            notices = []
            report.skipped += 1
    report.add(verdict + outline, depth=1)
    for line in notices:
        report.add(line, depth=2)
    source = clean_lines(found.source[: limits.TEXT].expandtabs(4)).strip("\n")
    remarks = [*map(clean, [*errors, *notices])]
    report.readings.append(CharacterRead(clean(verdict), source, _figures(data), remarks, found.unread))


def _advice_on_the_name(world: BaseWorld, sheets: BaseFormat, person: Person) -> list[str]:
    alike = (kind for kind in sheets.stock_names if roster.sounds_like(person.name, kind))
    rivals = [kind for kind in alike if not roster.character_named(world, kind)]
    return [
        say("{kind} still means the stock kind; {who} rename {kind} makes it yours", kind=kind, who=person.name)
        for kind in rivals
    ]


def _figures(data: Raw) -> list[tuple[str, str]]:
    """Returns a sheet's keys with their values in words. Each entry of a list, such as an attack, has a row."""
    rows = []
    for key, value in data.items():
        label = key.replace("_", " ")
        if isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
            rows += [(label.removesuffix("s"), _in_words(entry)) for entry in value]
        elif key not in ("name", "notes"):
            rows.append((label, _in_words(value)))
    return rows


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_in_words, value))
    if not isinstance(value, dict):
        return clean(shown(value))
    entries = []
    for key, entry in value.items():
        label = "" if key in ("name", "damage", "all") else key.replace("_", " ")
        words = "" if entry is True else _in_words(entry)
        entries.append(f"{label} {words}".strip())
    return ", ".join(entries)


def _add_or_replace(
    scene: BaseScene, sheets: BaseFormat, person: Person, stated: Collection[str], choices: Choices
) -> str:
    """Returns which of the two it did. What is not among the `stated` keys stays as it was."""
    old = roster.character_named(scene.world, person.name)
    if old is None:
        roster.add_character(scene, sheets, person)
        return "added"
    if not choices.replace:
        raise Refusal("the name exists; --replace takes the new sheet and keeps the wounds")
    unstated = {key: getattr(old, key) for key in ("side", "dice", "template", "notes") if key not in stated}
    roster.replace_sheet(scene, sheets, old.id, replace(person, **unstated), with_state=False)
    return "replaced"


def _take_encounter(
    scene: BaseScene, sheets: BaseFormat, encounter: Encounter, choices: Choices, report: Report
) -> None:
    old = roster.encounter_named(scene.world, encounter.name)
    problems: list[Problem] = []
    entrants = {"with": [entrant_raw(entrant) for entrant in encounter.entrants], "map": encounter.map}
    build_encounter(entrants, by_name(scene.people.values()), sheets, problems)
    if problems or (old and not choices.replace):
        reason = problems[0].message if problems else "the name exists"
        report.add(f"skipped the encounter {encounter.name}: {reason}", depth=1)
        report.skipped += 1
    else:
        roster.put_encounter(scene, old, encounter)
        verb = "replaced" if old else "added"
        report.add(f"{verb} the encounter {encounter.name}", depth=1)
        report.taken += 1
