"""The players' view: live, read-only, and without anything that they should not know."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from campaigns.opening import READ_ONLY, Opened, open_campaign, open_folder
from campaigns.saves.journal import Entry, without_secrets
from engine.refusal import Refusal
from engine.world import PARTY
from referee.session import Session
from referee.views.fight_view import FightView
from referee.wording.lines import Line
from screens.fight.fight_page import heading
from screens.fight.fighter_rows import FighterRows
from screens.fight.layout import arrange
from screens.fight.log_pane import LogPane
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, Page, hints

if TYPE_CHECKING:
    from screens.shell import Shell

_LOOK_EVERY = 0.3


class WatchPage(Page):
    def __init__(self, shell: "Shell", target: str) -> None:
        super().__init__(shell)
        self._target, self._panes, self._log = target, FighterRows(), LogPane()
        self._seen: object = None
        self._place: os.stat_result | None = None
        self._gone = False
        self._show(self._find())

    def _show(self, opened: Opened) -> None:
        self._referee = Session(opened)
        self._board = FightView(self._referee.world, for_players=True)
        with suppress(OSError):
            self._place = opened.store.folder.path.stat()

    def _find(self) -> Opened:
        """By its folder's identity first, which a new name does not change."""
        for folder in self.shell.library.folders() if self._place else ():
            with suppress(OSError):
                if self._place and os.path.samestat(folder.path.stat(), self._place):
                    return open_folder(folder, READ_ONLY)
        return open_campaign(self.shell.library, self._target, READ_ONLY, follow_file=False)

    def _signature(self) -> list[tuple[int, int]]:
        """The list of campaigns too, in case the GM has yet to open this one, or renames it."""
        marks = []
        for path in (self._referee.store.folder.current, self.shell.library.campaigns):
            with suppress(OSError):
                status = path.stat()
                marks.append((status.st_ino, status.st_mtime_ns))
        return marks

    def pause(self) -> float:
        return _LOOK_EVERY

    def work(self) -> bool:
        signature = self._signature()
        if signature == self._seen:
            return False
        self._seen = signature
        try:
            self._show(self._find())
            self._gone = False
        except Refusal:
            self._gone = True
        return True

    def press(self, key: str) -> None:
        if key in ("q", *LEAVE_KEYS):
            self.shell.leave(self)
        elif key in ("pageup", "pagedown"):
            self._log.scroll(1 if key == "pageup" else -1)
        elif key in ("up", "down"):
            self._panes.scroll(3 if key == "down" else -3)

    def _public_log(self) -> Iterator[Entry]:
        for entry in without_secrets(self._referee.store.log(), self._referee.world.people.values()):
            if entry.public:
                yield Entry(entry.public, entry.tone)

    def _message(self) -> Line:
        request, people = self._referee.request, self._referee.world.people
        if self._gone:
            return [("The campaign is gone or cannot be read; this is how it last stood.", "bad")]
        if request is None or people[request.who].side != PARTY or people[request.who].hidden:
            return []
        if request.other in people and people[request.other].hidden:
            return []
        return [(self._referee.question(), "question")]

    def draw(self, width: int, height: int) -> list[Panel]:
        board = self._board
        contents = {
            box: self._log.content(box, self._public_log(), board)
            if name == "log"
            else getattr(self._panes, name)(board, box, None)
            for name, box in arrange(width, height, board.height).items()
        }
        keys = hints(("Players' view", "read-only"), ("↑↓", "scroll"), ("PgUp PgDn", "log"), ("q", "quit"))
        return self.compose((width, height), heading(board), contents, [self._message()], [], keys)
