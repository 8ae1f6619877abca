"""Sea lanes: thin lines, dashed or not, that are drawn across open water from shore to shore."""

from itertools import combinations

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from maps.importers import rasters
from maps.importers.rasters import Grid
from maps.importers.survey import Link

_CONTRAST = 50


def find(picture: Image.Image, land: Grid, is_open: Grid) -> tuple[set[Link], set[Link]]:
    """The links that are plainly drawn, and those that may be. `land` is numbered from 1."""
    side = max(land.shape)
    gap, stroke = max(side // 130, 4), max(side // 200, 5)
    owner, offshore = rasters.nearest(land)
    is_open = is_open & (offshore > 3)
    if not is_open.any():
        return set(), set()
    grey = np.asarray(picture.convert("L"))
    grey = np.where(is_open, grey, np.uint8(np.median(grey[is_open])))
    contrast = np.maximum(ndimage.black_tophat(grey, stroke), ndimage.white_tophat(grey, stroke))
    marks = (contrast > _CONTRAST) & is_open
    traces = ndimage.maximum_filter(contrast > _CONTRAST / 2, 3)
    lanes, _ = ndimage.label(ndimage.maximum_filter(marks, 2 * gap + 1))
    sure: set[Link] = set()
    unsure: set[Link] = set()
    for number, box in enumerate(ndimage.find_objects(lanes), 1):
        own = marks[box] & (lanes[box] == number)
        points, distances, lands = np.argwhere(own), offshore[box][own], owner[box][own]
        landings = {
            int(n) - 1: points[np.where(lands == n, distances, np.inf).argmin()]
            for n in np.unique(lands[distances < 2 * gap + 3])
        }
        if len(landings) < 2 or len(landings) > 12 or distances.max() < gap:
            continue
        tree = KDTree(points)
        for (one, start), (other, end) in combinations(landings.items(), 2):
            length = float(np.hypot(*(end - start)))
            is_straight = tree.query(np.linspace(start, end, 20))[0].max() <= gap
            is_alone = len(landings) == 2 and len(points) < 2 * stroke * length
            # An unbroken line that is level or upright is more often part of a grid.
            along = tuple(np.rint(np.linspace(start, end, 60)).astype(int).T)
            is_ruled = np.abs(end - start).min() <= 2 + length / 50
            is_ruled = is_ruled and traces[box][along].mean() > 0.9
            # Two pointers that meet out at sea go much further than the shores are apart.
            if length > max(2 * gap, distances.max()):
                (sure if (is_straight or is_alone) and not is_ruled else unsure).add((one, other))
    return sure, {link for link in unsure if not {*link} <= {end for ends in sure for end in ends}}
