"""Water between lands that touch on a map and yet have no border."""

import numpy as np
import shapely

from maps.importers.imported_map import ImportedMap, pair, solid


def part_strangers(imported: ImportedMap) -> None:
    """Cut a channel along every border that is drawn but cannot be crossed."""
    lands, links = [imported.regions[land] for land in imported.lands], imported.links
    shapes = np.array([land.shape for land in lands], dtype=object)
    usual = float(np.median(shapely.area(shapes))) ** 0.5
    width = min(usual / 25, max(imported.size) / 400)
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T.tolist():
        if one < other and pair(lands[one].id, lands[other].id) not in links:
            shared = shapes[one] & shapes[other]
            if shared.length > 3 * width:
                channel = shapely.line_merge(shared) if not shared.area else shared
                for land in (lands[one], lands[other]):
                    rest = land.shape.difference(channel.buffer(width, quad_segs=2), grid_size=1)
                    land.shape = solid(rest) if rest.area > land.shape.area / 2 else land.shape
