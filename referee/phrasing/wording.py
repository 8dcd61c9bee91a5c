"""A line as people put it, cut into words, with all that the lexicons say of each."""

import re
from typing import NamedTuple

from campaigns.lexicon.lexicon import Sense, senses
from engine.text import PLAIN_SIGNS

_LONGEST_PHRASE = 5
_WORD = re.compile(
    r"""
    (?P<skipped>['’]s\b | (?<=[sxz])['’](?=\s) | (?<=[^\W\d])-(?=[^\W\d]) | (?<=\b(?:nr|no|vs))\. | [.!]+\s*$)
    | ["“”](?P<quoted>[^"“”]+)["“”]
    | (?P<dice>\b(?:\d{1,3}d6?|d6)(?:[+-]\d{1,3})?\b)
    | (?P<figure>[0-9]{1,9}(?:[.,][0-9]{1,3})?)
    | (?P<letters>[^\W\d]+(?:['’](?!s\b)[^\W\d]+)?)
    | (?P<sign>\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OF_ONESELF = re.compile(r" [md]([ei]g)\b", re.IGNORECASE)
SIGNS = {
    "+": ("plus",),
    "-": ("minus",),
    "?": ("question_mark",),
    "%": ("percent",),
    "&": ("and",),
    "#": ("numbered",),
    ",": ("comma", "filler"),
    ":": ("filler",),
    "(": ("filler",),
    ")": ("filler",),
}


def _of_another(phrase: str) -> str:
    """Returns `reiser meg` as `reiser seg`, which is how the lexicons have it."""
    return _OF_ONESELF.sub(r" s\1", phrase)


class Word(NamedTuple):
    """A word, a figure, some dice, a sign or something in quotes, with where it stands in the line."""

    text: str
    shape: str
    start: int
    end: int


class Wording:
    """The words of one line. A position is an index among them."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.words = [
            Word(match[match.lastgroup], match.lastgroup, match.start(), match.end())
            for match in _WORD.finditer(line.translate(PLAIN_SIGNS))
            if match.lastgroup and match.lastgroup != "skipped"
        ]
        self._senses = [self._look_up(at) for at in range(len(self.words))]
        self.meanings = {sense.meaning for found in self._senses for _, sense in found}
        """All that anything in the line can mean."""

    def _look_up(self, at: int) -> list[tuple[int, Sense]]:
        word = self.words[at]
        if word.shape == "sign":
            return [(at + 1, Sense("word", meaning)) for meaning in SIGNS.get(word.text, ())]
        texts = ((end, each) for end, text in self.phrases(at) for each in dict.fromkeys((text, _of_another(text))))
        return [(end, sense) for end, text in texts for sense in senses(text)]

    def phrases(self, at: int) -> list[tuple[int, str]]:
        """Returns the runs of plain words that begin there, shortest first, each with the position after it."""
        runs = []
        texts = []
        for word in self.words[at : at + _LONGEST_PHRASE]:
            if word.shape != "letters":
                break
            texts.append(word.text)
            runs.append((at + len(texts), " ".join(texts)))
        return runs

    def senses_at(self, at: int) -> list[tuple[int, Sense]]:
        """Returns the senses of whatever begins there, each with the position after it."""
        return self._senses[at] if 0 <= at < len(self.words) else []

    def in_category(self, category: str, at: int) -> list[tuple[int, str]]:
        return [(end, sense.meaning) for end, sense in self.senses_at(at) if sense.category == category]

    def ends_of(self, meaning: str, at: int) -> list[int]:
        """Returns the positions after whatever begins there and has that meaning."""
        return [end for end, sense in self.senses_at(at) if sense.meaning == meaning]

    def is_in_a_lexicon(self, at: int) -> bool:
        return any(end == at + 1 for end, _ in self.senses_at(at))

    def shape(self, at: int) -> str:
        return self.words[at].shape if at < len(self.words) else ""

    def past_fillers(self, at: int) -> list[int]:
        """Returns that position, and each that can be reached from it by skipping words such as `the`."""
        positions = [at]
        for position in positions:
            positions += [end for end in self.ends_of("filler", position) if end not in positions]
        return positions

    def numbers(self, at: int) -> list[tuple[int, str]]:
        """Returns the number that stands there in figures or in words."""
        if self.shape(at) == "figure":
            return [(at + 1, self.words[at].text)]
        return self.in_category("number", at)
