"""Reading where a fighter is to go, and which door they are to open or shut. Every game's moves are read here."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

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
    """Reads what follows `open` or `shut`. With no hex, it is the nearest door."""
    from referee.language import hex_goals

    return hex_goals.read_door(call, verb)


def _by_one_of_a_group(use_door: Callable[[BaseCall], Order], call: BaseCall) -> Order:
    """Reads `open` or `shut`, for which a side or a kind needs only one of its members."""
    if call.wholesale:
        from referee.language import hex_goals

        call = replace(call, actors=[hex_goals.one_at_the_door(call)], wholesale=False)
    return use_door(call)


def map_moves(go: Callable[[GameCall], Order], use_door: Callable[[GameCall], Order]) -> tuple[Command, ...]:
    """Returns a game's commands for moving by name and for doors, from its own two parsers."""
    walk = own(go)
    door = partial(_by_one_of_a_group, own(use_door))
    rows = (
        ("WHO behind TARGET", sayable("Go to the hex behind someone"), "{hero} behind {foe}", walk),
        ("WHO cover", sayable("Go to the nearest cover from the nearest foe"), "{hero} cover", walk),
        ("WHO open [HEX]", sayable("Open a door from next to it"), "{hero} open F3", door),
        ("WHO shut [HEX]", sayable("Shut a door from next to it"), "{hero} shut F3", door),
    )
    commands = (
        Command(usage, summary, example, parse, when="map", since=3, players=True)
        for usage, summary, example, parse in rows
    )
    return section(MAP_SECTION, *commands)
