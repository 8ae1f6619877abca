"""A campaign's pictures as one animation. GIF, because every Discord client plays it."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from maps.drawing.canvas import WIDTH

FRAME_WIDTH = WIDTH // 2
TALLEST = 1400
MAX_BYTES = 8 * 2**20
"""Discord takes 10 MiB, and the last post of a game has other pictures too."""
_RUN_MS = 14_000
_QUICKEST_MS, _SLOWEST_MS = 300, 900
_FIRST_MS, _LAST_MS = 1200, 4000


def frame(png: bytes) -> Image.Image:
    """A picture at half size, in its own palette so that what did not change costs nothing."""
    whole = Image.open(BytesIO(png))
    small = whole.convert("RGB").reduce(WIDTH // FRAME_WIDTH)
    small.thumbnail((FRAME_WIDTH, TALLEST))
    if whole.mode != "P":
        return small.quantize(method=Image.Quantize.FASTOCTREE)
    return small.quantize(palette=whole, dither=Image.Dither.NONE)


def animate(frames: Sequence[Image.Image], most_bytes: int = MAX_BYTES) -> bytes:
    """Frames between the first and the last are left out for as long as the file is too large."""
    size = (FRAME_WIDTH, max(each.height for each in frames))
    shown = [_padded(each, size) for each in frames]
    while len(gif := _encode(shown)) > most_bytes and len(shown) > 2:
        shown = [*shown[:-1:2], shown[-1]]
    return gif


def _padded(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Grown downwards in the legend's ground, so that a map keeps still as its legend grows."""
    if picture.size == size:
        return picture
    padded = picture.resize(size, box=(0, picture.height - 1, 1, picture.height))
    padded.paste(picture, ((size[0] - picture.width) // 2, 0))
    return padded


def _encode(frames: list[Image.Image]) -> bytes:
    pause = min(max(_RUN_MS // len(frames), _QUICKEST_MS), _SLOWEST_MS)
    pauses = [pause] * len(frames)
    pauses[0], pauses[-1] = _FIRST_MS, _LAST_MS
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()
