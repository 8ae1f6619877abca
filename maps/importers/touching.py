"""Finding borders from shapes, and closing the cracks between shapes that were drawn apart."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.importers import limits, rasters
from maps.importers.imported_map import solid
from maps.importers.survey import Link, Survey, link

_CRACK = 1 / 40
"""The widest gap that is taken for a border, as a share of a usual region's width."""
_LARGEST_GRID = 4096


def find_borders(survey: Survey) -> set[Link]:
    """Shared edges. Only where few are shared exactly do near misses count, and get closed."""
    shapes = np.array([region.shape for region in survey.regions], dtype=object)
    west, north, east, south = shapely.total_bounds(shapes)
    extent = max(east - west, south - north)
    gap = min(float(np.median(shapely.area(shapes))) ** 0.5 * _CRACK, extent / 500)
    exact = _shared_edges(shapes, extent / 1e8, (west, east) if survey.wraps else None)
    near = _near_edges(shapes, gap, exact)
    # A strait may be as narrow as a crack, but shapes that meet along a line have a border.
    meeting = {pair for pair in near if _meet(shapes[pair[0]], shapes[pair[1]], gap / 100)}
    cracked = sum(length for pair, length in near.items() if pair not in meeting)
    if cracked * 5 <= sum(exact.values()) + sum(near.values()):
        return exact.keys() | meeting
    survey.notes.append("The outlines do not quite meet, so narrow gaps were taken for borders.")
    if survey.size is None:
        for region, shape in zip(survey.regions, close_cracks(list(shapes), gap), strict=True):
            region.shape = shape
    return exact.keys() | near.keys()


def close_cracks(shapes: Sequence[BaseGeometry], gap: float) -> list[BaseGeometry]:
    """The same shapes, each grown by up to `gap` until it meets the next."""
    bounds = shapely.total_bounds(shapes)
    corner, span = bounds[:2], bounds[2:] - bounds[:2]
    scale = min(_LARGEST_GRID / span.max(), 2 / gap)
    width, height = (span * scale).astype(int) + 1
    moved = [shapely.transform(shape, lambda points: (points - corner) * scale) for shape in shapes]
    owner, distance = rasters.nearest(rasters.fill(moved, (width, height)))
    traced = rasters.trace(np.where(distance <= max(gap * scale, 1), owner, 0), len(shapes))
    return [
        shapely.transform(new, lambda points: points / scale + corner) if new.area else old
        for old, new in zip(shapes, traced, strict=True)
    ]


def cut_out_enclaves(survey: Survey) -> None:
    """Where one region is drawn on top of a larger one, make a hole for it."""
    regions = survey.regions
    shapes = np.array([region.shape for region in regions], dtype=object)
    inner, outer = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "within")
    limits.check_borders(len(inner))
    for small, large in zip(inner.tolist(), outer.tolist(), strict=True):
        if shapes[small].area < shapes[large].area and regions[small].kind == regions[large].kind:
            rest = solid(regions[large].shape - shapes[small])
            regions[large].shape = rest if rest.area else regions[large].shape


def _meet(one: BaseGeometry, other: BaseGeometry, hair: float) -> bool:
    if not shapely.dwithin(one, other, hair):
        return False
    window = one.envelope.buffer(hair * 2, quad_segs=1) & other.envelope.buffer(hair * 2, 1)
    shared = (one & window).buffer(hair, quad_segs=1) & (other & window)
    return bool(shared.length > 50 * hair)


def _shared_edges(
    shapes: np.ndarray, grain: float, seam: tuple[float, float] | None
) -> Counter[Link]:
    """The length of the edges that two shapes both have, corner for corner."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    lengths = np.hypot(*np.diff(corners, axis=0).T)
    real = (ring[1:] == ring[:-1]) & (lengths > grain)
    middles = (corners[1:] + corners[:-1])[real] / 2
    if seam:
        middles[middles[:, 0] >= seam[1] - grain, 0] = seam[0]
    keys = np.rint(middles / grain)
    order = np.lexsort(keys.T)
    keys, owner, lengths = keys[order], owners[part[ring[1:][real]]][order], lengths[real][order]
    same = np.flatnonzero((keys[1:] == keys[:-1]).all(axis=1) & (owner[1:] != owner[:-1]))
    shared: Counter[Link] = Counter()
    for one, other, length in zip(
        owner[same].tolist(), owner[same + 1].tolist(), lengths[same].tolist(), strict=True
    ):
        shared[link(one, other)] += length
    return shared


def _near_edges(shapes: np.ndarray, gap: float, known: Counter[Link]) -> dict[Link, float]:
    """How far the outlines of other pairs run within `gap` of each other, corners aside."""
    rough = shapely.simplify(shapes, gap / 4)
    pairs = shapely.STRtree(rough).query(rough, "dwithin", distance=gap)
    limits.check_borders(pairs.shape[1] // 3)
    found = {}
    for one, other in pairs.T.tolist():
        if one < other and (one, other) not in known:
            small, large = sorted((rough[one], rough[other]), key=shapely.area)
            nearby = (large & small.envelope.buffer(2 * gap, quad_segs=1)).buffer(gap, quad_segs=2)
            if (length := (small.boundary & nearby).length) > min(5 * gap, small.length / 2):
                found[one, other] = length
    return found
