"""The map in words, from where one fighter stands: what `look` says."""

from engine.fight import facing, places
from engine.fight.hexes import grid, sight
from engine.fight.hexes.geometry import hex_of
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import LOW, OPEN_DOOR, ROUGH, SHUT_DOOR, UNKNOWN, Ground, ground_of
from engine.speech import say, sayable, term
from engine.text import listed
from engine.world import PARTY, BaseWorld, Person
from referee.wording.lines import Line
from referee.wording.reading import Reading

_FEATURES = {
    SHUT_DOOR: sayable("Shut doors: {hexes}"),
    OPEN_DOOR: sayable("Open doors: {hexes}"),
    LOW: sayable("Something low: {hexes}"),
    ROUGH: sayable("Bad ground: {hexes}"),
}
_ARCS = {"side": sayable("you are at their side"), "behind": sayable("you are behind them")}
_MOST_HEXES = 6


def surroundings(world: BaseWorld, onlooker: Person, unit: str) -> Reading:
    """Returns who and what is around someone who is placed, the nearest first. `world` is as the reader knows it."""
    assert world.fight
    ground = ground_of(world.fight.map)
    combatant = world.combatants[onlooker.id]
    eye = hex_of(combatant.place)
    title = say("{who} is at {hex}", who=onlooker.name, hex=combatant.place)
    if combatant.facing:
        title += ", " + say("facing {direction}", direction=term(combatant.facing))
    others = [person for person in world.fighters() if person is not onlooker]
    placed = [person for person in others if places.are_placed(world, onlooker.id, person.id)]
    placed.sort(key=lambda person: places.distance(world, onlooker.id, person.id) or 0)
    lines = [_other(world, onlooker.id, person, unit) for person in placed]
    lines += [[(text, "")] for text in _ground_in_words(ground, eye, unit)]
    return Reading(title, lines)


def _bearing(eye: Hex, at: Hex, unit: str) -> str:
    return f"{grid.distance(eye, at)} {unit} {term(grid.DIRECTIONS[grid.direction_to(eye, at)])}"


def _other(world: BaseWorld, onlooker: int, person: Person, unit: str) -> Line:
    combatant = world.combatants[person.id]
    facts = [str(combatant.place), _bearing(hex_of(world.combatants[onlooker].place), hex_of(combatant.place), unit)]
    if world.is_out(person):
        facts.append(say("out of the fight"))
    elif combatant.facing:
        facts.append(say("facing {direction}", direction=term(combatant.facing)))
    if not places.has_sight(world, onlooker, person.id):
        facts.append(say("no sight"))
    elif person.side != world.people[onlooker].side and not world.is_out(person):
        facts += _as_a_target(world, onlooker, person.id)
    return [(person.name, "party" if person.side == PARTY else "foe"), (f": {', '.join(facts)}", "")]


def _as_a_target(world: BaseWorld, onlooker: int, target: int) -> list[str]:
    facts = []
    obstruction = places.obstruction(world, onlooker, target)
    if obstruction.cover:
        facts.append(say("in cover"))
    if obstruction.fighters:
        facts.append(say("{count} in the way", count=obstruction.fighters))
    arc = facing.arc_of(world, onlooker, target)
    if arc in _ARCS:
        facts.append(say(_ARCS[arc]))
    return facts


def _ground_in_words(ground: Ground, eye: Hex, unit: str) -> list[str]:
    in_sight = sorted(sight.field_of_view(ground, eye), key=lambda at: (grid.distance(eye, at), at))
    texts = [say("Room to move: {ways}", ways=", ".join(_free_runs(ground, eye)) or say("none"))]
    for terrain, text in _FEATURES.items():
        hexes = [f"{grid.name_of(at)} ({_bearing(eye, at, unit)})" for at in in_sight if ground.cells[at] == terrain]
        if hexes:
            texts.append(say(text, hexes=listed(hexes, most=_MOST_HEXES)))
    edges = [at for at in in_sight if ground.can_enter(at) and _borders_the_unknown(ground, at)]
    if edges:
        texts.append(
            say("Unseen ground lies beyond: {hexes}", hexes=listed(map(grid.name_of, edges), most=_MOST_HEXES))
        )
    return texts


def _borders_the_unknown(ground: Ground, at: Hex) -> bool:
    return any(ground.cells[near] == UNKNOWN for near in grid.neighbors(at))


def _free_runs(ground: Ground, eye: Hex) -> list[str]:
    """Returns how far the ground is clear in each direction, and to which hex."""
    runs = []
    for direction, step in zip(grid.DIRECTIONS, grid.STEPS, strict=True):
        end = eye
        while ground.can_enter(end + step):
            end += step
        if end != eye:
            runs.append(say("{direction} to {hex}", direction=term(direction), hex=grid.name_of(end)))
    return runs
