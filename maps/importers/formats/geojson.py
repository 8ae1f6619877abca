"""GeoJSON: every feature with an area is a region."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from msgspec import Struct

from maps.importers import globe, limits
from maps.importers.files import File
from maps.importers.imported_map import Region, solid
from maps.importers.survey import Survey
from rulesets.kernel.board import PORT
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

_TYPES = ("FeatureCollection", "Feature", "GeometryCollection", "Polygon", "MultiPolygon")
_NAME = re.compile(r"name|^nam|^nom|naam|navn|nimi|nazwa|nazev|title|label|^admin$|^gen$|_?nm$")
_BEST_NAMES = ("name", "name_en", "nom", "nombre", "nome", "title", "label", "admin")
_WATER = ("sea", "ocean", "water", "lake", "sea zone")
Properties = dict[str, Any]


class Feature(Struct):
    shape: shapely.MultiPolygon
    properties: Properties
    id: Any = None


class _Node(Struct):
    type: str = ""
    features: list["_Node | None"] = []
    geometry: "_Node | None" = None
    geometries: list["_Node | None"] = []
    coordinates: Any = None
    properties: Properties | list[Any] | None = None
    id: Any = None


def recognises(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and (first.get("type") in _TYPES or "features" in first)


def features(file: File, document: Any) -> list[Feature]:
    """All of them, with an empty shape for each that has no area."""
    nodes = file.shaped(
        document if isinstance(document, list) else [document], list[_Node], "GeoJSON"
    )
    found = []
    for number, node in enumerate(_leaves(nodes), 1):
        try:
            shape = shapely.MultiPolygon(list(_polygons(node)))
        except (TypeError, ValueError, IndexError, KeyError, OverflowError):
            raise Refusal(
                f"Feature {number} of {file} has coordinates that are no outline."
            ) from None
        properties = node.properties if isinstance(node.properties, dict) else {}
        found.append(Feature(shape, properties, node.id))
    return found


def polygon(rings: list[Any]) -> Iterator[shapely.Polygon]:
    """A ring may be open, or have heights. One with too few corners is a speck."""
    corners = [np.array([corner[:2] for corner in ring], float) for ring in rings if len(ring)]
    if not all(ring.shape[1:] == (2,) and (np.abs(ring) < 1e12).all() for ring in corners):
        raise ValueError("not an outline")
    if corners:
        outline, *holes = (np.resize(ring, (max(len(ring), 4), 2)) for ring in corners)
        yield shapely.Polygon(outline, holes)


def read(file: File, found: list[Feature], y_down: bool = False) -> Survey:
    """Longitudes and latitudes are flattened; other positions are flat already."""
    areas = [feature for feature in found if not feature.shape.is_empty]
    if not areas:
        raise Refusal(f"{file} has no polygons, so it has no regions. Export areas, not lines.")
    limits.check_corners(int(shapely.get_num_coordinates([f.shape for f in areas]).sum()))
    survey = Survey([])
    if skipped := len(found) - len(areas):
        survey.notes.append(f"Left out {count(skipped, 'feature')} with no area.")
    key = _name_key(areas)
    areas = _gathered(areas, key)
    limits.check_regions(len(areas))
    survey.regions = [_region(feature, key) for feature in areas]
    _declare(survey, areas)
    if globe.is_geographic(survey):
        globe.flatten(survey)
    elif not y_down:
        for region in survey.regions:
            region.shape = shapely.transform(region.shape, lambda points: points * (1, -1))
    return survey


def _leaves(nodes: list[_Node] | list[_Node | None]) -> Iterator[_Node]:
    for node in filter(None, nodes):
        if members := node.features or node.geometries:
            yield from _leaves(members)
        elif node.type != "FeatureCollection":
            yield node


def _polygons(node: _Node) -> Iterator[shapely.Polygon]:
    for member in filter(None, (node.geometry, *node.geometries)):
        yield from _polygons(member)
    if node.coordinates and node.type.lower() in ("polygon", "multipolygon"):
        for rings in [node.coordinates] if node.type.lower() == "polygon" else node.coordinates:
            yield from polygon(rings)


def _name_key(found: list[Feature]) -> str | None:
    """The property that tells most features apart in words, with a leaning to the usual ones."""
    values: dict[str, set[str]] = {}
    for feature in found:
        for key, value in feature.properties.items():
            if isinstance(value, str) and any(map(str.isalpha, value)) and "://" not in value:
                values.setdefault(key, set()).add(value)

    def merit(key: str) -> float:
        usual = 1.5 if key.lower() in _BEST_NAMES else 1.2 if _NAME.search(key.lower()) else 0.6
        wordy = sum(not re.search(r"[\d#_]|^[A-Z]{2,3}$", value) for value in values[key])
        return usual * (len(values[key]) + wordy) / 2

    best = max(values, key=merit, default=None)
    is_name = best and (_NAME.search(best.lower()) or len(values[best]) > len(found) / 2)
    return best if is_name else None


def _gathered(found: list[Feature], key: str | None) -> list[Feature]:
    """Named features that are alike in all but shape are the pieces of one region."""
    pieces: dict[object, list[Feature]] = {}
    for number, feature in enumerate(found):
        named = key and feature.properties.get(key)
        pieces.setdefault(repr((feature.id, feature.properties)) if named else number, []).append(
            feature
        )
    if len(pieces) < 2:
        return found
    for first, *rest in pieces.values():
        if rest:
            whole = solid(shapely.union_all([solid(f.shape) for f in (first, *rest)]))
            first.shape = whole if whole.area else first.shape
    return [first for first, *_ in pieces.values()]


def _region(feature: Feature, key: str | None) -> Region:
    said = {name.lower(): str(value).lower() for name, value in feature.properties.items()}

    def says(*flags: str) -> bool:
        return any(said.get(flag) in ("true", "yes", "1") for flag in flags)

    is_sea = says("sea", "water") or any(
        said.get(name) in _WATER for name in ("kind", "type", "terrain", "featurecla")
    )
    name = feature.properties.get(key or "")
    if name is None and isinstance(feature.id, str) and not feature.id.isdigit():
        name = feature.id
    traits = {PORT: "yes"} if says("port") and not is_sea else {}
    return Region(str(name or ""), feature.shape, "sea" if is_sea else "land", traits=traits)


def _declare(survey: Survey, found: list[Feature]) -> None:
    """Trust lists of neighbours, if every feature has one and they name features."""
    lists = [f.properties.get("neighbours", f.properties.get("neighbors")) for f in found]
    if not all(isinstance(listed, list) for listed in lists):
        return
    known = {
        str(alias): number
        for number, (feature, region) in enumerate(zip(found, survey.regions, strict=True))
        for alias in (region.name, feature.id, feature.properties.get("id"))
    }
    claims = [
        (n, known.get(str(other))) for n, listed in enumerate(lists) for other in listed or ()
    ]
    good = [(one, other) for one, other in claims if other is not None]
    if len(good) > 0.8 * len(claims):
        survey.declare(good)
