"""The map of an encounter whose form is open: painting it, and placing its people."""

from contextlib import suppress
from itertools import islice

from campaigns.sheets import maps, values
from campaigns.sheets.schema import Raw
from engine import limits
from engine.fight.hexes import grid, paths
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import FLOOR, Ground, filled, ground_of
from engine.fight.hexes.painting import BRUSHES, painted
from engine.refusal import Refusal
from referee.preparing.forms import Form
from referee.views.map_view import MapView, Pawn, letters_for

_FIRST_SIZE = (20, 12)


class MapDraft:
    """Reads and changes what an encounter's form holds, so that nothing is kept until that is saved."""

    def __init__(self, form: Form, party: set[str]) -> None:
        """`party` has the names of those who are on the party's side unless the encounter says otherwise."""
        self._form = form
        self._party = party
        self._earlier: list[str] = []

    @property
    def ground(self) -> Ground | None:
        """The map, if the form has one that can be read."""
        with suppress(Refusal):
            if text := maps.read_map(self._form.raw.get("map", "")):
                return ground_of(text)
        return None

    def begin(self) -> Ground:
        """Returns the map, which is an open field if there was none. Places on the line are then dropped."""
        if self.ground is None:
            self._form.set(("map",), filled(*_FIRST_SIZE, FLOOR))
        for position, entry in enumerate(self._entries):
            if not maps.hex_name(str(entry.get("place", ""))):
                self._form.set(("with", position, "place"), "")
        assert self.ground
        return self.ground

    @property
    def _entries(self) -> list[Raw]:
        entries: list[Raw] = self._form.raw.get("with", [])
        return entries

    @property
    def names(self) -> list[str]:
        return [str(entry.get("name", "")) for entry in self._entries]

    def view(self) -> MapView | None:
        """Returns the map with everyone where they would start. A pawn's `who` counts the entries from 1."""
        ground = self.ground
        if ground is None:
            return None
        pawns: list[Pawn] = []
        for position, (entry, letter) in enumerate(zip(self._entries, letters_for(self.names), strict=True)):
            at = ground.find(maps.hex_name(str(entry.get("place", ""))) or "")
            if at is None:
                continue
            taken = {pawn.at for pawn in pawns}
            free = (near for near, _ in paths.spreading_from(ground, at) if near not in taken)
            is_party = entry["side"] == "party" if entry.get("side") else entry.get("name") in self._party
            pawns += [Pawn(position + 1, letter, near, is_party=is_party) for near in islice(free, _count(entry))]
        return MapView(ground, tuple(pawns))

    def _set_map(self, text: str) -> None:
        self._earlier.append(self._form.raw["map"])
        self._form.set(("map",), text)

    def paint(self, brush: str, start: Hex, end: Hex) -> None:
        self._set_map(painted(self.begin(), brush, grid.name_of(start), grid.name_of(end)))

    def undo(self) -> None:
        if not self._earlier:
            raise Refusal("There is no stroke to take back")
        self._form.set(("map",), self._earlier.pop())

    def resize(self, width: int, height: int) -> None:
        """Cuts the map at the right and the bottom, or adds floor there."""
        if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
            raise Refusal(f"A map is from 1 to {limits.MAP_SIDE} hexes each way")
        rows = [*self.begin().rows, *[""] * height][:height]
        self._set_map("\n".join(row[:width].ljust(width, BRUSHES["floor"]) for row in rows))

    def place(self, position: int, at: Hex) -> None:
        maps.check_place("\n".join(self.begin().rows), grid.name_of(at))
        self._form.set(("with", position, "place"), grid.name_of(at))


def _count(entry: Raw) -> int:
    with suppress(Refusal):
        return values.whole(entry.get("count") or 1, 1, limits.COMBATANTS)
    return 1
