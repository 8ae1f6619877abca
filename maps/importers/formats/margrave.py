"""Margrave's own format, which is frozen: docs/own-maps.md describes it."""

import re
from typing import Annotated, Any, Literal

import msgspec
import shapely
from msgspec import Meta, Struct
from shapely.geometry.base import BaseGeometry

from maps.atlas import Artwork
from maps.importers import limits, plots
from maps.importers.files import File
from maps.importers.formats import geojson
from maps.importers.imported_map import ImportedMap, Pair, Region, Source, Style, is_frame, solid
from maps.importers.pictures import artwork
from maps.importers.survey import Link, Survey, link
from rulesets.kernel.board import CANAL, PORT
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

VERSION = 2
"""A map with no artwork and no spare areas is still written as version 1."""
_ID = re.compile(r"[A-Za-z0-9_-]{1,12}")
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Side = Annotated[int, Meta(ge=16, le=100_000)]
Words = Annotated[str, Meta(max_length=500)]
Outlines = list[list[list[tuple[Number, Number]]]]
Ends = tuple[str | int, str | int]


class _Place(Struct, forbid_unknown_fields=True, omit_defaults=True):
    id: str | int = ""
    name: str = ""
    kind: Literal["land", "sea"] = "land"
    group: str = ""
    port: bool = False
    made_up: bool = False
    traits: dict[Words, Words] = {}
    at: tuple[Number, Number] | None = None
    shape: Outlines = []


class _Document(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    margrave_map: Annotated[int, Meta(ge=1, le=VERSION)]
    name: str = ""
    size: tuple[Side, Side] | None = None
    wraps: bool = False
    notes: Annotated[list[Words], Meta(max_length=30)] = []
    borders: list[Ends] | None = None
    crossings: list[Ends] | None = None
    places: list[_Place]
    wilds: Outlines = []
    spares: list[_Place] = []
    style: Style = "flat"
    artwork: Artwork | None = None
    source: Source | None = None


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "margrave_map" in document


def dump(imported: ImportedMap, with_source: bool = False) -> bytes:
    def ordered(links: set[Pair]) -> list[Ends]:
        ranked = sorted(links, key=lambda ends: [(len(end), end) for end in ends])
        return [*ranked]

    is_new = bool(imported.artwork or imported.spares)

    def place(region: Region) -> _Place:
        return _Place(
            region.id,
            region.name,
            region.kind,
            region.group,
            PORT in region.traits,
            region.made_up and is_new,
            {name: value for name, value in sorted(region.traits.items()) if name != PORT},
            shape=_listed(region.shape),
        )

    document = _Document(
        margrave_map=VERSION if is_new else 1,
        name=imported.name,
        size=imported.size,
        wraps=imported.wraps,
        notes=[clean(note)[:500].strip() for note in imported.notes[:30]],
        borders=ordered(imported.borders),
        crossings=ordered(imported.crossings),
        places=[place(region) for region in imported.regions.values()],
        wilds=_listed(imported.wilds),
        spares=[place(spare) for spare in imported.spares.values()],
        style=imported.style,
        source=imported.source if with_source else None,
        artwork=imported.artwork,
    )
    # A place to a line, for whoever edits it by hand. No string holds a bare quote.
    return msgspec.json.encode(document).replace(b'{"id":"', b'\n{"id":"') + b"\n"


def read(file: File, plain: Any) -> Survey:
    if isinstance(plain["margrave_map"], int) and plain["margrave_map"] > VERSION:
        raise Refusal(f"{file} is in a newer map format than version {VERSION}. Update Margrave.")
    document = file.shaped(plain, _Document, "as a Margrave map")
    places = document.places
    limits.check_regions(len(places))
    survey = Survey(
        [_region(place) for place in places],
        name=document.name,
        wraps=document.wraps,
        wilds=_shape(document.wilds),
        notes=[clean(note) for note in document.notes],
        spares=[_region(spare) for spare in document.spares if _shape(spare.shape).area],
    )
    if document.artwork:
        artwork.check(document.artwork)
        survey.artwork = Artwork(document.artwork.picture, document.artwork.box)
        survey.style, survey.source = document.style, document.source
    _aliases(file, survey.regions + survey.spares)
    known = _aliases(file, survey.regions)
    survey.borders = _links(file, document.borders, known)
    survey.crossings = _links(file, document.crossings, known)
    bare = [region for region in survey.regions if region.shape.is_empty]
    if len(bare) == len(places) > 1:
        if survey.borders is None and not all(place.at for place in places):
            raise Refusal(f"{file} needs borders, or a shape or a point for every place.")
        plots.draw(survey, [place.at for place in places])
    elif bare and len(places) > 1:
        name = clean(bare[0].name or bare[0].id)[:60] or "a place"
        raise Refusal(f"In {file}, {name} has no shape. Give every place one, or none.")
    elif document.size and _is_framed(survey, document.size):
        survey.size = document.size
    return survey


def _region(place: _Place) -> Region:
    traits = {clean(name): clean(value) for name, value in place.traits.items()}
    traits |= {PORT: "yes"} if place.port else {}
    shape = _shape(place.shape)
    return Region(place.name, shape, place.kind, place.group, traits, str(place.id), place.made_up)


def _aliases(file: File, regions: list[Region]) -> dict[str, int]:
    ids: dict[str, int] = {}
    for number, region in enumerate(regions):
        if region.id and (not _ID.fullmatch(region.id) or region.id in ids):
            raise Refusal(
                f"In {file}, the id “{clean(region.id)[:20]}” is used twice, or is not 1 to 12 "
                "letters and digits."
            )
        ids |= {region.id: number} if region.id else {}
    for region in regions:
        for trait, banks in region.traits.items():
            named = {trait.removeprefix(CANAL), *banks.split(",")}
            if trait.startswith(CANAL) and not named <= ids.keys():
                raise Refusal(f"In {file}, the trait “{trait[:30]}” names an id that no place has.")
    return {fold(region.name): n for n, region in enumerate(regions) if region.name} | ids


def _links(file: File, listed: list[Ends] | None, known: dict[str, int]) -> set[Link] | None:
    def place(end: str | int) -> int:
        if (found := known.get(str(end), known.get(fold(str(end))))) is None:
            raise Refusal(f"{file} links “{clean(str(end))[:60]}”, but has no such place.")
        return found

    if listed is None:
        return None
    limits.check_borders(len(listed))
    return {link(place(one), place(other)) for one, other in listed if place(one) != place(other)}


def _is_framed(survey: Survey, size: tuple[int, int]) -> bool:
    shapes = [region.shape for region in survey.regions + survey.spares]
    corners = shapely.get_coordinates([*shapes, survey.wilds])
    inside = (corners % 1 == 0).all() and (corners >= 0).all() and (corners <= size).all()
    sound = shapely.is_valid([*shapes, survey.wilds]).all()
    return bool(inside and sound and is_frame(size))


def _shape(outlines: Outlines) -> shapely.MultiPolygon:
    return shapely.MultiPolygon([piece for rings in outlines for piece in geojson.polygon(rings)])


def _listed(shape: BaseGeometry) -> Outlines:
    return [
        [shapely.get_coordinates(ring)[:-1].astype(int).tolist() for ring in shapely.get_rings(p)]
        for p in solid(shape).geoms
    ]
