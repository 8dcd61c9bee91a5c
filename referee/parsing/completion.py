"""What Tab can offer. The parser itself says what it was looking for, so the two cannot drift apart."""

from contextlib import suppress
from typing import NamedTuple

from engine.refusal import Refusal
from engine.text import fold
from referee.language.command import Sender
from referee.language.reader import Expectation, in_quotes
from referee.parsing.parser import Parser


class Completion(NamedTuple):
    start: int
    """Where in the line the text to replace begins."""
    text: str


def completions(parser: Parser, line: str, sender: Sender) -> list[Completion]:
    expected: list[Expectation] = []
    with suppress(Refusal):
        parser.parse(line, sender, expected)
    between_words = not line or line[-1] in " ,+"
    keywords = parser.grammar.reserved | {verb for verb, command in parser.commands.items() if not command.yields}
    found: dict[str, Completion] = {}
    for start, vocabulary, offer in expected:
        typed = line[start:].lstrip('"“').split()
        if typed or between_words:
            names = vocabulary.completions(typed)
            fitting = set(names)
            for name in [name for name in offer if name in fitting] or names:
                # After a space, only a name that goes on with another word is still being typed.
                if not (typed and between_words) or (
                    len(name.split()) > len(typed) and fold(name.split()[len(typed) - 1]) == fold(typed[-1])
                ):
                    awkward = "," in name or (vocabulary is parser.names.vocabulary and fold(name) in keywords)
                    found.setdefault(name, Completion(start, in_quotes(name) if awkward else in_quotes(name)[1:-1]))
    yielding = {verb for verb, command in parser.commands.items() if command.yields}
    return sorted(found.values(), key=lambda each: each.text in yielding)
