"""A group's own map of any size: a continent with three islands, sent as GeoJSON."""

from functools import cache

import msgspec
import shapely

from bot.manage.board_choice import OwnBoard, needs_of
from maps.custom.fitting import fit
from maps.generators import cells
from maps.importers import reading
from maps.importers.imported_map import ImportedMap
from rulesets.kernel.ruleset import AnyRuleset

LANDS = {
    (3400, 2400, 2200): 0.85,
    (6900, 1000, 530): 0.05,
    (7000, 2400, 530): 0.05,
    (6800, 3800, 530): 0.05,
}
"""The middle and the radius of each, with its share of the territories."""


@cache
def imported(territories: int) -> ImportedMap:
    rng, shapes = cells.stream(1), []
    for (x, y, radius), share in LANDS.items():
        land, number = shapely.Point(x, y).buffer(radius), int(territories * share)
        number = number if shapes else territories - 3 * int(territories * 0.05)
        carved = None
        while not carved:
            sites = cells.scatter(land, number, rng, rounds=4)
            carved = cells.carve(land, sites, rng, 0.2 * (land.area / number) ** 0.5)
        shapes += carved
    features = [
        {"type": "Feature", "properties": {"name": f"Shire {n}"}, "geometry": s.__geo_interface__}
        for n, s in enumerate(shapes, 1)
    ]
    file = msgspec.json.encode({"type": "FeatureCollection", "features": features})
    return reading.read([("shires.geojson", file)], "", True)


def fitted(ruleset: AnyRuleset, territories: int) -> OwnBoard:
    atlas, notes = fit(imported(territories), needs_of(ruleset))
    return OwnBoard("Shires", msgspec.json.encode(atlas), territories, notes)
