"""From a survey to an imported map: mended, scaled, numbered, named and joined up."""

import re
from collections import Counter

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from maps.generators.naming import Namer
from maps.importers import crossings, limits, touching
from maps.importers.imported_map import (
    ImportedMap,
    Pair,
    Region,
    frame_margin,
    pair,
    solid,
    tidy_name,
)
from maps.importers.survey import Link, Survey
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal

SIZE = 8192
"""Units along an imported map's longer side."""
_MAX_CORNERS = 250_000
_MAX_INVENTED = 600
_NUMBER = re.compile(r"[1-9][0-9]{0,4}")
_NUMBERED = re.compile(r"([1-9][0-9]{0,4}) \D+|\D+ ([1-9][0-9]{0,4})")
_SPECK = 8
"""The radius given to a region that is too small to draw."""


def assemble(survey: Survey, link_islands: bool) -> ImportedMap:
    regions = survey.regions
    limits.check_regions(len(regions))
    del survey.spares[limits.REGIONS :]
    if (lands := sum(region.kind == "land" for region in regions)) < 2:
        raise Refusal(f"A map needs at least 2 territories on land, and this one has {lands}.")
    _name(survey)
    _mend(survey)
    if survey.borders is None:
        survey.borders = touching.find_borders(survey)
    limits.check_borders(len(survey.borders))
    size = survey.size or _frame(survey)

    def ids(links: set[Link] | None) -> set[Pair]:
        return {pair(regions[one].id, regions[other].id) for one, other in links or ()}

    for what, links in survey.link_notes.items():
        survey.note(what, (f"{regions[one]} to {regions[other]}" for one, other in sorted(links)))
    imported = ImportedMap(
        tidy_name(survey.name) or "My map",
        size,
        {region.id: region for region in regions},
        ids(survey.borders),
        ids(survey.crossings) - ids(survey.borders) if link_islands else set(),
        bool(survey.wraps),
        survey.wilds,
        survey.notes,
        {spare.id: spare for spare in survey.spares},
        survey.artwork,
        survey.style,
        survey.source and replace(survey.source, link_islands=link_islands),
    )
    if link_islands and survey.crossings is None:
        imported.crossings = crossings.shortest(imported, imported.pieces())
    return imported


def number(regions: list[Region]) -> None:
    """Give each an id. One called "7" or "7 Sea Zone" gets 7, so that 7 means no other place."""
    given = {region.name for region in regions if not region.id}
    if len(given) == len(regions) and all(_NUMBER.fullmatch(name) for name in given):
        for region in regions:
            region.id = region.name
    named = [_NUMBERED.fullmatch(tidy_name(region.name)) for region in regions]
    claims = [found and (found[1] or found[2]) for found in named]
    claimed = Counter([*claims, *(region.id for region in regions)])
    for region, claim in zip(regions, claims, strict=True):
        if claim and not region.id and claimed[claim] == 1:
            region.id = claim
    used = {region.id for region in regions}
    numbers = (str(n) for n in range(1, 2 * len(regions) + 1) if str(n) not in used)
    for region in regions:
        region.id = region.id or next(numbers)


def _name(survey: Survey) -> None:
    """Every region gets a number, and a name that no other answers to."""
    regions, namer = survey.regions + survey.spares, Namer(len(survey.regions))
    number(survey.regions)
    number(regions)
    for region in regions:
        region.name, region.group = tidy_name(region.name), tidy_name(region.group)
    in_play = sum(not region.name for region in survey.regions)
    if in_play and not survey.artwork:  # With artwork it is a doubt only while it holds.
        survey.notes.append(f"Names were made up for {in_play} of the regions.")
    nameless = [region for region in regions if not region.name]
    for region in nameless:
        region.made_up = True
        name = namer.name() if len(nameless) <= _MAX_INVENTED else f"Region {region.id}"
        region.name = name if region.kind == "land" else f"{name} Sea"
        if survey.style == "lettered":  # An invented name would contradict the picture's.
            region.name = region.plain_name
    taken, repeated = set(), []
    ids = {region.id for region in regions}
    for region in regions:
        if region.name in ids and region.name != region.id:
            region.name = f"Region {region.name}"  # Or one number would mean two places.
        stem, copy = region.name[:54].strip(), 1
        while fold(region.name) in taken:
            copy += 1
            region.name = f"{stem} {copy}"
        repeated += [region.name] * (copy > 1)
        taken.add(fold(region.name))
    survey.note("Names too like another got a number", repeated)


def _mend(survey: Survey) -> None:
    shapes = [region.shape for region in survey.regions + survey.spares]
    corners = shapely.get_coordinates([*shapes, survey.wilds])
    limits.check_corners(len(corners))
    if not (np.abs(corners) < 1e12).all():
        raise Refusal("This map has a position that is not a number, or is absurdly far out.")
    crossed = (region.name for region in survey.regions if not region.shape.is_valid)
    survey.note("Outlines that crossed themselves were mended", crossed)
    if not (extent := np.ptp(corners, axis=0).max() if len(corners) else 0) > 1e-9:
        raise Refusal("This map's regions have no area.")
    for region in survey.regions + survey.spares:
        mended = solid(region.shape)
        region.shape = mended if mended.area else _speck(region.shape, extent * _SPECK / SIZE)
    survey.wilds = solid(survey.wilds)
    if survey.size is None:
        if dry := [spare.shape for spare in survey.spares if spare.kind == "land"]:
            survey.wilds = solid(shapely.union_all([survey.wilds, *dry]))
        touching.cut_out_enclaves(survey)


def _frame(survey: Survey) -> tuple[int, int]:
    """Move and scale the shapes into a frame, with water around land that would touch it."""
    regions, artwork = survey.regions + survey.spares, survey.artwork
    shapes = np.array([*(region.shape for region in regions), survey.wilds], dtype=object)
    bounds = shapely.total_bounds([*shapes, shapely.box(*artwork.box)] if artwork else shapes)
    span = bounds[2:] - bounds[:2]
    margin = frame_margin(span, not artwork and all(r.kind == "land" for r in survey.regions))
    if survey.wraps:
        margin[0] = 0
    elif survey.wraps is None:
        survey.wraps = _joins_its_edges(survey, span[0])
    whole = span + 2 * margin
    if survey.wraps and _ends_in_a_cap(shapes, bounds):
        whole[1] = max(whole[1] - margin[1], whole[0] / 9)
    scale = SIZE / whole.max()
    shapes = shapely.transform(shapes, lambda points: (points - bounds[:2] + margin) * scale)
    if artwork:
        box = np.rint((np.reshape(artwork.box, (2, 2)) - bounds[:2] + margin) * scale)
        survey.artwork = replace(artwork, box=tuple(box.astype(int).ravel().tolist()))
    tolerance, rough = 0.5, shapes
    while shapely.get_num_coordinates(rough).sum() > _MAX_CORNERS and tolerance < SIZE / 100:
        rough, tolerance = shapely.simplify(shapes, tolerance), tolerance * 2
    *rounded, survey.wilds = (solid(shapely.set_precision(solid(shape), 1)) for shape in rough)
    width, height = np.ceil(whole * scale - 1e-6).astype(int).tolist()
    for region, exact, shape in zip(regions, shapes, rounded, strict=False):
        if not shape.area:
            shape = solid(
                shapely.set_precision(_speck(exact, _SPECK) & shapely.box(0, 0, width, height), 1)
            )
        region.shape = shape
    return width, height


def _ends_in_a_cap(shapes: np.ndarray, bounds: np.ndarray) -> bool:
    """Whether land runs all along the south edge, as Antarctica does, with no water beyond it."""
    west, north, east, south = bounds
    low = south - (south - north) / 500
    edge = shapely.LineString([(west, low), (east, low)])
    return bool(shapely.length(shapely.intersection(shapes, edge)).sum() > 0.9 * (east - west))


def _joins_its_edges(survey: Survey, width: float) -> bool:
    """Whether some border is only short if the east edge meets the west."""
    for ends in sorted(survey.borders or ()):
        west, east = sorted((survey.regions[end].shape for end in ends), key=lambda s: s.bounds[0])
        is_far = east.bounds[0] - west.bounds[2] > width * 0.6
        if is_far and translate(west, width).distance(east) < width / 8:
            survey.notes.append("Some borders join the east edge to the west, so the map wraps.")
            return True
    return False


def _speck(shape: BaseGeometry, radius: float) -> shapely.MultiPolygon:
    return solid(shapely.Point(shapely.get_coordinates(shape)[0]).buffer(radius, quad_segs=2))
