"""Which column of a club's list of figures is which. What cannot be told, its sender is asked."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.kernel.files import sheets
from rulesets.kernel.files.questions import Dialogue, Question
from rulesets.kernel.names import Choice, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, listing

_HEADINGS = {
    "Name": "name names figure figurename mini miniature",
    "Cost": "cost points pts pointcost cardcost costpts costpoints",
    "Rarity": "rarity",
    "Faction": "faction factions",
    "Keywords": "keyword keywords",
    "Home": "home hometerritory",
    "Role": "role",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_NEEDED = {
    "Name": "each figure's name",
    "Cost": "its points",
    "Rarity": "its rarity",
    "Faction": "its faction",
    "Keywords": "its keywords, such as a race or a type",
}
_FOR_ALL = {"Rarity": "common", "Faction": "Any", "Keywords": "Troops"}
"""What every figure has, in a list without such a column."""
_NO_COLUMN = -1
_MAX_OFFERED = 24
_LONGEST_HEADING = 40


class Line(NamedTuple):
    where: str
    cells: dict[str, str]
    """By column, as written. What lies beyond the header is under the empty name."""
    short: bool
    """It has fewer cells than the header, as no spreadsheet would save it."""


def lines_of(data: bytes, filename: str, dialogue: Dialogue) -> list[Line]:
    found = sheets.read(data, lambda cells: len(known) if len(known := _known(cells)) > 1 else 0)
    if not (found := found or sheets.read(data, _words_alone)):
        raise Refusal(
            f"“{clean(filename)[:60]}” has no header row. "
            f"It needs the columns {listing(_NEEDED)}, and may have Home and Role."
        )
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    lines: list[Line] = []
    for sheet in found:
        if (headings := tuple(map(fold, sheet[0].cells))) not in layouts:
            layouts[headings] = _columns(sheet, dialogue)
        lines += _lines(sheet, layouts[headings])
    return lines


def _known(cells: list[str]) -> set[str]:
    short = (fold(cell) for cell in cells if 0 < len(cell) < _LONGEST_HEADING)
    return {_COLUMNS[word] for word in short if word in _COLUMNS}


def _words_alone(cells: list[str]) -> int:
    """A header in the club's own words has no number in it, as each figure's row has."""
    filled = [cell for cell in cells if cell.strip()]
    wordy = all(len(cell) < _LONGEST_HEADING and not cell.strip()[0].isdigit() for cell in filled)
    return len(filled) if wordy and len(filled) > 1 else 0


def _lines(sheet: sheets.Sheet, columns: dict[str, int]) -> Iterator[Line]:
    header, *rows = sheet
    width, headings = len(header.cells), {fold(cell) for cell in header.cells}
    lacking = {name: _FOR_ALL[name] for name, at in columns.items() if at == _NO_COLUMN}
    # Unless every row ends in a separator, one that does was probably shifted by a bare comma.
    padded = all(len(row.cells) > width for row in rows)
    for where, cells in rows:
        line = {name: cells[at] for name, at in columns.items() if 0 <= at < len(cells)}
        line[""] = clean(" ".join(cells[width:]))
        is_header = _known(cells) >= set(_NEEDED) or set(map(fold, cells)) == headings
        if any(map(clean, line.values())) and not is_header:
            if len(cells) > width and cells[width - 1].strip() and not padded:
                line[""] = cells[width - 1]
            yield Line(where, line | lacking, len(cells) < width)


def _columns(sheet: sheets.Sheet, dialogue: Dialogue) -> dict[str, int]:
    header, columns = sheet[0], dict[str, int]()
    where = f"The header in {clean(header.where)}"
    for column in _HEADINGS:
        near = [at for at, cell in enumerate(header.cells) if _COLUMNS.get(fold(cell)) == column]
        # A column called Cost is the cost, even beside one called Points.
        found = [at for at in near if fold(header.cells[at]) == fold(column)] or near
        if len(found) > 1:
            cause = f"{where} has {len(found)} columns that could be {column}."
            cause += " Keep one, or rename the others."
            columns[column] = _ask(sheet, column, found, cause, dialogue)
        elif found:
            columns[column] = found[0]
    while missing := [column for column in _NEEDED if column not in columns]:
        spare = [n for n, c in enumerate(header.cells) if clean(c) and n not in columns.values()]
        cause = f"{where} has no column called {listing(missing, 'or')}."
        columns[missing[0]] = _ask(sheet, missing[0], spare, cause, dialogue)
    return columns


def _ask(sheet: sheets.Sheet, column: str, spare: list[int], cause: str, dialogue: Dialogue) -> int:
    header, *rows = sheet
    choices = []
    for at in spare[:_MAX_OFFERED]:
        values = dict.fromkeys(clean(row.cells[at]) for row in rows[:50] if at < len(row.cells))
        choices.append(Choice(at, clean(header.cells[at]), ", ".join(filter(None, values))))
    if column in _FOR_ALL:
        choices.append(Choice(_NO_COLUMN, "None of them", f"Every figure is {_FOR_ALL[column]}"))
    if not choices:
        raise Refusal(cause)
    ask = f"Which column gives {_NEEDED.get(column, f'its {column.lower()}')}?"
    return int(dialogue.answer(Question(cause, ask, choices)).value)
