"""The fight screen's command line: what is typed, its history, and what it would do."""

from collections import deque

from engine.odds import Odds
from engine.refusal import Refusal
from referee.language.command import Sender
from referee.parsing.completion import completions
from referee.reply import Preview
from referee.session import Session
from referee.views.readings import odds_in_brief
from referee.wording.lines import Line
from screens.toolkit.cells import cropped, width_of
from screens.toolkit.editor import Editor

_REMEMBERED = 200


class Prompt:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.editor = Editor()
        self._history: deque[str] = deque(maxlen=_REMEMBERED)
        self._recalled, self._draft = 0, ""
        self._previewed: tuple[str, Sender] | None = None
        self._preview = Preview("")
        self._odds: Odds | None = None
        self.lacks_odds = False

    def press(self, key: str, sender: Sender) -> bool:
        if key in ("tab", "shift+tab"):
            parser = self.session.parser(sender.seat)
            self.editor.complete(lambda text: completions(parser, text, sender), 1 if key == "tab" else -1)
        elif key in ("ctrl+p", "ctrl+n"):
            self._recall(1 if key == "ctrl+p" else -1)
        else:
            return self.editor.press(key)
        return True

    def _recall(self, step: int) -> None:
        if not self._recalled:
            self._draft = self.editor.text
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.editor.set(self._history[-self._recalled] if self._recalled else self._draft)

    def take(self) -> str:
        line, self._recalled = self.editor.text.strip(), 0
        if line and not line[0].isdigit() and (not self._history or self._history[-1] != line):
            self._history.append(line)
        self.editor.set("")
        return line

    def forget_preview(self) -> None:
        self._previewed, self.lacks_odds = None, False

    def preview(self, sender: Sender, width: int) -> Line:
        """One row, so that typing never moves the panes. The chance outlasts the end of a long text."""
        key = (self.editor.text.strip(), sender)
        if key != self._previewed:
            earlier = self._preview.text
            self._previewed, self._preview = key, self.session.preview(sender, key[0])
            self._odds = self._odds if self._preview.text == earlier else None
            self.lacks_odds = self._preview.outlook is not None
        odds = f" · {odds_in_brief(self._odds)}" if self._odds else ""
        if width_of(self._preview.text + odds) > width:
            odds = odds.partition(",")[0]
        return [*cropped([(self._preview.text, self._preview.tone)], max(1, width - len(odds))), (odds, "accent")]

    def work_out_odds(self) -> None:
        self.lacks_odds = False
        try:
            outlook = self._preview.outlook() if self._preview.outlook else None
        except Refusal:
            outlook = None
        self._odds = outlook.odds if outlook else None
