"""The program's state above any one page: the open campaign, the stack of pages, the theme."""

import time
from collections.abc import Callable
from typing import Any

from campaigns.library import Library
from campaigns.opening import Access
from campaigns.saves.lock import Busy
from campaigns.saves.store import Store
from engine.refusal import Refusal
from engine.text import clean
from referee.commands.looking import THEMES
from referee.session import Session
from referee.timeline import DiceMode
from referee.wording.lines import Line
from screens.fight.fight_page import FightPage
from screens.toolkit.frames import Panel
from screens.toolkit.page import Page

Opener = Callable[[Access], Session]
_RETRY_SECONDS = 1.0


class Shell:
    def __init__(self, library: Library, dice: DiceMode = None, seed: int | None = None) -> None:
        self.library, self.dice, self.seed = library, dice, seed
        self.fight: FightPage | None = None
        self.views: list[Page] = []
        self.message: Line = []
        self.done = False
        self.theme = theme if (theme := library.setting("theme")) in THEMES else THEMES[0]
        self._retried = 0.0
        self._warned_of_loss = False

    @property
    def view(self) -> Page:
        return self.views[-1]

    @property
    def referee(self) -> Session:
        assert self.fight
        return self.fight.referee

    @property
    def store(self) -> Store | None:
        fight = self.fight
        return fight.referee.store if fight else None

    @property
    def trouble(self) -> str:
        return self.store.trouble if self.store else ""

    def open(self, opener: Opener, take_over: bool = False) -> None:
        """If that fails, whatever was open stays open."""
        self.check_saved()
        try:
            referee = opener(Access(take_over=take_over))
        except Busy as busy:
            from screens.library.campaigns import TakeOverPage

            self.push(TakeOverPage(self, str(busy), opener))
            return
        self.close()
        self.fight = FightPage(self, referee)
        self.views = [self.fight]
        self.library.remember("last", referee.store.folder.path.name)

    def check_saved(self) -> None:
        if self.trouble:
            raise Refusal(f"The open campaign is not saved ({self.trouble}); put that right first")

    def close(self) -> None:
        if fight := self.fight:
            self.fight, self.views = None, self.views[1:][-1:]
            fight.stop_forecast()
            fight.referee.close()

    def open_page(self, name: str, argument: Any = None) -> None:
        from screens.menu import page_named  # The fight screen starts without the others.

        self.push(page_named(self, name, argument))

    def command(self, line: str) -> None:
        """Run a command from another page and go to the fight screen for its result, unless it is refused."""
        assert self.fight
        views, self.views = self.views, [self.fight]
        if not self.fight.submit(line):
            self.views = views

    def push(self, view: Page) -> None:
        self.views.append(view)

    def leave(self, view: Page) -> None:
        if self.views == [view]:
            self.quit()
        elif view in self.views:
            self.views.remove(view)

    def quit(self) -> None:
        if self.trouble and not self._warned_of_loss:
            self._warned_of_loss = True
            self.say(f"NOT SAVED ({self.trouble}): quitting loses the latest changes. Quit again to go anyway", "bad")
        else:
            self.done = self.view.may_quit()

    def say(self, text: str, tone: str = "") -> None:
        """Shown until the next key."""
        self.message = [(clean(text), tone)] if text else []

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self.library.remember("theme", theme)

    def status(self) -> Line:
        if self.trouble:
            return [(f" NOT SAVED: {self.trouble} ", "loud")]
        return [("saved", "dim")] if self.fight and self.view.is_saved else []

    def press(self, key: str) -> None:
        self._attempt(self.quit if key == "ctrl+q" else lambda: self.view.press(key))

    def paste(self, text: str) -> None:
        self._attempt(lambda: self.view.paste(text.replace("\r\n", "\n").replace("\r", "\n")))

    def _attempt(self, do: Callable[[], None]) -> None:
        self.message = []
        try:
            if not self.done:
                do()
        except Refusal as refusal:
            self.say(str(refusal), "bad")

    def pause(self) -> float | None:
        pause = self.view.pause()
        return _RETRY_SECONDS if pause is None and self.trouble else pause

    def work(self) -> bool:
        """True if the page may look different for it."""
        trouble = self.trouble
        if trouble and time.monotonic() - self._retried >= _RETRY_SECONDS / 2:
            self._retried = time.monotonic()
            self.referee.store.flush()
        try:
            return self.view.work() or trouble != self.trouble
        except Refusal as refusal:
            self.say(str(refusal), "bad")
            return True

    def draw(self, width: int, height: int) -> list[Panel]:
        return self.view.draw(width, height)
