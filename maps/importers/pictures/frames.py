"""The frame that is drawn round a picture, which is no part of its map."""

import numpy as np

from maps.importers.pictures.patches import Patches

_DEEPEST = 0.07
"""As a share of the picture's shorter side."""


def find(found: Patches) -> np.ndarray:
    """Narrow patches that keep to the edge, if together they run all the way round."""
    depth = int(min(found.grid.shape) * _DEEPEST)
    is_marginal = np.ones(len(found.paint), bool)
    is_marginal[found.grid[depth : len(found.grid) - depth, depth : -depth or None]] = False
    inner = found.is_fill & ~is_marginal & (found.area >= 12)
    if not inner.any():
        return np.zeros_like(is_marginal)
    thickness, weight = found.thickness[inner], np.sqrt(found.area[inner])
    usual = np.quantile(thickness, 0.4, weights=weight, method="inverted_cdf")
    is_frame: np.ndarray = is_marginal & (found.thickness < 0.4 * usual)
    rims = (found.on_rim(inset) for inset in range(0, depth, max(depth // 16, 1)))
    is_ringed = any(rim[is_frame & found.is_fill].sum() > 0.4 * rim.sum() for rim in rims)
    return is_frame if is_ringed else np.zeros_like(is_frame)
