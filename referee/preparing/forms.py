"""A form over any table of the schema. What is typed stays text, and is read as a campaign file would be."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from campaigns.lexicon.lexicon import our_word
from campaigns.sheets.schema import (
    Items,
    KeyPath,
    Leaf,
    Named,
    Node,
    Problem,
    Raw,
    Table,
    expanded,
    put,
    shown,
    value_at,
)
from engine.refusal import Refusal
from engine.text import fold

LINE_BREAK = "¶"
FieldPath = KeyPath


class Field(NamedTuple):
    """One row of a form."""

    path: KeyPath
    role: Literal["heading", "value", "item", "adder"]
    label: str
    help: str
    text: str = ""
    placeholder: str = ""
    choices: Sequence[str] = ()
    aside: str = ""
    problem: Problem | None = None


class FormReading(NamedTuple):
    """What a form holds just now, as it has been read."""

    save: Callable[[], object]
    derived: dict[KeyPath, str]
    """Keyed by path, with an item's folded name in place of its position."""
    asides: dict[KeyPath, str] = {}


class Subject(NamedTuple):
    """What a form is about."""

    title: str
    table: Table
    raw: Raw
    read: Callable[[Raw, list[Problem]], FormReading]
    offers: dict[str, Sequence[str]] = {}
    """By list, the names that Tab offers for a new entry."""
    absorb: Callable[[Raw, Raw], bool] = lambda raw, entry: False
    """Given what the form holds and a new entry of a list. True if it has put that into entries that were there."""
    first: KeyPath = ()
    """The field that the form opens at, if that is not its top one."""


def _filled(value: Any) -> Any:
    """Returns a copy without the fields that were left empty."""
    if isinstance(value, dict):
        return {key: _filled(inner) for key, inner in value.items() if inner != ""}
    if isinstance(value, list):
        return [_filled(entry) for entry in value]
    return value


def _as_typed(value: object) -> object:
    """Returns the value as the text of its fields, so that `3` and `"3"` compare equal."""
    if not isinstance(value, dict):
        return shown(value or "")
    fields = {key: _as_typed(inner) for key, inner in value.items()}
    return {key: text for key, text in fields.items() if text}


class Form:
    """What has been typed into a form, and the fields that show it."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.raw = expanded(subject.table, copy.deepcopy(subject.raw))
        self.opened: KeyPath | None = None
        self._start = copy.deepcopy(self.raw)
        self._read()

    @property
    def changed(self) -> bool:
        return _as_typed(self.raw) != _as_typed(self._start)

    def _read(self) -> None:
        self.problems: list[Problem] = []
        self._interpretation = self.subject.read(_filled(self.raw), self.problems)
        self.fields = list(self._table_fields(self.subject.table, ()))

    def set(self, path: KeyPath, text: str) -> None:
        put(self.raw, path, text.replace(LINE_BREAK, "\n"))
        self._read()

    def toggle(self, path: KeyPath) -> None:
        """Opens an entry of a list, or closes it."""
        self.opened = None if self.opened == path else path
        self._read()

    def remove(self, path: KeyPath) -> None:
        put(self.raw, path, None)
        self.opened = None
        self._read()

    def add(self, path: KeyPath, text: str) -> KeyPath:
        """Adds an entry to a list or a trait to a table.

        Returns where to go on: the new entry if it still needs something, or else the adder again.
        """
        node = self.subject.table.fields[str(path[0])]
        if isinstance(node, Items):
            return self._add_entry(node, path, text)
        assert isinstance(node, Named)
        return self._add_trait(node, path, text)

    def _add_entry(self, node: Items, adder: KeyPath, text: str) -> KeyPath:
        assert node.shorthand
        key = str(adder[0])
        entry = node.shorthand(text)
        offers = self.subject.offers.get(key, ())
        entry["name"] = _as_offered(entry["name"], offers)
        if self.subject.absorb(self.raw, entry):
            self._read()
            return adder
        self.raw.setdefault(key, []).append(entry)
        self._read()
        new: KeyPath = (key, len(self.raw[key]) - 1)
        is_offered = fold(entry["name"]) in map(fold, offers)
        has_figures = len(entry) > 1
        if (is_offered or has_figures) and not self._problem(new, within=True):
            return adder
        after_the_name, leaf = list(node.item.fields.items())[1]
        if isinstance(leaf, Leaf) and leaf.choices:  # What the field shows must be what it holds.
            put(self.raw, (*new, after_the_name), leaf.default)
        self.toggle(new)
        return (*new, "name" if self._problem(new) else after_the_name)

    def _add_trait(self, node: Named, adder: KeyPath, text: str) -> KeyPath:
        key = str(adder[0])
        name, _, figure = text.rpartition(" ")
        if not (name and any(char.isdigit() for char in figure)):
            name = text
            figure = ""
        name = node.name_for(name)
        name = next((present for present in self.raw.get(key, {}) if fold(present) == fold(name)), name)
        self.set((key, name), figure or shown(value_at(self.raw, (key, name)) or ""))
        return adder if figure else (key, name)

    def first_fault(self) -> Field | None:
        """Returns the field of the first error, and opens the entry that it is in."""
        problem = next((problem for problem in self.problems if problem.fatal), None)
        if problem is None:
            return None
        if len(problem.path) > 2:
            self.opened = problem.path[:2]
            self._read()
        for field in self.fields:
            if field.problem == problem:
                return field
        return self.fields[0]._replace(problem=problem)

    def save(self) -> None:
        if fault := self.first_fault():
            raise Refusal(f"Not saved. {fault.label}: {fault.problem and fault.problem.message}")
        self._interpretation.save()

    def _problem(self, path: KeyPath, within: bool = False) -> Problem | None:
        """Returns the worst problem at the path, or with `within` also under it."""
        if within:
            found = [problem for problem in self.problems if problem.path[: len(path)] == path]
        else:
            found = [problem for problem in self.problems if problem.path == path]
        return max(found, key=lambda problem: problem.fatal, default=None)

    def _table_fields(self, table: Table, path: KeyPath) -> Iterator[Field]:
        in_section = False
        for key, node in table.fields.items():
            if in_section and isinstance(node, Leaf):
                yield Field((*path, key), "heading", "Other", "")
            in_section = not isinstance(node, Leaf)
            yield from self._node_fields(node, (*path, key))

    def _node_fields(self, node: Node, path: KeyPath) -> Iterator[Field]:
        label = str(path[-1]).replace("_", " ")
        if isinstance(node, Leaf):
            yield self._value_field(node, path, label, node.help)
            return
        yield Field(path, "heading", label.capitalize(), node.help)
        if isinstance(node, Table):
            yield from self._table_fields(node, path)
        elif isinstance(node, Named):
            for name in dict.fromkeys((*node.known, *(value_at(self.raw, path) or ()))):
                yield self._value_field(
                    node.item, (*path, name), name.replace("_", " "), f"{node.help}. {node.item.help}"
                )
            if not node.closed:
                yield Field(
                    path, "adder", "+ add", "Type a name and its figure, then Enter", problem=self._problem(path)
                )
        elif isinstance(node, Items):
            for position, item in enumerate(value_at(self.raw, path) or ()):
                yield from self._item_fields(node, (*path, position), item)
            offers = self.subject.offers.get(str(path[0]), ())
            yield Field(path, "adder", "+ add", node.help, choices=offers, problem=self._problem(path))

    def _item_fields(self, node: Items, path: KeyPath, item: Raw) -> Iterator[Field]:
        opened = self.opened == path
        aside = self._interpretation.derived.get(self._named(path), "")
        problem = self._problem(path, within=not opened)
        yield Field(path, "item", shown(item.get("name", "")), node.item.help, aside=aside, problem=problem)
        if opened:
            yield from self._table_fields(node.item, path)

    def _named(self, path: KeyPath) -> KeyPath:
        """Returns the path with an entry's folded name in place of its position."""
        if len(path) < 2 or not isinstance(path[1], int):
            return path
        return (path[0], fold(str(value_at(self.raw, (*path[:2], "name")))), *path[2:])

    def _value_field(self, leaf: Leaf, path: KeyPath, label: str, help: str) -> Field:
        value = value_at(self.raw, path)
        text = "" if value is None else shown(value).replace("\n", LINE_BREAK)
        derived = self._interpretation.derived.get(self._named(path), "")
        if len(path) == 2:  # Beside a trait, what is derived is a consequence of it.
            placeholder = leaf.default
            aside = derived
        else:  # Elsewhere, it is what an empty field comes to.
            placeholder = derived or leaf.default
            aside = ""
        return Field(
            path,
            "value",
            label,
            help,
            text,
            placeholder,
            leaf.choices,
            self._interpretation.asides.get(path, aside),
            self._problem(path),
        )


def _as_offered(name: str, offers: Iterable[str]) -> str:
    """Returns the name on offer that a word like `kniv` or `bøller` stands for, or else the word itself."""
    by_key = {fold(offer): offer for offer in offers}
    if fold(name) in by_key:
        return name
    words = (our_word(category, name, by_key) for category in ("weapon", "armor", "kind", "kinds"))
    return next((by_key[fold(word)] for word in words if word), name)
