"""A question that needs the whole screen, answered by one key."""

from collections.abc import Callable

from referee.wording.reading import Reading
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager

Keys = dict[str, tuple[str, Callable[[], object]]]
"""By key: its word for the hint line, and what it does."""


def key_name(key: str) -> str:
    return key.capitalize() if len(key) > 1 else key


class ChoicePage(Page):
    needs_campaign = False

    def __init__(self, shell: BaseShell, question: Reading, keys: Keys) -> None:
        super().__init__(shell)
        self._pager, self._keys = Pager(question), keys

    def press(self, key: str) -> None:
        if key.lower() in self._keys:
            self._keys[key.lower()][1]()
            if self in self.shell.pages[:-1] or len(self.shell.pages) > 1:
                self.shell.leave(self)
        elif key in ("q", *LEAVE_KEYS):
            self.shell.leave(self)
        else:
            self._pager.press(key)

    def draw(self, width: int, height: int) -> list[Panel]:
        told = message_rows(width, self.shell.message)
        box = whole_box(width, height, len(told))
        keys = hints(*((key_name(key), word) for key, (word, _) in self._keys.items() if word), ("q", "leave it"))
        return self.compose(
            (width, height), self.heading(), {box: self._pager.content(box)} if box else {}, told, [], keys
        )
