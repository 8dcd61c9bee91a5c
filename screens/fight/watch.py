"""The audience's view of a campaign that another program plays: live, and read-only."""

from engine.speech import say, speaking
from referee.host import Opener, Watched
from referee.seat import AUDIENCE
from referee.wording.lines import Line, sentence
from screens.fight.panes import Panes, heading
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box

_LOOK_EVERY = 0.3


class WatchPage(Page):
    """The panes without a command line."""

    needs_campaign = False

    def __init__(self, shell: BaseShell, target: str | Opener) -> None:
        super().__init__(shell)
        self._watched = Watched(shell.host, target)
        self._panes = Panes()
        self._row: int | None = None

    def pause(self) -> float:
        return _LOOK_EVERY

    def work(self) -> bool:
        return self._watched.look()

    def help_keys(self) -> list[Hint]:
        return [("↑↓", say("select")), ("PgUp PgDn", say("log")), ("q", say("quit"))]

    def press(self, key: str) -> None:
        if key in ("q", *LEAVE_KEYS):
            self.shell.leave(self)
        elif key in ("pageup", "pagedown"):
            self._panes.log.scroll(1 if key == "pageup" else -1)
        elif key in ("up", "down"):
            step = 1 if key == "down" else -1
            self._row = 0 if self._row is None else self._row + step

    def draw(self, width: int, height: int) -> list[Panel]:
        with speaking(self._watched.language):
            return self._draw(width, height)

    def _draw(self, width: int, height: int) -> list[Panel]:
        view = self._watched.session.view(AUDIENCE)
        log = self._watched.session.log(AUDIENCE)
        message: Line = []
        if self._watched.gone:
            message = sentence("The campaign is gone or cannot be read; this is how it last stood.", "bad")
        told = message_rows(width, message)
        selected = view.rows[self._row % len(view.rows)] if view.rows and self._row is not None else None
        shown = selected.ids[0] if selected else next(filter(view.name_of, log.last_hit()), None)
        box = whole_box(width, height, len(told))
        contents = self._panes.contents(view, log, box, selected, shown) if box else {}
        keys = hints(
            (say("Players' view"), say("read-only")),
            ("↑↓", say("select")),
            ("PgUp PgDn", say("log")),
            ("q", say("quit")),
        )
        return self.compose((width, height), heading(view, width - 10), contents, told, [], keys)
