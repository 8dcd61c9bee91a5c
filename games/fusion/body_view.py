"""The selected fighter's wounds as the boxes of a paper sheet, with what each wound hinders."""

from games.fusion.rules.body import PARTS, Level, Part, capacity, hindrance, level_of, part_name
from games.fusion.rules.healing import seconds_to_next_point
from games.fusion.rules.sheet import weapons_of
from games.fusion.rules.state import Character, FusionWorld
from referee.language.durations import duration
from referee.wording.lines import Line, joined

_SHORT = dict(zip(PARTS, ("RL", "LL", "RA", "LA", "Hd", "To"), strict=True))
_TONES = ("dim", "", "warn", "bad", "loud")
_WIDE = 56


def tone_of(points: int) -> str:
    return _TONES[level_of(points)]


def _boxes(person: Character, part: Part) -> Line:
    points, line = person.points(part), []
    for first in range(0, 12, 3):
        room = min(3, capacity(part) - first)
        filled = max(0, min(room, points - first))
        line += [("■" * filled, _TONES[min(3, first // 3 + 1)]), ("□" * (room - filled) + " " * (3 - room), "dim")]
        line += [(" ", "dim")] if first < 9 else []
    return line


def _hinders(world: FusionWorld, person: Character, part: Part) -> str:
    if part in ("head", "torso") and world.house.head_and_torso_hinder:
        return "all actions" if part == "head" else "all physical"
    arm, weapons = person.sheet.weapon_arm, weapons_of(person.sheet, world.house)
    own = [weapon.name for weapon in weapons if part in (weapon.uses or (arm,)) and not weapon.unarmed]
    usual = ["dodge", "kicks"] if part.endswith("leg") else ["blows", "parry"] if part == arm else []
    return ", ".join([*own, *usual]) or "its use"


def _effect(world: FusionWorld, person: Character, part: Part) -> str:
    points = person.points(part)
    if level_of(points) < Level.WOUNDED:
        return ""
    return f"{'bars' if level_of(points) is Level.DYING else f'−{hindrance(points)}'} {_hinders(world, person, part)}"


def _next_point(world: FusionWorld, person: Character, part: Part) -> str:
    wound = person.wounds.get(part)
    if wound is None or person.dead:
        return ""
    if wound.fatal_at:
        return "needs treatment"
    return f"heals 1 in {duration(seconds_to_next_point(world.house, wound, world.clock))}"


def fate_and_tasks(person: Character) -> list[Line]:
    fate = person.fate
    lines: list[Line] = [[(f"fate {fate.good} good, {fate.bad} bad", "")]]
    lines += [[(f"settle a {kind} trait", "accent")] for kind in fate.unsettled]
    lines += [[(f"{task.text} {task.got}/{task.needs}, {duration(task.spent)}", "accent")] for task in person.tasks]
    return lines


def _grid(world: FusionWorld, person: Character, height: int) -> list[Line]:
    """Two parts to a row, and below them a line for each wound that matters, as far as there is room."""
    lines = [
        joined(([(f"{_SHORT[part]} ", "dim"), *_boxes(person, part)] for part in pair), " ")
        for pair in zip(PARTS[::2], PARTS[1::2], strict=True)
    ]
    notes: dict[Part, str] = {}
    for part in sorted(person.wounds, key=person.points, reverse=True):
        effect = _effect(world, person, part)
        if note := effect if world.fight else "; ".join(filter(None, [_next_point(world, person, part), effect])):
            notes[part] = note
    if len(notes) > height - len(lines):
        brief = [
            (part, note.split()[0] if world.fight else note.split(";")[0].replace("heals 1 ", ""))
            for part, note in notes.items()
        ]
        first: Line = [
            (
                f"{_SHORT[brief[0][0]]} {notes[brief[0][0]] if world.fight else brief[0][1]}",
                tone_of(person.points(brief[0][0])),
            )
        ]
        return [
            *lines,
            joined([first, *([(f"{_SHORT[part]} {note}", tone_of(person.points(part)))] for part, note in brief[1:])]),
        ]
    return lines + [[(f"{_SHORT[part]} {note}", tone_of(person.points(part)))] for part, note in notes.items()]


def _list(world: FusionWorld, person: Character) -> list[Line]:
    lines = []
    for part in PARTS:
        points = person.points(part)
        level = level_of(points).name.lower() if points else ""
        notes = [level, _effect(world, person, part), "" if world.fight else _next_point(world, person, part)]
        words = (f"  {'; '.join(filter(None, notes))}", tone_of(points))
        lines.append([(f"{part_name(part).capitalize():10}", "" if points else "dim"), *_boxes(person, part), words])
    return lines


def sheet(world: FusionWorld, person: Character, width: int, height: int) -> list[Line]:
    lines = _list(world, person) if width >= _WIDE and height >= len(PARTS) else _grid(world, person, height)
    own, fate = person.sheet, person.fate
    armor = [f"{_SHORT[part]} {p.dice}d" + (f"+{p.easier}" if p.easier else "") for part, p in own.armor.items()]
    facts = {
        "": ", ".join(f"{name} {value}" for name, value in own.attributes.items()),
        "weapons ": ", ".join(weapon.name for weapon in own.weapons),
        "armor ": ", ".join(armor),
        "skills ": ", ".join(f"{name} {value}" for name, value in (own.skills | own.specialties).items()),
        "status ": str(own.status or ""),
        "traits ": ", ".join((*fate.good_traits, *fate.bad_traits)),
    }
    lines.append(joined([[("−1 hurt this round", "warn")] if person.hurt_this_round else [], *fate_and_tasks(person)]))
    return lines + [[(label, "dim"), (text, "")] for label, text in facts.items() if text]
