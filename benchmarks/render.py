"""What a map costs, against encoding the same picture alone: `python -m benchmarks.render`."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

from maps import render
from maps.atlas import Atlas
from tests.support.pictures import campaign, continent, planets, roster

DAYS = 15


def cpu(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def measure(name: str, atlas: Atlas, seats: int) -> float:
    """Print one row, and return the cost of a draw. Every day timed is a scene not drawn before."""
    baking = cpu(partial(render.bake, atlas))
    tracemalloc.start()
    bake = render.bake(atlas)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    empires, badged = roster(seats), min(0.2, 20 / len(atlas.shapes))
    scenes = [campaign(atlas.board, seats, day, badged=badged) for day in range(2 * DAYS)]
    size = max(len(render.draw(scene, bake, empires).png) for scene in scenes[:DAYS])
    draws, floors = [], []
    for scene in scenes[DAYS:]:
        draws.append(cpu(partial(render.draw, scene, bake, empires)))
        floors.append(cpu(render.paint(scene, bake, empires).png))
    ratio = median(draw / floor for draw, floor in zip(draws, floors, strict=True))
    print(
        f"{name:<20}{baking:>7.2f}{peak / 1e6:>9.0f}{median(draws) * 1000:>9.0f}"
        f"{ratio:>13.2f}{size / 1000:>8.0f}"
    )
    return median(draws)


def main() -> None:
    print(f"{'':<20}{'bake s':>7}{'peak MB':>9}{'draw ms':>9}{'/ encoding':>13}{'PNG kB':>8}")
    for count in (3, 7, 12, 21):
        measure(f"{count} planets", planets(count), count - 1)
    measure("76 territories", continent(76), 7)
    small = measure("600 territories", continent(600), 12)
    large = measure("6,000 territories", continent(6000), 12)
    print(f"6,000 territories cost {large / small:.1f} times what 600 do.")
    building = median(cpu(partial(planets, 6, 11, seed)) for seed in range(15))
    print(f"Six planets are generated in {building:.2f} s.")


if __name__ == "__main__":
    main()
