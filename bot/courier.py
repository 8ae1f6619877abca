"""The courier: empties the outbox, each game's posts in order, outside any transaction."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.alarm import RETRY, Alarm
from bot.delivery import Delivery
from bot.gallery import Gallery
from bot.markup import markdown
from bot.posts import Post
from bot.referee import Referee
from models import outbox, store
from models.outbox import OutboxRow
from models.store import GameRow
from rulesets.kernel.controls import Halt
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.text import code

log = logging.getLogger(__name__)

GAMES_AT_ONCE = 8
MOST_JOINED = 25
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
TRIES_IF_REJECTED = 3
SHUT_OUT = (
    "Margrave could not post in its channel. Give it View Channel, Send Messages, Attach Files, "
    f"Embed Links and Read Message History there, then use {code('/gm resume')}."
)


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, gallery: Gallery) -> None:
        self._client = client
        self._referee = referee
        self._database = referee.database
        self._delivery = Delivery(client, referee, gallery)
        self._alarm = Alarm(self._send_out, referee.clock)
        self._rounds: dict[int, asyncio.Task[None]] = {}
        referee.on_post = self._alarm.ring

    def start(self) -> None:
        self._alarm.start()

    async def stop(self) -> None:
        """A post that is cut off is found or sent again after the next start."""
        await self._alarm.stop()
        rounds = list(self._rounds.values())
        for task in rounds:
            task.cancel()
        await asyncio.gather(*rounds, return_exceptions=True)

    async def _send_out(self) -> datetime | None:
        async with self._database.read() as db:
            sends = await outbox.next_sends(db)
        now = self._referee.clock()
        for game_id, send_at in sends.items():
            if send_at > now:
                return send_at
            if game_id not in self._rounds and len(self._rounds) < GAMES_AT_ONCE:
                self._rounds[game_id] = asyncio.create_task(self._round(game_id))
        return None

    async def _round(self, game_id: int) -> None:
        try:
            while claimed := await self._claim(game_id):
                await self._deliver(*claimed)
        except Exception:
            log.exception("The outbox of game %s cannot be worked on", game_id)
            await asyncio.sleep(RETRY.total_seconds())
        finally:
            del self._rounds[game_id]
        self._alarm.ring()

    async def _claim(self, game_id: int) -> tuple[GameRow, OutboxRow] | None:
        """Note the try before making it, so that after a crash the post is looked for first."""
        now = self._referee.clock()
        async with self._database.write() as db:
            game = await store.game(db, game_id, lock=True)
            queue = await outbox.queue_of(db, game_id, MOST_JOINED)
            if not game or not queue or not queue[0].send_at or queue[0].send_at > now:
                return None
            row, *later = queue
            if not row.attempts and (absorbed := _absorb(row, later)):
                await outbox.remove(db, absorbed)
            row.attempts += 1
            row.first_tried_at = row.first_tried_at or now
            await outbox.change(
                db, row.id, body=row.body, attempts=row.attempts, first_tried_at=row.first_tried_at
            )
        return game, row

    async def _deliver(self, game: GameRow, row: OutboxRow) -> None:
        try:
            message_id = await self._delivery.send(game, row)
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("Game %s is shut out of its channel: %s", game.id, error)
            await self._hold(game, row)
        except Exception as error:
            await self._retry_later(row, error)
        else:
            async with self._database.write() as db:
                await outbox.sent(db, row, message_id)

    async def _retry_later(self, row: OutboxRow, error: Exception) -> None:
        log.warning("A post of game %s failed on try %s: %r", row.game_id, row.attempts, error)
        rejected = isinstance(error, discord.HTTPException) and error.status in (400, 413)
        wait = min(FIRST_RETRY * 2 ** min(row.attempts - 1, 10), LONGEST_RETRY)
        async with self._database.write() as db:
            if rejected and row.attempts >= TRIES_IF_REJECTED:
                log.error("Discord will not take a post of game %s, so it is skipped", row.game_id)
                await outbox.remove(db, [row.id])
            else:
                await outbox.change(db, row.id, send_at=self._referee.clock() + wait)

    async def _hold(self, game: GameRow, row: OutboxRow) -> None:
        """Keep the posts and stop asking: Discord bans an address that is refused too often."""
        async with self._referee.sit(game.id) as sitting:
            campaign = sitting.campaign
            running = campaign.game and not campaign.over and not campaign.game.ledger.paused_at
            if running:
                await sitting.play(CLOCK, Halt(SHUT_OUT), f"clock:{campaign.row.revision}")
            await outbox.change(sitting.db, row.id, send_at=None)
        if running and game.master_id:
            with suppress(discord.HTTPException):  # DMs may be closed, and /status says it too.
                master = await self._client.create_dm(discord.Object(game.master_id))
                await master.send(
                    f"Your game in <#{game.channel_id}> is paused. {markdown(SHUT_OUT)}"
                )


def _absorb(row: OutboxRow, later: list[OutboxRow]) -> list[int]:
    """Fold the plain posts that follow into `row`, so that a burst of them is one message."""
    post, absorbed = Post.load(row.body), []
    for other in later:
        if not (joined := post.joined(Post.load(other.body))):
            break
        post = joined
        absorbed.append(other.id)
    row.body = post.dump()
    return absorbed
