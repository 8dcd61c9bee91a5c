"""Something to read that is not part of the log."""

from msgspec import Struct

from referee.wording.lines import Line, plain


class Reading(Struct, frozen=True):
    """A page of text."""

    title: str
    lines: list[Line]
    is_arithmetic: bool = False
    """That it is what `why` shows."""

    def as_text(self) -> list[str]:
        return [self.title, *(plain(line).rstrip() for line in self.lines)]


def paragraphs(title: str, *texts: str) -> Reading:
    return Reading(title, [[(line, "")] for text in texts for line in text.split("\n")])
