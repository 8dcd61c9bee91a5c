"""A form over any table of the schema. What is typed stays text, and is read as a campaign file would be."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from campaigns.sheets.schema import Items, Leaf, Named, Node, Path, Problem, Raw, Table, expanded, put, shown, value_at
from engine.refusal import Refusal
from engine.text import fold

LINE_BREAK = "¶"
FieldPath = Path


class Field(NamedTuple):
    path: Path
    role: Literal["heading", "value", "item", "adder"]
    label: str
    help: str
    text: str = ""
    placeholder: str = ""
    choices: Sequence[str] = ()
    aside: str = ""
    problem: Problem | None = None


class Draft(NamedTuple):
    """What a form holds just now, as it has been read."""

    save: Callable[[], object]
    derived: dict[Path, str]
    """Keyed by path, with an item's folded name in place of its position."""
    asides: dict[Path, str] = {}


class Subject(NamedTuple):
    """What a form is about."""

    title: str
    table: Table
    raw: Raw
    read: Callable[[Raw, list[Problem]], Draft]
    offers: dict[str, Sequence[str]] = {}
    """By list, the names that Tab offers for a new entry."""
    absorb: Callable[[Raw, Raw], bool] = lambda raw, entry: False
    """Given what the form holds and a new entry of a list. True if it has put that into entries that were there."""


def _filled(table: Raw) -> Raw:
    def inner(value: object) -> object:
        return (
            _filled(value) if isinstance(value, dict) else list(map(inner, value)) if isinstance(value, list) else value
        )

    return {key: inner(value) for key, value in table.items() if value != ""}


class Form:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.raw = expanded(subject.table, copy.deepcopy(subject.raw))
        self.opened: Path | None = None
        self._start = copy.deepcopy(self.raw)
        self._read()

    @property
    def changed(self) -> bool:
        def typed(raw: object) -> object:
            return (
                {k: inner for k, v in raw.items() if (inner := typed(v))} if isinstance(raw, dict) else shown(raw or "")
            )

        return bool(typed(self.raw) != typed(self._start))

    def _read(self) -> None:
        self.problems: list[Problem] = []
        self._draft = self.subject.read(_filled(self.raw), self.problems)
        self._derived = self._draft.derived
        self.fields = list(self._table(self.subject.table, ()))

    def set(self, path: Path, text: str) -> None:
        put(self.raw, path, text.replace(LINE_BREAK, "\n"))
        self._read()

    def toggle(self, path: Path) -> None:
        self.opened = None if self.opened == path else path
        self._read()

    def remove(self, path: Path) -> None:
        put(self.raw, path, None)
        self.opened = None
        self._read()

    def add(self, path: Path, text: str) -> Path:
        """Returns where to go on: the new entry if it still needs something, or else the adder again."""
        key = str(path[0])
        node = self.subject.table.fields[key]
        if isinstance(node, Items) and node.shorthand:
            if self.subject.absorb(self.raw, entry := node.shorthand(text)):
                self._read()
                return path
            self.raw.setdefault(key, []).append(entry)
            new: Path = (key, len(self.raw[key]) - 1)
            self._read()
            known = fold(self.raw[key][-1]["name"]) in map(fold, self.subject.offers.get(key, ()))
            if any(problem.path[:2] == new for problem in self.problems) or not (known or len(self.raw[key][-1]) > 1):
                first, leaf = list(node.item.fields.items())[1]
                if isinstance(leaf, Leaf) and leaf.choices:  # What the field shows must be what it holds.
                    put(self.raw, (*new, first), leaf.default)
                self.toggle(new)
                return (*new, "name" if self._problem(new) else first)
            return path
        assert isinstance(node, Named)
        name, _, figure = text.rpartition(" ")
        if not (name and any(char.isdigit() for char in figure)):
            name, figure = text, ""
        name = node.name_for(name)
        name = next((present for present in self.raw.get(key, {}) if fold(present) == fold(name)), name)
        self.set((key, name), figure or shown(value_at(self.raw, (key, name)) or ""))
        return path if figure else (key, name)

    def first_fault(self) -> Field | None:
        problem = next((problem for problem in self.problems if problem.fatal), None)
        if problem is None:
            return None
        if len(problem.path) > 2:
            self.opened = problem.path[:2]
            self._read()
        return next(
            (field for field in self.fields if field.problem == problem), self.fields[0]._replace(problem=problem)
        )

    def save(self) -> None:
        if fault := self.first_fault():
            raise Refusal(f"Not saved. {fault.label}: {fault.problem and fault.problem.message}")
        self._draft.save()

    def _problem(self, path: Path, within: bool = False) -> Problem | None:
        found = [p for p in self.problems if p.path == path or (within and p.path[: len(path)] == path)]
        return max(found, key=lambda problem: problem.fatal, default=None)

    def _table(self, table: Table, path: Path) -> Iterator[Field]:
        in_section = False
        for key, node in table.fields.items():
            if in_section and isinstance(node, Leaf):
                yield Field((*path, key), "heading", "Other", "")
            in_section = not isinstance(node, Leaf)
            yield from self._node(node, (*path, key))

    def _node(self, node: Node, path: Path) -> Iterator[Field]:
        label = str(path[-1]).replace("_", " ")
        if isinstance(node, Leaf):
            yield self._value_field(node, path, label, node.help)
            return
        yield Field(path, "heading", label.capitalize(), node.help)
        if isinstance(node, Table):
            yield from self._table(node, path)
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
            for index, item in enumerate(value_at(self.raw, path) or ()):
                yield from self._item(node, (*path, index), item)
            offers = self.subject.offers.get(str(path[0]), ())
            yield Field(path, "adder", "+ add", node.help, choices=offers, problem=self._problem(path))

    def _item(self, node: Items, path: Path, item: Raw) -> Iterator[Field]:
        opened = self.opened == path
        aside = self._derived.get(self._named(path), "")
        problem = self._problem(path, within=not opened)
        yield Field(path, "item", shown(item.get("name", "")), node.item.help, aside=aside, problem=problem)
        if opened:
            yield from self._table(node.item, path)

    def _named(self, path: Path) -> Path:
        if len(path) < 2 or not isinstance(path[1], int):
            return path
        return (path[0], fold(str(value_at(self.raw, (*path[:2], "name")))), *path[2:])

    def _value_field(self, leaf: Leaf, path: Path, label: str, help: str) -> Field:
        value = value_at(self.raw, path)
        text = "" if value is None else shown(value).replace("\n", LINE_BREAK)
        derived = self._derived.get(self._named(path), "")
        stands_in = len(path) != 2  # Beside a trait it is a consequence; elsewhere, what an empty field comes to.
        placeholder, aside = (derived or leaf.default, "") if stands_in else (leaf.default, derived)
        return Field(
            path,
            "value",
            label,
            help,
            text,
            placeholder,
            leaf.choices,
            self._draft.asides.get(path, aside),
            self._problem(path),
        )
