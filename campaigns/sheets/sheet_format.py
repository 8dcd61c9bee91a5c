"""What a game must tell this layer: the shape of its sheets, and how to read and write them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from msgspec.structs import replace

from campaigns.lexicon.lexicon import SCANDINAVIAN, our_word
from campaigns.sheets import schema, values
from campaigns.sheets.decoding import parse_toml
from campaigns.sheets.effect_text import Anatomy
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import KeyPath, Leaf, Named, Node, Problem, Raw, Table
from campaigns.sheets.values import key_of
from engine.text import fold
from engine.value import Value
from engine.world import DEAD, FOES, PARTY, BaseWorld, Person

P = TypeVar("P", bound=Person)
H = TypeVar("H", bound=Value)


_ALIASES = {
    "navn": "name",
    "character": "name",
    "hold": "side",
    "team": "side",
    "terninger": "dice",
    "skabelon": "template",
    "noter": "notes",
    "note": "notes",
    "egenskaber": "attributes",
    "egenskab": "attributes",
    "attribute": "attributes",
    "færdigheder": "skills",
    "færdighed": "skills",
    "ferdigheter": "skills",
    "egenskaper": "attributes",
    "skill": "skills",
    "sår": "wounds",
    "skade": "wounds",
    "condition": "conditions",
    "tilstande": "conditions",
}
_FROM_THE_SHEET = ("name", "side", "dice", "template", "retired", "notes", "sheet")


def side_name(value: object) -> str:
    name = values.name(value)
    return {PARTY: PARTY, FOES: FOES, "foe": FOES}.get(key_of(name), name.lower())


def character_table(fields: dict[str, Node], aliases: dict[str, str]) -> Table:
    """Returns the schema of a character: the game's own fields, between those that every game has."""
    shared: dict[str, Node] = {
        "name": Leaf("What you will type to mean them", values.name),
        "side": Leaf("party, foes or any other word; a template is on foes unless told", side_name),
        "dice": schema.choice(
            "Who rolls: the app, or the player with real dice at the table", ("app", "table"), {"bord": "table"}
        ),
        "template": schema.flag("A kind, of which fights get numbered copies"),
    }
    last: dict[str, Node] = {
        "conditions": schema.names(
            "What lasts between fights, like dead or lame", lambda value: values.name(value).lower()
        ),
        "retired": schema.flag("Kept, but left out of the party and of fights"),
        "notes": Leaf("Anything to remember", values.text),
    }
    return Table("A character", {**shared, **fields, **last}, {**_ALIASES, **aliases}, required=("name",))


class SheetFormat(ABC, Generic[P, H]):
    """A game's sheets and options, to and from what a GM writes, and the types that its saves hold."""

    game: str
    data: Path
    """The folder of its stock.toml, demo.toml and demo.txt."""
    world_type: type[BaseWorld]
    sheet_type: type[Value]
    unit: str = "m"
    has_cover: bool = False
    conditions: tuple[str, ...] = (DEAD,)
    """Those that the rules know."""
    keys_of_harm: tuple[str, ...] = ("wounds", "conditions")
    """The keys that say what play has done to someone, which a copy of them does without."""
    keys_since: Mapping[str, int] = {"conditions": 2, "magazine": 2, "shape": 2, "crippled": 2}
    """The release that brought each key that the first did not have. To `set`, a start means the oldest key."""
    new_options: Raw = {}
    """What a campaign made in the program starts with. A file that does not mention them has them off."""
    usual_foe: str
    usual_hero: str
    one_line_example: str
    character: Table
    options: Table
    gear: dict[str, Node] = {}
    """Further keys at the top of a campaign file."""
    gear_aliases: dict[str, str] = {}
    _kinds: tuple[H, list[P]] | None = None

    @abstractmethod
    def build_house(self, data: Raw, problems: list[Problem]) -> H:
        """Builds the options and gear from the top of a campaign file, as the schema has read it."""

    @abstractmethod
    def house_raw(self, house: H) -> Raw:
        """Returns the options and gear as a campaign file has them."""

    @abstractmethod
    def build(self, shared: Raw, data: Raw, house: H, problems: list[Problem]) -> P:
        """Builds a person. `shared` holds the fields of every game's people, and paths start at the character."""

    @abstractmethod
    def sheet_raw(self, person: P, house: H) -> Raw:
        """Returns the game's own keys of a character, as a campaign file has them."""

    @abstractmethod
    def outline(self, person: P) -> str:
        """Returns the main figures, in one line."""

    @abstractmethod
    def with_state_of(self, person: P, edited: P) -> P:
        """Returns `person` with the wounds and fate that the GM has written for `edited`."""

    def under_house_rules(self, person: P, house: H) -> P:
        """Returns `person` with what their sheet borrows from the house rules, now that these have changed."""
        return person

    def keeping_state(self, person: P, edited: P) -> P:
        """Returns `person` with whatever of `edited`, besides its sheet, can be taken without undoing play."""
        return person

    @abstractmethod
    def read_figures(self, text: str, house: H) -> Imported:
        """Reads a sheet in one line, without the name: `STY 4 KOO 3 pistol`."""

    @abstractmethod
    def read_foreign(self, text: str, name: str, house: H, keep_dodge: bool) -> list[Imported]:
        """Reads characters from the forms that are this game's own."""

    def read_columns(self, cells: list[Cell], keep_dodge: bool) -> tuple[Imported, list[Cell]]:
        """Returns what a roster's row says in other words than the sheet's keys, and the cells that are left."""
        return Imported({}, []), cells

    def setting(self, person: P, label: str, path: KeyPath, value: str) -> tuple[KeyPath, object]:
        """Returns what `set LABEL VALUE` changes on the sheet."""
        return path, value

    def anatomy(self, person: P | None = None) -> Anatomy:
        """Returns how to read where an effect hurts or heals: on that person, or on anyone."""
        return Anatomy(lambda words: values.name_of("A part", words))

    def guess_label(self, label: str, house: H) -> KeyPath:
        """Returns where a figure under an unknown name most likely goes."""
        return ("skills", label)

    def lasting_conditions(self, person: P) -> list[str]:
        """Returns the conditions that a file lists."""
        return [name for name, rounds in person.conditions.items() if not rounds]

    def put_into_play(self, person: P, clock: datetime) -> P:
        """Returns `person` with whatever follows, at that moment, from the conditions that the GM has written."""
        return person

    def combatant_from_format_1(self, person: Raw, left: Raw) -> Raw:
        """Takes a fighter's part in the fight off its table. `left` is the fight, if they are no longer in it."""
        return {}

    def correct_old_sheet(self, sheet: Raw, house: Raw) -> None:
        """Makes a word count that a save before format 3 kept, but that its rules did not know."""

    def update_stock_from_format_1(self, table: Raw) -> None:
        """Gives the stock items of a sheet or of the house rules what stock has gained since."""

    def stock_as_in_format_1(self, table: Raw) -> None:
        """Takes what stock has gained since format 1 off the stock items of a sheet or of the house rules."""

    @cached_property
    def stock(self) -> Raw:
        return parse_toml((self.data / "stock.toml").read_text("utf-8"))

    @cached_property
    def labels(self) -> dict[str, KeyPath]:
        return schema.labels(self.character)

    @cached_property
    def _paths(self) -> dict[str, KeyPath]:
        return {key_of(label): path for label, path in self.labels.items()}

    def path_for(self, label: str) -> KeyPath | None:
        """Returns where a label's value goes. `skill: Stealth` names a table and a trait of the sheet's own."""
        if path := self._paths.get(key_of(label)):
            return path
        mark = ":" if ":" in label else "."
        head, _, rest = label.replace(mark, " ", 1).strip().partition(" ")
        key = self.character.keys.get(key_of(head), "")
        node = self.character.fields.get(key)
        return (key, rest.strip()) if isinstance(node, Named) and not node.closed and rest.strip() else None

    def read_character(self, raw: object, house: H, problems: list[Problem]) -> P:
        """Reads a character as the GM wrote it."""
        return self.build_character(self.character.read(raw, (), problems) or {}, house, problems)

    def build_character(self, data: Raw, house: H, problems: list[Problem]) -> P:
        """Builds a character that the schema has read."""
        shared = {key: data[key] for key in _FROM_THE_SHEET if key in data}
        defaults = {"name": "", "side": FOES if data.get("template") else PARTY}
        listed = [self._condition(name) for name in data.get("conditions", ())]
        shared["conditions"] = dict.fromkeys([DEAD] if DEAD in listed else listed, 0)
        return self.build({**defaults, **shared}, data, house, problems)

    def _condition(self, written: str) -> str:
        """Returns the rules' name for a condition that is written in Danish or Norwegian, and any other as it is."""
        if written in self.conditions:
            return written
        return our_word("condition", written, self.conditions, SCANDINAVIAN) or written

    def character_raw(self, person: P, house: H) -> Raw:
        shared = {"name": person.name, "side": person.side, "template": person.template}
        shared["dice"] = person.dice if person.dice != "app" else ""
        last = {"conditions": self.lasting_conditions(person), "retired": person.retired, "notes": person.notes}
        raw = {**shared, **self.sheet_raw(person, house), **last}
        # Empty values and `false` are left out, but a zero is a figure.
        return {key: value for key, value in raw.items() if value or type(value) in (int, float)}

    def refit(self, person: P, edited: P, with_state: bool) -> P:
        """Returns `person` with the edited sheet, and if `with_state` with the edited wounds too."""
        fields = {key: getattr(edited, key) for key in _FROM_THE_SHEET}
        refitted = replace(person, **fields)
        return self.with_state_of(refitted, edited) if with_state else self.keeping_state(refitted, edited)

    def stock_kind(self, name: str, house: H) -> P | None:
        return next((kind for kind in self.stock_kinds(house) if fold(kind.name) == fold(name)), None)

    def stock_kinds(self, house: H) -> list[P]:
        if self._kinds is None or self._kinds[0] != house:
            kinds = [self.read_character({**raw, "template": True}, house, []) for raw in self.stock["characters"]]
            self._kinds = house, kinds
        return self._kinds[1]

    @property
    def stock_names(self) -> list[str]:
        return [raw["name"] for raw in self.stock["characters"]]


BaseFormat = SheetFormat[Person, Value]
