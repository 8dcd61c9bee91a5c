"""One seat's screen above any one page: the stack of pages, the way between them, and the look."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from engine.refusal import Refusal
from engine.speech import say, speaking
from referee import requests
from referee.host import Host, NotOpened, Opener
from referee.seat import GM, Seat
from referee.seat_language import SeatLanguage
from referee.wording.lines import Line, joined
from referee.wording.reading import paragraphs
from screens.fight.fight_page import FightPage
from screens.toolkit.choice import ChoicePage, HelpPage
from screens.toolkit.frames import Panel
from screens.toolkit.page import BaseShell, Page

_RETRY_SECONDS = 1.0
MovedFile = Literal["ask", "carry on", "new"]


class Shell(BaseShell):
    """One seat's pages, on whichever campaign the host has open. All but the fight are imported when first opened."""

    def __init__(self, host: Host, seat: Seat = GM) -> None:
        super().__init__(host, seat)
        self.fight: FightPage | None = None
        themes = get_args(requests.Theme)
        kept = "" if seat.is_remote else host.library.setting("theme")
        self.theme: str = kept if kept in themes else themes[0]
        self.ascii_only: bool | None = None
        """None until it is asked for."""
        self.on_change: Callable[[], object] = lambda: None
        """Called when something other than a key may have changed the screen."""
        self.language = SeatLanguage(seat, lambda: host.session)
        self._worded_in = self.language.code
        self._retried = 0.0
        self._warned_of_loss = False
        host.listeners.append(self._follow_host)
        self._follow_host()

    def _follow_host(self) -> None:
        """Gives the open campaign a new fight page, and closes the pages of the last one."""
        kept = [page for page in self.pages if not page.needs_campaign]
        self._close_pages(keeping=kept)
        session = self.host.session
        self.fight = FightPage(self, session, self._carry_out, self._changed) if session else None
        self.pages = [self.fight, *kept] if self.fight else kept
        self._changed()

    @contextmanager
    def _in_own_language(self) -> Iterator[None]:
        if self._worded_in != self.language.code:
            self._worded_in = self.language.code
            if self.fight:
                self.fight.forget_wording()
        with speaking(self.language):
            yield

    def _changed(self) -> None:
        self.on_change()

    def _close_pages(self, keeping: list[Page]) -> None:
        for page in self.pages:
            if page not in keeping:
                page.close()
        self.pages = keeping

    def close(self) -> None:
        """Closes this seat's pages. The campaign stays open."""
        if self._follow_host in self.host.listeners:
            self.host.listeners.remove(self._follow_host)
        self._close_pages(keeping=[])
        self.fight = None

    @property
    def page(self) -> Page:
        if not self.pages and self.seat.is_gm:
            self.open_page("campaigns")
        elif not self.pages:
            return ChoicePage(self, paragraphs(say("No campaign"), say("The GM has closed the campaign.")), {})
        return self.pages[-1]

    def open(self, opener: Opener, take_over: bool = False, moved_file: MovedFile = "ask") -> None:
        """Opens a campaign. If that fails, whatever was open stays open."""
        if obstacle := self.host.open(opener, take_over, moved_file):
            self._ask_about(obstacle, take_over, moved_file)
        elif self.fight:
            self._close_pages(keeping=[self.fight])
            self.host.remember_as_last()

    def _ask_about(self, obstacle: NotOpened, take_over: bool, moved_file: MovedFile) -> None:
        from screens.library import obstacles

        opener = obstacle.opener
        if obstacle.kind == "moved":
            page = obstacles.moved_file(self, obstacle, lambda choice: self.open(opener, take_over, choice))
        else:
            page = obstacles.in_use(
                self,
                obstacle,
                watch=lambda: self.watch(opener),
                take_over=lambda: self.open(opener, take_over=True, moved_file=moved_file),
            )
        self.push(page)

    def resume_last(self, take_over: bool = False) -> None:
        try:
            if opener := self.host.last():
                self.open(opener, take_over)
        except Refusal as refusal:
            self.notify(str(refusal), "bad")

    def watch(self, target: str | Opener) -> None:
        from screens.fight.watch import WatchPage

        self.push(WatchPage(self, target))

    def open_page(self, name: requests.PageName) -> None:
        from screens.menu import page_named

        self.push(page_named(self, name))

    def _carry_out(self, request: requests.ScreenRequest | str) -> None:
        """Does what the fight page leaves to the shell: a request, or pasted text that is a sheet."""
        match request:
            case requests.Quit():
                self.quit()
            case requests.OpenPage(name):
                self.open_page(name)
            case requests.SetLook(theme, ascii_only):
                self.theme = theme or self.theme
                if ascii_only is not None:
                    self.ascii_only = ascii_only
                if theme and not self.seat.is_remote:
                    self.host.library.remember("theme", theme)
            case requests.ReadIn(language):
                self.language.choose(language)
            case _:
                from screens.menu import page_for

                self.push(page_for(self, request))

    def command(self, line: str, stay: bool = False) -> None:
        if fight := self.fight:
            before = list(self.pages)
            if fight.submit(line) and not stay:
                self._close_pages(keeping=[page for page in self.pages if page is fight or page not in before])

    def quit(self) -> None:
        if self.host.trouble and not (self._warned_of_loss or self.seat.is_remote):
            self._warned_of_loss = True
            self.notify(
                say(
                    "NOT SAVED ({reason}): quitting loses the latest changes. Quit again to go anyway",
                    reason=self.host.trouble,
                ),
                "bad",
            )
        else:
            self.done = self.page.may_quit()

    def status(self, brief: bool = False) -> Line:
        session = self.host.session
        if self.host.trouble:
            alarm = say("NOT SAVED: {reason}", reason=self.host.trouble) if self.seat.is_gm else say("NOT SAVED")
            return [(f" {alarm} ", "loud")]
        if not self.seat.is_gm:
            return [(self.seat.name, "party")]
        door = session.door.status() if session and session.door else []
        if brief or not (session and self.page.is_saved):
            return door
        return joined([door, [(say("saved"), "dim")]])

    def take_bell(self) -> bool:
        """Returns true once for each time that the table has come to wait for this seat's player."""
        with self._in_own_language():
            return bool(self.fight and self.fight.take_bell())

    def press(self, key: str) -> None:
        if key == "ctrl+q":
            self._attempt(self.quit)
        else:
            self._attempt(lambda: self._press_on_page(key))

    def _press_on_page(self, key: str) -> None:
        page = self.page
        asks_for_help = key == "f1" or (key == "?" and not page.is_typing())
        if asks_for_help and page.help_keys():
            self.push(HelpPage(self, page))
        else:
            page.press(key)

    def paste(self, text: str) -> None:
        self._attempt(lambda: self.page.paste(text.replace("\r\n", "\n").replace("\r", "\n")))

    def _attempt(self, do: Callable[[], None]) -> None:
        """Does what a key or a paste asks, and shows any refusal."""
        self.message = []
        try:
            with self._in_own_language():
                if not self.done:
                    do()
        except Refusal as refusal:
            self.notify(str(refusal), "bad")

    def pause(self) -> float | None:
        pause = self.page.pause()
        return _RETRY_SECONDS if pause is None and self.host.trouble and self.seat.is_gm else pause

    def work(self) -> bool:
        """Does a piece of the page's slow work, and retries a failed save. True if the page may look different."""
        trouble = self.host.trouble
        if trouble and time.monotonic() - self._retried >= _RETRY_SECONDS / 2:
            self._retried = time.monotonic()
            self.host.try_saving_again()
        try:
            with self._in_own_language():
                return self.page.work() or trouble != self.host.trouble
        except Refusal as refusal:
            self.notify(str(refusal), "bad")
            return True

    def draw(self, width: int, height: int) -> list[Panel]:
        with self._in_own_language():
            return self.page.draw(width, height)
