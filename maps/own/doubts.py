"""What a game master should look at before trusting an imported map."""

from statistics import median

import shapely

from maps.own.chart import PORT, Chart, pair
from rulesets.kernel.text import count, listing

_SPECK = 1 / 50
"""As a share of a usual territory's area."""
_CRAMPED = 0.55
"""The share of the frame's length below which the main land is too small."""
_MOST = 4


def counts(chart: Chart) -> dict[str, int]:
    return {
        "territories": len(chart.lands),
        "seas": len(chart.seas),
        "borders": len(chart.borders),
        "crossings": len(chart.crossings),
        "islands": len(set(chart.lands).difference(*chart.borders)),
        "ports": sum(PORT in region.traits for region in chart.regions.values()),
    }


def summary(chart: Chart) -> str:
    found = counts(chart)
    parts = (
        count(found["territories"], "territory", "territories"),
        *(count(found[f"{noun}s"], noun) for noun in ("sea", "port", "border")),
        count(found["crossings"], "added crossing"),
    )
    return ", ".join(part for part in parts if not part.startswith("0 "))


def doubts(chart: Chart) -> list[str]:
    """Those about the map as it stands, and then what was mended when it was read."""
    regions = chart.regions
    usual = median(regions[land].shape.area for land in chart.lands)
    specks = [land for land in chart.lands if regions[land].shape.area < usual * _SPECK]
    found = {
        "Cut off from the rest": [str(regions[piece[0]]) for piece in chart.pieces()[1:]],
        "Islands were linked by the shortest crossing": [
            f"{regions[one]} to {regions[other]}" for one, other in sorted(chart.crossings)
        ],
        "Far-off islands make the rest small; mark them as open water to drop them": [
            str(regions[land]) for land in _outliers(chart)
        ],
        "Specks, too small to see": [str(regions[land]) for land in specks],
    }
    lines = [f"{what}: {listing(items, most=_MOST)}." for what, items in found.items() if items]
    return lines + chart.notes


def links_of(chart: Chart, place: str) -> str:
    near = [str(r) for r in chart.regions.values() if pair(place, r.id) in chart.links]
    return f"{chart.regions[place]} is linked to {listing(near, most=20) or 'nothing'}."


def _outliers(chart: Chart) -> list[str]:
    """Lands wholly beyond the frame of the main land, if they are few and make it much smaller."""
    main, *rest = chart.pieces(chart.borders)
    if chart.wraps or chart.seas:
        return []
    low, high = shapely.total_bounds([chart.regions[land].shape for land in main]).reshape(2, 2)
    if (high - low).max() > _CRAMPED * max(chart.size) or len(main) < 0.75 * len(chart.lands):
        return []
    near = shapely.box(*low, *high).buffer((high - low).max() / 5)
    return [
        land for piece in rest for land in piece if not near.intersects(chart.regions[land].shape)
    ]
