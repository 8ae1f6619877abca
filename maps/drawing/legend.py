"""The strip under a picture: its title, the empires and what the icons mean."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from maps.drawing import badges, lettering, sprites
from maps.drawing.canvas import WIDTH, Stamp
from maps.drawing.ramps import GREY, INK, WHITE
from maps.drawing.sprites import Sprite
from rulesets.kernel.scene import Badge
from rulesets.kernel.text import Roster, plain

_MARGIN = 36
_ROW = 58
_SIZE = 36
_SOFT = 52


class Legend(NamedTuple):
    stamps: list[Stamp]
    height: int


def lay_out(
    title: str,
    figures: Sequence[tuple[int, str]],
    key: Mapping[str, str],
    roster: Roster,
    changed: bool = False,
) -> Legend:
    heading = _line(lettering.drawable(plain(title, roster)), 46, WIDTH - 2 * _MARGIN)
    stamps = [_centred(heading, _MARGIN, 18)]
    meanings = [(sprites.key_icon(i), plain(m, roster)) for i, m in key.items()]
    meanings += [(sprites.changed_swatch(), "Changed hands")] * changed
    x, top = _MARGIN + heading.shape[1] + 60, 18
    for icon, meaning in meanings:
        words = _line(lettering.drawable(meaning[:1].upper() + meaning[1:]), 32, WIDTH // 2, _SOFT)
        width = icon.shape[1] + 8 + words.shape[1]
        if x + width > WIDTH - _MARGIN:
            x, top = _MARGIN, top + _ROW
        stamps += [_centred(icon, x, top), _centred(words, x + icon.shape[1] + 8, top)]
        x += width + 34
    top += _ROW + 8
    rows = ceil(len(figures) / 4)
    columns = max(ceil(len(figures) / max(rows, 1)), 3)
    pitch = (WIDTH - _MARGIN) // columns
    for number, (seat, figure) in enumerate(figures):
        row, column = divmod(number, columns)
        stamps += _entry(
            seat, figure, roster, _MARGIN + column * pitch, top + row * _ROW, pitch - 30
        )
    return Legend(stamps, top + rows * _ROW + 18)


def _entry(seat: int, figure: str, roster: Roster, x: int, top: int, room: int) -> list[Stamp]:
    tag = badges.tag(seat, roster)[:6]
    swatch, worn = badges.plate(Badge(text=tag, seat=seat), 32, roster)
    indent = max(swatch.shape[1], 84) + 10
    figure = lettering.drawable(plain(figure, roster))
    count = _line(figure and f"· {figure}", _SIZE, (room - indent) // 2, _SOFT)
    name = _line(
        lettering.drawable(roster[seat].name, tag), _SIZE, room - indent - count.shape[1] - 4
    )
    return [
        _centred(swatch, x + (indent - 10 - swatch.shape[1]) // 2, top, worn),
        _centred(name, x + indent, top),
        _centred(count, x + indent + name.shape[1] + 4, top),
    ]


def _line(text: str, size: int, room: int, tone: int = WHITE) -> Sprite:
    return _lettered(text, size, room, tone, lettering.extra_font())


@lru_cache(maxsize=512)
def _lettered(text: str, size: int, room: int, tone: int, _extra_font: str) -> Sprite:
    """With no halo, which is slow to make and would not show on ink."""
    return _strokes(tone).take(lettering.mask(*lettering.squeeze(text, size, room - 8), margin=4))


@cache
def _strokes(tone: int) -> Sprite:
    """For each value that a mask's pixel may have."""
    covers = np.arange(256) / 255
    return sprites.compose(np.ceil(covers), INK, (covers, tone))


def _centred(sprite: Sprite, left: int, row_top: int, worn: int = GREY) -> Stamp:
    return Stamp(sprite, left, row_top + (_ROW - len(sprite)) // 2, worn)
