"""Regions grown from dots until they meet the lines that are drawn, or each other."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.segmentation import watershed

from maps.importers import rasters
from maps.importers.pictures import claims, walls
from maps.importers.pictures.dots import Dot
from maps.importers.pictures.water import blues
from maps.importers.rasters import Grid

_LARGE_ISLAND, _LARGE_INLAND = 0.6, 0.3
"""From these shares of a usual territory's area, land with no dot stays out of play."""
_ALIKE = 30
"""Colours this close in every channel are taken for one."""
_CORNERS = np.ones((3, 3), bool)


class Grown(NamedTuple):
    grid: Grid
    """Dots are numbered from 1, and after them the areas that have none."""
    spare_is_water: list[bool]
    is_line: Grid
    joined: int
    """How many islands went to the nearest land."""
    unparted: list[tuple[int, int]]
    """Neighbours with no line or change of colour between them."""


def grow(rgb: Grid, dots: list[Dot]) -> Grown:
    return _Growth(rgb, dots).result()


class _Growth:
    def __init__(self, rgb: Grid, dots: list[Dot]) -> None:
        self.rgb, self.count = rgb, len(dots)
        height, width = rgb.shape[:2]
        self.spots = np.array([(dot.y * height, dot.x * width) for dot in dots]).astype(int)
        self.radii = [max(round(dot.radius * width), 2) for dot in dots]
        self.is_sea = np.array([False, *(dot.is_sea for dot in dots)])
        self.spacing = KDTree(self.spots).query(self.spots, 2)[0][:, 1]
        self.usual = float(np.median(self.spacing))
        """About the width of a territory."""
        self.edge, self.texture = walls.edges(rgb)
        self.rough = self._without_lettering(self.edge > self.texture)
        self.room = ndimage.distance_transform_edt(~self.rough).astype(np.float32)
        self.seeds = self._seeds()
        self.relief = np.where(self.rough, self.edge, -self.room)
        inked, lined = walls.ink(rgb, watershed(self.relief, self.seeds), self.seeds > 0)
        self.ink = self._without_lettering(inked) & (self.seeds == 0)
        self.is_outlined = lined > 0.6

    def result(self) -> Grown:
        markers, is_water = self._markers()
        if not self.texture:
            held = claims.find(self.rgb, self.seeds)
            markers = np.where((held > 0) & (self.seeds == 0), held, markers)
        relief = self.relief
        if self.is_outlined:  # A gap in a line is harder to pass than any river or forest.
            closeness = self.usual / 8 - ndimage.distance_transform_edt(~self.ink)
            relief = np.where((closeness > 0) & (self.texture > 0), 256 + closeness, relief)
        grid = watershed(relief, markers, mask=~self.ink | (markers > 0))
        is_line = grid == 0
        grid, spare_is_water, joined = self._settle(*rasters.nearest(grid), is_water)
        return Grown(grid, spare_is_water, is_line, joined, self._unparted(grid))

    def _window(self, dot: int, reach: int) -> tuple[slice, slice]:
        y, x = self.spots[dot]
        return np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]

    def _without_lettering(self, wall: Grid) -> Grid:
        """A name or a symbol under a dot must not pen it in. Dashes further off are borders."""
        marks, total = ndimage.label(wall, _CORNERS)
        is_near = np.zeros(total + 1, bool)
        for dot, spacing in enumerate(self.spacing):
            is_near[marks[self._window(dot, int(spacing / 4))]] = True
        for mark, box in enumerate(ndimage.find_objects(marks), 1):
            if is_near[mark]:
                height, width = marks[box].shape
                is_word = width < self.usual and np.mean(marks[box] == mark) > 0.3
                is_near[mark] = height < self.usual / 3 and (width < self.usual / 3 or is_word)
        bare: Grid = wall & ~is_near[marks]
        return bare

    def _seeds(self) -> Grid:
        """A few clear pixels for each dot, on the side of any line that most of it lies on.

        Astride a coast, its own colour says which side was meant.
        """
        seeds, water = np.zeros(self.rough.shape, np.int32), self._colour_of_water()
        for dot, radius in enumerate(self.radii):
            window = self._window(dot, 3 * radius)
            pieces, total = ndimage.label(~self.rough[window] & (seeds[window] == 0))
            y, x = np.indices(pieces.shape)
            y, x = (
                y + window[0].start - self.spots[dot, 0],
                x + window[1].start - self.spots[dot, 1],
            )
            closeness = np.exp(-2 * (y * y + x * x) / radius**2)
            merit = np.bincount(pieces.ravel(), closeness.ravel(), total + 1)
            merit *= np.minimum(np.bincount(pieces.ravel()), 3 * radius**2)
            merit[0] = 0
            if water is not None:
                is_wet = np.abs(self.rgb[window] - water).max(axis=2) < _ALIKE / 2
                is_astray = is_wet != self.is_sea[dot + 1]
                votes = np.bincount(pieces.ravel(), is_astray.ravel() - 0.5)
                merit = np.where(votes > 0, merit / 50, merit)
            is_own = (pieces == merit.argmax()) & (merit.max() > 0.01)
            if is_own.any():
                near = is_own & (closeness >= closeness[is_own].max() / 8)
                seeds[window][near] = dot + 1
            else:
                seeds[tuple(self.spots[dot])] = dot + 1
        return seeds

    def _colour_of_water(self) -> np.ndarray | None:
        """If the dotted seas have one that the dotted lands have not."""
        under, is_sea = self.rgb[tuple(self.spots.T)], self.is_sea[1:]
        if is_sea.all() or not is_sea.any():
            return None
        water: np.ndarray = np.median(under[is_sea], axis=0)
        is_wet = np.abs(under - water).max(axis=1) < _ALIKE / 2
        return water if is_wet[is_sea].mean() > 0.6 and is_wet[~is_sea].mean() < 0.2 else None

    @cached_property
    def colours(self) -> np.ndarray:
        """What lies under each dot, from 1."""
        return self._mean_colours(self.seeds, self.count + 1)

    def _mean_colours(self, grid: Grid, total: int) -> np.ndarray:
        numbers, pixels = grid[grid > 0], self.rgb[grid > 0]
        sums = [np.bincount(numbers, pixels[:, channel], total) for channel in range(3)]
        means: np.ndarray = (
            np.column_stack(sums) / np.bincount(numbers, None, total).clip(1)[:, None]
        )
        return means

    def _unlikeness(self, colours: np.ndarray, sea: bool) -> np.ndarray:
        """How far each colour is from any that lies under a dot of this kind."""
        known = self.colours[1:][self.is_sea[1:] == sea]
        if not len(known):
            return np.full(len(colours), np.inf)
        distance: np.ndarray = KDTree(known).query(colours, p=np.inf)[0]
        return distance

    def _markers(self) -> tuple[Grid, np.ndarray]:
        """The seeds, and after them each area that no dot should spread into; and which are wet."""
        parted = walls.steps(self.rgb, self.texture) if self.is_outlined else self.rough
        rooms, total = ndimage.label(~(self.ink | parted))
        rooms, total = self._cut_off_leaks(rooms, total)
        area = np.bincount(rooms.ravel(), minlength=total + 1)
        is_bare = area >= 4
        is_bare[[0, *np.unique(rooms[self.seeds > 0])]] = False
        is_water = self._water(rooms, is_bare)
        if self.is_outlined:  # Only lines part land from land: a forest belongs to its country.
            is_afloat = self.is_sea[self.seeds]
            is_ashore, is_wet = (self.seeds > 0) & ~is_afloat, is_water.copy()
            is_wet[rooms[is_afloat]] = True
            is_wet[rooms[is_ashore]] = is_wet[0] = False
            fenced, fences = ndimage.label(~(self.ink | is_wet[rooms]))
            is_reached = np.zeros(fences + 1, bool)
            is_reached[fenced[is_ashore]] = True
            is_bare &= is_water | (np.bincount(rooms[is_reached[fenced]], None, total + 1) == 0)
        numbers = (np.cumsum(is_bare) + self.count) * is_bare
        markers = np.where(self.seeds > 0, self.seeds, numbers[rooms]).astype(np.int32)
        return markers, np.append(self.is_sea, is_water[is_bare])

    def _cut_off_leaks(self, rooms: Grid, total: int) -> tuple[Grid, int]:
        """Where a gap in a coast lets land run out to the edge, each broad sea is another room."""
        rim = np.bincount(rasters.rim(rooms), minlength=total + 1)
        is_leaky = np.zeros(total + 1, bool)
        is_leaky[rooms[self.seeds > 0]] = True
        is_leaky[rooms[self.is_sea[self.seeds]]] = is_leaky[0] = False
        is_leaky &= rim > rim.sum() / 10
        if not is_leaky.any():
            return rooms, total
        halls, count = ndimage.label(
            ndimage.distance_transform_edt(is_leaky[rooms]) > self.usual / 8
        )
        is_strange = self._unlikeness(self._mean_colours(halls, count + 1), sea=False) > _ALIKE
        is_sea = is_strange & (np.bincount(halls.ravel()) > self.usual**2 / 16)
        is_sea |= np.bincount(rasters.rim(halls), minlength=count + 1) > rim.sum() / 3
        is_sea[halls[self.seeds > 0]] = is_sea[0] = False
        return np.where(is_sea[halls], halls + total, rooms), total + count

    def _water(self, rooms: Grid, is_bare: np.ndarray) -> np.ndarray:
        """Rooms in the colour of a dotted sea, or of whatever surrounds the land."""
        colours = self._mean_colours(rooms, len(is_bare))
        from_land, from_sea = self._unlikeness(colours, False), self._unlikeness(colours, True)
        is_water: np.ndarray = is_bare & (from_sea < np.minimum(from_land, _ALIKE))
        if self.is_sea.any():
            return is_water
        area = np.bincount(rooms.ravel(), minlength=len(is_bare)) * is_bare
        inset = min(rooms.shape) // 16
        outside = np.ones(rooms.shape, bool)
        outside[inset:-inset, inset:-inset] = False
        outer = np.bincount(rooms[outside], minlength=len(is_bare)) * is_bare
        is_blue = blues(colours) & (from_land > _ALIKE / 2)
        is_vast = (area > 2 * self.usual**2) & (outer > outside.sum() / 10)
        is_water |= is_vast | (is_blue & (area > self.usual**2 / 2))
        if is_water.any():
            from_sea = KDTree(colours[is_water]).query(colours, p=np.inf)[0]
            is_water |= is_bare & (from_sea < np.minimum(from_land - 4, _ALIKE))
        return is_water

    def _settle(
        self, grid: Grid, half_line: Grid, is_water: np.ndarray
    ) -> tuple[Grid, list[bool], int]:
        """Give away the small areas that have no dot, and number those that stay."""
        total, first = len(is_water), self.count + 1
        area = np.bincount(grid.ravel(), minlength=total)
        usual = float(np.median(area[1:first][~self.is_sea[1:]]))
        colours = self._mean_colours(np.where(self.rough | self.ink, 0, grid), total)
        colours[:first] = self.colours
        beside: list[dict[int, float]] = [{} for _ in range(total)]
        # A corner that lettering has cut off belongs on the side where the ink is thinnest.
        for (one, other), length in rasters.openings(grid, half_line, power=3).items():
            beside[one][other] = beside[other][one] = length
        keyed = self._keyed(colours)
        heir, islands = np.arange(total), []
        for bare in sorted(range(first, total), key=lambda number: area[number]):
            near = beside[bare]
            wet = {n: length for n, length in near.items() if is_water[n]}
            dry = {n: length for n, length in near.items() if not is_water[n]}
            lands = [n for n in dry if n < first]
            large = usual * (_LARGE_INLAND if len(lands) > 1 else _LARGE_ISLAND)
            if not area[bare] or not near:
                continue
            if is_water[bare]:
                if area[bare] > usual or (not wet and area[bare] > usual / 50):
                    continue
                to = max(wet or dry, key=near.__getitem__)
            elif bare in keyed:
                heir[bare] = keyed[bare]
                continue
            elif area[bare] >= large:
                continue
            elif alike := [n for n in dry if np.abs(colours[n] - colours[bare]).max() < _ALIKE]:
                to = max(alike, key=near.__getitem__)
            elif lands or sum(dry.values()) > sum(wet.values()) / 4:
                to = max(near, key=near.__getitem__)
            else:
                islands.append(bare)
                continue
            heir[heir == bare], area[to] = to, area[to] + area[bare]
            for other, length in near.items():
                del beside[other][bare]
                if other != to:
                    beside[to][other] = beside[other][to] = beside[to].get(other, 0) + length
        return self._renumbered(heir[heir][grid], is_water, islands, colours, beside)

    def _renumbered(
        self,
        grid: Grid,
        is_water: np.ndarray,
        islands: list[int],
        colours: np.ndarray,
        beside: list[dict[int, float]],
    ) -> tuple[Grid, list[bool], int]:
        """With each island given to a land, or else to the water round it."""
        total, first = len(is_water), self.count + 1
        adopted = self._adopters(grid, islands, colours)
        heir = np.arange(total)
        for island in islands:
            heir[island] = adopted.get(island) or max(
                beside[island], key=beside[island].__getitem__
            )
        grid = heir[grid]
        stays = np.bincount(grid.ravel(), minlength=total) > 0
        stays[:first] = True
        return (np.cumsum(stays) - 1)[grid], is_water[first:][stays[first:]].tolist(), len(adopted)

    def _keyed(self, colours: np.ndarray) -> dict[int, int]:
        """Where each territory has a colour of its own, the other areas in that colour are its."""
        lands = np.flatnonzero(~self.is_sea)[1:]
        exact = [tuple(colour) for colour in np.rint(colours).tolist()]
        owner = {exact[land]: int(land) for land in lands}
        if self.texture or len(owner) < 0.9 * len(lands):
            return {}
        return {n: owner[exact[n]] for n in range(self.count + 1, len(exact)) if exact[n] in owner}

    def _adopters(self, grid: Grid, islands: list[int], colours: np.ndarray) -> dict[int, int]:
        """The nearest land to each island. A ship or a compass, in no land's colour, is none."""
        if not islands:
            return {}
        is_land = np.zeros(len(colours), bool)
        is_land[: self.count + 1] = ~self.is_sea
        owner, distance = rasters.nearest(np.where(is_land[grid], grid, 0))
        unlike = self._unlikeness(colours, False)
        boxes, adopted = ndimage.find_objects(grid), {}
        for island in islands:
            box = boxes[island - 1]
            gaps = np.where(grid[box] == island, distance[box], np.inf)
            is_plain = np.mean(self.rough[box][grid[box] == island]) < 0.5
            if gaps.min() < 3 * self.usual and (unlike[island] < _ALIKE or is_plain):
                adopted[island] = int(owner[box].flat[gaps.argmin()])
        return adopted

    def _unparted(self, grid: Grid) -> list[tuple[int, int]]:
        drawn = ndimage.maximum_filter(self.rough | self.ink, 7)
        whole, bare = rasters.contacts(grid), rasters.contacts(np.where(drawn, 0, grid))
        return [
            (one, other)
            for (one, other), length in bare.items()
            if one and other <= self.count and length > max(0.7 * whole[one, other], self.usual / 2)
        ]
