"""Domination: numbered countries and borders, and a picture whose greys are those numbers."""

import re

import numpy as np
import shapely

from maps.importers import limits, plots, rasters
from maps.importers.files import File
from maps.importers.formats import paint, sections
from maps.importers.imported_map import Region, solid
from maps.importers.pictures import artwork
from maps.importers.survey import Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

_COUNTRY = re.compile(r"(\d{1,9})\s+(.+?)\s+(\d{1,9})(?:\s+(-?\d{1,9})\s+(-?\d{1,9}))?")
_WATER = 255


def recognises(file: File) -> bool:
    return bool(sections.headings(file) & {"countries", "files"})


def read(file: File, files: list[File]) -> Survey:
    parts = sections.split(file)
    for heading in ("countries", "borders"):
        if not parts.get(heading):
            raise Refusal(f"{file} lists nothing under [{heading}]. It may be cut short.")
    limits.check_regions(len(parts["countries"]))
    survey = Survey([], name=_setting(parts[""], "name") or file.path.stem)
    listed = [[*line.split(), ""] for _, line in parts.get("continents", ())]
    continents = {str(n): words[0] for n, words in enumerate(listed, 1)}
    numbers: dict[int, int] = {}
    points: list[plots.Point | None] = []
    for number, line in parts["countries"]:
        if not (country := _COUNTRY.fullmatch(clean(line)[:300])):
            raise Refusal(
                f"Line {number} of {file} should be a number, name, continent, x and y, "
                f"not “{clean(line)[:60]}”."
            )
        if int(country[1]) in numbers:
            raise Refusal(
                f"Line {number} of {file} gives a second country the number {country[1]}."
            )
        numbers[int(country[1])] = len(numbers)
        name, group = _spaced(country[2]), _spaced(continents.get(country[3], ""))
        survey.regions.append(Region(name, group=group, id=str(int(country[1]))))
        points.append((int(country[4]), int(country[5])) if country[4] else None)
    sections.give_bonuses(survey.regions, ((words[0], words[1]) for words in listed))
    _declare(file, parts["borders"], survey, numbers)
    if len(points) > 1:
        named = _setting(parts.get("files", []), "map")
        if not any(
            _shape(survey, p, list(numbers), points) for p in sections.pictures(files, named, file)
        ):
            picture = clean(named)[:60] or "its picture in greys"
            survey.lacks(picture)
            plots.draw(survey, points)
        else:
            _keep_artwork(survey, files, _setting(parts.get("files", []), "pic"))
    return survey


def _keep_artwork(survey: Survey, files: list[File], named: str) -> None:
    """The picture that players look at, if it came too and lies over the one in greys."""
    for file in files:
        if file.is_picture and file.name.lower() == named.lower() and file not in survey.sources:
            width, height = paint.workable(survey.sources[0].picture()).size
            if abs((picture := file.picture()).height * width / picture.width - height) < 2:
                artwork.keep(survey, picture, (width, height))
                survey.sources.append(file)
            return


def _setting(lines: sections.Lines, key: str) -> str:
    return next((line[len(key) :].strip() for _, line in lines if line.split()[0] == key), "")


def _spaced(name: str) -> str:
    """The format allows no spaces, so authors use underscores or hyphens."""
    return name.replace("_" if "_" in name else "-", " ")


def _declare(file: File, lines: sections.Lines, survey: Survey, numbers: dict[int, int]) -> None:
    claims, listed = [], set()
    for number, line in lines:
        words = line.partition(";")[0].replace(",", " ").split()
        for word in words:
            if not (word.isdecimal() and len(word) < 10 and int(word) in numbers):
                raise Refusal(
                    f"Line {number} of {file} names “{clean(word)[:20]}”, "
                    "which is no country's number."
                )
        ends = [numbers[int(word)] for word in words]
        claims += [(ends[0], other) for other in ends[1:]]
        listed.update(ends[:1])
    last = len(numbers) - 1
    # Some files give each border once, and so rightly have no line for the last countries.
    is_two_way = len({*claims} & {claim[::-1] for claim in claims}) > 0
    if is_two_way and not listed & {last, last - 1}:
        raise Refusal(
            f"{file} is cut short: its borders stop at country {len(listed)} of {last + 1}."
        )
    survey.declare(claims)


def _shape(
    survey: Survey, file: File, numbers: list[int], points: list[plots.Point | None]
) -> bool:
    """False if this is not the picture of numbers."""
    pixels = np.asarray(paint.workable(file.picture()))
    greys = np.where(pixels[..., 3] > 0, pixels[..., 2], _WATER)
    index = np.zeros(_WATER + 1, np.int32)
    for place, number in enumerate(numbers, 1):
        index[min(number, _WATER)] = place * (number < _WATER)
    grid = index[greys]
    strays = np.count_nonzero((grid == 0) & (greys > 0) & (greys < _WATER))
    if len(np.unique(grid)) < 0.8 * len(numbers) or strays > np.count_nonzero(grid):
        return False
    if sum(map(all, rasters.contacts(grid))) < len(survey.borders or ()) / 4:
        grid = paint.close_lines(grid)
    shapes = rasters.trace(grid, len(numbers))
    unpainted = []
    for region, shape, point in zip(survey.regions, shapes, points, strict=True):
        dot = shapely.Point(point or (0, 0)).buffer(max(grid.shape) / 80, quad_segs=4)
        region.shape = shape if shape.area else solid(dot)
        unpainted += [region.name] * (not shape.area)
    survey.note("Not in the picture, so drawn as dots", unpainted)
    survey.sources.append(file)
    return True
