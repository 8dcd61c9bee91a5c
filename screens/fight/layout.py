"""Where the four panes go, at any size."""

from screens.toolkit.frames import Box
from screens.toolkit.page import whole_box

_INITIATIVE = 26
_DAMAGE = 39
_DETAIL_ROWS = 5


def arrange(width: int, height: int, combatants: int, zoom: str = "") -> dict[str, Box]:
    whole = whole_box(width, height)
    if whole is None:
        return {}
    _, top, right, bottom = whole
    if zoom or whole.height < 8:
        return {zoom or "log": whole}
    if width < 80:
        return _stacked(whole, combatants)
    if height < 20:
        return {"damage": Box(0, top, _DAMAGE, bottom), "log": Box(_DAMAGE, top, right, bottom)}
    upper_rows = min(max(4, combatants), max(4, (whole.height - 1 - _DETAIL_ROWS) // 2))
    middle = top + upper_rows + 1
    tall_log = width >= 118 and height >= 30
    side = max(77, width * 3 // 5) if tall_log else right
    first, half = max(_INITIATIVE, min(40, side // 3)), side if tall_log else max(_DAMAGE, right * 9 // 20)
    return {
        "initiative": Box(0, top, first, middle),
        "actions": Box(first, top, side, middle),
        "damage": Box(0, middle, half, bottom),
        "log": Box(half, top if tall_log else middle, right, bottom),
    }


def _stacked(whole: Box, combatants: int) -> dict[str, Box]:
    names = ["actions", "damage"] if whole.height >= 15 else ["damage"]
    rows = min(max(2, combatants), whole.height // (len(names) + 1) - 1)
    boxes, top = {}, whole.top
    for name in names:
        boxes[name] = whole._replace(top=top, bottom=top + rows + 1)
        top += rows + 1
    return {**boxes, "log": whole._replace(top=top)}
