"""A game master's corrections. Each changes a chart in place, and says what it did."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely
from shapely.affinity import translate

from maps.own import crossings, doubts
from maps.own.chart import (
    CANAL,
    LONGEST_NAME,
    PORT,
    Chart,
    Pair,
    Region,
    frame_margin,
    is_frame,
    pair,
    solid,
    tidy_name,
)
from rulesets.kernel import names
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, count, listing

Mark = Literal["sea", "land", "port", "no port", "out of play", "open water"]


def find(chart: Chart, typed: str) -> Region:
    """By its number or its name."""
    typed = typed.split(DETAIL_SEPARATOR)[0].strip()
    if region := chart.regions.get(typed.removeprefix("#")):
        return region
    choices = [Choice(r.id, r.name, aliases=(str(r),)) for r in chart.regions.values()]
    return chart.regions[str(names.find(typed, choices, "place").value)]


def find_all(chart: Chart, typed: str) -> list[Region]:
    """Names or numbers with commas between, or numbers with spaces."""
    words = typed.split()
    parts = words if set(words) <= chart.regions.keys() else filter(str.strip, typed.split(","))
    if not (found := {region.id: region for region in (find(chart, part) for part in parts)}):
        raise Refusal("Give a place's number or name, or several with commas between.")
    return list(found.values())


def rename(chart: Chart, places: str, typed: str) -> str:
    regions = find_all(chart, places)
    wanted = typed.split(",") if len(regions) > 1 else [typed]
    if len(wanted) != len(regions):
        raise Refusal(
            f"That is {count(len(regions), 'place')} and {count(len(wanted), 'name')}. "
            "Give one name for each, with commas between."
        )
    renamed = {region.id for region in regions}
    taken = {fold(r.name): r.id for r in chart.regions.values() if r.id not in renamed}
    for region, name in zip(regions, wanted, strict=True):
        if not tidy_name(name) or len(clean(name)) > LONGEST_NAME:
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters.")
        name = tidy_name(name)
        other = name if name in chart.regions else taken.setdefault(fold(name), region.id)
        if other != region.id:
            raise Refusal(f"“{name}” already means place {other}. Choose another name.")
    for region, name in zip(regions, wanted, strict=True):
        region.name = tidy_name(name)
    return listing((f"{region.id} is now {bold(region.name)}" for region in regions), most=6) + "."


def merge(chart: Chart, places: str) -> str:
    """The first keeps its name and number."""
    first, *rest = regions = find_all(chart, places)
    if not rest:
        raise Refusal("Give two or more places to merge, with commas between.")
    if any(region.kind != first.kind for region in rest):
        raise Refusal("Land and sea cannot be merged. Mark them alike first.")
    _spare(chart, rest)
    first.shape = _joined(region.shape for region in regions)
    for region in rest:
        first.traits = region.traits | first.traits
    _replace(chart, dict.fromkeys((region.id for region in rest), first.id))
    return f"Merged {_named(rest)} into {bold(first)}."


def link(chart: Chart, place: str, other: str) -> str:
    ends, both = _ends(chart, place, other)
    if ends in chart.links:
        raise Refusal(f"{both} are already linked.")
    chart.borders.add(ends)
    return f"Linked {both}."


def unlink(chart: Chart, place: str, other: str) -> str:
    ends, both = _ends(chart, place, other)
    if ends not in chart.links:
        raise Refusal(f"{both} are not linked. {doubts.links_of(chart, find(chart, place).id)}")
    chart.borders.discard(ends)
    chart.crossings.discard(ends)
    return f"Unlinked {both}."


def mark(chart: Chart, places: str, what: Mark) -> str:
    regions = find_all(chart, places)
    if what == "port" and (seas := [region for region in regions if region.kind == "sea"]):
        raise Refusal(f"A port stands on land, and {seas[0]} is a sea.")
    if what in ("sea", "out of play", "open water"):
        _spare(chart, regions)
    was_whole = len(chart.pieces()) == 1
    for region in regions:
        if what == "sea" or what == "land":
            region.kind = what
        if what in ("sea", "no port"):
            region.traits.pop(PORT, None)
        elif what == "port":
            region.traits[PORT] = "yes"
    if what == "out of play":
        chart.wilds = _joined([chart.wilds, *(r.shape for r in regions if r.kind == "land")])
    gone = [region.id for region in regions if what in ("out of play", "open water")]
    _replace(chart, dict.fromkeys(gone))
    if what == "open water":
        _crop(chart)
    if was_whole:
        chart.crossings |= crossings.shortest(chart, chart.pieces())
    return f"Marked {_named(regions)} as {bold(what)}."


def _ends(chart: Chart, place: str, other: str) -> tuple[Pair, str]:
    one, two = find(chart, place), find(chart, other)
    if one is two:
        raise Refusal(f"Those are both {one}. Give two different places.")
    return pair(one.id, two.id), f"{one} and {two}"


def _spare(chart: Chart, regions: list[Region]) -> None:
    if len(set(chart.lands).difference(region.id for region in regions)) < 2:
        raise Refusal("That would leave the map with fewer than 2 territories on land.")


def _joined(shapes: Iterable[shapely.Geometry]) -> shapely.MultiPolygon:
    return solid(shapely.union_all(list(shapes), grid_size=1))


def _replace(chart: Chart, heirs: dict[str, str | None]) -> None:
    """Take places away. Their links and canals go to their heirs, if they have any."""
    for place in heirs:
        del chart.regions[place]

    def moved(links: set[Pair]) -> set[Pair]:
        ends = ((heirs.get(one, one), heirs.get(other, other)) for one, other in links)
        return {pair(one, other) for one, other in ends if one and other and one != other}

    chart.borders = moved(chart.borders)
    chart.crossings = moved(chart.crossings) - chart.borders
    lands, seas = set(chart.lands), set(chart.seas)
    for region in chart.regions.values():
        canals = {t: region.traits.pop(t) for t in list(region.traits) if t.startswith(CANAL)}
        for trait, held in canals.items():
            beyond, *banks = (heirs.get(p, p) for p in (trait[len(CANAL) :], *held.split(",")))
            ashore = sorted(lands.intersection(banks))
            if ashore and beyond != region.id and {beyond, region.id} <= seas:
                region.traits[f"{CANAL}{beyond}"] = ",".join(ashore)


def _crop(chart: Chart) -> None:
    """Draw the frame in round what is left, so that it is shown larger."""
    shapes = [*(region.shape for region in chart.regions.values()), chart.wilds]
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    margin = np.ceil(frame_margin(high - low, all_land=not chart.seas))
    low, high = np.maximum(low - margin, 0), np.minimum(high + margin, chart.size)
    if chart.wraps:
        low[0], high[0] = 0, chart.size[0]
    width, height = (high - low).astype(int).tolist()
    if is_frame((width, height)):
        chart.size = width, height
        *moved, chart.wilds = (translate(shape, *-low) for shape in shapes)
        for region, shape in zip(chart.regions.values(), moved, strict=True):
            region.shape = shape


def _named(regions: list[Region]) -> str:
    return listing(map(str, regions), most=6)
