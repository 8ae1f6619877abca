"""What lies under and around the places: open sea, or stars and lit globes."""

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from maps.atlas import Artwork, Atlas, unpack
from maps.drawing import backdrop
from maps.drawing.canvas import WIDTH
from maps.drawing.ramps import CLIMATES, GREY, NEBULA, PURE, SEA, WHITE, Bytes
from maps.generators.cells import stream
from maps.regions import rasters
from maps.regions.window import Window

Field = NDArray[np.float32]
Mask = NDArray[np.bool_]

_DEEP = 13
_WILD, _DOT, _DOT_ON_LAND = 26, 52, 20
_DOT_STEP = 15
_BEYOND = "#0a0c18"
_AIR = 1.19
"""How far a planet's glow reaches, in radii."""
_SMALL = 260
"""On a globe of fewer pixels' radius, fine shading only swells the file."""
_SUN = (-0.52, -0.5, 0.69)


def paint(atlas: Atlas, window: Window, land: Mask) -> tuple[Bytes, Bytes]:
    """The material of each pixel that no place covers, and the tone of every pixel."""
    if atlas.artwork:
        return np.full(land.shape, SEA, np.uint8), np.full(land.shape, PURE, np.uint8)
    if atlas.theme == "sea":
        tones = _DEEP + 26 * _shallows(land, 16) ** 0.8
        materials = np.full(land.shape, SEA, np.uint8)
        shades = np.where(land, PURE, tones).astype(np.uint8)
        if atlas.wilds:
            wild = _wilds(atlas, window) & ~land
            materials[wild], shades[wild] = GREY, _WILD
        if atlas.crossings:
            dots = _crossings(atlas, window)
            shades[dots] = np.where(land[dots], _DOT_ON_LAND, _DOT)
        return materials, shades
    globes = [group.globe for group in atlas.groups.values() if group.globe]
    materials, sky = _sky(len(land), all(g.radius * window.scale >= _SMALL for g in globes))
    sky[land] = PURE
    for group in atlas.groups.values():
        if globe := group.globe:
            x, y = window.point(globe.centre)
            radius = globe.radius * window.scale
            reach = int(radius * _AIR)
            rows = np.arange(max(y - reach, 0), min(y + reach, len(land)), dtype=np.float32)
            columns = np.arange(max(x - reach, 0), min(x + reach, WIDTH), dtype=np.float32)
            if len(rows) and len(columns):
                part = np.s_[
                    int(rows[0]) : int(rows[-1]) + 1, int(columns[0]) : int(columns[-1]) + 1
                ]
                east, south = (columns - x) / radius, (rows[:, None] - y) / radius
                _globe(materials[part], sky[part], land[part], east, south, radius, globe.climate)
    return materials, sky


def artwork(atlas: Atlas, own: Artwork, window: Window) -> Image.Image:
    """The map's own picture, with its crossings dotted in."""
    image = Image.new("RGB", (WIDTH, window.height), _BEYOND)
    across, down = WIDTH / window.scale, window.height / window.scale
    for lap in (-1, 1, 0) if window.period else (0,):
        left = window.left + lap * atlas.size[0]
        backdrop.lay(image, own, (left, window.top, left + across, window.top + down))
    if atlas.crossings:
        dots = _crossings(atlas, window)
        image.paste("white", mask=Image.fromarray(ndimage.binary_dilation(dots, iterations=2)))
        image.paste(_BEYOND, mask=Image.fromarray(dots))
    return image


def _wilds(atlas: Atlas, window: Window) -> Mask:
    frame = shapely.box(-8, -8, WIDTH + 8, window.height + 8)
    shapes = np.array([unpack(atlas.wilds)], dtype=object)
    laps = [window.project(shapes, lap)[0] for lap in ((-1, 0, 1) if window.period else (0,))]
    parts = shapely.get_parts(shapely.intersection(shapely.buffer(laps, 0), frame))
    pieces = [rasters.Piece(1, part, True) for part in parts if part.area]
    return rasters.fill(pieces, window.height) > 0


def _crossings(atlas: Atlas, window: Window) -> Mask:
    """Dotted lines. Even the narrowest strait gets a few dots."""
    image = Image.new("1", (WIDTH, window.height))
    pen = ImageDraw.Draw(image)
    for start, end in (np.array(atlas.crossings) - (window.left, window.top)) * window.scale:
        length = max(float(np.hypot(*(end - start))), 1e-9)
        dots = max(round(length / _DOT_STEP), 3)
        along = (np.arange(dots) - (dots - 1) / 2)[:, None] * _DOT_STEP
        for x, y in (start + end) / 2 + along * (end - start) / length:
            for lap in {-window.period, 0, window.period}:
                pen.circle((x + lap, y), _DOT_STEP / 3.4, fill=1)
    return np.asarray(image)


def _sky(height: int, cloudy: bool) -> tuple[Bytes, Bytes]:
    rng = stream(0)
    clouds = _noise(rng, (height // 4 + 1, WIDTH // 4), 4, 5)
    tones = _enlarge(1.9 + 3.2 * cloudy * clouds, (height, WIDTH)).clip(0, 7).astype(np.uint8)
    materials = np.full(tones.shape, NEBULA, np.uint8)
    y, x = np.abs(np.mgrid[-12:13, -12:13])
    for _ in range(height // 3 if height > len(x) else 0):
        size = 0.7 + 1.7 * rng.random() ** 6
        light = (
            np.exp(-(x * x + y * y) / (2 * size * size)) * (26 + 24 * size) * rng.uniform(0.6, 1)
        )
        if size > 2.1:
            light = np.maximum(light, (x * y == 0) * (44 - 3.4 * (x + y)))
        top, left = rng.integers((height - len(x), WIDTH - len(x)))
        part, lit = np.s_[top : top + len(x), left : left + len(x)], light > 5
        tones[part][lit], materials[part][lit] = light[lit].clip(0, WHITE), GREY
    return materials, tones


def _globe(
    materials: Bytes, tones: Bytes, land: Mask, x: Field, y: Field, radius: float, climate: int
) -> None:
    """Paint one planet in place. `x` and `y` are in radii from its centre."""
    rng = stream(1, climate)
    out = np.sqrt(x * x + y * y)
    z = np.sqrt(np.maximum(1 - out * out, 0))
    side = _SUN[0] * x + _SUN[1] * y
    light = np.clip((side + _SUN[2] * z + 0.3) / 1.3, 0, 1)
    day = np.clip(0.68 + 0.5 * side, 0.3, 1)
    relief = _enlarge(_noise(rng, (192, 192), 7, 4), land.shape)

    rim = np.square(np.square(1 - z))
    sea = 7 + light * (20 + 30 * _shallows(land, radius / 30)) + rim * 36 * day
    haze = np.clip((_AIR - out) / (_AIR - 1), 0, 1)
    glow = day * (haze * haze * (19 + 24 * np.square(np.square(haze * haze)))) + 2.5 * haze
    tone = glow + (sea - glow) * np.clip((1 - out) * radius + 0.5, 0, 1)
    ground = 24 + 19 * np.sqrt(light) + 1.1 * relief * (radius >= _SMALL)
    floes = _enlarge(_noise(rng, (192, 192), 22, 3), land.shape)
    ice = (np.abs(y + 0.2 * x) - 0.1 * z + 0.05 * (relief + floes) > 0.85) & (out < 0.994) & ~land

    shown = (out < 1) | (glow > tones) | ((materials == GREY) & (haze > 0.5))
    np.copyto(materials, CLIMATES[climate % len(CLIMATES)], where=shown)
    np.copyto(materials, GREY, where=ice)
    tone = np.where(
        land & (out < 1), ground, np.where(ice, 30 + 33 * np.sqrt(light) + 2 * floes, tone)
    )
    if radius < _SMALL:
        tone = np.where(land & (out < 1), PURE, np.rint(tone / 6) * 6)
    np.copyto(tones, tone.clip(0, WHITE), where=shown, casting="unsafe")


def _shallows(land: Mask, reach: float) -> Field:
    """From about a half at a coast to nothing in open water."""
    blurred = ndimage.gaussian_filter(land[::4, ::4].astype(np.float32), reach / 4)
    return _enlarge(blurred, land.shape).clip(0, 0.6)


def _noise(rng: np.random.Generator, shape: tuple[int, int], bumps: int, octaves: int) -> Field:
    """Smooth hills and hollows, mostly within 1 of zero."""
    total = np.zeros(shape, np.float32)
    for octave in range(octaves):
        across = bumps << octave
        grid = rng.uniform(-1, 1, (across * shape[0] // shape[1] + 1, across)).astype(np.float32)
        total += _enlarge(grid, shape, Image.Resampling.BICUBIC) * 0.55**octave
    return total


def _enlarge(
    field: Field, shape: tuple[int, ...], how: Image.Resampling = Image.Resampling.BILINEAR
) -> Field:
    return np.asarray(Image.fromarray(field).resize((shape[1], shape[0]), how))
