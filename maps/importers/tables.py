"""Spreadsheets about places: what their columns may be called, and the words for each kind."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from maps.importers.files import File
from rulesets.kernel.files import sheets
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

Kind = Literal["land", "sea", "out of play", "open water"]
_HEADINGS = {
    "number": ("id", "no", "#", "nr"),
    "name": ("territory", "region", "place", "province", "provincename", "territoryname"),
    "kind": ("type", "terrain"),
    "continent": ("group",),
    "port": (),
    "borders": ("neighbours", "neighbors", "links", "adjacent"),
    "colour": ("color", "hex", "rgb"),
    "red": ("r",),
    "green": ("g",),
    "blue": ("b",),
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words}
KINDS: dict[str, Kind] = {
    "land": "land",
    **dict.fromkeys(("sea", "water", "ocean", "seazone"), "sea"),
    **dict.fromkeys(("outofplay", "impassable", "wasteland"), "out of play"),
    **dict.fromkeys(("openwater", "lake"), "open water"),
}
YES = ("yes", "y", "true", "1", "x", "port")


class Table(NamedTuple):
    records: list[tuple[str, dict[str, str]]]
    """Where each row is, and its cells by column."""
    unused: list[str]
    """The headings of the other columns."""

    @classmethod
    def of(cls, sheet: sheets.Sheet, wanted: Sequence[str]) -> "Table":
        header, *rows = sheet
        columns = _columns(header.cells)
        at = {column: columns.index(column) for column in wanted if column in columns}
        if twice := [column for column in at if columns.count(column) > 1]:
            raise Refusal(f"Two columns both give the {twice[0]}. Remove one.")
        records = [
            (row.where, {name: clean("".join(row.cells[n : n + 1])) for name, n in at.items()})
            for row in rows
            if row.cells != header.cells
        ]
        unused = [cell for n, cell in enumerate(header.cells) if n not in at.values()]
        return cls([r for r in records if any(r[1].values())], list(filter(str.strip, unused)))


def sheet_in(file: File, is_header: sheets.Likeness) -> sheets.Sheet:
    """Empty if there is none. Most text that comes with a map is no table, and is no fault."""
    if file.is_workbook:
        return next(iter(sheets.read(file.data(), is_header)), [])
    with suppress(Refusal):
        if file.may_be_table:
            return next(iter(sheets.read(file.data(), is_header)), [])
    return []


def has_colours(cells: list[str]) -> bool:
    return bool(likeness(cells, "colour") or likeness(cells, "red", "green", "blue"))


def likeness(cells: list[str], *needed: str) -> int:
    """How much a row looks like a header that has these columns, and at least one more."""
    known = _HEADINGS.keys() & _columns(cells)
    is_header = known >= {*needed} and len(known) > 1
    return len(known) if is_header else 0


def _columns(cells: list[str]) -> list[str]:
    """A column's own name comes before another word for it: `province` may be its number."""
    words = [fold(cell) for cell in cells]
    if "name" in words and "number" not in words:
        words = ["number" if word == "province" else word for word in words]
    return [word if _COLUMNS.get(word) in words else _COLUMNS.get(word, word) for word in words]
