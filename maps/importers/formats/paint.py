"""A paint-bucket picture: plain land with drawn borders, or one colour for each region."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from maps.importers import limits, rasters
from maps.importers.files import File
from maps.importers.imported_map import PROBABLY_WRONG, Region, Source
from maps.importers.pictures import (
    areas,
    artwork,
    frames,
    gaps,
    keys,
    lanes,
    partings,
    patches,
    water,
)
from maps.importers.pictures.areas import Areas
from maps.importers.pictures.partings import Partings
from maps.importers.pictures.patches import Patches
from maps.importers.plots import Point
from maps.importers.rasters import Grid
from maps.importers.survey import Hints, Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, listing

_WORKING_PIXELS = 16_000_000
_MAX_IN_NOISE = 1000
_LARGEST_SOURCE = 4 * limits.MEGABYTE
"""A larger picture is not kept, and is read again from its artwork."""
_WATER = -1
DOTS = (
    "On a copy of the picture put one dot in each territory, blue for sea, and import the picture "
    "again with that copy as dots."
)
_HOW = f"Unaided, each region needs one flat colour and an unbroken outline. {DOTS}"


def read(file: File, hints: Hints, key: keys.Key | None = None) -> Survey:
    whole = large_enough(file)
    image = workable(whole, keep_lines=True)
    found = gaps.close(patches.find(image))
    if key:
        is_map = found.is_fill & ~frames.find(found)
        (chosen, rows), cautions = key.areas(found, is_map), list[str]()
    else:
        (found, is_map, chosen, cautions), rows = _unaided(found, image, hints), []
    lands = chosen.lands
    is_broad = is_map & ~chosen.is_water & (found.area >= 30)
    if found.noisy and (lands > _MAX_IN_NOISE or (not key and found.is_shaded(is_broad))):
        raise Refusal(f"{file} looks like a photograph or a shaded map. {_HOW}")
    if lands < 2 or (found.noisy and found.area[chosen.land > 0].sum() < found.grid.size / 50):
        raise Refusal(f"Fewer than 2 regions can be told apart in {file}. {_HOW}")
    limits.check_regions(lands + len(chosen.zones))
    survey = _survey(found, chosen, image)
    survey.name, survey.sources, survey.expected = file.path.stem, [file], hints.expect
    if key:
        key.name(survey, rows)
    kept = artwork.keep(survey, whole, image.size)
    survey.notes[:0] = _doubts(file, found, chosen, survey, cautions)
    if not key:
        picture = data if len(data := file.data()) <= _LARGEST_SOURCE else kept.picture
        colours = water.main_colours(found, is_map, chosen.is_water)
        survey.source = Source(file.name, picture, colours, hints.water, hints.expect)
    return survey


class _Reading(NamedTuple):
    found: Patches
    is_map: np.ndarray
    chosen: Areas
    cautions: list[str]
    """What may have made the count wrong."""


def _unaided(cut: Patches, image: Image.Image, hints: Hints) -> _Reading:
    """Names part nothing. Only an expected count says whether lines of another colour do."""

    def without(pairs: list[partings.Pair]) -> _Reading:
        found = partings.joined(cut, pairs)
        is_map = found.is_fill & ~frames.find(found)
        return _Reading(found, is_map, areas.find(found, is_map, hints.water, hints.expect), [])

    parted = partings.find(cut, image)
    likeliest = without(parted.by_names)
    if not hints.expect:
        return likeliest._replace(cautions=_cautions(likeliest, cut, parted))
    if likeliest.chosen.makes(hints.expect) and not likeliest.chosen.note:
        return likeliest
    if parted.by_other_ink:
        plain = without(parted.by_names + parted.by_other_ink)
        if plain.chosen.makes(hints.expect):
            note = f"Lines of a second colour were taken for no borders. {plain.chosen.note}"
            return plain._replace(chosen=plain.chosen._replace(note=note.strip()))
    if parted.by_names and not likeliest.chosen.makes(hints.expect):
        return other if (other := without([])).chosen.makes(hints.expect) else likeliest
    return likeliest


def _cautions(reading: _Reading, cut: Patches, parted: Partings) -> list[str]:
    """Lines matter only where territories share a paint."""
    found, is_map, chosen, _ = reading
    territories = np.unique(np.column_stack([found.paint, chosen.land])[chosen.land > 0], axis=0)
    is_shared = np.bincount(territories[:, 0], minlength=len(found.colours)) > 1
    is_outlined = (chosen.land > 0) & is_shared[found.paint]
    broken = int(gaps.left_open(found, parted.writing)[is_outlined].sum())
    odd = sum(is_shared[cut.paint[one]] for one, _ in parted.by_other_ink)
    signs = {
        "names touch the borders": bool(parted.by_names),
        "rivers or roads may have been taken for borders": odd > 1,
        "a grid may have been taken for borders": partings.is_ruled(found, is_map),
        f"a line stops short in {count(broken, 'territory', 'territories')}": bool(broken),
    }
    return [sign for sign, shows in signs.items() if shows]


def large_enough(file: File) -> Image.Image:
    if min((image := file.picture()).size) < 8:
        raise Refusal(
            f"{file} is only {image.width} by {image.height} pixels: too small for a map."
        )
    return image


def add_lanes(survey: Survey, image: Image.Image, grid: Grid, is_open: Grid) -> None:
    """Link the lands that a lane joins. Where there are seas, lines in the water part those."""
    if all(region.kind == "land" for region in survey.regions) and survey.borders is not None:
        land = np.where(grid <= len(survey.regions), grid, 0)
        sure, unsure = (links - survey.borders for links in lanes.find(image, land, is_open))
        survey.borders |= sure
        survey.link_notes["A lane is drawn between these, so they are linked"] = sure
        survey.link_notes["A lane may be drawn between these, but they are not linked"] = unsure


def _survey(found: Patches, chosen: Areas, image: Image.Image) -> Survey:
    """The grid is numbered with territories, idle land, seas and open water, in that order."""
    numbers, lands, idle = chosen.land.copy(), chosen.lands, len(chosen.idle)
    others = np.concatenate([chosen.idle, chosen.zones, areas.spare_water(found, chosen)])
    numbers[chosen.is_water & (numbers == 0)] = _WATER
    numbers[others] = lands + 1 + np.arange(len(others))
    islets = chosen.is_speck & ~np.isin(found.paint, found.paint[chosen.is_water])
    is_ink = found.is_ink[found.grid]
    grid, half_line = _spread(numbers[found.grid], islets[found.grid], is_ink, lands + idle)
    in_play = lands + idle + len(chosen.zones)
    is_open = (grid == 0) | (grid > in_play)
    if len(set(found.paint[others[in_play - lands :]])) > 1:  # A line between colours is no lane.
        paints = np.append(np.full(lands + 1, -1), found.paint[others]).astype(np.int32)[grid]
        is_open &= ~ndimage.maximum_filter(rasters.middles(paints), 2 * int(half_line.min()) + 5)
    grid, total = _with_leftovers(grid, lands + len(others), lands)
    regions = [
        Region("", shape, "land" if number < lands + idle else "sea")
        for number, shape in enumerate(rasters.trace(grid, total))
    ]
    borders = {ends for ends in rasters.borders(grid, half_line) if ends[1] < in_play}
    survey = Survey(regions[:in_play], borders, wraps=False)
    survey.set_aside({*range(lands, lands + idle)})
    survey.spares += [spare for spare in regions[in_play:] if spare.shape.area]
    add_lanes(survey, image, grid, is_open)
    return survey


def _with_leftovers(grid: Grid, total: int, lands: int) -> tuple[Grid, int]:
    """Large areas in which no paint was found get numbers too, so that they can be mended."""
    holes, _ = ndimage.label(grid == 0)
    area = np.bincount(holes.ravel())
    is_large = area > np.median(np.bincount(grid.ravel())[1 : lands + 1]) / 4
    is_large[0] = False
    numbers = ((np.cumsum(is_large) + total) * is_large).astype(grid.dtype)
    return grid + numbers[holes], total + int(is_large.sum())


def _doubts(
    file: File, found: Patches, chosen: Areas, survey: Survey, cautions: list[str]
) -> list[str]:
    notes = [chosen.note] * bool(chosen.note)
    if signs := _signs_of_misreading(found, chosen, survey):
        notes.insert(0, f"{PROBABLY_WRONG}: {listing(signs)}. {DOTS}")
    elif cautions:
        notes.append(
            f"The count may be wrong: {listing(cautions)}. Say how many territories you expect, "
            "or use dots."
        )
    elif not survey.expected and (scraps := _scraps(found, chosen, survey)):
        notes.append(
            f"Lettering may have cut {count(scraps, 'small territory', 'small territories')} off "
            "larger ones. If the count is wrong, say how many you expect, or use dots."
        )
    if dropped := int((chosen.is_speck & (found.area >= 16)).sum()):
        notes.append(f"Took {count(dropped, 'speck')} for part of the nearest region.")
    if found.noisy:
        fault = "a JPEG" if file.head.startswith(b"\xff\xd8") else "textured or blurred"
        notes.append(f"The picture is {fault}, so check its borders. Dots are surer.")
    return notes


def _scraps(found: Patches, chosen: Areas, survey: Survey) -> int:
    """How many territories are small enough to be corners that the picture's names cut off."""
    area = np.bincount(chosen.land, found.area)[1:]
    is_outlined = len(set(found.paint[chosen.land > 0])) < chosen.lands / 2
    return int((area < np.median(area) / 4).sum()) * (survey.style == "lettered" and is_outlined)


def _signs_of_misreading(found: Patches, chosen: Areas, survey: Survey) -> list[str]:
    lands, seas = chosen.lands, sum(region.kind == "sea" for region in survey.regions)
    if survey.expected not in (0, lands, len(survey.regions)):
        water_too = f" and {count(seas, 'sea')}" * bool(seas)
        return [f"you expected {survey.expected} territories, and it gave {lands}{water_too}"]
    area = np.bincount(chosen.land, found.area)[1:]
    small = int((area < water.usual_area(area) / 10).sum())
    unread = found.area[(chosen.land == 0) & ~chosen.is_water].sum() - found.area[chosen.idle].sum()
    alone = lands - len({end for ends in survey.borders or () for end in ends if end < lands})
    paints = found.paint[np.unique(chosen.land, return_index=True)[1][-lands:]]
    is_watery = water.blues(found.colours[paints]) & (found.colours[paints, 1] > 120)
    signs = {
        "lettering seems to cut territories up": _scraps(found, chosen, survey)
        > max(lands / 10, 3),
        f"{small} of the {lands} territories are tiny": small > max(lands / 5, 2),
        f"{alone} of the {lands} territories touch no other": alone > max(lands / 3, 3),
        "one territory is larger than all the rest": lands > 15 and area.max() > area.sum() * 0.6,
        "much of the picture is no flat colour": unread > 0.3 * found.grid.size,
        "much of the land is as blue as water": not chosen.is_water.any()
        and area[is_watery].sum() > 0.25 * area.sum(),
        "texture may have been taken for borders": found.noisy and lands > 120,
    }
    return [] if survey.expected else [sign for sign, shows in signs.items() if shows]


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
    survey.sources.append(file)
    artwork.keep(survey, whole, image.size)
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


def _spread(grid: Grid, islets: Grid, is_ink: Grid, lands: int) -> tuple[Grid, Grid]:
    """Regions grown over lines and lettering, with open water as 0; and lines' half widths."""
    land = np.where(grid <= lands, grid.clip(0), 0)
    owner, distance = rasters.nearest(land)
    half = _half_line(owner, distance)
    is_wet = (grid == _WATER) | (grid > lands)
    middles = rasters.middles(owner) & (distance <= half + 0.5)
    if (
        half and 2 * is_wet[middles].sum() > middles.sum()
    ):  # The lines are drawn in the water's own colour.
        grid = np.where(is_wet & (distance <= half + 1), 0, grid)
    grid = np.where(islets & (distance < max(grid.shape) / 12), owner, grid)
    nearest, gap = rasters.nearest(grid)
    # Where no paint is found for far around, as in a patterned sea, there is no line to cross.
    is_open = (gap > 2 * half + 3) & (nearest <= lands)
    is_open &= ~is_ink | (gap > max(grid.shape) / 50)
    if is_open.any():
        is_open = ndimage.maximum_filter(is_open, 2 * int(half) + 5) & (gap > half + 1)
    grid = _without_holes(np.where(is_open, 0, nearest.clip(0)), owner, is_wet)
    return grid, np.where(is_ink, gap.clip(half), half)


def _adopt(grid: Grid, islets: Grid) -> Grid:
    """Each islet goes, whole, to the region nearest to it."""
    owner, distance = rasters.nearest(grid)
    labels, total = ndimage.label(islets)
    order = np.argsort(-distance[islets], kind="stable")
    adopter, gap = np.zeros(total + 1, np.int32), np.zeros(total + 1)
    adopter[labels[islets][order]] = owner[islets][order]
    gap[labels[islets][order]] = distance[islets][order]
    return np.where(islets, (adopter * (gap < max(grid.shape) / 25))[labels], grid)


def _half_line(owner: Grid, distance: Grid) -> float:
    """Half the usual width of a line between regions."""
    gaps = distance[rasters.middles(owner)]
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
