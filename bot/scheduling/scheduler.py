"""The scheduler: fires deadlines, sends reminders and moves computer players, each on time."""

import logging
from collections.abc import Callable
from contextvars import copy_context
from datetime import datetime, timedelta
from functools import partial

from bot.alarm import Alarm
from bot.clock import Clock
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.scheduling.outages import STALLED, Outages
from models import agenda, outbox, store
from models.database import Database, Unavailable
from models.shards import Shards
from rulesets.kernel.engine.controls import Halt, Postpone
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.timekeeping import Think, next_due
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.wording import say

log = logging.getLogger(__name__)

BATCH = 100
BACK_OFF = (timedelta(seconds=30), timedelta(minutes=2), timedelta(minutes=5))
TAKEN = timedelta(seconds=1)
"""How soon to look again when all that is due is locked by others."""


class Scheduler:
    def __init__(
        self,
        database: Database,
        referee: Referee,
        clock: Clock,
        shards: Shards,
        alarm: Alarm,
        on_post: Callable[[], None],
    ) -> None:
        self._database = database
        self._referee = referee
        self._clock = clock
        self._alarm = alarm
        self._on_post = on_post
        self._stopping = False
        self._context = copy_context()
        self.outages = Outages(database, shards, clock)

    def prepare(self) -> None:
        """Before connecting."""
        self._stopping = False
        self.outages.expect_connections()

    def start(self, shard: int = 0) -> None:
        """A shard's players can reach the bot, for the first time or again."""
        self.outages.connected(shard)
        self._context = copy_context()
        if not self._stopping:
            self._alarm.start(self.run_due)

    def hold(self, shard: int = 0) -> None:
        """A shard's players cannot reach the bot, so none of their days may close."""
        self.outages.disconnected(shard)

    def wake(self) -> None:
        self._alarm.ring()

    async def stop(self) -> None:
        """Finish the step in hand, and take no other."""
        self._stopping = True
        await self._alarm.stop()
        # A simulated Discord keeps its time in the context that the bot runs in, not its closer's.
        await self.outages.sign_off(self._context.run(self._clock))

    async def run_due(self) -> datetime | None:
        """One step of each game that is due. Answers when the next step is."""
        try:
            due_at = await self._run_batch()
        except Unavailable:
            self.outages.database_lost()
            raise
        self.outages.database_found()
        return due_at

    async def _run_batch(self) -> datetime | None:
        database, clock = self._database, self._clock
        # Taken first: whatever comes back during this look has not had its games marked yet.
        reachable = self.outages.reachable()
        await self.outages.store()
        async with database.read() as db:
            due = await agenda.due(db, reachable, clock(), BATCH)
        stepped = [await self._try_step(game_id) for game_id in due if not self._stopping]
        if due and not any(stepped):
            return clock() + TAKEN
        async with database.read() as db:
            return await agenda.earliest(db, self.outages.reachable())

    async def _try_step(self, game_id: int) -> bool:
        try:
            return await self._step(game_id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Game %s could not go on", game_id)
            await self._fault(game_id)
            return True

    async def _step(self, game_id: int) -> bool:
        """False if another process has the game, or has already seen to it."""
        async with self._referee.transaction_if_due(game_id) as transaction:
            if transaction is None:
                return False
            row, game = transaction.campaign.row, transaction.campaign.started()
            due, trigger = next_due(game), f"clock:{row.revision}"
            if since := row.away_since or _stalled_since(game, row.due_at, transaction.now):
                await store.change_game(transaction.db, row, away_since=None)
                if game.people() and not game.ledger.result:
                    await transaction.play(CLOCK, Postpone(since), trigger)
                    return True
            if due is None or due.at > transaction.now:
                await store.change_game(transaction.db, row, due_at=due and due.at)
                return True
            if isinstance(due.what, Think):
                await transaction.move_computers(partial(thinker, now=transaction.now))
            else:
                await transaction.play(CLOCK, due.what, trigger)
            return True

    async def _fault(self, game_id: int) -> None:
        now = self._clock()
        async with self._database.write() as db:
            row = await store.game(db, game_id, lock=True)
            if row is None or row.due_at is None or row.due_at > now:
                return  # Another process met the same fault, and has counted it.
            # Due until it is paused, so that a crash in between cannot leave it stopped and silent.
            retry = now + BACK_OFF[min(row.faults, len(BACK_OFF) - 1)]
            await store.change_game(db, row, faults=row.faults + 1, due_at=retry)
        if row.faults > len(BACK_OFF):
            await self._halt(game_id, row.master_id)

    async def _halt(self, game_id: int, master_id: int | None) -> None:
        reason = say("kernel.halt.failing", game=game_id)
        call = Post(f"<@{master_id}>, this needs you.", pings=(master_id,)) if master_id else None
        try:
            async with self._referee.transaction(game_id) as transaction:
                await transaction.play(
                    CLOCK, Halt(reason), f"clock:{transaction.campaign.row.revision}"
                )
                await transaction.post(*filter(None, [call]))
        except Unavailable:
            raise
        except Exception:
            log.exception("Game %s cannot even be paused, so it is left as it is", game_id)
            stopped = Post(markdown(f"The game has stopped. {reason}"))
            async with self._database.write() as db:
                if row := await store.game(db, game_id, lock=True):
                    await store.change_game(db, row, due_at=None)
                bodies = [post.dump() for post in (stopped, call) if post]
                await outbox.add(db, game_id, bodies, self._clock())
            self._on_post()


def _stalled_since(game: Game, due_at: datetime | None, now: datetime) -> datetime | None:
    wait = game.next_deadline()
    return due_at if wait and game.ledger.timers[wait.key].due < now - STALLED else None


def thinker(game: Game, now: datetime) -> int | None:
    """The computer seat whose move is what falls due next, if one's is."""
    due = next_due(game)
    return due.what.seat if due and due.at <= now and isinstance(due.what, Think) else None
