"""SVG: each path of one layer is a territory, and the whole drawing is the artwork."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from maps.importers import limits, rasters
from maps.importers.drawings import document, parts
from maps.importers.drawings.parts import Part
from maps.importers.files import File
from maps.importers.formats import paint
from maps.importers.imported_map import NOWHERE, Region, solid, tidy_name
from maps.importers.pictures import artwork
from maps.importers.survey import Survey, choose_layer
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, listing

_WATER = {"water", "waters", "sea", "seas", "ocean", "oceans", "seazone", "seazones"}
_IDLE = {"impassable", "impassible", "unplayable"}
_START = re.compile(r"<(\w+:)?svg[\s>]")
_GRID = 3072
_WHOLE = "Everything"


class _Area(NamedTuple):
    name: str
    shape: BaseGeometry
    words: set[str]
    """Its classes, and those of the groups round it."""
    group: str
    is_hidden: bool


class _Layer(NamedTuple):
    name: str
    part: Part
    areas: list[_Area]

    @property
    def is_worth_naming(self) -> bool:
        """A symbol, or a land with its canal, is a named group too."""
        return self.part.is_layer or len(self.areas) > 3


def recognises(file: File) -> bool:
    opening = file.opening
    return (
        opening.startswith("<") and "<html" not in opening.lower() and bool(_START.search(opening))
    )


def read(file: File, layer: str) -> Survey:
    drawing = document.read(file)
    picture = document.picture(drawing)
    root, page = parts.read(file, drawing.root), shapely.box(0, 0, *drawing.size)
    layers = sorted(_layers(root), key=lambda each: -_merit(each, page)) if root else []
    if not layers:
        raise Refusal(
            f"The SVG {file} has no layer with two closed paths. If its borders are only lines, "
            f"or a picture, export it as a PNG. {paint.DOTS}"
        )
    survey = Survey([], name=drawing.root.findtext("title") or file.path.stem, wraps=False)
    areas = _chosen(layers, layer, survey.notes)
    hidden = [area.name or "a path" for area in areas if area.is_hidden]
    if 2 * len(hidden) < len(areas):  # A layer to click on may be invisible as a whole.
        survey.note("Left out, since the drawing hides them", hidden)
        areas = [area for area in areas if not area.is_hidden]
    areas = _without_decoration(areas, survey.notes)
    limits.check_regions(len(areas))
    _lay_out(survey, areas)
    if drawing.left_out:
        survey.notes.append(f"Left out of {file}: {listing(drawing.left_out)}.")
    if picture and picture.getbbox():
        artwork.keep(survey, picture)
    else:
        survey.notes.append(f"{file} could not be drawn, so games on it use the flat style.")
    survey.sources.append(file)
    return survey


def _layers(root: Part) -> list[_Layer]:
    """Every group that has a name and several areas. The whole drawing too, if it has more."""
    found: dict[str, _Layer] = {}

    def visit(part: Part, depth: int) -> None:
        if part.children and (part.name or part.is_layer or depth == 1):
            name = tidy_name(part.label) or f"Layer {len(found) + 1}"
            if len(areas := list(_areas(part, _words(part)))) > 1:
                found.setdefault(fold(name), _Layer(name, part, areas))
        if not _is_one_area(part, []) or part.is_layer or depth <= 1:
            for child in part.children:
                visit(child, depth + 1)

    for top in root.children:
        visit(top, 1)
    whole = list(_areas(root, set()))
    if len(whole) > max((len(each.areas) for each in found.values()), default=1):
        found.setdefault(fold(_WHOLE), _Layer(_WHOLE, root, whole))
    return list(found.values())


def _words(part: Part) -> set[str]:
    """A group that is called Seas holds seas. A path that is called Red Sea may be land."""
    name = fold(part.name)
    idle = _IDLE.intersection(part.name.lower().split())
    return part.words | idle | ({name} if part.children and name in _WATER else set())


def _is_one_area(part: Part, siblings: list[Part]) -> bool:
    """A named group of nameless paths is a territory with its islands."""
    if not part.children:
        return True
    shapes = list(part.shapes())
    if not part.name or part.is_layer or fold(part.name) in _WATER or any(s.name for s in shapes):
        return False
    return len(shapes) < 3 or sum(bool(each.name) for each in siblings) > 4


def _areas(part: Part, words: set[str], group: str = "") -> Iterator[_Area]:
    for child in part.children:
        own = words | _words(child)
        if _is_one_area(child, part.children):
            shapes = list(child.shapes())
            own |= set.intersection(*(each.words for each in shapes))
            shape = solid(shapely.union_all([each.shape for each in shapes]))
            yield _Area(child.name, shape, own, group, child.is_hidden)
        elif not child.is_hidden or part.is_hidden:
            is_continent = child.name and not child.is_layer and not own & _WATER
            yield from _areas(child, own, child.name if is_continent else group)


def _merit(layer: _Layer, page: BaseGeometry) -> float:
    """Territories are many and named, and cover much of the page without covering each other."""
    areas = _without_decoration(layer.areas, [])
    shapes = np.array([area.shape for area in areas], dtype=object)
    sizes = np.sort(shapely.area(shapes))[: len(shapes) - 1 - len(shapes) // 20]
    inner, _ = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "within")
    apart = len(shapes) / max(len(inner), 1)
    named = np.mean([bool(area.name) for area in areas])
    is_wet = all(area.words & _WATER for area in areas)
    merit = np.sqrt(sizes / page.area).sum() * apart**2 * (0.3 + named)
    if layer.name == _WHOLE:
        merit *= 0.8
    return float(merit * (0.4 if layer.part.is_hidden else 1) * (0.01 if is_wet else 1))


def _chosen(layers: list[_Layer], wanted: str, notes: list[str]) -> list[_Area]:
    """The layers asked for, with commas between. Or the likeliest, over any layer of seas."""
    names = [each.name for each in layers]
    asked = [choose_layer(names, name.strip(), notes) for name in wanted.split(",") if name.strip()]
    if asked:
        return [area for number in dict.fromkeys(asked) for area in layers[number].areas]
    best, own = layers[0], set(layers[0].part.shapes())
    rest = [each for each in layers[1:] if own.isdisjoint(each.part.shapes())]
    seas = [each for each in rest if fold(each.name) in _WATER and not each.part.is_hidden][:1]
    read = " and ".join(each.name for each in (best, *seas))
    others = (each for each in layers[1:] if each not in seas and each.is_worth_naming)
    choose_layer([read, *(each.name for each in others)], "", notes)
    return [area for each in (*seas, best) for area in each.areas]


def _without_decoration(areas: list[_Area], notes: list[str]) -> list[_Area]:
    """Less any background under the rest, and nameless marks on named territories."""
    shapes = np.array([area.shape for area in areas], dtype=object)
    inner, outer = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "within")
    is_other = (inner != outer) & (shapely.area(shapes[inner]) < shapely.area(shapes[outer]))
    inner, outer = inner[is_other], outer[is_other]
    is_named = np.array([bool(area.name) for area in areas])
    is_sea = np.array([bool(area.words & _WATER) for area in areas])
    holds = np.bincount(outer, minlength=len(areas))
    is_background = (holds > max(0.6 * len(areas), 1)) & ~(is_named & is_sea)
    is_decoration = is_background.copy()
    if is_named.mean() > 0.3:
        on_named = is_named[outer] & ~is_background[outer] & ~is_sea[outer]
        is_decoration[inner[on_named & ~is_named[inner]]] = True
    if is_named.mean() > 0.8:  # A patch of colour that lies behind several is no place either.
        is_decoration |= ~is_named & (holds > 0) & (np.arange(len(areas)) < is_named.argmax())
    if dropped := int(is_decoration.sum()):
        notes.append(f"Took {count(dropped, 'path')} for background or decoration.")
    return [area for area, is_dropped in zip(areas, is_decoration, strict=True) if not is_dropped]


def _lay_out(survey: Survey, areas: list[_Area]) -> None:
    """Through a grid, since paths overlap, or leave a gap for the line between them."""
    bounds = shapely.total_bounds([area.shape for area in areas])
    corner, scale = bounds[:2], _GRID / (bounds[2:] - bounds[:2]).max()
    width, height = np.ceil((bounds[2:] - corner) * scale).astype(int).tolist()
    shapes = [shapely.transform(area.shape, lambda xy: (xy - corner) * scale) for area in areas]
    is_sea = np.array([False, *(bool(area.words & _WATER) for area in areas)])
    land, sea = (
        rasters.fill(
            [s if wet == is_sea[n] else NOWHERE for n, s in enumerate(shapes, 1)], (width, height)
        )
        for wet in (False, True)
    )
    grid, half_line = _closed(np.where(land > 0, land, sea))
    traced = rasters.trace(grid, len(areas))
    for area, shape, wet in zip(areas, traced, is_sea[1:], strict=True):
        placed = shapely.transform(shape, lambda xy: xy / scale + corner)
        outline = placed if shape.area else area.shape
        survey.regions.append(Region(area.name, outline, "sea" if wet else "land", area.group))
    survey.borders = rasters.borders(grid, half_line)
    covered = {number for number, shape in enumerate(traced) if not shape.area}
    survey.note("Hidden under other paths", (areas[n].name or "a path" for n in sorted(covered)))
    survey.set_aside(covered | {n for n, area in enumerate(areas) if area.words & _IDLE})


def _closed(grid: rasters.Grid) -> tuple[rasters.Grid, rasters.Grid]:
    """With the gaps that are left for lines filled in, but no strait; and their half widths."""
    owner, distance = rasters.nearest(grid)
    gaps = distance[rasters.middles(owner)]
    gaps = gaps[gaps < _GRID / 200]
    reach = max(3.5 * float(np.median(gaps)) if len(gaps) else 0, 1.5)
    is_open = ndimage.maximum_filter(distance > reach, 2 * int(reach) + 3) & (grid == 0)
    return np.where(is_open, 0, owner), np.maximum(distance, 1.5)
