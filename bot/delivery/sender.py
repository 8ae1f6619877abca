"""Handing one post to Discord, exactly once."""

import logging
from datetime import timedelta
from typing import Any

import discord

from bot.delivery import direct, invitations, lost_channels
from bot.messages import buttons
from bot.messages.attachments import Attachment
from bot.messages.markup import clip
from bot.messages.posts import Post
from bot.pictures.renderer import Renderer
from bot.pictures.timelapses import Timelapses
from bot.referee.games import Games
from models import store
from models.database import Database, Unavailable
from models.outbox import OutboxRow
from models.store import GameRow
from rulesets.kernel.events import Thread

log = logging.getLogger(__name__)

CLOCK_SKEW = timedelta(minutes=5)
MAX_SEARCHED = 500


class Sender:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        games: Games,
        renderer: Renderer,
        timelapses: Timelapses,
    ) -> None:
        self._client = client
        self._database = database
        self._games = games
        self._renderer = renderer
        self._timelapses = timelapses

    async def send(self, game: GameRow, row: OutboxRow) -> int:
        """The id of the message, whether it is sent now or an earlier try got through."""
        post = Post.load(row.body)
        if post.corrects:
            since = game.created_at - CLOCK_SKEW
            await invitations.correct(self._client, game, post.content, since)
            return game.last_post_id or 0
        if post.direct and (sent := await direct.send(self._client, self._database, row, post)):
            return sent
        if post.thread and (thread_id := await self._thread(game, post.thread)) != game.channel_id:
            try:
                return await self._send_to(thread_id, game, row, post)
            except discord.HTTPException as error:
                if not lost_channels.cause_of(error):
                    raise
                await self._keep_thread(game, post.thread, game.channel_id)
        return await self._send_to(game.channel_id, game, row, post)

    async def _send_to(self, channel_id: int, game: GameRow, row: OutboxRow, post: Post) -> int:
        channel = self._client.get_partial_messageable(channel_id, guild_id=game.guild_id)
        if row.attempts > 1 and (sent := await self._already_sent(channel, game, row, post)):
            return sent
        pictures = await self._pictures(game, post)
        texts = [Attachment("everything.txt", post.text_file.encode())] if post.text_file else []
        texts += [Attachment(*post.file)] if post.file else []
        extras: dict[str, Any] = {"files": [each.file() for each in pictures + texts]}
        if post.embed:
            story = [each.framed() for each in pictures[1:]]
            extras["embeds"] = [discord.Embed.from_dict(post.embed), *story]
        if post.keys:
            extras["view"] = buttons.layout(*buttons.rows_of(list(post.keys)))
        pings = discord.AllowedMentions.none()
        pings.users = [discord.Object(user) for user in post.pings]
        message = await channel.send(
            post.content, nonce=row.nonce, allowed_mentions=pings, **extras
        )
        return message.id

    async def _already_sent(
        self, channel: discord.PartialMessageable, game: GameRow, row: OutboxRow, post: Post
    ) -> int | None:
        """Discord remembers a nonce for minutes only, so look in the channel too."""
        assert row.first_tried_at is not None
        since = discord.utils.time_snowflake(row.first_tried_at - CLOCK_SKEW)
        after = discord.Object(max(since, game.last_post_id or 0))
        async for message in channel.history(limit=MAX_SEARCHED, after=after):
            if message.author == self._client.user and message.content == post.content.strip():
                return message.id
        return None

    async def _pictures(self, game: GameRow, post: Post) -> list[Attachment]:
        """The map, and then any that tell the story of the game."""
        drawn = []
        if post.picture:
            try:
                then = await self._games.as_of(game, post.picture)
                drawn.append(Attachment.of_map(await self._renderer.for_post(then)))
                drawn += await self._timelapses.story_of(then) if post.story else []
            except Unavailable:
                raise
            except Exception:
                log.exception(
                    "A picture of game %s cannot be drawn; its news goes without", game.id
                )
        return drawn

    async def _thread(self, game: GameRow, thread: Thread) -> int:
        """Where a side conversation goes: the game's own channel, if no thread can be opened."""
        async with self._database.read() as db:
            if known := await store.thread_of(db, game.id, thread.key):
                return known
        channel_id, home = game.channel_id, await self._client.fetch_channel(game.channel_id)
        if isinstance(home, discord.TextChannel):
            try:
                opened = await home.create_thread(
                    name=clip(str(thread.title), 100), type=discord.ChannelType.public_thread
                )
                channel_id = opened.id
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
        await self._keep_thread(game, thread, channel_id)
        return channel_id

    async def _keep_thread(self, game: GameRow, thread: Thread, channel_id: int) -> None:
        async with self._database.write() as db:
            await store.set_thread(db, game.id, thread.key, channel_id)
