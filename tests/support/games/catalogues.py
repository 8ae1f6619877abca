"""A club's list of League figures, as CSV and as a workbook."""

import csv
import io

import openpyxl

HEADER = ["Name", "Cost", "Rarity", "Faction", "Keywords", "Home"]
ROWS = [
    ["Gate Pikeman", 20, "Common", "Crown", "Fighter", ""],
    ["Moth Rider", 40, "Rare", "Wild/Deep", "Fey, Ranger", ""],
    ["Véla, the Unmoved", 60, "Unique", "Deep", "Wizard", "Varmark"],
]
TABLE = [HEADER, *ROWS]


def text(rows=TABLE, encoding="utf-8", **dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(rows)
    return written.getvalue().encode(encoding)


def workbook(formatted_to=1, **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for cells in rows:
            sheet.append(cells)
        sheet.cell(formatted_to, 1).number_format = "@"
    book.save(saved)
    return saved.getvalue()
