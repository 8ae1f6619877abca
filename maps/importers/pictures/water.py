"""Which patches of a picture are its water, or the paper around it."""

import numpy as np
from scipy import ndimage

from maps.importers.imported_map import Colour
from maps.importers.pictures.patches import Patches

_FEWEST_ZONES = 4
_MAIN_COLOURS = 8
_ONE_COLOUR = 14
"""Paints this close in every channel are offered as one colour."""


def usual_area(areas: np.ndarray) -> float:
    """The median, leaving out the specks that together make the last twentieth."""
    ranked = np.sort(areas)[::-1]
    giant = len(ranked) > 2 and ranked[0] > 10 * ranked[1] and ranked[2] > ranked[0] / 1000
    ranked = ranked[int(giant) :]
    return float(np.median(ranked[: np.searchsorted(ranked.cumsum(), 0.95 * ranked.sum()) + 1]))


def blues(colours: np.ndarray) -> np.ndarray:
    """Which of these could be water."""
    red, green, blue = colours.T
    found: np.ndarray = (blue > red + 20) & (blue >= green - 10)
    return found


def find(found: Patches, is_map: np.ndarray) -> np.ndarray:
    """A paint of its own if there is one, and any patch of the land's paint that surrounds it."""
    area, paint = found.area * is_map, found.paint
    is_water = np.zeros(len(paint), bool)
    if not area.any():
        return is_water
    # Looked for a little way in as well, in case a frame is drawn round the picture.
    rims = [found.on_rim(min(found.grid.shape) * inset // 100) for inset in (0, 1, 3, 7)]
    rim = next((r for r in rims if r[is_map].sum() > r.sum() / 2), rims[0])
    rim = rim * is_map / rim.sum()
    if not (is_region := area >= max(area.sum() / 5000, 12)).any():
        return is_water
    blue = _blue_sea(found, is_region)
    if (sea := blue or _sea_paint(found, rim, is_region)) is not None:
        is_water = (paint == sea) & is_map
    rest = is_region & ~is_water
    if rest.sum() > 2:
        is_vast = area > 5 * usual_area(area[rest])
        is_water |= rest & ((rim > 0.55) | ((rim > 0.12) & is_vast & (not blue)))
    return is_water


def painted(found: Patches, is_map: np.ndarray, codes: list[str]) -> np.ndarray:
    """The patches in these colours."""
    is_water = np.zeros(len(found.colours), bool)
    for code in codes:
        is_water |= np.abs(found.colours - [*bytes.fromhex(code[1:])]).max(axis=1) <= _ONE_COLOUR
    wet: np.ndarray = is_water[found.paint] & is_map
    return wet


def main_colours(found: Patches, is_map: np.ndarray, is_water: np.ndarray) -> list[Colour]:
    area = np.bincount(found.paint, found.area * is_map, len(found.colours))
    wet = np.bincount(found.paint, found.area * is_water, len(found.colours))
    main: list[Colour] = []
    while len(main) < _MAIN_COLOURS and area.max() > found.grid.size / 400:
        colour = found.colours[area.argmax()]
        alike = (np.abs(found.colours - colour).max(axis=1) <= _ONE_COLOUR) & (area > 0)
        percent = round(100 * area[alike].sum() / found.grid.size)
        is_wet = bool(2 * wet[alike].sum() > area[alike].sum())
        main.append(Colour(f"#{bytes(colour.tolist()).hex()}", percent, is_wet))
        area[alike] = 0
    return main


def zones(found: Patches, is_water: np.ndarray) -> np.ndarray:
    """The patches of a sea that lines divide into zones. A few lanes across it make none."""
    area = found.area * is_water
    large = np.flatnonzero(area > area.sum() / 200)
    if len(large) < _FEWEST_ZONES or area.max() > (0.45 if len(large) < 8 else 0.7) * area.sum():
        return large[:0]
    usual = np.median(area[large])
    seas = np.flatnonzero(area > usual / 12)
    return seas[[area[s] > usual / 2 or not _is_lake(found, s, is_water) for s in seas.tolist()]]


def _is_lake(found: Patches, patch: int, is_water: np.ndarray) -> bool:
    """Whether it lies within one territory, and so leads nowhere."""
    reach = max(max(found.grid.shape) // 250, 4)
    box = tuple(slice(max(s.start - reach, 0), s.stop + reach) for s in found.boxes[patch])
    near = np.unique(found.grid[box][ndimage.maximum_filter(found.grid[box] == patch, 2 * reach)])
    near = near[found.is_fill[near] & (found.area[near] > found.area[patch] / 12) & (near != patch)]
    return len(near) == 1 and not is_water[near[0]]


def _blue_sea(found: Patches, is_region: np.ndarray) -> int | None:
    """A blue that is used as no colour of land is, wherever in the picture it lies."""
    regions = np.bincount(found.paint[is_region], minlength=len(found.colours))
    area = np.bincount(found.paint[is_region], found.area[is_region], len(found.colours))
    blue = area * blues(found.colours)
    sea = int(blue.argmax())
    others = np.delete(regions, sea)
    others = others[others > 0]
    if blue[sea] < 0.1 * area.sum() or blue[sea] < 3 * np.sort(blue)[-2] or others.sum() < 2:
        return None
    is_plain = others.max() > 0.7 * others.sum()
    is_keyed = np.median(others) == 1 and regions[sea] >= _FEWEST_ZONES
    return sea if is_plain or is_keyed or area[sea] > 0.4 * area.sum() else None


def _sea_paint(found: Patches, rim: np.ndarray, is_region: np.ndarray) -> int | None:
    total = len(found.colours)
    regions = np.bincount(found.paint[is_region], minlength=total)
    area = np.bincount(found.paint[is_region], found.area[is_region], total)
    share = np.bincount(found.paint, rim, total)
    is_blue = blues(found.colours) & (regions > 0)
    plainest, outermost = int(regions.argmax()), int(share.argmax())
    if is_blue.sum() == 1 and np.count_nonzero(regions) <= 3 and regions[~is_blue].max() > 1:
        return int(is_blue.argmax())
    inland = is_region & (found.paint == outermost) & (rim == 0)
    others = area.sum() - area[outermost]
    if outermost == plainest and found.area[inland].sum() >= others:
        return None  # Land and water are of one colour, and only lines part them.
    is_blank = np.ptp(found.colours[outermost]) < 8 and not 20 < found.colours[outermost, 0] < 235
    is_vast = area[outermost] > 3 * np.median(area[area > 0])
    least = 0.25 if (is_blue[outermost] or is_blank) and is_vast else 0.55
    enough = regions.sum() - regions[outermost] > 1 and others > area.sum() / 50
    return outermost if share[outermost] > least and enough else None
