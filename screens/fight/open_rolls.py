"""All the rolls that are asked for, with the traits that make each."""

from engine.dice import Choice
from engine.speech import say
from referee.views.asks import Ask
from referee.wording.lines import Line, percent, sentence
from screens.toolkit.cells import line_width, shortened, spread, width_of
from screens.toolkit.frames import Content

_LONGEST_NAME = 14
_SUBJECT_KEEPS = 22


def _dice(ask: Ask) -> str:
    if ask.target is None:
        return f"{ask.dice}d"
    return say("{dice}d against {target}", dice=ask.dice, target=ask.target)


def _choice(choice: Choice) -> Line:
    figures = ""
    if choice.target is not None:
        figures += f" {choice.target}"
    if choice.chance is not None:
        figures += f" ({percent(choice.chance)})"
    return [(choice.name, "key"), (figures, "")]


def _choice_rows(ask: Ask, width: int) -> list[Line]:
    """Lists what may be chosen instead. A choice is never split between rows."""
    lead = "   " + say("or")
    rows: list[Line] = [[(lead, "dim")]]
    for choice in map(_choice, ask.choices):
        if line_width([*rows[-1], *choice]) + 3 > width:
            rows.append([(" " * len(lead), "")])
        joint = " · " if len(rows[-1]) > 1 else " "
        rows[-1] += [(joint, "dim"), *choice]
    return rows


def _working_to_fit(working: str, room: int) -> str:
    """Returns a sum without its spaces if it needs that, and cut if it still does not fit."""
    if width_of(working) > room:
        working = working.replace(" + ", "+").replace(" − ", "−")
    if len(working) < room:
        return working
    return working[: max(0, room - 1)] + "…"


def _roll_row(ask: Ask, is_marked: bool, names: int, dice: int, width: int) -> Line:
    """Returns one question's row. `names` and `dice` are the widths of those columns."""
    name = shortened(ask.name, names)
    name += " " * (names - width_of(name))
    pool = f" {_dice(ask):{dice}} "
    if is_marked:
        left: Line = [("▸", "accent"), (name, "question"), (pool, "question")]
    else:
        left = [(" ", "accent"), (name, "strong" if ask.mine else "dim"), (pool, "")]
    room = width - 5 - names - dice - min(width_of(ask.subject), _SUBJECT_KEEPS)
    return spread([*left, (ask.subject, "")], [(f" {_working_to_fit(ask.working, room)} ", "dim")], width)


def roll_lines(asks: list[Ask], width: int) -> list[Line]:
    """Returns the rows, with the reader's own first. A bare answer goes to the marked one, whose choices are shown."""
    own = [ask for ask in asks if ask.mine]
    others = [ask for ask in asks if not ask.mine]
    names = min(_LONGEST_NAME, max(width_of(ask.name) for ask in asks))
    dice = max(len(_dice(ask)) for ask in asks)
    lines = []
    for position, ask in enumerate([*own, *others]):
        is_marked = ask.mine and position == 0
        lines.append(_roll_row(ask, is_marked, names, dice, width))
        if is_marked and ask.choices:
            lines += _choice_rows(ask, width)
    return lines


def open_rolls(lines: list[Line], count: int, height: int) -> Content:
    title = sentence("Rolls", "title")
    if len(lines) > height:
        title.append((" " + say("{rolls} open, {rows} more below", rolls=count, rows=len(lines) - height), "dim"))
    return Content(title, lines)
