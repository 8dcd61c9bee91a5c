"""Fattening walls that are lines into walls that are hexes, without a leak and without closing a way.

Two neighboring hexes are parted if a line runs between their centers. One of each such pair becomes a wall: the one
nearer the line, unless it is needed to keep a doorway or a passage open.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import FLOOR, OPEN_DOOR, SHUT_DOOR, WALL, filled, ground_of
from engine.refusal import Refusal

_NUDGE = complex(0.2713, 0.5171)
"""Where the first hex's center is. It is off the round figures at which walls are drawn, so none runs through one."""
_OVERLAP = 0.06
"""What each line is made longer by, in hexes, so that lines which nearly meet do."""
_MOST_STRETCHES = 60_000
_LEAST_ROOM = 3
"""Fewer hexes than this, walled in, are the inside of a wall or a pillar."""
_MOST_MENDINGS = 6

_Pair = tuple[Hex, Hex]
"""Two neighbors that a line parts, the one nearer to it first."""


class Segment(NamedTuple):
    """A straight line between two points, measured in hexes across and rows down."""

    start: complex
    end: complex


class ThinDoor(NamedTuple):
    segment: Segment
    is_shut: bool


def _center(at: Hex) -> complex:
    column, row = grid.column_and_row(at)
    return complex(column + row % 2 / 2, row) + _NUDGE


def _cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag


def _crossing(segment: Segment, near: complex, far: complex) -> float | None:
    """Returns how far along the way from `near` to `far` the segment crosses it, from 0 to 1, if it does."""
    along = segment.end - segment.start
    turn = _cross(far - near, along)
    if not turn:
        return None
    share = _cross(segment.start - near, along) / turn
    own_share = _cross(segment.start - near, far - near) / turn
    slack = _OVERLAP / abs(along)
    return share if 0 <= share <= 1 and -slack <= own_share <= 1 + slack else None


class _Field:
    """The hexes of a map, and the lines that run over it."""

    def __init__(self, width: int, height: int) -> None:
        self.ground = ground_of(filled(width, height, FLOOR))
        self.centers = {at: _center(at) for at in self.ground.hexes()}
        self._stretches = 0

    def _clipped(self, segment: Segment) -> Segment | None:
        """Returns the part of a segment that is on the map or just beside it."""
        along = segment.end - segment.start
        low, high = 0.0, 1.0
        axes = (
            (segment.start.real, along.real, self.ground.width),
            (segment.start.imag, along.imag, self.ground.height),
        )
        for start, change, size in axes:
            if change:
                enters, leaves = sorted(((-1 - start) / change, (size + 1 - start) / change))
                low = max(low, enters)
                high = min(high, leaves)
            elif not -1 <= start <= size + 1:
                return None
        return Segment(segment.start + along * low, segment.start + along * high) if low < high and along else None

    def _hexes_near(self, segment: Segment) -> set[Hex]:
        along = segment.end - segment.start
        steps = ceil(abs(along))
        self._stretches += steps
        if self._stretches > _MOST_STRETCHES:
            raise Refusal(f"its walls have more than the limit of {_MOST_STRETCHES:,} pieces of a hex or less")
        points = (segment.start + along * step / steps for step in range(steps + 1))
        under = {grid.hex_at(floor(point.real), floor(point.imag)) for point in points}
        return {near for at in under for near in (at, *grid.neighbors(at)) if near in self.centers}

    def parted_by(self, segment: Segment) -> Iterator[_Pair]:
        on_the_map = self._clipped(segment)
        for at in sorted(self._hexes_near(on_the_map)) if on_the_map else ():
            for near in grid.neighbors(at):
                share = _crossing(segment, self.centers[at], self.centers[near]) if near in self.centers else None
                if share is not None and share <= 0.5:
                    yield at, near


class _Builder:
    """Decides which hexes become walls and doors."""

    def __init__(self, field: _Field, walls: Sequence[Segment]) -> None:
        self._field = field
        self._walled = list(dict.fromkeys(pair for wall in walls for pair in field.parted_by(wall)))
        self._by_walls = {*self._walled, *(pair[::-1] for pair in self._walled)}
        self._parted = set(self._by_walls)
        self._doorways: list[tuple[_Pair, str]] = []
        self._kept_open: set[Hex] = set()

    def add_door(self, door: ThinDoor) -> bool:
        """Keeps a way through the door's middle open. False if it parts no hexes."""
        pairs = [pair for pair in self._field.parted_by(door.segment) if pair not in self._by_walls]
        if not pairs:
            return False
        middle = (door.segment.start + door.segment.end) / 2
        pairs.sort(key=lambda pair: sum(abs(self._field.centers[at] - middle) for at in pair))
        self._kept_open.update(pairs[0])
        self._doorways += [(pair, SHUT_DOOR if door.is_shut else OPEN_DOOR) for pair in pairs]
        self._parted.update(pairs, (pair[::-1] for pair in pairs))
        return True

    def _walls(self) -> set[Hex]:
        walls: set[Hex] = set()
        for near, far in self._walled:
            gives_way = near in self._kept_open and far not in self._kept_open
            if not (far in walls and near in self._kept_open):
                walls.add(far if gives_way else near)
        return walls

    def _joined_to(self, at: Hex) -> Iterator[Hex]:
        return (near for near in grid.neighbors(at) if near in self._field.centers and (at, near) not in self._parted)

    def _pieces(self, walls: Collection[Hex]) -> list[set[Hex]]:
        """Returns the open hexes, in groups that no wall or door divides."""
        pieces = []
        left = set(self._field.centers).difference(walls)
        for first in self._field.centers:
            if first not in left:
                continue
            piece = [first]
            left.remove(first)
            for at in piece:
                found = [near for near in self._joined_to(at) if near in left]
                left.difference_update(found)
                piece += found
            pieces.append(set(piece))
        return pieces

    def _matters(self, piece: set[Hex]) -> bool:
        return len(piece) >= _LEAST_ROOM or not piece.isdisjoint(self._kept_open)

    def _passage_from(self, piece: set[Hex], others: Collection[Hex]) -> list[Hex]:
        """Returns the shortest way to another piece that only the fattening has closed, if there is one."""
        came_from: dict[Hex, Hex] = {}
        frontier = deque(sorted(piece))
        while frontier:
            at = frontier.popleft()
            if at in others and at not in piece:
                passage = [at]
                while passage[-1] in came_from:
                    passage.append(came_from[passage[-1]])
                return passage
            for near in self._joined_to(at):
                if near not in piece and near not in came_from:
                    came_from[near] = at
                    frontier.append(near)
        return []

    def _mend(self) -> bool:
        """Keeps open the passages that the walls have closed. False if there was none."""
        rooms = list(filter(self._matters, self._pieces(self._walls())))
        in_rooms = {at for room in rooms for at in room}
        passages = {at for room in rooms for at in self._passage_from(room, in_rooms)}
        is_new = not passages <= self._kept_open
        self._kept_open |= passages
        return is_new

    def text(self) -> str:
        for _ in range(_MOST_MENDINGS):
            if not self._mend():
                break
        walls = self._walls()
        slivers = [piece for piece in self._pieces(walls) if not self._matters(piece)] if walls else []
        terrain = dict.fromkeys(walls.union(*slivers), WALL)
        for (near, far), door in self._doorways:
            if near not in terrain and far not in terrain:
                terrain[near] = door
        return self._field.ground.text_with(terrain)


def fattened(width: int, height: int, walls: Sequence[Segment], doors: Sequence[ThinDoor]) -> tuple[str, int]:
    """Returns the text of a map with those walls and doors, and how many of the doors found no place on it."""
    builder = _Builder(_Field(width, height), walls)
    left_out = sum(not builder.add_door(door) for door in doors)
    return builder.text(), left_out
