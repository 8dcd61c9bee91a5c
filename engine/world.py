"""A campaign at one moment: what both games keep about people, fights and time."""

from datetime import datetime
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar

from engine.value import Value

PARTY = "party"
FOES = "foes"
DEAD = "dead"
DYING = "dying"
UNCONSCIOUS = "unconscious"
_JOINED = attrgetter("joined")


class Person(Value, frozen=True, kw_only=True):
    id: int = 0
    name: str
    side: str = PARTY
    dice: Literal["app", "table"] = "app"
    template: bool = False
    retired: bool = False
    notes: str = ""
    kind: str = ""
    """The template that this is a copy of. Copies last for one fight."""
    joined: int = 0
    """Its place in the order of joining the fight; 0 outside it."""
    own_side: str = ""
    """The side to go back to, when an encounter has lent it to another."""
    hidden: bool = False
    conditions: dict[str, int] = {}
    """Each with its rounds left, this one included; 0 lasts until it is lifted."""

    @property
    def dead(self) -> bool:
        return DEAD in self.conditions

    @property
    def down(self) -> bool:
        return DEAD in self.conditions or UNCONSCIOUS in self.conditions


class Entrant(Value, frozen=True):
    """One line of an encounter: a character, or some copies of a kind."""

    name: str
    count: int = 1
    side: str = ""
    hidden: bool = False


class Encounter(Value, frozen=True):
    name: str
    entrants: tuple[Entrant, ...] = ()
    notes: str = ""


class Fight(Value, frozen=True, kw_only=True):
    name: str = ""
    round: int = 1
    arrivals: int = 0
    sides: tuple[str, ...] = ()
    """Every side that has taken part, so that a sparring match within one side is not over at once."""
    last_numbers: dict[str, int] = {}
    folded: tuple[str, ...] = ()


P = TypeVar("P", bound=Person)
F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=Value)


class World(Value, Generic[P, F, H], frozen=True, kw_only=True):
    name: str
    rules: str
    clock: datetime
    house: H
    people: dict[int, P] = {}
    encounters: tuple[Encounter, ...] = ()
    fight: F | None = None
    last_id: int = 0

    def cast(self) -> list[P]:
        """Everyone who can be named: characters and the fight's copies."""
        return [p for p in self.people.values() if not p.template and (p.joined or not p.retired)]

    def fighters(self) -> list[P]:
        return sorted([p for p in self.people.values() if p.joined], key=_JOINED)

    def fighter(self, who: int) -> P | None:
        person = self.people.get(who)
        return person if person is not None and person.joined else None


AnyWorld = World[Any, Any, Any]
