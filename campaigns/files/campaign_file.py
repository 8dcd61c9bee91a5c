"""The file that a GM writes: reading it with all its problems at once, and writing one."""

from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves import save_file
from campaigns.sheets import schema, values
from campaigns.sheets.decoding import decode, parse_toml, read_bytes
from campaigns.sheets.encounters import ENCOUNTER, build_encounter, by_name, encounter_raw
from campaigns.sheets.games import GAMES
from campaigns.sheets.schema import Items, Leaf, Problem, Raw, Table, told
from campaigns.sheets.sheet_format import AnyFormat, format_of
from campaigns.sheets.values import key_of
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, listed, nearest, quoted
from engine.world import AnyWorld, World

CLOCK = Leaf("The campaign's date and time, like 2012-03-04 22:00", values.moment)
MOST_PROBLEMS = 200
_RULES = schema.choice("The game", GAMES)
_ALIASES = {
    "navn": "name",
    "regler": "rules",
    "ur": "clock",
    "personer": "characters",
    "character": "characters",
    "kampe": "encounters",
    "encounter": "encounters",
    "husregler": "options",
}


class _TooMany(Exception):
    pass


class _Problems(list[Problem]):
    """Each costs a search for the nearest word, so a file of nothing but errors is not read to its end."""

    errors = 0

    def append(self, problem: Problem) -> None:
        self.errors += problem.fatal
        if self.errors > MOST_PROBLEMS:
            raise _TooMany
        super().append(problem)


class FileContents(NamedTuple):
    world: AnyWorld
    warnings: list[str]


def file_table(sheets: AnyFormat) -> Table:
    fields: dict[str, schema.Node] = {
        "name": Leaf("The campaign's name", lambda value: values.name(value) if values.text(value) else None),
        "rules": _RULES,
        "format": schema.whole("The version of the format", 1, save_file.FORMAT),
        "clock": CLOCK,
        "options": sheets.options,
        **sheets.gear,
        "characters": Items("Characters and templates", sheets.character, most=limits.CHARACTERS),
        "encounters": Items("Prepared fights", ENCOUNTER),
    }
    return Table("A campaign", fields, {**_ALIASES, **sheets.gear_aliases})


def new_world(name: str, game: str) -> AnyWorld:
    return read_document({"rules": game}, name).world


def read_file(path: Path) -> FileContents:
    try:
        return read_text(decode(read_bytes(path)), path.stem, clean(str(path)))
    except Refusal as refusal:
        raise Refusal("\n".join(f"{clean(str(path))}: {line}" for line in str(refusal).split("\n"))) from None


def read_text(text: str, fallback_name: str, source: str) -> FileContents:
    if save_file.is_snapshot(text):
        return FileContents(save_file.loads(text.encode()).world, [])
    world, warnings = read_document(parse_toml(text), fallback_name)
    return FileContents(world, [f"{source}: {warning}" for warning in warnings])


def read_document(document: Raw, fallback_name: str) -> FileContents:
    """Refuses with a line for each problem."""
    problems = _Problems()
    try:
        return _read_document(document, fallback_name, problems)
    except _TooMany:
        raise Refusal("\n".join([*told(problems, None), f"and more; these are the first {MOST_PROBLEMS}"])) from None


def _read_document(document: Raw, fallback_name: str, problems: list[Problem]) -> FileContents:
    game = _game_of(document)
    sheets = format_of(game)
    data = file_table(sheets).read(document, (), problems) or {}
    house = sheets.build_house(data, problems)

    def nested(key: str, index: int, own: list[Problem]) -> None:
        for problem in own:
            problems.append(problem._replace(path=(key, index, *problem.path)))

    people, encounters = {}, []
    for index, character in enumerate(data.get("characters", [])):
        own: list[Problem] = []
        people[index + 1] = replace(sheets.build_character(character, house, own), id=index + 1)
        nested("characters", index, own)
    roster = by_name(people.values())
    for index, encounter in enumerate(data.get("encounters", [])):
        own = []
        encounters.append(build_encounter(encounter, roster, sheets, own))
        nested("encounters", index, own)
    warnings = told(problems, data, fatal=False)
    if errors := told(problems, data):
        raise Refusal("\n".join(errors + warnings))
    world: AnyWorld = World(
        name=data.get("name") or " ".join(clean(fallback_name).split())[: limits.NAME] or "Campaign",
        rules=game,
        clock=data.get("clock") or datetime.combine(date.today(), values.MORNING),
        house=house,
        people=people,
        encounters=tuple(encounters),
        last_id=len(people),
    )
    return FileContents(world, warnings)


def _game_of(document: Raw) -> str:
    keys = {key_of(key): value for key, value in document.items()}
    if isinstance(version := keys.get("format"), int):
        save_file.check_format(version)
    game = keys.get("rules", keys.get("regler"))
    if game is None:
        typo = nearest("rules", list(document)[: schema.MOST_ENTRIES])
        choices = listed([f'rules = "{name}"' for name in GAMES], "or")
        raise Refusal(f"it must say {choices} at the top" + (f"; is {quoted(typo)} meant to be rules?" if typo else ""))
    try:
        return str(_RULES.convert(game))
    except Refusal as refusal:
        raise Refusal(f"rules: {refusal}") from None


def document_of(world: AnyWorld) -> Raw:
    sheets = format_of(world.rules)
    document = {
        "name": world.name,
        "rules": world.rules,
        "clock": world.clock,
        **sheets.house_raw(world.house),
        "characters": [sheets.character_raw(p, world.house) for p in by_name(world.people.values()).values()],
        "encounters": [encounter_raw(encounter) for encounter in world.encounters],
    }
    return {key: value for key, value in document.items() if value}
