"""Text with tones. A tone says what a span means; the screen's theme says how it looks."""

from collections.abc import Iterable
from fractions import Fraction
from string import Formatter

from engine.speech import translated, translated_for_count

Span = tuple[str, str]
"""Some text and its tone."""
Line = list[Span]
Slot = str | int | float | Span | Line
"""What may fill a slot of a sentence."""

_EIGHTHS = " ▏▎▍▌▋▊▉"


def sentence(text: str, tone: str = "", /, **slots: Slot) -> Line:
    """Returns a whole sentence in the reader's language. Its own words have that tone, and so has a plain slot."""
    return _filled(translated(text), tone, slots)


def sentence_count(singular: str, plural: str, count: int, tone: str = "", /, **slots: Slot) -> Line:
    """Like `sentence`, for one whose form depends on a number. That number fills the slot `count`."""
    return _filled(translated_for_count(singular, plural, count), tone, {"count": count, **slots})


def _filled(template: str, tone: str, slots: dict[str, Slot]) -> Line:
    line: Line = []
    for words, name, form, _ in Formatter().parse(template):
        line.append((words, tone))
        if name is None:
            continue
        slot = slots[name]
        if isinstance(slot, list):
            line += slot
        elif isinstance(slot, tuple):
            line.append(slot)
        else:
            line.append((format(slot, form or ""), tone))
    return [span for span in line if span[0]]


def plain(line: Line) -> str:
    return "".join([text for text, _ in line])


def joined(lines: Iterable[Line], joint: str = " · ", tone: str = "dim") -> Line:
    """Returns those of the lines that are not empty as one, with a joint of that tone between them."""
    result: Line = []
    for line in filter(None, lines):
        if result:
            result.append((joint, tone))
        result += line
    return result


def capitalized(text: str) -> str:
    """Returns the text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction | float) -> str:
    """Returns a chance in whole percent, but never 0% or 100% unless it is so."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def bar(share: Fraction | float, width: int) -> str:
    """Returns a bar of that many cells, filled to the nearest eighth of one."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths].strip()).ljust(width)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def spaced(faces: str) -> str:
    """Returns the faces of dice like `[6 2 5]`."""
    return f"[{' '.join(faces)}]"
