"""Choosing a campaign, and taking one over from another login."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from campaigns.library import Summary
from campaigns.opening import Opened, create, reopen
from campaigns.saves.folder import Folder
from campaigns.sheets.games import GAMES
from engine.text import listed
from engine.world import AnyWorld
from referee.demo import open_demo
from referee.preparing import subjects
from referee.reply import Reading
from referee.session import Session
from referee.wording.lines import Line
from screens.toolkit.cells import sized
from screens.toolkit.form import FormPage
from screens.toolkit.frames import Panel
from screens.toolkit.listing import Keys, ListPage
from screens.toolkit.page import LEAVE_KEYS, Page, hints, whole_box
from screens.toolkit.pager import Pager

if TYPE_CHECKING:
    from screens.shell import Opener, Shell

_NEW = "new"


class CampaignsPage(ListPage[Summary | str]):
    """Saved campaigns, then a demo for each game, then a new one."""

    title = "Campaigns"

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._look()

    def _look(self, at: Folder | None = None) -> None:
        self._saved, self._deleted = self.shell.library.summaries(), self.shell.library.last_deleted()
        self.index = next((n for n, each in enumerate(self._saved) if at and each.folder.path == at.path), self.index)

    def entries(self) -> list[Summary | str]:
        return [*self._saved, *GAMES, _NEW]

    def row(self, entry: Summary | str, width: int) -> Line:
        if isinstance(entry, str):
            return [(sized("New campaign" if entry == _NEW else f"Demo: {GAMES[entry]}", 24), "accent")]
        return [(sized(entry.name, 24), ""), (f" {entry.game:7}{entry.status:20}", ""), (listed(entry.party), "dim")]

    def about(self, entry: Summary | str) -> str:
        if isinstance(entry, str):
            return "Start from nothing, in either game" if entry == _NEW else "A ready fight; Enter alone plays it"
        return "This one is open" if self._is_open(entry) else ""

    def _is_open(self, summary: Summary) -> bool:
        return self.shell.fight is not None and self.shell.referee.store.folder.path == summary.folder.path

    def keys(self, entry: Summary | str | None) -> Keys:
        library = self.shell.library
        keys: Keys = {"enter": ("open", lambda: self._open(entry)), "n": ("new", self._new)}
        if isinstance(entry, Summary):
            folder = entry.folder

            def rename(name: str) -> None:
                self._while_closed(entry, lambda: library.rename(folder, name), follow=True)

            def copy(name: str) -> None:
                self._while_closed(entry, lambda: library.copy(folder, name), follow=False)

            keys["r"] = ("rename", lambda: self.ask(f"A new name for {entry.name}?", rename, entry.name))
            keys["c"] = ("copy", lambda: self.ask("A name for the copy?", copy, library.free_name(entry.name)))
            keys["d"] = ("delete", lambda: self._delete(entry))
        if deleted := self._deleted:
            keys["u"] = (f"undelete {sized(deleted.name, 20).strip()}", lambda: self._look(library.take_back(deleted)))
            keys["ctrl+z"] = ("", keys["u"][1])
        return keys

    def _opener(self, folder: Folder) -> "Opener":
        shell = self.shell
        return lambda access: Session(reopen(shell.library, folder, access), shell.dice, shell.seed)

    def _open(self, entry: Summary | str | None) -> None:
        shell = self.shell
        if entry == _NEW:
            self._new()
        elif isinstance(entry, str):
            shell.check_saved()
            shell.close()  # It may be this very demo.
            shell.open(lambda access: open_demo(shell.library, entry, access, False, shell.dice, shell.seed))
        elif entry and shell.fight and self._is_open(entry):
            shell.views = [shell.fight]
        elif entry:
            shell.open(self._opener(entry.folder))

    def _new(self) -> None:
        shell = self.shell

        def make(world: AnyWorld) -> None:
            shell.open(lambda access: Session(Opened(*create(shell.library, world, access)), shell.dice, shell.seed))
            shell.open_page("roster")

        shell.push(FormPage(shell, subjects.campaign_form(shell.library, make)))

    def _while_closed(self, summary: Summary, change: Callable[[], Folder], follow: bool) -> None:
        was_open, folder = self._close_if_open(summary), summary.folder
        try:
            changed = change()
            folder = changed if follow else folder
            self._look(changed)
        finally:
            if was_open:
                self.shell.open(self._opener(folder))
                self.shell.push(self)

    def _close_if_open(self, summary: Summary) -> bool:
        if was_open := self._is_open(summary):
            self.shell.check_saved()
            self.shell.close()
        return was_open

    def _delete(self, summary: Summary) -> None:
        self._close_if_open(summary)
        self.shell.library.delete(summary.folder)
        self._look()
        self.shell.say(f"Deleted {summary.name}; u takes that back, today or later")


class TakeOverPage(Page):
    def __init__(self, shell: "Shell", reason: str, opener: "Opener") -> None:
        super().__init__(shell)
        advice = "If that is a login that you have lost, take over: it stops, and all that it saved is here."
        self._pager, self._opener = Pager(Reading("In use", [[(f"{reason}.", "strong")], [], [(advice, "")]])), opener

    def press(self, key: str) -> None:
        if key in ("enter", "t", "y"):
            self.shell.open(self._opener, take_over=True)
        elif key in ("q", "n", *LEAVE_KEYS):
            self.shell.leave(self)

    def draw(self, width: int, height: int) -> list[Panel]:
        box, keys = whole_box(width, height), hints(("Enter", "take over"), ("q", "leave it"))
        return self.compose(
            (width, height),
            self.heading(),
            {box: self._pager.content(box)} if box else {},
            [self.shell.message],
            [],
            keys,
        )
