"""From a line with tones to runs of styled text, for the local screen and for a seat."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from engine.text import clean
from referee.wording.lines import Line
from screens.toolkit.cells import fitted
from screens.toolkit.glyphs import in_ascii
from screens.toolkit.themes import STYLES


class Look(NamedTuple):
    theme: str
    ascii_only: bool


@lru_cache(maxsize=256)
def _style(theme: str, tone: str) -> Style:
    return Style.parse(STYLES[theme].get(tone) or "none")


def shows_on_blanks(style: Style | None) -> bool:
    return bool(style and (style.reverse or style.bgcolor or style.underline))


def styled(line: Line, width: int, look: Look) -> list[Segment]:
    """Text never passes through markup, and neighbors in one style share one escape sequence."""
    segments: list[Segment] = []
    for text, tone in fitted([(text if text.isprintable() else clean(text), tone) for text, tone in line], width):
        text, style = in_ascii(text) if look.ascii_only else text, _style(look.theme, tone)
        last = segments[-1].style if segments else None
        if last is not None and (
            last is style or not (text.strip() or shows_on_blanks(style) or shows_on_blanks(last))
        ):
            segments[-1] = Segment(segments[-1].text + text, last)
        elif text:
            segments.append(Segment(text, style))
    return segments
