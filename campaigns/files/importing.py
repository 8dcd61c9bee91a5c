"""Bringing characters in: telling files apart by content, and saying what became of everything in them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.files import campaign_file, spreadsheet
from campaigns.sheets import roster
from campaigns.sheets.decoding import decode, within_size
from campaigns.sheets.encounters import build_encounter, by_name, entrant_raw
from campaigns.sheets.games import GAMES
from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Problem, told
from campaigns.sheets.sheet_format import format_of
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import clean, counted
from engine.world import AnyWorld, Encounter, Person

_CAMPAIGN_FILE = re.compile(r"""^[ \t]*(\[\[ *characters? *\]\]|["']?(rules|regler)["']? *=)""", re.I | re.M)


class Document(NamedTuple):
    name: str
    data: bytes | Refusal
    """Its bytes, or why they could not be had."""


class Choices(NamedTuple):
    replace: bool = False
    keep_dodge: bool = False
    side: str = ""
    template: bool = False


class Report:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.failures: list[str] = []
        self.taken = self.skipped = 0

    def say(self, depth: int, text: str) -> None:
        self.lines += ["  " * depth + clean(line) for line in text.split("\n")]

    @property
    def summary(self) -> str:
        failed = f", {len(self.failures)} could not be read" if self.failures else ""
        return f"{self.taken} taken in, {self.skipped} skipped{failed}"


def bring_in(scene: AnyScene, documents: Sequence[Document], choices: Choices) -> Report:
    report = Report()
    for name, data in documents:
        try:
            if isinstance(data, Refusal):
                raise data
            people, encounters = _read(scene.world, name, decode(within_size(data)), choices)
        except Refusal as refusal:
            report.say(0, f"{name}: not read")
            report.failures.append("\n".join(clean(f"{name}: {line}") for line in str(refusal).split("\n")))
            continue
        report.say(0, f"{name}: {counted(len(people), 'character')}")
        for found in people:
            _take_character(scene, name, found, choices, report)
        for encounter in encounters:
            _take_encounter(scene, encounter, choices, report)
    return report


def _read(world: AnyWorld, name: str, text: str, choices: Choices) -> tuple[list[Imported], Sequence[Encounter]]:
    sheets, stem = format_of(world.rules), name.rpartition("/")[2].rsplit(".", 1)[0]
    if not text.strip():
        raise Refusal("it is empty")
    if _CAMPAIGN_FILE.search(text):
        other = campaign_file.read_text(text, stem, name).world
        if other.rules != world.rules:
            raise Refusal(f"it is a {GAMES[other.rules]} campaign, and this one is {GAMES[world.rules]}")
        people = [Imported(sheets.character_raw(p, world.house), []) for p in other.people.values() if not p.kind]
        if people and other.house != world.house:
            people[0].notices.append("the file's options and gear tables are not taken in")
        return people, other.encounters
    if text.lstrip()[0] not in "{<" and spreadsheet.looks_like_roster(sheets, text):
        return spreadsheet.read_roster(sheets, world.house, text), ()
    return sheets.read_foreign(text, stem, world.house, choices.keep_dodge), ()


def _take_character(scene: AnyScene, name: str, found: Imported, choices: Choices, report: Report) -> None:
    imposed = {key: value for key, value in (("side", choices.side), ("template", choices.template)) if value}
    problems: list[Problem] = []
    sheets = format_of(scene.world.rules)
    data = sheets.character.read({**found.raw, **imposed}, (), problems) or {}
    person = sheets.build_character(data, scene.world.house, problems)
    title = ", ".join(filter(None, (found.place, person.name))) or "a character"
    if errors := told(problems, data):
        report.say(1, f"skipped {title}, which could not be read")
        report.failures.append("\n".join(clean(f"{name}: {title}: {line}") for line in errors))
    else:
        try:
            report.say(1, f"{_place(scene, person, data.keys(), choices)} {person.name}: {sheets.outline(person)}")
            report.taken += 1
        except Refusal as refusal:
            report.say(1, f"skipped {title}: {refusal}")
            report.skipped += 1
            return
    for line in (*found.notices, *told(problems, data, fatal=False)):
        report.say(2, line)


def _place(scene: AnyScene, person: Person, stated: Collection[str], choices: Choices) -> str:
    old = roster.character_named(scene.world, person.name)
    if old is None:
        roster.add_character(scene, person)
        return "added"
    if not choices.replace:
        raise Refusal("the name exists; --replace takes the new sheet and keeps the wounds")
    unstated = {key: getattr(old, key) for key in ("side", "dice", "template", "notes") if key not in stated}
    roster.replace_sheet(scene, old.id, replace(person, **unstated), with_state=False)
    return "replaced"


def _take_encounter(scene: AnyScene, encounter: Encounter, choices: Choices, report: Report) -> None:
    old = roster.encounter_named(scene.world, encounter.name)
    problems: list[Problem] = []
    entrants = {"with": [entrant_raw(entrant) for entrant in encounter.entrants]}
    build_encounter(entrants, by_name(scene.people.values()), format_of(scene.world.rules), problems)
    if problems or (old and not choices.replace):
        report.say(
            1, f"skipped the encounter {encounter.name}: {problems[0].message if problems else 'the name exists'}"
        )
        report.skipped += 1
    else:
        roster.put_encounter(scene, old, encounter)
        report.say(1, f"{'replaced' if old else 'added'} the encounter {encounter.name}")
        report.taken += 1
