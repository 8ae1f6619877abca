"""The scheduler: fires deadlines, sends reminders and moves computer players, each on time."""

import asyncio
import logging
from datetime import datetime, timedelta

from sqlalchemy.exc import InterfaceError, OperationalError

from bot.alarm import Alarm
from bot.markup import markdown
from bot.posts import Post
from bot.referee import Referee
from models import outbox, store
from rulesets.kernel import autoplay
from rulesets.kernel.controls import Halt, Postpone
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.game import Game
from rulesets.kernel.text import code
from rulesets.kernel.timekeeping import Think, next_due

log = logging.getLogger(__name__)

BATCH = 100
BACK_OFF = (timedelta(seconds=30), timedelta(minutes=2), timedelta(minutes=5))
STALLED = timedelta(minutes=20)
"""A deadline this overdue means that the bot was not running, whatever it believes."""
BLIP = timedelta(minutes=2)
"""Discord asks bots to reconnect now and then. That is no outage."""


class Scheduler:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._alarm = Alarm(self.run_due, referee.clock)
        self._back_since = referee.clock()
        self._away_since: datetime | None = None
        referee.on_due = self._alarm.ring_by

    def start(self) -> None:
        """Players can reach the bot, for the first time or again."""
        now = self._referee.clock()
        if self._away_since is None or now - self._away_since > BLIP:
            self._back_since = now
        self._away_since = None
        self._alarm.start()

    def hold(self) -> None:
        """Players cannot reach the bot, so no day may close."""
        self._away_since = self._away_since or self._referee.clock()
        self._alarm.disarm()

    async def stop(self) -> None:
        await self._alarm.stop()

    async def run_due(self) -> datetime | None:
        """One step of each game that is due. Answers when the next step is."""
        database = self._referee.database
        async with database.read() as db:
            due = await store.due_games(db, self._referee.clock(), BATCH)
        for game_id in due:
            try:
                await self._step(game_id)
            except (OperationalError, InterfaceError, OSError):
                raise  # The database's trouble, which is no fault of this game's.
            except Exception:
                log.exception("Game %s could not go on", game_id)
                await self._fault(game_id)
        async with database.read() as db:
            return await store.earliest_due(db)

    async def _step(self, game_id: int) -> None:
        async with self._referee.sit(game_id) as sitting:
            row, game = sitting.campaign.row, sitting.campaign.started()
            due = next_due(game)
            if due is None or due.at > sitting.now:
                await store.change_game(sitting.db, row, due_at=due and due.at)
                return
            trigger = f"clock:{row.revision}"
            if self._missed_by_outage(game, sitting.now):
                await sitting.play(CLOCK, Postpone(), trigger)
                return
            if not isinstance(due.what, Think):
                await sitting.play(CLOCK, due.what, trigger)
                return
        await move_computer(self._referee, game_id, game, row.revision, due.what.seat)

    def _missed_by_outage(self, game: Game, now: datetime) -> bool:
        wait = game.next_deadline()
        if wait is None or not game.people():
            return False
        return game.ledger.timers[wait.key].due < max(self._back_since, now - STALLED)

    async def _fault(self, game_id: int) -> None:
        async with self._referee.database.write() as db:
            row = await store.game(db, game_id, lock=True)
            if row is None:
                return
            retry = (
                self._referee.clock() + BACK_OFF[row.faults] if row.faults < len(BACK_OFF) else None
            )
            await store.change_game(db, row, faults=row.faults + 1, due_at=retry)
        if retry is None:
            await self._halt(game_id, row.master_id)

    async def _halt(self, game_id: int, master_id: int | None) -> None:
        reason = (
            "Margrave keeps failing at its next step, and no order is lost. Ask whoever hosts "
            f"the bot to look for game {game_id} in its log, then use {code('/gm resume')}."
        )
        call = Post(f"<@{master_id}>, this needs you.", pings=(master_id,)) if master_id else None
        try:
            async with self._referee.sit(game_id) as sitting:
                await sitting.play(CLOCK, Halt(reason), f"clock:{sitting.campaign.row.revision}")
                await sitting.post(*filter(None, [call]))
        except Exception:
            log.exception("Game %s cannot even be paused, so it is left as it is", game_id)
            stopped = Post(markdown(f"The game has stopped. {reason}"))
            async with self._referee.database.write() as db:
                bodies = [post.dump() for post in (stopped, call) if post]
                await outbox.add(db, game_id, bodies, self._referee.clock())
            self._referee.on_post()


async def move_computer(
    referee: Referee, game_id: int, game: Game, revision: int, seat: int
) -> None:
    """Think without the lock, and play the result only if nothing has happened meanwhile."""
    action = await asyncio.to_thread(autoplay.choose, game, seat)
    async with referee.sit(game_id) as sitting:
        if sitting.campaign.row.revision == revision:
            await sitting.play(seat, action, f"computer:{revision}")
