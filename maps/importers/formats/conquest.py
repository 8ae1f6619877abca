"""Conquest: `name,x,y,continent,neighbour,...`, and a picture to flood from each point."""

import math

from maps.importers import limits, plots
from maps.importers.files import File
from maps.importers.formats import paint, sections
from maps.importers.imported_map import Region
from maps.importers.survey import Survey
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean


def recognises(file: File) -> bool:
    found = sections.headings(file)
    return bool(found & {"territories", "map"}) and "countries" not in found


def read(file: File, files: list[File]) -> Survey:
    parts = sections.split(file)
    if not (lines := parts.get("territories")):
        raise Refusal(f"{file} lists nothing under [Territories]. It may be cut short.")
    limits.check_regions(len(lines))
    survey = Survey([], name=file.path.stem)
    numbers: dict[str, int] = {}
    points, claims, twice = [], [], []
    for number, line in lines:
        if not line.strip(", "):
            continue
        name, point, continent, neighbours = _territory(line, f"Line {number} of {file}")
        if name in numbers:
            twice.append(name)
        else:
            numbers[name] = len(numbers)
            survey.regions.append(Region(name, group=continent))
            points.append(point)
        claims += [(name, other) for other in neighbours]
    sections.give_bonuses(
        survey.regions, (line.partition("=")[::2] for _, line in parts.get("continents", ()))
    )
    survey.note("Listed twice, and taken as one", twice)
    numbers = {fold(name): number for name, number in numbers.items()} | numbers
    found = [(numbers[one], numbers.get(other, numbers.get(fold(other)))) for one, other in claims]
    unknown = [other for (_, other), (_, n) in zip(claims, found, strict=True) if n is None]
    # One is a slip, unless the file also stops in mid-line. More are a territory that is missing.
    if len(unknown) > file.text().endswith(("\n", "\r")):
        raise Refusal(
            f"{file} names neighbours that it does not list, such as {unknown[0][:60]}. "
            "It is cut short, or they are misspelt."
        )
    survey.note("A neighbour that is not listed was left out", unknown)
    survey.declare((one, other) for one, other in found if other is not None)
    if len(points) > 1:
        settings = (line.partition("=") for _, line in parts.get("map", ()))
        named = next((value for key, _, value in settings if fold(key) == "image"), "").strip()
        _shape(survey, points, sections.pictures(files, named, file), named)
    return survey


def _territory(line: str, where: str) -> tuple[str, plots.Point | None, str, list[str]]:
    name, *fields = (clean(field).strip('"') for field in line.split(","))
    try:
        x, y, continent, *neighbours = fields
        point = (float(x), float(y)) if x or y else None
        if not name or (point and not all(math.isfinite(v) and abs(v) < 1e9 for v in point)):
            raise ValueError(line)
    except ValueError:
        raise Refusal(
            f"{where} should be a name, x, y, continent and neighbours, with commas between. "
            f"It is cut short or mistyped: “{clean(line)[:60]}”."
        ) from None
    return name, point, continent, list(filter(None, neighbours))


def _shape(
    survey: Survey, points: list[plots.Point | None], pictures: list[File], named: str
) -> None:
    placed = [point for point in points if point]
    if len(placed) == len(points) and any(paint.flood(p, survey, placed) for p in pictures):
        return
    if pictures:
        survey.notes.append(f"{pictures[0]} does not match the points, so the shapes are made up.")
    else:
        picture = clean(named)[:60] or "its picture"
        survey.lacks(picture)
    plots.draw(survey, points)
