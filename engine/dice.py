"""The port through which every die and every choice comes, whoever makes it."""

from functools import lru_cache
from typing import Literal

from engine.modifiers import Modifier
from engine.value import Value
from engine.world import NOBODY

DICE_PER_FATE_POINT = 6

ReadAs = Literal["sixes", "faces", "total"]
Ruling = Literal["success", "fumble", "both"]


class Choice(Value, frozen=True):
    """Something that may be chosen at a question in place of what it asks, such as another defense."""

    name: str
    target: int | None = None
    chance: float | None = None
    refusal: str = ""
    """Why it cannot be chosen now, if it cannot."""
    is_listed: bool = True
    """False for a variant that is taken when typed, but would crowd the list."""


class Question(Value, frozen=True):
    """A roll that the rules need from someone, with what they may change about it first."""

    who: int
    purpose: str
    count: int
    read_as: ReadAs
    label: str = ""
    """The weapon, skill or task that it is for."""
    other: int = NOBODY
    target: int | None = None
    terms: tuple[Modifier, ...] = ()
    """What the pool or the target is the sum of."""
    fate: int | None = None
    """The points that the roller could spend on this roll; None if it cannot be bought."""
    adjustable: bool = False
    part: str = ""
    shot: int = 0
    """A number from 0 that tells apart rolls that are otherwise alike."""
    choices: tuple[Choice, ...] = ()
    grades: int = 0
    """By how much a count of sixes is easier, or below 0 harder, where that is known before the roll."""
    ones_matter: bool = True
    """False for a count of sixes that cannot fumble, so that the sixes alone answer it."""


class Dice(Value, frozen=True):
    """A throw of d6. A player may report only the figures that matter, and then `faces` is empty."""

    faces: str = ""
    sixes: int = 0
    ones: int = 0
    total: int = 0


@lru_cache(maxsize=4096)
def showing(faces: str) -> Dice:
    """Returns the throw that has those faces."""
    return Dice(faces, sixes=faces.count("6"), ones=faces.count("1"), total=sum(map(int, faces)))


class Purchase(Value, frozen=True):
    """Fate points spent on a roll, by what they buy."""

    grades: int = 0
    dice: int = 0

    @property
    def points(self) -> int:
        return self.grades + self.dice


class Adjustment(Value, frozen=True):
    """The GM's change to one roll (T6). More is better for the roller."""

    by: int


Amendment = Purchase | Adjustment | Choice
"""An answer that changes the question, which is then asked again."""


class Unanswered(Exception):
    """The signal that a port must ask the table. The action is run again once an answer is in."""

    def __init__(self, question: Question) -> None:
        self.question = question


class DicePort:
    """The source of every die and choice. This one has no dice, so an action stops at its first roll."""

    may_ask = False
    """False where nobody can amend a question, so that the rules need not work out the choices."""

    def roll(self, question: Question) -> Dice:
        raise Unanswered(question)

    def throw(self, who: int, purpose: str, count: int) -> Dice:
        """Rolls a pool of which nobody is told, as in a forecast."""
        return self.roll(Question(who, purpose, count, "sixes"))

    def roll_unasked(self, question: Question) -> Dice:
        """Has the app make a roll, whoever's it is."""
        return self.roll(question)

    def offers_choices(self, who: int, purpose: str) -> bool:
        """Whether anyone will look at the choices of that one's next roll, which are slow to work out."""
        return self.may_ask

    def amendment(self, question: Question) -> Amendment | None:
        """Returns what the roller changes before rolling. The rules ask again until the answer is None."""
        return None

    def ruling(self, who: int) -> Ruling | None:
        """Returns what the GM keeps of a roll that both succeeded and fumbled. None leaves it to the house rule."""
        return None


class AppsDice(DicePort):
    """A port that has the app make every roll that comes through it."""

    def __init__(self, port: DicePort) -> None:
        self._port = port

    def roll(self, question: Question) -> Dice:
        return self._port.roll_unasked(question)
