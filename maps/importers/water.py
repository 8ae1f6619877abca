"""Which patches of a picture are its water, or the paper around it."""

import numpy as np

from maps.importers.patches import Patches

_FEWEST_ZONES = 4


def usual_area(areas: np.ndarray) -> float:
    """The median, leaving out the specks that together make the last twentieth."""
    ranked = np.sort(areas)[::-1]
    giant = len(ranked) > 2 and ranked[0] > 10 * ranked[1] and ranked[2] > ranked[0] / 1000
    ranked = ranked[int(giant) :]
    return float(np.median(ranked[: np.searchsorted(ranked.cumsum(), 0.95 * ranked.sum()) + 1]))


def find(found: Patches) -> np.ndarray:
    """A paint of its own if there is one, and any patch of the land's paint that surrounds it."""
    area, paint = found.area * found.is_fill, found.paint
    is_water = np.zeros(len(paint), bool)
    if not area.any():
        return is_water
    # Looked for a little way in as well, in case a frame is drawn round the picture.
    rims = [found.on_rim(min(found.grid.shape) * inset // 100) for inset in (0, 1, 3)]
    rim = next((r for r in rims if r[found.is_fill].sum() > r.sum() / 2), rims[0])
    rim = rim * found.is_fill / rim.sum()
    if not (is_region := area >= max(area.sum() / 5000, 12)).any():
        return is_water
    if (sea := _sea_paint(found, rim, is_region)) is not None:
        is_water = (paint == sea) & found.is_fill
    rest = is_region & ~is_water
    if rest.sum() > 2:
        is_vast = area > 5 * usual_area(area[rest])
        is_water |= rest & ((rim > 0.55) | ((rim > 0.12) & is_vast))
    return is_water


def zones(found: Patches, is_water: np.ndarray) -> np.ndarray:
    """The patches of a sea that lines divide into zones. A few lanes across it make none."""
    area = found.area * is_water
    large = np.flatnonzero(area > area.sum() / 200)
    is_divided = len(large) >= _FEWEST_ZONES and area.max() < 0.45 * area.sum()
    return large if is_divided else large[:0]


def _sea_paint(found: Patches, rim: np.ndarray, is_region: np.ndarray) -> int | None:
    total = len(found.colours)
    regions = np.bincount(found.paint[is_region], minlength=total)
    area = np.bincount(found.paint[is_region], found.area[is_region], total)
    share = np.bincount(found.paint, rim, total)
    red, green, blue = found.colours.T
    is_blue = (blue > red + 20) & (blue >= green - 10) & (regions > 0)
    plainest, outermost = int(regions.argmax()), int(share.argmax())
    if is_blue.sum() == 1 and np.count_nonzero(regions) <= 3 and regions[~is_blue].max() > 1:
        return int(is_blue.argmax())
    inland = is_region & (found.paint == outermost) & (rim == 0)
    others = area.sum() - area[outermost]
    if outermost == plainest and found.area[inland].sum() >= others:
        return None  # Land and water are of one colour, and only lines part them.
    is_blank = np.ptp(found.colours[outermost]) < 8 and not 20 < red[outermost] < 235
    is_vast = area[outermost] > 3 * np.median(area[area > 0])
    least = 0.25 if (is_blue[outermost] or is_blank) and is_vast else 0.55
    enough = regions.sum() - regions[outermost] > 1 and others > area.sum() / 50
    return outermost if share[outermost] > least and enough else None
