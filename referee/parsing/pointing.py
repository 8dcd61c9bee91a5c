"""What a half-typed line means for the map: whether it wants a hex, and what it would do there."""

from engine.refusal import Refusal
from engine.world import NOBODY
from referee.action import Action
from referee.language.amounts import A_SPOT
from referee.language.reader import Reader
from referee.parsing.parser import Parser
from referee.requests import Measure
from referee.seat import Sender
from referee.sketch import Sketch


def wants_a_hex(parser: Parser, line: str, sender: Sender) -> bool:
    """Whether a hex could be the line's next word."""
    line = f"{line.rstrip()} "
    expected = parser.expectations(line, sender)
    return any(each.vocabulary is A_SPOT and each.start == len(line) for each in expected)


def first_named(parser: Parser, line: str) -> int:
    """Returns the one whose name begins the line, or NOBODY."""
    match = parser.names.look(Reader(line))
    return next(iter(match.candidates)).ids[0] if match else NOBODY


def sketch_of(parser: Parser, line: str, sender: Sender) -> Sketch:
    """Returns what the line would do on the map that the parser knows, which is nothing if it is refused."""
    try:
        what = parser.parse(line, sender).order.what
        if isinstance(what, Measure):
            return Sketch(origin=what.origin, aim=what.target)
        return what.sketch(parser.world) if isinstance(what, Action) else Sketch()
    except Refusal:
        return Sketch()
