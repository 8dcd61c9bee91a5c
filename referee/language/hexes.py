"""Reading the name of a hex in a command (M1)."""

from engine.fight.hexes import grid
from engine.fight.hexes.ground import UNKNOWN, ground_of
from engine.refusal import Refusal
from engine.speech import say
from engine.world import BaseWorld
from referee.language.reader import Reader


def is_hex(words: Reader) -> bool:
    """Whether something like `D3` or `@D3` comes next."""
    return not words.quoted and grid.read_name(words.word.removeprefix("@")) is not None


def read_hex(words: Reader, world: BaseWorld) -> str:
    """Reads a hex of the running fight's map that the reader knows, which must come next."""
    assert world.fight
    if not is_hex(words):
        raise words.missing(say("a hex, like D3; the arrow keys choose one") if words.done else say("a hex, like D3"))
    name = words.advance().removeprefix("@").upper()
    ground = ground_of(world.fight.map)
    at = ground.find(name)
    if at is None:
        raise Refusal(say("{hex} is off the map, which ends at {last}", hex=name, last=ground.last_hex))
    if ground.cells[at] == UNKNOWN:
        raise Refusal(say("Nobody has seen {hex}", hex=name))
    return name
