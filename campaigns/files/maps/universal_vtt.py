"""Universal VTT files, whose walls and doors are lines over a picture."""

from itertools import pairwise
from math import ceil
from typing import Annotated

import msgspec

from campaigns.files.maps.drawn_map import HEXES_A_SQUARE, DrawnMap, check_size
from campaigns.files.maps.thin_walls import Segment, ThinDoor, fattened
from engine.refusal import Refusal
from engine.text import counted

_Coordinate = Annotated[float, msgspec.Meta(ge=-1_000_000, le=1_000_000)]


class _Point(msgspec.Struct):
    x: _Coordinate = 0
    y: _Coordinate = 0


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=_Point)


class _Portal(msgspec.Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Level(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


def read_level(document: object) -> DrawnMap:
    level = msgspec.convert(document, _Level)
    size = level.resolution.map_size
    origin = level.resolution.map_origin
    width = ceil(size.x * HEXES_A_SQUARE)
    height = ceil(size.y * HEXES_A_SQUARE)
    if min(width, height) < 1:
        raise Refusal("its resolution.map_size is not above 0")
    check_size(width, height)

    def in_hexes(point: _Point) -> complex:
        return complex(point.x - origin.x, point.y - origin.y) * HEXES_A_SQUARE

    polylines = [*(level.line_of_sight or ()), *(level.objects_line_of_sight or ())]
    walls = [Segment(*ends) for polyline in polylines for ends in pairwise(map(in_hexes, polyline))]
    doors = [ThinDoor(Segment(*map(in_hexes, portal.bounds)), portal.closed) for portal in level.portals or ()]
    text, doors_left_out = fattened(width, height, walls, doors)
    notices = []
    if len(set(text) - {"\n"}) == 1:
        notices.append("it has no walls, so it is an open field; paint draws them")
    if doors_left_out:
        notices.append(f"{counted(doors_left_out, 'door')} left out, as beyond the picture or inside a wall")
    return DrawnMap(text, notices)
