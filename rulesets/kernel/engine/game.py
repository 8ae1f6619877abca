"""One game in progress, and what can be read from it. `moves.play` changes it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.context import Table
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.options import Options
from rulesets.kernel.prompts import Summary
from rulesets.kernel.ruleset import AnyRuleset, Deadline

FORMAT = 2
LONG_DICT = 1000


class NewerGameError(Exception):
    """A stored game was written by a later release."""


class _Document(Struct, forbid_unknown_fields=True):
    format: int
    version: int
    """How many of the ruleset's upgrades the state has had."""
    ledger: msgspec.Raw
    state: msgspec.Raw


@dataclass
class Game:
    ruleset: AnyRuleset
    campaign: str
    """A permanent UUID, mixed into every roll."""
    hidden_seed: bytes
    table: Table[Any]
    ledger: Ledger
    state: Any
    computer_seed: bytes | None = None
    """What computer players go by once an export has given the hidden seed away."""

    def view(self, viewer: int | None) -> Any:
        return self.ruleset.view(self.state, viewer, self.table)

    def summary(self) -> Summary:
        summary = self.ruleset.summary(self.view(None))
        return _with_conceded(summary, self.ledger.conceded) if self.ledger.conceded else summary

    def day(self) -> int:
        return self.ruleset.day(self.state) if self.ruleset.day else self.summary().day

    def deadlines(self) -> list[Deadline]:
        """The open waits, soonest first."""
        timers = self.ledger.timers
        waits = [] if self.ledger.result else self.ruleset.deadlines(self.state, self.table)
        return sorted(waits, key=lambda wait: (timers[wait.key].due, not wait.minor))

    def next_deadline(self) -> Deadline | None:
        """The one that players are told about."""
        return next((wait for wait in self.deadlines() if not wait.minor), None)

    def awaited(self) -> list[int]:
        """The seats from which something is wanted."""
        return sorted({seat for wait in self.deadlines() for seat in wait.waiting + wait.asked})

    def seat_to_play(self, held: Sequence[int]) -> int:
        """Which of one person's seats their next command is for."""
        awaited = self.awaited()
        return next((seat for seat in sorted(held) if seat in awaited), min(held))

    def people(self) -> list[int]:
        """The seats still in play that the computer does not hold."""
        computers = self.ledger.computers
        return [s.seat for s in self.summary().standings if not s.out and s.seat not in computers]

    def persons_among(self, seats: Sequence[int]) -> list[int]:
        return [seat for seat in seats if seat not in self.ledger.computers]

    def dump(self, *, canonical: bool = False) -> bytes:
        """The versioned document that is stored. Only the `canonical` form is fit for hashing."""
        encode = _encode_in_order if canonical else msgspec.json.encode
        ledger, state = msgspec.Raw(encode(self.ledger)), msgspec.Raw(encode(self.state))
        return msgspec.json.encode(_Document(FORMAT, len(self.ruleset.upgrades), ledger, state))

    def copy(self) -> "Game":
        ledger, state = load(self.ruleset, self.dump())
        return replace(self, ledger=ledger, state=state)


def table_of(board: Board, options: Options, ledger: Ledger, revision: int) -> Table[Any]:
    """The table for moves that are made under this revision of the rules."""
    dated = msgspec.structs.replace(options, began_under=ledger.began_under, played_under=revision)
    former = dated.before_revision_2 if dated.began_before(2) else {}
    values = {**former, **ledger.amended}
    return Table(board, dated.with_values(values), tuple(range(1, ledger.seats + 1)))


def _with_conceded(summary: Summary, conceded: list[int]) -> Summary:
    """They come last, and the first to concede last of all."""
    rows = {row.seat: row for row in summary.standings}
    others = [row for row in summary.standings if row.seat not in conceded]
    ranks = [row.rank for row in others]
    standings = [msgspec.structs.replace(row, rank=ranks.index(row.rank) + 1) for row in others]
    for rank, seat in enumerate(reversed(conceded), len(others) + 1):
        standings.append(
            msgspec.structs.replace(rows[seat], rank=rank, detail="conceded", out=True)
        )
    return msgspec.structs.replace(summary, standings=standings)


def _encode_in_order(value: object) -> bytes:
    # The JSON encoder itself sorts only dicts whose keys are strings.
    plain = msgspec.to_builtins(
        _with_long_dicts_encoded(value),
        order="deterministic",
        str_keys=True,
        builtin_types=[msgspec.Raw],
    )
    return msgspec.json.encode(plain)


def _with_long_dicts_encoded(value: object) -> object:
    """To the same bytes, several times sooner than by way of builtins."""
    if isinstance(value, dict) and len(value) > LONG_DICT:
        with suppress(TypeError):
            return msgspec.Raw(msgspec.json.encode(value, order="deterministic"))
    if isinstance(value, Struct):
        fields = msgspec.structs.asdict(value)
        return msgspec.structs.replace(
            value, **{name: _with_long_dicts_encoded(own) for name, own in fields.items()}
        )
    return value


def load(ruleset: AnyRuleset, stored: bytes | str) -> tuple[Ledger, Any]:
    """Read what `Game.dump` wrote, in this release or an earlier one."""
    document = msgspec.json.decode(stored, type=_Document)
    if document.format > FORMAT or document.version > len(ruleset.upgrades):
        raise NewerGameError(f"This game of {ruleset.title} was saved by a newer Margrave.")
    state = bytes(document.state)
    for upgrade in ruleset.upgrades[document.version :]:
        upgrade(plain := msgspec.json.decode(state))
        state = msgspec.json.encode(plain)
    return (
        msgspec.json.decode(document.ledger, type=Ledger),
        msgspec.json.decode(state, type=ruleset.state),
    )
