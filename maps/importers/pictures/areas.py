"""Which patches of a picture make a territory, a sea, or an area with no part in the game."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from maps.importers.pictures import water
from maps.importers.pictures.patches import Patches
from rulesets.kernel.text import count

_SPECK = 0.02
"""As a share of a usual region's area."""
_MAX_SPARE = 200


class Areas(NamedTuple):
    """The arrays have an entry for each patch."""

    land: np.ndarray
    """Its territory, from 1, or 0 for none."""
    is_water: np.ndarray
    zones: np.ndarray
    """The patches that are seas."""
    idle: np.ndarray
    """The patches of land that is out of play."""
    is_speck: np.ndarray
    note: str = ""

    @property
    def lands(self) -> int:
        return int(self.land.max())

    def makes(self, expected: int) -> bool:
        """People count territories with the seas, or without."""
        return expected in (self.lands, self.lands + len(self.zones))


def find(found: Patches, is_map: np.ndarray, waters: list[str] | None, expected: int) -> Areas:
    """The likeliest reading, unless another gives as many territories as are expected."""
    is_water = water.find(found, is_map) if waters is None else water.painted(found, is_map, waters)
    likeliest = _read(found, is_map, is_water)
    if not expected or likeliest.makes(expected):
        return likeliest
    others = _others(found, is_map, likeliest, expected, waters is None)
    return next((areas for areas in others if areas.makes(expected)), likeliest)


def spare_water(found: Patches, areas: Areas) -> np.ndarray:
    """The patches of open water that are large enough to have been meant as something else."""
    usual = np.median(np.bincount(areas.land, found.area)[1:])
    area = found.area * areas.is_water
    area[areas.zones] = 0
    largest = np.argsort(-area, kind="stable")[:_MAX_SPARE]
    spare: np.ndarray = largest[area[largest] >= max(usual * 3 * _SPECK, 30)]
    return np.sort(spare)


def _others(
    found: Patches, is_map: np.ndarray, likeliest: Areas, expected: int, may_flood: bool
) -> Iterator[Areas]:
    def told(areas: Areas, how: str) -> Areas:
        return areas._replace(note=f"To make {expected}, {how}.")

    is_water = likeliest.is_water
    yield told(_read(found, is_map, is_water, by_colour=False), "each outlined area counts")
    yield told(_read(found, is_map, is_water, by_colour=True), "each colour is one territory")
    yield told(_read(found, is_map, is_water, has_idle=False), "grey land is in play")
    for lands in (expected - len(likeliest.zones), expected):
        if 2 <= lands < likeliest.lands and (fewer := _largest(found, likeliest, lands)):
            small = count(likeliest.lands - lands, "small area")
            yield told(fewer, f"{small} went to the nearest region")
    for speck in (_SPECK / 2, _SPECK / 5, 0):
        yield told(_read(found, is_map, is_water, speck=speck), "the smallest areas count too")
    if may_flood:
        yield told(_read(found, is_map, np.zeros_like(is_water)), "nothing is water")
        for colour in water.main_colours(found, is_map, is_water):
            flooded = water.painted(found, is_map, [colour.code])
            yield told(_read(found, is_map, flooded), f"{colour.code} is water")


def _largest(found: Patches, areas: Areas, lands: int) -> Areas | None:
    """With only so many territories, if the rest are all small."""
    area = np.bincount(areas.land, found.area)[1:]
    ranked = np.argsort(-area, kind="stable")
    if area[ranked[lands]] > np.median(area[ranked[:lands]]) / 3:
        return None
    is_kept = np.isin(np.arange(len(area) + 1), ranked[:lands] + 1)
    land = (np.cumsum(is_kept) * is_kept)[areas.land]
    return areas._replace(land=land, is_speck=areas.is_speck | ((areas.land > 0) & (land == 0)))


def _read(
    found: Patches,
    is_map: np.ndarray,
    is_water: np.ndarray,
    by_colour: bool | None = None,
    has_idle: bool = True,
    speck: float = _SPECK,
) -> Areas:
    is_land, zones = is_map & ~is_water, water.zones(found, is_water)
    numbers = np.zeros(len(is_land), np.int32)
    if is_land.sum() < 2:
        return Areas(numbers, is_water, zones, zones[:0], is_land)
    usual = water.usual_area(found.area[is_land])
    is_large = is_land & (found.area >= max(usual * speck, 12))
    is_idle = _is_greyed(found, is_large) & is_land & has_idle
    idle = np.flatnonzero(is_idle & is_large)[:_MAX_SPARE]
    is_land, is_large = is_land & ~is_idle, is_large & ~is_idle
    area, paint = found.area * is_land, found.paint
    largest = np.zeros(len(found.colours), int)
    largest[paint[np.argsort(area)]] = np.argsort(area)
    is_main = is_land & (largest[paint] == np.arange(len(paint)))
    is_keyed = (is_main & is_large).sum() > 2 and area[is_main].sum() > 0.7 * area.sum()
    is_keyed &= (area[~is_main] > usual / 2).sum() <= (is_main & is_large).sum()
    leader = np.arange(len(paint))
    if is_keyed if by_colour is None else by_colour:
        is_large |= is_main & (found.thickness > 2) & (not found.noisy)
        joins = is_land & ~is_main & is_large[largest[paint]] & (is_large | (not found.noisy))
        if by_colour is None:
            joins &= ~_is_namesake(found, largest[paint], joins & (area > usual / 2), usual)
        leader[joins] = largest[paint[joins]]
        is_sliver = joins & (found.on_rim(0) > 0) & (found.thickness <= 2)  # Paper left unpainted.
        is_large = (is_large | joins) & ~is_sliver
    else:
        is_large &= ~_is_lettering(found, is_land, usual)
    numbers[is_large] = np.unique(leader[is_large], return_inverse=True)[1] + 1
    is_speck = is_land & ~is_large & np.isin(paint, paint[is_large])
    return Areas(numbers, is_water, zones, idle, is_speck)


def _is_greyed(found: Patches, is_large: np.ndarray) -> np.ndarray:
    """Grey marks land as out of play, where the rest has one colour, or one for each territory."""
    regions = np.bincount(found.paint[is_large], minlength=len(found.colours))
    is_grey = (np.ptp(found.colours, axis=1) < 8) & (found.colours[:, 0] < 225) & (regions > 0)
    coloured = regions[~is_grey & (regions > 0)]
    if not 0 < is_grey.sum() <= 2 or coloured.sum() < 3 * regions[is_grey].sum():
        return np.zeros_like(is_large)
    is_plain, is_keyed = coloured.max() > 0.9 * coloured.sum(), np.median(coloured) == 1
    greyed: np.ndarray = (is_grey & (is_plain | (is_keyed & (regions > 1))))[found.paint]
    return greyed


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
