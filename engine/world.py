"""A campaign at one moment: its lasting characters, its fights and its clock."""

from datetime import datetime
from typing import ClassVar, Generic, Literal, TypeVar

from engine.effects import Effect
from engine.value import Value

NOBODY = 0
PARTY = "party"
FOES = "foes"
DEAD = "dead"
DYING = "dying"
UNCONSCIOUS = "unconscious"
SURRENDERED = "surrendered"

DiceMode = Literal["app", "table"]
Health = Literal["unhurt", "scratched", "wounded", "badly hurt", "near death", "down", "dead"]


class Person(Value, frozen=True, kw_only=True):
    """A character, a template or a fight's copy of one. It holds what outlasts a fight."""

    id: int = 0
    name: str
    sheet: Value
    side: str = PARTY
    dice: DiceMode = "app"
    template: bool = False
    retired: bool = False
    notes: str = ""
    kind: str = ""
    """The template that this is a copy of. Copies last for one fight."""
    hidden: bool = False
    conditions: dict[str, int] = {}
    """Each with its rounds left, this one included; 0 lasts until it is lifted."""
    effects: dict[str, Effect] = {}
    """What those of the conditions do that have consequences of their own."""

    @property
    def dead(self) -> bool:
        return DEAD in self.conditions

    @property
    def down(self) -> bool:
        return DEAD in self.conditions or UNCONSCIOUS in self.conditions


class Combatant(Value, frozen=True, kw_only=True):
    """Someone's part in one fight. It belongs to the fight, and is gone when they leave."""

    joined: int = 0
    own_side: str = ""
    """The side to go back to, when an encounter has lent them to another. While parked, the one lent to."""
    place: float | None = None
    distances: dict[int, float] = {}
    """Ranges that the GM has given. Only one of each pair holds it."""
    cover: int = 0
    parked_conditions: dict[str, int] = {}


class Entrant(Value, frozen=True):
    """One line of an encounter: a character, or some copies of a kind."""

    name: str
    count: int = 1
    side: str = ""
    hidden: bool = False
    place: float | None = None
    cover: int = 0
    round: int = 1


class Encounter(Value, frozen=True):
    name: str
    entrants: tuple[Entrant, ...] = ()
    notes: str = ""


class Hold(Value, frozen=True):
    holder: int
    held: int


class Until(Value, frozen=True):
    """A condition that ends when someone's next turn begins."""

    who: int
    condition: str
    turn_of: int


class Departure(Value, frozen=True):
    name: str
    kind: str = ""
    hidden: bool = False
    fled: bool = False


P = TypeVar("P", bound=Person, covariant=True)
C = TypeVar("C", bound=Combatant, covariant=True)


class Arrival(Value, Generic[P], frozen=True):
    """A character or a template, and the terms on which it joins a fight."""

    person: P
    entrant: Entrant


class Fight(Value, Generic[P, C], frozen=True, kw_only=True):
    combatant_type: ClassVar[type[Combatant]] = Combatant
    ended_by_leaving: ClassVar[tuple[str, ...]] = ()
    """Conditions that exist only in a fight."""
    ended_with_the_fight: ClassVar[tuple[str, ...]] = ()

    name: str = ""
    notes: str = ""
    round: int = 1
    combatants: dict[int, C] = {}
    """In the order of joining."""
    copies: dict[int, P] = {}
    """Filled while the fight is parked. Those of the running fight are among the world's people."""
    expected: tuple[Arrival[P], ...] = ()
    departed: dict[int, Departure] = {}
    holds: tuple[Hold, ...] = ()
    until: tuple[Until, ...] = ()
    surrendered: tuple[int, ...] = ()
    arrivals: int = 0
    sides: tuple[str, ...] = ()
    """Every side that has taken part, so that a sparring match within one side is not over at once."""
    last_numbers: dict[str, int] = {}
    folded: tuple[str, ...] = ()


BaseFight = Fight[Person, Combatant]
F = TypeVar("F", bound=BaseFight, covariant=True)
H = TypeVar("H", bound=Value, covariant=True)


class World(Value, Generic[P, C, F, H], frozen=True, kw_only=True):
    name: str
    rules: str
    clock: datetime
    house: H
    people: dict[int, P] = {}
    encounters: tuple[Encounter, ...] = ()
    fight: F | None = None
    parked: tuple[F, ...] = ()
    survivors: dict[int, P] = {}
    """The living copies of the last fight, who can be spared until the next one starts."""
    last_id: int = 0

    @property
    def combatants(self) -> dict[int, C]:
        return self.fight.combatants if self.fight is not None else {}  # type: ignore[return-value]

    def cast(self) -> list[P]:
        """Everyone who can be named: characters and the fight's copies."""
        return [p for p in self.people.values() if not p.template and (not p.retired or p.id in self.combatants)]

    def fighters(self) -> list[P]:
        people = self.people
        return [people[who] for who in self.combatants]

    def fighter(self, who: int) -> P | None:
        return self.people[who] if self.fight and who in self.fight.combatants else None

    def standing(self) -> list[int]:
        """The combatants who are not out."""
        people, anyone_gave_up = self.people, self.fight and self.fight.surrendered
        return [w for w in self.combatants if not ((people[w].conditions or anyone_gave_up) and self.is_out(people[w]))]

    def is_out(self, person: Person) -> bool:
        """Dead, unconscious or surrendered: with no place in the order."""
        if (held := person.conditions) and (DEAD in held or UNCONSCIOUS in held):
            return True
        return self.fight is not None and person.id in self.fight.surrendered


BaseWorld = World[Person, Combatant, BaseFight, Value]
"""Any game's world, as the shared code sees it."""
