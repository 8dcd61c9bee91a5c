"""A cursor over a typed line. It notes what it looked for, which feeds Tab, and how each word is spelled in full."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from engine.refusal import Refusal
from engine.text import fold, listed, quoted, suggestion
from referee.language.vocabulary import Match, Vocabulary, keywords

T = TypeVar("T", bound=Hashable)
_TOKEN = re.compile(r'["“”]([^"“”]*)["“”]?|((?:\d,\d|[^\s,"“”])+|,)')
_SIGNED = re.compile(r"[+-]\d{1,9}", re.ASCII)
PLAIN_SIGNS = str.maketrans("−–—‐‑×", "-----x")
"""From the dashes and the times sign that sheets are printed with."""


class Token(NamedTuple):
    text: str
    quoted: bool
    start: int
    end: int


class Expectation(NamedTuple):
    start: int
    vocabulary: Vocabulary[Hashable]
    offer: Sequence[str] = ()
    """The names that make most sense here, in order. Others are offered only if none of these fits."""


class Incomplete(Refusal):
    """The line is right as far as it goes."""


def in_quotes(name: str) -> str:
    """A name as a command spells it. Its own quotes are dropped, which matching ignores."""
    return '"{}"'.format(re.sub('["“”]', "", name))


def tokens_of(line: str) -> list[Token]:
    return [Token(m[2] or m[1], m[2] is None, m.start(), m.end()) for m in _TOKEN.finditer(line)]


class Reader:
    def __init__(self, line: str, expected: list[Expectation] | None = None) -> None:
        self.line = line
        self.tokens = tokens_of(line)
        self.at = 0
        self.expected = [] if expected is None else expected
        self._respelled: list[tuple[int, int, str]] = []
        self._offered: tuple[int, list[str]] = (-1, [])

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    @property
    def word(self) -> str:
        return "" if self.done else self.tokens[self.at].text

    @property
    def quoted(self) -> bool:
        return not self.done and self.tokens[self.at].quoted

    @property
    def position(self) -> int:
        return len(self.line) if self.done else self.tokens[self.at].start

    def in_full(self) -> str:
        """The line with every name and keyword spelled out, so that it means the same whatever is added later."""
        line = self.line
        for start, end, text in reversed(self._respelled):
            line = f"{line[:start]}{text}{line[end:]}"
        return line.strip()

    def look(self, vocabulary: Vocabulary[T], offer: Sequence[str] = ()) -> Match[T] | None:
        self.expected.append(Expectation(self.position, vocabulary, offer))
        if self.quoted:
            match = vocabulary.look_up(self.word.split(), whole=True)
            return match and match._replace(length=1)
        words = []
        for token in self.tokens[self.at :]:
            if token.quoted or token.text == ",":
                break
            words.append(token.text)
        return vocabulary.look_up(words)

    def accept(self, match: Match[T], name: bool = False) -> T:
        """A `name` is written back in quotes."""
        if len(match.candidates) > 1:
            typed = " ".join(token.text for token in self.tokens[self.at : self.at + match.length])
            raise Refusal(f"{quoted(typed)} could be {listed(match.candidates.values(), 'or')}; type more of it")
        ((value, written),) = match.candidates.items()
        spelled = in_quotes(written) if name else written
        self._respelled.append((self.position, self.tokens[self.at + match.length - 1].end, spelled))
        self.at += match.length
        return value

    def take(self, vocabulary: Vocabulary[T], name: bool = False) -> T | None:
        match = self.look(vocabulary)
        return self.accept(match, name) if match else None

    def need(self, vocabulary: Vocabulary[T], what: str, name: bool = False, offer: Sequence[str] = ()) -> T:
        match = self.look(vocabulary, offer)
        if match is None:
            raise self.missing(what, offer if offer and self.done else [written for written, _ in vocabulary.names])
        return self.accept(match, name)

    def missing(self, what: str, choices: Sequence[str] = ()) -> Refusal:
        if self.done:
            return Incomplete(f"Add {what}" + (f": {listed(choices, 'or')}" if choices else ""))
        return Refusal(f"{quoted(self.word)} is not {what}{suggestion(self.word, choices)}")

    def option(self, *words: str) -> str | None:
        self._offered = self.at, [*(self._offered[1] if self._offered[0] == self.at else []), *words]
        return None if self.quoted else self.take(keywords(*words))

    def keyword(self, word: str) -> bool:
        """Only if typed in full, for places where its start could be a name's."""
        if not self.done:  # Tab offers it only once it is begun.
            self.expected.append(Expectation(self.position, keywords(word)))
        found = not self.quoted and fold(self.word) == word
        self.at += found
        return found

    def comma(self) -> bool:
        found = self.word == "," and not self.quoted
        self.at += found
        return found

    def number(self, what: str, low: int, high: int) -> int:
        if not re.fullmatch(r"\+?\d{1,9}%?", self.word, re.ASCII) or not low <= int(self.word.rstrip("%")) <= high:
            raise self.missing(f"{what}, a whole number from {low} to {high:,}")
        return int(self.advance().rstrip("%"))

    def signed(self, most: int) -> int | None:
        """`+2`, `–1` or `+ 2`."""
        length = 2 if self.word.translate(PLAIN_SIGNS) in ("+", "-") else 1
        text = "".join(token.text for token in self.tokens[self.at : self.at + length]).translate(PLAIN_SIGNS)
        if self.quoted or not _SIGNED.fullmatch(text):
            return None
        if abs(int(text)) > most:
            raise Refusal(f"A modifier is at most {most} either way, not {text}")
        self.at += length
        return int(text)

    def advance(self) -> str:
        word = self.word
        self.at += 1
        return word

    def text(self, what: str, until: Callable[[str], bool] = lambda word: False) -> str:
        """Something in quotes, or else the words up to a stop."""
        words = [self.advance()] if self.quoted else []
        while not (self.done or (words and self.tokens[self.at - 1].quoted) or self.quoted or until(self.word)):
            words.append(self.advance())
        if not (text := " ".join(words).replace(" ,", ",").strip()):
            raise self.missing(what)
        return text

    def rest(self, what: str = "") -> str:
        """As it was typed. With `what`, there must be some."""
        text = self.word if self.quoted and self.at == len(self.tokens) - 1 else self.line[self.position :]
        if what and not text.strip():
            raise self.missing(what)
        self.at = len(self.tokens)
        return text.strip()

    def split_on(self, pattern: str) -> None:
        """Part the remaining words further: `KOO+missile` on `\\+`."""
        tokens = self.tokens[: self.at]
        for token in self.tokens[self.at :]:
            start = token.start
            for piece in [token.text] if token.quoted else filter(None, re.split(f"({pattern})", token.text)):
                tokens.append(token if token.quoted else Token(piece, False, start, start + len(piece)))
                start += len(piece)
        self.tokens = tokens

    def finish(self, usage: str) -> None:
        if not self.done:
            offered = self._offered[1] if self._offered[0] == self.at else []
            advice = suggestion(self.word, offered) or f"; the form is {usage}"
            raise Refusal(f"{quoted(self.word)} does not fit here{advice}")
