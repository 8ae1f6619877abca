from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from bot.pictures.timelapses import evenly
from maps.drawing import png, timelapse

RED, GREEN, BLUE, INK = (200, 0, 0), (0, 200, 0), (0, 0, 200), (10, 12, 24)


def flat(colour, height):
    """With a strip of ink below, where the legend would be."""
    return png.encode(
        np.pad(np.ones((height, 2048), np.uint8), ((0, 40), (0, 0))), bytes(INK + colour)
    )


def played(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def test_frames_of_any_size_and_palette_keep_their_colours_and_leave_nothing_behind():
    full_colour = BytesIO()
    Image.open(BytesIO(flat(BLUE, 400))).convert("RGB").save(full_colour, "PNG")
    pictures = [flat(RED, 200), flat(GREEN, 5600), full_colour.getvalue()]
    short, tall, last = played(timelapse.animate([timelapse.frame(each) for each in pictures]))
    assert short.size == tall.size == last.size == (1024, timelapse.TALLEST)
    assert [frame.getpixel((512, 50)) for frame in (short, tall, last)] == [RED, GREEN, BLUE]
    assert tall.getpixel((512, 1380)) == GREEN
    assert short.getpixel((512, 150)) == tall.getpixel((5, 5)) == last.getpixel((512, 900)) == INK


def test_frames_are_left_out_until_the_file_fits_but_never_the_ends():
    rng = np.random.default_rng(1)
    noise = [Image.fromarray(rng.integers(256, size=(20, 1024), dtype=np.uint8)) for _ in range(12)]
    frames = [each.convert("P") for each in noise]
    assert len(timelapse.animate(frames)) > 300_000
    gif = timelapse.animate(frames, most_bytes=150_000)
    first, *between, last = played(gif)
    assert len(gif) <= 150_000 and between
    assert np.array_equal(first.convert("L"), noise[0])
    assert np.array_equal(last.convert("L"), noise[-1])


def test_the_days_of_a_long_game_are_spread_evenly_wherever_time_runs_out():
    assert sorted(evenly([0, 1, 2, 3], 60)) == [0, 1, 2, 3]
    days = list(evenly(list(range(1001)), 60))
    assert len(set(days)) == len(days) == 60 and days[:2] == [0, 1000]
    for cut in range(2, 61):
        assert np.diff(sorted(days[:cut])).max() <= 2.2 * 1000 / (cut - 1)
