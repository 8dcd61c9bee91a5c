"""Matching typed words to names: any case or accents, with or without spaces, or just the start."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from engine.text import fold, loose_words

T = TypeVar("T", bound=Hashable, covariant=True)


class Spelling(Struct, frozen=True):
    """Some words in a form that can be compared. `Thug 12` has the key thug12, the stem thug and the number 12."""

    key: str
    breaks: frozenset[int]
    """Where in the key one word ends and the next begins."""
    stem: str
    number: str


class Spellings(NamedTuple):
    """The two ways to compare some words: by every letter and sign, and as a hurried typist gives them."""

    strict: Spelling
    loose: Spelling


@lru_cache(maxsize=256)
def _breaks(*lengths: int) -> frozenset[int]:
    """Returns where words of those lengths end. Sets are large, so names share them."""
    return frozenset(accumulate(lengths))


def _spelling(words: Sequence[str]) -> Spelling:
    key = "".join(words)
    stem = key.rstrip("0123456789")
    return Spelling(key, _breaks(*map(len, words[:-1])), stem, key[len(stem) :])


@lru_cache(maxsize=8192)
def _of_name(name: str) -> Spellings:
    strict = [fold(word) for word in name.replace("_", " ").split()]
    return Spellings(_spelling(strict), _spelling(loose_words(name)))


@lru_cache(maxsize=1024)
def _of_typed(words: tuple[str, ...]) -> Spellings:
    loose = ["".join(loose_words(word)) for word in words]
    # Without its sign, the modifier in `weasel +1` would become part of the name.
    has_a_sign = any("+" in word or word.startswith(("-", "−", "–")) for word in words)
    if has_a_sign or not all(loose):
        loose = []
    return Spellings(_spelling([fold(word) for word in words]), _spelling(loose))


def _has_its_spaces(typed: Spelling, name: Spelling) -> bool:
    """Whether spaces are typed only where the name has one, or before its number."""
    if typed.number:
        return typed.breaks <= name.breaks | {len(typed.stem)}
    return typed.breaks <= name.breaks


def _is_whole(typed: Spelling, name: Spelling) -> bool:
    return name.key == typed.key and _has_its_spaces(typed, name)


def _is_begun(typed: Spelling, name: Spelling) -> bool:
    return name.key.startswith(typed.key) and _has_its_spaces(typed, name)


def _is_short_for(typed: Spelling, name: Spelling) -> bool:
    """Whether it is the name's start. A number must be whole: `t2` will do for Thug 2, but `thug1` is never Thug 10."""
    if not typed.number:
        return _is_begun(typed, name)
    if typed.stem and typed.number == name.number and name.stem.startswith(typed.stem):
        return _has_its_spaces(typed, name)
    cuts_a_number = name.key[len(typed.key) :][:1].isdigit()
    return _is_begun(typed, name) and not cuts_a_number


class Match(Struct, Generic[T], frozen=True):
    """What some typed words could mean."""

    length: int
    """How many words it takes."""
    exact: bool
    candidates: dict[T, str]
    """Each meaning, with its name as it is written."""


class Vocabulary(Generic[T]):
    """Names that can be typed, each with its meaning."""

    def __init__(
        self, names: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, T]] = (), starts: bool = True
    ) -> None:
        """Aliases are understood but not offered. Without `starts`, words must be typed in full."""
        self.names = list(names)
        self.every_name = [*self.names, *aliases]
        self._starts = starts

    @cached_property
    def _by_initial(self) -> list[dict[str, list[tuple[Spelling, str, T]]]]:
        """An index of the strict spellings, and one of the loose."""
        indexes: list[dict[str, list[tuple[Spelling, str, T]]]] = [defaultdict(list), defaultdict(list)]
        for name, value in self.every_name:
            for index, spelling in zip(indexes, _of_name(name), strict=True):
                index[spelling.key[:1]].append((spelling, name, value))
        return indexes

    @cached_property
    def _most_words(self) -> int:
        """One more than any name has, for a space before its number."""
        most_breaks = max(
            (len(spelling.breaks) for name, _ in self.every_name for spelling in _of_name(name)), default=0
        )
        return most_breaks + 2

    def look_up(self, words: Sequence[str], whole: bool = False) -> Match[T] | None:
        """Returns the longest exact match at the front of `words`, or else the longest start. `whole` takes all."""
        lengths = range(min(len(words), self._most_words), 0, -1)
        fronts = {length: _of_typed(tuple(words[:length])) for length in lengths if not whole or length == len(words)}
        for length, typed in fronts.items():
            if found := self._find(typed, _is_whole, strict_first=True):
                return Match(length, exact=True, candidates=found)
        for length, typed in fronts.items():
            if self._starts and (found := self._find(typed, _is_short_for, strict_first=False)):
                return Match(length, exact=False, candidates=found)
        return None

    def _find(self, typed: Spellings, fits: Callable[[Spelling, Spelling], bool], strict_first: bool) -> dict[T, str]:
        found: dict[T, str] = {}
        for spelling, index in zip(typed, self._by_initial, strict=True):
            for name, written, value in index.get(spelling.key[0], ()) if spelling.key else ():
                if fits(spelling, name):
                    found.setdefault(value, written)
            if found and strict_first:
                break
        return found

    def completions(self, words: Sequence[str]) -> list[str]:
        """Returns the offered names that those words could be the beginning of."""
        if not words:
            return [name for name, _ in self.names]
        typed = _of_typed(tuple(words))
        return [name for name, _ in self.names if _could_become(typed, _of_name(name))]


def _could_become(typed: Spellings, name: Spellings) -> bool:
    if _is_short_for(typed.strict, name.strict) or _is_begun(typed.strict, name.strict):
        return True
    return bool(typed.loose.key) and (_is_short_for(typed.loose, name.loose) or _is_begun(typed.loose, name.loose))


@lru_cache(maxsize=256)
def keywords(*words: str) -> Vocabulary[str]:
    """Returns a vocabulary in which each word means itself."""
    return Vocabulary((word, word) for word in words)


def later_words(name: str) -> list[str]:
    """Returns the words of a name, after the first, that could stand for all of it."""
    return [word for word in name.split()[1:] if len(word) > 2 and word.isalpha() and word.lower() != "the"]
