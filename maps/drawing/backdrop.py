"""A map's own picture: laying it under a part of the map, and finding the words on it."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image
from scipy import ndimage

from maps.atlas import Artwork


def lay(image: Image.Image, artwork: Artwork, shown: tuple[float, float, float, float]) -> None:
    """`shown` is the west, north, east and south of `image`, in the units of the shapes."""
    picture = Image.open(BytesIO(artwork.picture), formats=["WEBP"]).convert("RGB")
    left, right, west, east = _overlap(image.width, shown[::2], picture.width, artwork.box[::2])
    top, bottom, north, south = _overlap(
        image.height, shown[1::2], picture.height, artwork.box[1::2]
    )
    if left < right and top < bottom:
        size, box = (right - left, bottom - top), (west, north, east, south)
        image.paste(picture.resize(size, Image.Resampling.BICUBIC, box), (left, top))


def words(image: Image.Image, places: np.ndarray) -> Iterator[tuple[int, tuple[slice, slice]]]:
    """Whatever is shaped like a word, a low row of strokes, with the place that it lies in."""
    inner = ndimage.maximum_filter(places, 5) == ndimage.minimum_filter(places, 5)
    grey, reach = np.asarray(image.convert("L")), max(max(image.size) // 250, 4)
    for strokes in (ndimage.black_tophat(grey, reach), ndimage.white_tophat(grey, reach)):
        is_ink = (strokes > 60) & (places > 0) & inner
        rows, _ = ndimage.label(ndimage.maximum_filter(is_ink, (1, reach + 1)))
        for number, box in enumerate(ndimage.find_objects(rows), 1):
            height, width = rows[box].shape
            if 5 <= height <= 8 * reach and width - reach > 1.4 * height:
                own = is_ink[box] & (rows[box] == number)
                stems = np.count_nonzero(np.diff(own, axis=1), axis=1) / 2
                if np.median(stems) >= 3 and 0.12 < own.mean() < 0.7:
                    yield int(np.bincount(places[box][own]).argmax()), box


def _overlap(
    length: int, shown: tuple[float, ...], own_length: int, covered: tuple[float, ...]
) -> tuple[int, int, float, float]:
    """Along one axis: from where to where in the image, and in the picture."""
    ends = max(shown[0], covered[0]), min(shown[1], covered[1])
    start, stop = (round((end - shown[0]) / (shown[1] - shown[0]) * length) for end in ends)
    first, last = ((end - covered[0]) / (covered[1] - covered[0]) * own_length for end in ends)
    return start, stop, first, last
