"""Text with tones. A tone says what a span means; the screen's theme says how it looks."""

from collections.abc import Iterable
from fractions import Fraction

Span = tuple[str, str]
Line = list[Span]

_EIGHTHS = " ▏▎▍▌▋▊▉"


def plain(line: Line) -> str:
    return "".join([text for text, _ in line])


def joined(lines: Iterable[Line], joint: str = " · ") -> Line:
    result: Line = []
    for line in lines:
        if line:
            result += [(joint, "dim"), *line] if result else line
    return result


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% unless it is so."""
    rounded = round(chance * 100)
    return "<1%" if chance and not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def bar(share: Fraction | float, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths].strip()).ljust(width)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
