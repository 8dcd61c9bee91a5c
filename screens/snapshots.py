"""The named snapshots."""

from typing import TYPE_CHECKING

from campaigns.folder import NamedSnapshot, read_save
from referee.board import Board
from referee.lines import Line
from rulebook.refusal import Refusal
from rulebook.text import clean, listed
from screens.cells import sized
from screens.listing import Keys, ListView

if TYPE_CHECKING:
    from screens.desk import Desk


class SnapshotsView(ListView[NamedSnapshot]):
    title = "Snapshots"
    empty = "None yet. One is taken at each fight's start and end; press n to take one now."

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._named = desk.referee.store.folder.named()

    def entries(self) -> list[NamedSnapshot]:
        return self._named

    def row(self, entry: NamedSnapshot, width: int) -> Line:
        return [(sized(clean(entry.label), min(50, width - 18)), ""), (f" {entry.taken:%Y-%m-%d %H:%M}", "dim")]

    def about(self, entry: NamedSnapshot) -> str:
        try:
            board = Board(read_save(entry.path).world)
        except Refusal as refusal:
            return f"This one cannot be restored: {refusal}"
        people = [f"{row.title} {board.panes.health(row.people[0])[0]}" for row in board.rows]
        return f"{', '.join(board.heading()[1:])}: {listed(people)}"

    def keys(self, entry: NamedSnapshot | None) -> Keys:
        new: Keys = {"n": ("take one now", lambda: self.ask("What shall the snapshot be called?", self._take))}
        return {"enter": ("restore", lambda: self.desk.command(f"restore {entry.label}")), **new} if entry else new

    def _take(self, name: str) -> None:
        if error := self.desk.referee.submit(f"snapshot {name}").error:
            raise Refusal(error)
        self._named, self.index = self.desk.referee.store.folder.named(), 0
