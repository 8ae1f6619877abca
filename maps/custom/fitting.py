"""Making a game's board from an imported map, with what the game needs and the file lacks."""

from copy import deepcopy

import shapely
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from maps.atlas import Artwork, Atlas, pack
from maps.custom import seas
from maps.importers import crossings
from maps.importers.channels import part_strangers
from maps.importers.imported_map import ImportedMap, Pair
from rulesets.kernel.board import CONTINENT, PORT, Board, BoardNeeds, Place
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, listing


def fit(imported: ImportedMap, needs: BoardNeeds) -> tuple[Atlas, list[str]]:
    """The atlas, and a line for each thing that was added to the map or left out of it."""
    imported, notes = deepcopy(imported), []
    artwork = _artwork(imported)
    part_strangers(imported)
    if needs.coast_per_sea and (made := seas.divide(imported, needs.coast_per_sea)):
        notes.append(f"The open water was divided into {count(made, 'sea')} for ships.")
    if needs.coast_per_sea and (inland := _close_inland_ports(imported)):
        notes.append(f"With no sea beside them, these have no port: {listing(inland, most=4)}.")
    if cut_off := [str(imported.regions[piece[0]]) for piece in imported.pieces()[1:]]:
        raise Refusal(
            f"On {imported.name}, nobody could reach {listing(cut_off, most=5)}. "
            f"Add a way with {code('/maps link')}, or take it out with {code('/maps mark')}."
        )
    added = crossings.shortest(imported, imported.pieces(_ways(imported, needs)))
    imported.crossings |= added
    if needs.travel == "land" and imported.seas:
        notes.append("This game has no seas, so they are left out.")
        imported.regions = {land: imported.regions[land] for land in imported.lands}
    elif needs.travel != "land" and not imported.seas:
        notes.append("This map has no seas, so only its borders and crossings count.")
    if added:
        notes.append(f"To reach every island, {count(len(added), 'crossing')} had to be added.")
    if needs.travel == "land" and (continents := _mark_continents(imported)):
        notes.append(f"It has {count(continents, 'continent')}.")
    return _atlas(imported, artwork), notes


def _mark_continents(imported: ImportedMap) -> int:
    """One continent that is the whole map is none."""
    lands = imported.regions.values()
    groups = {land.group for land in lands}
    if len(groups) < 2:
        return 0
    for land in (land for land in lands if land.group):
        land.traits = land.traits | {CONTINENT: " ".join(land.group.replace(",", " ").split())}
    return len(groups - {""})


def _artwork(imported: ImportedMap) -> Artwork | UnsetType:
    """On a picture with its own names, a place whose name is not known yet shows its number."""
    if not imported.artwork or imported.style == "flat":
        return UNSET
    lettered = imported.regions.values() if imported.style == "lettered" else ()
    return replace(imported.artwork, captions={r.id: r.id * r.made_up for r in lettered})


def _ways(imported: ImportedMap, needs: BoardNeeds) -> set[Pair]:
    """The links that this game's armies can use."""
    most = {"land": 0, "shores": 1, "seas": 2}[needs.travel]
    water = set(imported.seas)
    return {link for link in imported.links if len(water.intersection(link)) <= most}


def _close_inland_ports(imported: ImportedMap) -> list[str]:
    water = set(imported.seas)
    coast = {place for link in imported.links if water.intersection(link) for place in link}
    inland = (imported.regions[land] for land in imported.lands if land not in coast)
    return [land.name for land in inland if land.traits.pop(PORT, None)]


def _atlas(imported: ImportedMap, artwork: Artwork | UnsetType) -> Atlas:
    """No place has a group, which a game would take for a world apart."""
    order = {place: number for number, place in enumerate(imported.regions)}
    links = [link for link in imported.links if order.keys() >= set(link)]
    near, places = imported.neighbours(links), {}
    for region in imported.regions.values():
        middle = max(shapely.get_parts(region.shape), key=shapely.area).point_on_surface()
        neighbours = tuple(sorted(near[region.id], key=order.__getitem__))
        at = round(middle.x), round(middle.y)
        places[region.id] = Place(
            region.id, region.name, neighbours, region.kind, at=at, traits=region.traits
        )
    overland = [link for link in links if all(places[end].kind == "land" for end in link)]
    return Atlas(
        Board(places),
        imported.size,
        {place: pack(region.shape) for place, region in imported.regions.items()},
        wraps=imported.wraps,
        imported_as=imported.name,
        crossings=list(crossings.spans(imported, overland).values()),
        wilds=pack(imported.wilds),
        artwork=artwork,
        format=2 if artwork else 1,
    )
