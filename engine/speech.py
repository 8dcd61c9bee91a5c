"""Sentences for the table, in the language of whoever is reading.

A sentence is written whole and in English, with named slots, so that a translator can put its words in any order. The
catalog that translates it is set around whatever is done for one reader, and no rule depends on it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Catalog(Protocol):
    """The translations into one language, as `gettext` gives them."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


NAMES = "names"
"""The context in which a catalog is asked for a text with people's names in it."""

_CATALOG: ContextVar[Catalog | None] = ContextVar("catalog", default=None)


@contextmanager
def speaking(catalog: Catalog | None) -> Iterator[None]:
    """Translates what is said within it. With no catalog, that is English."""
    token = _CATALOG.set(catalog)
    try:
        yield
    finally:
        _CATALOG.reset(token)


def sayable(text: str) -> str:
    """Marks a sentence in a table for translation. It is translated when it is given to `say`."""
    return text


def translated(text: str) -> str:
    """Returns the sentence in the reader's language, with its slots still empty."""
    catalog = _CATALOG.get()
    return catalog.gettext(text) if catalog and text else text


def translated_for_count(singular: str, plural: str, count: int) -> str:
    """Returns the form of the sentence that suits the count, with its slots still empty."""
    if catalog := _CATALOG.get():
        return catalog.ngettext(singular, plural, count)
    return singular if count == 1 else plural


def say(text: str, /, **slots: object) -> str:
    """Returns the sentence in the reader's language, with its slots filled."""
    return translated(text).format_map(slots)


def say_count(singular: str, plural: str, count: int, /, **slots: object) -> str:
    """Like `say`, for a sentence whose form depends on a number. That number fills the slot `count`."""
    return translated_for_count(singular, plural, count).format(count=count, **slots)


def term(name: str) -> str:
    """Returns the reader's word for a name in the rules, such as a condition, a body part or a stock weapon.

    A name that the rules do not know, such as one that the GM has made up, stays as it is.
    """
    catalog = _CATALOG.get()
    return catalog.pgettext("term", name) if catalog and name else name


def called(text: str) -> str:
    """Returns a name, or a sentence of the program's, with each stock kind as the reader calls it: Thug 2 is Bølle 2.

    A name that someone has given stays as it is.
    """
    catalog = _CATALOG.get()
    return catalog.pgettext(NAMES, text) if catalog and text else text


def as_typed(command: str, /, **slots: object) -> str:
    """Returns a keyword, or a command for a hint, in words of the reader's that the parser takes too."""
    catalog = _CATALOG.get()
    text = catalog.pgettext("command", command) if catalog else command
    return text.format_map(slots) if slots else text
