"""Looking words up in the lexicons, each of which is read when it is first needed. `en.toml` explains their form."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from pathlib import Path

from msgspec import Struct

from engine.text import fold

SCANDINAVIAN = ("da", "nb")
LANGUAGES = ("en", *SCANDINAVIAN)
_SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})
_BARE = str.maketrans({"æ": "ae", "ø": "o", "å": "a"})
_ALSO_FILED_UNDER = {"a": "æå", "o": "ø"}


class Sense(Struct, frozen=True):
    """One thing that a word can mean: `reven` is the kind Fox."""

    category: str
    meaning: str


def _forms(entry: str) -> Iterator[str]:
    """Returns every form of an entry: `giv/er op` has `giv op` and `giver op`."""
    words = [word.split("/") for word in entry.split()]
    inflected = [[stem, *(stem + ending for ending in endings)] for stem, *endings in words]
    return map(" ".join, product(*inflected))


@cache
def _lexicon(language: str) -> dict[Sense, str]:
    """Returns the entries of each sense, as they are written."""
    categories = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))
    return {
        Sense(category, meaning): entries
        for category, table in categories.items()
        for meaning, entries in table.items()
    }


@lru_cache(maxsize=128)
def _page(language: str, initial: str) -> dict[str, tuple[Sense, ...]]:
    """Returns the senses of each form that begins with a letter. All the forms at once would take megabytes.

    A form that is typed without æ, ø and å never takes another word's place.
    """
    entry = re.compile(rf"(?:^|, *)([{re.escape(initial)}{_ALSO_FILED_UNDER.get(initial, '')}][^,]*)")
    proper: dict[str, tuple[Sense, ...]] = {}
    bare: dict[str, tuple[Sense, ...]] = {}
    for sense, entries in _lexicon(language).items():
        alone = (sense,)
        for form in chain.from_iterable(map(_forms, entry.findall(entries))):
            spelled_out = form.translate(_SPELLED_OUT)
            proper[spelled_out] = proper.get(spelled_out, ()) + alone
            if not form.isascii():
                stripped = form.translate(_BARE)
                bare[stripped] = bare.get(stripped, ()) + alone
    return bare | proper


@lru_cache(maxsize=2048)
def senses(text: str, languages: Sequence[str] = LANGUAGES) -> tuple[Sense, ...]:
    """Returns all that a word, or a phrase of several, can mean."""
    form = " ".join(fold(word) for word in text.replace("-", " ").replace("_", " ").split()).replace("'", "")
    pages = (_page(language, form[0]) for language in languages if form)
    return tuple(dict.fromkeys(sense for page in pages for sense in page.get(form, ())))


def meanings(category: str, text: str, languages: Sequence[str] = LANGUAGES) -> list[str]:
    """Returns what the text can mean in one category, with the likeliest first."""
    return [sense.meaning for sense in senses(text, languages) if sense.category == category]


def our_word(category: str, text: str, ours: Collection[str], languages: Sequence[str] = LANGUAGES) -> str | None:
    """Returns the one of our words that the text stands for, if any. They may be given folded."""
    return next((word for word in meanings(category, text, languages) if word in ours or fold(word) in ours), None)
