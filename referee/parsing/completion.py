"""What Tab can offer. The parser itself says what it was looking for, so the two cannot drift apart."""

from engine.refusal import Refusal
from engine.text import fold, in_quotes, without_quotes
from referee.language.reader import Expectation, Mendable
from referee.language.releases import FIRST_RELEASE
from referee.parsing.parser import Parser
from referee.reply import Completion
from referee.seat import Sender


def completions(parser: Parser, line: str, sender: Sender) -> list[Completion]:
    """Returns the ways to finish the line's last word, or else what the line's refusal suggests."""
    return _endings(parser, line, sender) or _mendings(parser, line, sender)


def _mendings(parser: Parser, line: str, sender: Sender) -> list[Completion]:
    """Returns the lines that a refusal suggests, or the names that a line in other words may be about to end in."""
    try:
        parsed = parser.parse(line.strip(), sender)
    except Mendable as refusal:
        if refusal.mended:
            return [Completion(0, mended) for mended in refusal.mended]
    except Refusal:
        pass
    else:
        return [Completion(0, without_quotes(parsed.line))] if parsed.is_rephrased else []
    start = line.rfind(" ") + 1
    if not 0 < start < len(line):
        return []
    return [Completion(start, name) for name in parser.names.vocabulary.completions([line[start:]])]


def _endings(parser: Parser, line: str, sender: Sender) -> list[Completion]:
    """Returns the ways to finish the line's last word, with the verbs of later releases last."""
    older_verbs = {verb for verb, command in parser.commands.items() if not command.is_newer}
    keywords = parser.grammar.reserved | older_verbs
    found: dict[str, Completion] = {}
    for expectation in parser.expectations(line, sender):
        are_people = expectation.vocabulary is parser.names.vocabulary
        for name in _fitting(expectation, line):
            needs_quotes = "," in name or (are_people and fold(name) in keywords)
            text = in_quotes(name) if needs_quotes else without_quotes(name)
            found.setdefault(name, Completion(expectation.start, text))
    releases = {verb: command.since for verb, command in parser.commands.items()}
    return sorted(found.values(), key=lambda completion: releases.get(completion.text, FIRST_RELEASE))


def _fitting(expectation: Expectation, line: str) -> list[str]:
    """Returns the names that were looked for and that the line's end could be the beginning of."""
    typed = line[expectation.start :].lstrip('"“').split()
    is_between_words = not line or line[-1] in " ,+"
    if not (typed or is_between_words):
        return []
    names = expectation.vocabulary.completions(typed)
    possible = set(names)
    names = [name for name in expectation.offer if name in possible] or names
    if typed and is_between_words:
        return [name for name in names if _goes_on_after(name, typed)]
    return names


def _goes_on_after(name: str, typed: list[str]) -> bool:
    """Whether a name has more words after those, the last of which is typed in full."""
    words = name.split()
    return len(words) > len(typed) and fold(words[len(typed) - 1]) == fold(typed[-1])
