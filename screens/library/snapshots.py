"""The named snapshots."""

from referee.preparing import lists
from referee.preparing.lists import SnapshotEntry
from referee.wording.lines import Line
from screens.toolkit.cells import sized
from screens.toolkit.choice import Keys
from screens.toolkit.listing import ListPage
from screens.toolkit.page import BaseShell


class SnapshotsPage(ListPage[SnapshotEntry]):
    title = "Snapshots"
    purpose = "Earlier states of the campaign, to go back to."
    empty = "None yet. One is taken at each fight's start and end; press n to take one now."

    def __init__(self, shell: BaseShell) -> None:
        super().__init__(shell)
        self._named = lists.snapshots(shell.session)

    def entries(self) -> list[SnapshotEntry]:
        return self._named

    def row(self, entry: SnapshotEntry, width: int) -> Line:
        return [(sized(entry.label, min(50, width - 18)), ""), (f" {entry.taken:%Y-%m-%d %H:%M}", "dim")]

    def about(self, entry: SnapshotEntry) -> str:
        return lists.about_snapshot(self.shell.session, entry)

    def keys(self, entry: SnapshotEntry | None) -> Keys:
        new: Keys = {"n": ("take one now", lambda: self.ask("What shall the snapshot be called?", self._take))}
        return {"enter": ("restore", lambda: self.shell.command(f"restore {entry.label}")), **new} if entry else new

    def _take(self, name: str) -> None:
        self.shell.command(f"snapshot {name}", stay=True)
        self._named = lists.snapshots(self.shell.session)
        self.index = 0
