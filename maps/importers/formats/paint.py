"""A paint-bucket picture: plain land with drawn borders, or one colour for each region."""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from maps.importers import limits, patches, rasters, water
from maps.importers.files import File
from maps.importers.imported_map import Region
from maps.importers.patches import Patches
from maps.importers.plots import Point
from maps.importers.rasters import Grid
from maps.importers.survey import Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

_WORKING_PIXELS = 16_000_000
_SPECK = 0.02
"""As a share of a usual region's area."""
_MAX_IN_NOISE = 1000
_WATER = -1
_HOW = "Give each region one flat colour, with unbroken lines between regions of the same colour."


def read(file: File) -> Survey:
    image = workable(file.picture(), keep_lines=True)
    if min(image.size) < 8:
        raise Refusal(
            f"{file} is only {image.width} by {image.height} pixels: too small for a map."
        )
    found = patches.find(image)
    is_water = water.find(found)
    is_land = found.is_fill & ~is_water
    if is_land.sum() < 2:
        raise Refusal(f"Fewer than 2 regions can be told apart in {file}. {_HOW}")
    numbers, specks = _regions(found, is_land)
    lands = int(numbers.max())
    if found.noisy and (lands > _MAX_IN_NOISE or found.is_shaded(is_land & (found.area >= 30))):
        raise Refusal(f"{file} looks like a photograph or a shaded map. {_HOW}")
    if lands < 2 or (found.noisy and found.area[numbers > 0].sum() < found.grid.size / 50):
        raise Refusal(f"Fewer than 2 regions can be told apart in {file}. {_HOW}")
    zones = water.zones(found, is_water)
    numbers[is_water] = _WATER
    numbers[zones] = lands + 1 + np.arange(len(zones))
    limits.check_regions(total := lands + len(zones))
    islets = specks & ~np.isin(found.paint, found.paint[is_water])
    grid, line = _spread(numbers[found.grid], islets[found.grid], lands)
    shapes = rasters.trace(grid, total)
    regions = [Region("", shape, "land" if n < lands else "sea") for n, shape in enumerate(shapes)]
    # Where four regions meet, two of them touch for about the width of a line.
    touching = rasters.contacts(grid).items()
    borders = {(a - 1, b - 1) for (a, b), length in touching if a and length > max(line * 1.5, 2)}
    survey = Survey(regions, borders, file.path.stem, wraps=False)
    if dropped := int((specks & (found.area >= 16)).sum()):
        survey.notes.append(f"Took {count(dropped, 'speck')} for part of the nearest region.")
    if found.noisy:
        survey.notes.append("The picture is a JPEG, resized or noisy, so check its borders.")
    return survey


def flood(file: File, survey: Survey, points: Sequence[Point]) -> bool:
    """Give each region the patch under its point. False if the picture does not fit them."""
    whole = file.picture()
    image = workable(whole, keep_lines=True)
    spots = (np.array(points) * image.width / whole.width).astype(int)
    if min(image.size) < 8 or ((spots < 0) | (spots >= image.size)).any(axis=1).mean() > 0.1:
        return False
    x, y = spots.clip(0, np.array(image.size) - 1).T
    found = patches.find(image)
    paints = np.bincount(found.paint[found.grid[y, x]], found.is_fill[found.grid[y, x]])
    is_land = found.is_fill & (found.area >= 12)
    if paints.max() > 0.7 * len(points):
        is_land &= found.paint == paints.argmax()
    if not is_land.any():
        return False
    under = rasters.nearest(np.where(is_land[found.grid], found.grid + 1, 0))[0][y, x] - 1
    if len(set(under)) < 0.7 * len(points):
        return False
    numbers = np.zeros(len(found.paint), np.int32)
    numbers[under] = np.arange(len(points)) + 1
    grid = numbers[found.grid]
    for patch in np.flatnonzero(np.bincount(under) > 1):
        sharing, (rows, columns) = np.flatnonzero(under == patch), np.nonzero(found.grid == patch)
        closest = KDTree(spots[sharing]).query(np.column_stack([columns, rows]))[1]
        grid[rows, columns] = sharing[closest] + 1
    spare = is_land & (numbers == 0) & np.isin(found.paint, found.paint[under])
    islets = spare & (found.area < np.median(found.area[under])) & (found.on_rim(0) == 0)
    grid[y, x] = np.where(
        np.isin(np.arange(len(points)) + 1, grid), grid[y, x], np.arange(len(x)) + 1
    )
    shapes = rasters.trace(close_lines(_adopt(grid, islets[found.grid])), len(points))
    if not all(shape.area for shape in shapes):
        return False
    for region, shape in zip(survey.regions, shapes, strict=True):
        region.shape = shape
    return True


def workable(image: Image.Image, keep_lines: bool = False) -> Image.Image:
    """Small enough to work on. Averaging keeps a thin line, where sampling keeps exact colours."""
    factor = int(np.ceil((image.width * image.height / _WORKING_PIXELS) ** 0.5))
    if factor == 1 or keep_lines:
        return image.reduce(factor)
    size = (max(image.width // factor, 1), max(image.height // factor, 1))
    return image.resize(size, Image.Resampling.NEAREST)


def close_lines(grid: Grid) -> Grid:
    """Regions grown over the lines between them, where all else is 0."""
    owner, distance = rasters.nearest(grid)
    return _without_holes(np.where(distance <= _half_line(owner, distance) + 1, owner, 0), owner)


def _regions(found: Patches, is_land: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each patch's region, from 1 in reading order or 0 for none, and which patches are specks."""
    area, paint = found.area * is_land, found.paint
    usual = water.usual_area(area[is_land])
    largest = np.zeros(len(found.colours), int)
    largest[paint[np.argsort(area)]] = np.argsort(area)
    is_main = is_land & (largest[paint] == np.arange(len(paint)))
    is_large = area >= max(usual * _SPECK, 12)
    by_colour = (is_main & is_large).sum() > 2 and area[is_main].sum() > 0.7 * area.sum()
    leader = np.arange(len(paint))
    if by_colour:
        is_large |= is_main & (found.thickness > 2) & (not found.noisy)
        joins = is_land & ~is_main & is_large[largest[paint]] & (is_large | (not found.noisy))
        joins &= ~_is_namesake(found, largest[paint], joins & (area > usual / 2), usual)
        leader[joins] = largest[paint[joins]]
        is_large |= joins
    else:
        is_large &= ~_is_lettering(found, is_land, usual)
    numbers = np.zeros(len(paint), np.int32)
    numbers[is_large] = np.unique(leader[is_large], return_inverse=True)[1] + 1
    return numbers, is_land & ~is_large & np.isin(paint, paint[is_large])


def _is_namesake(found: Patches, main: np.ndarray, large: np.ndarray, usual: float) -> np.ndarray:
    """Large patches far from the main one of their colour: the colour was used twice."""
    apart = np.zeros(len(main), bool)
    for patch in np.flatnonzero(large):
        boxes = zip(found.boxes[patch], found.boxes[main[patch]], strict=True)
        gap = max(max(one.start - other.stop, other.start - one.stop) for one, other in boxes)
        apart[patch] = gap > usual**0.5 * 0.7
    return apart


def _is_lettering(found: Patches, is_land: np.ndarray, usual: float) -> np.ndarray:
    """Patches of a paint that is only ever used in strokes, or in a glow round plain land."""
    area = np.bincount(found.paint, found.area * is_land)
    is_plain = found.noisy and area.max() > 0.8 * area.sum()
    broadest = np.zeros(len(found.colours))
    np.maximum.at(broadest, found.paint[is_land], found.thickness[is_land])
    lettering: np.ndarray = broadest[found.paint] < usual**0.5 / (4 if is_plain else 10)
    lettering &= found.paint != area.argmax()
    return lettering


def _spread(grid: Grid, islets: Grid, lands: int) -> tuple[Grid, float]:
    """Regions grown over lines and lettering, with open water as 0; and the width of a line."""
    land = np.where(grid <= lands, grid.clip(0), 0)
    owner, distance = rasters.nearest(land)
    half = _half_line(owner, distance)
    is_wet = (grid == _WATER) | (grid > lands)
    middles = _middles(owner) & (distance <= half + 0.5)
    if (
        half and 2 * is_wet[middles].sum() > middles.sum()
    ):  # The lines are drawn in the water's own colour.
        grid = np.where(is_wet & (distance <= half + 1), 0, grid)
    grid = np.where(islets & (distance < max(grid.shape) / 12), owner, grid)
    nearest, gap = rasters.nearest(grid)
    # Where no paint is found for far around, as in a patterned sea, there is no line to cross.
    is_open = (gap > 2 * half + 3) & (nearest <= lands)
    if is_open.any():
        is_open = ndimage.maximum_filter(is_open, 2 * int(half) + 5) & (gap > half + 1)
    return _without_holes(np.where(is_open, 0, nearest.clip(0)), owner, is_wet), 2 * half


def _adopt(grid: Grid, islets: Grid) -> Grid:
    """Each islet goes, whole, to the region nearest to it."""
    owner, distance = rasters.nearest(grid)
    labels, total = ndimage.label(islets)
    order = np.argsort(-distance[islets], kind="stable")
    adopter, gap = np.zeros(total + 1, np.int32), np.zeros(total + 1)
    adopter[labels[islets][order]] = owner[islets][order]
    gap[labels[islets][order]] = distance[islets][order]
    return np.where(islets, (adopter * (gap < max(grid.shape) / 25))[labels], grid)


def _middles(owner: Grid) -> Grid:
    """The pixels midway between two regions."""
    middles = np.zeros(owner.shape, bool)
    middles[1:] = owner[1:] != owner[:-1]
    middles[:, 1:] |= owner[:, 1:] != owner[:, :-1]
    return middles


def _half_line(owner: Grid, distance: Grid) -> float:
    """Half the usual width of a line between regions."""
    gaps = distance[_middles(owner)]
    gaps = gaps[gaps < max(max(owner.shape) / 120, 4)]
    return float(np.median(gaps)) if len(gaps) else 0


def _without_holes(grid: Grid, owner: Grid, is_wet: Grid | None = None) -> Grid:
    """Fill the small gaps that lettering leaves, but no lake that was painted as one."""
    holes, total = ndimage.label(grid == 0)
    is_small = np.bincount(holes.ravel()) < np.median(np.bincount(grid.ravel())[1:]) / 8
    is_small[0] = False
    if is_wet is not None:
        is_small &= np.bincount(holes[is_wet], minlength=total + 1) < 9
    return np.where(is_small[holes], owner, grid)
