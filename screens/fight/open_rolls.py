"""All the rolls that are asked for, with the traits that make each."""

from referee.views.fight_view import Ask
from referee.wording.lines import Line, percent
from screens.toolkit.cells import line_width, shortened, spread, width_of
from screens.toolkit.frames import Content


def _dice(ask: Ask) -> str:
    return f"{ask.dice}d" + (f" against {ask.target}" if ask.target is not None else "")


def _choices(ask: Ask, width: int) -> list[Line]:
    """A choice is never split between rows."""
    rows: list[Line] = [[("   or", "dim")]]
    for choice in ask.choices:
        target = f" {choice.target}" * (choice.target is not None)
        chance = f" ({percent(choice.chance)})" if choice.chance is not None else ""
        told: Line = [(choice.name, "key"), (target + chance, "")]
        if line_width([*rows[-1], *told]) + 3 > width:
            rows.append([("     ", "")])
        rows[-1] += [(" · " if len(rows[-1]) > 1 else " ", "dim"), *told]
    return rows


def roll_lines(asks: list[Ask], width: int) -> list[Line]:
    """A bare answer goes to the marked one, whose choices are shown."""
    first = next((ask for ask in asks if ask.mine), None)
    names = min(14, max(width_of(ask.name) for ask in asks))
    dice, lines = max(len(_dice(ask)) for ask in asks), []
    for ask in sorted(asks, key=lambda ask: not ask.mine):
        name = shortened(ask.name, names)
        left: Line = [
            ("▸" if ask is first else " ", "accent"),
            (name + " " * (names - width_of(name)), "question" if ask is first else "strong" if ask.mine else "dim"),
            (f" {_dice(ask):{dice}} ", "question" if ask is first else ""),
            (ask.subject, ""),
        ]
        room = width - 5 - names - dice - min(width_of(ask.subject), 22)
        working = ask.working if width_of(ask.working) <= room else ask.working.replace(" + ", "+").replace(" − ", "−")
        lines.append(spread(left, [(f" {working[: max(0, room - 1)]}{'…' * (len(working) >= room)} ", "dim")], width))
        if ask is first and ask.choices:
            lines += _choices(ask, width)
    return lines


def open_rolls(lines: list[Line], count: int, height: int) -> Content:
    more = [(f" {count} open, {len(lines) - height} more below", "dim")] * (len(lines) > height)
    return Content([("Rolls", "title"), *more], lines)
