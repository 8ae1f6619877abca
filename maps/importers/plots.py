"""Shapes for a map that has none: a plot of land around each region's point."""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path
from scipy.spatial import KDTree

from maps.generators import cells
from maps.importers.imported_map import solid
from maps.importers.survey import Survey
from rulesets.kernel.refusal import Refusal

Point = tuple[float, float]
_MAX_WITHOUT_POINTS = 1000


def draw(survey: Survey, points: Sequence[Point | None]) -> None:
    """Plots that share no border are parted by water, so that what touches can be trusted."""
    regions, rng = survey.regions, cells.stream(0)
    known = [point for point in points if point is not None]
    if len(known) == len(points) and len(set(known)) > max(len(points) * 0.6, 1):
        sites = np.array(known, float)
    else:
        sites = _arranged(survey)
        survey.notes.append("The file gives no positions, so regions are laid out by borders.")
    distinct = np.unique(sites, axis=0)
    spacing = float(np.median(KDTree(distinct).query(distinct, 2)[0][:, 1]))
    sites += rng.uniform(-0.02, 0.02, sites.shape) * spacing
    dots = shapely.points(sites)
    frame = shapely.MultiPoint(sites).envelope.buffer(4 * spacing)
    plots = shapely.get_parts(
        shapely.voronoi_polygons(shapely.MultiPoint(sites), extend_to=frame, ordered=True)
    )
    land = shapely.union_all(shapely.buffer(dots, 1.5 * spacing, quad_segs=4))
    land = land.buffer(-0.65 * spacing, quad_segs=4)
    shapes = shapely.intersection(plots, land)
    for one, other in cells.borders(list(plots)) if survey.borders is not None else ():
        if (one, other) not in (survey.borders or ()):
            width = min(spacing, float(np.hypot(*(sites[one] - sites[other])))) * 0.11
            strait = (plots[one] & plots[other]).buffer(width, quad_segs=3)
            shapes[[one, other]] = shapely.difference(shapes[[one, other]], strait)
    for region, shape, dot in zip(regions, shapes, np.asarray(dots), strict=True):
        region.shape = solid(min(solid(shape).geoms, key=dot.distance, default=dot.buffer(1)))


def _arranged(survey: Survey) -> np.ndarray:
    """Points about as far apart as their regions are in steps, by stress majorisation."""
    count = len(survey.regions)
    if count > _MAX_WITHOUT_POINTS:
        raise Refusal(f"A map without positions may have {_MAX_WITHOUT_POINTS:,} regions at most.")
    ends = np.array(sorted(survey.borders or ()), int).reshape(-1, 2).T
    graph = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(count, count))
    steps = shortest_path(graph.tocsr(), directed=False)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    squares = steps**2 - (steps**2).mean(axis=0)
    values, vectors = np.linalg.eigh((squares.mean(axis=1, keepdims=True) - squares) / 2)
    points: np.ndarray = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    points += cells.stream(0).uniform(-0.2, 0.2, points.shape)
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    for _ in range(60):
        apart = points[:, None] - points
        wanted = points + apart * (steps / np.maximum(np.hypot(*apart.T), 1e-9))[..., None]
        best = (wanted * weights[..., None]).sum(axis=1) / weights.sum(axis=1)[:, None]
        points = (points + 3 * best) / 4
    return points
