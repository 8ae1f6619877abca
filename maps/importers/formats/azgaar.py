"""Azgaar's Fantasy Map Generator: its cells, merged into provinces or states."""

from typing import Any

import shapely
from msgspec import Struct

from maps.importers import limits
from maps.importers.files import File
from maps.importers.formats import geojson
from maps.importers.formats.geojson import Feature
from maps.importers.imported_map import Region, solid
from maps.importers.survey import Survey, choose_layer, link
from rulesets.kernel.board import PORT
from rulesets.kernel.refusal import Refusal

HOW = "In Azgaar's generator choose Export, then the full JSON."
_SEA_LEVEL = 20
_WHAT = "Azgaar JSON"


class _Cell(Struct):
    i: int
    c: list[int] = []
    """Its neighbours."""
    v: list[int] = []
    h: float = _SEA_LEVEL
    province: int | None = 0
    state: int | None = 0


class _Vertex(Struct):
    p: tuple[float, float]


class _Entry(Struct):
    """A province, a state or a town."""

    i: int = 0
    name: str | None = ""
    removed: bool | None = False
    cell: int = -1
    port: int | bool | None = 0


class _Pack(Struct):
    cells: list[_Cell] = []
    vertices: list[_Vertex] = []
    provinces: list[_Entry | int | None] = []
    states: list[_Entry | int | None] = []
    burgs: list[_Entry | int | None] = []


def recognises(document: Any) -> bool:
    if not isinstance(document, dict) or "info" not in document:
        return False
    return "pack" in document or "azgaar" in str(document["info"]).lower()


def has_cells(found: list[Feature]) -> bool:
    wanted = {"id", "height", "state", "province", "neighbors"}
    return bool(found) and all(wanted <= feature.properties.keys() for feature in found)


def read(
    whole: tuple[File, Any] | None, cells: tuple[File, list[Feature]] | None, layer: str
) -> Survey:
    """The JSON has names and ports, and the GeoJSON of cells has outlines. Either may do."""
    pack, name = _Pack(), ""
    if whole:
        file, document = whole
        # Older versions, and the export of cells alone, keep the same lists under `cells`.
        lists = [document.get(key) for key in ("pack", "cells")]
        found = {k: v for part in lists if isinstance(part, dict) for k, v in part.items()}
        pack = file.shaped({"vertices": document.get("vertices", [])} | found, _Pack, _WHAT)
        name = (
            str(document["info"].get("mapName", "")) if isinstance(document["info"], dict) else ""
        )
    if whole and pack.cells and pack.vertices:
        shapes = _outlines(whole[0], pack)
    elif cells:
        shapes = _from_features(*cells, pack)
    else:
        raise Refusal(f"That export has no outlines of cells. {HOW} Or add the GeoJSON of cells.")
    survey = _merged(pack, shapes, layer)
    survey.name = name
    return survey


def _outlines(file: File, pack: _Pack) -> list[shapely.MultiPolygon]:
    limits.check_corners(sum(len(cell.v) for cell in pack.cells))
    try:
        rings = ([pack.vertices[v].p for v in cell.v] for cell in pack.cells)
        return [shapely.MultiPolygon(list(geojson.polygon([ring]))) for ring in rings]
    except (IndexError, ValueError):
        raise Refusal(f"{file} has a cell whose corners are missing. {HOW}") from None


def _from_features(file: File, found: list[Feature], pack: _Pack) -> list[shapely.MultiPolygon]:
    """Its degrees are only the generator's own flat positions, scaled."""
    pack.cells = []
    for said in (feature.properties for feature in found):
        is_water = said.get("type") in ("ocean", "lake") or str(said["height"]).startswith("-")
        cell = said | {"i": said["id"], "c": said["neighbors"], "h": _SEA_LEVEL - is_water}
        pack.cells.append(file.shaped(cell, _Cell, "Azgaar GeoJSON"))
    return [shapely.transform(feature.shape, lambda points: points * (1, -1)) for feature in found]


def _merged(pack: _Pack, shapes: list[shapely.MultiPolygon], layer: str) -> Survey:
    survey = Survey([], wraps=False)
    land = {
        cell.i: (cell, solid(shape))
        for cell, shape in zip(pack.cells, shapes, strict=True)
        if cell.h >= _SEA_LEVEL and solid(shape).area
    }
    layers = {
        "provinces": ({i: cell.province for i, (cell, _) in land.items()}, pack.provinces),
        "states": ({i: cell.state for i, (cell, _) in land.items()}, pack.states),
    }
    usable = [name for name, (owners, _) in layers.items() if len({*owners.values()} - {0}) > 1]
    if not usable:
        raise Refusal("This world has no provinces or states. Generate some, and export it again.")
    chosen = usable[choose_layer(usable, layer, survey.notes)]
    owners, listed = layers[chosen]
    entries = {entry.i: entry for entry in listed if isinstance(entry, _Entry)}
    members: dict[int, list[shapely.MultiPolygon]] = {}
    for i, owner in owners.items():
        gone = not owner or entries.get(owner, _Entry()).removed
        members.setdefault(0 if gone else owner or 0, []).append(land[i][1])
    if wilds := members.pop(0, None):
        survey.wilds = shapely.union_all(wilds)
        survey.notes.append(f"Land outside all {chosen} is drawn, but is out of play.")
    limits.check_regions(len(members))
    ports = {
        owners.get(town.cell)
        for town in pack.burgs
        if isinstance(town, _Entry) and town.port and not town.removed
    }
    for owner in sorted(members):
        name, shape = entries.get(owner, _Entry()).name or "", shapely.union_all(members[owner])
        survey.regions.append(Region(name, shape, traits={PORT: "yes"} if owner in ports else {}))
    numbers = {owner: number for number, owner in enumerate(sorted(members))}
    region_of = {i: numbers[owner] for i, owner in owners.items() if owner in numbers}
    survey.borders = {
        link(region, region_of[other])
        for i, region in region_of.items()
        for other in land[i][0].c
        if region_of.get(other, region) != region
    }
    return survey
