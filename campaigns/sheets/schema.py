"""The shape of what a GM writes. One description serves campaign files, forms, spreadsheets and `set`."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct

from campaigns.sheets import values
from campaigns.sheets.values import described, key_of
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, nearest, quoted, with_advice, with_suggestion

KeyPath = tuple[str | int, ...]
"""The keys and positions that lead to a value."""
Raw = dict[str, Any]
"""A table of plain data, keyed as in a campaign file."""
MOST_ENTRIES = 500


class Problem(Struct, frozen=True):
    """What is wrong with one value. One that is not fatal is a warning."""

    path: KeyPath
    message: str
    fatal: bool = True
    is_missing: bool = False
    """That a required value has not been given at all."""


class Node:
    """A part of a schema, which can read the value that stands there."""

    help: str

    def read(self, value: object, path: KeyPath, problems: list[Problem]) -> Any:
        """Returns the value in our words and types. Where it cannot be read, adds a problem and returns None."""
        try:
            return self._read(value, path, problems)
        except Refusal as refusal:
            problems.append(Problem(path, str(refusal)))
            return None

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> Any:
        raise NotImplementedError


def shown(value: object) -> str:
    """Returns a value as the one line of text that reads back to it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        plain = all(isinstance(entry, str) and not set(entry) & set(",;[") for entry in value)
        return ", ".join(value) if plain else json.dumps(value, ensure_ascii=False)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


class Leaf(Node):
    """A single value."""

    def __init__(
        self, help: str, convert: Callable[[object], object], default: str = "", choices: tuple[str, ...] = ()
    ) -> None:
        self.help = help
        self.convert = convert
        self.default = default
        self.choices = choices

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> Any:
        return self.convert(value)


def whole(help: str, low: int, high: int, default: str = "0") -> Leaf:
    return Leaf(help, lambda value: values.whole(value, low, high), default)


def number(help: str, high: int, default: str = "") -> Leaf:
    return Leaf(help, lambda value: values.number(value, 0, high), default)


def flag(help: str, default: str = "no") -> Leaf:
    return Leaf(help, values.flag, default, ("no", "yes"))


def choice(help: str, words: Iterable[str], aliases: Mapping[str, str] = {}) -> Leaf:
    """Returns a leaf that takes one of the words. The first is the default."""
    ours = tuple(words)
    spellings = {**{word: word for word in ours}, **aliases}
    return Leaf(help, lambda value: values.choice(value, spellings), ours[0], ours)


def names(help: str, read: Callable[[object], object] = values.name) -> Leaf:
    return Leaf(help, lambda value: values.list_of(value, lambda each: str(read(each))))


def _entries_of(value: object, example: str) -> Iterable[tuple[str, object]]:
    if not isinstance(value, dict):
        raise Refusal(f"needs a table like {{ {example} = ... }}, not {described(value)}")
    if len(value) > MOST_ENTRIES:
        raise Refusal(f"has more than the limit of {MOST_ENTRIES} keys")
    return value.items()


class Table(Node):
    """A table with fixed keys."""

    def __init__(
        self, help: str, fields: dict[str, Node], aliases: Mapping[str, str] = {}, required: tuple[str, ...] = ()
    ) -> None:
        self.help = help
        self.fields = fields
        self.aliases = aliases
        self.required = required

    @cached_property
    def keys(self) -> dict[str, str]:
        """Our word for each spelling of a key."""
        spellings = {**self.aliases, **{key: key for key in self.fields}}
        return {key_of(word): key for word, key in spellings.items() if key in self.fields}

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> Raw:
        result: Raw = {}
        for written, entry in _entries_of(value, next(iter(self.fields))):
            key = self.keys.get(key_of(written))
            if key is None:
                problems.append(Problem(path, self._unknown(written)))
            elif key in result:
                problems.append(Problem((*path, key), "is given twice, in two spellings"))
            else:
                result[key] = self.fields[key].read(entry, (*path, key), problems)
        problems += [
            Problem((*path, key), "is required", is_missing=True) for key in self.required if key not in result
        ]
        return {key: entry for key, entry in result.items() if entry is not None}

    def _unknown(self, written: str) -> str:
        problem = f"unknown key {quoted(written)}"
        for key, node in self.fields.items():
            if isinstance(node, Table | Named) and key_of(written) in node.keys:
                return with_advice(problem, f"it belongs under {key}")
        return with_suggestion(problem, written, self.fields)


class Named(Node):
    """Figures by name: those in `known`, and unless `closed` any others."""

    def __init__(
        self, help: str, item: Leaf, known: Iterable[str], aliases: Mapping[str, str] = {}, closed: bool = False
    ) -> None:
        self.help = help
        self.item = item
        self.known = tuple(known)
        self.aliases = aliases
        self.closed = closed

    @cached_property
    def keys(self) -> dict[str, str]:
        """Our word for each spelling of a key."""
        spellings = {**self.aliases, **{key: key for key in self.known}}
        return {key_of(word): key for word, key in spellings.items() if key in self.known}

    def name_for(self, written: str) -> str:
        """Returns the key under which a written name is kept, or refuses it."""
        if key := self.keys.get(key_of(written)):
            return key
        if self.closed:
            raise Refusal(with_suggestion(f"unknown key {quoted(written)}", written, self.known))
        return values.name_of(f"the name {quoted(written)}", written)

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> Raw:
        result: Raw = {}
        seen: set[str] = set()
        for written, entry in _entries_of(value, self.known[0] if self.known else "name"):
            try:
                key = self.name_for(written)
            except Refusal as refusal:
                problems.append(Problem(path, str(refusal)))
                continue
            if fold(key) in seen:
                problems.append(Problem((*path, key), "is given twice, in two spellings"))
            seen.add(fold(key))
            near = None if key in self.known else nearest(key, self.known, cutoff=0.8)
            if near:
                warning = f"is kept as a trait of its own; did you mean {near}?"
                problems.append(Problem((*path, key), warning, fatal=False))
            result[key] = self.item.read(entry, (*path, key), problems)
        return {key: entry for key, entry in result.items() if entry is not None}


class Items(Node):
    """A list of tables. `shorthand` turns a plain text entry into one."""

    def __init__(
        self,
        help: str,
        item: Table,
        shorthand: Callable[[str], Raw] | None = None,
        most: int = MOST_ENTRIES,
        unique: bool = True,
    ) -> None:
        self.help = help
        self.item = item
        self.shorthand = shorthand
        self.most = most
        self.unique = unique

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> list[Raw]:
        # An entry that cannot be read stays as an empty table, so that positions match the file's.
        entries = values.entries(value)
        if len(entries) > self.most:
            raise Refusal(f"has more than the limit of {self.most:,} entries")
        result: list[Raw] = []
        seen: set[str] = set()
        for position, entry in enumerate(entries):
            table = self.shorthand(entry[: limits.LINE]) if self.shorthand and isinstance(entry, str) else entry
            result.append(self.item.read(table, (*path, position), problems) or {})
            name = result[-1].get("name")
            if self.unique and name:
                if fold(name) in seen:
                    problems.append(Problem((*path, position, "name"), "is used twice; each needs a name of its own"))
                seen.add(fold(name))
        return result


def labels(table: Table) -> dict[str, KeyPath]:
    """Returns what a spreadsheet's header or a typed command may call each value, such as `STY` or `fate good`."""
    found: dict[str, KeyPath] = {}
    for word, key in _spellings(table.fields, table.aliases):
        node = table.fields[key]
        if not isinstance(node, Table | Named):
            found[word] = (key,)
            continue
        inner_keys = node.fields if isinstance(node, Table) else node.known
        for inner_word, inner_key in _spellings(inner_keys, node.aliases):
            short_label = inner_word if isinstance(node, Named) else f"{inner_word} {word}"
            found.setdefault(short_label, (key, inner_key))
            found[f"{word} {inner_word}"] = (key, inner_key)
    return {label.replace("_", " "): path for label, path in found.items()}


def _spellings(keys: Collection[str], aliases: Mapping[str, str]) -> list[tuple[str, str]]:
    """Returns each word for one of the keys, with that key. The keys' own come first."""
    own = [(key, key) for key in keys]
    return own + [(word, key) for word, key in aliases.items() if key in keys]


def expanded(table: Table, raw: Raw) -> Raw:
    """Writes every shorthand entry of a list as its table, in place, and returns the whole."""
    for key, node in table.fields.items():
        if isinstance(node, Items) and node.shorthand and key in raw:
            raw[key] = [node.shorthand(entry) if isinstance(entry, str) else entry for entry in raw[key]]
    return raw


def value_at(raw: Any, path: KeyPath) -> Any:
    for key in path:
        raw = raw[key] if isinstance(key, int) else (raw or {}).get(key)
    return raw


def put(raw: Raw, path: KeyPath, value: object) -> None:
    """Sets the value at the path. None takes the key out, which brings its default back."""
    parent: Any = raw
    for key in path[:-1]:
        parent = parent[key] if isinstance(key, int) else parent.setdefault(key, {})
    if value is not None:
        parent[path[-1]] = value
    elif isinstance(path[-1], int) or path[-1] in parent:
        parent.pop(path[-1])


def location_of(path: KeyPath, data: Any) -> str:
    """Returns a path in words: `("characters", 0, "skills", "melee")` is `character Anna, skills.melee`."""
    phrases: list[str] = []
    keys: list[str] = []
    for key in path:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) else None
            noun = ".".join(keys).removesuffix("s")
            name = (data or {}).get("name") or f"number {key + 1}"
            phrases.append(f"{noun} {name}")
            keys = []
        else:
            data = data.get(key) if isinstance(data, dict) else None
            keys.append(key)
    if keys:
        phrases.append(".".join(keys))
    return ", ".join(phrases)


def told(problems: Iterable[Problem], data: Any, fatal: bool = True) -> list[str]:
    """Returns a line for each error, or else for each warning, with its location."""
    lines = []
    for problem in problems:
        if problem.fatal == fatal:
            location = location_of(problem.path, data)
            lines.append(f"{location}: {problem.message}" if location else problem.message)
    return lines
