"""What an upload comes to: a map, corrections to one, or both."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec.structs import replace

from maps.custom import doubts, spreadsheet
from maps.importers import reading
from maps.importers.files import File, unpack
from maps.importers.imported_map import ImportedMap
from maps.importers.survey import Hints
from maps.importers.tables import Table
from rulesets.kernel.refusal import Refusal


def read(
    sent: Iterable[tuple[str, bytes]],
    layer: str = "",
    link_islands: bool = True,
    hints: Hints | None = None,
    document: bytes = b"",
) -> tuple[ImportedMap, str]:
    """Spreadsheets that come alone correct `document`, and only then is anything said of them."""
    files, hints = unpack(sent), hints or Hints()
    tables = {file: table for file in files if (table := spreadsheet.table_in(file))}
    rest = [file for file in files if file not in tables]
    if tables and not rest:
        if not document:
            raise Refusal(f"{files[0]} is a spreadsheet of corrections. Import its map first.")
        imported = reading.read([("the map", document)])
        return imported, " ".join(_correct(imported, *each) for each in tables.items())
    imported = reading.read_files(rest, layer, link_islands, hints)
    for file, table in tables.items():
        try:
            said = _correct(corrected := deepcopy(imported), file, table)
            imported = corrected
        except Refusal as refusal:
            if len(files) == 2 and '"margrave_map"' in rest[0].opening:
                raise
            said = f"Not used: {refusal}"  # Other programs' maps come with tables of their own.
        imported.notes.insert(0, said)
    return imported, ""


def read_again(imported: ImportedMap, water: list[str] | None, expect: int | None) -> ImportedMap:
    """The picture that a map came from, with more known about it. None leaves a hint as it was."""
    if not (source := imported.source):
        raise Refusal("This map has been corrected since its picture was read. Import it again.")
    hints = Hints(water=source.water if water is None else water, expect=source.expect)
    hints = hints if expect is None else replace(hints, expect=expect)
    return reading.read([(source.name, source.picture)], "", source.link_islands, hints)


def _correct(imported: ImportedMap, file: File, table: Table) -> str:
    with doubts.correcting(imported):
        return spreadsheet.correct(imported, file, table)
