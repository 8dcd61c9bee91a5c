"""The file that a GM writes: reading it with all its problems at once, and writing one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves import save_file
from campaigns.sheets import own_rules, schema, values
from campaigns.sheets.decoding import decode, parse_toml, read_bytes
from campaigns.sheets.encounters import build_encounter, by_name, encounter_raw, encounter_table
from campaigns.sheets.games import Games
from campaigns.sheets.roster import outside_the_fight
from campaigns.sheets.schema import Items, Leaf, Problem, Raw, Table, told
from campaigns.sheets.sheet_format import BaseFormat
from campaigns.sheets.values import key_of
from campaigns.translations.catalogs import languages, read_language
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, listed, nearest, quoted, with_advice
from engine.world import ENGLISH, BaseWorld, World

CLOCK = Leaf("The campaign's date and time, like 2012-03-04 22:00", values.moment)
MOST_PROBLEMS = 200
_ALIASES = {
    "navn": "name",
    "regler": "rules",
    "ur": "clock",
    "sprog": "language",
    "språk": "language",
    "personer": "characters",
    "character": "characters",
    "kampe": "encounters",
    "encounter": "encounters",
    "husregler": "options",
    "effect": "effects",
    "effekter": "effects",
    "table": "tables",
    "tabeller": "tables",
}


class _TooMany(Exception):
    """The file has more errors than are worth listing."""


class _Problems(list[Problem]):
    """A list that stops the reading when it is full, since each problem costs a search for the nearest word."""

    errors = 0

    def append(self, problem: Problem) -> None:
        self.errors += problem.fatal
        if self.errors > MOST_PROBLEMS:
            raise _TooMany
        super().append(problem)


class FileContents(NamedTuple):
    """A campaign file as it has been read."""

    world: BaseWorld
    warnings: list[str]
    keys: Raw = {}
    """What the file says, in our spelling."""


def language_key(usual: str = ENGLISH) -> Leaf:
    return Leaf("What the story, the questions and the players' seats are in", read_language, usual, tuple(languages()))


def file_table(sheets: BaseFormat) -> Table:
    """Returns the schema of a whole campaign file."""
    fields: dict[str, schema.Node] = {
        "name": Leaf("The campaign's name", lambda value: values.name(value) if values.text(value) else None),
        "rules": Leaf("The game", lambda value: sheets.game),
        "format": schema.whole("The version of the format", 1, save_file.FORMAT),
        "clock": CLOCK,
        "language": language_key(),
        "options": sheets.options,
        **sheets.gear,
        **own_rules.schema_of(sheets),
        "characters": Items("Characters and templates", sheets.character, most=limits.CHARACTERS),
        "encounters": Items("Prepared fights", encounter_table(sheets)),
    }
    return Table("A campaign", fields, {**_ALIASES, **sheets.gear_aliases})


def new_world(games: Games, name: str, game: str, language: str = ENGLISH) -> BaseWorld:
    document = {"rules": game, "language": language, "options": games.sheets(game).new_options}
    return read_document(games, document, name).world


def read_file(games: Games, path: Path) -> FileContents:
    shown_path = clean(str(path))
    try:
        text = decode(read_bytes(path, unlimited=save_file.is_save))
        return read_text(games, text, path.stem, shown_path)
    except Refusal as refusal:
        raise Refusal("\n".join(f"{shown_path}: {line}" for line in str(refusal).split("\n"))) from None


def read_text(games: Games, text: str, fallback_name: str, source: str) -> FileContents:
    """Reads a campaign file or a save. `source` is what warnings call it."""
    if save_file.is_save(text[:1_000].encode()):
        return FileContents(save_file.loads(text.encode(), games).world, [])
    contents = read_document(games, parse_toml(text), fallback_name)
    return contents._replace(warnings=[f"{source}: {warning}" for warning in contents.warnings])


def read_document(games: Games, document: Raw, fallback_name: str) -> FileContents:
    """Reads the TOML of a campaign file, or refuses with a line for each problem."""
    problems = _Problems()
    try:
        return _read_document(games.sheets(_game_of(games, document)), document, fallback_name, problems)
    except _TooMany:
        raise Refusal("\n".join([*told(problems, None), f"and more; these are the first {MOST_PROBLEMS}"])) from None


@contextmanager
def _problems_under(path: schema.KeyPath, problems: list[Problem]) -> Iterator[list[Problem]]:
    """Gives a list for the problems of one entry, and adds them to the file's own with the entry's path."""
    own: list[Problem] = []
    yield own
    for problem in own:
        problems.append(replace(problem, path=(*path, *problem.path)))


def _read_document(sheets: BaseFormat, document: Raw, fallback_name: str, problems: list[Problem]) -> FileContents:
    data = file_table(sheets).read(document, (), problems) or {}
    house = sheets.build_house(data, problems)
    clock = data.get("clock") or datetime.combine(date.today(), values.MORNING)

    people = {}
    for position, character in enumerate(data.get("characters", [])):
        with _problems_under(("characters", position), problems) as own:
            person = sheets.put_into_play(sheets.build_character(character, house, own), clock)
        people[position + 1] = replace(person, id=position + 1)
    roster = by_name(people.values())
    encounters = []
    for position, encounter in enumerate(data.get("encounters", [])):
        with _problems_under(("encounters", position), problems) as own:
            encounters.append(build_encounter(encounter, roster, sheets, own))
    warnings = told(problems, data, fatal=False)
    if errors := told(problems, data):
        raise Refusal("\n".join(errors + warnings))
    world: BaseWorld = World(
        name=data.get("name") or " ".join(clean(fallback_name).split())[: limits.NAME] or "Campaign",
        rules=sheets.game,
        clock=clock,
        house=house,
        language=data.get("language", ENGLISH),
        people=people,
        encounters=tuple(encounters),
        last_id=len(people),
        effects=own_rules.effects_of(data),
        tables=own_rules.tables_of(data),
    )
    return FileContents(world, warnings, data)


def _game_of(games: Games, document: Raw) -> str:
    keys = {key_of(key): value for key, value in document.items()}
    if isinstance(version := keys.get("format"), int):
        save_file.check_format(version)
    game = keys.get("rules", keys.get("regler"))
    if game is None:
        typo = nearest("rules", list(document)[: schema.MOST_ENTRIES])
        choices = listed([f'rules = "{name}"' for name in games.titles], "or")
        hint = f"is {quoted(typo)} meant to be rules?" if typo else ""
        raise Refusal(with_advice(f"it must say {choices} at the top", hint))
    try:
        return str(schema.choice("The game", games.titles).convert(game))
    except Refusal as refusal:
        raise Refusal(f"rules: {refusal}") from None


def document_of(sheets: BaseFormat, world: BaseWorld) -> Raw:
    """Returns the TOML of a campaign file that holds the world."""
    people = [outside_the_fight(world, person) for person in by_name(world.people.values()).values()]
    document = {
        "name": world.name,
        "rules": world.rules,
        "clock": world.clock,
        "language": "" if world.language == ENGLISH else world.language,
        **sheets.house_raw(world.house),
        **own_rules.raw_of(world),
        "characters": [sheets.character_raw(person, world.house) for person in people],
        "encounters": [encounter_raw(encounter) for encounter in world.encounters],
    }
    return {key: value for key, value in document.items() if value}
