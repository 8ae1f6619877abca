"""Reading Natural Earth's countries from the TopoJSON of the npm package world-atlas."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely

from maps.earth.sketch import Sketch


def countries(path: Path, sketch: Sketch) -> Iterator[tuple[str, shapely.Polygon]]:
    """Each piece of each country, projected."""
    topology = json.loads(path.read_text("utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    west = min(sketch.across)
    for country in topology["objects"]["countries"]["geometries"]:
        pieces = [country["arcs"]] if country["type"] == "Polygon" else country["arcs"]
        for outline, *_ in pieces:
            ring = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in outline])
            # A piece that crosses the date line is laid out whole, east of the map's edge.
            ring[:, 0] = np.unwrap(ring[:, 0], period=360)
            ring[:, 0] += 360 * (sketch.wraps and ring[:, 0].mean() < west)
            ring[:, 0] += 360 * (ring[:, 0].min() < -200)
            shape = shapely.make_valid(shapely.Polygon(sketch.project(ring)), method="structure")
            for part in shapely.get_parts(shape):
                if isinstance(part, shapely.Polygon):
                    yield country["properties"]["name"], part
