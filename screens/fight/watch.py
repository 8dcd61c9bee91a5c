"""The audience's view of a campaign that another program plays: live, and read-only."""

from engine.speech import say, speaking
from referee.host import Opener, Watched
from referee.seat import AUDIENCE
from referee.wording.lines import Line, sentence
from screens.fight.bindings import action_of, hints_for
from screens.fight.panes import Panes, heading
from screens.toolkit.frames import Panel
from screens.toolkit.page import BaseShell, Hint, Page, hints, message_rows, whole_box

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
        return [*hints_for("select next"), ("PgUp PgDn", say("log")), ("q", say("quit"))]

    def press(self, key: str) -> None:
        action = "back out" if key == "q" else action_of(key, line_is_empty=True)
        match action:
            case "back out" | "back out or quit":
                self.shell.leave(self)
            case "scroll back":
                self._panes.log.scroll(1)
            case "scroll on":
                self._panes.log.scroll(-1)
            case "select previous":
                self._select(-1)
            case "select next":
                self._select(1)

    def _select(self, rows_down: int) -> None:
        self._row = 0 if self._row is None else self._row + rows_down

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
        keys = hints((say("Players' view"), say("read-only")), *self.help_keys())
        return self.compose((width, height), heading(view, width - 10), contents, told, [], keys)
