"""Fonts, and text as masks. Nothing is ever drawn that the fonts lack."""

import re
import threading
import unicodedata
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from maps.drawing.ramps import Bytes

SMALLEST = 28
"""The least size that reads when a picture is shown 550 pixels wide."""
NARROWEST = 63
_NOTO = files("fontpkg_noto_sans") / "files"
_UPRIGHT = str(_NOTO / "NotoSans[wdth,wght].ttf")
_ITALIC = str(_NOTO / "NotoSans-Italic[wdth,wght].ttf")
_FREETYPE = threading.RLock()
"""A font may be used by only one thread at a time."""
_PIECE = re.compile("[0-9]|[^0-9]+")
_extra = ""


class Face(NamedTuple):
    size: int
    width: int = 100
    """Per cent, down to `NARROWEST`."""
    italic: bool = False


def use_extra_font(path: str | Path | None) -> None:
    """Name a font for the characters that Noto Sans lacks, or None for no such font."""
    global _extra
    if path is not None:
        if not Path(path).is_file():
            raise ValueError(f"The extra font {path} cannot be used: there is no such file.")
        try:
            ImageFont.truetype(Path(path), SMALLEST)
            _characters(str(path))
        except Exception as error:  # fontTools has no one error for a damaged file
            raise ValueError(
                f"The extra font {path} cannot be used: it is not a readable, scalable "
                f"TrueType or OpenType font ({error})."
            ) from error
    _extra = str(path or "")


def extra_font() -> str:
    return _extra


def drawable(text: str, otherwise: str = "") -> str:
    """The text without what cannot be drawn, or `otherwise` if that loses most of its letters."""
    return _drawable(text, _extra) or otherwise


@lru_cache(maxsize=4096)
def _drawable(text: str, _extra_font: str) -> str:
    whole = unicodedata.normalize("NFKC", " ".join(text.split()))
    kept = "".join(c for c in whole if unicodedata.category(c)[0] != "C" and _file(c, False))
    kept = " ".join(kept.split())
    lost = sum(map(str.isalnum, kept)) * 2 < sum(map(str.isalnum, whole))
    visible = any(unicodedata.category(char)[0] not in "MZ" for char in kept)
    return kept if visible and not lost else ""


def measure(text: str, face: Face) -> int:
    """The width of the longest line."""
    return _measure(text, face, _extra)


@lru_cache(maxsize=4096)
def _measure(text: str, face: Face, _extra_font: str) -> int:
    return max(
        ceil(sum(_advance(*run, face) for run in _runs(line, face))) for line in text.split("\n")
    )


def height(text: str, face: Face) -> int:
    return face.size * (text.count("\n") + 1)


def foldings(name: str) -> list[str]:
    """A name on one line, and on two if it has a space."""
    spaces = [at for at, char in enumerate(name) if char == " "]
    if not spaces:
        return [name]
    at = min(spaces, key=lambda space: abs(2 * space - len(name)))
    return [name, f"{name[:at]}\n{name[at + 1 :]}"]


def squeeze(text: str, size: int, room: int, least: int = SMALLEST) -> tuple[str, Face]:
    """Make a line fit: narrow it, then shrink it, and only then cut it short."""
    for face in (Face(size), Face(size, 80), Face(size, NARROWEST), Face(least, NARROWEST)):
        if measure(text, face) <= room:
            return text, face
    text = text[: room // 4]
    while text and measure(text + "…", face) > room:
        text = text[:-1].rstrip()
    return text + "…", face


def mask(text: str, face: Face, margin: int, stroke: int = 0) -> Bytes:
    """Centred lines of `drawable` text, with a margin all round."""
    image = np.zeros((height(text, face) + 2 * margin, measure(text, face) + 2 * margin), np.uint8)
    for row, line in enumerate(text.split("\n")):
        x = float((image.shape[1] - measure(line, face)) // 2)
        y = margin + round(face.size * (row + 0.82))
        for file, run in _runs(line, face):
            letters, left, top = _letters(file, run, face, stroke)
            left, top = round(x) + left, y + top
            letters = letters[max(-top, 0) :, max(-left, 0) :]
            under = image[max(top, 0) :, max(left, 0) :][: len(letters), : letters.shape[1]]
            np.maximum(under, letters[: len(under), : under.shape[1]], out=under)
            x += _advance(file, run, face)
    return image


def _runs(line: str, face: Face) -> list[tuple[str, str]]:
    """Pieces of one font's file. Each digit is a piece, so a new number needs no new letters."""
    runs = groupby(line, lambda char: _file(char, face.italic))
    return [(file, piece) for file, run in runs if file for piece in _PIECE.findall("".join(run))]


@lru_cache(maxsize=4096)
def _advance(file: str, run: str, face: Face) -> float:
    with _FREETYPE:
        return _font(file, face.size, face.width).getlength(run)


@lru_cache(maxsize=512)
def _letters(file: str, run: str, face: Face, stroke: int) -> tuple[Bytes, int, int]:
    """A mask, and where its corner lies from the start of the baseline."""
    with _FREETYPE:
        font = _font(file, face.size, face.width)
        left, top, right, bottom = map(int, font.getbbox(run, stroke_width=stroke, anchor="ls"))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), run, 255, font, anchor="ls", stroke_width=stroke)
    return np.asarray(image), left, top


def _file(char: str, italic: bool) -> str:
    for file in (_ITALIC if italic else _UPRIGHT, _UPRIGHT, _extra):
        if file and (char.isascii() or ord(char) in _characters(file)):
            return file
    return ""


@lru_cache(maxsize=4)
def _characters(file: str) -> frozenset[int]:
    with TTFont(file, fontNumber=0, lazy=True) as font:
        return frozenset(font.getBestCmap())


@lru_cache(maxsize=48)
def _font(file: str, size: int, width: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(file, size)
    if file in (_UPRIGHT, _ITALIC):
        font.set_variation_by_axes([700 if file == _UPRIGHT else 600, width])
    return font
