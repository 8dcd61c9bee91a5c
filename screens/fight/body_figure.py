"""A body as a little figure, with the points of each part where that part is."""

import re

from referee.display import SEVERITY_TONES, Body, BodyPart, Shape
from referee.wording.lines import Line, joined, plain
from screens.toolkit.cells import wrapped

_WIDTH = 21
_FIGURES: dict[Shape, tuple[str, ...]] = {
    # {slot:strokes}, where ### takes the points. The figure faces the viewer, or looks left.
    "person": (
        " R      {head:(###)}      L",
        " {right_arm:###────}{torso:┤###├}{left_arm:────###}",
        "        {right_leg:╱}   {left_leg:╲}",
        "      {right_leg:###}   {left_leg:###}",
    ),
    "quadruped": (
        " {ear:╲╱###}  {torso:╭───────╮}",
        "{head:(###)}{torso:──┤  ###  ├}{tail:~###}",
        "       {torso:╰}{foreleg:┬}{torso:─────}{hindleg:┬}{torso:╯}",
        "       {foreleg:###}   {hindleg:###}",
    ),
    "bird": (
        "       {head:<(###)}",
        " {right_wing:###╲╲╲╲}{torso:(###)}{left_wing:╱╱╱╱###}",
        "        {right_leg:╱} {tail:W} {left_leg:╲}",
        "      {right_leg:###}{tail:###}{left_leg:###}",
    ),
}
_SLOT = re.compile(r"\{(\w+):([^}]*)\}")
_NEAREST_SLOT = {"neck": "head"}


def _points(parts: list[BodyPart]) -> str:
    """A mark tells how bad it is without color: ! for grave, x for useless."""
    points, worst = sum(part.points for part in parts), max((part.severity for part in parts), default=0)
    mark = "x" if any(part.crippled for part in parts) else "!" * (worst >= 3)
    return (f"{min(points, 99) or ''}{mark}" or "·").center(3)


def _tone(parts: list[BodyPart], for_strokes: bool) -> str:
    worst = max((max(part.severity, 3 * part.crippled) for part in parts), default=0)
    if for_strokes:
        return SEVERITY_TONES[min(worst, 3)] if worst > 1 else "dim"
    return SEVERITY_TONES[worst] or "strong"


def _slot_of(part: BodyPart, slots: set[str]) -> str:
    """Empty if the figure has no place for it."""
    candidates = (part.slot, part.slot.removeprefix("right_").removeprefix("left_"), _NEAREST_SLOT.get(part.slot, ""))
    return next((slot for slot in candidates if slot in slots), "")


def _listed(part: BodyPart) -> Line:
    state = f" {part.points}" * bool(part.points) + " crippled" * part.crippled
    return [(f"{part.name}{state or ' ·'}", _tone([part], for_strokes=False))]


def _drawn(row: str, by_slot: dict[str, list[BodyPart]]) -> Line:
    line: Line = []
    pieces = _SLOT.split(row)
    for between, slot, strokes in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        parts, (before, gap, after) = by_slot.get(slot, []), strokes.partition("###")
        points = [(_points(parts), _tone(parts, False))] if gap else []
        line += [(between, "dim"), (before, _tone(parts, True)), *points, (after, _tone(parts, True))]
    return [*line, (pieces[-1], "dim")]


def body_lines(body: Body, width: int) -> list[Line]:
    figure = _FIGURES.get(body.shape, ()) if width >= _WIDTH else ()
    slots = {slot for row in figure for slot, _ in _SLOT.findall(row)}
    by_slot: dict[str, list[BodyPart]] = {}
    for part in body.parts:
        by_slot.setdefault(_slot_of(part, slots), []).append(part)
    margin: Line = [(" " * ((width - _WIDTH) // 2), "")]
    lines = [[*margin, *_drawn(row, by_slot)] for row in figure]
    # A hurt part that the figure does not tell apart from its neighbors is named.
    unclear = [part for slot, parts in by_slot.items() if len(parts) > 1 or not slot for part in parts]
    told = " ".join(map(plain, body.effects))
    hurt = [part for part in unclear if (part.points or part.crippled) and part.name not in told]
    named = joined(map(_listed, sorted(hurt if figure else body.parts, key=lambda part: -part.points)), ", ")
    texts = [*body.effects, named] if figure else [named, *body.effects]
    return lines + [row for text in texts if text for row in wrapped([(" ", ""), *text], width, hang=1)]
