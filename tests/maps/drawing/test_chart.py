from io import BytesIO
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image

from maps.drawing import chart
from maps.hexes.plates import overlap
from rulesets.kernel.text import Empire
from tests.support.pictures import roster


def crowd(seats, days):
    """Empires that wander in size, the later ones joining late."""
    random, sizes = Random(1), {}
    for seat in range(1, seats + 1):
        size, sizes[seat] = 5, {}
        for day in range((seat - 1) * days // (2 * seats), days + 1):
            sizes[seat][day] = size = max(0, size + random.randint(-3, 4))
    return dict(sorted(sizes.items(), key=lambda item: -item[1][days]))


CASES = {
    "200 empires": crowd(200, 150),
    "all equal": {seat: {0: 0, 1: 0} for seat in range(1, 21)},
    "all at the top": {seat: {0: 1, 1000: 3_000_000} for seat in range(1, 11)},
    "below nothing": {1: {0: -7, 3: 2}, 2: {3: -1}},
}


@pytest.mark.parametrize("sizes", CASES.values(), ids=CASES)
def test_nothing_written_overlaps_or_leaves_the_chart(sizes):
    empires = {seat: Empire(f"{'W' * 28} {seat}", f"W{seat}", seat) for seat in sizes}
    drawn = chart.Chart("Day 9 " * 40, sizes, empires)
    texts, boxes = zip(*drawn.written, strict=True)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    width, height = drawn.image.size
    assert all(min(box) >= 0 and box.right <= width and box.bottom <= height for box in boxes)
    assert all(empires[seat].name in texts for seat in list(sizes)[:8])
    assert ("190 others" in texts) == (len(sizes) == 200)
    assert len(chart.draw("", sizes, empires).alt) <= 1024


def test_a_line_passes_the_height_of_the_size_that_it_shows():
    drawn = chart.Chart("", {1: {0: 0, 4: 20, 8: 10}}, roster(1))
    ticks = {text: box.centre for text, box in reversed(drawn.written)}
    red = np.asarray(drawn.image).astype(int) @ (1, -1, 0) > 80
    for day, size in (("2", "10"), ("4", "20"), ("6", "15")):
        assert abs(np.flatnonzero(red[:, ticks[day][0]]).mean() - ticks[size][1]) < 12


def test_empires_of_one_colour_have_markers_that_differ_at_550_pixels():
    sizes = {seat: {0: 0, 1: 11 - seat} for seat in range(1, 11)}
    drawn = chart.Chart("", sizes, {seat: Empire(f"E{seat}", "E", 1) for seat in sizes})
    small = np.asarray(drawn.image.convert("L").reduce(4)) > 100
    boxes = [box for text, box in drawn.written if text[:1] == "E" and text[1:].isdigit()]
    spots = [((box.left - 44) // 4, box.centre[1] // 4) for box in boxes]
    markers = [small[y - 7 : y + 8, x - 7 : x + 8] for x, y in spots]
    assert len(markers) == 10
    assert min((one != other).sum() for one, other in combinations(markers, 2)) >= 12


def test_a_fallen_giant_is_named_and_told_of():
    sizes = {seat: {0: 1, 1: 2, 2: 30 - seat} for seat in range(1, 20)} | {20: {0: 1, 1: 99, 2: 0}}
    picture = chart.draw("Day 2", sizes, roster(20))
    assert "Aurelia: from 1 to 29. " in picture.alt
    assert "House 20: from 1 to 0, at most 99." in picture.alt
    assert Image.open(BytesIO(picture.png)).width == 1100
