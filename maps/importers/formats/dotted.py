"""Any picture, with a copy on which each territory has a dot: blue for sea, and others for land."""

import numpy as np
from PIL import Image
from scipy import ndimage

from maps.importers import rasters
from maps.importers.files import File
from maps.importers.formats import paint
from maps.importers.imported_map import Region
from maps.importers.pictures import artwork, dots, growing
from maps.importers.survey import Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

_WORKING_PIXELS = 5_000_000


def read(file: File, dotted: File) -> Survey:
    whole = paint.large_enough(file)
    found = dots.find(whole, dotted)
    image = artwork.on_paper(_workable(whole))
    grown = growing.grow(np.asarray(image), found)
    shapes = rasters.trace(grown.grid, len(found) + len(grown.spare_is_water))
    if not all(shape.area for shape in shapes[: len(found)]):
        raise Refusal(f"Some dots in {dotted} lie on top of each other. Give each territory one.")
    is_water = [dot.is_sea for dot in found] + grown.spare_is_water
    areas = [
        Region("", s, "sea" if wet else "land") for s, wet in zip(shapes, is_water, strict=True)
    ]
    touching = rasters.borders(grown.grid, ndimage.distance_transform_edt(grown.is_line))
    borders = {(one, other) for one, other in touching if other < len(found)}
    survey = Survey(areas[: len(found)], borders, file.path.stem, wraps=False)
    survey.spares, survey.sources = areas[len(found) :], [file, dotted]
    survey.link_notes["No line parts these, so one dot may be too many"] = {
        (one - 1, other - 1) for one, other in grown.unparted
    }
    if grown.joined:
        survey.notes.append(f"{count(grown.joined, 'island')} with no dot joined the nearest land.")
    *others, largest = sorted(area.shape.area for area in survey.regions if area.kind == "land")
    if len(others) > 4 and largest > 5 * others[-1]:
        survey.notes.append(
            "One territory is far larger than any other. If it has run into the sea through a gap "
            "in its coast, put a blue dot in that sea."
        )
    is_open = np.array([False] * (len(found) + 1) + grown.spare_is_water)[grown.grid]
    paint.add_lanes(survey, image, grown.grid, is_open)
    artwork.keep(survey, whole, image.size)
    return survey


def _workable(picture: Image.Image) -> Image.Image:
    return picture.reduce(int(np.ceil((picture.width * picture.height / _WORKING_PIXELS) ** 0.5)))
