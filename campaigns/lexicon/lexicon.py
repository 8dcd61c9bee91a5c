"""Looking words up in the lexicons, each of which is read when it is first needed. `en.toml` explains their form."""

import tomllib
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from engine.text import fold

SCANDINAVIAN = ("da", "nb")
LANGUAGES = ("en", *SCANDINAVIAN)
_SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})
_BARE = str.maketrans({"æ": "ae", "ø": "o", "å": "a"})


class Sense(NamedTuple):
    """One thing that a word can mean: `reven` is the kind Fox."""

    category: str
    meaning: str


def _forms(entries: str) -> Iterator[str]:
    """Yields every form of some entries: `giv/er op, nej` has `giv op`, `giver op` and `nej`."""
    for entry in entries.split(","):
        words = [word.split("/") for word in entry.split()]
        inflected = [[stem, *(stem + ending for ending in endings)] for stem, *endings in words]
        yield from map(" ".join, product(*inflected))


@cache
def _lexicon(language: str) -> dict[str, list[Sense]]:
    """Returns the senses of each form. One that is typed without æ, ø and å never takes another word's place."""
    categories = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))
    proper: dict[str, list[Sense]] = {}
    bare: dict[str, list[Sense]] = {}
    for category, meanings in categories.items():
        for meaning, entries in meanings.items():
            sense = Sense(category, meaning)
            for form in _forms(entries):
                if form.isascii():
                    proper.setdefault(form, []).append(sense)
                else:
                    proper.setdefault(form.translate(_SPELLED_OUT), []).append(sense)
                    bare.setdefault(form.translate(_BARE), []).append(sense)
    return bare | proper


@lru_cache(maxsize=2048)
def senses(text: str, languages: Sequence[str] = LANGUAGES) -> tuple[Sense, ...]:
    """Returns all that a word, or a phrase of several, can mean."""
    form = " ".join(fold(word) for word in text.replace("-", " ").replace("_", " ").split()).replace("'", "")
    return tuple(dict.fromkeys(sense for language in languages for sense in _lexicon(language).get(form, ())))


def meanings(category: str, text: str, languages: Sequence[str] = LANGUAGES) -> list[str]:
    """Returns what the text can mean in one category, with the likeliest first."""
    return [sense.meaning for sense in senses(text, languages) if sense.category == category]


def our_word(category: str, text: str, ours: Collection[str], languages: Sequence[str] = LANGUAGES) -> str | None:
    """Returns the one of our words that the text stands for, if any. They may be given folded."""
    return next((word for word in meanings(category, text, languages) if word in ours or fold(word) in ours), None)
