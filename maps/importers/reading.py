"""Telling by their content what the files are, and reading the map in them."""

from collections.abc import Iterable
from typing import Any

from maps.importers.assembly import assemble
from maps.importers.files import File, unpack
from maps.importers.formats import (
    azgaar,
    conquest,
    domination,
    geojson,
    margrave,
    paint,
    topojson,
    triplea,
)
from maps.importers.imported_map import ImportedMap
from maps.importers.survey import Survey, choose_layer
from rulesets.kernel.refusal import Refusal

FORMATS = (
    "Margrave reads pictures (PNG, BMP, GIF, JPEG, WebP), GeoJSON, TopoJSON, Azgaar's exports, "
    "TripleA, Conquest and Domination maps, and its own, loose or in a zip."
)
_NEAR_MISSES = {
    b"%PDF": "a PDF. Export the page as a PNG.",
    b"8BPS": "a Photoshop file. Export it as a PNG.",
    b"II*\0": "a TIFF. Save it as a PNG.",
    b"MM\0*": "a TIFF. Save it as a PNG.",
    b"Rar!": "a RAR archive. Send a zip instead.",
    b"7z\xbc\xaf": "a 7z archive. Send a zip instead.",
    b"\0\0\x27\x0a": "a shapefile. Convert it to GeoJSON.",
    b"version https://git-lfs": "only a Git LFS pointer. Download the file itself.",
}
_NEAR_MISSES_IN_TEXT = {
    "<html": "a web page. Download the file itself, not the page that shows it.",
    "|file can be loaded in azgaar": f"a saved world, not an export. {azgaar.HOW}",
    "<svg": "an SVG drawing. Export it as a PNG.",
    "<kml": "KML. Convert it to GeoJSON.",
}


def read(
    sent: Iterable[tuple[str, bytes]], layer: str = "", link_islands: bool = True
) -> ImportedMap:
    """`sent` is each file's name and content. `layer` picks one of several maps in them."""
    files = unpack(sent)
    if not files:
        raise Refusal("That holds no files.")
    survey = _from_lists(files, layer) or _from_json(files, layer) or _from_picture(files, layer)
    return assemble(survey, link_islands)


def _pick(files: list[File], layer: str, notes: list[str]) -> File:
    if len(files) == 1:
        return files[0]
    return files[choose_layer([file.name for file in files], layer, notes)]


def _from_lists(files: list[File], layer: str) -> Survey | None:
    if any(triplea.is_game(file) or triplea.is_polygons(file) for file in files):
        return triplea.read(files, layer)
    if found := [f for f in files if conquest.recognises(f) or domination.recognises(f)]:
        notes: list[str] = []
        file = _pick(found, layer, notes)
        reader = conquest.read if conquest.recognises(file) else domination.read
        survey = reader(file, files)
        survey.notes += notes
        return survey
    return None


def _from_json(files: list[File], layer: str) -> Survey | None:
    documents: dict[File, Any] = {}
    world = cells = None
    for file in files:
        if file.is_json:
            document = file.json()
            if azgaar.recognises(document):
                world = file, document
            elif margrave.recognises(document) or topojson.recognises(document):
                documents[file] = document
            elif geojson.recognises(document):
                features = documents[file] = geojson.features(file, document)
                cells = (file, features) if azgaar.has_cells(features) else cells
    notes: list[str] = []
    if exported := world or cells:
        file, survey = exported[0], azgaar.read(world, cells, layer)
    elif documents:
        file = _pick(sorted(documents, key=lambda f: -_areas(documents[f])), layer, notes)
        survey = _read_document(file, documents[file], layer if len(documents) == 1 else "")
    else:
        return None
    survey.name = survey.name or file.path.stem
    survey.notes += notes
    return survey


def _areas(document: Any) -> float:
    is_features = isinstance(document, list)
    return sum(not feature.shape.is_empty for feature in document) if is_features else 1e9


def _read_document(file: File, document: Any, layer: str) -> Survey:
    if margrave.recognises(document):
        return margrave.read(file, document)
    if topojson.recognises(document):
        return topojson.read(file, document, layer)
    return geojson.read(file, document)


def _from_picture(files: list[File], layer: str) -> Survey:
    if not (pictures := [file for file in files if file.is_picture]):
        raise _not_a_map(files)
    notes: list[str] = []
    if len(pictures) < 50:
        pictures.sort(key=lambda file: -len(file.data()))
    survey = paint.read(_pick(pictures, layer, notes))
    survey.notes += notes
    return survey


def _not_a_map(files: list[File]) -> Refusal:
    for file in files:
        causes = [cause for magic, cause in _NEAR_MISSES.items() if file.head.startswith(magic)]
        causes += [c for sign, c in _NEAR_MISSES_IN_TEXT.items() if sign in file.opening.lower()]
        if causes:
            return Refusal(f"{file} is {causes[0]}")
    if len(files) > 1:
        return Refusal(f"None of those {len(files)} files is a map. {FORMATS}")
    if not files[0].opening:
        return Refusal(f"{files[0]} is empty.")
    return Refusal(f"{files[0]} is not a map, or its start is missing. {FORMATS}")
