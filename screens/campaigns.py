"""Choosing a campaign, and taking one over from another login."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from campaigns.folder import Folder
from campaigns.library import Summary
from campaigns.opening import Opened, create, reopen
from referee import preparing
from referee.demo import open_demo
from referee.lines import Line
from referee.referee import Referee
from referee.reply import Page
from rulebook.games import GAMES
from rulebook.text import listed
from rulebook.world import AnyWorld
from screens.cells import sized
from screens.form import FormView
from screens.frames import Panel
from screens.listing import Keys, ListView
from screens.pager import Pager
from screens.view import LEAVE_KEYS, View, hints, whole_box

if TYPE_CHECKING:
    from screens.desk import Desk, Opener

_NEW = "new"


class CampaignsView(ListView[Summary | str]):
    """Saved campaigns, then a demo for each game, then a new one."""

    title = "Campaigns"

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._look()

    def _look(self, at: Folder | None = None) -> None:
        self._saved, self._deleted = self.desk.library.summaries(), self.desk.library.last_deleted()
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
        return self.desk.fight is not None and self.desk.referee.store.folder.path == summary.folder.path

    def keys(self, entry: Summary | str | None) -> Keys:
        library = self.desk.library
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
        desk = self.desk
        return lambda access: Referee(reopen(desk.library, folder, access), desk.dice, desk.seed)

    def _open(self, entry: Summary | str | None) -> None:
        desk = self.desk
        if entry == _NEW:
            self._new()
        elif isinstance(entry, str):
            desk.check_saved()
            desk.close()  # It may be this very demo.
            desk.open(lambda access: open_demo(desk.library, entry, access, False, desk.dice, desk.seed))
        elif entry and desk.fight and self._is_open(entry):
            desk.views = [desk.fight]
        elif entry:
            desk.open(self._opener(entry.folder))

    def _new(self) -> None:
        desk = self.desk

        def make(world: AnyWorld) -> None:
            desk.open(lambda access: Referee(Opened(*create(desk.library, world, access)), desk.dice, desk.seed))
            desk.open_page("roster")

        desk.push(FormView(desk, preparing.campaign_form(desk.library, make)))

    def _while_closed(self, summary: Summary, change: Callable[[], Folder], follow: bool) -> None:
        was_open, folder = self._close_if_open(summary), summary.folder
        try:
            changed = change()
            folder = changed if follow else folder
            self._look(changed)
        finally:
            if was_open:
                self.desk.open(self._opener(folder))
                self.desk.push(self)

    def _close_if_open(self, summary: Summary) -> bool:
        if was_open := self._is_open(summary):
            self.desk.check_saved()
            self.desk.close()
        return was_open

    def _delete(self, summary: Summary) -> None:
        self._close_if_open(summary)
        self.desk.library.delete(summary.folder)
        self._look()
        self.desk.say(f"Deleted {summary.name}; u takes that back, today or later")


class TakeOverView(View):
    def __init__(self, desk: "Desk", reason: str, opener: "Opener") -> None:
        super().__init__(desk)
        advice = "If that is a login that you have lost, take over: it stops, and all that it saved is here."
        self._pager, self._opener = Pager(Page("In use", [[(f"{reason}.", "strong")], [], [(advice, "")]])), opener

    def press(self, key: str) -> None:
        if key in ("enter", "t", "y"):
            self.desk.open(self._opener, take_over=True)
        elif key in ("q", "n", *LEAVE_KEYS):
            self.desk.leave(self)

    def draw(self, width: int, height: int) -> list[Panel]:
        box, keys = whole_box(width, height), hints(("Enter", "take over"), ("q", "leave it"))
        return self.compose(
            (width, height),
            self.heading(),
            {box: self._pager.content(box)} if box else {},
            [self.desk.message],
            [],
            keys,
        )
