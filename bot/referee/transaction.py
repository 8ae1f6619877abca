"""One transaction on one locked game: decide, then store the state, journal and posts together."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import Campaign
from bot.messages import announcements, power_lines
from bot.messages.posts import Post
from maps.atlas import Atlas
from models import boards, outbox, power_uses, records, store
from models.store import SeatRow, SnapshotRow
from rulesets.kernel.context import Founding
from rulesets.kernel.dice import commitment
from rulesets.kernel.engine import controls, moves
from rulesets.kernel.engine.game import load
from rulesets.kernel.engine.moves import Move, Outcome
from rulesets.kernel.engine.timekeeping import next_due
from rulesets.kernel.forms import MASTER, Action
from rulesets.kernel.journal import journal
from rulesets.kernel.positions import Position
from rulesets.kernel.refusal import GAME_OVER, Refusal

Entropy = Callable[[str], bytes]
"""32 unpredictable bytes, for the purpose named."""


@dataclass
class GameTransaction:
    db: AsyncConnection
    campaign: Campaign
    now: datetime
    entropy: Entropy
    seeds: dict[int, bytes] = field(default_factory=dict)
    """Those already read, by dice period."""
    repeated: journal.Entry | None = None
    """What the trigger of this transaction did before, if it has come twice."""
    posted: bool = False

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
        return Founding(seat.start, seat.race if seat.race in listed else "", again)

    async def begin(
        self, trigger: str, atlas: Atlas, position: Position | None = None
    ) -> journal.Entry:
        campaign, row = self.campaign, self.campaign.row
        options = campaign.options.stored()
        computers = tuple(seat.number for seat in campaign.seats if seat.is_computer)
        asked = tuple(map(self.founding, campaign.seats))
        foundings = asked if set(asked) != {Founding()} else ()
        action = controls.Start(
            row.ruleset, options, len(campaign.seats), computers, foundings, position=position
        )
        move = Move(MASTER, action, self.now, trigger, board=atlas.board)
        seed = await store.seed_of(self.db, row.id, 0)
        campaign.game, outcome = moves.start(
            campaign.ruleset, row.campaign, row.hidden_seed, move, seed
        )
        await store.change_game(self.db, row, options=options)
        return await self._record(move, outcome, seed, atlas, day=0)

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
        game = self.campaign.started()
        move = Move(actor, action, self.now, trigger, tuple(holds), atlas.board if atlas else None)
        if game.ledger.result:
            raise Refusal(GAME_OVER)
        day, seed = game.summary().day, b""
        if not isinstance(action, controls.Imported):  # That seed stayed with the former host.
            period = game.ledger.period
            seed = self.seeds.get(period) or await store.seed_of(self.db, self.campaign.id, period)
        if isinstance(action, controls.Rewind):
            move, day = await self._go_back(move, action.to)
        if isinstance(action, controls.Restored):
            move = await self._with_new_hidden_seed(move)
        if isinstance(action, controls.Fire | controls.Force):
            outcome = await asyncio.to_thread(moves.play, game, move, seed)
        else:
            outcome = moves.play(game, move, seed)
        return await self._record(move, outcome, seed, atlas, day, byline)

    async def _go_back(self, move: Move, dawn: int) -> tuple[Move, int]:
        """A rewind is filed as the dawn that it brings back, under the day before that dawn."""
        row = self.campaign.row
        then = await store.snapshot(self.db, row.id, dawn)
        await records.undo_after(self.db, row.id, dawn)
        await store.change_game(self.db, row, rewinds=row.rewinds + 1)
        return msgspec.structs.replace(move, earlier=then.document), then.day

    async def _with_new_hidden_seed(self, move: Move) -> Move:
        row, retired = self.campaign.row, [seed.hex() for seed in self.campaign.hidden_seeds]
        seed = self.entropy(journal.hidden_name(len(retired) + 1))
        await store.change_game(
            self.db, row, hidden_seed=seed, retired_seeds=retired, computer_seed=None
        )
        return msgspec.structs.replace(move, hidden_seed=seed)

    async def _stored_under_other_rules(self, move: Move) -> str | None:
        """What a rewind goes back to, if a replay under today's rules would not arrive at it."""
        if not isinstance(move.action, controls.Rewind):
            return None
        (dawn,) = await records.entries(self.db, self.campaign.id, move.action.to, most=1)
        current = journal.decode(dawn.body).rules == self.campaign.ruleset.revision
        return None if current else str(move.earlier)

    async def _record(
        self,
        move: Move,
        outcome: Outcome,
        seed: bytes,
        atlas: Atlas | None,
        day: int,
        byline: str = "",
    ) -> journal.Entry:
        row, game = self.campaign.row, self.campaign.started()
        document = game.dump().decode()
        load(game.ruleset, document)  # What could not be read back must not be committed.
        board = await boards.keep(self.db, msgspec.json.encode(atlas)) if atlas else None
        next_seed = None
        if outcome.reseeded and not game.ledger.result:
            next_seed = self.entropy(f"period {game.ledger.period}")
            await store.add_period(self.db, row.id, game.ledger.period, next_seed)
        entry = self._entry(move, outcome, day, board, seed, next_seed)
        exportable = game.ledger.result or isinstance(move.action, controls.Unseal)
        entry = msgspec.structs.replace(
            entry,
            earlier=await self._stored_under_other_rules(move),
            position=journal.position_digest(document) if exportable else None,
        )
        head = await self._journal(entry, move.action)
        due = next_due(game)
        await store.change_game(
            self.db,
            row,
            document=document,
            revision=row.revision + 1,
            rules=game.ruleset.revision,
            head=head,
            board=board or row.board,
            due_at=row.away_since or (due and due.at),
            faults=0,
            occupies=None if game.ledger.result else row.occupies,
        )
        if outcome.dawned:
            snapshot = SnapshotRow(row.revision, day, str(row.board), document)
            await store.add_snapshot(self.db, row.id, snapshot)
        if move.actor == MASTER:
            await self.release_posts()
        line = power_lines.of_move(self.campaign, outcome, byline)
        used = await power_uses.report(self.db, row.id) if outcome.dawned else []
        if game.ledger.result:
            await power_uses.clear(self.db, row.id)
            named = [each for each in row.former_players if each["user"] > 0]  # Not by an alias.
            await store.change_game(self.db, row, former_players=named)
        elif line:
            await self.note_power(line, reported=outcome.dawned)
        await self.post(
            *announcements.posts_for(
                self.campaign, move.action, outcome, byline, used, seed, next_seed
            )
        )
        return entry

    def _entry(
        self,
        move: Move,
        outcome: Outcome,
        day: int,
        board: str | None,
        seed: bytes,
        next_seed: bytes | None,
    ) -> journal.Entry:
        row, game = self.campaign.row, self.campaign.started()
        seeds = {journal.period_name(game.ledger.period): next_seed} if next_seed else {}
        if row.revision == 0:
            seeds |= {journal.period_name(0): seed, journal.HIDDEN: row.hidden_seed}
        if move.hidden_seed:
            seeds[journal.hidden_name(len(self.campaign.hidden_seeds))] = move.hidden_seed
        return journal.Entry(
            seq=row.revision + 1,
            day=day,
            at=move.at,
            actor=move.actor,
            action=msgspec.to_builtins(move.action, str_keys=True),
            trigger=move.trigger,
            rolled_with=outcome.trigger if outcome.trigger != move.trigger else None,
            holds=move.holds,
            period=game.ledger.period - outcome.reseeded,
            rules=game.ruleset.revision,
            rolls=outcome.rolls,
            events=outcome.events,
            salt=self.entropy(f"salt {row.revision}")[:16].hex(),
            dawn=outcome.dawned,
            board=board,
            commitments={name: commitment(secret) for name, secret in seeds.items()},
            state=journal.digest(game.dump(canonical=True)) if outcome.reseeded else None,
            checkpoint=row.document if row.rules != game.ruleset.revision else None,
        )

    async def _journal(self, entry: journal.Entry, action: Action) -> str:
        row = self.campaign.row
        head = journal.next_head(row.head, journal.face_of(entry))
        fired = action if isinstance(action, controls.Fire | controls.Force) else None
        await store.add_entry(
            self.db,
            row.id,
            seq=entry.seq,
            day=entry.day,
            board=entry.board,
            trigger=entry.trigger,
            closes=f"{row.rewinds}:{fired.key}" if fired else None,
            body=journal.encode(entry).decode(),
            head=head,
        )
        return head
