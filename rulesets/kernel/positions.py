"""A campaign that is already under way, as a game is given it: one row for each place."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rulesets.kernel.context import Context
from rulesets.kernel.names import Choice, find, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire

MAX_FAULTS = 25
_NO = frozenset({"", "no", "n", "0", "false", "none", "na", "null", "-", "–", "—"})


class Plot(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    where: str
    """As the sheet's owner would look for it: `row 4`."""
    place: str
    owner: int | None = None
    capital: int | None = None
    """Whose capital it is, who need not be its owner."""
    cells: dict[str, str] = {}
    """The game's own columns, where they are filled in."""
    seats: dict[str, tuple[int, ...]] = {}
    """Likewise, those that name empires."""


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    day: int
    plots: tuple[Plot, ...]


class Column(NamedTuple):
    name: str
    help: str
    also: str = ""
    """Other headings for it, folded and parted by spaces."""
    of: Literal["place", "map", "seats"] = "place"
    """A blank sheet has the `map` columns filled in. `seats` holds empires' names."""


class Entry(NamedTuple):
    """What a viewer knows of one place, to write a sheet from. Cells are marked text."""

    owner: int | None
    capital: int | None
    cells: Mapping[str, object]


@dataclass
class Survey:
    """A position being read, with all that is wrong with it and all that looks odd."""

    position: Position
    seats: Sequence[int]
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def owners(self) -> dict[str, int]:
        return {plot.place: plot.owner for plot in self.position.plots if plot.owner}

    @property
    def capitals(self) -> dict[int, str]:
        """Of every seat, once `check` has passed."""
        return {plot.capital: plot.place for plot in self.position.plots if plot.capital}

    @contextmanager
    def row(self, where: str) -> Iterator[None]:
        """A refusal inside is one more fault, and the reading goes on."""
        try:
            yield
        except Refusal as fault:
            self.faults.append(f"{where[:1].upper()}{where[1:]}: {fault}")

    def each(self, column: str, take: Callable[[Plot, str], object]) -> None:
        """For every cell of a column that is filled in."""
        for plot in self.position.plots:
            if column in plot.cells:
                with self.row(plot.where):
                    take(plot, plot.cells[column])

    def of_empires(self, column: str, read: Callable[[str], Any]) -> dict[int, Any]:
        """A column about whole empires, which may be filled in on any of their rows."""
        found: dict[int, Any] = {}

        def take(plot: Plot, text: str) -> None:
            value = read(text)
            if found.setdefault(owner_of(plot, column), value) != value:
                raise Refusal(f"an earlier row of that empire has something else under {column}.")

        self.each(column, take)
        return found

    def numbers(self, column: str, high: int) -> dict[int, int]:
        return self.of_empires(column, lambda text: number(column, text, high))

    def check(self, seas: Collection[str] = ()) -> None:
        """Stop here, if anything is wrong so far."""
        landed = {seat for place, seat in self.owners.items() if place not in seas}
        for seat in () if self.faults else self.seats:
            if seat not in landed:
                self.faults.append(f"{empire(seat)} has a seat, but owns no territory.")
            elif seat not in self.capitals:
                self.faults.append(f"{empire(seat)} has no capital. Name it under Capital.")
        self.refuse_faults()

    def refuse_faults(self) -> None:
        if self.faults:
            self.faults.sort(key=lambda fault: [int(n) for n in re.findall(r"^Row (\d+)", fault)])
            more = len(self.faults) - MAX_FAULTS
            shown = [*self.faults[:MAX_FAULTS], *([f"And {more} more."] if more > 0 else [])]
            raise Refusal("\n".join(["That sheet cannot be used, so nothing changed.", *shown]))


@dataclass(frozen=True)
class Sheet:
    """A game's own part in reading and writing a position."""

    columns: Sequence[Column]
    setup: Callable[[Context[Any], Survey], Any]
    """The state, in place of the ruleset's `setup`. It calls `check` once it has read the rows."""
    entry: Callable[[Any, str], Entry]
    """Of a view and a place."""
    furnish: Callable[[Any, Context[Any], Survey], None] | None = None
    """Marks the map of a usual start, from a sheet in which nobody owns anything."""
    seas: bool = False
    """Whether seas have rows too."""
    unused: Callable[[Any], Collection[str]] = lambda options: ()
    """The columns that mean nothing under these options."""
    previewed_with: Mapping[str, Any] = field(default_factory=dict)
    """Options without which the map before the start would show nothing."""
    secrets: Collection[str] = ()
    """The columns that rivals do not see in play."""


def is_mark(text: str) -> bool:
    return fold(text) not in _NO


def owner_of(plot: Plot, column: str) -> int:
    if plot.owner is None:
        raise Refusal(f"it has something under {column}, but no owner.")
    return plot.owner


def number(column: str, text: str, high: int) -> int:
    """A whole number as a spreadsheet may write it: `1200`, `1,200` or `1200.0`."""
    match = re.fullmatch(r"\+?([0-9]{1,9}|[0-9]{1,3}(?:[,. '][0-9]{3}){1,2})(?:[.,]00?)?", text)
    if not match or (value := int(re.sub(r"\D", "", match[1]))) > high:
        raise Refusal(f"{column} must be a whole number up to {high:,}, not “{text[:30]}”.")
    return value


def items(text: str, between: str = ",;/|+") -> list[str]:
    return [part.strip() for part in re.split(f"[{between}]", text) if part.strip()]


def named(text: str, known: Sequence[Choice], noun: str, between: str = ",;/|+") -> list[Any]:
    """The values of the names listed in a cell."""
    return list(dict.fromkeys(find(part, known, noun).value for part in items(text, between)))
