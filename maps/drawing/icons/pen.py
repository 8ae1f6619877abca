"""Shapes on a square from 0 to 100, y downwards. Join them with `|` and cut them with `-`.

An icon is a silhouette about 8 pixels wide on a phone: keep strokes and gaps at 10 or more.
"""

import numpy as np
import shapely
from shapely import box
from shapely.geometry.base import BaseGeometry

__all__ = ["box", "disc", "polygon", "ring", "star", "stroke"]

Point = tuple[float, float]


def polygon(*corners: Point) -> BaseGeometry:
    return shapely.Polygon(corners)


def disc(x: float, y: float, radius: float) -> BaseGeometry:
    return shapely.Point(x, y).buffer(radius)


def ring(x: float, y: float, radius: float, width: float = 12) -> BaseGeometry:
    return disc(x, y, radius) - disc(x, y, radius - width)


def stroke(*corners: Point, width: float = 12) -> BaseGeometry:
    return shapely.LineString(corners).buffer(width / 2)


def star(x: float, y: float, outer: float, inner: float) -> BaseGeometry:
    angles = np.arange(10) * np.pi / 5
    reach = np.tile((outer, inner), 5)
    return polygon(*zip(x + reach * np.sin(angles), y - reach * np.cos(angles), strict=True))
