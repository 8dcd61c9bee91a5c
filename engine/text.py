"""Users' text: making it safe to show, and comparing it the way people mean it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.speech import say, sayable

PLAIN_SIGNS = str.maketrans("−–—‐‑×", "-----x")
"""A table that makes plain signs of the dashes and the times sign that sheets are printed with."""
_JOINED = {"and": sayable("{first} and {last}"), "or": sayable("{first} or {last}")}
_BLANKS = re.compile("[\t\x0b\x0c\x85\xa0\u2028\u2029]")
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "’": "'", '"': "", "“": "", "”": ""})
_BARE = str.maketrans({"æ": "ae", "ø": "o", "ð": "d", "đ": "d", "ł": "l", "þ": "th", "œ": "oe"})


def clean_lines(text: str) -> str:
    """Returns the text in composed form, without anything that a terminal would obey. Line breaks stay."""
    return unicodedata.normalize("NFC", _UNSAFE.sub("", _BLANKS.sub(" ", text)))


def clean(text: str) -> str:
    """Like `clean_lines`, on one line."""
    return clean_lines(text).replace("\n", " ")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Returns what two spellings of one name share: case, accents, spaces and double quotes do not count."""
    lowered = unicodedata.normalize("NFC", text).casefold().translate(_SPELLED_OUT)
    return "".join(without_accents(lowered).replace("_", " ").split())


@lru_cache(maxsize=8192)
def loose_words(text: str) -> tuple[str, ...]:
    """Returns the words as a hurried typist gives them: `Søren O'Leary` is soren, o, leary."""
    return tuple(re.findall(r"[^\W_]+", without_accents(text.casefold().translate(_BARE))))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Returns the choice that the word is most likely a misspelling of."""
    from difflib import get_close_matches  # Only a typo pays for the import.

    by_key = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(word)[:80], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def with_advice(problem: str, advice: str) -> str:
    """Returns a message followed by the advice, if there is any."""
    return say("{problem}; {advice}", problem=problem, advice=advice) if advice else problem


def with_suggestion(problem: str, word: str, choices: Iterable[str]) -> str:
    """Returns a message about an unknown word, followed by the nearest valid one, or else by some valid ones."""
    known = list(dict.fromkeys(choices))
    near = nearest(word, known)
    return with_advice(problem, did_you_mean(near) if near else some_choices(known))


def did_you_mean(word: str) -> str:
    return say("did you mean {word}?", word=word)


def some_choices(choices: Iterable[str]) -> str:
    """Returns advice that names some valid words, or nothing if there are none."""
    known = list(dict.fromkeys(choices))
    return say("try {words}", words=listed(known, "or")) if known else ""


def listed(items: Iterable[str], joint: str = "and", most: int = 6) -> str:
    """Returns `a, b and c`, with the last ones counted if there are more than `most`."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    if len(words) > most:
        words[most - 1 :] = [say("{count} more", count=len(words) - most + 1)]
    return say(_JOINED[joint], first=", ".join(words[:-1]), last=words[-1])


def counted(number: int, noun: str, plural: str = "") -> str:
    """Returns `1 round` or `2 rounds`. It is English, so a sentence for the table uses `say_count` instead."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def quoted(text: str) -> str:
    """Returns someone's input in quotes, short and safe enough to stand in a message."""
    text = clean(text[:400])
    if len(text) > 40:
        text = f"{text[:37]}..."
    return f"'{text}'"


def without_host_paths(text: str, folder: str) -> str:
    """Returns a message with each path below that folder made relative, for a reader who comes by ssh."""
    return text.replace(f"{folder}/", "")


def mentions(text: str, name: str) -> bool:
    """Whether the text has that name in it, as whole words."""
    wanted = " ".join(loose_words(name))
    if not wanted:
        return name in text
    written = " ".join(loose_words.__wrapped__(text))  # The cache is for names, and not for any text.
    return f" {wanted} " in f" {written} "


def plain_number(number: float) -> int | float:
    """Returns a whole number as an int, so that files and JSON have `10` and not `10.0`."""
    return int(number) if number == int(number) else number


def without_quotes(name: str) -> str:
    return re.sub('["“”]', "", name)


def in_quotes(name: str) -> str:
    """Returns a name as a command spells it. Its own quotes are dropped, which matching ignores."""
    return f'"{without_quotes(name)}"'
