"""Separate worlds in space, each one continent of regions on a globe."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from maps.atlas import Atlas, Globe, Group, Shape, pack
from maps.generators import cells
from maps.generators.naming import Namer
from rulesets.kernel.board import Board, Place

INITIALS = "ABCDEFGHJKLMNPRSTUVWZ"
"""A planet's initial starts the ids of its regions. None looks like a digit."""
REGIONS = range(8, 41)
RADIUS = 1000
SHORTEST_BORDER = 0.27
"""As a share of the width of a usual region."""
NARROWEST_STRAIT = 25
_FAR_REGIONS = 3
_PITCH = 2200
_MARGIN = 130
_ROWS = "1 2 21 22 32 33 232 323 333 343 434 444 3433 4343 4344 4444 4544 5454 5455 5555 44544"
"""For each number of planets from 1, how many stand in each row."""


class _World(NamedTuple):
    regions: list[shapely.Polygon]
    neighbours: list[list[int]]


def generate(seed: int, planets: int, regions: int) -> Atlas:
    if not 1 <= planets <= len(INITIALS):
        raise ValueError(f"A map holds 1 to {len(INITIALS)} planets, not {planets}.")
    if regions not in REGIONS:
        raise ValueError(f"A planet holds {REGIONS[0]} to {REGIONS[-1]} regions, not {regions}.")
    namer = Namer(seed)
    centres, size, drop = _arrange(planets)
    places: dict[str, Place] = {}
    shapes: dict[str, Shape] = {}
    groups: dict[str, Group] = {}
    for number, (x, y) in enumerate(centres):
        planet = namer.name(INITIALS[number])
        groups[planet] = Group((x, y + RADIUS + drop), Globe((x, y), RADIUS, number))
        world = _world(cells.stream(seed, number), regions)
        ids = [f"{INITIALS[number]}{index + 1}" for index in range(regions)]
        for place, region, others in zip(ids, *world, strict=True):
            at = round(region.centroid.x), round(region.centroid.y)
            touching = tuple(ids[other] for other in others)
            places[place] = Place(place, namer.name(), touching, group=planet, at=at)
            shapes[place] = pack(shapely.Polygon(np.add(region.exterior.coords, (x, y))))
    return Atlas(Board(places), size, shapes, groups, theme="space")


def _arrange(planets: int) -> tuple[list[tuple[int, int]], tuple[int, int], int]:
    """Each planet's centre, the size of the map, and how far under a planet its name goes."""
    rows = [int(length) for length in _ROWS.split()[planets - 1]]
    across = max(rows)
    # Rows of one or two are spread out, or the picture would be taller than it is wide.
    pitch = _PITCH if across > 2 else 2650 if planets > 2 else 2300
    width = max(3200, across * pitch + _MARGIN)
    caption = min(width // 21, 420)
    centres: list[tuple[int, int]] = []
    y = RADIUS + _MARGIN
    for row, length in enumerate(rows):
        if row:
            nested = (length - rows[row - 1]) % 2
            y += 2 * RADIUS + (caption + 70 if not nested else caption // 2 if across > 2 else -130)
        centres += [(width // 2 + (2 * n + 1 - length) * pitch // 2, y) for n in range(length)]
    return centres, (width, y + RADIUS + caption + 50), caption // 2 + 20


def _world(rng: np.random.Generator, regions: int) -> _World:
    return next(world for world in _drafts(rng, regions) if _is_fair(world))


def _drafts(rng: np.random.Generator, regions: int) -> Iterator[_World]:
    """Worlds with no cramped region, whose borders are all long enough to see."""
    # Without a sea among them, so few regions would nearly all touch the middle one.
    seas = 1 if regions < 10 else regions // 13
    total = regions + seas
    while True:
        land = _continent(rng)
        if not land.is_valid:
            continue
        usual = (land.area / total) ** 0.5
        carved = cells.carve(land, cells.scatter(land, total, rng, rounds=12), rng, 0.4 * usual)
        if carved is None:
            continue
        carved.sort(key=lambda cell: (cell.centroid.y // usual, cell.centroid.x))
        lengths = cells.borders(carved)
        flaws = {min(pair) for pair, length in lengths.items() if length < SHORTEST_BORDER * usual}
        flaws |= {n for n, cell in enumerate(carved) if cell.area < 0.62 * usual**2}
        close = shapely.STRtree(carved).query(carved, "dwithin", NARROWEST_STRAIT).T.tolist()
        flaws |= {a for a, b in close if a < b and (a, b) not in lengths}
        if len(flaws) > seas:
            continue
        sound = [n for n in rng.permutation(total).tolist() if n not in flaws]
        for first in range(total if len(flaws) < seas else 1):
            kept = sorted(np.roll(sound, first)[:regions].tolist())
            pairs = [(kept.index(a), kept.index(b)) for a, b in lengths if a in kept and b in kept]
            yield _World([carved[n] for n in kept], cells.neighbours(regions, pairs))


def _continent(rng: np.random.Generator) -> shapely.Polygon:
    """A ragged coast that keeps inside the globe, and clear of the ice at its poles."""
    capes = 26
    angles = (np.arange(capes) + rng.uniform(-0.25, 0.25, capes)) * 2 * np.pi / capes
    reach = rng.uniform(0.84, 1.02, capes)
    bays = (rng.integers(capes) + np.arange(4) * capes // 4 + rng.integers(0, 3, 4)) % capes
    reach[bays] = rng.uniform(0.6, 0.78, 4)
    corners = np.column_stack([np.cos(angles), np.sin(angles) * 0.93]) * reach[:, None]
    coast = cells.roughen(np.vstack([corners, corners[:1]])[None], rng, 3, 0.24)[0]
    out = np.hypot(*coast.T)[:, None]
    squeezed = np.minimum(out, 0.86 + 0.1 * np.tanh((out - 0.86) / 0.1) + np.maximum(0.86 - out, 0))
    return shapely.Polygon(coast / out * squeezed * RADIUS)


def _is_fair(world: _World) -> bool:
    """In one piece, well knit, with no dead end, and with somewhere to land far from anywhere."""
    total, degrees = len(world.regions), [len(others) for others in world.neighbours]
    return (
        min(degrees) >= 2
        and max(degrees) <= total - 1 - _FAR_REGIONS
        and sum(degrees) / 2 >= 2.4 * total - 8.5
        and cells.is_joined(world.neighbours)
    )
