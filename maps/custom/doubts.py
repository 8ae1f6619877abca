"""What a game master should look at before trusting an imported map."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import shapely

from maps.importers.imported_map import PROBABLY_WRONG, ImportedMap
from rulesets.kernel.board import PORT
from rulesets.kernel.text import count, listing

_SPECK = 1 / 50
"""As a share of a usual territory's area."""
_CRAMPED = 0.55
"""The share of the frame's length below which the main land is too small."""
_MOST = 4
_OUTDATED = "Before it was corrected"


def counts(imported: ImportedMap) -> dict[str, int]:
    return {
        "territories": len(imported.lands),
        "seas": len(imported.seas),
        "borders": len(imported.borders),
        "crossings": len(imported.crossings),
        "islands": len(set(imported.lands).difference(*imported.borders)),
        "ports": sum(PORT in region.traits for region in imported.regions.values()),
    }


def summary(imported: ImportedMap) -> str:
    found = counts(imported)
    parts = (
        count(found["territories"], "territory", "territories"),
        *(count(found[f"{noun}s"], noun) for noun in ("sea", "port", "border")),
        count(found["crossings"], "added crossing"),
    )
    return ", ".join(part for part in parts if not part.startswith("0 "))


def doubts(imported: ImportedMap) -> list[str]:
    """Any that it was misread, those about the map as it stands, and then what was mended."""
    regions = imported.regions
    usual = median(regions[land].shape.area for land in imported.lands)
    specks = [land for land in imported.lands if regions[land].shape.area < usual * _SPECK]
    found = {
        "Cut off from the rest": [str(regions[piece[0]]) for piece in imported.pieces()[1:]],
        "Islands were linked by the shortest crossing": [
            f"{regions[one]} to {regions[other]}" for one, other in sorted(imported.crossings)
        ],
        "Far-off islands make the rest small; mark them as open water to drop them": [
            str(regions[land]) for land in _outliers(imported)
        ],
        "Each of these islands is a territory; merge any that is part of another": [
            str(regions[land]) for land in _islets(imported, usual)
        ],
        "Specks, too small to see": [str(regions[land]) for land in specks],
        "Out of play, until you mark it as land": [
            str(spare) for spare in imported.spares.values() if spare.kind == "land"
        ],
    }
    lines = [f"{what}: {listing(items, most=_MOST)}." for what, items in found.items() if items]
    if imported.artwork and (nameless := sum(region.made_up for region in regions.values())):
        lines.append(
            f"Margrave cannot read the picture's names, so {nameless} of the regions go by number. "
            "Type them into the spreadsheet."
            if imported.style == "lettered"
            else f"Names were made up for {nameless} of the regions."
        )
    grave = [note for note in imported.notes if note.startswith(PROBABLY_WRONG)]
    return grave + lines + [note for note in imported.notes if note not in grave]


@contextmanager
def correcting(imported: ImportedMap) -> Iterator[None]:
    """Around a correction. One that changes the count outdates any verdict on the first reading."""
    imported.source, before = None, (len(imported.lands), len(imported.seas))
    yield
    if before != (len(imported.lands), len(imported.seas)):
        imported.notes = [note.replace(PROBABLY_WRONG, _OUTDATED, 1) for note in imported.notes]


def links_of(imported: ImportedMap, place: str) -> str:
    linked = imported.neighbours()[place]
    near = [str(region) for region in imported.regions.values() if region.id in linked]
    return f"{imported.areas[place]} is linked to {listing(near, most=20) or 'nothing'}."


def _islets(imported: ImportedMap, usual: float) -> list[str]:
    """Those that a picture gave unaided. With no seas, their crossings show them already."""
    if not imported.source or imported.source.expect or not imported.seas:
        return []
    lands = set(imported.lands)
    alone = lands.difference(*filter(lands.issuperset, imported.borders))
    return [p for p in imported.lands if p in alone and imported.regions[p].shape.area < usual]


def _outliers(imported: ImportedMap) -> list[str]:
    """Lands wholly beyond the frame of the main land, if they are few and make it much smaller."""
    main, *rest = imported.pieces(imported.borders)
    if imported.wraps or imported.seas or imported.style != "flat":
        return []
    low, high = shapely.total_bounds([imported.regions[land].shape for land in main]).reshape(2, 2)
    if (high - low).max() > _CRAMPED * max(imported.size) or len(main) < 0.75 * len(imported.lands):
        return []
    near = shapely.box(*low, *high).buffer((high - low).max() / 5)
    return [
        land
        for piece in rest
        for land in piece
        if not near.intersects(imported.regions[land].shape)
    ]
