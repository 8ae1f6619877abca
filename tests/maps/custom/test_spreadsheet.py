import csv
import io

import openpyxl
import pytest

from maps.custom import spreadsheet, uploads
from maps.importers.formats import margrave
from rulesets.kernel.refusal import Refusal
from tests.support.map_files import BORDERS, CELLS, chart_of, named, own, region

GRID = chart_of(own())
DOCUMENT = margrave.dump(GRID)


def edited(**changes):
    """Each change is a place's name, with new cells by their headings."""
    header, *rows = csv.reader(io.StringIO(spreadsheet.write(GRID).decode("utf-8-sig")))
    cells = [dict(zip(header, row, strict=True)) | changes.get(row[1], {}) for row in rows]
    return [header, *(list(row.values()) for row in cells)]


def as_csv(rows, separator=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode(encoding)


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def upload(data, document=DOCUMENT):
    return uploads.read([("sheet", data)], document=document)


CHANGES = edited(
    Ash={"Name": "Bel", "Continent": "West", "Port": "Yes"},
    Bel={"Name": "Åsh"},
    Cor={"Kind": "Sea"},
    Dun={"Borders": "5, Isle"},
)


def test_a_sheet_that_is_sent_back_untouched_changes_nothing():
    imported, said = upload(spreadsheet.write(GRID))
    assert (margrave.dump(imported), said) == (DOCUMENT, "sheet changed nothing.")


@pytest.mark.parametrize(
    "data",
    [
        as_csv(CHANGES),
        as_csv([["Our map"], [], [c.upper() for c in CHANGES[0]], *CHANGES[:0:-1]], ";", "cp1252"),
        as_workbook(CHANGES),
    ],
    ids=["plain", "as people save it", "workbook"],
)
def test_names_kinds_continents_and_borders_are_corrected_at_once(data):
    imported, said = upload(data)
    first = imported.regions["1"]
    assert (first.name, first.group, first.traits) == ("Bel", "West", {"port": "yes"})
    assert (imported.regions["2"].name, imported.seas) == ("Åsh", ["3"])
    assert imported.borders == GRID.borders - {("1", "4")} | {("4", "7")}
    assert "changed 2 names" in said and "removed 1 border (Bel (1) to Dun (4))" in said
    assert upload(data, margrave.dump(imported))[1] == "sheet changed nothing."


def test_land_is_taken_out_of_play_and_brought_back_with_its_borders():
    without, _ = upload(as_csv(edited(Elm={"Kind": "out of play"})))
    assert named(without, without.borders) == {b for b in BORDERS if "Elm" not in b}
    assert without.wilds.equals(region(GRID, "Elm").shape)
    back = spreadsheet.write(without).replace(b"out of play", b"land")
    again, _ = upload(back, margrave.dump(without))
    assert named(again, again.borders) == BORDERS and again.wilds.is_empty


def test_a_far_island_that_becomes_open_water_is_cropped_off_and_the_other_rows_still_count():
    far = chart_of(own(CELLS | {"Isle": (20, 9)}))
    sheet = spreadsheet.write(far).replace(b"Isle,land", b"Isle,open water")
    imported, said = upload(sheet.replace(b"Ash,land,", b"Ash,land,West"), margrave.dump(far))
    assert said == "sheet changed 1 kind and 1 continent."
    assert "7" not in imported.areas and imported.borders == far.borders


def test_a_sheet_may_come_with_its_map_and_what_is_not_used_is_named():
    sent = [("map", own()), ("sheet", b"Territory,Type,Income\nCor,sea,3\n")]
    imported, _ = uploads.read(sent)
    assert imported.seas == ["3"] and "not used: Income" in imported.notes[0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Number": "99"}, "In row 2, “99” is no place"),
        ({"Number": "2"}, "Both row 2 and row 3"),
        ({"Name": "cor"}, "already means place 3"),
        ({"Kind": "swamp"}, "In row 2, “swamp” is no kind"),
        ({"Port": "maybe"}, "yes or nothing"),
        ({"Borders": "2; Narnia"}, "the border “Narnia” is no place"),
    ],
)
def test_a_fault_is_refused_with_its_row(cells, cause):
    with pytest.raises(Refusal, match=cause):
        upload(as_csv(edited(Ash=cells)))


def test_a_list_of_borders_without_its_quotes_is_refused():
    unquoted = "\n".join(";".join(row) for row in edited()).encode()
    with pytest.raises(Refusal, match="more cells in row 2"):
        upload(unquoted)
