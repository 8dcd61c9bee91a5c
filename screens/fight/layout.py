"""Where the fight screen's boxes go, at any size."""

from typing import Literal

from msgspec import Struct

from screens.toolkit.frames import Box

Area = Literal["fighters", "places", "log", "body", "sheet", "notes", "working", "rolls", "map"]

_BODY_WIDTH = 25
_BODY_ROWS = 9
_LEAST_LOG = 7
_LEAST_FIGHTERS = 3
_MEDIUM_WIDTH = 116
_MEDIUM_HEIGHT = 24
_LARGE_WIDTH = 168
_LEAST_LOG_WIDTH = 33
_LEAST_MAP_WIDTH = 28


class Needs(Struct, frozen=True):
    """The rows that each part would like. 0 leaves a part out."""

    fighters: int
    rolls: int = 0
    places: int = 0
    notes: int = 0
    body: bool = True
    working: bool = True
    map_size: tuple[int, int] | None = None
    """The columns and rows that would show the whole map."""
    may_have_fog: bool = False
    """Whether foes may come and go among the fighters as people move."""


def _top(box: Box, rows: int) -> tuple[Box, Box]:
    """Splits the box into that many rows and the rest."""
    border = box.top + rows + 1
    return box._replace(bottom=border), box._replace(top=border)


def _left(box: Box, columns: int) -> tuple[Box, Box]:
    """Splits the box into that many columns and the rest."""
    border = box.left + columns + 1
    return box._replace(right=border), box._replace(left=border)


def arrange(whole: Box, needs: Needs, spare_rows: int = 0) -> dict[Area, Box]:
    """Returns the box of each area that there is room for. `spare_rows` are lent to a long message for now."""
    boxes: dict[Area, Box] = {}
    if needs.rolls and whole.height >= 6:
        rows = min(needs.rolls, max(1, whole.height // 3))
        whole, boxes["rolls"] = _top(whole, whole.height - rows - 1)
        spare_rows += rows + 1
    if whole.height < 5:
        return {"log": whole, **boxes}
    is_small = whole.width < _MEDIUM_WIDTH or whole.height + spare_rows < _MEDIUM_HEIGHT
    if needs.map_size and is_small:
        return _small_with_a_map(whole, needs, needs.map_size) | boxes
    if needs.map_size and whole.width < _LARGE_WIDTH:
        return _medium_with_a_map(whole, needs, needs.map_size) | boxes
    if needs.map_size:
        return _large_with_a_map(whole, needs, needs.map_size) | boxes
    if is_small:
        return _small(whole, needs, spare_rows) | boxes
    if whole.width < _LARGE_WIDTH or not needs.working:
        return _medium(whole, needs) | boxes
    return _large(whole, needs) | boxes


def _fighters_over(box: Box, needs: Needs, most: int, boxes: dict[Area, Box]) -> Box:
    """Puts the fighters, and the places if there is room, at the top of `box`. Returns what is left."""
    boxes["fighters"], rest = _top(box, max(1, min(most, max(_LEAST_FIGHTERS, needs.fighters))))
    if needs.places and rest.height - needs.places - 1 >= _LEAST_LOG:
        boxes["places"], rest = _top(rest, needs.places)
    return rest


def _small(whole: Box, needs: Needs, spare_rows: int) -> dict[Area, Box]:
    """Puts the fighters over the log and the body."""
    boxes: dict[Area, Box] = {}
    most = min((whole.height + spare_rows) * 3 // 5, whole.height - 3)
    boxes["log"] = rest = _fighters_over(whole, needs, most, boxes)
    if needs.body and rest.width >= 76 and rest.height >= 4:
        body_width = _BODY_WIDTH + min(8, max(0, rest.width - 78) // 4)
        boxes["log"], boxes["body"] = _left(rest, rest.width - 1 - body_width)
    return boxes


def _medium(whole: Box, needs: Needs) -> dict[Area, Box]:
    """Puts the fighters, the log and the arithmetic on the left, and one person on the right."""
    boxes: dict[Area, Box] = {}
    left = whole
    right = None
    if needs.body:
        person_width = min(44, whole.width * 3 // 10)
        left, right = _left(whole, whole.width - 1 - person_width)
    boxes["log"] = rest = _fighters_over(left, needs, whole.height // 2, boxes)
    if needs.working and rest.height >= 13:
        boxes["log"], boxes["working"] = _top(rest, max(_LEAST_LOG, rest.height // 2))
    if right:
        boxes["body"], rest = _top(right, min(_BODY_ROWS, right.height // 2))
        boxes["sheet"] = rest
        if needs.notes and rest.height >= 8:
            boxes["sheet"], boxes["notes"] = _top(rest, rest.height - 1 - min(needs.notes, rest.height // 2))
    return boxes


def _large(whole: Box, needs: Needs) -> dict[Area, Box]:
    """Puts the fighters on the left, and one person and the arithmetic on the right. The log goes where it fits."""
    boxes: dict[Area, Box] = {}
    left, right = _left(whole, whole.width // 2 + 4)
    crowded = needs.fighters > whole.height - 15
    if crowded:
        boxes["fighters"] = left
        if needs.places:
            boxes["fighters"], boxes["places"] = _top(left, left.height - needs.places - 1)
    else:
        boxes["log"] = _fighters_over(left, needs, whole.height, boxes)
    if needs.body:
        person, right = _top(right, min(_BODY_ROWS + 2, right.height // 3))
        boxes["body"], boxes["sheet"] = _left(person, _BODY_WIDTH + 6)
    if needs.notes and right.height >= 16:
        boxes["notes"], right = _top(right, min((needs.notes + 1) // 2, 4))
    if not crowded:
        boxes["working"] = right
    else:
        boxes["log"], boxes["working"] = _top(right, right.height // 2)
    return boxes


def _log_beside_the_map(box: Box, map_columns: int, boxes: dict[Area, Box]) -> None:
    """Gives the map what it needs, as far as that leaves the log readable."""
    for_the_log = max(_LEAST_LOG_WIDTH, box.width // 3, box.width - 1 - max(_LEAST_MAP_WIDTH, map_columns))
    if box.width - for_the_log < _LEAST_MAP_WIDTH // 2:
        boxes["log"] = box
    else:
        boxes["log"], boxes["map"] = _left(box, for_the_log)


def _rows_for_fighters(whole: Box, map_rows: int) -> int:
    """Returns the most rows that the fighters may have over a map."""
    beside_a_small_map = min(whole.height * 3 // 5, whole.height - 1 - map_rows)
    return max(whole.height * 2 // 5, beside_a_small_map)


def _small_with_a_map(whole: Box, needs: Needs, map_size: tuple[int, int]) -> dict[Area, Box]:
    """Puts the fighters over the log and the map."""
    boxes: dict[Area, Box] = {}
    columns, rows = map_size
    _log_beside_the_map(_fighters_over(whole, needs, _rows_for_fighters(whole, rows), boxes), columns, boxes)
    return boxes


def _medium_with_a_map(whole: Box, needs: Needs, map_size: tuple[int, int]) -> dict[Area, Box]:
    """Puts the fighters and one body over the log and the map."""
    boxes: dict[Area, Box] = {}
    columns, rows = map_size
    upper_rows = _rows_for_fighters(whole, rows)
    # In fog the border stays put, or a large map would jump, and be sent again, whenever a foe came into sight.
    if not (needs.may_have_fog and rows >= whole.height - upper_rows):
        upper_rows = min(upper_rows, max(_BODY_ROWS - 1, needs.fighters))
    upper, lower = _top(whole, upper_rows)
    boxes["fighters"] = upper
    if needs.body:
        boxes["fighters"], boxes["body"] = _left(upper, upper.width - 1 - _BODY_WIDTH - 2)
    _log_beside_the_map(lower, columns, boxes)
    if needs.working and lower.height >= 2 * _LEAST_LOG + 4:
        boxes["log"], boxes["working"] = _top(boxes["log"], lower.height * 3 // 5)
    return boxes


def _large_with_a_map(whole: Box, needs: Needs, map_size: tuple[int, int]) -> dict[Area, Box]:
    """Puts the fighters, the log and the arithmetic on the left, and one person over the map on the right."""
    boxes: dict[Area, Box] = {}
    left, boxes["map"] = _left(whole, max(84, whole.width * 9 // 20))
    boxes["log"] = rest = _fighters_over(left, needs, whole.height * 3 // 5, boxes)
    if needs.working and rest.height >= 2 * _LEAST_LOG:
        boxes["log"], boxes["working"] = _top(rest, rest.height * 3 // 5)
    if needs.body:
        person, boxes["map"] = _top(boxes["map"], min(_BODY_ROWS, whole.height // 3))
        boxes["body"], boxes["sheet"] = _left(person, _BODY_WIDTH + 6)
    _, map_rows = map_size
    if needs.notes and boxes["map"].height - map_rows > 3:
        boxes["notes"], boxes["map"] = _top(boxes["map"], min((needs.notes + 1) // 2, 3))
    return boxes
