"""Reading a move on a map: to a hex, behind someone or into cover, and the door that is meant."""

from itertools import islice

from engine.fight import doors, places
from engine.fight.hexes import doorways, grid, paths
from engine.fight.hexes.geometry import crowd, hex_of
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import LOW, OPEN_DOOR, SHUT_DOOR, Ground, ground_of
from engine.refusal import Refusal
from engine.speech import say
from engine.world import BaseWorld, Person
from referee.language.amounts import A_SPOT, read_spot
from referee.language.command import BaseCall
from referee.language.hexes import is_hex, read_hex
from referee.language.reader import Reader

_HEXES_SEARCHED_FOR_COVER = 2_000


def _ground(world: BaseWorld) -> Ground:
    assert world.fight
    return ground_of(world.fight.map)


def read_goal(call: BaseCall, verb: str) -> str:
    """Reads what follows `go`, `behind` or `cover`, and returns the hex that is meant."""
    if verb == "go":
        return str(read_spot(call.words, call.world))
    places.check_placed(call.world, call.actor.id)
    if verb == "cover":
        return _nearest_cover(call.world, call.actor)
    (target,) = call.targets([call.actor], say("someone to go behind"))
    return _behind(call.world, call.actor, target)


def _behind(world: BaseWorld, actor: Person, target: Person) -> str:
    """Returns the hex at the target's back. Where nobody has a back, it is the one on the far side."""
    places.check_placed(world, target.id)
    combatant = world.combatants[target.id]
    at = hex_of(combatant.place)
    if combatant.facing:
        front = grid.DIRECTIONS.index(combatant.facing)
    else:
        front = grid.direction_to(at, hex_of(places.place_of(world, actor.id)))
    back = at - grid.STEPS[front]
    if not _ground(world).can_enter(back) or any(back in hexes for hexes in crowd(world, actor.id)):
        raise Refusal(say("There is no free hex behind {who}", who=target.name))
    return grid.name_of(back)


def _nearest_cover(world: BaseWorld, actor: Person) -> str:
    ground = _ground(world)
    start = hex_of(places.place_of(world, actor.id))
    barred, taken = crowd(world, actor.id)
    threat = min(sorted(barred), key=lambda at: grid.distance(start, at), default=None)
    for at, _ in islice(paths.spreading_from(ground, start, barred), _HEXES_SEARCHED_FOR_COVER):
        if at not in taken and _is_covered(ground, at, threat):
            return grid.name_of(at)
    raise Refusal(say("There is nothing low for {who} to get behind", who=actor.name))


def _is_covered(ground: Ground, at: Hex, threat: Hex | None) -> bool:
    """Whether something low stands between a hex and the threat, or with no threat anywhere next to it."""
    if not any(ground.cells[near] == LOW for near in grid.neighbors(at)):
        return False
    return threat is None or all(len(line) > 1 and ground.cells[line[-2]] == LOW for line in grid.lines(threat, at))


def _doors_beside(world: BaseWorld, who: int, terrain: str) -> list[str]:
    """Returns a hex of each such door that someone stands next to."""
    ground = _ground(world)
    around = grid.neighbors(hex_of(places.place_of(world, who)))
    by_first_leaf = {min(doorways.leaves_of(ground, at)): at for at in around if ground.cells[at] == terrain}
    return list(map(grid.name_of, by_first_leaf.values()))


def _names_a_door(words: Reader) -> bool:
    """Passes the word `door`, if it comes next, and returns whether a hex follows."""
    if not is_hex(words):
        words.option("door")
    return is_hex(words)


def read_door(call: BaseCall, verb: str) -> str:
    """Reads a door's hex. With none, it is the nearest door that can be opened, or shut."""
    world = call.world
    call.words.look(A_SPOT)
    if _names_a_door(call.words):
        return read_hex(call.words, world)
    who = call.actor.id
    places.check_placed(world, who)
    wanted = SHUT_DOOR if verb == "open" else OPEN_DOOR
    beside = _doors_beside(world, who, wanted)
    if len(beside) == 1:
        return beside[0]
    nearest = doorways.nearest_door(_ground(world), hex_of(places.place_of(world, who)), wanted)
    if beside or nearest is None:
        raise call.words.missing(say("the hex of a door"), beside)
    return grid.name_of(nearest)


def one_at_the_door(call: BaseCall) -> Person:
    """Returns which of a group is to open or shut the door: one next to it, and if possible the one with the turn."""
    world = call.world
    turn = call.game.rules.turn(world)
    standing = sorted(call.standing(), key=lambda person: person is not turn)
    placed = [person for person in standing if places.place_of(world, person.id) is not None]
    if _names_a_door(call.words):
        door = call.words.word.removeprefix("@").upper()
        at_hand = (each for each in placed if doors.is_next_to(world, places.place_of(world, each.id), door))
    else:
        wanted = SHUT_DOOR if call.verb == "open" else OPEN_DOOR
        at_hand = (each for each in placed if _doors_beside(world, each.id, wanted))
    return next(at_hand, standing[0])
