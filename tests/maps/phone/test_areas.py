from hypothesis import given
from hypothesis import strategies as st

from maps.drawing.canvas import Box
from maps.phone import areas
from maps.phone.camera import Extent

POINTS = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=26, max_size=120)


@given(POINTS)
def test_every_place_is_in_one_area_that_a_menu_holds(points):
    parts = areas.divide(dict(enumerate(points)), {}, 25)
    assert sorted(item for part in parts for item in part) == list(range(len(points)))
    assert all(0 < len(part) <= 25 for part in parts)


def test_an_area_does_not_cross_an_ocean():
    west = [(x, y) for x in range(4) for y in range(3)]
    east = [(100 + x, y) for x in range(6) for y in range(3)]
    parts = areas.divide({point: point for point in west + east}, {}, 25)
    assert all(set(part) <= set(west) or set(part) <= set(east) for part in parts)


def test_all_of_a_world_that_wraps_is_shown_from_its_own_edge():
    extent = Extent(Box(0, 0, 1000, 500), closest=200, period=1000)
    assert extent.framing([(x, 250) for x in range(0, 1000, 50) if x != 300]) == extent.whole
    assert extent.framing([(950, 250), (50, 250)]).x == 0
