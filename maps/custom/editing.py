"""A game master's corrections. Each changes an imported map in place, and says what it did."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely
from shapely.affinity import translate

from maps.custom import doubts
from maps.importers import crossings
from maps.importers.imported_map import (
    CANAL,
    LONGEST_NAME,
    PORT,
    ImportedMap,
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


def find(imported: ImportedMap, typed: str) -> Region:
    """By its number or its name."""
    typed = typed.split(DETAIL_SEPARATOR)[0].strip()
    if region := imported.regions.get(typed.removeprefix("#")):
        return region
    choices = [Choice(r.id, r.name, aliases=(str(r),)) for r in imported.regions.values()]
    return imported.regions[str(names.find(typed, choices, "place").value)]


def find_all(imported: ImportedMap, typed: str) -> list[Region]:
    """Names or numbers with commas between, or numbers with spaces."""
    words = typed.split()
    parts = words if set(words) <= imported.regions.keys() else filter(str.strip, typed.split(","))
    if not (found := {region.id: region for region in (find(imported, part) for part in parts)}):
        raise Refusal("Give a place's number or name, or several with commas between.")
    return list(found.values())


def rename(imported: ImportedMap, places: str, typed: str) -> str:
    regions = find_all(imported, places)
    wanted = typed.split(",") if len(regions) > 1 else [typed]
    if len(wanted) != len(regions):
        raise Refusal(
            f"That is {count(len(regions), 'place')} and {count(len(wanted), 'name')}. "
            "Give one name for each, with commas between."
        )
    renamed = {region.id for region in regions}
    taken = {fold(r.name): r.id for r in imported.regions.values() if r.id not in renamed}
    for region, name in zip(regions, wanted, strict=True):
        if not tidy_name(name) or len(clean(name)) > LONGEST_NAME:
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters.")
        name = tidy_name(name)
        other = name if name in imported.regions else taken.setdefault(fold(name), region.id)
        if other != region.id:
            raise Refusal(f"“{name}” already means place {other}. Choose another name.")
    for region, name in zip(regions, wanted, strict=True):
        region.name = tidy_name(name)
    return listing((f"{region.id} is now {bold(region.name)}" for region in regions), most=6) + "."


def merge(imported: ImportedMap, places: str) -> str:
    """The first keeps its name and number."""
    first, *rest = regions = find_all(imported, places)
    if not rest:
        raise Refusal("Give two or more places to merge, with commas between.")
    if any(region.kind != first.kind for region in rest):
        raise Refusal("Land and sea cannot be merged. Mark them alike first.")
    _spare(imported, rest)
    first.shape = _joined(region.shape for region in regions)
    for region in rest:
        first.traits = region.traits | first.traits
    _replace(imported, dict.fromkeys((region.id for region in rest), first.id))
    return f"Merged {_named(rest)} into {bold(first)}."


def link(imported: ImportedMap, place: str, other: str) -> str:
    ends, both = _ends(imported, place, other)
    if ends in imported.links:
        raise Refusal(f"{both} are already linked.")
    imported.borders.add(ends)
    return f"Linked {both}."


def unlink(imported: ImportedMap, place: str, other: str) -> str:
    ends, both = _ends(imported, place, other)
    if ends not in imported.links:
        raise Refusal(
            f"{both} are not linked. {doubts.links_of(imported, find(imported, place).id)}"
        )
    imported.borders.discard(ends)
    imported.crossings.discard(ends)
    return f"Unlinked {both}."


def mark(imported: ImportedMap, places: str, what: Mark) -> str:
    regions = find_all(imported, places)
    if what == "port" and (seas := [region for region in regions if region.kind == "sea"]):
        raise Refusal(f"A port stands on land, and {seas[0]} is a sea.")
    if what in ("sea", "out of play", "open water"):
        _spare(imported, regions)
    was_whole = len(imported.pieces()) == 1
    for region in regions:
        if what == "sea" or what == "land":
            region.kind = what
        if what in ("sea", "no port"):
            region.traits.pop(PORT, None)
        elif what == "port":
            region.traits[PORT] = "yes"
    if what == "out of play":
        imported.wilds = _joined([imported.wilds, *(r.shape for r in regions if r.kind == "land")])
    gone = [region.id for region in regions if what in ("out of play", "open water")]
    _replace(imported, dict.fromkeys(gone))
    if what == "open water":
        _crop(imported)
    if was_whole:
        imported.crossings |= crossings.shortest(imported, imported.pieces())
    return f"Marked {_named(regions)} as {bold(what)}."


def _ends(imported: ImportedMap, place: str, other: str) -> tuple[Pair, str]:
    one, two = find(imported, place), find(imported, other)
    if one is two:
        raise Refusal(f"Those are both {one}. Give two different places.")
    return pair(one.id, two.id), f"{one} and {two}"


def _spare(imported: ImportedMap, regions: list[Region]) -> None:
    if len(set(imported.lands).difference(region.id for region in regions)) < 2:
        raise Refusal("That would leave the map with fewer than 2 territories on land.")


def _joined(shapes: Iterable[shapely.Geometry]) -> shapely.MultiPolygon:
    return solid(shapely.union_all(list(shapes), grid_size=1))


def _replace(imported: ImportedMap, heirs: dict[str, str | None]) -> None:
    """Take places away. Their links and canals go to their heirs, if they have any."""
    for place in heirs:
        del imported.regions[place]

    def moved(links: set[Pair]) -> set[Pair]:
        ends = ((heirs.get(one, one), heirs.get(other, other)) for one, other in links)
        return {pair(one, other) for one, other in ends if one and other and one != other}

    imported.borders = moved(imported.borders)
    imported.crossings = moved(imported.crossings) - imported.borders
    lands, seas = set(imported.lands), set(imported.seas)
    for region in imported.regions.values():
        canals = {t: region.traits.pop(t) for t in list(region.traits) if t.startswith(CANAL)}
        for trait, held in canals.items():
            beyond, *banks = (heirs.get(p, p) for p in (trait[len(CANAL) :], *held.split(",")))
            ashore = sorted(lands.intersection(banks))
            if ashore and beyond != region.id and {beyond, region.id} <= seas:
                region.traits[f"{CANAL}{beyond}"] = ",".join(ashore)


def _crop(imported: ImportedMap) -> None:
    """Draw the frame in round what is left, so that it is shown larger."""
    shapes = [*(region.shape for region in imported.regions.values()), imported.wilds]
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    margin = np.ceil(frame_margin(high - low, all_land=not imported.seas))
    low, high = np.maximum(low - margin, 0), np.minimum(high + margin, imported.size)
    if imported.wraps:
        low[0], high[0] = 0, imported.size[0]
    width, height = (high - low).astype(int).tolist()
    if is_frame((width, height)):
        imported.size = width, height
        *moved, imported.wilds = (translate(shape, *-low) for shape in shapes)
        for region, shape in zip(imported.regions.values(), moved, strict=True):
            region.shape = shape


def _named(regions: list[Region]) -> str:
    return listing(map(str, regions), most=6)
