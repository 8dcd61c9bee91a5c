"""What a game must tell this layer: the shape of its sheets, and how to read and write them."""

from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path as FilePath
from typing import Any, Generic

from msgspec.structs import replace

from campaigns.sheets import schema, values
from campaigns.sheets.decoding import parse_toml
from campaigns.sheets.games import FOLDERS, part_of
from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Leaf, Named, Node, Path, Problem, Raw, Table
from campaigns.sheets.values import key_of
from engine.text import fold
from engine.world import FOES, PARTY, H, P


def data_of(game: str) -> FilePath:
    return FilePath(__file__).parents[2] / "games" / FOLDERS[game] / "data"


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
    "skill": "skills",
    "sår": "wounds",
    "skade": "wounds",
}
_FROM_THE_SHEET = ("name", "side", "dice", "template", "retired", "notes", "sheet")


def side_name(value: Any) -> str:
    name = values.name(value)
    return {PARTY: PARTY, FOES: FOES, "foe": FOES}.get(key_of(name), name.lower())


def character_table(fields: dict[str, Node], aliases: dict[str, str]) -> Table:
    shared: dict[str, Node] = {
        "name": Leaf("What you will type to mean them", values.name),
        "side": Leaf("party, foes or any other word; a template is on foes unless told", side_name),
        "dice": schema.choice(
            "Who rolls: the app, or the player with real dice at the table", ("app", "table"), {"bord": "table"}
        ),
        "template": schema.flag("A kind, of which fights get numbered copies"),
    }
    last: dict[str, Node] = {
        "retired": schema.flag("Kept, but left out of the party and of fights"),
        "notes": Leaf("Anything to remember", values.text),
    }
    return Table("A character", {**shared, **fields, **last}, {**_ALIASES, **aliases}, required=("name",))


class SheetFormat(ABC, Generic[P, H]):
    game: str
    world_type: Any
    sheet_type: Any
    usual_foe: str
    usual_hero: str
    one_line_example: str
    character: Table
    options: Table
    gear: dict[str, Node] = {}
    """Further keys at the top of a campaign file."""
    gear_aliases: dict[str, str] = {}

    @abstractmethod
    def build_house(self, data: Raw, problems: list[Problem]) -> H:
        """From the top of a campaign file, as the schema has read it."""

    @abstractmethod
    def house_raw(self, house: H) -> Raw: ...

    @abstractmethod
    def build(self, shared: Raw, data: Raw, house: H, problems: list[Problem]) -> P:
        """`shared` holds the fields that every game's people have. Paths in problems start at the character."""

    @abstractmethod
    def sheet_raw(self, person: P, house: H) -> Raw: ...

    @abstractmethod
    def outline(self, person: P) -> str:
        """The main figures, in one line."""

    @abstractmethod
    def with_state_of(self, person: P, edited: P) -> P:
        """`person` with the wounds and fate that the GM has written for `edited`."""

    def keeping_state(self, person: P, edited: P) -> P:
        """`person` with whatever of `edited`, besides its sheet, can be taken without undoing play."""
        return person

    @abstractmethod
    def read_figures(self, text: str, house: H) -> Imported:
        """A sheet in one line, without the name: `STY 4 KOO 3 pistol`."""

    @abstractmethod
    def read_foreign(self, text: str, name: str, house: H, keep_dodge: bool) -> list[Imported]:
        """Characters from the forms that are this game's own."""

    def setting(self, person: P, label: str, path: Path, value: str) -> tuple[Path, Any]:
        """What `set LABEL VALUE` changes on the sheet."""
        return path, value

    def guess_label(self, label: str, house: H) -> Path:
        """Where a figure under an unknown name most likely goes."""
        return ("skills", label)

    @cached_property
    def stock(self) -> Raw:
        return parse_toml((data_of(self.game) / "stock.toml").read_text("utf-8"))

    @cached_property
    def labels(self) -> dict[str, Path]:
        return schema.labels(self.character)

    @cached_property
    def _paths(self) -> dict[str, Path]:
        return {key_of(label): path for label, path in self.labels.items()}

    def path_for(self, label: str) -> Path | None:
        """Also for `skill: Stealth`, which names the table and a trait of the sheet's own."""
        if path := self._paths.get(key_of(label)):
            return path
        head, _, rest = label.replace(":", " ", 1).replace(".", " ", ":" not in label).strip().partition(" ")
        key = self.character.keys.get(key_of(head), "")
        node = self.character.fields.get(key)
        return (key, rest.strip()) if isinstance(node, Named) and not node.closed and rest.strip() else None

    def read_character(self, raw: Any, house: H, problems: list[Problem]) -> P:
        return self.build_character(self.character.read(raw, (), problems) or {}, house, problems)

    def build_character(self, data: Raw, house: H, problems: list[Problem]) -> P:
        shared = {key: data[key] for key in _FROM_THE_SHEET if key in data}
        defaults = {"name": "", "side": FOES if data.get("template") else PARTY}
        return self.build({**defaults, **shared}, data, house, problems)

    def character_raw(self, person: P, house: H) -> Raw:
        shared = {"name": person.name, "side": person.own_side or person.side, "template": person.template}
        shared["dice"] = person.dice if person.dice != "app" else ""
        raw = {**shared, **self.sheet_raw(person, house), "retired": person.retired, "notes": person.notes}
        return {key: value for key, value in raw.items() if value or type(value) in (int, float)}

    def refit(self, person: P, edited: P, with_state: bool) -> P:
        fields = {key: getattr(edited, key) for key in _FROM_THE_SHEET}
        if person.own_side:
            lent = edited.side == person.own_side
            fields.update(side=person.side if lent else edited.side, own_side=person.own_side if lent else "")
        refitted = replace(person, **fields)
        return self.with_state_of(refitted, edited) if with_state else self.keeping_state(refitted, edited)

    def stock_kind(self, name: str, house: H) -> P | None:
        for raw in self.stock["characters"]:
            if fold(raw["name"]) == fold(name):
                return self.read_character({**raw, "template": True}, house, [])
        return None

    @property
    def stock_names(self) -> list[str]:
        return [raw["name"] for raw in self.stock["characters"]]


AnyFormat = SheetFormat[Any, Any]


def format_of(game: str) -> AnyFormat:
    sheet_format: AnyFormat = part_of("campaigns", game)
    return sheet_format
