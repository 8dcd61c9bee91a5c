"""Where dice and grades come from; which parts an action uses, and what wounds do to it (F14, F28, F29)."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal

from engine.events import Modifier
from engine.refusal import Refusal
from games.fusion.rules.body import DYING_FROM, PARTS, Level, Part, hindrance, level_of, part_name
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, Options

Source = Literal[
    "gm",
    "bonus",
    "armor",
    "fate",
    "fate points",
    "fate dice",
    "bare",
    "hurt",
    "wounded",
    "maimed",
    "dying",
    "actions",
    "shots",
    "cover",
    "moving",
    "dodge",
    "point blank",
    "range",
    "strength",
    "aim",
    "weakened",
    "undefended",
    "net",
    "surplus",
    "share of strength",
]
PHYSICAL = frozenset({"STY", "SMI", "KOO"})


@lru_cache(maxsize=1024)
def term(source: Source, value: int, detail: str = "") -> Modifier:
    return Modifier(source, value, detail)


def parts_used(house: House, named: Iterable[Part], physical: bool) -> frozenset[Part]:
    always: tuple[Part, ...] = ("head", "torso") if physical else ("head",)
    return frozenset((*named, *always) if house.head_and_torso_hinder else named)


def useless_part(person: Character, parts: Collection[Part]) -> Part | None:
    for part, wound in person.wounds.items():
        if wound.points >= DYING_FROM and part in parts:
            return part
    return None


def check_possible(person: Character, parts: Collection[Part], deed: str) -> None:
    if part := useless_part(person, parts):
        points = person.points(part)
        raise Refusal(f"{person.name} cannot {deed}: it needs the {part_name(part)}, useless at {points} points")


@lru_cache(maxsize=128)
def _for_wound(part: Part, points: int) -> Modifier:
    grades = hindrance(points)
    return term("wounded" if grades == 1 else "maimed", -grades, part_name(part))


def personal_modifiers(
    person: Character, hurt_this_round: bool, parts: Collection[Part], options: Options
) -> list[Modifier]:
    modifiers = [term("gm", -options.harder)] if options.harder else []
    if hurt_this_round:
        modifiers.append(term("hurt", -1))
    for part, wound in person.wounds.items():
        if wound.points > 3 and part in parts:
            modifiers.append(_for_wound(part, wound.points))
    return modifiers


def part_reopened(person: Character, parts: Collection[Part]) -> Part | None:
    open_wounds = [part for part in parts if level_of(person.points(part)) in (Level.WOUNDED, Level.MAIMED)]
    return max(open_wounds, key=lambda part: (person.points(part), PARTS.index(part)), default=None)
