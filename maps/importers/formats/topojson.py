"""TopoJSON: features whose outlines are lists of shared arcs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from msgspec import Struct

from maps.importers import limits
from maps.importers.files import File
from maps.importers.formats import geojson
from maps.importers.formats.geojson import Feature
from maps.importers.survey import Survey, choose_layer
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

_SCREEN = 5000
"""Flat positions below this were projected for a screen, on which y runs down."""


class _Geometry(Struct):
    type: str | None = None
    geometries: list["_Geometry"] = []
    arcs: list[Any] = []
    properties: dict[str, Any] | None = None
    id: Any = None

    @property
    def kind(self) -> str:
        return fold(self.type or "")


class _Transform(Struct):
    scale: tuple[float, float]
    translate: tuple[float, float]


class _Topology(Struct):
    objects: dict[str, _Geometry]
    arcs: list[list[list[float | None]]]
    transform: _Transform | None = None


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and document.get("type") == "Topology"


def read(file: File, document: Any, layer: str) -> Survey:
    """Of several objects, the one with the most areas; or all, where each is one area."""
    topology = file.shaped(document, _Topology, "TopoJSON")
    layers = {name: list(_areas(top)) for name, top in topology.objects.items()}
    order = sorted(filter(layers.__getitem__, layers), key=lambda name: -len(layers[name]))
    notes: list[str] = []
    if all(len(layers[name]) == 1 for name in order):
        areas = [layers[name][0] for name in order]
        for name, area in zip(order, areas, strict=True):
            area.properties = area.properties or {"name": name}
    else:
        order = [name for name in order if len(layers[name]) > 1]
        order.sort(key=lambda name: len(layers[name]) > limits.REGIONS)
        chosen = order[choose_layer(order, layer, notes)]
        areas = layers[chosen]
        if (skipped := len(topology.objects[chosen].geometries) - len(areas)) > 0:
            notes.append(f"Left out {count(skipped, 'feature')} with no area.")
    try:
        arcs = _Arcs(topology)
        found = [Feature(arcs.shape(area), area.properties or {}, area.id) for area in areas]
    except (TypeError, ValueError, IndexError, KeyError, OverflowError):
        raise Refusal(f"{file} has an outline whose arcs are damaged or missing.") from None
    reach = np.abs(shapely.get_coordinates([feature.shape for feature in found])).max(initial=0)
    survey = geojson.read(file, found, y_down=reach < _SCREEN)
    survey.notes += notes
    return survey


def _areas(geometry: _Geometry) -> Iterator[_Geometry]:
    if geometry.kind in ("polygon", "multipolygon"):
        yield geometry
    for member in geometry.geometries:
        yield from _areas(member)


class _Arcs:
    def __init__(self, topology: _Topology) -> None:
        self._arcs = [np.array([point[:2] for point in arc], float) for arc in topology.arcs]
        self._corners = 0
        if transform := topology.transform:
            self._arcs = [
                arc.reshape(-1, 2).cumsum(axis=0) * transform.scale + transform.translate
                for arc in self._arcs
            ]

    def shape(self, area: _Geometry) -> shapely.MultiPolygon:
        pieces = [area.arcs] if area.kind == "polygon" else area.arcs
        return shapely.MultiPolygon(
            [piece for rings in pieces for piece in geojson.polygon(list(map(self._ring, rings)))]
        )

    def _ring(self, numbers: list[int]) -> list[list[float]]:
        arcs = [self._arcs[n] if n >= 0 else self._arcs[~n][::-1] for n in map(int, numbers)]
        # A small file can use one long arc very many times.
        self._corners += sum(map(len, arcs))
        limits.check_corners(self._corners)
        return [corner for arc in arcs for corner in arc.tolist()]
