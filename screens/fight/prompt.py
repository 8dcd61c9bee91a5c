"""The fight screen's command line: what is typed, its history, and what it would do."""

from collections import deque

from msgspec.structs import replace

from engine.odds import Odds
from engine.refusal import Refusal
from engine.speech import say
from referee.reply import Preview
from referee.seat import Sender
from referee.session import Session
from referee.views.readings import odds_in_brief
from referee.wording.lines import Line, percent
from screens.toolkit.cells import cropped, width_of
from screens.toolkit.editor import Editor

_REMEMBERED = 200


def _chance_alone(odds: Odds) -> str:
    if odds.damage is None:
        return say("success {chance}", chance=percent(odds.success))
    return say("hit {chance}", chance=percent(odds.success))


class Prompt:
    """The command line. The odds of what is typed come a moment after its preview."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.editor = Editor()
        self._history: deque[str] = deque(maxlen=_REMEMBERED)
        self._recalled = 0
        """How far back in the history the line is. At 0 it is the draft."""
        self._draft = ""
        self._previewed: tuple[str, Sender] | None = None
        self._preview = Preview("")
        self._odds: Odds | None = None
        self.lacks_odds = False

    def complete(self, sender: Sender, step: int) -> None:
        from referee.parsing.completion import completions  # Not needed to start.

        parser = self.session.parser(sender.seat)
        self.editor.complete(lambda text: completions(parser, text, sender), step)

    def recall(self, step: int) -> None:
        """Puts a line from that much farther back in the history on the prompt."""
        if not self._recalled:
            self._draft = self.editor.text
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.editor.set(self._history[-self._recalled] if self._recalled else self._draft)

    def take(self) -> str:
        """Returns what is typed, and clears the line. Answers and repeats are not kept in the history."""
        line = self.editor.text.strip()
        self._recalled = 0
        is_repeat = self._history and self._history[-1] == line
        if line and not (line[0].isdigit() or is_repeat):
            self._history.append(line)
        self.editor.set("")
        return line

    def forget_preview(self) -> None:
        self._previewed = None
        self.lacks_odds = False

    def preview(self, sender: Sender, width: int) -> Line:
        """Returns what the line would do, in one row, so that typing never moves the panes."""
        line = self.editor.text.strip()
        if (line, sender) != self._previewed:
            preview = self.session.preview(sender, line)
            preview = replace(preview, text=self.session.briefly(preview.text, sender.seat))
            if preview.text != self._preview.text:
                self._odds = None
            self._previewed = line, sender
            self._preview = preview
            self.lacks_odds = preview.outlook is not None
        odds = ""
        if self._odds:
            odds = f" · {odds_in_brief(self._odds)}"
            if width_of(self._preview.text + odds) > width:  # The chance outlasts the end of a long text.
                odds = f" · {_chance_alone(self._odds)}"
        return [*cropped([(self._preview.text, self._preview.tone)], max(1, width - len(odds))), (odds, "accent")]

    def work_out_odds(self) -> None:
        self.lacks_odds = False
        try:
            outlook = self._preview.outlook() if self._preview.outlook else None
        except Refusal:
            outlook = None
        self._odds = outlook.odds if outlook else None
