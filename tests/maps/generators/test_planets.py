from collections import Counter
from itertools import combinations

import msgspec
import pytest
import shapely
from rapidfuzz.distance import Levenshtein

from maps import boards
from maps.atlas import Atlas, unpack
from maps.generators import naming
from tests.support.pictures import planets

SIZES = [(2, 8), (3, 9), (4, 10), (7, 11), (6, 12), (2, 24), (1, 40)]


@pytest.fixture(scope="module", params=SIZES, ids=str)
def sized(request):
    count, regions = request.param
    return planets(count, regions, seed=regions), count, regions


def test_each_planet_is_one_separate_piece_of_the_size_asked_for(sized):
    atlas, count, regions = sized
    places = list(atlas.board.places.values())
    assert len(atlas.groups) == count
    assert [place.group for place in places] == [g for g in atlas.groups for _ in range(regions)]
    for place in places:
        steps = atlas.board.steps_from([place.id])
        assert set(steps) == {other.id for other in places if other.group == place.group}
        assert sum(far >= 2 for far in steps.values()) >= 3


def test_neighbours_are_the_borders_that_can_be_seen(sized):
    atlas, _, _ = sized
    shapes = {place: unpack(shape) for place, shape in atlas.shapes.items()}
    for (first, one), (second, other) in combinations(shapes.items(), 2):
        touching = second in atlas.board[first].neighbours
        assert touching == (first in atlas.board[second].neighbours)
        if touching:
            assert one.intersection(other).area == 0
            assert one.intersection(other).length > 0.2 * min(one.area, other.area) ** 0.5
        else:
            assert one.distance(other) > 20


def test_regions_lie_on_their_globe_where_they_say(sized):
    atlas, _, _ = sized
    for place in atlas.board.places.values():
        globe, shape = atlas.groups[place.group].globe, unpack(atlas.shapes[place.id])
        assert shapely.Point(globe.centre).buffer(globe.radius).contains(shape)
        at = shapely.Point(globe.centre[0] + place.at[0], globe.centre[1] + place.at[1])
        assert shape.centroid.distance(at) < 1


def test_planets_are_about_equally_well_connected(sized):
    atlas, _, _ = sized
    links = Counter(place.group for place in atlas.board.places.values() for _ in place.neighbours)
    assert max(links.values()) <= 1.2 * min(links.values())
    assert min(len(place.neighbours) for place in atlas.board.places.values()) >= 2


def test_a_late_joiner_changes_no_earlier_planet_and_globes_never_touch():
    before = {}
    for count in (1, 2, 3, 4, 5, 7, 8, 13, 21):
        atlas = planets(count, 10, seed=-5)
        assert list(atlas.board.places.items())[: len(before)] == list(before.items())
        before = atlas.board.places
        globes = [
            shapely.Point(g.globe.centre).buffer(g.globe.radius) for g in atlas.groups.values()
        ]
        assert len(globes) == count
        assert all(shapely.box(0, 0, *atlas.size).contains(globe) for globe in globes)
        assert not any(one.intersects(other) for one, other in combinations(globes, 2))


def test_one_seed_gives_one_atlas_which_survives_storage():
    atlas = planets(2, seed=2**70)
    assert atlas == planets(2, seed=2**70) != planets(2, seed=8)
    assert msgspec.json.decode(msgspec.json.encode(atlas), type=Atlas) == atlas


@pytest.mark.long
def test_the_largest_board_has_short_names_that_nobody_will_confuse():
    namer = naming.Namer(3)
    names = [namer.name().lower() for _ in range(21 * 41)]
    assert all(5 <= len(name) <= 7 and name.isalpha() for name in names)
    assert min(Levenshtein.distance(a, b) for a, b in combinations(names, 2)) >= 2


def test_a_rude_name_is_never_dealt():
    namer = naming.Namer(1, starts="pen", ends="is ara")
    assert namer.name() == "Penara"
    with pytest.raises(ValueError, match="ran out"):
        namer.name()


@pytest.mark.parametrize(
    ("generator", "count", "regions", "cause"),
    [
        ("planets", 0, 10, "1 to 21 planets"),
        ("planets", 22, 10, "1 to 21 planets"),
        ("planets", 2, 7, "8 to 40 regions"),
        ("planets", 2, 41, "8 to 40 regions"),
        ("moons", 2, 10, "No map generator is called 'moons'"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(generator, count, regions, cause):
    with pytest.raises(ValueError, match=cause):
        boards.build(boards.BoardPlan(generator, {"planets": count, "regions": regions}), 1)
