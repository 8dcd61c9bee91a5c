"""From a line with tones to runs of styled text, for the local screen and for a seat."""

import re
from functools import lru_cache

from msgspec import Struct
from rich.segment import Segment
from rich.style import Style

from engine.text import clean
from referee.wording.lines import Line
from screens.shell import Shell
from screens.toolkit.cells import fitted, width_of
from screens.toolkit.glyphs import in_ascii
from screens.toolkit.themes import STYLES

# Terminals disagree on how wide a symbol is once it has a selector, a skin tone or others joined to it, as in ⚔️.
_EMOJI_SEQUENCE = re.compile(
    "(?P<first>.??)(?:[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff])+"
)


class Look(Struct, frozen=True):
    """How one terminal is drawn on."""

    theme: str
    ascii_only: bool


def look_of(shell: Shell, *, no_color: bool, ascii_only: bool) -> Look:
    """Returns the look that the shell's user has chosen, given what their terminal says of itself."""
    theme = "mono" if no_color else shell.theme
    if shell.ascii_only is None:
        return Look(theme, ascii_only)
    return Look(theme, shell.ascii_only)


@lru_cache(maxsize=256)
def _style(theme: str, tone: str) -> Style:
    return Style.parse(STYLES[theme].get(tone) or "none")


def shows_on_blanks(style: Style | None) -> bool:
    return bool(style and (style.reverse or style.bgcolor or style.underline))


def _in_plain_form(sequence: re.Match[str]) -> str:
    first = sequence["first"]
    return first + " " * (width_of(sequence[0]) - width_of(first))


def _drawable(text: str) -> str:
    """Returns the text without what a terminal would obey, or would draw at a width of its own choosing."""
    if not text.isprintable():
        text = clean(text)
    return text if text.isascii() else _EMOJI_SEQUENCE.sub(_in_plain_form, text)


def _can_continue(last: Segment, text: str, style: Style) -> bool:
    """Whether the text looks the same in the last segment's style."""
    if last.style is style:
        return True
    return not (text.strip() or shows_on_blanks(style) or shows_on_blanks(last.style))


def styled(line: Line, width: int, look: Look) -> list[Segment]:
    """Returns the line as segments. Text never passes through markup, and neighbors in one style share a segment."""
    segments: list[Segment] = []
    drawable = [(_drawable(text), tone) for text, tone in line]
    for text, tone in fitted(drawable, width):
        if look.ascii_only:
            text = in_ascii(text)
        style = _style(look.theme, tone)
        if segments and _can_continue(segments[-1], text, style):
            segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
        elif text:
            segments.append(Segment(text, style))
    return segments


def characters(row: Line, width: int) -> Line:
    """Returns the row with each character as a span of its own."""
    return [(char, tone) for text, tone in fitted(row, width) for char in text]


def stretch_that_differs(old: Line, new: Line, width: int) -> tuple[int, int]:
    """Returns the first cell that differs and the one after the last. With wide characters it is the whole row."""
    rows = [characters(old, width), characters(new, width)]
    used = {char for text, _ in (*old, *new) for char in text}
    if any(len(row) != width for row in rows) or any(width_of(char) != 1 for char in used):
        return 0, width
    differing = [x for x, (before, after) in enumerate(zip(*rows, strict=True)) if before != after]
    return (differing[0], differing[-1] + 1) if differing else (0, 0)
