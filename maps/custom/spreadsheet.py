"""A map's names, kinds, continents, ports and borders as a spreadsheet, to correct all at once."""

import re
from typing import NamedTuple

from maps.custom import editing
from maps.importers import tables
from maps.importers.files import File
from maps.importers.imported_map import ImportedMap, Pair, Region, pair, tidy_name
from maps.importers.tables import KINDS, YES, Table
from rulesets.kernel.board import PORT
from rulesets.kernel.files import sheets
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, listing

_HEADER = ("Number", "Name", "Kind", "Continent", "Port", "Borders", "Borders as downloaded")
_COLUMNS = ("number", "name", "kind", "continent", "port", "borders", "bordersasdownloaded")
_BEFORE = _COLUMNS[-1]
"""It tells which side of a border was changed, however often one sheet is uploaded."""
_NO = ("", "no", "n", "false", "0")


class _Row(NamedTuple):
    area: Region
    """Held here, since one that becomes open water may be cropped off the map."""
    where: str
    cells: dict[str, str]


def write(imported: ImportedMap) -> bytes:
    near = imported.neighbours()
    rows = [
        (
            *(area.id, area.name, editing.kind_of(imported, area), area.group),
            "yes" * (PORT in area.traits),
            *["; ".join(sorted(near[area.id], key=_in_order))] * 2,
        )
        for area in sorted(imported.areas.values(), key=lambda area: _in_order(area.id))
    ]
    return sheets.write([_HEADER, *rows])


def table_in(file: File) -> Table | None:
    """None if it is no sheet of corrections. One with colours is a picture's key."""
    sheet = tables.sheet_in(file, _likeness)
    if not sheet or tables.has_colours(sheet[0].cells):
        return None
    width = len(sheet[0].cells)
    for where, cells in sheet[1:] if tables.likeness(sheet[0].cells, "borders") else ():
        if any(cell.strip().isdigit() for cell in cells[width:]):
            raise Refusal(
                f"{file} changed nothing. There are more cells in {where} than in the header. "
                "Put quotes round a list of borders."
            )
    return Table.of(sheet, _COLUMNS)


def correct(imported: ImportedMap, file: File, table: Table) -> str:
    """Rows and columns that are missing change nothing. After a refusal, discard the map."""
    try:
        rows = _rows(imported, table)
        old_names = {fold(area.name): area.id for area in imported.areas.values()}
        was_whole, near = len(imported.pieces()) == 1, imported.neighbours()
        changes = {"name": _rename(imported, rows), "kind": _set_kinds(imported, rows)}
        changes |= {"continent": _regroup(rows), "port": _set_ports(rows)}
        added, removed = _relink(imported, rows, near, old_names)
    except Refusal as refusal:
        raise Refusal(f"{file} changed nothing. {refusal}") from None
    if was_whole and not removed:
        editing.reconnect(imported)
    counts = [count(number, noun) for noun, number in changes.items() if number]
    done = [f"changed {listing(counts)}"] * bool(counts)
    for verb, links in (("added", added), ("removed", removed)):
        ends = (f"{imported.regions[a]} to {imported.regions[b]}" for a, b in sorted(links))
        done += [f"{verb} {count(len(links), 'border')} ({listing(ends, most=3)})"] * bool(links)
    said = f"{file} {', and '.join(done) or 'changed nothing'}."
    if table.unused:
        said += f" Columns that were not used: {listing(map(tidy_name, table.unused), most=6)}."
    return said


def _likeness(cells: list[str]) -> int:
    return max(tables.likeness(cells, "number"), tables.likeness(cells, "name"))


def _in_order(place: str) -> tuple[int, str]:
    return len(place), place


def _number(cell: str) -> str:
    """A spreadsheet may write 7 as 7.0."""
    return re.sub(r"^#|(?<=\d)\.0+$", "", cell)


def _rows(imported: ImportedMap, table: Table) -> dict[str, _Row]:
    """By each place's id."""
    areas = imported.areas
    names = {fold(area.name): area.id for area in areas.values()}
    rows: dict[str, _Row] = {}
    for where, cells in table.records:
        given = cells.get("number") or cells.get("name", "")
        place = _number(given) if cells.get("number") else names.get(fold(given), "")
        if place not in areas:
            raise Refusal(f"In {where}, “{given[:60]}” is no place on {imported.name}.")
        if rows.setdefault(place, _Row(areas[place], where, cells)).cells != cells:
            raise Refusal(f"Both {rows[place].where} and {where} are about {areas[place]}.")
    return rows


def _given(rows: dict[str, _Row], column: str) -> list[tuple[Region, str, str]]:
    return [(area, where, cells[column]) for area, where, cells in rows.values() if column in cells]


def _rename(imported: ImportedMap, rows: dict[str, _Row]) -> int:
    given = _given(rows, "name")
    changed = [(area, name) for area, _, name in given if name not in ("", area.name)]
    editing.give_names(imported, changed)
    return len(changed)


def _set_kinds(imported: ImportedMap, rows: dict[str, _Row]) -> int:
    changed = {}
    for area, where, cell in _given(rows, "kind"):
        if cell and fold(cell) not in KINDS:
            kinds = listing(dict.fromkeys(KINDS.values()), "or")
            raise Refusal(f"In {where}, “{cell[:30]}” is no kind. Write {kinds}.")
        if cell and KINDS[fold(cell)] != editing.kind_of(imported, area):
            changed[area.id] = KINDS[fold(cell)]
    editing.set_kinds(imported, changed)
    return len(changed)


def _regroup(rows: dict[str, _Row]) -> int:
    changed = 0
    for area, _, cell in _given(rows, "continent"):
        changed += area.group != tidy_name(cell)
        area.group = tidy_name(cell)
    return changed


def _set_ports(rows: dict[str, _Row]) -> int:
    changed = 0
    for area, where, cell in _given(rows, "port"):
        if fold(cell) not in (*YES, *_NO):
            raise Refusal(f"In {where}, write yes or nothing for Port, not “{cell[:30]}”.")
        is_port = fold(cell) in YES and area.kind == "land"
        changed += is_port != bool(area.traits.pop(PORT, None))
        area.traits |= {PORT: "yes"} if is_port else {}
    return changed


def _relink(
    imported: ImportedMap,
    rows: dict[str, _Row],
    near: dict[str, set[str]],
    old_names: dict[str, str],
) -> tuple[set[Pair], set[Pair]]:
    """A border is in two rows. Where they differ, the one that was changed decides."""
    if not any(row.cells.get("borders") for row in rows.values()):
        return set(), set()
    areas = imported.areas | {place: row.area for place, row in rows.items()}
    regions, links = imported.regions, imported.links
    known = old_names | {fold(area.name): area.id for area in areas.values()}

    def listed(where: str, cell: str) -> set[str]:
        parts = [part.strip() for part in re.split("[;,|]", cell) if part.strip()]
        parts = [w for p in parts for w in (p.split() if {*p.split()} <= near.keys() else [p])]
        found = {p: _number(p) if _number(p) in near else known.get(fold(p), "") for p in parts}
        if unknown := [part for part, place in found.items() if not place]:
            raise Refusal(f"In {where}, the border “{unknown[0][:60]}” is no place on the map.")
        return set(found.values())

    kept: dict[Pair, bool] = {}
    changed: dict[Pair, bool] = {}
    for place, (_, where, cells) in rows.items():
        now = listed(where, cells["borders"])
        before = set(re.findall(r"[^;\s]+", cells[_BEFORE])) if _BEFORE in cells else near[place]
        before = set(map(_number, before))
        for other in (now | before) - {place}:
            if place in regions and other in regions:
                verdicts = kept if other in now & before else changed
                verdicts[pair(place, other)] = other in now
    whole = {place for place, row in rows.items() if row.cells.get(_BEFORE)}
    unlisted = {link: False for link in imported.borders if whole.issuperset(link)}
    wanted = unlisted | kept | changed
    added = {link for link, is_wanted in wanted.items() if is_wanted} - links
    removed = {link for link, is_wanted in wanted.items() if not is_wanted} & links
    imported.borders = (imported.borders | added) - removed
    imported.crossings -= removed
    return added, removed
