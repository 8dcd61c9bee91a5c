"""A question that needs the whole screen, answered by one key."""

from collections.abc import Callable

from engine.speech import say
from referee.wording.reading import Reading
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager

Keys = dict[str, tuple[str, Callable[[], object]]]
"""By key: its word for the hint line, and what it does."""


def hints_of(keys: Keys) -> list[Hint]:
    """Returns a hint for each key that has a word."""
    return [(key.capitalize() if len(key) > 1 else key, word) for key, (word, _) in keys.items() if word]


class ChoicePage(Page):
    needs_campaign = False

    def __init__(self, shell: BaseShell, question: Reading, keys: Keys) -> None:
        super().__init__(shell)
        self._pager = Pager(question)
        self._keys = keys

    def press(self, key: str) -> None:
        if key.lower() in self._keys:
            _, do = self._keys[key.lower()]
            do()
            if self in self.shell.pages[:-1] or len(self.shell.pages) > 1:
                self.shell.leave(self)
        elif key in ("q", *LEAVE_KEYS):
            self.shell.leave(self)
        else:
            self._pager.press(key)

    def draw(self, width: int, height: int) -> list[Panel]:
        told = message_rows(width, self.shell.message)
        contents = self._pager.filling(whole_box(width, height, len(told)))
        keys = hints(*hints_of(self._keys), ("q", say("leave it")))
        return self.compose((width, height), self.heading(), contents, told, [], keys)
