"""Playing a journal's moves again, to see that each gives what the journal says."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.engine import moves, reading
from rulesets.kernel.engine.controls import CONTROLS, Restored, Rewind, Start
from rulesets.kernel.engine.game import Game, load, table_of
from rulesets.kernel.engine.moves import Move, Outcome
from rulesets.kernel.forms import MASTER, Action, tag_of
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Flaw
from rulesets.kernel.journal.journal import Entry
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset

MAX_SEATS = 500


class Dawn(Struct, frozen=True):
    day: int
    board: str
    document: Callable[[], bytes]


class Replay:
    """A move of today's revision must give exactly what its entry says.

    One of an earlier revision is held to its dice and days alone, since events and states have had
    other shapes. If even those differ, nobody is accused: moves are skipped up to a checkpoint.
    """

    def __init__(
        self,
        ruleset: AnyRuleset,
        campaign: str,
        seeds: Mapping[str, bytes],
        boards: Mapping[str, Board],
        keep: Callable[[bytes], Callable[[], bytes]],
    ) -> None:
        """`keep` puts a dawn's document away, and answers with the way to get it back."""
        self.ruleset = ruleset
        self.game: Game | None = None
        """As of the last entry, unless that was skipped."""
        self.older = 0
        """Moves of earlier revisions that were played again."""
        self.skipped = 0
        self.doubt: Flaw | None = None
        """Why the first move of an earlier revision was skipped."""
        self.revision = 0
        """That of the last entry."""
        self.hidden_seeds: list[bytes] = []
        self.dawns: dict[int, Dawn] = {}
        """By revision, without those that a rewind undid."""
        self.board = ""
        self._revised_at = 1
        self._campaign = campaign
        self._seeds = seeds
        self._boards = boards
        self._keep = keep
        self._options: dict[str, Any] = {}
        self._forms = {tag_of(form): form for form in (*ruleset.actions, *CONTROLS)}

    def add(self, entry: Entry) -> None:
        """Play the next entry, or raise a `Flaw`."""
        with _as_flaws(entry):
            self._follow(entry)
        older = entry.rules < self.ruleset.revision
        try:
            with _as_flaws(entry):
                played = self._replay(entry)
        except Flaw as flaw:
            if not older:
                raise
            played, self.doubt = False, self.doubt or flaw
        self.older += played and older
        if not played:
            self.game, self.skipped = None, self.skipped + 1

    def resumed(self, document: str) -> Game:
        """The game that a stored document holds, on the board and seeds of the last entry."""
        ledger, state = load(self.ruleset, document)
        if ledger.seats > MAX_SEATS:
            raise Refusal("No game has so many seats.")
        table = table_of(self._boards[self.board], self._settled(), ledger, self.revision)
        _within_bounds(table.options.with_values(ledger.pending))
        return Game(self.ruleset, self._campaign, self.hidden_seeds[-1], table, ledger, state)

    def _follow(self, entry: Entry) -> None:
        """What is kept track of even while moves are skipped."""
        if entry.board and entry.board not in self._boards:
            raise Flaw(entry.seq, "its map is missing or was altered")
        if entry.rules < max(1, self.revision):
            raise Flaw(entry.seq, "it goes back to earlier rules")
        revised = 0 < self.revision < entry.rules
        if revised != bool(entry.checkpoint):
            raise Flaw(entry.seq, "a checkpoint belongs where the rules change, and only there")
        if entry.seq == 1:
            self._options = entry.action["options"]
        if (name := journal.hidden_name(len(self.hidden_seeds) + 1)) in entry.commitments:
            self.hidden_seeds.append(self._seeds[name])
        self.revision = entry.rules
        self._revised_at = entry.seq if revised else self._revised_at

    def _replay(self, entry: Entry) -> bool:
        known = entry.rules <= self.ruleset.revision
        try:
            if entry.checkpoint and known:
                self.game = self.resumed(entry.checkpoint)
        finally:
            self.board = entry.board or self.board
        earlier = self._go_back(entry) if entry.kind == tag_of(Rewind) else None
        if not known or (self.game is None and entry.seq > 1):
            return False
        day = earlier.day if earlier else self.game.day() if self.game else 0
        self._compare(entry, self._play(entry, earlier), day)
        return True

    def _go_back(self, entry: Entry) -> Dawn | None:
        to = msgspec.convert(entry.action["to"], int)
        earlier = self.dawns.get(to)
        if entry.earlier and to < self._revised_at:
            earlier = Dawn(entry.day, self.board, entry.earlier.encode)
        if earlier is None and self.game:
            raise Flaw(entry.seq, "it rewinds to something that is not a dawn")
        self.dawns = {seq: dawn for seq, dawn in self.dawns.items() if seq < to}
        return earlier

    def _play(self, entry: Entry, earlier: Dawn | None) -> Outcome:
        form, hidden = self._forms[entry.kind], self.hidden_seeds[-1]
        action: Action = msgspec.json.decode(journal.encode(entry.action), type=form)
        move = Move(
            entry.actor,
            action,
            entry.at,
            entry.trigger,
            entry.holds,
            board=self._boards[entry.board] if entry.board else None,
            earlier=earlier.document() if earlier else b"",
            hidden_seed=hidden if isinstance(action, Restored) else b"",
            replayed_as=entry.rules,
        )
        seed = self._seeds.get(journal.period_name(entry.period), b"")
        if self.game:
            return moves.play(self.game, move, seed)
        self._check_start(move)
        self.game, outcome = moves.start(self.ruleset, self._campaign, hidden, move, seed)
        return outcome

    def _check_start(self, move: Move) -> None:
        start, ruleset = move.action, self.ruleset
        if not isinstance(start, Start) or start.ruleset != ruleset.id or move.actor != MASTER:
            raise Flaw(1, f"it does not start a game of {ruleset.title}")
        players, odd = divmod(start.seats, ruleset.seats_each(self._settled()))
        if (
            odd
            or players not in ruleset.players
            or any(not 0 < seat <= start.seats for seat in start.computers)
        ):
            raise Flaw(1, f"{ruleset.title} does not have such seats")

    def _settled(self) -> Any:
        return _within_bounds(self.ruleset.options.settle(self._options))

    def _compare(self, entry: Entry, outcome: Outcome, day: int) -> None:
        game = self.game
        assert game is not None
        opens = journal.period_name(entry.period + 1) in entry.commitments
        trigger, ledger = entry.rolled_with or entry.trigger, game.ledger
        same = {
            "rolls": (entry.rolls, trigger) == (outcome.rolls, outcome.trigger),
            "days": (entry.day, entry.dawn) == (day, outcome.dawned),
        }
        if entry.rules == self.ruleset.revision:
            state = journal.digest(game.dump(canonical=True)) if outcome.reseeded else None
            same |= {"results": entry.events == outcome.events, "positions": entry.state == state}
        same["dice periods"] = (entry.period, opens) == (
            ledger.period - outcome.reseeded,
            outcome.reseeded and not ledger.result,
        )
        for part, holds in same.items():
            if not holds:
                raise Flaw(entry.seq, f"playing its move again gives other {part}")
        if outcome.dawned:
            self.dawns[entry.seq] = Dawn(day, self.board, self._keep(game.dump()))


def _within_bounds(options: Options) -> Options:
    for name, field in options.fields().items():
        reading.check(field, getattr(options, name))
    return options


@contextmanager
def _as_flaws(entry: Entry) -> Iterator[None]:
    try:
        yield
    except Flaw:
        raise
    except Refusal:
        raise Flaw(entry.seq, "the rules refuse its move") from None
    except Exception as error:  # A forged move can trip the rules in any way at all.
        raise Flaw(entry.seq, f"its move cannot be played ({type(error).__name__})") from error
