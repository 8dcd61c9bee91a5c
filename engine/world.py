"""A campaign at one moment: its lasting characters, its fights and its clock."""

from datetime import datetime
from typing import ClassVar, Generic, Literal, TypeVar

from engine.amounts import Amount
from engine.effects import Effect, NamedEffect
from engine.value import Value

NOBODY = 0
ENGLISH = "en"
PARTY = "party"
FOES = "foes"
ASLEEP = "asleep"
DEAD = "dead"
DYING = "dying"
UNCONSCIOUS = "unconscious"
SURRENDERED = "surrendered"

Spot = float | str
"""Where someone or something is: a number on the line, or on a map the name of a hex."""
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
    fog: Literal["", "lost", "unmet"] = ""
    """On a map, that the party has lost sight of them, or has not yet had any (M9)."""

    @property
    def is_secret(self) -> bool:
        """Whether the players must not know that there is any such person."""
        return self.hidden or self.fog == "unmet"

    @property
    def dead(self) -> bool:
        return DEAD in self.conditions

    @property
    def down(self) -> bool:
        """Whether they are dead or unconscious."""
        return DEAD in self.conditions or UNCONSCIOUS in self.conditions


class Combatant(Value, frozen=True, kw_only=True):
    """Someone's part in one fight. It belongs to the fight, and is gone when they leave."""

    joined: int = 0
    """Their rank in the order of joining."""
    own_side: str = ""
    """The side to go back to, when an encounter has lent them to another. While parked, the one lent to."""
    place: Spot | None = None
    facing: str = ""
    """On a map, in a game that has facing (M7)."""
    came_from: str = ""
    """While they attack, the hex from which they have just come."""
    distances: dict[int, float] = {}
    """Ranges that the GM has given. Only one of each pair holds it."""
    cover: int = 0
    ticked_in: int = 0
    """The last round in which their effects have acted."""
    parked_conditions: dict[str, int] = {}
    """While the fight is parked, the conditions that a character has only in it."""
    parked_effects: dict[str, Effect] = {}


class Entrant(Value, frozen=True):
    """One line of an encounter: a character, or some copies of a kind."""

    name: str
    count: int = 1
    side: str = ""
    hidden: bool = False
    place: Spot | None = None
    cover: int = 0
    round: int = 1


class Encounter(Value, frozen=True):
    """A fight that the GM has prepared."""

    name: str
    entrants: tuple[Entrant, ...] = ()
    notes: str = ""
    map: str = ""
    fog: bool = True


class TableRow(Value, frozen=True, array_like=True):
    """What the totals from `low` to `high` give."""

    low: int
    high: int
    text: str


class RollTable(Value, frozen=True):
    """One of the group's own tables (T22). Its rows run upward."""

    name: str
    dice: Amount
    rows: tuple[TableRow, ...]


class Hold(Value, frozen=True):
    """One fighter's grip on another."""

    holder: int
    held: int


class Until(Value, frozen=True):
    """A condition that ends when someone's next turn begins."""

    who: int
    condition: str
    turn_of: int


class Departure(Value, frozen=True):
    """What a fight remembers of someone who has left it."""

    name: str
    kind: str = ""
    hidden: bool = False
    fled: bool = False
    unseen: bool = False
    """That they left out of the party's sight."""

    @property
    def is_secret(self) -> bool:
        return self.hidden


P = TypeVar("P", bound=Person, covariant=True)
C = TypeVar("C", bound=Combatant, covariant=True)


class Arrival(Value, Generic[P], frozen=True):
    """A character or a template, and the terms on which it joins a fight."""

    person: P
    entrant: Entrant

    @property
    def hidden(self) -> bool:
        return self.entrant.hidden or self.person.hidden


class Fight(Value, Generic[P, C], frozen=True, kw_only=True):
    """A running or parked fight. Each game adds its own order of acting."""

    combatant_type: ClassVar[type[Combatant]] = Combatant
    has_facing: ClassVar[bool] = False
    ended_by_leaving: ClassVar[tuple[str, ...]] = ()
    """Conditions that exist only in a fight."""
    ended_with_the_fight: ClassVar[tuple[str, ...]] = ()
    """Conditions that its end lifts from everyone, also from those who have left it."""

    name: str = ""
    notes: str = ""
    round: int = 1
    combatants: dict[int, C] = {}
    """In the order of joining."""
    copies: dict[int, P] = {}
    """Filled while the fight is parked. Those of the running fight are among the world's people."""
    expected: tuple[Arrival[P], ...] = ()
    """Those who come in a later round."""
    departed: dict[int, Departure] = {}
    holds: tuple[Hold, ...] = ()
    until: tuple[Until, ...] = ()
    surrendered: tuple[int, ...] = ()
    arrivals: int = 0
    """How many have joined so far."""
    sides: tuple[str, ...] = ()
    """Every side that has taken part, so that a sparring match within one side is not over at once."""
    last_numbers: dict[str, int] = {}
    """The highest number that a copy of each kind has had. No number is used twice."""
    folded: tuple[str, ...] = ()
    """The kinds that are shown in one row."""
    map: str = ""
    """The ground, in rows of equal length (M1). With none, places are on the line."""
    fog: bool = True
    """Whether players see only what the party does (M9)."""
    explored: str = ""
    """The map as the party last saw each hex."""


BaseFight = Fight[Person, Combatant]
F = TypeVar("F", bound=BaseFight, covariant=True)
H = TypeVar("H", bound=Value, covariant=True)


class World(Value, Generic[P, C, F, H], frozen=True, kw_only=True):
    """A campaign at one moment."""

    name: str
    rules: str
    """The game that it is played by."""
    clock: datetime
    house: H
    """Its options and its own gear."""
    language: str = ENGLISH
    """What the table hears the story in. No rule depends on it."""
    people: dict[int, P] = {}
    encounters: tuple[Encounter, ...] = ()
    fight: F | None = None
    parked: tuple[F, ...] = ()
    survivors: dict[int, P] = {}
    """The living copies of the last fight, who can be spared until the next one starts."""
    last_id: int = 0
    effects: tuple[NamedEffect, ...] = ()
    tables: tuple[RollTable, ...] = ()
    table_rolls: int = 0
    """How often a table has been rolled by itself."""
    held_back: dict[str, tuple[str, ...]] = {}
    """Texts on people, such as a condition, that players may not see. Each has the secret names that it gives away."""
    unveiled: tuple[str, ...] = ()
    """Names that a prepared encounter hides, and that are no secret because the players have seen them."""

    @property
    def combatants(self) -> dict[int, C]:
        return self.fight.combatants if self.fight is not None else {}  # type: ignore[return-value]

    def cast(self) -> list[P]:
        """Returns everyone who can be named: the characters and the fight's copies."""
        people = (person for person in self.people.values() if not person.template)
        return [person for person in people if not person.retired or person.id in self.combatants]

    def fighters(self) -> list[P]:
        """Returns everyone in the running fight, in the order of joining."""
        people = self.people
        return [people[who] for who in self.combatants]

    def fighter(self, who: int) -> P | None:
        """Returns that person if they are in the running fight."""
        return self.people[who] if self.fight and who in self.fight.combatants else None

    def standing(self) -> list[int]:
        """Returns the combatants who are not out."""
        people = self.people
        if self.fight and self.fight.surrendered:
            return [who for who in self.combatants if not self.is_out(people[who])]
        return [who for who in self.combatants if not (people[who].conditions and people[who].down)]

    def is_out(self, person: Person) -> bool:
        """Whether they are dead or unconscious, or have surrendered, and so get no turn."""
        conditions = person.conditions
        if conditions and (DEAD in conditions or UNCONSCIOUS in conditions):
            return True
        return self.fight is not None and person.id in self.fight.surrendered


BaseWorld = World[Person, Combatant, BaseFight, Value]
"""Any game's world, as the shared code sees it."""
