"""Who stands where, on one line."""

from collections import Counter

from referee.views.fight_view import FightView
from referee.wording.lines import Line, joined
from screens.toolkit.cells import line_width, shortened
from screens.toolkit.frames import Content

_TITLE_ROOM = 9
_LEAST_GAP = 3


def _label(people: list[tuple[str, str]], most: int) -> Line:
    """`people` are names with their tones. Those of one kind are counted if they are too many to name."""
    line = joined(([person] for person in people), ", ")
    if line_width(line) > most:
        kinds = Counter((name.rstrip("0123456789").rstrip() or name, tone) for name, tone in people)
        own = {
            kind: name
            for kind, (name, _) in zip(
                ((n.rstrip("0123456789").rstrip() or n, t) for n, t in people), people, strict=True
            )
        }
        line = joined(
            ([(f"{kind[0]} ×{count}" if count > 1 else own[kind], kind[1])] for kind, count in kinds.items()), ", "
        )
    if line_width(line) > most:
        others = ", …" * (len(people) > 1)
        line = [(shortened(people[0][0], max(2, most - len(others))) + others, people[0][1])]
    return line


def places_strip(view: FightView, width: int) -> Content:
    """The places stand in the top border, each above whoever is there."""
    groups: dict[float, list[tuple[str, str]]] = {}
    for who, place in sorted(view.places.items(), key=lambda entry: entry[1]):
        groups.setdefault(place, []).append(view.name_with_tone(who))
    room, places = width - _TITLE_ROOM - 2, list(groups)
    numbers = [f"{place:g}".replace("-", "−") + f" {view.unit}" * (place == places[-1]) for place in places]
    for most in (40, 24, 16, 10, 7, 4):
        labels = [_label(people, most) for people in groups.values()]
        widths = [max(line_width(label), len(number)) for label, number in zip(labels, numbers, strict=True)]
        if (spare := room - sum(widths) - _LEAST_GAP * (len(places) - 1)) >= 0:
            break
    line: Line = [(" " * (_TITLE_ROOM + 1), "")]
    scale = ""
    for index, (label, number) in enumerate(zip(labels, numbers, strict=True)):
        line, scale = [*line, *label], scale + number
        if index + 1 < len(places):
            share = (places[index + 1] - places[index]) / max(10, places[-1] - places[0])
            span = widths[index] + _LEAST_GAP + int(max(0, spare) * share)
            line.append((f" {'·' * (span - line_width(label) - 2)} ", "frame"))
            scale += f" {'─' * (span - len(number) - 2)} "
    return Content([("Places", "title")], [line], (_TITLE_ROOM + 1, scale[: max(0, room)]))
