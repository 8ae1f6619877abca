"""What a map costs: `uv run --group benchmark python -m benchmarks.render`.

Every side is timed in turn within each round, in CPU time, so that a busy machine slows all alike.
"""

import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from multiprocessing import get_context
from statistics import median
from time import process_time
from typing import NamedTuple

from PIL import Image
from shapely import Polygon

from maps import boards, render
from maps.atlas import Atlas
from maps.custom.fitting import fit
from maps.drawing.canvas import Canvas
from maps.importers import reading
from maps.importers.survey import Hints
from rulesets.kernel.board import BoardNeeds
from tests.support import paintings
from tests.support.pictures import campaign, continent, planets, roster

DAYS = 11
RIVAL_WIDTH = 1600
PILLOW_LEVEL = 3
"""Pillow's quick setting, as a second baseline that owes nothing to our choice of encoder."""


class Figures(NamedTuple):
    draw: float
    over_encoding: float
    over_pillow: float
    png_bytes: int
    peak_bytes: int


def cpu(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def bake_alone(atlas: Atlas) -> tuple[bytes, float, int]:
    """In a new process: a bake, its time, and the most memory that the process ever held."""
    start = process_time()
    data = render.bake(atlas).dump()
    seconds = process_time() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return data, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def by_pillow(canvas: Canvas) -> Callable[[], None]:
    image = Image.fromarray(canvas.pixels)
    image.putpalette(canvas.palette.rgb)
    return partial(image.save, BytesIO(), "PNG", compress_level=PILLOW_LEVEL)


def days_of(
    bake: render.Bake, seats: int
) -> list[tuple[Callable[[], bytes], Callable[[], Canvas]]]:
    """Ways to draw scenes that were never drawn before, on a bake that others have warmed."""
    atlas, empires = bake.atlas, roster(seats)
    badged = min(0.2, 20 / len(atlas.shapes))
    scenes = [campaign(atlas.board, seats, day, badged=badged) for day in range(2 * DAYS)]
    for scene in scenes[:DAYS]:
        render.draw(scene, bake, empires)
    return [
        (
            lambda scene=scene: render.draw(scene, bake, empires).png,
            partial(render.paint, scene, bake, empires),
        )
        for scene in scenes[DAYS:]
    ]


def measure(name: str, atlas: Atlas, seats: int, pool: ProcessPoolExecutor) -> Figures:
    data, baking, peak = pool.submit(bake_alone, atlas).result()
    rounds = []
    for draw, paint in days_of(render.load_bake(data), seats):
        whole, canvas = cpu(draw), paint()
        encoding, pillow = cpu(canvas.png), cpu(by_pillow(canvas))
        rounds.append((whole, whole / encoding, whole / pillow, len(canvas.png())))
    *times, sizes = zip(*rounds, strict=True)
    found = Figures(*map(median, times), max(sizes), peak)
    print(
        f"{name:<24}{baking:>7.1f}{peak / 1e6:>9.0f}{found.draw * 1000:>9.1f}"
        f"{found.over_encoding:>12.2f}{found.over_pillow:>10.2f}{found.png_bytes / 1000:>8.0f}"
    )
    return found


def on_artwork(picture: Image.Image, shapes: list[Polygon]) -> Atlas:
    hints = Hints(paintings.dotted(picture, shapes))
    imported = reading.read([("map.png", paintings.saved(picture))], hints=hints)
    return fit(imported, BoardNeeds(1, "land"))[0]


def against_diplomacy(atlas: Atlas) -> float:
    """Its standard map has 76 regions. It is warm too, with its names, units and no orders."""
    import diplomacy  # Here, to keep it out of the processes whose memory is measured.
    import resvg_py

    game = diplomacy.Game()

    def rival() -> None:
        resvg_py.svg_to_bytes(svg_string=game.render(incl_abbrev=True), width=RIVAL_WIDTH)

    rival()
    rounds = [(cpu(rival), cpu(draw)) for draw, _ in days_of(render.bake(atlas), 7)]
    theirs, ours = (median(side) * 1000 for side in zip(*rounds, strict=True))
    print(f"diplomacy with resvg takes {theirs:.0f} ms where we take {ours:.1f}.\n")
    return median(theirs / ours for theirs, ours in rounds)


def main() -> int:
    context = get_context("forkserver")
    context.set_forkserver_preload([])
    usual_map = boards.build(boards.BoardPlan("continent", {"territories": 76}), seed=1)
    lead = against_diplomacy(usual_map)
    print(f"{'':<25}bake s  peak MB  draw ms  / encoding  / Pillow  PNG kB")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        row = partial(measure, pool=pool)
        usual = row("76 territories", usual_map, 7)
        others = [
            row("7 planets of 11", planets(7), 6),
            crowded := row("21 planets of 28", planets(21, 28), 20),
            row("The world", boards.build(boards.BoardPlan("earth"), seed=1), 6),
            small := row("600 territories", continent(600), 12),
        ]
        large = row("6,000 territories", continent(6000), 12)
        shapes, _ = paintings.world(1, 76)
        pictures = {
            "76 on a printed map": paintings.printed(shapes, 2),
            "76 on plain artwork": paintings.painting(shapes, fine=2),
        }
        own = [row(name, on_artwork(picture, shapes), 7) for name, picture in pictures.items()]
    ratio, heaviest = max(e.over_encoding for e in own), max(e.png_bytes for e in own) / 2**20
    size = max(each.png_bytes for each in (usual, *others)) / 1000
    peak = max(each.peak_bytes for each in (usual, *others, large, *own)) / 1e6
    bounds = [
        (lead >= 20, f"{lead:.1f} times faster than diplomacy (at least 20)"),
        (crowded.over_pillow <= 2, f"{crowded.over_pillow:.2f} times Pillow on 21 planets (2)"),
        (usual.over_encoding <= 2, f"{usual.over_encoding:.2f} times encoding alone (at most 2)"),
        (ratio <= 2, f"{ratio:.2f} times encoding alone on artwork (at most 2)"),
        (heaviest < 10, f"{heaviest:.1f} MiB on artwork (under Discord's 10)"),
        (size < 500, f"{size:.0f} kB up to 600 territories (under 500)"),
        (large.draw <= 4 * small.draw, f"6,000 cost {large.draw / small.draw:.1f} times 600 (4)"),
        (peak < 400, f"{peak:.0f} MB at the peak of a bake (under 400)"),
    ]
    for held, words in bounds:
        print("held  " if held else "MISSED", words)
    return not all(held for held, _ in bounds)


if __name__ == "__main__":
    sys.exit(main())
