"""Whole zones at once give what one square at a time does."""

from random import Random

import pytest

from srtui.mechanics.map import search
from srtui.mechanics.map.board import Board
from srtui.mechanics.map.measure import distance

pytestmark = pytest.mark.parametrize(("seed", "diagonal"), [(seed, 2 + seed % 2) for seed in range(12)])


def ground(seed, diagonal):
    luck = Random(seed)
    wide, high = luck.randint(3, 11), luck.randint(3, 8)
    board = Board(tuple("".join(luck.choices(".~#", (5, 2, 2), k=wide)) for _ in range(high)))
    return board, board.terrains[diagonal], sorted(board.open_squares)


def test_range_and_sight(seed, diagonal):
    board, terrain, floor = ground(seed, diagonal)
    for end in floor:
        for most in (0, 1, 2, 5, 1000, None):
            near = [one for one in floor if most is None or distance(one, end, diagonal) <= most]
            bearing = {one for one in near if board.in_sight(one, end)}
            assert terrain.any_bears_on(end, most, terrain.zone(floor[:3])) == bool(bearing & {*floor[:3]})
            assert set(terrain.squares(terrain.bearing_on(end, most, terrain.clear))) == bearing


def test_the_cheapest_ways_out_and_back(seed, diagonal):
    _, terrain, floor = ground(seed, diagonal)
    goal = floor[-1]
    back = {one: cost for cost, ring in search.drawing_in(terrain, goal, 0) for one in terrain.squares(ring)}
    for start in floor[::4]:
        ways = search.daring(terrain, start, 0, terrain.rough, 0, wary=False)
        found = search.Search(terrain, start, 0, terrain.rough)
        for most in (3, 9, 4, 1000):
            assert set(terrain.squares(found.within(most))) == {end for end in ways if ways[end][0] <= most}
        assert {end: found.ways_to(end)[end] for end in ways} == ways
        assert back.get(start) == (ways[goal][0] if goal in ways else None)
