"""What a command would do on the map, to be shown before Enter."""

from msgspec import Struct

from engine.fight.geometry import Walk
from engine.world import NOBODY, Spot


class Sketch(Struct, frozen=True):
    """A way, a line of attack or an area. Whatever is left at its default is not drawn."""

    who: int = NOBODY
    walk: Walk | None = None
    aim: Spot | None = None
    """What is attacked, from the end of the walk or from where `who` stands."""
    origin: Spot | None = None
    """Where the line starts, if not at a fighter."""
    radius: float = 0
    """Of an area around the aim."""
    cone: tuple[float, float] | None = None
    """The length and width of a cone toward the aim."""
    hexes: tuple[str, ...] = ()
    """Any others that it is about."""
