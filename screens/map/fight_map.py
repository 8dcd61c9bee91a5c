"""The map on the fight screen: it follows whoever acts, and shows what the typed line would do."""

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.speech import say
from referee.parsing import pointing
from referee.parsing.parser import Parser
from referee.seat import Sender
from referee.views.map_view import MapView, Mark, marks_of
from screens.map import cursor
from screens.map.drawing import Viewport
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Box, Content

_NEAR = 12
"""Others who are within so many hexes of the one whom the map follows are kept in view if they can be."""


class FightMap:
    """One seat's map pane, and its cursor, which is the last word of the line."""

    def __init__(self) -> None:
        self._viewport = Viewport()
        self._marks: dict[Hex, Mark] = {}
        self._marked: object = None
        """All that the marks follow from."""
        self._cursor: Hex | None = None
        self._pointed_line = ""
        """The line as the arrow keys last left it."""
        self._followed: tuple[MapView, int] | None = None
        self._drawn: tuple[tuple[object, ...], Content] | None = None
        self.waits_to_scroll = False
        """Whether the typed line points beyond the pane. Scrolling sends every hex, so it waits for a pause."""

    def follow_line(self, parser: Parser, line: str, sender: Sender) -> None:
        """Works out what the typed line would do."""
        if line != self._pointed_line:
            self._cursor = None
        if (parser, line, sender) == self._marked:
            return
        self._marked = parser, line, sender
        self._marks = marks_of(pointing.sketch_of(parser, line, sender), parser.world) if line.strip() else {}
        if self._cursor is not None:
            mark = self._marks.pop(self._cursor, "cursor")
            self._marks[self._cursor] = mark if mark in ("end", "aim") else "cursor"

    def press(self, key: str, editor: Editor, view: MapView, parser: Parser, sender: Sender, selected: int) -> bool:
        """Moves the cursor if the key is an arrow and the line wants a hex. On an empty line, sideways begins `go`."""
        if key not in cursor.ARROWS:
            return False
        line = "" if editor.selected else editor.text
        stem, _, last_word = line.rstrip().rpartition(" ")
        typed_hex = view.ground.find(last_word)
        actor = pointing.first_named(parser, line) or selected
        own_hex = next((pawn.at for pawn in view.pawns if pawn.who == actor), None)
        if self._cursor is not None and line == self._pointed_line:
            start = self._cursor
        elif not editor.text and key in ("left", "right") and own_hex is not None:
            stem = "go"
            start = own_hex
        elif self._may_add_a_hex(editor, typed_hex) and pointing.wants_a_hex(parser, line, sender):
            stem = line.rstrip()
            start = typed_hex or own_hex or self._viewport.middle
        else:
            return False
        self._cursor = cursor.moved(view.ground, start, key)
        self._pointed_line = f"{stem} {grid.name_of(self._cursor)}"
        editor.set(self._pointed_line)
        return True

    @staticmethod
    def _may_add_a_hex(editor: Editor, typed_hex: Hex | None) -> bool:
        """Whether the typist is at the line's end, and not about to mend a hex that they have typed."""
        is_at_the_end = bool(editor.text) and not editor.selected and editor.cursor == len(editor.text)
        return is_at_the_end and (typed_hex is None or editor.text.endswith(" "))

    def content(self, view: MapView, box: Box, selected: int) -> Content:
        version = (view, box, selected, self._marks)
        if self._drawn is None or self._drawn[0] != version:
            if not self._marks and self._is_at_the_edge(view, selected):
                self._viewport.center_anew()
            focus = self._focus(view, selected)
            is_typing = self._cursor is None and self._drawn is not None and self._drawn[0][:-1] == version[:-1]
            self.waits_to_scroll = is_typing and not all(map(self._viewport.shows, focus[:1]))
            pane = self._viewport.content(view, box, [] if self.waits_to_scroll else focus, self._marks, selected)
            if not view.pawns:
                pane.rows[:1] = [[(" " + say("Nobody is on the map yet"), "dim")]]
            self._drawn = version, pane
        return self._drawn[1]

    def scroll(self) -> None:
        """Has the next drawing show what the typed line points at."""
        self.waits_to_scroll = False
        self._drawn = None

    def _is_at_the_edge(self, view: MapView, selected: int) -> bool:
        """Whether something has just changed, and left a hex next to the one who acts out of view."""
        if self._drawn and self._followed == (view, selected):
            return False
        self._followed = view, selected
        around = (near for pawn in view.pawns if pawn.who == selected for near in grid.neighbors(pawn.at))
        return not all(map(self._viewport.shows, filter(view.ground.has, around)))

    def _focus(self, view: MapView, selected: int) -> list[Hex]:
        """Returns the hexes to show: the sketch's main one, whoever acts, and those who are near them."""
        by_interest = sorted(view.pawns, key=lambda pawn: (pawn.who != selected, pawn.is_out, not pawn.is_party))
        focus = [*list(self._marks)[-1:], *(pawn.at for pawn in by_interest[:1])]
        if not focus:
            return []
        standing = (pawn.at for pawn in view.pawns if not pawn.is_out)
        near = [at for at in standing if grid.distance(at, focus[-1]) <= _NEAR]
        if self._marks:
            return [*focus, *self._marks]
        return focus + sorted(near, key=lambda at: grid.distance(at, focus[-1]))
