"""The courier: empties the outbox, each game's posts in order, outside any transaction."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

from bot.alarm import RETRY, Alarm, back_off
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
RUSH, GATHERING = 3, 0.5
"""With so many games under way, the posts of so many seconds share their transactions."""
MAX_JOINED = 25
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
LEASE = timedelta(minutes=2)
"""How long other processes leave a post to the one that is sending it."""


class _Claim(NamedTuple):
    game: GameRow
    row: OutboxRow
    is_followed: bool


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
        self._sent: dict[str, tuple[OutboxRow, int]] = {}
        """By nonce, the posts that Discord has and the outbox still holds, with their messages."""
        self._striking = asyncio.Lock()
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
        if len(self._rounds) >= RUSH:
            await asyncio.sleep(GATHERING)
        now = self._clock()
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        async with self._database.read() as db:
            most = 2 * GAMES_AT_ONCE + len(self._resting)
            sends = await outbox.next_sends(db, self._shards, most)
        later, due = [], []
        for game_id, send_at in sends.items():
            if (at := self._resting.get(game_id, send_at)) > now:
                later.append(at)
            elif game_id not in self._rounds:
                due.append(game_id)
        due, claims = due[: GAMES_AT_ONCE - len(self._rounds)], {}
        if len(due) > 1 and not self._stopping:
            with suppress(Exception):  # Each round then claims alone, and the one at fault rests.
                claims = await self._claim(due)
        for game_id in due:
            self._rounds[game_id] = asyncio.create_task(self._round(game_id, claims.get(game_id)))
        return min(later, default=None)

    async def _round(self, game_id: int, claim: _Claim | None) -> None:
        try:
            while claim or (claim := await self._claim_next(game_id)):
                await self._deliver(claim.game, claim.row)
                if not claim.is_followed:
                    break
                claim = None
        except Exception as error:
            trace = not isinstance(error, Unavailable)
            log.warning("The posts of game %s must wait: %s", game_id, error, exc_info=trace)
            self._resting[game_id] = self._clock() + RETRY
        finally:
            del self._rounds[game_id]
        self.wake()

    async def _claim_next(self, game_id: int) -> _Claim | None:
        return None if self._stopping else (await self._claim([game_id])).get(game_id)

    async def _claim(self, game_ids: list[int]) -> dict[int, _Claim]:
        """A try is noted before it is made, so that after a crash the post is looked for first."""
        async with self._database.write() as db:
            now, claims = self._clock(), {}
            queues = await outbox.claim(db, game_ids, now, MAX_JOINED)
            for game in await store.these_games(db, list(queues)):
                row, *later = queues[game.id]
                if later and not row.attempts and (absorbed := _absorb(row, later)):
                    await outbox.remove(db, *absorbed)
                row.attempts += 1
                row.first_tried_at = row.first_tried_at or now
                # A SQLite file has one process, which after a restart need not wait for itself.
                row.send_at = row.send_at if self._database.file else now + LEASE
                claims[game.id] = _Claim(game, row, bool(later))
            await outbox.note_tries(db, [claim.row for claim in claims.values()])
        return claims

    async def _deliver(self, game: GameRow, row: OutboxRow) -> None:
        try:
            message_id = await self._sender.send(game, row)
        except Exception as error:
            if cause := lost_channels.cause_of(error):
                await self.lost_channels.hold(game.id, game.channel_id, cause)
            else:
                await self._retry_later(row, error)
        else:
            await self._strike_off(row, message_id)
            if game.occupies is None and game.board:
                async with self._database.write() as db:
                    await boards.drop_idle_bake(db, game.board)

    async def _strike_off(self, row: OutboxRow, message_id: int) -> None:
        """Not together on PostgreSQL, where one locked game would keep the others waiting."""
        if len(self._rounds) < RUSH or not self._database.file:
            async with self._database.write() as db:
                return await outbox.sent(db, [(row, message_id)])
        self._sent[row.nonce] = row, message_id
        try:
            await asyncio.sleep(GATHERING)
            async with self._striking:
                if row.nonce in (batch := self._sent.copy()):
                    async with self._database.write() as db:
                        await outbox.sent(db, list(batch.values()))
                    self._sent = {n: each for n, each in self._sent.items() if n not in batch}
        finally:
            self._sent.pop(row.nonce, None)

    async def _retry_later(self, row: OutboxRow, error: Exception) -> None:
        log.warning("A post of game %s failed on try %s: %s", row.game_id, row.attempts, error)
        wait = back_off(row.attempts - 1, FIRST_RETRY, LONGEST_RETRY)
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
