"""Rows of text from a CSV or .xlsx file, however it was saved, and back to CSV."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rulesets.kernel.files.decoding import text_of
from rulesets.kernel.refusal import Refusal

MEGABYTES = 1
LARGEST_FILE = MEGABYTES * 2**20
MAX_ROWS = 10_000
"""With anything in them. Formatting alone can stretch a sheet to its millionth row."""
_LONGEST_WORKBOOK = 3 * 2**20
"""Rows, counting empty ones."""
_LARGEST_UNPACKED = 8 * 2**20
_MAX_COLUMNS = 100
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_SAVE_AGAIN = "Save it as .xlsx or CSV, and try again."
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""How a cell that a spreadsheet would run begins, with or without the apostrophe that stops it."""


class Row(NamedTuple):
    where: str
    """As its owner would look for it: `row 4`, or `row 4 of Undead`."""
    cells: list[str]


Sheet = list[Row]
Likeness = Callable[[list[str]], int]
"""How much a row looks like the header; 0 for not at all."""


def read(data: bytes, likeness: Likeness) -> list[Sheet]:
    """Each sheet that has a header, from that row on. The contents decide the format."""
    if len(data) > LARGEST_FILE:
        raise Refusal(f"That file is too large. The limit is {MEGABYTES} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls workbook, or one with a password. {_SAVE_AGAIN}")
    sheets = _workbook(data) if data.startswith(b"PK\x03\x04") else [_text(_decode(data), likeness)]
    return [headed for sheet in sheets if (headed := _from_header(sheet, likeness))]


def write(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that Excel opens as UTF-8, in which no text is run as a formula. `read` undoes it."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig")


def _from_header(sheet: Sheet, likeness: Likeness) -> Sheet:
    scores = [likeness(row.cells) for row in sheet[:_ROWS_ABOVE_HEADER]]
    return sheet[scores.index(max(scores)) :] if any(scores) else []


def _decode(data: bytes) -> str:
    text = text_of(data)
    if text is not None and "\0" not in (text := text.rstrip("\0\x1a")):
        return text
    raise Refusal(f"That file is neither a workbook nor text that can be read. {_SAVE_AGAIN}")


def _text(text: str, likeness: Likeness) -> Sheet:
    """Split by whichever separator makes the best header of one of the first lines."""
    filled = (line[:10_000] for line in text.splitlines() if line.strip(_SEPARATORS + " "))
    lines = list(islice(filled, _ROWS_ABOVE_HEADER))

    def merit(separator: str) -> int:
        rows = ([cell.strip(' "') for cell in line.split(separator)] for line in lines)
        return max(map(likeness, rows), default=0)

    separator = max(_SEPARATORS, key=merit)
    if not merit(separator):
        return []
    tidy = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(
        io.StringIO(tidy, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    sheet: Sheet = []
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(cells):
                _append(sheet, f"row {number}", cells)
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a quotation mark that is never closed, or is out of place."
        ) from None
    return sheet


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                raise Refusal(
                    f"That workbook unpacks to more than {_LARGEST_UNPACKED // 2**20} MB. "
                    "Save the one sheet by itself."
                )
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets, rows_left = [], iter(range(_LONGEST_WORKBOOK))
            for sheet in shown:
                # Some programs declare a sheet smaller than it is.
                sheet.reset_dimensions()
                rows = sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)
                sheets.append(_filled(rows, f" of {sheet.title}" * (len(shown) > 1), rows_left))
            return sheets
    except Refusal:
        raise
    except Exception:  # A damaged workbook can fail in the zip, the XML or anywhere between.
        raise Refusal(f"That workbook is damaged, or is not .xlsx. {_SAVE_AGAIN}") from None


def _filled(rows: Iterator[Sequence[object]], suffix: str, rows_left: Iterator[int]) -> Sheet:
    sheet: Sheet = []
    for number, values in enumerate(rows, start=1):
        if next(rows_left, None) is None:
            raise Refusal("That workbook is too long. Save the one sheet by itself.")
        if values.count(None) < len(values):
            cells = ["" if value is None else str(value) for value in values]
            _append(sheet, f"row {number}{suffix}", cells)
    return sheet


def _append(sheet: Sheet, where: str, cells: list[str]) -> None:
    if len(sheet) == MAX_ROWS:
        raise Refusal(f"That sheet has more than {MAX_ROWS:,} rows.")
    bare = [cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in cells]
    sheet.append(Row(where, bare))
