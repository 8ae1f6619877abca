"""Telling by their content what the files are, and reading the map in them."""

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Any

from maps.importers import limits
from maps.importers.assembly import assemble
from maps.importers.files import File, unpack
from maps.importers.formats import (
    azgaar,
    conquest,
    domination,
    dotted,
    geojson,
    margrave,
    paint,
    svg,
    topojson,
    triplea,
)
from maps.importers.imported_map import PROBABLY_WRONG, ImportedMap
from maps.importers.pictures import dots, keys
from maps.importers.survey import Hints, Survey, choose_layer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import listing

FORMATS = (
    "Margrave reads pictures (PNG, BMP, GIF, JPEG, WebP), SVG, GeoJSON, TopoJSON, Azgaar's "
    "exports, TripleA, Conquest and Domination maps, and its own, loose or in a zip."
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
    "<kml": "KML. Convert it to GeoJSON.",
}


def read(
    sent: Iterable[tuple[str, bytes]],
    layer: str = "",
    link_islands: bool = True,
    hints: Hints | None = None,
) -> ImportedMap:
    """`sent` is each file's name and content. `layer` picks one of several maps in them."""
    return read_files(unpack(sent), layer, link_islands, hints or Hints())


def read_files(files: list[File], layer: str, link_islands: bool, hints: Hints) -> ImportedMap:
    if not files:
        raise Refusal("That holds no files.")
    if hints.expect:
        limits.check_regions(hints.expect)
    if hints.dots:
        survey = _from_dots(files, layer, hints.dots)
    else:
        survey = (
            _from_lists(files, layer)
            or _from_json(files, layer)
            or _from_drawing(files, layer)
            or _from_picture(files, layer, hints)
        )
    counts = len(survey.regions), sum(region.kind == "land" for region in survey.regions)
    if hints.expect not in (0, survey.expected, *counts):
        missed = f"you expected {hints.expect} territories, and it gave {counts[1]}"
        survey.notes.insert(0, f"{PROBABLY_WRONG}: {missed}.")
    if hints.water is not None and not survey.source:
        survey.notes.append("The colour of water was not used: these files say what is sea.")
    if unused := [file.name for file in files if file not in survey.sources]:
        survey.notes.append(f"Not used: {listing(unused, most=6)}.")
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
        survey.sources.append(file)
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
        survey.sources += [each[0] for each in (world, cells) if each]
    elif documents:
        file = _pick(sorted(documents, key=lambda f: -_areas(documents[f])), layer, notes)
        survey = _read_document(file, documents[file], layer if len(documents) == 1 else "")
    else:
        return None
    survey.name = survey.name or file.path.stem
    survey.sources.append(file)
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


def _from_drawing(files: list[File], layer: str) -> Survey | None:
    if not (drawings := [file for file in files if svg.recognises(file)]):
        return None
    notes: list[str] = []
    survey = svg.read(_pick(drawings, layer, notes), layer if len(drawings) == 1 else "")
    survey.notes += notes
    return survey


def _from_picture(files: list[File], layer: str, hints: Hints) -> Survey:
    if not (pictures := [file for file in files if file.is_picture]):
        raise _not_a_map(files)
    if len(pictures) == 2 and not layer and (pair := dots.original_and_copy(*pictures)):
        survey = dotted.read(*pair)
        survey.notes.append(f"Took {pair[1]} for a copy of {pair[0]} with dots on it.")
        return survey
    notes: list[str] = []
    if len(pictures) < 50:
        pictures.sort(key=lambda file: -len(file.data()))
    survey = paint.read(_pick(pictures, layer, notes), hints, keys.find(files))
    survey.notes += notes
    return survey


def _from_dots(files: list[File], layer: str, sent: tuple[str, bytes]) -> Survey:
    limits.check_upload(len(sent[1]))
    copy = File(sent[0], partial(BytesIO, sent[1]))
    pictures = [file for file in files if file.is_picture]
    if not pictures or not copy.is_picture:
        raise Refusal(
            "Dots need two pictures (PNG, BMP, GIF, JPEG or WebP): the map as it is, and a copy "
            "with a dot in each territory."
        )
    notes: list[str] = []
    picture = _pick(pictures, layer, notes)
    if dots.original_and_copy(picture, copy) == (copy, picture):
        picture, copy = copy, picture
        notes.append(f"The dots are on {copy}, so {picture} was taken for the map.")
    survey = dotted.read(picture, copy)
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
