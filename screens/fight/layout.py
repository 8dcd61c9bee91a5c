"""Where the fight screen's boxes go, at any size."""

from typing import Literal, NamedTuple

from screens.toolkit.frames import Box

Area = Literal["fighters", "places", "log", "body", "sheet", "notes", "working", "rolls"]

_BODY_WIDTH = 25
_BODY_ROWS = 9
_LEAST_LOG = 7
_LEAST_FIGHTERS = 3
_MEDIUM_WIDTH = 116
_MEDIUM_HEIGHT = 24
_LARGE_WIDTH = 168


class Needs(NamedTuple):
    """The rows that each part would like. 0 leaves a part out."""

    fighters: int
    rolls: int = 0
    places: int = 0
    notes: int = 0
    body: bool = True
    working: bool = True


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
    if whole.width < _MEDIUM_WIDTH or whole.height + spare_rows < _MEDIUM_HEIGHT:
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
