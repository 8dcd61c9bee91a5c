"""The fight screen's command line: what is typed, its history, and what it would do."""

from collections import deque

from referee.parsing.completion import completions
from referee.session import Preview, Session
from referee.views.readings import odds_in_brief
from referee.wording.lines import Line
from screens.toolkit.editor import Editor

_REMEMBERED = 200


class Prompt:
    def __init__(self, referee: Session) -> None:
        self.referee = referee
        self.editor = Editor()
        self._history: deque[str] = deque(maxlen=_REMEMBERED)
        self._recalled, self._draft = 0, ""
        self._previewed: tuple[object, ...] = ()
        self._preview, self._odds = Preview(""), ""
        self.lacks_odds = False

    def press(self, key: str, selected: str) -> bool:
        if key in ("tab", "shift+tab"):
            self.editor.complete(
                lambda text: completions(self.referee.parser, text, selected), 1 if key == "tab" else -1
            )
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

    def preview(self, selected: str) -> Line:
        key = (self.editor.text.strip(), selected, self.referee.store.save.revision)
        if key != self._previewed:
            earlier = self._preview.text
            self._previewed, self._preview = key, self.referee.preview(key[0], selected)
            self._odds = self._odds if self._preview.text == earlier else ""
            self.lacks_odds = bool(self._preview.deed and self._preview.deed.outlook)
        return [(self._preview.text, self._preview.tone), (self._odds, "accent")]

    def work_out_odds(self) -> None:
        deed, self.lacks_odds = self._preview.deed, False
        outlook = deed.outlook() if deed and deed.outlook else None
        self._odds = f" · {odds_in_brief(outlook.odds)}" if outlook else ""
