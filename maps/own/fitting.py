"""Making a game's board from an imported map, with what the game needs and the file lacks."""

from copy import deepcopy

import numpy as np
import shapely

from maps import cells
from maps.atlas import Atlas, pack
from maps.own import crossings, seas
from maps.own.chart import PORT, Chart, Pair, pair, solid
from rulesets.kernel.board import Board, BoardNeeds, Place
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, listing


def fit(chart: Chart, needs: BoardNeeds) -> tuple[Atlas, list[str]]:
    """The atlas, and a line for each thing that was added to the map or left out of it."""
    chart, notes = deepcopy(chart), []
    _part_strangers(chart)
    if needs.coast_per_sea and (made := seas.divide(chart, needs.coast_per_sea)):
        notes.append(f"The open water was divided into {count(made, 'sea')} for ships.")
    if needs.coast_per_sea and (inland := _close_inland_ports(chart)):
        notes.append(f"With no sea beside them, these have no port: {listing(inland, most=4)}.")
    if cut_off := [str(chart.regions[piece[0]]) for piece in chart.pieces()[1:]]:
        raise Refusal(
            f"On {chart.name}, nobody could reach {listing(cut_off, most=5)}. "
            f"Add a way with {code('/maps link')}, or take it out with {code('/maps mark')}."
        )
    added = crossings.shortest(chart, chart.pieces(_ways(chart, needs)))
    chart.crossings |= added
    if needs.travel == "land" and chart.seas:
        notes.append("This game has no seas, so they are left out.")
        chart.regions = {land: chart.regions[land] for land in chart.lands}
    elif needs.travel != "land" and not chart.seas:
        notes.append("This map has no seas, so only its borders and crossings count.")
    if added:
        notes.append(f"To reach every island, {count(len(added), 'crossing')} had to be added.")
    return _atlas(chart), notes


def _ways(chart: Chart, needs: BoardNeeds) -> set[Pair]:
    """The links that this game's armies can use."""
    most = {"land": 0, "shores": 1, "seas": 2}[needs.travel]
    water = set(chart.seas)
    return {link for link in chart.links if len(water.intersection(link)) <= most}


def _close_inland_ports(chart: Chart) -> list[str]:
    water = set(chart.seas)
    coast = {place for link in chart.links if water.intersection(link) for place in link}
    inland = (chart.regions[land] for land in chart.lands if land not in coast)
    return [land.name for land in inland if land.traits.pop(PORT, None)]


def _part_strangers(chart: Chart) -> None:
    """Cut a channel along every border that is drawn but cannot be crossed."""
    lands, links = [chart.regions[land] for land in chart.lands], chart.links
    shapes = np.array([land.shape for land in lands], dtype=object)
    usual = float(np.median(shapely.area(shapes))) ** 0.5
    width = min(usual / 25, max(chart.size) / 400)
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T.tolist():
        if one < other and pair(lands[one].id, lands[other].id) not in links:
            shared = shapes[one] & shapes[other]
            if shared.length > 3 * width:
                channel = shapely.line_merge(shared) if not shared.area else shared
                for land in (lands[one], lands[other]):
                    rest = land.shape.difference(channel.buffer(width, quad_segs=2), grid_size=1)
                    land.shape = solid(rest) if rest.area > land.shape.area / 2 else land.shape


def _atlas(chart: Chart) -> Atlas:
    """Continents are left out, since a game takes a group for a world apart."""
    ids = list(chart.regions)
    numbers = {place: number for number, place in enumerate(ids)}
    links = [link for link in chart.links if numbers.keys() >= set(link)]
    touching = cells.neighbours(len(ids), [(numbers[one], numbers[other]) for one, other in links])
    places = {}
    for region, near in zip(chart.regions.values(), touching, strict=True):
        middle = max(shapely.get_parts(region.shape), key=shapely.area).point_on_surface()
        neighbours, at = tuple(ids[n] for n in near), (round(middle.x), round(middle.y))
        places[region.id] = Place(
            region.id, region.name, neighbours, region.kind, at=at, traits=region.traits
        )
    overland = [link for link in links if all(places[end].kind == "land" for end in link)]
    return Atlas(
        Board(places),
        chart.size,
        {place: pack(region.shape) for place, region in chart.regions.items()},
        wraps=chart.wraps,
        imported_as=chart.name,
        crossings=list(crossings.spans(chart, overland).values()),
        wilds=pack(chart.wilds),
    )
