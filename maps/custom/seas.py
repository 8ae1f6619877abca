"""Dividing a map's open water into seas, for a game that has ships."""

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from maps.generators import cells
from maps.generators.naming import Namer
from maps.importers import rasters
from maps.importers.imported_map import ImportedMap, Region, pair, solid
from maps.importers.rasters import Grid
from rulesets.kernel.names import fold

_SIDE = 1024
_FEWEST, _MOST = 3, 80
_LAKE = 1 / 6
"""Water that is cut off, and smaller than this share of a usual sea, is no sea."""


def divide(imported: ImportedMap, coast_each: int) -> int:
    """Add about one sea for so many territories on a coast, and say how many.

    None is added where the map's own seas already cover most of its water.
    """
    places = [*imported.regions.values()]
    scale = _SIDE / max(imported.size)
    width, height = (max(round(side * scale), 1) for side in imported.size)
    shapes = [shapely.transform(r.shape, lambda points: points * scale) for r in places]
    wilds = shapely.transform(imported.wilds, lambda points: points * scale)
    grid = rasters.fill([*shapes, wilds], (width, height))
    # Cracks between shapes, and the channels that part unlinked land, are no water to sail.
    water = ndimage.binary_opening(grid == 0, np.ones((3, 3)))
    if water.sum() <= sum(s.area for s, r in zip(shapes, places, strict=True) if r.kind == "sea"):
        return 0
    shore = ndimage.binary_dilation(water, iterations=2)
    coast = np.count_nonzero(np.unique(grid[shore]))
    zones = _zones(water, int(np.clip(coast // coast_each, _FEWEST, _MOST)), imported.wraps)
    nearest, distance = rasters.nearest(zones)
    grown = np.where(distance <= 3, nearest, 0)
    shores = _shores(grid, grown, shapes)
    count = int(zones.max())
    first = max((int(place) for place in imported.regions if place.isdecimal()), default=0)
    ids = {zone: str(first + zone) for zone in range(1, count + 1)}
    namer, taken = Namer(count), {fold(region.name) for region in places}
    stretch = np.array(imported.size) / (width, height)
    for zone, shape in enumerate(rasters.trace(grown, count), 1):
        while fold(name := f"{namer.name()} Sea") in taken:
            pass
        placed = solid(shapely.transform(shape, lambda points: np.rint(points * stretch)))
        imported.regions[ids[zone]] = Region(name, placed, "sea", id=ids[zone])
    imported.borders |= {pair(places[place].id, ids[zone]) for place, zone in shores}
    touching = rasters.contacts(zones, imported.wraps)
    imported.borders |= {pair(ids[one], ids[other]) for one, other in touching if one}
    return count


def _zones(water: Grid, wanted: int, wraps: bool) -> Grid:
    """Each in one piece and numbered from 1, and smaller near a coast than in the open."""
    rng = cells.stream(0)
    pixels = np.argwhere(water)
    weights = 1 / (1 + ndimage.distance_transform_edt(water)[water] / 15) ** 2
    samples = rng.choice(pixels, 100 * wanted, p=weights / weights.sum()).astype(float)
    sites = samples[:wanted].copy()
    for _ in range(12):
        closest = KDTree(sites).query(samples)[1]
        for site in np.unique(closest):
            sites[site] = samples[closest == site].mean(axis=0)
    cut = np.zeros(water.shape, np.int32)
    cut[water] = KDTree(sites).query(pixels)[1] + 1
    grid, site_of = rasters.patches(cut)
    area = np.bincount(grid.ravel()) * (site_of > 0)
    is_zone = area >= min(np.median(np.sort(area)[-wanted:]) * _LAKE, area.max())
    is_zone &= site_of > 0
    zone_of = np.cumsum(is_zone) * is_zone
    longest = sorted(rasters.contacts(grid, wraps).items(), key=lambda contact: -contact[1])
    for _ in range(4):  # A scrap beyond a cape joins the zone that it shares most water with.
        for ends, _length in longest:
            for scrap, zone in (ends, ends[::-1]):
                if site_of[scrap] and not zone_of[scrap]:
                    zone_of[scrap] = zone_of[zone]
    zones: Grid = zone_of[grid].astype(np.int32)
    return zones


def _shores(grid: Grid, zones: Grid, shapes: list[BaseGeometry]) -> set[tuple[int, int]]:
    """The index of each place with each zone that runs in under its edge."""
    both = (grid > 0) & (grid <= len(shapes)) & (zones > 0)
    found = {(int(p) - 1, int(z)) for p, z in np.unique([grid[both], zones[both]], axis=1).T}
    for place in set(range(len(shapes))) - set((np.unique(grid) - 1).tolist()):
        x, y = shapes[place].point_on_surface().coords[0]  # Too small to have a pixel.
        if zone := zones[min(int(y), len(zones) - 1), min(int(x), zones.shape[1] - 1)]:
            found.add((place, int(zone)))
    return found
