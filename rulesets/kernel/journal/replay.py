"""Playing a journal's moves again, to see that each gives what the journal says."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.context import Table
from rulesets.kernel.engine import moves, reading
from rulesets.kernel.engine.controls import CONTROLS, Rewind, Start
from rulesets.kernel.engine.game import Game, load
from rulesets.kernel.engine.moves import Move, Outcome
from rulesets.kernel.forms import MASTER, Action, tag_of
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Flaw
from rulesets.kernel.journal.journal import Entry
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset

MAX_SEATS = 500


class Dawn(Struct, frozen=True):
    day: int
    board: str
    document: bytes


class Replay:
    """Moves made under another revision of the rules are skipped, up to the next checkpoint."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        campaign: str,
        seeds: Mapping[str, bytes],
        boards: Mapping[str, Board],
    ) -> None:
        self.ruleset = ruleset
        self.game: Game | None = None
        """As of the last entry, unless that was skipped."""
        self.skipped = 0
        self.dawns: dict[int, Dawn] = {}
        """By revision, without those that a rewind undid."""
        self.board = ""
        self._campaign = campaign
        self._seeds = seeds
        self._boards = boards
        self._options: dict[str, Any] = {}
        self._forms = {tag_of(form): form for form in (*ruleset.actions, *CONTROLS)}

    def add(self, entry: Entry) -> None:
        """Play the next entry, or raise a `Flaw`."""
        try:
            self._add(entry)
        except Flaw:
            raise
        except Refusal:
            raise Flaw(entry.seq, "the rules refuse its move") from None
        except Exception as error:  # A forged move can trip the rules in any way at all.
            raise Flaw(entry.seq, f"its move cannot be played ({type(error).__name__})") from error

    def _add(self, entry: Entry) -> None:
        if entry.board and entry.board not in self._boards:
            raise Flaw(entry.seq, "its map is missing or was altered")
        if entry.seq == 1:
            self._options = entry.action["options"]
        if entry.rules != self.ruleset.revision:
            self.game = None
        elif self.game is None and entry.checkpoint and self.skipped:
            self.game = self._resumed(entry.checkpoint)
        self.board = entry.board or self.board
        earlier = self._go_back(entry) if entry.kind == tag_of(Rewind) else None
        if self.game is None and (entry.seq > 1 or entry.rules != self.ruleset.revision):
            self.skipped += 1
            return
        day = earlier.day if earlier else self.game.summary().day if self.game else 0
        outcome = self._play(entry, earlier)
        self._compare(entry, outcome, day)

    def _go_back(self, entry: Entry) -> Dawn | None:
        to = msgspec.convert(entry.action["to"], int)
        earlier = self.dawns.get(to)
        if earlier is None and not self.skipped:
            raise Flaw(entry.seq, "it rewinds to something that is not a dawn")
        if earlier is None:
            self.game = None
        self.dawns = {seq: dawn for seq, dawn in self.dawns.items() if seq < to}
        return earlier

    def _play(self, entry: Entry, earlier: Dawn | None) -> Outcome:
        form = self._forms[entry.kind]
        action: Action = msgspec.json.decode(journal.encode(entry.action), type=form)
        board = self._boards[entry.board] if entry.board else None
        document = earlier.document if earlier else b""
        move = Move(entry.actor, action, entry.at, entry.trigger, entry.holds, board, document)
        seed = self._seeds.get(journal.period_name(entry.period), b"")
        if self.game:
            return moves.play(self.game, move, seed)
        self._check_start(move)
        hidden = self._seeds[journal.HIDDEN]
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
        options = self.ruleset.options.settle(self._options)
        for name, field in self.ruleset.options.fields().items():
            reading.check(field, getattr(options, name))
        return options

    def _resumed(self, checkpoint: str) -> Game:
        ledger, state = load(self.ruleset, checkpoint)
        if ledger.seats > MAX_SEATS:
            raise Refusal("No game has so many seats.")
        table = Table(self._boards[self.board], self._settled(), tuple(range(1, ledger.seats + 1)))
        return Game(self.ruleset, self._campaign, self._seeds[journal.HIDDEN], table, ledger, state)

    def _compare(self, entry: Entry, outcome: Outcome, day: int) -> None:
        game = self.game
        assert game is not None
        state = journal.digest(game.dump(canonical=True)) if outcome.reseeded else None
        opens = journal.period_name(entry.period + 1) in entry.commitments
        for part, recorded, replayed in (
            (
                "rolls",
                (entry.rolls, entry.rolled_with or entry.trigger),
                (outcome.rolls, outcome.trigger),
            ),
            ("results", entry.events, outcome.events),
            ("days", (entry.day, entry.dawn), (day, outcome.dawned)),
            ("positions", entry.state, state),
            (
                "dice periods",
                (entry.period, opens),
                (
                    game.ledger.period - outcome.reseeded,
                    outcome.reseeded and not game.ledger.result,
                ),
            ),
        ):
            if recorded != replayed:
                raise Flaw(entry.seq, f"playing its move again gives other {part}")
        if outcome.dawned:
            self.dawns[entry.seq] = Dawn(day, self.board, game.dump())
