"""The port through which every die comes, whoever rolls it."""

from typing import Literal, Protocol

from engine.value import Value

NOBODY = 0
DICE_PER_FATE_POINT = 6

ReadAs = Literal["sixes", "faces", "total"]
Ruling = Literal["success", "fumble", "both"]


class Request(Value, frozen=True):
    who: int
    purpose: str
    count: int
    reading: ReadAs
    label: str = ""
    other: int = NOBODY
    target: int | None = None
    fate: int | None = None
    """The points that the roller could spend on this roll; None if it cannot be bought."""


class Dice(Value, frozen=True):
    """A throw of d6. A player may report only the figures that matter, and then `faces` is empty."""

    faces: str = ""
    sixes: int = 0
    ones: int = 0
    total: int = 0


def showing(faces: str) -> Dice:
    return Dice(faces, faces.count("6"), faces.count("1"), sum(faces.encode()) - ord("0") * len(faces))


class Purchase(Value, frozen=True):
    """Fate points spent on a roll, by what they buy."""

    grades: int = 0
    dice: int = 0

    @property
    def points(self) -> int:
        return self.grades + self.dice


class DiceNeeded(Exception):
    """Raised by a port that must ask the table. The command is run again once the answer is in."""

    def __init__(self, request: Request) -> None:
        self.request = request


class DicePort(Protocol):
    def roll(self, request: Request) -> Dice: ...

    def purchase(self, request: Request) -> Purchase | None:
        """What the roller buys before rolling, asked again until the answer is None."""

    def ruling(self, who: int) -> Ruling | None:
        """What the GM keeps of a roll that both succeeded and fumbled; None leaves it to the house rule."""


class PlainDice:
    """A base for ports that only roll: nobody buys anything, and nothing is overruled."""

    def roll(self, request: Request) -> Dice:
        raise DiceNeeded(request)

    def purchase(self, request: Request) -> Purchase | None:
        return None

    def ruling(self, who: int) -> Ruling | None:
        return None
