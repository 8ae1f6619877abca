"""Between a club's spreadsheet and a game's position, in both directions."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kernel.board import Board
from rulesets.kernel.context import Context, Table
from rulesets.kernel.dice import Dice
from rulesets.kernel.files import sheets
from rulesets.kernel.names import Choice, find, fold, lookup
from rulesets.kernel.options import Options
from rulesets.kernel.positions import Column, Entry, Plot, Position, Sheet, Survey, is_mark, items
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import Roster, clean, empire, listing, plain
from rulesets.kernel.wording import say

LONGEST_CELL = 1000
_COMMON = (
    Column("Territory", "", "territories region place province"),
    Column("Owner", "an empire or its player", "empire player heldby ownedby controller"),
    Column("Capital", "any mark, or if it was captured, whose it is", "capitals home"),
)
_NOBODY = frozenset({"nobody", "noone", "neutral", "unclaimed", "unowned", "free"})
_MARKS = frozenset({"x", "y", "yes", "true", "1"})


class Row(Struct, frozen=True):
    """As it was typed, by the names of the columns that are filled in."""

    where: str
    cells: dict[str, str]


def sheet_of(ruleset: AnyRuleset) -> Sheet:
    if ruleset.position is None:
        raise Refusal(f"{ruleset.title} makes its own world, so it has no sheet of territories.")
    return ruleset.position


def columns_of(ruleset: AnyRuleset, options: Options) -> tuple[Column, ...]:
    sheet = sheet_of(ruleset)
    return (*_COMMON, *(c for c in sheet.columns if c.name not in sheet.unused(options)))


def read(ruleset: AnyRuleset, options: Options, data: bytes) -> tuple[list[Row], list[str]]:
    """A file's rows, and the headings that mean nothing to this game."""
    columns = columns_of(ruleset, options)
    meant = {word: c.name for c in columns for word in (fold(c.name), *c.also.split())}

    def likeness(cells: list[str]) -> int:
        known = {meant[fold(cell)] for cell in cells if len(cell) < 40 and fold(cell) in meant}
        return len(known) if {"Territory", "Owner"} <= known else 0

    found = sheets.read(data, likeness)
    if not found:
        raise Refusal("That file has no header row with the columns Territory and Owner.")
    rows, unread = [], []
    for header, *body in found:
        at = _places_of(header, meant)
        unread += [clean(c)[:40] for n, c in enumerate(header.cells) if n not in at.values()]
        for where, cells in body:
            typed = {name: clean(cells[n]) for name, n in at.items() if n < len(cells)}
            typed[""] = clean(" ".join(cells[len(header.cells) :]))
            if any(typed.values()) and not likeness(cells):
                rows.append(Row(clean(where), {name: t for name, t in typed.items() if t}))
    return rows, [heading for heading in dict.fromkeys(unread) if heading]


def _places_of(header: sheets.Row, meant: Mapping[str, str]) -> dict[str, int]:
    at = {}
    for name in dict.fromkeys(meant.values()):
        near = [n for n, cell in enumerate(header.cells) if meant.get(fold(cell)) == name]
        found = [n for n in near if fold(header.cells[n]) == fold(name)] or near
        if len(found) > 1:
            raise Refusal(
                f"The header in {clean(header.where)} has {len(found)} columns that could be "
                f"{name}. Keep one, or rename the others."
            )
        if found:
            at[name] = found[0]
    return at


def survey(
    ruleset: AnyRuleset, rows: Sequence[Row], day: int, board: Board, empires: Sequence[Choice]
) -> Survey:
    """With names matched to places, and to the seats that `empires` lists in their order."""
    found = Survey(Position(day, ()), range(1, len(empires) + 1))
    reader, plots = _Reader(ruleset, board, empires), list[Plot]()
    for row in rows:
        with found.row(row.where):
            plots.append(reader.plot(row))
    for seat in found.seats:
        own = [n for n, plot in enumerate(plots) if plot.owner == seat and not plot.capital]
        own = [n for n in own if board[plots[n].place].kind == "land"]
        if own and seat not in reader.capitals:
            plots[own[0]] = first = replace(plots[own[0]], capital=seat)
            found.doubts.append(
                f"{empire(seat)} has no capital marked, so it is {board.name(first.place)}."
            )
    missing = [board.name(p) for p in _lands(board) if p not in reader.seen]
    if missing and any(plot.owner for plot in plots):
        found.doubts.append(f"With no row, and so with no owner: {listing(missing, most=6)}.")
    found.position = Position(day, tuple(plots))
    return found


class _Reader:
    def __init__(self, ruleset: AnyRuleset, board: Board, empires: Sequence[Choice]) -> None:
        self.sheet, self.board = sheet_of(ruleset), board
        self.seen: dict[str, str] = {}
        self.capitals: dict[int, str] = {}
        # Our own numbers for seats and places mean nothing in somebody else's sheet.
        self._empires = [replace(each, value=each.label) for each in empires]
        self._names = [Choice(place.name, place.name) for place in board.places.values()]
        self._ids = {fold(place.name): place.id for place in board.places.values()}
        self._ids |= {place.name: place.id for place in board.places.values()}

    def plot(self, row: Row) -> Plot:
        cells = row.cells
        if "" in cells:
            raise Refusal("it has more cells than the header. Put quotes round one with a comma.")
        if any(len(text) > LONGEST_CELL for text in cells.values()):
            raise Refusal(f"a cell can hold {LONGEST_CELL:,} characters at most.")
        place = self._place(cells.get("Territory", ""), row.where)
        owner = self._seat(cells.get("Owner", ""))
        capital = self._marked(cells.get("Capital", ""), owner, "Capital")
        own = {c: cells[c.name] for c in self.sheet.columns if c.name in cells}
        texts = {c.name: text for c, text in own.items() if c.of != "seats" and _says(text)}
        named = {c.name: self._seats(text, owner, c) for c, text in own.items() if c.of == "seats"}
        seats = {name: found for name, found in named.items() if found}
        if self.board[place].kind == "sea" and (
            capital or (not self.sheet.seas and (owner or texts or seats))
        ):
            raise Refusal(f"{self.board.name(place)} is a sea, and nobody can hold it.")
        if capital and (first := self.capitals.setdefault(capital, row.where)) != row.where:
            raise Refusal(f"{empire(capital)} has its capital in {first} already.")
        return Plot(row.where, place, owner, capital, texts, seats)

    def _place(self, typed: str, where: str) -> str:
        if not typed:
            raise Refusal("it names no territory.")
        place = self._ids.get(typed) or self._ids.get(fold(typed))
        place = place or self._ids[find(typed, self._names, "territory").label]
        if (first := self.seen.setdefault(place, where)) != where:
            raise Refusal(f"{self.board.name(place)} is already in {first}.")
        return place

    def _seat(self, typed: str) -> int | None:
        if not lookup(typed, self._empires) and (fold(typed) in _NOBODY or not is_mark(typed)):
            return None
        return 1 + self._empires.index(find(typed, self._empires, "empire or player"))

    def _marked(self, typed: str, owner: int | None, column: str) -> int | None:
        """The empire that a cell names. Any other mark stands for the row's owner."""
        if not is_mark(typed):
            return None
        if fold(typed) not in _MARKS and lookup(typed, self._empires):
            return self._seat(typed)
        if owner is None:
            raise Refusal(f"it has a mark under {column}, but no owner.")
        return owner

    def _seats(self, typed: str, owner: int | None, column: Column) -> tuple[int, ...]:
        parts = [typed] if lookup(typed, self._empires) else items(typed)
        found = (
            self._marked(part, owner, column.name) if fold(part) in _MARKS else self._seat(part)
            for part in parts
        )
        return tuple(dict.fromkeys(filter(None, found)))


def _says(text: str) -> bool:
    return is_mark(text) or text == "0"


def _lands(board: Board) -> list[str]:
    return [place.id for place in board.places.values() if place.kind == "land"]


def begin(ruleset: AnyRuleset, ctx: Context[Any], found: Survey) -> Any:
    """The state in which play goes on."""
    day, length = found.position.day, ctx.options.length
    noun = ctx.options.day_name.lower()
    if day < 1 or (length and day > length):
        raise Refusal(f"This game ends with {noun} {length}, so it cannot go on from {noun} {day}.")
    if (furnish := sheet_of(ruleset).furnish) and day == 1 and not found.owners:
        state = ruleset.setup(ctx)
        furnish(state, ctx, found)
        found.refuse_faults()
        return state
    ctx.emit(say("kernel.position", unit=noun, day=day), "G6")
    return sheet_of(ruleset).setup(ctx, found)


def try_out(
    ruleset: AnyRuleset, table: Table[Any], hidden_seed: bytes, found: Survey | None
) -> Any:
    """The public's view of a start from this position, or of the usual one. No real die is cast."""
    ctx = Context(table, datetime.fromtimestamp(0, UTC), Dice(b"", "", "", {}), hidden_seed)
    return ruleset.view(begin(ruleset, ctx, found) if found else ruleset.setup(ctx), None, table)


def rows_of(
    ruleset: AnyRuleset, board: Board, view: Any, roster: Roster, *, blank: bool = False
) -> list[Row]:
    """All that a view shows. A `blank` sheet has only what belongs to the map."""
    sheet, rows = sheet_of(ruleset), []
    places = [p for p in board.places.values() if sheet.seas or p.kind == "land"]
    kept = {column.name for column in sheet.columns if column.of == "map" or not blank}
    for place in sorted(places, key=lambda p: (p.kind, p.group, fold(p.name))):
        owner, capital, cells = sheet.entry(view, place.id) if kept else Entry(None, None, {})
        marked = {name: str(value) for name, value in cells.items() if value and name in kept}
        if not blank:
            marked["Owner"] = empire(owner) if owner else ""
            marked["Capital"] = "" if not capital else "x" if capital == owner else empire(capital)
        texts = {name: plain(text, roster) for name, text in marked.items()}
        rows.append(Row("", {"Territory": place.name, **texts}))
    return rows


def write(ruleset: AnyRuleset, options: Options, rows: Iterable[Row]) -> bytes:
    names = [column.name for column in columns_of(ruleset, options)]
    return sheets.write([names, *([row.cells.get(name, "") for name in names] for row in rows)])
