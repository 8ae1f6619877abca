"""A club's own figures, read from its spreadsheet: all of them, or none."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from string import capwords
from typing import TypeVar, get_args

from rulesets.kernel import sheets
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, listing
from rulesets.league.model.figures import ALIASES, LEVY, Figure, Rarity, keyword_meant
from rulesets.shared.clash import Role

MAX_FIGURES = 2000
HIGHEST_COST = 2000
LONGEST_NAME = 60
LONGEST_WORD = 24
_MAX_WORDS = 12
_MAX_FAULTS = 5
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
_NEEDED = ("Name", "Cost", "Rarity", "Faction", "Keywords")
_BLANKS = ("-", "–", "—", "n/a", "na", "none", "null")
_BETWEEN_WORDS = re.compile(r"[,;/|+&\n]| and | or ", re.IGNORECASE)
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
T = TypeVar("T", bound=str)


def read_catalogue(data: bytes, filename: str) -> tuple[Figure, ...]:
    found = sheets.read(data, lambda cells: len(known) if len(known := _known(cells)) > 1 else 0)
    if not found:
        raise Refusal(
            f"“{clean(filename)[:60]}” has no header row. "
            f"It needs the columns {listing(_NEEDED)}, and may have Home and Role."
        )
    rows = [row for sheet in found for row in _records(sheet)]
    if not 0 < len(rows) <= MAX_FIGURES:
        raise Refusal(f"A catalogue holds 1 to {MAX_FIGURES:,} figures, not {len(rows):,}.")
    figures: dict[str, Figure] = {}
    faults = []
    seen: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for where, record in rows:
        try:
            figures[where] = figure = _figure(record, spellings)
            if (first := seen.setdefault(fold(figure.name), where)) != where:
                raise Refusal(f"“{figure.name}” is already in {first}.")
        except Refusal as fault:
            faults.append(_fault(where, str(fault)))
    if faults := faults or list(_run_together(figures)):
        more = [f"And {len(faults) - _MAX_FAULTS} more."] * (len(faults) > _MAX_FAULTS)
        raise Refusal("\n".join(["Nothing was imported.", *faults[:_MAX_FAULTS], *more]))
    return tuple(figures.values())


def _fault(where: str, cause: str) -> str:
    return f"R{clean(where)[1:]}: {cause}"


def _run_together(figures: Mapping[str, Figure]) -> Iterator[str]:
    """`Fey Ranger` may be one keyword, but not where Fey and Ranger are each one too."""
    keywords = {fold(word) for figure in figures.values() for word in figure.keywords}
    keywords.update(ALIASES)
    factions = {fold(word) for figure in figures.values() for word in figure.factions}
    for where, figure in figures.items():
        for words, known in ((figure.keywords, keywords), (figure.factions, factions)):
            for word in words:
                if " " in word and known.issuperset(map(fold, word.split())):
                    yield _fault(where, f"“{word}” could be one or several. Part them with “/”.")


def _known(cells: list[str]) -> set[str]:
    return {_COLUMNS[fold(cell)] for cell in cells if 0 < len(cell) < 40 and fold(cell) in _COLUMNS}


def _records(sheet: sheets.Sheet) -> Iterator[tuple[str, dict[str, str]]]:
    """Each figure's row, by column. What lies beyond the header is under the empty name."""
    header, *rows = sheet
    columns, width = _columns(header), len(header.cells)
    # Unless every row ends in a separator, one that does was probably shifted by a bare comma.
    padded = all(len(row.cells) > width for row in rows)
    for where, cells in rows:
        record = {name: _cell(cells[at]) for name, at in columns.items() if at < len(cells)}
        record[""] = clean(" ".join(cells[width:]))
        if any(record.values()) and not _known(cells) >= set(_NEEDED):
            if len(cells) > width and cells[width - 1].strip() and not padded:
                record[""] = cells[width - 1]
            yield where, record


def _columns(header: sheets.Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column in _HEADINGS:
        near = [at for at, cell in enumerate(header.cells) if _COLUMNS.get(fold(cell)) == column]
        # A column called Cost is the cost, even beside one called Points.
        found = [at for at in near if fold(header.cells[at]) == fold(column)] or near
        if len(found) > 1:
            raise Refusal(
                f"The header in {clean(header.where)} has {len(found)} columns that could be "
                f"{column}. Keep one, or rename the others."
            )
        if found:
            columns[column] = found[0]
    if missing := [column for column in _NEEDED if column not in columns]:
        raise Refusal(
            f"The header in {clean(header.where)} has no column called {listing(missing, 'or')}."
        )
    return columns


def _cell(written: str) -> str:
    """Its lines are kept apart, since each may be a keyword."""
    lines = _TERMINAL_COLOURS.sub("", written[:1000]).splitlines()
    text = "\n".join(filter(None, map(clean, lines)))
    return "" if text.lower() in _BLANKS else text


def _figure(record: Mapping[str, str], spellings: dict[str, str]) -> Figure:
    if record[""]:
        raise Refusal("it has more cells than the header. Put quotes round a cell with a comma.")
    line = {column: text.replace("\n", " ") for column, text in record.items()}
    for column, text in line.items():
        if re.fullmatch(r"#[A-Z/0]+[!?]?", text):
            raise Refusal(f"its {column.lower()} is the spreadsheet error {text}.")
    name, cost = _name(line.get("Name", "")), _cost(line.get("Cost", ""))
    rarity: Rarity = _one_of("rarity", line.get("Rarity", ""), get_args(Rarity))
    factions = _words(record.get("Faction", ""), capwords, spellings)
    keywords = _words(record.get("Keywords", ""), keyword_meant, spellings)
    home = line.get("Home", "")[:LONGEST_NAME] or None
    if rarity != "unique" and home:
        raise Refusal(f"“{name}” is {rarity}, but has the home “{home}”. Only a unique has one.")
    if rarity != "unique" and not (factions and keywords):
        lacking = "keyword" if factions else "faction"
        raise Refusal(f"“{name}” has no {lacking}, so no territory could unlock it.")
    # Many games have roles of their own, which mean nothing to Clash.
    role = next((role for role in get_args(Role) if role == fold(line.get("Role", ""))), None)
    return Figure(name, cost, rarity, factions, keywords, home, role)


def _name(text: str) -> str:
    if not text:
        raise Refusal("the name is missing.")
    if len(text) > LONGEST_NAME:
        raise Refusal(f"the name is longer than {LONGEST_NAME} characters.")
    if fold(text) == fold(LEVY.name):
        raise Refusal("every empire has the Levy already. Give this figure another name.")
    return text


def _cost(text: str) -> int:
    # Three digits after a point or comma could be thousands, so they are not taken for decimals.
    number = re.fullmatch(
        r"\+?(\d{1,4}(?:[.,]\d\d?)?|\d(?:[.,]\d+)?e\+?0?\d) ?(?:pts?\.?|points?)?", text.lower()
    )
    cost = Decimal(number[1].replace(",", ".") if number else 0)
    if not 1 <= cost <= HIGHEST_COST or cost % 1:
        raise Refusal(f"the cost must be a whole number from 1 to {HIGHEST_COST}, {_not(text)}.")
    return int(cost)


def _one_of(noun: str, text: str, allowed: tuple[T, ...]) -> T:
    """In full, or by an initial that only one of them has."""
    found = [word for word in allowed if fold(text) in (word, word[0])]
    if len(found) != 1:
        raise Refusal(f"the {noun} must be {listing(allowed, 'or')}, {_not(text)}.")
    return found[0]


def _not(text: str) -> str:
    return f"not “{text[:40]}”" if text else "but it is missing"


def _words(text: str, meant: Callable[[str], str], spellings: dict[str, str]) -> tuple[str, ...]:
    """The first spelling of a word in the file stands for all its others."""
    words = [meant(word) for part in _BETWEEN_WORDS.split(text) if (word := part.strip())]
    if long := next((word for word in words if len(word) > LONGEST_WORD), None):
        raise Refusal(f"“{long[:40]}” is over {LONGEST_WORD} characters. Part words with commas.")
    if len(words) > _MAX_WORDS:
        raise Refusal(f"a figure has {_MAX_WORDS} factions or keywords at most.")
    return tuple(dict.fromkeys(spellings.setdefault(fold(word), word) for word in words))
