"""Which parts an action uses, and what wounds do to it (F14, F28, F29)."""

from collections.abc import Iterable

from engine.events import Modifier
from engine.refusal import Refusal
from games.fusion.rules.body import PARTS, Level, Part, hindrance, level_of, part_name
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, Options

PHYSICAL = frozenset({"STY", "SMI", "KOO"})


def parts_used(house: House, named: Iterable[Part], physical: bool) -> set[Part]:
    parts = set(named)
    if house.head_and_torso_hinder:
        parts.update(("head", "torso") if physical else ("head",))
    return parts


def useless_part(person: Character, parts: set[Part]) -> Part | None:
    for part, wound in person.wounds.items():
        if part in parts and level_of(wound.points) is Level.DYING:
            return part
    return None


def check_possible(person: Character, parts: set[Part], deed: str) -> None:
    if part := useless_part(person, parts):
        points = person.points(part)
        raise Refusal(f"{person.name} cannot {deed}: it needs the {part_name(part)}, useless at {points} points")


def personal_modifiers(person: Character, parts: set[Part], options: Options) -> list[Modifier]:
    modifiers = [Modifier("GM", -options.harder)] if options.harder else []
    if person.hurt_this_round:
        modifiers.append(Modifier("hurt this round", -1))
    for part, wound in person.wounds.items():
        if part in parts and (grades := hindrance(wound.points)):
            modifiers.append(Modifier(f"{level_of(wound.points).name.lower()} {part_name(part)}", -grades))
    return modifiers


def part_reopened(person: Character, parts: set[Part]) -> Part | None:
    open_wounds = [part for part in parts if level_of(person.points(part)) in (Level.WOUNDED, Level.MAIMED)]
    return max(open_wounds, key=lambda part: (person.points(part), PARTS.index(part)), default=None)
