"""Who stands where, on one line."""

from referee.views.fight_view import FightView
from referee.wording.lines import Line, Span, joined, sentence
from screens.toolkit.cells import line_width, shortened
from screens.toolkit.frames import Content

_TITLE_ROOM = 9
_LEAST_GAP = 3
_LABEL_WIDTHS = (40, 24, 16, 10, 7, 4)
_LEAST_SPAN = 10
"""Places that are all nearer than this do not fill the strip."""


def _by_kind(people: list[Span]) -> list[Span]:
    """Returns the names with those that differ only by their number counted, as in `Thug ×3`."""
    kinds: dict[Span, list[str]] = {}
    for name, tone in people:
        kind = name.rstrip("0123456789").rstrip() or name
        kinds.setdefault((kind, tone), []).append(name)
    return [(f"{kind} ×{len(names)}" if len(names) > 1 else names[0], tone) for (kind, tone), names in kinds.items()]


def _label(people: list[Span], most: int) -> Line:
    """Returns the names of those at one place: all of them, or else by kind, or else the first."""
    for names in (people, _by_kind(people)):
        line = joined(([name] for name in names), ", ")
        if line_width(line) <= most:
            return line
    first, tone = people[0]
    others = ", …" if len(people) > 1 else ""
    return [(shortened(first, max(2, most - len(others))) + others, tone)]


def _called(view: FightView, who: int) -> Span:
    name, tone = view.name_with_tone(who)
    return view.first_names.get(who, name), tone


def places_strip(view: FightView, width: int) -> Content:
    """Returns the strip. The places stand in the top border, each above whoever is there."""
    people_at: dict[float, list[Span]] = {}
    for who in sorted(view.places, key=view.places.__getitem__):
        people_at.setdefault(view.places[who], []).append(_called(view, who))
    places = list(people_at)
    numbers = [f"{place:g}".replace("-", "−") for place in places]
    numbers[-1] += f" {view.unit}"
    room = width - _TITLE_ROOM - 2
    for most in _LABEL_WIDTHS:
        labels = [_label(people, most) for people in people_at.values()]
        widths = [max(line_width(label), len(number)) for label, number in zip(labels, numbers, strict=True)]
        spare = room - sum(widths) - _LEAST_GAP * (len(places) - 1)
        if spare >= 0:
            break
    line: Line = [(" " * (_TITLE_ROOM + 1), "")]
    scale = ""
    for index, (label, number) in enumerate(zip(labels, numbers, strict=True)):
        line += label
        scale += number
        if index + 1 < len(places):
            share = (places[index + 1] - places[index]) / max(_LEAST_SPAN, places[-1] - places[0])
            to_next = widths[index] + _LEAST_GAP + int(max(0, spare) * share)
            line.append((f" {'·' * (to_next - line_width(label) - 2)} ", "frame"))
            scale += f" {'─' * (to_next - len(number) - 2)} "
    return Content(sentence("Places", "title"), [line], (_TITLE_ROOM + 1, scale[: max(0, room)]))
