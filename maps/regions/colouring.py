"""Colouring a bake by who holds what. Outlines and hatching follow with no drawing."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.drawing import ramps, tints
from maps.drawing.canvas import Canvas
from maps.drawing.ramps import (
    GREY,
    INK,
    LAND,
    MATERIALS,
    PURE,
    SEA,
    TONES,
    WHITE,
    Bytes,
    Palette,
    material,
)
from maps.drawing.sprites import inside
from maps.regions.baking import STRIPE, Bake
from maps.regions.rasters import DEPTHS
from rulesets.kernel.board import CONTINENT
from rulesets.kernel.scene import MapScene
from rulesets.kernel.text import Roster

NOBODY = -1
_ALL = slice(None)
_DIM = 0.52
_BAND, _ROWS = 2**17, 256


class _Border(NamedTuple):
    half_width: float
    tone: int
    strength: float


_BORDERS = (
    _Border(0, INK, 0),
    _Border(1.2, INK, 0.58),
    _Border(1.7, INK, 0.9),
    _Border(2.9, INK, 1),
    _Border(1.2, PURE, 0.6),
    _Border(6, INK, 1),
)
_NONE, _INNER, _COAST, _FRONTIER, _SEA_LIMIT, _DIVIDE = range(len(_BORDERS))
_STYLES = (MATERIALS, MATERIALS, len(_BORDERS), 2)


def palette_for(bake: Bake, roster: Roster, *, dims: bool = False) -> Palette:
    """With `dims`, it is fit for a picture in which some places are dimmed."""
    worn = {material(empire.colour) for empire in roster.values()}
    if bake.swatches:
        return tints.palette(bake.swatches, frozenset(worn), dims)
    if not bake.is_land[MATERIALS:].all():
        worn.add(SEA)
    return ramps.palette(bake.atlas.theme, frozenset(worn))


def colour(
    canvas: Canvas,
    scene: MapScene,
    bake: Bake,
    roster: Roster,
    rows: slice = _ALL,
    lit: NDArray[np.bool_] | None = None,
) -> None:
    """These `rows` of the bake. If some cells are `lit`, all others are dimmed."""
    styles = _styles(scene, bake, roster) * 2 + (0 if lit is None else ~lit[bake.pairs[0]])
    styles, of_pair = np.unique(styles, return_inverse=True)
    look = _effects if bake.swatches else partial(_table, canvas.palette)
    table = np.concatenate([look(style, bake.weight) for style in styles.tolist()])
    entries = table.take((of_pair * (2 * STRIPE)).take(bake.sides) + bake.marks)
    for halves in bake.couples:
        doubled = np.empty(len(halves) // 2, f"u{2 * entries.itemsize}")
        _look_up(entries, halves, doubled.view(entries.dtype))
        entries = doubled
    if isinstance(canvas.palette, tints.Tints):
        canvas.palette.develop(entries.view(np.uint8), bake.artwork)
    blocks = bake.blocks[rows]
    for top in range(0, len(blocks), _ROWS):
        band = entries.take(blocks[top : top + _ROWS], mode="wrap")
        canvas.pixels[top : top + len(band)] = band.view(np.uint8)


def _look_up(table: NDArray[Any], keys: NDArray[np.uint32], out: NDArray[Any]) -> None:
    """NumPy first copies the keys to wider ones, and a band of those stays in the cache."""
    for start in range(0, len(keys), _BAND):
        band = slice(start, start + _BAND)
        table.take(keys[band], out=out[band], mode="wrap")  # The mode that checks them soonest.


def owners(scene: MapScene, bake: Bake) -> NDArray[np.int_]:
    """The seat that holds each cell, or `NOBODY`."""
    seats = [NOBODY] * len(bake.is_land)
    for place, area in scene.areas.items():
        if area.owner is not None:
            seats[MATERIALS + bake.numbers[place]] = area.owner
    return np.array(seats)


def _continents(scene: MapScene, bake: Bake) -> NDArray[np.int_]:
    """For each cell, a number for its continent, if that is one that the scene marks."""
    if not scene.groups:
        return np.zeros(len(bake.is_land), int)
    marked = {name: number for number, name in enumerate(scene.groups, 1)}
    homes = (place.traits.get(CONTINENT, "") for place in bake.atlas.board.places.values())
    return np.array([0] * MATERIALS + [marked.get(home, 0) for home in homes])


def _styles(scene: MapScene, bake: Bake, roster: Roster) -> NDArray[np.intp]:
    """For each pair of cells: its fill, its stripes, its border and whether it changed hands."""
    worn = {seat: material(empire.colour) for seat, empire in roster.items()}
    seats, land = owners(scene, bake), bake.is_land
    fill = np.where(land, LAND, SEA)
    fill[:MATERIALS] = np.arange(MATERIALS)
    fill[seats != NOBODY] = [worn[seat] for seat in seats[seats != NOBODY].tolist()]
    stripes, changed = fill.copy(), np.zeros_like(fill)
    for place, area in scene.areas.items():
        if area.unseen:
            cell = MATERIALS + bake.numbers[place]
            fill[cell] = stripes[cell] = GREY
        if area.hatch is not None:
            stripes[MATERIALS + bake.numbers[place]] = worn[area.hatch]
        if area.changed:
            changed[MATERIALS + bake.numbers[place]] = 1
    here, there = bake.pairs
    continent = _continents(scene, bake)
    near, far = land[here], land[there]
    border = np.where(near != far, _COAST, _INNER)  # Each of these overrules those before it.
    border[seats[here] != seats[there]] = _FRONTIER
    border[near & far & (continent[here] != continent[there])] = _DIVIDE
    border[~near & ~far] = _SEA_LIMIT
    border[here == there] = _NONE
    return np.ravel_multi_index((fill[here], stripes[here], border, changed[here]), _STYLES)


@lru_cache(maxsize=2048)
def _table(palette: Palette, style: int, weight: float) -> Bytes:
    """The palette entry for every mark that a pixel of this style may have."""
    fill, stripes, kind, changed, dimmed = np.unravel_index(style, (*_STYLES, 2))
    layers = [_Border(10.2, INK, 0.75), _Border(8, WHITE, 1), _BORDERS[_FRONTIER]] * int(changed)
    tone = np.tile(np.arange(TONES, dtype=float), (len(DEPTHS), 1))
    for half_width, towards, strength in layers or [_BORDERS[kind]]:
        tone += (towards - tone) * strength * inside((DEPTHS[:, None] - half_width) * weight)
    tone *= _DIM if dimmed else 1
    return palette.index[[fill, stripes]][:, np.rint(tone).astype(int)].ravel()


@lru_cache(maxsize=2048)
def _effects(style: int, weight: float) -> Bytes:
    """The same on a map's own picture. An empire is outlined in its colour, and in ink."""
    fill, stripes, kind, changed, dimmed = map(int, np.unravel_index(style, (*_STYLES, 2)))
    under, over = (LAND if worn == SEA else worn for worn in (fill, stripes))
    table = np.empty((2, len(DEPTHS), TONES), np.uint8)
    table[0] = tints.effect(under, dimmed, tints.WASH)
    table[1] = tints.effect(over, dimmed, tints.WASH if over == under else tints.SOLID)
    widths = tints.Widths.at(weight)
    layers = [(widths.fine, tints.effect(under, dimmed, tints.SHADED))] * (kind != _NONE)
    if kind == _FRONTIER:
        outline = [(widths.outline, tints.effect(under, dimmed, tints.SOLID))]
        layers = [*outline * (under not in (LAND, GREY)), (widths.frontier, tints.INKED)]
    if kind == _DIVIDE and not dimmed:
        layers = [(widths.divide, tints.INKED)]
    if changed and not dimmed:
        layers = [
            (widths.rim, tints.INKED),
            (widths.halo, tints.WHITENED),
            (widths.change, tints.INKED),
        ]
    for half_width, effect in layers:
        table[:, : np.searchsorted(DEPTHS, half_width)] = effect
    return table.ravel()
