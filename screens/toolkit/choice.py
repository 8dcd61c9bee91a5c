"""A question that needs the whole screen, answered by one key."""

from collections.abc import Callable

from engine.speech import say
from referee.wording.lines import Line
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

    def help_keys(self) -> list[Hint]:
        return [*hints_of(self._keys), ("q", say("leave it"))] if self._keys else []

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


class HelpPage(ChoicePage):
    """What another page is for, and its keys."""

    def __init__(self, shell: BaseShell, page: Page) -> None:
        lines: list[Line] = [[(page.purpose, "")], []] if page.purpose else []
        lines += [[(f"{key:15}", "accent"), (meaning, "")] for key, meaning in page.help_keys()]
        super().__init__(shell, Reading(say("Help"), lines), {})
        self._page = page
        self.needs_campaign = page.needs_campaign
        self.is_saved = page.is_saved

    def press(self, key: str) -> None:
        super().press("q" if key in ("?", "f1", "enter") else key)

    def may_quit(self) -> bool:
        """Leaves that to the page below, which may have changes to ask about."""
        self.shell.leave(self)
        return self._page.may_quit()
