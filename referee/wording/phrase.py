"""One event in the log's words."""

from msgspec import Struct

from engine.speech import say
from referee.wording.lines import Line


class Phrase(Struct, frozen=True):
    """A headline with its arithmetic."""

    text: str
    """The headline, and after line breaks the arithmetic behind it. Empty for an event that the log passes over."""
    tone: str = ""
    of_foes: str | None = None
    """What players read when it is about someone outside the party: None for the headline, empty for nothing."""

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    def filled(self, **slots: object) -> "Phrase":
        """Returns a phrase from a table in the reader's language, with its slots filled."""
        return Phrase(say(self.text, **slots), self.tone, self.of_foes and say(self.of_foes, **slots))

    def lines(self) -> list[Line]:
        headline, *working = self.text.split("\n")
        return [[(headline, self.tone)], *([(f"  {line}", "working")] for line in working)]


SILENT = Phrase("")
