"""A cursor over a typed line. It notes what it looked for, which feeds Tab, and how each word is spelled in full."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import as_typed, say, term, translated
from engine.text import PLAIN_SIGNS, did_you_mean, fold, in_quotes, listed, nearest, quoted, some_choices, with_advice
from referee.language.releases import KnownWords
from referee.language.vocabulary import Match, Vocabulary, keywords

T = TypeVar("T", bound=Hashable)

_TOKEN = re.compile(r'["“”](?P<quoted>[^"“”]*)["“”]?|(?P<bare>(?:\d,\d|[^\s,"“”])+|,)')
_SIGNED = re.compile(r"[+-]\d{1,9}", re.ASCII)
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})%?", re.ASCII)


class Token(Struct, frozen=True):
    """A word, a comma or some text in double quotes, with where it stands in the line."""

    text: str
    quoted: bool
    start: int
    end: int


class Expectation(Struct, frozen=True):
    """Words that were looked for at one position of the line."""

    start: int
    vocabulary: Vocabulary[Hashable]
    offer: Sequence[str] = ()
    """The names that make most sense here, in order. Others are offered only if none of these fits."""


class Incomplete(Refusal):
    """The line is right as far as it goes."""


class Mendable(Refusal):
    """A refusal that knows which lines may have been meant. Tab goes through them."""

    def __init__(self, reason: str, mended: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.mended = mended


def tokens_of(line: str) -> list[Token]:
    return [
        Token(match["bare"] or match["quoted"], match["bare"] is None, match.start(), match.end())
        for match in _TOKEN.finditer(line)
    ]


class Reader:
    """A typed line, and how far it has been read.

    Where a method takes `what`, that says what is wanted, as in "a name". It is translated if it is `sayable`.
    """

    def __init__(self, line: str, expected: list[Expectation] | None = None, known: KnownWords | None = None) -> None:
        self.line = line
        self.tokens = tokens_of(line)
        self.at = 0
        """The index of the next token."""
        self.expected = [] if expected is None else expected
        self.known = known or KnownWords()
        self._respelled: list[tuple[int, int, str]] = []
        self._options_offered: dict[int, list[str]] = {}

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    @property
    def word(self) -> str:
        """The next token's text, which is empty at the line's end."""
        return "" if self.done else self.tokens[self.at].text

    @property
    def quoted(self) -> bool:
        """Whether the next token is in double quotes."""
        return not self.done and self.tokens[self.at].quoted

    @property
    def position(self) -> int:
        """Where in the line the next token starts."""
        return len(self.line) if self.done else self.tokens[self.at].start

    def ahead(self, count: int) -> list[str]:
        """Returns the text of the next tokens, without reading them."""
        return [token.text for token in self.tokens[self.at : self.at + count]]

    def in_full(self) -> str:
        """Returns the line with every name and keyword spelled out, so that it means the same whatever is added."""
        line = self.line
        for start, end, text in reversed(self._respelled):
            line = f"{line[:start]}{text}{line[end:]}"
        return line.strip()

    def look(self, vocabulary: Vocabulary[T], offer: Sequence[str] = ()) -> Match[T] | None:
        """Returns what the next words could be, without reading them."""
        self.expected.append(Expectation(self.position, vocabulary, offer))
        if self.quoted:
            match = vocabulary.look_up(self.word.split(), whole=True)
            return match and replace(match, length=1)
        words = []
        for token in self.tokens[self.at :]:
            if token.quoted or token.text == ",":
                break
            words.append(token.text)
        return vocabulary.look_up(words)

    def accept(self, match: Match[T], name: bool = False) -> T:
        """Reads the words of a match, which must have one candidate. A `name` is spelled out in quotes."""
        if len(match.candidates) > 1:
            typed = quoted(" ".join(self.ahead(match.length)))
            raise Refusal(could_be(typed, list(match.candidates.values())))
        ((value, written),) = match.candidates.items()
        end = self.tokens[self.at + match.length - 1].end
        self._respelled.append((self.position, end, in_quotes(written) if name else written))
        self.at += match.length
        return value

    def take(self, vocabulary: Vocabulary[T], name: bool = False) -> T | None:
        """Reads one of the vocabulary's words, if one comes next."""
        match = self.look(vocabulary)
        return self.accept(match, name) if match else None

    def need(self, vocabulary: Vocabulary[T], what: str, name: bool = False, offer: Sequence[str] = ()) -> T:
        """Reads one of the vocabulary's words, which must come next."""
        if not name:
            return self.need_term(vocabulary, what, offer=offer)
        if match := self.look(vocabulary, offer):
            return self.accept(match, name)
        if offer and self.done:
            raise self.missing(what, offer)
        raise self.missing(what, [written for written, _ in vocabulary.names])

    def need_term(self, vocabulary: Vocabulary[T], what: str, name: bool = False, offer: Sequence[str] = ()) -> T:
        """Like `need`, for the rules' own words. They are offered in the reader's language, and taken in it too."""
        if match := self.look(vocabulary, offer):
            return self.accept(match, name)
        translations = [(term(written), value) for written, value in vocabulary.names if term(written) != written]
        if match := self.look(Vocabulary([], translations, starts=False)):
            return self.accept(match, name)
        if offer and self.done:
            raise self.missing(what, list(map(term, offer)))
        raise self.missing(what, [term(written) for written, _ in vocabulary.names])

    def missing(self, what: str, choices: Sequence[str] = ()) -> Refusal:
        """Returns the refusal for when something else than `what` comes next, or nothing does."""
        wanted = translated(what)
        if not self.done:
            return self._suggesting(say("{typed} is not {what}", typed=quoted(self.word), what=wanted), choices)
        if choices:
            return Incomplete(say("Add {what}: {choices}", what=wanted, choices=listed(choices, "or")))
        return Incomplete(say("Add {what}", what=wanted))

    def _suggesting(self, reason: str, choices: Sequence[str]) -> Mendable:
        """Returns a refusal of the next word, with the nearest of the choices in its place, or else some of them."""
        if near := nearest(self.word, choices):
            return Mendable(with_advice(reason, did_you_mean(near)), [self.with_next_word(near)])
        return Mendable(with_advice(reason, some_choices(choices)))

    def with_next_word(self, text: str) -> str:
        """Returns the line with that text in place of the next word."""
        token = self.tokens[self.at]
        return f"{self.line[: token.start]}{text}{self.line[token.end :]}"

    def option(self, *words: str, since: int = 1) -> str | None:
        """Reads one of those keywords, or its start, if one comes next. `since` is the release that brought them."""
        self._options_offered.setdefault(self.at, []).extend(words)
        match = None if self.quoted else self.look(keywords(*words))
        return self.accept(match) if match and self.known.has(since) else None

    def keyword(self, word: str, since: int = 1) -> bool:
        """Reads that keyword if it comes next in full, for where its start could be a name's."""
        if not self.done:  # Tab offers it only once it is begun.
            self.expected.append(Expectation(self.position, keywords(word)))
        return self._skip_if(not self.quoted and fold(self.word) == word and self.known.has(since))

    def comma(self) -> bool:
        """Reads a comma, if one comes next."""
        return self._skip_if(self.word == "," and not self.quoted)

    def _skip_if(self, found: bool) -> bool:
        if found:
            self.at += 1
        return found

    def number(self, what: str, low: int, high: int) -> int:
        """Reads a whole number within those bounds, which must come next."""
        match = _WHOLE_NUMBER.fullmatch(self.word)
        if match is None or not low <= int(match[1]) <= high:
            wanted = say("{what}, a whole number from {low} to {high:,}", what=translated(what), low=low, high=high)
            raise self.missing(wanted)
        self.advance()
        return int(match[1])

    def signed(self, most: int) -> int | None:
        """Reads a modifier like `+2`, `–1` or `+ 2`, if one comes next."""
        length = 2 if self.word.translate(PLAIN_SIGNS) in ("+", "-") else 1
        text = "".join(self.ahead(length)).translate(PLAIN_SIGNS)
        if self.quoted or not _SIGNED.fullmatch(text):
            return None
        if abs(int(text)) > most:
            raise Refusal(say("A modifier is at most {most} either way, not {typed}", most=most, typed=text))
        self.at += length
        return int(text)

    def advance(self) -> str:
        """Reads the next token, whatever it is."""
        word = self.word
        self.at += 1
        return word

    def text(self, what: str, until: Callable[[str], bool] = lambda word: False) -> str:
        """Reads something in quotes, or else the words up to the one that `until` stops at."""
        words = []
        if self.quoted:
            words.append(self.advance())
        else:
            while not (self.done or self.quoted or until(self.word)):
                words.append(self.advance())
        text = " ".join(words).replace(" ,", ",").strip()
        if not text:
            raise self.missing(what)
        return text

    def rest(self, what: str = "") -> str:
        """Reads the rest of the line as it was typed. With `what`, there must be some."""
        is_one_quotation = self.quoted and self.at == len(self.tokens) - 1
        text = self.word if is_one_quotation else self.line[self.position :]
        if what and not text.strip():
            raise self.missing(what)
        self.at = len(self.tokens)
        return text.strip()

    def split_on(self, pattern: str) -> None:
        """Parts the remaining words further, as `KOO+missile` on `\\+`."""
        tokens = self.tokens[: self.at]
        for token in self.tokens[self.at :]:
            if token.quoted:
                tokens.append(token)
                continue
            start = token.start
            for piece in filter(None, re.split(f"({pattern})", token.text)):
                tokens.append(Token(piece, quoted=False, start=start, end=start + len(piece)))
                start += len(piece)
        self.tokens = tokens

    def finish(self, usage: str) -> None:
        """Refuses any word that is left."""
        if self.done:
            return
        typed = quoted(self.word)
        if options := self._options_offered.get(self.at):
            raise self._suggesting(say("{typed} does not fit here", typed=typed), list(map(as_typed, options)))
        raise Refusal(say("{typed} does not fit here; the form is {usage}", typed=typed, usage=usage))


def could_be(typed: str, choices: Sequence[str]) -> str:
    """Returns the reason for refusing the start of several words."""
    return say("{typed} could be {choices}; type more of it", typed=typed, choices=listed(choices, "or"))
