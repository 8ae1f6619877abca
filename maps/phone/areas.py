"""Dividing more places than a menu holds into areas that lie together on the map."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import TypeVar

import numpy as np

from maps.phone.camera import Point

T = TypeVar("T")
_USUAL = 12
"""Places in an area: fewer than a menu holds, so that their numbers have room."""
_MAX_AREAS = 9
_ROUNDINGS = 8


def divide(points: Mapping[T, Point], groups: Mapping[T, str], most: int) -> list[list[T]]:
    """By continent or planet where there are such, and else by halving. An area of more than
    `most` can be divided again."""
    grouped = defaultdict(list)
    for item in points:
        grouped[groups.get(item, "")].append(item)
    if "" not in grouped and 1 < len(grouped) <= most:
        return list(grouped.values())
    parts = _halved(list(points), points, min(max(2, ceil(len(points) / _USUAL)), _MAX_AREAS))
    return _rounded(parts, points, max(most, *map(len, parts)))


def _rounded(parts: list[list[T]], points: Mapping[T, Point], most: int) -> list[list[T]]:
    """Halving cuts strips across oceans, so each place then goes to the nearest area's middle."""
    items = [item for part in parts for item in part]
    spots = np.array([complex(*points[item]) for item in items])
    area = np.repeat(range(len(parts)), [len(part) for part in parts])
    for _ in range(_ROUNDINGS):
        middles = np.array([spots[area == number].mean() for number in np.unique(area)])
        nearest = abs(spots[:, None] - middles).argmin(axis=1)
        if np.bincount(nearest).max() > most:
            break
        area = nearest
    return [[items[i] for i in np.flatnonzero(area == number)] for number in np.unique(area)]


def _halved(items: Sequence[T], points: Mapping[T, Point], parts: int) -> list[list[T]]:
    if parts == 1:
        return [list(items)]
    xs, ys = zip(*(points[item] for item in items), strict=True)
    axis = int(max(ys) - min(ys) > max(xs) - min(xs))
    ordered = sorted(items, key=lambda item: (points[item][axis], points[item]))
    cut = len(items) * (parts // 2) // parts
    return _halved(ordered[:cut], points, parts // 2) + _halved(
        ordered[cut:], points, parts - parts // 2
    )
