"""Flattening longitudes and latitudes."""

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from maps.importers.imported_map import solid
from maps.importers.survey import Survey

_OCEAN = 25
"""Degrees of longitude without land, along which a map is cut instead of wrapping."""


def is_geographic(survey: Survey) -> bool:
    west, south, east, north = shapely.total_bounds([region.shape for region in survey.regions])
    return bool(
        west >= -360 and east <= 360.1 and east - west < 361 and -90.1 < south < north < 90.1
    )


def flatten(survey: Survey) -> None:
    """Miller's projection, true to shape at the middle latitude, and cut where no land is."""
    shapes = [_unwound(shape) for shape in (*(r.shape for r in survey.regions), survey.wilds)]
    cut = _widest_ocean(shapes)
    survey.wraps = cut is None
    shapes = [_within(shape, -180 if cut is None else cut) for shape in shapes]
    _, south, _, north = shapely.total_bounds(shapes)
    middle = np.radians(np.clip((south + north) / 2, -75, 75))
    squeeze = np.cos(middle) / np.cos(0.8 * middle)

    def project(points: np.ndarray) -> np.ndarray:
        longitude, latitude = np.radians(points).T
        down = -1.25 * np.log(np.tan(np.pi / 4 + 0.4 * latitude))
        return np.column_stack([longitude * squeeze, down])

    *flat, survey.wilds = (shapely.transform(shape, project) for shape in shapes)
    for region, shape in zip(survey.regions, flat, strict=True):
        region.shape = shape


def _unwound(shape: BaseGeometry) -> BaseGeometry:
    """With no leap from one side of the antimeridian to the other."""
    if shape.is_empty or shape.bounds[2] - shape.bounds[0] < 300:
        return shape
    pieces = []
    for piece in shapely.get_parts(shape):
        outline, *holes = (solid(_unwound_ring(ring)) for ring in shapely.get_rings(piece))
        cuts = [translate(hole, lap) for hole in holes for lap in (-360, 0, 360)]
        pieces.append(outline - shapely.union_all(cuts) if cuts else outline)
    whole = solid(shapely.union_all(pieces))
    return whole if whole.area else shape


def _unwound_ring(ring: BaseGeometry) -> shapely.Polygon:
    corners = shapely.get_coordinates(ring)
    steps = np.diff(corners[:, 0])
    leaps = np.abs(steps) > 300
    if np.allclose(np.abs(steps[leaps]), 360) and (np.abs(corners[1:][leaps, 1]) > 89.9).all():
        return shapely.Polygon(corners)  # Already cut, and closed along a pole.
    corners[1:, 0] -= 360 * np.cumsum(np.sign(steps) * leaps)
    if abs(corners[-1, 0] - corners[0, 0]) > 180:  # It goes round a pole.
        pole = corners[np.abs(corners[:, 1]).argmax(), 1]
        corners = np.vstack([corners, (corners[-1, 0], pole), (corners[0, 0], pole)])
    return shapely.Polygon(corners)


def _widest_ocean(shapes: list[BaseGeometry]) -> float | None:
    """A longitude far from any land, if there is one."""
    has_land = np.zeros(360, bool)
    for west, _, east, _ in shapely.bounds(shapely.get_parts(shapes)):
        has_land[np.arange(int(np.floor(west)), int(np.floor(east)) + 1) % 360] = True
    degrees = np.flatnonzero(has_land)
    gaps = np.diff(degrees, append=degrees[0] + 360)
    widest = gaps.argmax()
    return float(degrees[widest] + gaps[widest] // 2 - 360) if gaps[widest] > _OCEAN else None


def _within(shape: BaseGeometry, west: float) -> BaseGeometry:
    """Moved by whole turns to lie in the one that begins at `west`, and cut if it must be."""
    if shape.is_empty:
        return shape
    first, last = (np.array(shape.bounds[::2]) + np.array([1e-6, -1e-6]) - west) // 360
    if first >= last:
        return translate(shape, -360 * first)
    frame, whole = shapely.box(west, -91, west + 360, 91), solid(shape)
    laps = range(int(first), int(last) + 1)
    cut = solid(shapely.union_all([solid(translate(whole, -360 * lap)) & frame for lap in laps]))
    return cut if cut.area else shape
