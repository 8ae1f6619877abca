"""The courier: empties the outbox, each game's posts in order, outside any transaction."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.alarm import RETRY, Alarm
from bot.clock import Clock
from bot.delivery import lost_channels, plain_forms
from bot.delivery.lost_channels import LostChannels
from bot.delivery.sender import Sender
from bot.logs import rejected_fields
from bot.messages.posts import Post
from models import boards, outbox, store
from models.database import Database, Unavailable
from models.outbox import OutboxRow
from models.shards import Shards
from models.store import GameRow

log = logging.getLogger(__name__)

GAMES_AT_ONCE = 32
"""Many more than are drawn at once, so that a few slow channels hold nobody up."""
GAMES_PER_LOOK = 8
"""In a rush, a look waits until there is room for this many."""
MAX_JOINED = 25
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
LEASE = timedelta(minutes=2)
"""How long other processes leave a post to the one that is sending it."""


class Courier:
    def __init__(
        self,
        database: Database,
        sender: Sender,
        lost: LostChannels,
        clock: Clock,
        shards: Shards,
        alarm: Alarm,
    ) -> None:
        self._database = database
        self._clock = clock
        self._shards = shards
        self._sender = sender
        self._alarm = alarm
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._resting: dict[int, datetime] = {}
        """Games whose round failed, and until when they are left alone."""
        self._stopping = False
        self.lost_channels = lost

    def start(self) -> None:
        self._stopping = False
        self._alarm.start(self._send_out)

    def wake(self) -> None:
        self._alarm.ring()

    async def stop(self, within: timedelta) -> None:
        """A post that is cut off is found or sent again after the next start."""
        self._stopping = True
        await self._alarm.stop()
        if rounds := list(self._rounds.values()):
            await asyncio.wait(rounds, timeout=within.total_seconds())
        for task in rounds:
            task.cancel()
        await asyncio.gather(*rounds, return_exceptions=True)

    async def _send_out(self) -> datetime | None:
        if len(self._rounds) > GAMES_AT_ONCE - GAMES_PER_LOOK:
            return None
        now = self._clock()
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        async with self._database.read() as db:
            most = 2 * GAMES_AT_ONCE + len(self._resting)
            sends = await outbox.next_sends(db, self._shards, most)
        later = []
        for game_id, send_at in sends.items():
            if (at := self._resting.get(game_id, send_at)) > now:
                later.append(at)
            elif game_id not in self._rounds and len(self._rounds) < GAMES_AT_ONCE:
                self._rounds[game_id] = asyncio.create_task(self._round(game_id))
        return min(later, default=None)

    async def _round(self, game_id: int) -> None:
        try:
            more = True
            while more and not self._stopping and (claimed := await self._claim(game_id)):
                game, row, more = claimed
                await self._deliver(game, row)
        except Exception as error:
            trace = not isinstance(error, Unavailable)
            log.warning("The posts of game %s must wait: %s", game_id, error, exc_info=trace)
            self._resting[game_id] = self._clock() + RETRY
        finally:
            del self._rounds[game_id]
        self.wake()

    async def _claim(self, game_id: int) -> tuple[GameRow, OutboxRow, bool] | None:
        """The next post, and whether others wait behind it.

        The try is noted before it is made, so that after a crash the post is looked for first.
        """
        async with self._database.write() as db:
            now = self._clock()
            queue = await outbox.claim(db, game_id, now, MAX_JOINED)
            if not queue or not (game := await store.game(db, game_id)):
                return None
            row, *later = queue
            if not row.attempts and (absorbed := _absorb(row, later)):
                await outbox.remove(db, *absorbed)
            row.attempts += 1
            row.first_tried_at = row.first_tried_at or now
            await outbox.change(
                db,
                row,
                body=row.body,
                attempts=row.attempts,
                first_tried_at=row.first_tried_at,
                # A SQLite file has one process, which after a restart need not wait for itself.
                send_at=row.send_at if self._database.file else now + LEASE,
            )
        return game, row, bool(later)

    async def _deliver(self, game: GameRow, row: OutboxRow) -> None:
        try:
            message_id = await self._sender.send(game, row)
        except Exception as error:
            if cause := lost_channels.cause_of(error):
                await self.lost_channels.hold(game.id, game.channel_id, cause)
            else:
                await self._retry_later(row, error)
        else:
            async with self._database.write() as db:
                await outbox.sent(db, row, message_id)
                if game.occupies is None and game.board:
                    await boards.drop_idle_bake(db, game.board)

    async def _retry_later(self, row: OutboxRow, error: Exception) -> None:
        log.warning("A post of game %s failed on try %s: %s", row.game_id, row.attempts, error)
        wait = min(FIRST_RETRY * 2 ** min(row.attempts - 1, 10), LONGEST_RETRY)
        if isinstance(error, discord.RateLimited):
            wait = timedelta(seconds=error.retry_after)
        changes = {}
        if plain := _instead_of(row, error):
            log.error("Discord rejected a post of game %s, so a plainer one is sent", row.game_id)
            changes, wait = {"body": plain.dump(), "nonce": outbox.new_nonce()}, timedelta(0)
        async with self._database.write() as db:
            await outbox.change(db, row, send_at=self._clock() + wait, **changes)


def _instead_of(row: OutboxRow, error: Exception) -> Post | None:
    if not (isinstance(error, discord.HTTPException) and error.status in (400, 413)):
        return None
    fields = ["attachments"] if error.status == 413 else rejected_fields(error)
    return plain_forms.plainer(Post.load(row.body), fields)


def _absorb(row: OutboxRow, later: list[OutboxRow]) -> list[OutboxRow]:
    """Fold the plain posts that follow into `row`, so that a burst of them is one message."""
    post, absorbed = Post.load(row.body), []
    for other in later:
        if not (joined := post.joined(Post.load(other.body))):
            break
        post = joined
        absorbed.append(other)
    row.body = post.dump()
    return absorbed
