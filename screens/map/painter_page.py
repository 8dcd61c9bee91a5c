"""The page on which an encounter's map is painted and its people are placed."""

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.painting import BRUSHES, covered_by
from referee.preparing.map_draft import MapDraft
from referee.views.map_view import Mark
from referee.wording.lines import Line
from screens.map import cursor
from screens.map.drawing import Viewport
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box

_BRUSH_KEYS = {terrain: brush for brush, terrain in BRUSHES.items() if brush != "room"}
_RESIZING = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}
_PAINTING: list[Hint] = [("#", "wall"), (".", "floor"), ("+", "door"), ("o", "low"), ("~", "rough")]


class PainterPage(Page):
    """A cursor on the map. What is done here is in the form, and is saved with it."""

    is_saved = False

    def __init__(self, shell: BaseShell, draft: MapDraft) -> None:
        super().__init__(shell)
        self._draft = draft
        self._viewport = Viewport()
        self._ground = draft.begin()
        self._cursor = next(filter(self._ground.can_enter, self._ground.hexes()), grid.hex_at(0, 0))
        self._anchor: Hex | None = None
        """Where a line or a room begins."""
        self._entry = 0
        """The position of the one whom Enter places."""

    def press(self, key: str) -> None:
        draft = self._draft
        if key in cursor.ARROWS:
            self._cursor = cursor.moved(self._ground, self._cursor, key)
        elif key in _BRUSH_KEYS or (key == "r" and self._anchor):
            self._paint(_BRUSH_KEYS.get(key, "room"))
        elif key == " ":
            self._anchor = None if self._anchor else self._cursor
        elif key in _RESIZING:
            across, down = _RESIZING[key]
            draft.resize(self._ground.width + across, self._ground.height + down)
        elif key == "ctrl+z":
            draft.undo()
        elif key in ("enter", "tab", "shift+tab") and draft.names:
            if key == "enter":
                draft.place(self._entry, self._cursor)
            self._entry = (self._entry + (-1 if key == "shift+tab" else 1)) % len(draft.names)
        elif key in ("q", "ctrl+s", *LEAVE_KEYS):
            self._leave(key)
        self._ground = draft.begin()
        if not self._ground.has(self._cursor):
            self._cursor = grid.hex_named(self._ground.last_hex)
        if self._anchor and not self._ground.has(self._anchor):
            self._anchor = None

    def _paint(self, brush: str) -> None:
        """Paints the marked stroke, or else one hex, after which the cursor goes on as in typing."""
        self._draft.paint(brush, self._anchor or self._cursor, self._cursor)
        if self._anchor is None:
            self._cursor = cursor.moved(self._ground, self._cursor, "right")
        self._anchor = None

    def _leave(self, key: str) -> None:
        self.shell.leave(self)
        if key == "ctrl+s":
            self.shell.pages[-1].press(key)

    def _marks(self) -> dict[Hex, Mark]:
        ends = (grid.name_of(self._anchor or self._cursor), grid.name_of(self._cursor))
        marks: dict[Hex, Mark] = dict.fromkeys(covered_by(self._ground, "wall", *ends), "way")
        marks[self._cursor] = "cursor"
        return marks

    def _guidance(self) -> Line:
        where: Line = [(f"{grid.name_of(self._cursor)} of {self._ground.width}×{self._ground.height}  ", "strong")]
        if self._anchor:
            return [*where, *hints(("a brush", "draws the line"), ("r", "four walls"), ("Space", "lets go"))]
        placing = [("Enter", f"places {self._draft.names[self._entry]}"), ("Tab", "next")] if self._draft.names else []
        return [*where, *hints(*placing)]

    def draw(self, width: int, height: int) -> list[Panel]:
        view = self._draft.view()
        told = message_rows(width, self.shell.message or self._guidance())
        box = whole_box(width, height, len(told))
        contents = {}
        if box and view:
            contents[box] = self._viewport.content(view, box, [self._cursor], self._marks(), self._entry + 1)
        brushes: Line = [(" ", ""), *hints(*_PAINTING, ("Space", "starts a line or room"))]
        keys = hints(("←↑↓→", "move"), ("< > ^ v", "size"), ("^Z", "undo"), ("q", "back to the form"), ("^S", "save"))
        return self.compose((width, height), self.heading(), contents, told, brushes, keys)
