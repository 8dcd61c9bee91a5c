"""A body as a little figure, with the points of each part where that part is."""

import re
from collections.abc import Iterable

from engine.speech import say, term
from referee.display import SEVERITY_TONES, Body, BodyPart, Shape
from referee.wording.lines import Line, joined
from screens.toolkit.cells import wrapped

_WIDTH = 21
_GRAVE = 3
_FIGURES: dict[Shape, tuple[str, ...]] = {
    # {slot:strokes}, where ### takes the points. The figure faces the viewer, or looks left.
    # A `side` is the letter for right or left.
    "person": (
        " {side:R}      {head:(###)}      {side:L}",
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
    """Returns three cells with the points. A mark tells how bad it is without color: ! for grave, x for useless."""
    points = sum(part.points for part in parts)
    text = str(min(points, 99) or "")
    if any(part.crippled for part in parts):
        text += "x"
    elif _severity(parts) >= _GRAVE:
        text += "!"
    return (text or "·").center(3)


def _severity(parts: list[BodyPart]) -> int:
    """Returns that of the worst of them. A crippled part is at least grave."""
    worst = max((part.severity for part in parts), default=0)
    return max(worst, _GRAVE) if any(part.crippled for part in parts) else worst


def _tone_of_points(parts: list[BodyPart]) -> str:
    return SEVERITY_TONES[_severity(parts)] or "strong"


def _tone_of_strokes(parts: list[BodyPart]) -> str:
    worst = _severity(parts)
    return SEVERITY_TONES[min(worst, _GRAVE)] if worst > 1 else "dim"


def _slot_of(part: BodyPart, slots: set[str]) -> str:
    """Returns where the figure has the part, or nothing if it has no room for it."""
    candidates = (part.slot, part.slot.removeprefix("right_").removeprefix("left_"), _NEAREST_SLOT.get(part.slot, ""))
    return next((slot for slot in candidates if slot in slots), "")


def _named(part: BodyPart) -> Line:
    text = f"{part.name} {part.points}" if part.points else part.name
    if part.crippled:
        text = say("{part} crippled", part=text)
    return [(text, _tone_of_points([part]))]


def _needs_naming(part: BodyPart) -> bool:
    return bool(part.points or part.crippled) and not part.has_own_line


def _listed(parts: Iterable[BodyPart]) -> Line:
    return joined(map(_named, sorted(parts, key=lambda part: part.points, reverse=True)), ", ")


def _drawn(row: str, by_slot: dict[str, list[BodyPart]]) -> Line:
    """Fills in one row of a figure."""
    line: Line = []
    drawn_to = 0
    for slot in _SLOT.finditer(row):
        name, strokes = slot.groups()
        if name == "side":
            strokes = term(strokes)
        parts = by_slot.get(name, [])
        before, gap, after = strokes.partition("###")
        line += [(row[drawn_to : slot.start()], "dim"), (before, _tone_of_strokes(parts))]
        if gap:
            line.append((_points(parts), _tone_of_points(parts)))
        line.append((after, _tone_of_strokes(parts)))
        drawn_to = slot.end()
    return [*line, (row[drawn_to:], "dim")]


def _unclear(by_slot: dict[str, list[BodyPart]]) -> list[BodyPart]:
    """Returns the hurt parts that the figure does not tell apart from their neighbors."""
    unclear = [part for slot, parts in by_slot.items() if len(parts) > 1 or not slot for part in parts]
    return list(filter(_needs_naming, unclear))


def _wrapped(texts: list[Line], width: int) -> list[Line]:
    return [row for text in texts if text for row in wrapped([(" ", ""), *text], width, hang=1)]


def body_lines(body: Body, status: list[Line], width: int, height: int) -> list[Line]:
    """Returns what matters about someone now. Their figure is drawn if they are hurt and there is room for it."""
    hurt = [part for part in body.parts if part.points or part.crippled]
    figure = _FIGURES.get(body.shape)
    if hurt and figure and width >= _WIDTH:
        drawn = [*_with_figure(body, figure, width), *_wrapped(status, width)]
        if len(drawn) <= height or not status:
            return drawn
    return _wrapped([_listed(filter(_needs_naming, hurt)), *body.effects, *status], width)


def _with_figure(body: Body, figure: tuple[str, ...], width: int) -> list[Line]:
    slots = {slot for row in figure for slot, _ in _SLOT.findall(row)}
    by_slot: dict[str, list[BodyPart]] = {}
    for part in body.parts:
        by_slot.setdefault(_slot_of(part, slots), []).append(part)
    margin = " " * ((width - _WIDTH) // 2)
    lines = [[(margin, ""), *_drawn(row, by_slot)] for row in figure]
    return lines + _wrapped([*body.effects, _listed(_unclear(by_slot))], width)
