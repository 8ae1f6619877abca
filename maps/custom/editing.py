"""A game master's corrections. Each changes an imported map in place, and says what it did."""

from collections.abc import Iterable, Mapping
from typing import Literal

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.affinity import translate

from maps.custom import doubts
from maps.importers import crossings
from maps.importers.imported_map import (
    LONGEST_NAME,
    ImportedMap,
    Pair,
    Region,
    Style,
    frame_margin,
    is_frame,
    pair,
    solid,
    tidy_name,
)
from maps.importers.tables import Kind
from rulesets.kernel import names
from rulesets.kernel.board import CANAL, PORT
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, count, listing

Mark = Literal["sea", "land", "port", "no port", "out of play", "open water"]
STYLES: dict[Style, str] = {
    "artwork": "on your picture, with names added",
    "lettered": "on your picture, which has its own names",
    "flat": "in the flat style, without your picture",
}


def find(imported: ImportedMap, typed: str) -> Region:
    """By its number or its name, whether it is in play or not."""
    typed, areas = typed.split(DETAIL_SEPARATOR)[0].strip(), imported.areas
    if region := areas.get(typed.removeprefix("#")):
        return region
    choices = [Choice(r.id, r.name, aliases=(str(r),)) for r in areas.values()]
    return areas[str(names.find(typed, choices, "place").value)]


def kind_of(imported: ImportedMap, area: Region) -> Kind:
    if area.id in imported.regions:
        return area.kind
    return "out of play" if area.kind == "land" else "open water"


def find_all(imported: ImportedMap, typed: str) -> list[Region]:
    """Names or numbers with commas between, or numbers with spaces."""
    words = typed.split()
    parts = words if set(words) <= imported.areas.keys() else filter(str.strip, typed.split(","))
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
    give_names(imported, list(zip(regions, wanted, strict=True)))
    return listing((f"{region.id} is now {bold(region.name)}" for region in regions), most=6) + "."


def give_names(imported: ImportedMap, wanted: list[tuple[Region, str]]) -> None:
    areas, renamed = imported.areas, {region.id for region, _ in wanted}
    taken = {fold(area.name): area.id for area in areas.values() if area.id not in renamed}
    for region, name in wanted:
        if not tidy_name(name) or len(clean(name)) > LONGEST_NAME:
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters: see place {region.id}.")
        name = tidy_name(name)
        other = name if name in areas else taken.setdefault(fold(name), region.id)
        if other != region.id:
            raise Refusal(f"“{name}” already means place {other}. Choose another name.")
    for region, name in wanted:
        region.name, region.made_up = tidy_name(name), False


def restyle(imported: ImportedMap, style: Style) -> str:
    if not imported.artwork and style != "flat":
        raise Refusal(f"{imported.name} came with no picture, so it is always drawn flat.")
    imported.style = style
    taken = {fold(area.name) for area in imported.areas.values()}
    for area in imported.areas.values():
        if style == "lettered" and area.made_up and fold(area.plain_name) not in taken:
            area.name = area.plain_name
    return f"Games will be drawn {STYLES[style]}."


def merge(imported: ImportedMap, places: str) -> str:
    """The first keeps its name and number."""
    first, *rest = regions = find_all(imported, places)
    if not rest:
        raise Refusal("Give two or more places to merge, with commas between.")
    if any(region.kind != first.kind for region in rest):
        raise Refusal("Land and sea cannot be merged. Mark them alike first.")
    lands = {*imported.lands, *(region.id for region in regions if region.kind == "land")}
    _keep_two_lands(lands, (region.id for region in rest))
    set_kinds(imported, {r.id: r.kind for r in regions if r.id in imported.spares})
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
    if what == "port" or what == "no port":
        for region in regions:
            region.traits.pop(PORT, None)
            region.traits |= {PORT: "yes"} if what == "port" else {}
    else:
        was_whole = len(imported.pieces()) == 1
        set_kinds(imported, dict.fromkeys((region.id for region in regions), what))
        if was_whole:
            reconnect(imported)
    return f"Marked {_named(regions)} as {bold(what)}."


def set_kinds(imported: ImportedMap, kinds: Mapping[str, Kind]) -> None:
    """What leaves play keeps its number. What comes into play borders whatever it touches."""
    if not kinds:
        return
    areas = imported.areas
    dry = {place for place, kind in kinds.items() if kind == "land"}
    _keep_two_lands({*imported.lands, *dry}, kinds.keys() - dry)
    were_wild = [areas[p].shape for p in kinds if kind_of(imported, areas[p]) == "out of play"]
    for place, kind in kinds.items():
        # A sea that is put out of play is drawn as water still.
        if kind != "out of play":
            areas[place].kind = "land" if kind == "land" else "sea"
        if areas[place].kind == "sea":
            areas[place].traits.pop(PORT, None)
    playing = {place for place, kind in kinds.items() if kind in ("land", "sea")}
    entering = [imported.spares.pop(p) for p in kinds if p in playing and p in imported.spares]
    leaving = {p: areas[p] for p in kinds if p not in playing and p in imported.regions}
    imported.regions |= {area.id: area for area in entering}
    _replace(imported, dict.fromkeys(leaving))
    for area in leaving.values():
        area.traits = {}
    imported.spares |= leaving
    _border_by_touch(imported, entering)
    are_wild = [areas[p].shape for p in kinds if kind_of(imported, areas[p]) == "out of play"]
    tamed = imported.wilds.difference(_joined(were_wild), grid_size=1)
    imported.wilds = _joined([solid(tamed), *are_wild])
    if "open water" in kinds.values() and imported.style == "flat":
        _crop(imported)


def reconnect(imported: ImportedMap) -> None:
    imported.crossings |= crossings.shortest(imported, imported.pieces())


def _border_by_touch(imported: ImportedMap, entering: list[Region]) -> None:
    regions = list(imported.regions.values())
    tree, reach = shapely.STRtree([region.shape for region in regions]), max(imported.size) / 1500
    for area in entering:
        around = area.shape.buffer(reach, quad_segs=2)
        for other in (regions[number] for number in tree.query(around, "intersects")):
            if other is not area and (around & other.shape).area > 4 * reach**2:
                imported.borders.add(pair(area.id, other.id))


def _ends(imported: ImportedMap, place: str, other: str) -> tuple[Pair, str]:
    one, two = find(imported, place), find(imported, other)
    if one is two:
        raise Refusal(f"Those are both {one}. Give two different places.")
    for end in (one, two):
        if end.id in imported.spares:
            raise Refusal(f"{end} is {kind_of(imported, end)}. Mark it as land or sea first.")
    return pair(one.id, two.id), f"{one} and {two}"


def _keep_two_lands(lands: set[str], leaving: Iterable[str]) -> None:
    if len(lands.difference(leaving)) < 2:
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
        frame = shapely.box(0, 0, width, height)
        for spare in imported.spares.values():
            spare.shape = solid(translate(spare.shape, *-low).intersection(frame, grid_size=1))
        imported.spares = {place: s for place, s in imported.spares.items() if s.shape.area}
        if artwork := imported.artwork:
            box = (np.array(artwork.box) - np.tile(low, 2)).astype(int).tolist()
            imported.artwork = replace(artwork, box=tuple(box))


def _named(regions: list[Region]) -> str:
    return listing(map(str, regions), most=6)
