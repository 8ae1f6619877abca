"""A table that gives the name and the kind of each colour in a picture."""

import re
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from maps.importers import limits
from maps.importers.files import File
from maps.importers.imported_map import tidy_name
from maps.importers.pictures import water
from maps.importers.pictures.areas import Areas
from maps.importers.pictures.patches import Patches
from maps.importers.survey import Survey
from maps.importers.tables import KINDS, YES, Table, likeness, sheet_in
from rulesets.kernel.board import PORT
from rulesets.kernel.files import sheets
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

_CHANNELS = ("red", "green", "blue")
_COLUMNS = ("number", "colour", *_CHANNELS, "name", "kind", "continent", "port")
_CODE = re.compile(r"#?([0-9a-f]{6})|(?:rgb)?\(?(\d+)[ ,;]+(\d+)[ ,;]+(\d+)\)?", re.I)


class _Entry(NamedTuple):
    colour: tuple[int, ...]
    name: str
    kind: str
    group: str
    is_port: bool


class Key:
    def __init__(self, file: File, table: Table) -> None:
        self.file, self.unused = file, table.unused
        self.entries = [self._entry(where, cells) for where, cells in table.records]
        limits.check_regions(len(self.entries))
        seen: dict[tuple[int, ...], str] = {}
        for (where, _), entry in zip(table.records, self.entries, strict=True):
            if (first := seen.setdefault(entry.colour, where)) != where:
                raise Refusal(f"In {file}, {first} and {where} have the same colour.")

    def _entry(self, where: str, cells: dict[str, str]) -> _Entry:
        typed = cells.get("colour") or " ".join(cells.get(channel, "") for channel in _CHANNELS)
        found = _CODE.fullmatch(re.sub(r"[.]0+\b", "", typed))
        colour = found and (bytes.fromhex(found[1]) if found[1] else map(int, found.groups()[1:]))
        if not colour or max(channels := tuple(colour)) > 255:
            raise Refusal(
                f"In {self.file}, {where} has “{clean(typed)[:30]}” for a colour. "
                "Give red, green and blue from 0 to 255, or a code such as #3c961e."
            )
        kind = KINDS.get(fold(cells.get("kind", "")), "land")  # Any terrain is land.
        port = fold(cells.get("port", "")) in YES or fold(cells.get("kind", "")) == "port"
        return _Entry(channels, cells.get("name", ""), kind, cells.get("continent", ""), port)

    def areas(self, found: Patches, is_map: np.ndarray) -> tuple[Areas, list[int]]:
        """Each listed colour is one region, of land for now; and which entry each region is."""
        tree = KDTree([entry.colour for entry in self.entries])
        distance, nearest = tree.query(found.colours, p=np.inf)
        is_listed = distance <= (16 if found.noisy else 2)
        is_listed[0] = False
        is_listed = is_listed[found.paint] & (is_map | (distance == 0)[found.paint])
        rows, numbers = np.unique(nearest[found.paint[is_listed]], return_inverse=True)
        if len(rows) < 2:
            raise Refusal(f"The colours in {self.file} are not those of the picture.")
        land = np.zeros(len(is_map), np.int32)
        land[is_listed] = numbers + 1
        is_water = water.find(found, is_map) & ~is_listed
        usual = np.median(np.bincount(land, found.area)[1:])
        idle = np.flatnonzero(is_map & ~is_listed & ~is_water & (found.area > usual / 10))
        none = np.zeros_like(is_map)
        return Areas(land, is_water, water.zones(found, is_water), idle, none), rows.tolist()

    def name(self, survey: Survey, rows: list[int]) -> None:
        entries = [self.entries[row] for row in rows]
        for region, entry in zip(survey.regions, entries, strict=False):
            region.name, region.group = entry.name, entry.group
            region.kind = "sea" if entry.kind in ("sea", "open water") else "land"
            region.traits = {PORT: "yes"} if entry.is_port and region.kind == "land" else {}
        if idle := {n for n, entry in enumerate(entries) if entry.kind not in ("land", "sea")}:
            survey.set_aside(idle)
            survey.link_notes.clear()
        missing = (self.entries[row] for row in sorted({*range(len(self.entries))} - {*rows}))
        survey.note(
            f"In {self.file} but not in the picture",
            (tidy_name(entry.name) or f"#{bytes(entry.colour).hex()}" for entry in missing),
        )
        survey.note(f"Columns of {self.file} that were not used", self.unused)
        survey.sources.append(self.file)


def find(files: list[File]) -> Key | None:
    for file in files:
        if sheet := sheet_in(file, _likeness):
            table = Table.of(_headed(sheet), _COLUMNS)
            if table.records:
                return Key(file, table)
    return None


def _likeness(cells: list[str]) -> int:
    return max(likeness(cells, "colour"), likeness(cells, *_CHANNELS), _is_bare_row(cells))


def _is_bare_row(cells: list[str]) -> bool:
    return len(cells) > 4 and all(cell.strip().isdecimal() for cell in cells[:4])


def _headed(sheet: sheets.Sheet) -> sheets.Sheet:
    """Paradox's games give a number, three channels and a name or kind, under `x` or no heading."""
    header = sheet[0].cells
    is_bare = _is_bare_row(header)
    if not is_bare and [fold(cell) for cell in header[1:5]] != [*_CHANNELS, "x"]:
        return sheet
    rows = sheet[not is_bare :]
    fifth = "kind" if all(fold("".join(row.cells[4:5])) in KINDS for row in rows) else "name"
    return [sheets.Row("", ["number", *_CHANNELS, fifth]), *rows]
