"""An SVG with all that could be fetched or run taken out, and its picture."""

import base64
import re
from collections import Counter
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import resvg_py
import svgelements
from PIL import Image

from maps.importers import limits
from maps.importers.files import File
from maps.importers.pictures.artwork import SIDE
from rulesets.kernel.refusal import Refusal

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "{http://www.w3.org/1999/xlink}href"
_ACTIVE = ("script", "foreignObject", "handler", "listener")
_EMBEDDED = re.compile(r"\s*data:image/(?:png|jpe?g|gif|webp);base64,(.*)", re.S)
_MAX_ELEMENTS = 100_000
"""Counting each as often as it is used."""
_FONT = "Noto Sans"


class Document(NamedTuple):
    root: Element
    """Its tags have no namespace, and it is `size` pixels large."""
    size: tuple[int, int]
    left_out: list[str]


def read(file: File) -> Document:
    root = file.xml(plain_entities=True)  # Illustrator names its namespaces with entities.
    left_out = _disarm(file, root)
    _check_clones(file, root)
    return Document(root, _resize(file, root), left_out)


def text(root: Element) -> str:
    return tostring(Element("svg", root.attrib | {"xmlns": _SVG}), "unicode").replace(
        " />", ">"
    ) + ("".join(tostring(child, "unicode") for child in root) + "</svg>")


def picture(document: Document) -> Image.Image | None:
    """None if it cannot be drawn. Its text is set in our font, to look alike on any host."""
    try:
        png = resvg_py.svg_to_bytes(
            text(document.root),
            dpi=96,
            skip_system_fonts=True,
            font_dirs=[str(files("fontpkg_noto_sans") / "files")],
            font_family=_FONT,
            serif_family=_FONT,
            sans_serif_family=_FONT,
            cursive_family=_FONT,
            fantasy_family=_FONT,
            monospace_family=_FONT,
        )
    except ValueError:
        return None
    return Image.open(BytesIO(png)).convert("RGBA")


def _disarm(file: File, root: Element) -> list[str]:
    """Keep only SVG's own elements, and references to parts of the file. Say what went."""
    gone: Counter[str] = Counter()
    pixels = 0
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        for child in list(element):
            tag = child.tag.removeprefix(f"{{{_SVG}}}")
            gone["scripts"] += tag == "script"
            if tag in _ACTIVE or tag.startswith("{"):
                child.clear()
                child.tag = "metadata"
        target = element.attrib.pop(_XLINK, "") or element.get("href", "")
        element.attrib = {k: v for k, v in element.items() if not k.endswith("href")}
        if element.tag in ("image", "feImage") and (embedded := _EMBEDDED.fullmatch(target)):
            pixels += _pixels(file, embedded[1])
            element.set("href", target.strip())
        elif target.startswith("#") and element.tag != "image":
            element.set("href", target)
        elif target and element.tag != "a":
            gone["files that it points to"] += 1
    if pixels > limits.PIXELS:
        raise Refusal(f"The pictures in {file} have more than {limits.PIXELS:,} pixels.")
    return [what for what, times in gone.items() if times]


def _pixels(file: File, encoded: str) -> int:
    try:
        packed = BytesIO(base64.b64decode(encoded))
        width, height = Image.open(packed, formats=("PNG", "JPEG", "GIF", "WEBP")).size
    except Image.DecompressionBombError:
        return limits.PIXELS + 1
    except (OSError, ValueError):
        raise Refusal(f"A picture inside {file} is damaged.") from None
    return width * height


def _check_clones(file: File, root: Element) -> None:
    """Clones of clones multiply, so a small file could stand for any number of shapes."""
    by_id = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    sizes: dict[Element, tuple[int, int]] = {}

    def size(element: Element, depth: int) -> tuple[int, int]:
        if depth > 2 * limits.NESTING:
            raise Refusal(f"{file} has a clone of itself, or is nested too deep.")
        if element not in sizes:
            cloned = by_id.get(element.get("href", "")) if element.tag == "use" else None
            parts = [size(part, depth + 1) for part in (*element, cloned) if part is not None]
            letters = len(element.get("d", "")) + len(element.get("points", ""))
            sizes[element] = 1 + sum(p[0] for p in parts), letters + sum(p[1] for p in parts)
        return sizes[element]

    elements, letters = size(root, 0)
    if elements > _MAX_ELEMENTS:
        raise Refusal(f"{file} has more than {_MAX_ELEMENTS:,} parts, which is the limit.")
    limits.check_corners(letters // 5)


def _resize(file: File, root: Element) -> tuple[int, int]:
    try:
        box = [float(part) for part in re.split(r"[\s,]+", root.get("viewBox", "").strip()) if part]
        if not box:
            sides = (svgelements.Length(root.get(side, "100%")) for side in ("width", "height"))
            box = [0, 0, *(float(side.value(ppi=96, relative_length=1000)) for side in sides)]
        _, _, width, height = box
        if not (1e-6 < width < 1e9 and 1e-6 < height < 1e9):
            raise ValueError(box)
    except (ValueError, TypeError):
        raise Refusal(f"{file} has a viewBox, width or height that cannot be read.") from None
    scale = SIDE / max(width, height)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    style = re.sub(r"(?<![\w-])(width|height)\s*:[^;]*", "", root.get("style", ""))
    root.attrib |= {"width": str(size[0]), "height": str(size[1]), "style": style}
    root.attrib |= {"viewBox": " ".join(map(str, box)), "preserveAspectRatio": "none"}
    root.attrib.pop("x", None)
    root.attrib.pop("y", None)
    return size
