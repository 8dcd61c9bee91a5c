"""The pure geometry, held to the rules as they are worded, on seeded random maps."""

import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from engine.fight.hexes import grid, paths, sight
from engine.fight.hexes.flood import basin_of
from engine.fight.hexes.ground import COSTS, ground_of
from tests.map.grounds import random_ground

each_seed = pytest.mark.parametrize("seed", range(12))


def cube(at):
    column, row = grid.column_and_row(at)
    return column - row // 2, row, row // 2 - column - row


def nearest_hexes(point, near):
    """The hexes whose centers are nearest a point in cube coordinates: two where it is on an edge."""
    gaps = {at: sum((a - b) ** 2 for a, b in zip(cube(at), point, strict=True)) for at in (near, *grid.neighbors(near))}
    return {at for at, gap in gaps.items() if gap == min(gaps.values())}


def test_m1_every_hex_has_one_name():
    for column, row in product((0, 1, 25, 26, 51, 52, 199), (0, 1, 198, 199)):
        at = grid.hex_at(column, row)
        assert (grid.column_and_row(at), grid.hex_named(grid.name_of(at))) == ((column, row), at)
    assert grid.name_of(grid.hex_at(26, 2)) == "AA3"
    assert sorted(map(grid.name_of, grid.neighbors(grid.hex_named("C2")))) == ["B2", "C1", "C3", "D1", "D2", "D3"]


@each_seed
def test_m3_the_lines_are_the_hexes_of_evenly_spaced_points(seed):
    chance = random.Random(seed)
    for _ in range(40):
        start, end = (grid.hex_at(chance.randrange(20), chance.randrange(20)) for _ in range(2))
        lines = grid.lines(start, end)
        steps = grid.distance(start, end)
        assert all(grid.distance(*pair) == 1 for line in lines for pair in pairwise((start, *line)))
        for step in range(steps):
            point = [a + (b - a) * Fraction(step + 1, steps) for a, b in zip(cube(start), cube(end), strict=True)]
            assert {line[step] for line in lines} == nearest_hexes(point, lines[0][step])


@each_seed
def test_m3_sight_is_mutual_and_a_field_of_view_is_all_that_is_in_sight(seed):
    chance = random.Random(seed)
    ground = ground_of(random_ground(chance))
    for eye in chance.sample(list(ground.hexes()), 8):
        in_sight = {at for at in ground.hexes() if sight.has_sight(ground, eye, at)}
        assert in_sight == {at for at in ground.hexes() if sight.has_sight(ground, at, eye)}
        assert in_sight == set(filter(ground.has, sight.field_of_view(ground, eye)))


def costs_from(ground, start, barred):
    costs = {start: 0}
    for _ in range(200):
        before = dict(costs)
        for at, step in product(before, grid.STEPS):
            near = at + step
            if ground.cells[near] in COSTS and near not in barred:
                costs[near] = min(costs.get(near, 999), before[at] + COSTS[ground.cells[near]])
        if costs == before:
            return costs
    raise AssertionError


@each_seed
def test_m5_a_way_is_the_cheapest_and_crosses_nothing_that_bars_it(seed):
    chance = random.Random(seed)
    ground = ground_of(random_ground(chance))
    start, *others = chance.sample(list(filter(ground.can_enter, ground.hexes())), 25)
    barred, taken = frozenset(others[:12]), frozenset(others[12:])
    costs = costs_from(ground, start, barred)
    cheap = {at: cost for at, cost in costs.items() if cost <= 5}
    for goal, short_by in product(chance.sample(list(ground.hexes()), 20), (0, 1)):
        way = paths.cheapest_way(ground, start, goal, short_by, barred, taken)
        ends = [cost for at, cost in costs.items() if grid.distance(at, goal) <= short_by and at not in taken]
        assert (None if way is None else paths.cost_of(ground, way)) == min(ends, default=None)
        assert basin_of(ground).least_cost(start, [goal], barred, most=5) == cheap.get(goal)
        if way:
            assert barred.isdisjoint(way) and way[-1] not in taken and grid.distance(way[-1], goal) <= short_by
            assert all(grid.distance(*pair) == 1 for pair in pairwise((start, *way)))
            part = paths.as_far_as(ground, way, 4, taken)
            assert part == way[: len(part)] and paths.cost_of(ground, part) <= 4 and taken.isdisjoint(part[-1:])


def test_m5_one_hex_is_always_allowed():
    ground = ground_of(".oo")
    way = paths.cheapest_way(ground, grid.hex_named("A1"), grid.hex_named("C1"))
    assert list(map(grid.name_of, paths.as_far_as(ground, way, 1, paths.NONE))) == ["B1"]
