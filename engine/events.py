"""What happened, as data: the events that every game has. A narrator makes the words."""

from datetime import datetime
from typing import Literal, Self

from msgspec import field

from engine.effects import Effect
from engine.value import Tagged, Value
from engine.world import NOBODY, Health, Spot

Audience = Literal["table", "record", "gm"]
"""Who may know of an event: everyone; the GM and the exported record; or the GM's screen alone."""


class Cause(Value, frozen=True, array_like=True):
    """A deed that events follow from, such as one attack. The story tells the events of one cause together."""

    kind: str
    """A word of the game's own. Every game calls an attack `attack`."""
    who: int = NOBODY
    other: int = NOBODY
    number: int = 0
    """Tells apart deeds of one action that are otherwise alike."""


class Event(Tagged, frozen=True, kw_only=True):
    """Something that happened."""

    who: int = NOBODY
    other: int = NOBODY
    audience: Audience = "table"
    caused_by: Cause | None = None
    secret_names: tuple[str, ...] = ()
    """The names in its free text that were a secret when it happened."""
    unseen: tuple[int, ...] = ()
    """Those in it whom nobody of the party could see when it happened (M9)."""

    def subjects(self) -> tuple[int, ...]:
        """Returns those whom it is about. Players are not told of it if one of them is hidden."""
        return self.who, self.other

    def mentioned(self) -> tuple[int, ...]:
        """Returns others whom its words may name, and who can be left out of them."""
        return ()

    def free_text(self) -> str:
        """Returns what someone typed into it, which may name anyone."""
        return ""

    def tables_called_for(self) -> dict[str, int]:
        """Returns the tables that are rolled by themselves after it (T22), each with what is added to the dice."""
        return {}

    def anonymous(self) -> Self | None:
        """Returns what the party learns of it when it is between one of them and someone whom they cannot see.

        That one is then called "someone". None, which is the default, keeps the event from them.
        """
        return None


class About(Event, frozen=True):
    """An event that is always about someone."""

    who: int


class Between(About, frozen=True):
    """An event that is always about two people."""

    other: int


class Happened(About, frozen=True):
    """Something that needs no figures to be told."""

    what: Literal[
        "lies dead",
        "lies unconscious",
        "nobody standing",
        "hidden",
        "revealed",
        "surrenders",
        "spared",
        "flees",
        "holds",
        "lets go",
        "breaks free",
        "stays held",
        "out of reach",
        "no sight",
    ]

    def anonymous(self) -> Self | None:
        return self if self.what in ("holds", "lets go", "breaks free", "stays held") else None


class FightBegan(Event, frozen=True):
    """The start of a fight. It has no name if that could give away someone hidden."""

    name: str
    people: tuple[int, ...]

    def mentioned(self) -> tuple[int, ...]:
        return self.people


class RoundBegan(Event, frozen=True):
    number: int


class FightEnded(Event, frozen=True):
    """The end of a fight, with how everyone came out of it."""

    round: int
    health: dict[int, Health]
    surrendered: tuple[int, ...] = ()
    fled: tuple[str, ...] = ()
    """Who ran away. A copy goes by its kind, since its number might tell of a hidden one."""

    def mentioned(self) -> tuple[int, ...]:
        return tuple(self.health)


class FightSwitched(Event, frozen=True):
    """A fight was parked, or taken up again."""

    name: str
    parked: bool


class CameOrWent(Event, frozen=True):
    """Some people joined the fight, or were taken out of it."""

    people: tuple[int, ...]
    joining: bool

    def subjects(self) -> tuple[int, ...]:
        return self.people


class ConditionSet(About, frozen=True):
    """Someone got a condition. `other` is the one until whose turn it lasts."""

    condition: str
    rounds: int = 0
    seconds: int = 0
    effect: Effect | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.who,)

    def free_text(self) -> str:
        return self.condition


class ConditionEnded(About, frozen=True):
    condition: str
    spell: Effect | None = None
    """Its effect, if it was a spell."""

    def free_text(self) -> str:
        return self.condition


class EffectActed(About, frozen=True):
    """An effect hurt or healed its bearer. What that did to them follows in the game's own events."""

    condition: str
    points: int
    faces: str = ""
    heals: bool = False
    is_secret: bool = False

    def free_text(self) -> str:
        return self.condition


class Moved(About, frozen=True):
    """Someone came to a place. `other` is the one whom they closed in on."""

    place: Spot
    distance: float | None = None
    """None when the GM puts them there."""
    way: tuple[str, ...] = ()
    """On a map, the hexes that they entered."""


class DoorMoved(About, frozen=True):
    """Someone opened or shut a door, or meant to and no longer could."""

    door: str
    opens: bool
    fails: bool = False


class Sighted(Event, frozen=True):
    """Some foes came into the party's sight, or went out of it."""

    people: tuple[int, ...]
    is_lost: bool = False

    def mentioned(self) -> tuple[int, ...]:
        return self.people


class Injured(About, frozen=True):
    """Someone took damage. Each game adds its own figures."""

    points: int
    part: str = field(name="place")
    health: Health
    by: int

    def mentioned(self) -> tuple[int, ...]:
        return (self.by,)

    def free_text(self) -> str:
        return self.part


class Fell(About, frozen=True):
    """Someone died or lost consciousness. Each game adds why."""

    dead: bool


class Contested(Between, frozen=True):
    """The result of a contest: `who` beat `other` by the margin, or tied with them."""

    margin: int
    tie: bool


class CheckedTogether(Event, frozen=True):
    """Who made a check that several rolled (T4)."""

    made: tuple[int, ...]
    failed: tuple[int, ...]
    passed_over: tuple[int, ...] = ()

    def mentioned(self) -> tuple[int, ...]:
        return (*self.made, *self.failed, *self.passed_over)


class TimePassed(Event, frozen=True):
    seconds: int
    harsh: bool
    clock: datetime


class LooseDice(Event, frozen=True):
    """Dice that no rule judges."""

    notation: str
    faces: str
    arithmetic: str
    total: int


class TableRolled(Event, frozen=True):
    """A roll on one of the campaign's tables, by the GM or because of a roll of `who`."""

    table: str
    faces: str
    total: int
    row: str
    bonus: int = 0

    def free_text(self) -> str:
        return f"{self.table} {self.row}"


class Written(Event, frozen=True):
    """Text in the log: the GM's note, something said, an encounter's notes, or the program's word to the GM."""

    what: Literal["note", "said", "notes", "change", "aside", "alarm", "trace"]
    """A trace says how the program was worked, and is no part of the story."""
    text: str
    slots: dict[str, str | int] = {}
    """If there are any, the text is a sentence of the program's that they fill."""

    def free_text(self) -> str:
        # What a player says is their own guess. Holding it back would tell them that they had guessed right.
        return "" if self.who else " ".join([self.text, *map(str, self.slots.values())])


def aside(text: str, /, **slots: str | int) -> Written:
    """Returns the program's word to the GM."""
    return Written("aside", text, slots, audience="gm")


def noted_change(text: str, /, **slots: str | int) -> Written:
    """Returns a note for the GM's log of something that was changed."""
    return Written("change", text, slots, audience="gm")


def trace(text: str, /, **slots: str | int) -> Written:
    """Returns a note for the GM's full log, which the story does without."""
    return Written("trace", text, slots, audience="gm")


class FigureSet(About, frozen=True):
    """The GM changed something on a sheet."""

    label: str
    old: str
    new: str
    renamed: bool = False


class Reordered(Between, frozen=True):
    """The GM moved `who` before or after `other` in the order."""

    before: bool


class RollChanged(About, frozen=True):
    """The GM's change at the question (T6) to a roll that has no list of modifiers to show it in."""

    purpose: str
    by: int


class Recapped(Event, frozen=True):
    """A mark in the log where the last recap ended."""


class OldLine(Event, frozen=True):
    """A line of a format-1 log, which kept only words."""

    text: str = ""
    tone: str = ""
    public: str = ""
    about: tuple[int, ...] = ()

    @property
    def begins_a_fight(self) -> bool:
        """Whether it is the heading with which version 1.0 began a fight. Its words are all that there is to go by."""
        return self.tone == "fight" and "begins" in self.public

    def subjects(self) -> tuple[int, ...]:
        return self.about

    def free_text(self) -> str:
        return "" if self.about else self.text
