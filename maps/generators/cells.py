"""Cutting land into irregular regions, and finding which of them touch."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree, Voronoi
from shapely.geometry.base import BaseGeometry

from rulesets.kernel.board import walk

Points = NDArray[np.float64]


def stream(seed: int, *keys: int) -> np.random.Generator:
    """Random numbers of their own for each part of a map."""
    return np.random.default_rng([seed % 2**128, *keys])


def scatter(land: BaseGeometry, count: int, rng: np.random.Generator, rounds: int = 8) -> Points:
    """Sites spread over the land; more `rounds` make their cells more alike in size."""
    west, north, east, south = land.bounds
    step = (land.area / (count * 40)) ** 0.5
    grid = np.mgrid[west:east:step, north:south:step].reshape(2, -1).T
    grid = grid + rng.uniform(0, step, grid.shape)
    shapely.prepare(land)
    samples = grid[shapely.contains_xy(land, grid[:, 0], grid[:, 1])]
    sites: Points = rng.permutation(samples)[:count]
    for _ in range(rounds):
        nearest = KDTree(sites).query(samples)[1]
        sizes = np.bincount(nearest, minlength=count)[:, None]
        sums = np.column_stack([np.bincount(nearest, axis, count) for axis in samples.T])
        sites = np.where(sizes > 0, sums / np.maximum(sizes, 1), sites)
    return sites


def roughen(lines: Points, rng: np.random.Generator, depth: int, roughness: float) -> Points:
    """Lines (line, corner, xy) with every step halved and pushed aside, `depth` times over."""
    for _ in range(depth):
        steps = np.diff(lines, axis=1)
        aside = steps[..., ::-1] * (1, -1) * rng.uniform(-1, 1, (*steps.shape[:2], 1))
        finer = np.repeat(lines, 2, axis=1)[:, :-1]
        finer[:, 1::2] += steps / 2 + aside * roughness
        lines = finer
    return lines


def carve(
    land: BaseGeometry, sites: Points, rng: np.random.Generator, shortest: float
) -> list[shapely.Polygon] | None:
    """The land as one cell for each site, with wandering borders and corners on whole units.

    Inland borders are stretched to about `shortest`. Scraps cut off by a bay are left out.
    None when two sites end up in one cell, or one in the water: scatter again.
    """
    reach = np.ptp(np.reshape(land.bounds, (2, 2)), axis=0).max()
    guards = sites.mean(axis=0) + 2 * reach * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    diagram = Voronoi(np.vstack([sites, guards]))
    edges = np.array(diagram.ridge_vertices)[(diagram.ridge_points < len(sites)).all(axis=1)]
    lines = _spread(diagram.vertices, edges, shortest)[edges]
    # Long lines reach far out to sea. Bending them as a whole would swing their landward end.
    usual = (land.area / len(sites)) ** 0.5
    lengths = np.hypot(*(lines[:, 1] - lines[:, 0]).T)
    bends = (lengths / usual * 1.5).astype(int) + 2
    fences: list[BaseGeometry] = []
    for count in np.unique(bends):
        corners = np.linspace(lines[bends == count, 0], lines[bends == count, 1], count, axis=1)
        fences.extend(np.asarray(shapely.linestrings(roughen(corners, rng, 3, 0.2))))
    network = shapely.union_all([*fences, land.boundary], grid_size=1)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(network)))
    faces = faces[shapely.contains(land, shapely.point_on_surface(faces))]
    _, found = shapely.STRtree(faces).query(shapely.points(sites), predicate="within")
    return list(faces[found]) if len(set(found)) == len(found) == len(sites) else None


def borders(shapes: Sequence[BaseGeometry], gap: float = 0) -> dict[tuple[int, int], float]:
    """The length of each shared border, by the indexes of its two shapes, lower first.

    Shapes up to `gap` apart count as touching. Those that meet at a corner have a length near 0.
    """
    exact = np.array(shapes, dtype=object)
    grown = shapely.buffer(exact, gap, quad_segs=2) if gap else exact
    pairs = shapely.STRtree(exact).query(grown, predicate="intersects")
    first, second = pairs[:, pairs[0] < pairs[1]]
    lengths = shapely.length(shapely.intersection(shapely.boundary(exact[first]), grown[second]))
    return dict(
        sorted(((int(a), int(b)), float(n)) for a, b, n in zip(first, second, lengths, strict=True))
    )


def neighbours(count: int, pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    touching: list[list[int]] = [[] for _ in range(count)]
    for first, second in pairs:
        touching[first].append(second)
        touching[second].append(first)
    return [sorted(others) for others in touching]


def is_joined(touching: list[list[int]]) -> bool:
    return len(walk([0], touching.__getitem__)) == len(touching)


def _spread(corners: Points, edges: NDArray[np.int_], shortest: float) -> Points:
    """Push apart the ends of short edges, which would leave players unsure what touches what."""
    corners = corners.copy()
    for _ in range(6):
        steps = corners[edges[:, 1]] - corners[edges[:, 0]]
        lengths = np.maximum(np.hypot(*steps.T), 1e-9)[:, None]
        push = steps / lengths * np.maximum(shortest - lengths, 0) / 2
        np.add.at(corners, edges[:, 1], push)
        np.subtract.at(corners, edges[:, 0], push)
    return corners
