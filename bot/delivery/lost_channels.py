"""A game that cannot reach its channel is paused, and its game master told what to do."""

import logging
from collections.abc import Callable, Iterable
from enum import Enum

import aiohttp
import discord

from bot.clock import Clock
from bot.delivery.access import THREAD_CLOSED
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models import outbox, store
from models.database import Database, Unavailable
from rulesets.kernel.engine.controls import Halt
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.wording import say

log = logging.getLogger(__name__)


class Cause(Enum):
    REFUSED = say("kernel.halt.refused")
    OUTSIDE_THREAD = say("kernel.halt.outside_thread")
    LOCKED = say("kernel.halt.locked")
    DELETED = say("kernel.halt.deleted")
    REMOVED = say("kernel.halt.removed")


def cause_of(error: Exception) -> Cause | None:
    """None for an error that another try may get past."""
    if isinstance(error, discord.HTTPException) and error.code in THREAD_CLOSED:
        return Cause.LOCKED
    if isinstance(error, discord.NotFound):
        return Cause.DELETED
    return Cause.REFUSED if isinstance(error, discord.Forbidden) else None


class LostChannels:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        referee: Referee,
        clock: Clock,
        on_post: Callable[[], None],
    ) -> None:
        self._client = client
        self._database = database
        self._clock = clock
        self._on_post = on_post
        self._referee = referee

    async def hold(self, game_id: int, channel_id: int, cause: Cause) -> None:
        """Keep the posts and stop asking: Discord bans an address that is refused too often."""
        log.warning("Game %s is shut out of its channel: %s", game_id, cause.name.lower())
        try:
            async with self._referee.transaction(game_id) as transaction:
                row = transaction.campaign.row
                if row.channel_id != channel_id or await outbox.is_held(transaction.db, game_id):
                    return  # It has moved since, or this is known.
                if cause is Cause.REFUSED and self._is_thread(row.guild_id, channel_id):
                    cause = Cause.OUTSIDE_THREAD
                paused = await _pause(transaction, cause)
                await outbox.hold(transaction.db, game_id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Game %s cannot be paused, so only its posts are held", game_id)
            async with self._database.write() as db:
                await outbox.hold(db, game_id)
            return
        if paused and row.master_id:
            where = "" if cause is Cause.DELETED else f" in <#{channel_id}>"
            game = f"Your game of {transaction.campaign.ruleset.title}{where}"
            await self._tell(row.master_id, f"{game} is paused. {markdown(str(cause.value))}")

    def _is_thread(self, guild_id: int, channel_id: int) -> bool:
        """Discord lists every channel, even a hidden one, but not every thread."""
        guild = self._client.get_guild(guild_id)
        return bool(guild and guild.channels and not guild.get_channel(channel_id))

    async def lost(self, guild_id: int, cause: Cause, channel_id: int | None = None) -> None:
        """A whole server, or one channel of it, is gone."""
        async with self._database.read() as db:
            channels = await store.channels_in_play(db, guild_id)
        for game_id, own in channels.items():
            if channel_id in (None, own):
                await self.hold(game_id, own, cause)

    async def readmitted(self, guild_id: int) -> None:
        """The held posts go out, and with them the notice of what to do."""
        async with self._database.read() as db:
            games = await store.channels_in_play(db, guild_id)
        await self._release(games)

    async def try_again(self) -> None:
        """No event tells of an invitation or a permission that came while the bot was away."""
        async with self._database.read() as db:
            held = await outbox.held(db)
        in_sight = {
            channel.id
            for guild in self._client.guilds
            for channel in (*guild.channels, *guild.threads)
        }
        if games := [game_id for game_id, channel in held.items() if channel in in_sight]:
            await self._release(games)

    async def _release(self, games: Iterable[int]) -> None:
        async with self._database.write() as db:
            for game_id in games:
                await outbox.release(db, game_id, self._clock())
        self._on_post()

    async def _tell(self, user_id: int, text: str) -> None:
        try:
            await (await self._client.create_dm(discord.Object(user_id))).send(text)
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            # DMs may be closed. /status says that the game is stopped, and /gm resume says why.
            log.warning("A game master could not be sent a DM: %s", error)


async def _pause(transaction: GameTransaction, cause: Cause) -> bool:
    """False if the game was not running."""
    campaign = transaction.campaign
    if campaign.over or campaign.game is None or campaign.game.ledger.paused_at:
        return False
    await transaction.play(CLOCK, Halt(cause.value), f"clock:{campaign.row.revision}")
    # No DM can reach somebody who shares no server with the bot, so they are called on its return.
    if cause is Cause.REMOVED and (master_id := campaign.row.master_id):
        await transaction.post(Post(f"<@{master_id}>, this needs you.", pings=(master_id,)))
    return True
