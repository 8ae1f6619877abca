"""The shapes and groups of an SVG, in pixels, with the names that their author gave them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from maps.importers.drawings import document
from maps.importers.files import File
from maps.importers.imported_map import NOWHERE, solid
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

_INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_MARK = "data-margrave"
_NEVER_DRAWN = ("marker", "mask", "symbol")
_AUTOMATIC = re.compile(
    r"(path|g|rect|polygon|polyline|circle|ellipse|use|svg|shape|layer|group|vector|xmlid)[-_ \d]*",
    re.I,
)
_STEP = 3
"""Pixels between the corners that stand for a curve."""


@dataclass(eq=False)
class Part:
    name: str
    """Empty if the editor made it up."""
    label: str
    """Whatever it is called, made up or not."""
    words: set[str]
    """Those of its classes, in small letters."""
    is_layer: bool = False
    is_hidden: bool = False
    shape: BaseGeometry = NOWHERE
    children: list["Part"] = field(default_factory=list)

    def shapes(self) -> Iterator["Part"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.shapes()


def read(file: File, root: Element) -> Part | None:
    """None if nothing in it has an area. It changes `root`, so draw that first."""
    # The library takes styles in the order of the file, and would draw what is only defined.
    root[:0] = list(root.iter("style"))
    cloned = {element.get("href") for element in root.iter("use")}
    for number, element in enumerate(elements := list(root.iter())):
        element.set(_MARK, str(number))
        if element.tag in _NEVER_DRAWN and f"#{element.get('id')}" not in cloned:
            element.tag = "defs"
    try:
        drawing = svgelements.SVG.parse(
            StringIO(document.text(root)), reify=False, parse_display_none=True
        )
        return _part(drawing, elements)
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError):
        raise Refusal(f"{file} has a path, a length or a transform that cannot be read.") from None


def _part(node: svgelements.SVGElement, elements: list[Element]) -> Part | None:
    if not isinstance(node, svgelements.Shape | svgelements.Group | svgelements.Use):
        return None
    element, values = elements[int(node.values[_MARK])], node.values
    given = (
        element.get(f"{_INKSCAPE}label"),
        element.findtext("title"),
        *map(element.get, ("title", "data-name", "aria-label", "name")),
        _spelt_out(element.get("id", "")),
    )
    labels = [label for each in given if (label := clean(each or ""))]
    part = Part(
        next((label for label in labels if not _AUTOMATIC.fullmatch(label)), ""),
        labels[0] if labels else "",
        set(re.findall(r"[a-z]+", element.get("class", "").lower())),
        element.get(f"{_INKSCAPE}groupmode") == "layer",
        values.get("display") == "none"
        or values.get("visibility") == "hidden"
        or values.get("opacity") in ("0", "0.0"),
    )
    if isinstance(node, svgelements.Shape):
        part.shape = _area(node)
    else:
        part.children = [found for child in node if (found := _part(child, elements))]
    if isinstance(node, svgelements.Use) and len(part.children) == 1:
        (clone,) = part.children
        part.name, part.words = part.name or clone.name, part.words | clone.words
        part.shape, part.children = clone.shape, clone.children
    return part if part.children or part.shape.area else None


def _spelt_out(identifier: str) -> str:
    """Illustrator writes `Côte d'Or` as `Côte_d_x27_Or`, and adds `_1_` to a name used twice."""
    bare = re.sub(r"_\d+_$|_\d{20,}_$", "", identifier)
    return re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), bare).replace("_", " ")


def _area(node: svgelements.Shape) -> BaseGeometry:
    """A line that is neither closed nor filled has none. A ring within a ring is a hole."""
    is_filled = node.fill is not None and node.values.get("fill") != "none"
    matrix = node.transform
    scale = max(abs(matrix.a), abs(matrix.b), abs(matrix.c), abs(matrix.d))
    lines: list[list[tuple[float, float]]] = []
    for segment in node.segments(transformed=False):
        if isinstance(segment, svgelements.Move) or not lines:
            lines.append([])
        if isinstance(segment, svgelements.Move | svgelements.Linear):
            lines[-1].append((segment.end.x, segment.end.y))
        else:
            lines[-1] += map(
                tuple, segment.npoint(np.linspace(0, 1, _steps(segment, scale) + 1)[1:])
            )
    linear, shift = [[matrix.a, matrix.b], [matrix.c, matrix.d]], (matrix.e, matrix.f)
    rings = [np.array(line, float) @ linear + shift for line in lines if len(line) > 2]
    if not all((np.abs(ring) < 1e9).all() for ring in rings):
        raise ValueError("A point is absurdly far out.")
    closed = (ring for ring in rings if is_filled or np.hypot(*(ring[0] - ring[-1])) < _STEP)
    areas = [solid(shapely.Polygon(ring)) for ring in closed]
    return _even_odd(areas) if areas else NOWHERE


def _steps(curve: svgelements.PathSegment, scale: float) -> int:
    if isinstance(curve, svgelements.Arc):
        length = abs(curve.sweep) * max(curve.rx, curve.ry)
    else:
        length = sum(abs(curve[n + 1] - curve[n]) for n in range(len(curve) - 1))
    return int(min(length * scale / _STEP, 24)) + 1


def _even_odd(areas: list[shapely.MultiPolygon]) -> BaseGeometry:
    """In pairs, so that a coast of a thousand islands is not worked through a thousand times."""
    while len(areas) > 1:
        pairs = (areas[start : start + 2] for start in range(0, len(areas), 2))
        areas = [solid(two[0] ^ two[1]) if two[1:] else two[0] for two in pairs]
    return areas[0]
