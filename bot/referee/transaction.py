"""One transaction on one locked game: decide, then store the state, journal and posts together."""

import asyncio
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from time import thread_time
from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import LARGE_BOARD, Campaign
from bot.messages.posts import Post
from bot.referee.aside import Aside
from bot.referee.minutes import Entropy as Entropy
from bot.referee.minutes import Minutes, Played
from maps.atlas import Atlas
from models import boards, outbox, power_uses, records, store
from models.documents import snapshots
from models.documents.snapshots import SnapshotRow
from models.store import SeatRow
from rulesets.kernel.context import Founding
from rulesets.kernel.engine import autoplay, controls, moves
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.engine.moves import Move
from rulesets.kernel.engine.timekeeping import next_due
from rulesets.kernel.forms import MASTER, Action
from rulesets.kernel.journal import journal
from rulesets.kernel.positions import Position
from rulesets.kernel.prompts import Summary
from rulesets.kernel.refusal import GAME_OVER, Refusal

T = TypeVar("T")
THINKING_SECONDS = 1
"""After this much CPU time, the computers' moves so far are stored, and others get their turn."""
_MOVED = (
    *("packed", "revision", "rules", "head", "board", "occupies", "options", "rewinds"),
    *("former_players", "hidden_seed", "retired_seeds", "computer_seed"),
)
"""The columns that a move can change."""


class Opening(NamedTuple):
    """A game that has been set up, but not stored."""

    game: Game
    played: Played
    atlas: bytes


@dataclass
class GameTransaction:
    """A move is worked out whole before any of it is written, so that it can be done `Aside`."""

    db: AsyncConnection
    aside: Aside
    campaign: Campaign
    now: datetime
    entropy: Entropy
    seeds: dict[int, bytes] = field(default_factory=dict)
    """Those already read, by dice period."""
    repeated: journal.Entry | None = None
    """What the trigger of this transaction did before, if it has come twice."""
    summaries: MutableMapping[str, Summary] = field(default_factory=dict)
    """Of large games at their dawns, by the packed game's digest. Each saves decoding that."""
    posted: bool = False
    read_back: tuple[bytes, tuple[Ledger, Any]] | None = None
    """The game as it was last stored: packed, and decoded again."""

    async def work(self, job: Callable[[], T]) -> T:
        """Something that is quick unless the game is large."""
        return await self.aside.run(job) if self.campaign.large else job()

    async def post(self, *messages: Post) -> None:
        if messages:
            await outbox.add(self.db, self.campaign.id, [m.dump() for m in messages], self.now)
            self.posted = True

    async def release_posts(self) -> None:
        """Give posts that the channel refused another try."""
        await outbox.release(self.db, self.campaign.id, self.now)
        self.posted = True

    async def note_power(self, line: str, *, reported: bool = False) -> None:
        """Markdown that the next dispatch repeats, wherever the game is by then."""
        row = self.campaign.row
        if self.campaign.game and not self.campaign.over:
            await power_uses.add(self.db, row.id, row.channel_id, line, reported)

    async def reseat(self, seats: Sequence[SeatRow]) -> None:
        """Replace the seats, numbering them in this order."""
        self.campaign.seats = [
            msgspec.structs.replace(seat, number=number) for number, seat in enumerate(seats, 1)
        ]
        await store.set_seats(self.db, self.campaign.id, self.campaign.seats)

    def founding(self, seat: SeatRow, *, again: bool = False) -> Founding:
        """A race that is only a name stays out of the journal, as all that people type does."""
        listed = (race.label for race in self.campaign.ruleset.races(self.campaign.options))
        return Founding(seat.start, seat.race if seat.race in listed else "", again, seat.level)

    async def set_up(
        self, trigger: str, atlas: Atlas, seats: Sequence[SeatRow], position: Position | None = None
    ) -> Opening:
        campaign, row = self.campaign, self.campaign.row
        computers = tuple(number for number, seat in enumerate(seats, 1) if seat.is_computer)
        asked = tuple(map(self.founding, seats))
        foundings = asked if set(asked) != {Founding()} else ()
        options = campaign.options.stored()
        action = controls.Start(
            row.ruleset, options, len(seats), computers, foundings, position=position
        )
        move = Move(MASTER, action, self.now, trigger, board=atlas.board)
        seed = await self._seed(0)

        def start() -> Opening:
            game, outcome = moves.start(campaign.ruleset, row.campaign, row.hidden_seed, move, seed)
            return Opening(game, Played(move, outcome, seed, day=0), msgspec.json.encode(atlas))

        return await self.aside.run(start, large=len(atlas.board.places) > LARGE_BOARD)

    async def begin(self, opening: Opening) -> journal.Entry:
        options, self.campaign.game = self.campaign.options.stored(), opening.game
        minutes = Minutes.of(self.campaign, self.entropy)
        minutes.campaign.row.options = options
        return await self._record(minutes, opening.played, opening.atlas)

    async def play(
        self,
        actor: int,
        action: Action,
        trigger: str,
        *,
        holds: Sequence[int] = (),
        byline: str = "",
        atlas: Atlas | None = None,
    ) -> journal.Entry:
        """`byline` is Markdown that says who did it. It is posted, but never journalled."""
        game, minutes = self.campaign.started(), Minutes.of(self.campaign, self.entropy)
        move = Move(actor, action, self.now, trigger, tuple(holds), atlas.board if atlas else None)
        if game.ledger.result:
            raise Refusal(GAME_OVER)
        day, seed, earlier = game.day(), b"", None
        if not isinstance(action, controls.Imported):  # That seed stayed with the former host.
            seed = await self._seed(game.ledger.period)
        if isinstance(action, controls.Rewind):
            move, day, earlier = await self._go_back(move, action.to)
            minutes.campaign.row.rewinds += 1
        if isinstance(action, controls.Restored):
            move = self._with_new_hidden_seed(move, minutes)
        apply = partial(moves.play, game, move, seed)
        closes = isinstance(action, controls.Fire | controls.Force) and not self.campaign.large
        outcome = await (asyncio.to_thread(apply) if closes else self.work(apply))
        played = Played(move, outcome, seed, day, byline, earlier=earlier)
        return await self._record(minutes, played, msgspec.json.encode(atlas) if atlas else None)

    async def move_computers(self, next_seat: Callable[[Game], int | None]) -> None:
        """Move after move, for as long as `next_seat` names one, with the game stored only once."""
        game, minutes = self.campaign.started(), Minutes.of(self.campaign, self.entropy)
        seed = await self._seed(game.ledger.period)

        def think() -> Played | None:
            until, last = thread_time() + THINKING_SECONDS, None
            while seat := next_seat(game):
                try:
                    action = autoplay.choose(game, seat)
                except Exception:
                    if last:  # The others' moves stand, and the next step meets this fault first.
                        break
                    raise
                if last:
                    minutes.add(last)
                trigger, day = f"computer:{minutes.campaign.row.revision}", game.day()
                move = Move(seat, action, self.now, trigger)
                last = Played(move, moves.play(game, move, seed), seed, day)
                if last.outcome.reseeded or thread_time() > until:
                    break
            return last

        if last := await self.aside.run(think, large=self.campaign.large):
            await self._record(minutes, last)

    async def _seed(self, period: int) -> bytes:
        return self.seeds.get(period) or await store.seed_of(self.db, self.campaign.id, period)

    async def _go_back(self, move: Move, dawn: int) -> tuple[Move, int, str | None]:
        """A rewind is filed as the dawn that it brings back, under the day before that dawn."""
        then = await snapshots.at(self.db, self.campaign.id, dawn)
        (row,) = await records.entries(self.db, self.campaign.id, dawn, most=1)
        current = journal.decode(row.body).rules == self.campaign.ruleset.revision
        move = msgspec.structs.replace(move, earlier=(document := then.document))
        return move, then.day, None if current else document.decode()

    def _with_new_hidden_seed(self, move: Move, minutes: Minutes) -> Move:
        row, retired = minutes.campaign.row, [seed.hex() for seed in self.campaign.hidden_seeds]
        row.hidden_seed = self.entropy(journal.hidden_name(len(retired) + 1))
        row.retired_seeds, row.computer_seed = retired, None
        return msgspec.structs.replace(move, hidden_seed=row.hidden_seed)

    async def _record(
        self, minutes: Minutes, played: Played, atlas: bytes | None = None
    ) -> journal.Entry:
        played.board = journal.digest(atlas) if atlas else None
        used, last_dawn = [], None
        if played.outcome.dawned:
            used = await power_uses.unreported(self.db, self.campaign.id)
            if not isinstance(played.move.action, controls.Rewind):
                last_dawn = await snapshots.latest(self.db, self.campaign.id)
        known = self.summaries.get(journal.digest(last_dawn.packed)) if last_dawn else None

        def write_up() -> journal.Entry:
            before = known or (minutes.summary_of(last_dawn) if last_dawn else None)
            entry = minutes.add(played, used, before)
            self.read_back = minutes.close()
            return entry

        entry = await self.work(write_up)
        if atlas:
            await boards.keep(self.db, atlas)
        await self._store(minutes, played)
        if used:
            await power_uses.mark_reported(self.db, self.campaign.id)
        if self.campaign.over:
            await power_uses.clear(self.db, self.campaign.id)
        elif minutes.power_used:
            await self.note_power(minutes.power_used, reported=played.outcome.dawned)
        if played.move.actor == MASTER:
            await self.release_posts()
        await self.post(*minutes.posts)
        return entry

    async def _store(self, minutes: Minutes, last: Played) -> None:
        row, after, game = self.campaign.row, minutes.campaign.row, self.campaign.started()
        if isinstance(action := last.move.action, controls.Rewind):
            await records.undo_after(self.db, row.id, action.to, row.revision)
        if minutes.next_seed:
            await store.add_period(self.db, row.id, game.ledger.period, minutes.next_seed)
        await records.add_entries(self.db, row.id, minutes.entries)
        changed = {name: getattr(after, name) for name in _MOVED}
        changed = {name: value for name, value in changed.items() if value != getattr(row, name)}
        due = next_due(game)
        due_at = row.away_since or (due and due.at)
        await store.change_game(self.db, row, **changed, due_at=due_at, faults=0)
        if last.outcome.dawned:
            assert row.board and row.packed
            snapshot = SnapshotRow(row.revision, last.day, row.board, row.packed)
            await snapshots.add(self.db, row.id, snapshot)
            if minutes.summary and self.campaign.large:
                self.summaries[journal.digest(row.packed)] = minutes.summary
