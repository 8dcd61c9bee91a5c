"""Doors on the ground (M5). Door hexes side by side are the leaves of one door."""

from engine.fight.hexes import grid, paths
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import Ground


def leaves_of(ground: Ground, door: Hex) -> list[Hex]:
    """Returns the hexes that open or shut together with that one, which comes first."""
    leaves = [door]
    seen = {door}
    for leaf in leaves:
        beside = [at for at in grid.neighbors(leaf) if at not in seen and ground.cells[at] == ground.cells[door]]
        leaves += beside
        seen.update(beside)
    return leaves


def threshold(ground: Ground, start: Hex, door: Hex) -> Hex | None:
    """Returns the hex next to a door that is the cheapest to walk to, or None if there is no way to any."""
    way = paths.cheapest_way(ground, start, door, short_by=1)
    return None if way is None else (start, *way)[-1]


def nearest_door(ground: Ground, start: Hex, terrain: str) -> Hex | None:
    """Returns the open or the shut door that is the cheapest to walk up to."""
    around = (near for at, _ in paths.spreading_from(ground, start) for near in grid.neighbors(at))
    return next((at for at in around if ground.cells[at] == terrain), None)
