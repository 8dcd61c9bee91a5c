"""Looking words up in the lexicons, each of which is read when it is first needed. `en.toml` explains their form."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from pathlib import Path
from sys import intern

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
def _lexicon(language: str) -> list[tuple[Sense, str]]:
    """Returns each sense with its entries, as they are written."""
    categories = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))
    return [
        (Sense(category, intern(meaning)), entries)
        for category, table in categories.items()
        for meaning, entries in table.items()
    ]


@lru_cache(maxsize=128)
def _page(language: str, initial: str) -> tuple[str, str]:
    """Returns the forms that begin with a letter: spelled out, and as they are typed without æ, ø and å.

    Each is a text with a line `FORM=NUMBER` for each sense of a form. Dictionaries would take ten times the memory.
    """
    entry = re.compile(rf"(?:^|, *)([{re.escape(initial)}{_ALSO_FILED_UNDER.get(initial, '')}][^,]*)")
    proper = []
    bare = []
    for number, (_, entries) in enumerate(_lexicon(language)):
        for form in chain.from_iterable(map(_forms, entry.findall(entries))):
            proper.append(f"\n{form.translate(_SPELLED_OUT)}={number}")
            if not form.isascii():
                bare.append(f"\n{form.translate(_BARE)}={number}")
    return "".join(proper), "".join(bare)


def _senses_in(language: str, form: str) -> list[Sense]:
    """Looks a folded form up. One that is typed without æ, ø and å never takes another word's place."""
    for text in _page(language, form[0]):
        if found := text.split(f"\n{form}=")[1:]:
            return [_lexicon(language)[int(rest.partition("\n")[0])][0] for rest in found]
    return []


@lru_cache(maxsize=2048)
def senses(text: str, languages: Sequence[str] = LANGUAGES) -> tuple[Sense, ...]:
    """Returns all that a word, or a phrase of several, can mean."""
    form = " ".join(fold(word) for word in text.replace("-", " ").replace("_", " ").split()).replace("'", "")
    return tuple(dict.fromkeys(sense for language in languages if form for sense in _senses_in(language, form)))


def meanings(category: str, text: str, languages: Sequence[str] = LANGUAGES) -> list[str]:
    """Returns what the text can mean in one category, with the likeliest first."""
    return [sense.meaning for sense in senses(text, languages) if sense.category == category]


def our_word(category: str, text: str, ours: Collection[str], languages: Sequence[str] = LANGUAGES) -> str | None:
    """Returns the one of our words that the text stands for, if any. They may be given folded."""
    return next((word for word in meanings(category, text, languages) if word in ours or fold(word) in ours), None)
