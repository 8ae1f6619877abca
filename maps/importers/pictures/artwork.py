"""Keeping the picture that a map was read from, to draw games on."""

from io import BytesIO

import shapely
from PIL import Image

from maps.atlas import Artwork
from maps.drawing import backdrop
from maps.importers import rasters
from maps.importers.survey import Survey
from rulesets.kernel.refusal import Refusal

SIDE = 2048
_LARGEST_EXACT = 600_000
"""Bytes. A picture that packs into no more is kept pixel for pixel."""
_LARGEST = 4 * 2**20


def keep(survey: Survey, picture: Image.Image, size: tuple[int, int] | None = None) -> Artwork:
    """The picture covers the survey from (0, 0) to `size`, which by default is its own."""
    width, height = size or picture.size
    small = picture.copy()
    small.thumbnail((SIDE, SIDE), Image.Resampling.BOX, reducing_gap=None)
    small = on_paper(small)
    packed = _packed(small, lossless=True, quality=20, method=1) if small.getcolors(20_000) else b""
    if not 0 < len(packed) <= _LARGEST_EXACT:
        packed = _packed(small, quality=88, method=2)
    survey.artwork = Artwork(packed, (0, 0, width, height))
    survey.style = "lettered" if _is_lettered(survey, small, small.width / width) else "artwork"
    return survey.artwork


def on_paper(picture: Image.Image) -> Image.Image:
    paper = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")


def check(artwork: Artwork) -> None:
    """Refuse one that came in a file, and could not be drawn on."""
    west, north, east, south = artwork.box
    try:
        image = Image.open(BytesIO(artwork.picture), formats=["WEBP"])
        is_sound = max(image.size) <= SIDE and len(artwork.picture) <= _LARGEST
        is_sound = is_sound and max(map(abs, artwork.box)) < 1e6 and bool(image.load())
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        is_sound = False
    if not is_sound or east <= west or south <= north:
        raise Refusal(f"That map's artwork is damaged, or is not a WebP of {SIDE} px at most.")


def _packed(image: Image.Image, **options: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", **options)
    return file.getvalue()


def _is_lettered(survey: Survey, image: Image.Image, scale: float) -> bool:
    lands = [region.shape for region in survey.regions if region.kind == "land"]
    grid = rasters.fill([shapely.transform(s, lambda xy: xy * scale) for s in lands], image.size)
    return len({number for number, _ in backdrop.words(image, grid)}) > 0.35 * len(lands)
