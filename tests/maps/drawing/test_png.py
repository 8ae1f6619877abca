from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from maps.drawing import png


@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (300, 2048)])
def test_another_library_reads_back_every_pixel_and_colour(shape):
    rng = np.random.default_rng(1)
    pixels, palette = rng.integers(200, size=shape, dtype=np.uint8), rng.bytes(600)
    data = png.encode(pixels, palette)
    Image.open(BytesIO(data)).verify()
    image = Image.open(BytesIO(data))
    assert np.array_equal(image, pixels) and bytes(image.getpalette()) == palette


def test_a_picture_that_is_a_little_too_large_is_packed_harder(monkeypatch):
    rows, columns = np.mgrid[:200, :512]
    pixels = (np.hypot(rows, columns) / 7 + np.sin(columns / 9)).astype(np.uint8)
    monkeypatch.setattr(png, "SMALL", int(len(png.encode(pixels, bytes(768))) * 0.9))
    data = png.encode(pixels, bytes(768))
    assert len(data) < png.SMALL + 100 and np.array_equal(Image.open(BytesIO(data)), pixels)
