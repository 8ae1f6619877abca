"""On a flat picture a dot holds all of its patch, with what a name or a road has cut off it."""

import numpy as np
from PIL import Image

from maps.importers.pictures import partings, patches
from maps.importers.rasters import Grid

_LARGEST = 3
"""Times a usual dotted patch. Anything larger may have leaked through a gap in its outline."""


def find(rgb: Grid, seeds: Grid) -> Grid:
    """For each pixel, the dot among `seeds` that is sure to hold it, or 0."""
    image = Image.fromarray(rgb).convert("RGBA")
    cut, claims = patches.find(image), np.zeros_like(seeds)
    if cut.noisy:
        return claims
    parted, is_seed = partings.find(cut, image), seeds > 0
    # The fuller joining comes last, and counts only where it leaves a patch with a single dot.
    for pairs in (parted.by_names, parted.by_names + parted.by_other_ink):
        found = partings.joined(cut, pairs)
        patch, dot = np.unique([found.grid[is_seed], seeds[is_seed]], axis=1)
        is_broad = found.is_fill[patch] & (found.thickness[patch] > 3)
        if not is_broad.any():
            continue
        patch, dot = patch[is_broad], dot[is_broad]
        is_sure = (np.bincount(patch)[patch] == 1) & (np.bincount(dot)[dot] == 1)
        is_sure &= found.area[patch] < _LARGEST * np.median(found.area[patch])
        holder = np.zeros(len(found.paint), seeds.dtype)
        holder[patch[is_sure]] = dot[is_sure]
        held = holder[found.grid]
        claims = np.where(held > 0, held, claims)
        if not parted.by_other_ink:
            break
    return claims
