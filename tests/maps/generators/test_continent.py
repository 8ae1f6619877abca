from functools import cache
from itertools import combinations

import pytest
import shapely

from maps import boards
from maps.atlas import unpack
from rulesets.kernel.board import BoardPlan

sizes = pytest.mark.parametrize(("size", "seed"), [(16, 1), (24, 2), (60, 3), (60, 4), (150, 0)])


def build(size, seed):
    return boards.build(BoardPlan("continent", {"territories": size}), seed)


atlas_of = cache(build)


def of_kind(board, kind):
    return [place.id for place in board.places.values() if place.kind == kind]


@sizes
def test_it_has_the_territories_asked_for_and_two_or_three_seas_all_named_apart(size, seed):
    board = atlas_of(size, seed).board
    assert len(of_kind(board, "land")) == size
    assert len(of_kind(board, "sea")) in (2, 3)
    assert len({place.name for place in board.places.values()}) == len(board.places)


@sizes
def test_the_mainland_holds_most_of_the_land_and_every_island_is_reached_by_sea(size, seed):
    board = atlas_of(size, seed).board
    lands = of_kind(board, "land")
    mainland = max(len(board.steps_from([land], lands.__contains__)) for land in lands)
    assert 0.8 * size <= mainland < size
    assert board.steps_from(lands[:1]).keys() == board.places.keys()


@sizes
def test_neighbours_are_those_that_touch_on_the_map_but_seas_never_chain(size, seed):
    atlas = atlas_of(size, seed)
    board = atlas.board
    shapes = {place: unpack(shape) for place, shape in atlas.shapes.items()}
    shapely.prepare(list(shapes.values()))
    for one, other in combinations(board.places.values(), 2):
        touch = shapely.dwithin(shapes[one.id], shapes[other.id], 2)
        expected = touch and "land" in (one.kind, other.kind)
        assert (other.id in one.neighbours) == (one.id in other.neighbours) == expected


def test_a_seed_gives_one_map_and_another_seed_another():
    assert build(24, 2) == atlas_of(24, 2) != build(24, 3)


@pytest.mark.parametrize("size", [15, 151])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(ValueError, match=f"16 to 150 territories, not {size}"):
        build(size, 1)
