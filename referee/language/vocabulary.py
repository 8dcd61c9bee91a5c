"""Matching typed words to names: any case or accents, with or without spaces, or just the start."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from engine.text import fold, loose_words

T = TypeVar("T", bound=Hashable, covariant=True)


class Spelling(NamedTuple):
    key: str
    breaks: frozenset[int]
    stem: str
    number: str


def _spelling(words: Sequence[str]) -> Spelling:
    key = "".join(words)
    stem = key.rstrip("0123456789")
    return Spelling(key, frozenset(accumulate(map(len, words[:-1]))), stem, key[len(stem) :])


@lru_cache(maxsize=8192)
def _spellings(name: str) -> tuple[Spelling, Spelling]:
    """Strict and loose."""
    return _spelling([fold(word) for word in name.replace("_", " ").split()]), _spelling(loose_words(name))


def _typed(words: Sequence[str]) -> tuple[Spelling, Spelling | None]:
    loose = ["".join(loose_words(word)) for word in words]
    # Without its sign, the modifier in `weasel +1` would become part of the name.
    signed = any("+" in word or word.startswith(("-", "−", "–")) for word in words)
    return _spelling([fold(word) for word in words]), _spelling(loose) if all(loose) and not signed else None


def _fits(typed: Spelling, name: Spelling) -> bool:
    """A space may only be typed where the name has one, or before its number."""
    return typed.breaks <= name.breaks | {len(typed.stem)} if typed.number else typed.breaks <= name.breaks


def _starts(typed: Spelling, name: Spelling) -> bool:
    if not typed.number:
        return name.key.startswith(typed.key) and _fits(typed, name)
    if typed.stem and typed.number == name.number and name.stem.startswith(typed.stem):
        return _fits(typed, name)
    return name.key.startswith(typed.key) and not name.key[len(typed.key) :][:1].isdigit() and _fits(typed, name)


class Match(NamedTuple, Generic[T]):
    length: int
    exact: bool
    candidates: dict[T, str]


class Vocabulary(Generic[T]):
    def __init__(
        self, names: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, T]] = (), starts: bool = True
    ) -> None:
        """Aliases are understood but not offered. Without `starts`, words must be typed in full."""
        self.names = list(names)
        self._all = [*self.names, *aliases]
        self._starts = starts

    @cached_property
    def _by_initial(self) -> list[dict[str, list[tuple[Spelling, str, T]]]]:
        tables: list[dict[str, list[tuple[Spelling, str, T]]]] = [defaultdict(list), defaultdict(list)]
        for name, value in self._all:
            for table, spelling in zip(tables, _spellings(name), strict=True):
                table[spelling.key[:1]].append((spelling, name, value))
        return tables

    @cached_property
    def _most_words(self) -> int:
        """One more than any name has, for a space before its number."""
        return 2 + max((len(spelling.breaks) for name, _ in self._all for spelling in _spellings(name)), default=0)

    def look_up(self, words: Sequence[str], whole: bool = False) -> Match[T] | None:
        """The longest exact match at the front of `words`, or else the longest start. `whole` must use them all."""
        spans = [
            (n, _typed(words[:n]))
            for n in range(min(len(words), self._most_words), 0, -1)
            if not whole or n == len(words)
        ]
        for exact in (True, False) if self._starts else (True,):
            for length, spellings in spans:
                found: dict[T, str] = {}
                for typed, table in zip(spellings, self._by_initial, strict=True):
                    if typed and typed.key and not (exact and found):
                        for name, written, value in table.get(typed.key[0], ()):
                            if (name.key == typed.key and _fits(typed, name)) if exact else _starts(typed, name):
                                found.setdefault(value, written)
                if found:
                    return Match(length, exact, found)
        return None

    def completions(self, words: Sequence[str]) -> list[str]:
        if not words:
            return [name for name, _ in self.names]
        typed = _typed(words)
        return [
            name
            for name, _ in self.names
            if any(
                mine and (_starts(mine, its) or (its.key.startswith(mine.key) and _fits(mine, its)))
                for mine, its in zip(typed, _spellings(name), strict=True)
            )
        ]


@lru_cache(maxsize=256)
def keywords(*words: str) -> Vocabulary[str]:
    return Vocabulary((word, word) for word in words)


def later_words(name: str) -> list[str]:
    """Those after the first that could stand for the whole name."""
    return [word for word in name.split()[1:] if len(word) > 2 and word.isalpha() and word.lower() != "the"]
