"""A map's answers to the questions of `places`: the pure geometry, with the fighters standing in it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from engine.fight.geometry import NO_WAY, UNOBSTRUCTED, Arc, Geometry, Obstruction, Walk
from engine.fight.hexes import doorways, grid, paths, sight
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import LOW, OPEN_DOOR, SHUT_DOOR, UNKNOWN, WALL, Ground, ground_of
from engine.fight.hexes.paths import Hexes, Way
from engine.refusal import Refusal
from engine.speech import say
from engine.world import NOBODY, BaseWorld, Spot

_ARCS: tuple[Arc, ...] = ("front", "front", "side", "behind", "side", "front")
"""By how many sixths of a turn they lie from the facing."""
_ARCS_BY_ADVANTAGE = ("front", "side", "behind")


@lru_cache(maxsize=8192)
def hex_of(spot: Spot | None) -> Hex:
    return grid.hex_named(str(spot))


@lru_cache(maxsize=8192)
def _steps_between(one: Spot, other: Spot) -> int:
    return grid.distance(hex_of(one), hex_of(other))


@lru_cache(maxsize=4096)
def _has_sight(ground: Ground, one: Spot, other: Spot) -> bool:
    return sight.has_sight(ground, hex_of(one), hex_of(other))


@lru_cache(maxsize=4096)
def _direction(origin: Spot, toward: Spot) -> str:
    return "" if origin == toward else grid.DIRECTIONS[grid.direction_to(hex_of(origin), hex_of(toward))]


def occupants(world: BaseWorld, but: int = NOBODY) -> dict[Hex, int]:
    """Returns who holds each hex that is held. Those who are out hold none."""
    combatants = world.combatants
    places = ((combatants[who].place, who) for who in world.standing() if who != but)
    return {hex_of(place): who for place, who in places if place is not None}


def crowd(world: BaseWorld, who: int) -> tuple[Hexes, Hexes]:
    """Returns the hexes that foes bar to that one, and those that friends have taken."""
    people = world.people
    side = people[who].side
    barred = []
    taken = []
    may_have_surrendered = world.fight and world.fight.surrendered
    for other, combatant in world.combatants.items():
        person = people[other]
        if other == who or ((person.conditions or may_have_surrendered) and world.is_out(person)):
            continue
        if person.side == side:
            taken.append(combatant.place)
        else:
            barred.append(combatant.place)
    return _hexes_of(*barred), _hexes_of(*taken)


@lru_cache(maxsize=64)
def _hexes_of(*spots: Spot | None) -> Hexes:
    return frozenset([hex_of(spot) for spot in spots if spot is not None])


class HexGeometry(Geometry):
    """A spot is the name of a hex."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    between = staticmethod(_steps_between)

    def melee_reach(self, of_the_weapon: int) -> int:
        return of_the_weapon

    def has_sight(self, one: Spot, other: Spot) -> bool:
        return _has_sight(self.ground, one, other)

    def direction(self, origin: Spot, toward: Spot) -> str:
        return _direction(origin, toward)

    # Standing and walking

    def is_door_open(self, spot: Spot) -> bool | None:
        at = self.ground.find(str(spot))
        return None if at is None else {OPEN_DOOR: True, SHUT_DOOR: False}.get(self.ground.cells[at])

    def map_with_door(self, spot: Spot, is_open: bool) -> str:
        leaves = doorways.leaves_of(self.ground, hex_of(spot))
        return self.ground.text_with(dict.fromkeys(leaves, OPEN_DOOR if is_open else SHUT_DOOR))

    def leaves_of(self, door: Spot) -> list[Spot]:
        return list(map(grid.name_of, doorways.leaves_of(self.ground, hex_of(door))))

    def threshold(self, start: Spot, door: Spot) -> Spot | None:
        at = doorways.threshold(self.ground, hex_of(start), hex_of(door))
        return None if at is None else grid.name_of(at)

    def shut_doors_between(self, one: Spot, other: Spot) -> list[Spot]:
        if paths.cheapest_way(self.ground, hex_of(one), hex_of(other)) is not None:
            return []
        way = paths.way_through_doors(self.ground, hex_of(one), hex_of(other)) or ()
        return [grid.name_of(at) for at in way if self.ground.cells[at] == SHUT_DOOR]

    def can_stand_on(self, spot: Spot) -> bool:
        return self.ground.can_enter(hex_of(spot))

    def check_spot(self, spot: Spot) -> None:
        name = str(spot)
        at = self.ground.find(name)
        if at is None:
            raise Refusal(say("{hex} is off the map, which ends at {last}", hex=name, last=self.ground.last_hex))
        terrain = self.ground.cells[at]
        if terrain == WALL:
            raise Refusal(say("{hex} is a wall", hex=name))
        if terrain == SHUT_DOOR:
            raise Refusal(say("{hex} is a shut door; open {hex} opens it, from next to it", hex=name))
        if terrain == UNKNOWN:
            raise Refusal(say("Nobody has seen {hex}", hex=name))

    def room_at(self, world: BaseWorld, who: int, spot: Spot) -> Spot | None:
        at = self.ground.find(spot) if isinstance(spot, str) else None
        if at is None:
            return None
        held = {} if world.is_out(world.people[who]) else occupants(world, but=who)
        for near, _ in paths.spreading_from(self.ground, at):
            if near not in held and self.ground.can_enter(near):
                return grid.name_of(near)
        name = world.people[who].name
        raise Refusal(say("There is no free hex for {who} at or near {hex}", who=name, hex=spot))

    def walk(self, world: BaseWorld, who: int, target: int, goal: Spot, most: float) -> Walk:
        start = hex_of(world.combatants[who].place)
        end = hex_of(world.combatants[target].place) if target else self.ground.find(str(goal))
        barred, taken = crowd(world, who)
        way: Way = ()
        if end is not None:
            short_by = 1 if target or end in taken else 0
            whole_way = self._way_toward(start, end, short_by, barred, taken)
            way = paths.as_far_as(self.ground, whole_way, most, taken)
        return Walk(grid.name_of(way[-1] if way else start), len(way), tuple(map(grid.name_of, way)))

    def _way_toward(self, start: Hex, end: Hex, short_by: int, barred: Hexes, taken: Hexes) -> Way:
        """Returns the cheapest way there. With none, it is the way up to whatever bars it."""
        way = paths.cheapest_way(self.ground, start, end, short_by, barred, taken)
        if way is not None:
            return way
        hoped_for = paths.way_through_doors(self.ground, start, end)
        if hoped_for is None:
            nearest = paths.nearest_to(self.ground, start, end)
            hoped_for = paths.cheapest_way(self.ground, start, nearest) or ()
        obstacle = self._first_obstacle(hoped_for, barred)
        if obstacle is None:
            return hoped_for
        has_a_way = paths.has_a_short_way(self.ground, start, obstacle, barred, taken)
        up_to_it = paths.cheapest_way(self.ground, start, obstacle, 1, barred, taken) if has_a_way else None
        return hoped_for[: hoped_for.index(obstacle)] if up_to_it is None else up_to_it

    def _first_obstacle(self, way: Way, barred: Hexes) -> Hex | None:
        return next((at for at in way if at in barred or not self.ground.can_enter(at)), None)

    def detour(self, world: BaseWorld, who: int, target: int, reach: int) -> float | None:
        start = hex_of(world.combatants[who].place)
        end = hex_of(world.combatants[target].place)
        barred, taken = crowd(world, who)
        way = self._way_toward(start, end, 1, barred, taken)
        too_far = max(0, grid.distance(start, end) - reach)
        for length, at in enumerate((start, *way)[too_far:], too_far):
            if at not in taken and _reaches(self.ground, at, end, reach):
                return paths.cost_of(self.ground, way[:length])
        return NO_WAY

    def way_finder(self, world: BaseWorld, who: int) -> Callable[[Spot], bool]:
        start = hex_of(world.combatants[who].place)
        barred, taken = crowd(world, who)
        return lambda spot: paths.has_a_short_way(self.ground, start, hex_of(spot), barred, taken)

    def check_way(self, world: BaseWorld, who: int, goal: Spot, unseen: Collection[Spot] = ()) -> None:
        start = hex_of(world.combatants[who].place)
        if self.is_door_open(goal) is not False:  # A shut door is refused below, with the way up to it.
            self.check_spot(goal)
        end = hex_of(goal)
        barred = crowd(world, who)[0].difference(map(hex_of, unseen))
        if paths.cheapest_way(self.ground, start, end, barred=barred) is not None:
            return
        hoped_for = paths.cheapest_way(self.ground, start, end) or paths.way_through_doors(self.ground, start, end)
        obstacle = self._first_obstacle(hoped_for or (), barred)
        if obstacle is None:
            raise Refusal(say("There is no way to {hex}: walls bar it", hex=goal))
        slots = {"hex": goal, "there": grid.name_of(obstacle)}
        if obstacle in barred:
            foe = world.people[occupants(world, but=who)[obstacle]].name
            raise Refusal(say("There is no way to {hex}: {who} bars it at {there}", who=foe, **slots))
        slots["near"] = grid.name_of(doorways.threshold(self.ground, start, obstacle) or start)
        raise Refusal(say("There is no way to {hex}: the door at {there} is shut; go {near}, then open", **slots))

    def step_into_reach(self, world: BaseWorld, who: int, target: Spot, reach: int) -> Spot | None:
        start = hex_of(world.combatants[who].place)
        return _first_free(world, _steps_into_reach(self.ground, start, hex_of(target), reach))

    def retreat(self, world: BaseWorld, who: int, away_from: Spot) -> Spot | None:
        start = hex_of(world.combatants[who].place)
        return _first_free(world, _steps_away(self.ground, start, hex_of(away_from)))

    # Being thrown about

    def pushed(self, world: BaseWorld, who: int, away_from: Spot, length: float) -> Spot:
        start = hex_of(world.combatants[who].place)
        origin = hex_of(away_from)
        beyond = islice(grid.ray(origin, start, clockwise=False), grid.distance(origin, start), None)
        return self._flight(start, islice(beyond, int(length)), frozenset(occupants(world)))

    def scattered(self, origin: Spot, spot: Spot, die: int, length: float) -> Spot:
        start = hex_of(spot)
        onward = grid.direction_to(hex_of(origin), start)
        step = grid.STEPS[(onward + die - 1) % 6]
        return self._flight(start, (start + step * count for count in range(1, int(length) + 1)), paths.NONE)

    def _flight(self, start: Hex, course: Iterable[Hex], held: Hexes) -> Spot:
        """Returns the last hex of a course before a wall, a shut door or a held hex."""
        end = start
        for at in course:
            if at in held or not self.ground.can_enter(at):
                break
            end = at
        return grid.name_of(end)

    # Lines of attack

    def is_in_cone(self, spot: Spot, apex: Spot, toward: Spot, length: float, width: float) -> bool:
        is_inside = grid.is_in_cone(hex_of(spot), hex_of(apex), hex_of(toward), length, width)
        return is_inside and self.has_sight(apex, spot)

    def best_line(self, world: BaseWorld, origin: Spot, target: Spot) -> tuple[frozenset[str], Obstruction] | None:
        """Returns the hexes between the two on the attacker's better line, and what is on them. None without sight."""
        best = None
        for line, has_cover in _lines_of_fire(self.ground, origin, target):
            fighters = _fighters_on(world, line) if line else 0
            if best is None or fighters < best[1].fighters:
                best = line, Obstruction(has_cover, fighters)
        return best

    def obstruction(self, world: BaseWorld, origin: Spot, target: Spot) -> Obstruction:
        best = self.best_line(world, origin, target)
        return best[1] if best else UNOBSTRUCTED

    def arc(self, origin: Spot, target: Spot, facing: str) -> Arc:
        return _arcs(self.ground, hex_of(origin), hex_of(target), facing)[-1]

    def is_wholly_behind(self, origin: Spot, target: Spot, facing: str) -> bool:
        return _arcs(self.ground, hex_of(origin), hex_of(target), facing)[0] == "behind"


@lru_cache(maxsize=4096)
def _lines_of_fire(ground: Ground, origin: Spot, target: Spot) -> list[tuple[frozenset[str], bool]]:
    """Returns the spots between the two on each clear line, and whether it meets cover. One without comes first."""
    lines = sight.clear_lines(ground, hex_of(origin), hex_of(target))
    found = [(frozenset(map(grid.name_of, line)), bool(line) and ground.cells[line[-1]] == LOW) for line in lines]
    return sorted(found, key=lambda each: each[1])


def _fighters_on(world: BaseWorld, spots: frozenset[str]) -> int:
    """Counts the spots that are held. Someone hidden is in nobody's way, or the modifiers would give them away."""
    held = set()
    for who, combatant in world.combatants.items():
        if combatant.place in spots and not (world.people[who].hidden or world.is_out(world.people[who])):
            held.add(combatant.place)
    return len(held)


@lru_cache(maxsize=4096)
def _arcs(ground: Ground, start: Hex, end: Hex, facing: str) -> tuple[Arc, ...]:
    """Returns where each line from the start comes in, with the best for the attacker last."""
    if start == end:
        return ("front",)
    lines = sight.clear_lines(ground, start, end) or [line[:-1] for line in grid.lines(start, end)]
    entries = (grid.direction_to(end, line[-1] if line else start) for line in lines)
    arcs = (_ARCS[(entry - grid.DIRECTIONS.index(facing)) % 6] for entry in entries)
    return tuple(sorted(arcs, key=_ARCS_BY_ADVANTAGE.index))


def _reaches(ground: Ground, at: Hex, target: Hex, reach: int) -> bool:
    return grid.distance(at, target) <= reach and sight.has_sight(ground, at, target)


@lru_cache(maxsize=4096)
def _steps_into_reach(ground: Ground, start: Hex, target: Hex, reach: int) -> tuple[str, ...]:
    """Returns the neighboring hexes from which the target is within reach, the nearest to it first."""
    steps = (at for at in grid.neighbors(start) if ground.can_enter(at) and _reaches(ground, at, target, reach))
    return tuple(map(grid.name_of, sorted(steps, key=lambda at: grid.squared_distance(at, target))))


@lru_cache(maxsize=4096)
def _steps_away(ground: Ground, start: Hex, threat: Hex) -> tuple[str, ...]:
    """Returns the neighboring hexes that are further from a threat, the furthest first."""
    now = grid.distance(start, threat)
    steps = (at for at in grid.neighbors(start) if ground.can_enter(at) and grid.distance(at, threat) > now)
    return tuple(map(grid.name_of, sorted(steps, key=lambda at: grid.squared_distance(at, threat), reverse=True)))


def _first_free(world: BaseWorld, spots: Sequence[str]) -> Spot | None:
    combatants = world.combatants
    for spot in spots:
        for who, combatant in combatants.items():
            if combatant.place == spot and not world.is_out(world.people[who]):
                break
        else:
            return spot
    return None


@lru_cache(maxsize=16)
def geometry_of(text: str) -> HexGeometry:
    return HexGeometry(ground_of(text))
