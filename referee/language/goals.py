"""Reading where a fighter is to go, and which door they are to open or shut. Every game's moves are read here."""

from collections.abc import Callable

from engine.fight import places
from engine.speech import sayable
from engine.world import Spot
from referee.language.amounts import read_spot
from referee.language.command import BaseCall, Command, GameCall, Order, own, section

MAP_SECTION = sayable("On a map")


def read_goal(call: BaseCall, verb: str) -> Spot:
    """Reads what follows `go`, `behind` or `cover`, and returns the spot that is meant."""
    if not places.has_map(call.world):
        return read_spot(call.words, call.world)
    from referee.language import hex_goals  # A fight with no map loads none of it.

    return hex_goals.read_goal(call, verb)


def read_door(call: BaseCall, verb: str) -> Spot:
    """Reads what follows `open` or `shut`. With no hex, it is the door that the actor is next to."""
    from referee.language import hex_goals

    return hex_goals.read_door(call, verb)


def map_moves(go: Callable[[GameCall], Order], use_door: Callable[[GameCall], Order]) -> tuple[Command, ...]:
    """Returns a game's commands for moving by name and for doors, from its own two parsers."""
    rows = (
        ("WHO behind TARGET", sayable("Go to the hex behind someone"), "{hero} behind {foe}", go),
        ("WHO cover", sayable("Go to the nearest cover from the nearest foe"), "{hero} cover", go),
        ("WHO open [HEX]", sayable("Open a door from next to it"), "{hero} open F3", use_door),
        ("WHO shut [HEX]", sayable("Shut a door from next to it"), "{hero} shut F3", use_door),
    )
    commands = (
        Command(usage, summary, example, own(parse), when="map", since=3, players=True)
        for usage, summary, example, parse in rows
    )
    return section(MAP_SECTION, *commands)
