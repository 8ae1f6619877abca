"""A club's own figures, read from its spreadsheet: all of them, or none."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from string import capwords
from typing import get_args

from msgspec.structs import replace

from rulesets.kernel.files.decoding import text_of
from rulesets.kernel.files.questions import Dialogue, Question
from rulesets.kernel.names import Choice, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, listing
from rulesets.league.model import figure_columns
from rulesets.league.model.bestiary import BUILT_IN
from rulesets.league.model.figures import ALIASES, LEVY, POINTS, Figure, Rarity, keyword_meant
from rulesets.shared.clash import Role

MAX_FIGURES = 2000
HIGHEST_COST = 2000
LONGEST_NAME = 60
LONGEST_WORD = 24
_MAX_WORDS = 12
_MAX_FAULTS = 5
_MAX_QUESTIONS = 20
"""Of one kind. A file that raises more is better mended in its spreadsheet."""
_BLANKS = ("-", "–", "—", "n/a", "na", "none", "null")
_BETWEEN_WORDS = re.compile(r"[,;/|+&\n]| and | or ", re.IGNORECASE)
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
Records = dict[str, dict[str, str]]
"""Each figure's cells, by its row."""


def read_catalogue(
    data: bytes, filename: str, dialogue: Dialogue | None = None
) -> tuple[Figure, ...]:
    dialogue = dialogue or Dialogue()
    lines = figure_columns.lines_of(data, filename, dialogue)
    records = {line.where: {name: _cell(c) for name, c in line.cells.items()} for line in lines}
    records = {where: record for where, record in records.items() if any(record.values())}
    if not 0 < len(records) <= MAX_FIGURES:
        raise Refusal(f"A catalogue holds 1 to {MAX_FIGURES:,} figures, not {len(records):,}.")
    _name_rarities(records, dialogue)
    if not data.startswith(b"PK"):
        _mend_homes(records, text_of(data) or "", any(line.short for line in lines), dialogue)
    figures: dict[str, Figure] = {}
    faults = []
    spellings: dict[str, str] = {}
    for where, record in records.items():
        try:
            figures[where] = _figure(record, spellings)
        except Refusal as fault:
            faults.append(_fault(where, str(fault)))
    if faults := faults or list(_run_together(figures)):
        more = [f"And {len(faults) - _MAX_FAULTS} more."] * (len(faults) > _MAX_FAULTS)
        raise Refusal("\n".join(["Nothing was imported.", *faults[:_MAX_FAULTS], *more]))
    return _numbered(list(figures.values()), dialogue)


def _name_rarities(records: Records, dialogue: Dialogue) -> None:
    """Put ours in place of the club's own words."""
    unknown: dict[str, list[str]] = {}
    for where, record in records.items():
        if (
            (text := record.get("Rarity", ""))
            and not record[""]
            and text[0] != "#"
            and not _rarities(text)
        ):
            unknown.setdefault(fold(text), []).append(where)
    choices = [Choice(rarity, rarity.capitalize()) for rarity in get_args(Rarity)]
    for rows in unknown.values() if len(unknown) <= _MAX_QUESTIONS else ():
        text, names = records[rows[0]]["Rarity"], (records[row].get("Name", "") for row in rows)
        cause = f"Nothing was imported.\n{_fault(rows[0], _bad_rarity(text))}"
        ask = f"Which rarity is “{text[:40]}”, as of {listing(names, most=3)}?"
        meant = dialogue.answer(Question(cause, ask, choices)).value
        for where in rows:
            records[where]["Rarity"] = str(meant)


def _mend_homes(records: Records, text: str, by_hand: bool, dialogue: Dialogue) -> None:
    """An unquoted comma shifts a unique's last keyword under Home, where it looks no different."""
    cells = [record.get("Keywords", "") for record in records.values()]
    keywords = {fold(word) for cell in cells for word in _BETWEEN_WORDS.split(cell)} | {*ALIASES}
    keywords |= {fold(word) for figure in BUILT_IN for word in figure.keywords}
    # One who types rows by hand, and has parted no keywords in another way, may have used a comma.
    unsure = by_hand and not any(map(_BETWEEN_WORDS.search, cells))
    spaced = bool(re.search(r", +home", text, re.IGNORECASE))
    doubtful, unquoted, squeezed = {}, {}, ",".join(map(str.strip, text.split(",")))
    for where, record in records.items():
        words, home = record.get("Keywords", ""), record.get("Home", "")
        if words and home and not record[""] and _rarities(record.get("Rarity", "")) == ["unique"]:
            tight, loose = f",{words},{home}" in text, f"{words}, {home}" in text
            if (loose and not spaced) or ((tight or loose) and (unsure or fold(home) in keywords)):
                doubtful[where] = record
            elif f"{words},{home}" in squeezed and not _BETWEEN_WORDS.search(words):
                unquoted[where] = record
    if unquoted and not _are_homes(unquoted, dialogue):
        doubtful |= unquoted
    choices = [Choice("keyword", "A keyword"), Choice("home", "Its home")]
    for where, record in doubtful.items():
        home, name = record["Home"][:LONGEST_NAME], record.get("Name", "")[:LONGEST_NAME]
        doubt = f"“{home}” could be a keyword of “{name}”, or its home."
        cause = f"Nothing was imported.\n{_fault(where, doubt)} Put quotes round its keywords."
        if len(doubtful) > _MAX_QUESTIONS:
            raise Refusal(cause)
        if dialogue.answer(Question(cause, f"{doubt} Which is it?", choices)).value == "keyword":
            record["Keywords"] += f", {record.pop('Home')}"


def _are_homes(records: Records, dialogue: Dialogue) -> bool:
    """A row with two bare keywords and no home is, byte for byte, a row with one of each."""
    pairs = [
        f"{record['Home'][:40]} ({record.get('Name', '')[:40]})" for record in records.values()
    ]
    homes, doubt = listing(pairs, most=_MAX_QUESTIONS), "An unquoted keyword would look the same."
    if not dialogue.can_ask:
        dialogue.notes.append(f"An upload will ask whether these are homes: {homes}. {doubt}")
        return True
    choices = [Choice("homes", "Yes, they are homes"), Choice("each", "No, ask about each")]
    cause = f"Nothing was imported. Put quotes round the keywords of the uniques. {doubt}"
    ask = f"Are these the homes of your uniques? {doubt}\n{homes}"
    return dialogue.answer(Question(cause, ask, choices)).value == "homes"


def _numbered(figures: list[Figure], dialogue: Dialogue) -> tuple[Figure, ...]:
    """The second of a name becomes `Name 2`, or the next number that no other figure has."""
    taken = {fold(figure.name) for figure in figures}
    last, renamed = {fold(LEVY.name): 1, fold(POINTS.name): 1}, []
    for at, figure in enumerate(figures):
        if (same := fold(figure.name)) not in last:
            last[same] = 1
            continue
        name = figure.name
        while fold(name) in taken:
            last[same] += 1
            name = f"{figure.name} {last[same]}"
        taken.add(fold(name))
        figures[at] = replace(figure, name=name)
        renamed.append(name)
    if renamed:
        dialogue.notes.append(f"Names that came twice are numbered: {listing(renamed, most=8)}.")
    return tuple(figures)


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
    if not (named := _rarities(line.get("Rarity", ""))):
        raise Refusal(_bad_rarity(line.get("Rarity", "")))
    rarity = named[0]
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


def _rarities(text: str) -> list[Rarity]:
    """The one that is named in full, or by an initial that no other has. Otherwise none."""
    found = [word for word in get_args(Rarity) if fold(text) in (word, word[0])]
    return found if len(found) == 1 else []


def _bad_rarity(text: str) -> str:
    return f"the rarity must be {listing(get_args(Rarity), 'or')}, {_not(text)}."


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
