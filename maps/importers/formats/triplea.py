"""TripleA: a game's XML for territories and connections, and `polygons.txt` for their shapes."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from maps.generators import cells
from maps.importers import assembly, limits, plots, touching
from maps.importers.files import File
from maps.importers.formats import geojson
from maps.importers.imported_map import Region, solid
from maps.importers.survey import Survey, choose_layer, link
from rulesets.kernel.board import CANAL
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

_POINT = r"\(\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*\)"
_POLYGONS = re.compile(rf"[^<>\r\n]{{1,200}}<\s*{_POINT}")
_CENTRE = re.compile(rf"([^<>\r\n]{{1,200}}?)\s{_POINT}[ \t]*(?:[\r\n]|$)")
_SEA = re.compile(r"\b(sea ?zone|sz|ocean)(\b|\d)|\bsea$", re.I)
_IMPASSABLE = ("isimpassable", "isimpassible")
_CRACK = 2
"""Pixels. Outlines stop at the drawn line between two territories."""


class _Outlines(NamedTuple):
    name: str
    pieces: list[shapely.Polygon]


def is_game(file: File) -> bool:
    return file.opening.startswith("<") and bool(re.search(r"<game[\s>]", file.opening))


def is_polygons(file: File) -> bool:
    return bool(_POLYGONS.match(file.opening))


def read(files: list[File], layer: str) -> Survey:
    drawn = sorted(filter(is_polygons, files), key=lambda file: file.name != "polygons.txt")
    outlines = _outlines(drawn[0]) if drawn else {}
    if games := sorted(filter(is_game, files), key=lambda file: (len(file.name), file.name)):
        notes: list[str] = []
        game = games[choose_layer([file.path.stem for file in games], layer, notes)]
        survey, impassable = _declared(game)
        survey.notes += notes
    else:
        impassable = set()
        names = [outline.name for outline in outlines.values()]
        survey = Survey([Region(n, kind="sea" if _SEA.search(n) else "land") for n in names])
        survey.lacks("the game's XML", "seas and borders are guessed")
    if outlines:
        _shape(survey, outlines, drawn[0])
        survey.sources.append(drawn[0])
    elif len(survey.regions) > 1:
        centres = _centres(files, survey)
        survey.lacks("polygons.txt")
        plots.draw(survey, [centres.get(clean(region.name)) for region in survey.regions])
    survey.set_aside(impassable)
    return survey


def _declared(file: File) -> tuple[Survey, set[int]]:
    """With the territories that nobody may enter."""
    game = file.xml()
    regions: dict[str, Region] = {}
    for territory in game.iterfind("map/territory"):
        name, is_sea = territory.get("name", ""), territory.get("water", "").lower() == "true"
        regions[clean(name)] = Region(name, kind="sea" if is_sea else "land")
    if not regions:
        raise Refusal(f"{file} lists no territories.")
    limits.check_regions(len(regions))
    numbers = {name: number for number, name in enumerate(regions)}
    pairs = [
        [clean(c.get(end, "")) for end in ("t1", "t2")] for c in game.iterfind("map/connection")
    ]
    borders = {
        link(numbers[a], numbers[b]) for a, b in pairs if a != b and {a, b} <= numbers.keys()
    }
    info = game.find("info")
    title = "" if info is None else info.get("name", "")
    survey = Survey(list(regions.values()), borders or None, title)
    unknown = {name for ends in pairs for name in ends} - numbers.keys()
    survey.note("Connections to unlisted territories were left out", sorted(unknown))
    if any(game.find(part) is not None for part in ("unitList", "playerList", "initialize")):
        survey.notes.append(f"The units, owners and rules in {file} are not used.")
    assembly.number(survey.regions)
    impassable = {
        name
        for name, options in _attachments(game)
        if name in regions and any(options.get(word, "").lower() == "true" for word in _IMPASSABLE)
    }
    _dig_canals(game, {name: region for name, region in regions.items() if name not in impassable})
    survey.sources.append(file)
    return survey, {numbers[name] for name in impassable}


def _attachments(game: Element) -> Iterator[tuple[str, dict[str, str]]]:
    """Older games spell it `attatchment`, and capitalise options as they please."""
    for element in (*game.iter("attachment"), *game.iter("attatchment")):
        options = {o.get("name", "").lower(): o.get("value", "") for o in element.iter("option")}
        yield clean(element.get("attachTo") or element.get("attatchTo") or ""), options


def _dig_canals(game: Element, regions: dict[str, Region]) -> None:
    canals: dict[tuple[str, str], list[Region]] = {}
    for attached_to, options in _attachments(game):
        sea = regions.get(attached_to)
        banks = [regions.get(clean(name)) for name in options.get("landterritories", "").split(":")]
        if sea and sea.kind == "sea" and all(bank and bank.kind == "land" for bank in banks):
            held = ",".join(bank.id for bank in banks if bank)
            canals.setdefault((options.get("canalname", ""), held), []).append(sea)
    for (_, held), seas in canals.items():
        for one, other in combinations(seas[:8], 2):
            one.traits[f"{CANAL}{other.id}"] = other.traits[f"{CANAL}{one.id}"] = held


def _outlines(file: File) -> dict[str, _Outlines]:
    found: dict[str, _Outlines] = {}
    corners = 0
    for number, line in file.lines():
        name, _, rest = line.partition("<")
        limits.check_corners(corners := corners + rest.count("("))
        rings = [re.findall(_POINT, ring) for ring in rest.split("<")]
        is_closed = rest.endswith(">") and line.count("<") == line.count(">")
        if not is_closed or sum(map(len, rings)) < rest.count("("):
            raise Refusal(f"Line {number} of {file} is cut short, or is not a name and outlines.")
        pieces = [piece for ring in rings for piece in geojson.polygon([ring])]
        found.setdefault(clean(name), _Outlines(name, [])).pieces.extend(pieces)
        limits.check_regions(len(found))
    return found


def _centres(files: list[File], survey: Survey) -> dict[str, plots.Point]:
    """Several files hold names with points. That of centres has the most names."""
    lists = {file: _CENTRE.findall(file.text()) for file in files if _CENTRE.match(file.opening)}
    if not lists:
        return {}
    survey.sources.append(longest := max(lists, key=lambda file: len(lists[file])))
    return {clean(name): (int(x), int(y)) for name, x, y in lists[longest]}


def _shape(survey: Survey, outlines: dict[str, _Outlines], file: File) -> None:
    regions = survey.regions
    loosely = {fold(name): outline for name, outline in outlines.items()}
    drawn, crossed = {}, []
    for number, region in enumerate(regions):
        outline = outlines.get(clean(region.name)) or loosely.get(fold(region.name))
        if outline and (shape := shapely.union_all([solid(p) for p in outline.pieces])).area:
            drawn[number] = solid(shape)
            crossed += [region.name] * (not shapely.is_valid(outline.pieces).all())
    missing = [number for number in range(len(regions)) if number not in drawn]
    if len(missing) > max(len(regions) / 10, 1) or not drawn:
        raise Refusal(
            f"{file} has no outline for {len(missing)} of the {len(regions)} territories, such as "
            f"{clean(regions[missing[0]].name)[:60]}. It is cut short, or is another map's."
        )
    survey.note("Outlines that crossed themselves were mended", crossed)
    survey.note("With no outline, these are drawn as dots", (regions[n].name for n in missing))
    for number, shape in zip(drawn, touching.close_cracks([*drawn.values()], _CRACK), strict=True):
        regions[number].shape = shape
    if survey.borders is None:
        # Closing the cracks makes territories that met at a corner touch for a little way.
        shared = cells.borders([region.shape for region in regions])
        survey.borders = {pair for pair, length in shared.items() if length > 3 * _CRACK}
    radius = float(np.median(shapely.area([*drawn.values()]))) ** 0.5 / 5
    for count, number in enumerate(missing):
        beside = [n for ends in sorted(survey.borders or ()) if number in ends for n in ends]
        host = next((drawn[n] for n in beside if n in drawn), next(iter(drawn.values())))
        spot = host.boundary.interpolate(count * 3 * radius % host.length)
        regions[number].shape = solid(spot.buffer(radius, quad_segs=4))
