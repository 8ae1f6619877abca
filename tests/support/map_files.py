"""One small map, written out in each format that Margrave imports.

A grid of six territories, and an island to the east of Cor:

    Ash  Bel  Cor    Isle
    Dun  Elm  Fen
"""

import io
import json
import zipfile
from itertools import combinations

import pytest

from maps.importers.reading import read
from rulesets.kernel.refusal import Refusal

CELLS = {
    **{name: (n % 3, n // 3) for n, name in enumerate(["Ash", "Bel", "Cor", "Dun", "Elm", "Fen"])},
    "Isle": (4, -1),
}


def grid_borders(cells):
    return {
        frozenset((one, other))
        for one, other in combinations(cells, 2)
        if sum(abs(a - b) for a, b in zip(cells[one], cells[other], strict=True)) == 1
    }


BORDERS = grid_borders(CELLS)


def square(x, y, side=1, inset=0):
    corners = ((inset, inset), (1 - inset, inset), (1 - inset, 1 - inset), (inset, 1 - inset))
    return [[(x + dx) * side, (y + dy) * side] for dx, dy in (*corners, corners[0])]


def feature(name, *rings, **properties):
    geometry = {"type": "Polygon", "coordinates": rings}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def collection(features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def geojson(cells=CELLS, **shape):
    """North is up."""
    return collection([feature(name, square(x, -y, **shape)) for name, (x, y) in cells.items()])


def topojson(cells=CELLS):
    arcs = [[[x, -y], [1, 0], [0, 1], [-1, 0], [0, -1]] for x, y in cells.values()]
    areas = [
        {"type": "Polygon", "arcs": [[~n if n % 2 else n]], "properties": {"name": name}}
        for n, name in enumerate(cells)
    ]
    objects = {
        "outline": {"type": "Polygon", "arcs": [[0]]},
        "lands": {"type": "GeometryCollection", "geometries": areas},
    }
    transform = {"scale": [2, 2], "translate": [10, 20]}
    topology = {"type": "Topology", "objects": objects, "arcs": arcs, "transform": transform}
    return json.dumps(topology).encode()


def near(name, cells):
    return [other for other in cells if frozenset((name, other)) in grid_borders(cells)]


def conquest(cells=CELLS):
    lines = [
        ",".join([name, str(x * 50 + 75), str(y * 50 + 125), "Main", *near(name, cells)])
        for name, (x, y) in cells.items()
    ]
    head = "[Map]\nimage=maps\\grid.bmp\n\n[Continents]\nMain=3\n\n[Territories]\n"
    return (head + "\n".join(lines) + "\n").encode()


def domination(cells=CELLS):
    numbers = {name: str(number) for number, name in enumerate(cells, 1)}
    countries = [f"{numbers[n]} {n} 1 {x * 50 + 75} {y * 50 + 125}" for n, (x, y) in cells.items()]
    borders = [" ".join(numbers[n] for n in (name, *near(name, cells))) for name in cells]
    head = ["; A comment", "name Grid", "[files]", "map grid_map.gif", "[continents]", "Main 3 red"]
    return "\n".join([*head, "[countries]", *countries, "[borders]", *borders, ""]).encode()


def triplea_game(cells=CELLS, seas=(), more=""):
    places = [f'<territory name="{n}" water="{str(n in seas).lower()}"/>' for n in cells]
    links = [f'<connection t1="{a}" t2="{b}"/>' for a in cells for b in near(a, cells)]
    head = '<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n<game><info name="Grid"/>'
    return "\n".join([head, "<map>", *places, *links, f"</map>{more}</game>"]).encode()


def triplea_polygons(cells=CELLS):
    def outline(x, y):
        return " ".join(f"({a:.0f},{b:.0f})" for a, b in square(x, y, 100, 0.01)[:4])

    return "".join(f"{name}  <  {outline(*at)} > \n" for name, at in cells.items()).encode()


def azgaar(cells=CELLS):
    """Each province is one cell. Then come a cell of no province, and one of sea."""
    spots = [*cells.values(), (-1, 0), (-2, 0)]
    pack = {
        "cells": [
            {
                "i": i,
                "v": list(range(4 * i, 4 * i + 4)),
                "c": [j for j, (a, b) in enumerate(spots) if abs(a - x) + abs(b - y) == 1],
                "h": 5 if x == -2 else 30,
                "province": (i + 1) * (i < len(cells)),
                "state": 1 + y % 2,
            }
            for i, (x, y) in enumerate(spots)
        ],
        "vertices": [{"p": corner} for x, y in spots for corner in square(x, y, 40)[:4]],
        "provinces": [0, *({"i": i, "name": name} for i, name in enumerate(cells, 1))],
        "states": [{"i": i, "name": name} for i, name in enumerate(["None", "North", "South"])],
        "burgs": [{}, {"i": 1, "cell": 1, "port": 1}, {"i": 2, "cell": 0, "port": 0}],
    }
    info = {"description": "Azgaar's Fantasy Map Generator output", "mapName": "Grid"}
    return json.dumps({"info": info, "pack": pack}).encode()


def own(cells=CELLS):
    places = [{"name": name, "shape": [[square(*at)]]} for name, at in cells.items()]
    return json.dumps({"margrave_map": 1, "name": "Grid", "places": places}).encode()


FORMATS = {
    "geojson": lambda cells=CELLS: [geojson(cells)],
    "topojson": lambda cells=CELLS: [topojson(cells)],
    "conquest": lambda cells=CELLS: [conquest(cells)],
    "domination": lambda cells=CELLS: [domination(cells)],
    "triplea": lambda cells=CELLS: [triplea_game(cells), triplea_polygons(cells)],
    "azgaar": lambda cells=CELLS: [azgaar(cells)],
    "own": lambda cells=CELLS: [own(cells)],
}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return archive.getvalue()


def chart_of(*contents, **options):
    """The files' names give nothing away."""
    return read([(f"file{n}.dat", data) for n, data in enumerate(contents)], **options)


def refusal(*contents, **options):
    with pytest.raises(Refusal) as refused:
        chart_of(*contents, **options)
    return str(refused.value)


def named(imported, links):
    return {frozenset(imported.regions[end].name for end in link) for link in links}


def region(imported, name):
    (found,) = (each for each in imported.regions.values() if each.name == name)
    return found
