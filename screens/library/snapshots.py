"""The named snapshots."""

from typing import TYPE_CHECKING

from campaigns.saves.folder import NamedSnapshot, read_save
from engine.refusal import Refusal
from engine.text import clean, listed
from referee.views.fight_view import FightView
from referee.wording.lines import Line
from screens.toolkit.cells import sized
from screens.toolkit.listing import Keys, ListPage

if TYPE_CHECKING:
    from screens.shell import Shell


class SnapshotsPage(ListPage[NamedSnapshot]):
    title = "Snapshots"
    empty = "None yet. One is taken at each fight's start and end; press n to take one now."

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._named = shell.referee.store.folder.named()

    def entries(self) -> list[NamedSnapshot]:
        return self._named

    def row(self, entry: NamedSnapshot, width: int) -> Line:
        return [(sized(clean(entry.label), min(50, width - 18)), ""), (f" {entry.taken:%Y-%m-%d %H:%M}", "dim")]

    def about(self, entry: NamedSnapshot) -> str:
        try:
            board = FightView(read_save(entry.path).world)
        except Refusal as refusal:
            return f"This one cannot be restored: {refusal}"
        people = [f"{row.title} {board.panes.health(row.people[0])[0]}" for row in board.rows]
        return f"{', '.join(board.heading()[1:])}: {listed(people)}"

    def keys(self, entry: NamedSnapshot | None) -> Keys:
        new: Keys = {"n": ("take one now", lambda: self.ask("What shall the snapshot be called?", self._take))}
        return {"enter": ("restore", lambda: self.shell.command(f"restore {entry.label}")), **new} if entry else new

    def _take(self, name: str) -> None:
        if error := self.shell.referee.submit(f"snapshot {name}").error:
            raise Refusal(error)
        self._named, self.index = self.shell.referee.store.folder.named(), 0
