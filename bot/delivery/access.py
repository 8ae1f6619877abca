"""What the bot needs of a channel, and who may see one."""

import asyncio
from contextlib import suppress

import aiohttp
import discord
from cachetools import TTLCache

THREAD_CLOSED = (50083, 160005)
"""Discord's codes for a thread that is archived, and for one that is locked."""
LOOKUP_TIMEOUT = 2
"""Seconds. Suggestions must be given within three."""
_NO_ANSWER = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def missing_permissions(held: discord.Permissions, *, in_thread: bool) -> list[str]:
    needed = {
        "View Channel": held.view_channel,
        "Send Messages": in_thread or held.send_messages,
        "Send Messages in Threads": not in_thread or held.send_messages_in_threads,
        "Attach Files": held.attach_files,
        "Embed Links": held.embed_links,
        "Read Message History": held.read_message_history,
    }
    return [name for name, granted in needed.items() if not granted]


class Sight:
    """The gateway tells of no archived thread, and of nobody's place in a private one."""

    def __init__(self) -> None:
        self._fetched: TTLCache[int, discord.Thread | None] = TTLCache(maxsize=10_000, ttl=60)
        """Suggestions would otherwise ask again at every letter typed."""

    async def name_for(self, member: discord.Member, channel_id: int) -> str | None:
        """A channel's or thread's name, or None unless this member is known to see it."""
        guild = member.guild
        with suppress(*_NO_ANSWER, discord.ClientException):
            async with asyncio.timeout(LOOKUP_TIMEOUT):
                channel = guild.get_channel_or_thread(channel_id)
                channel = channel or await self._archived(guild, channel_id)
                if channel and await sees(member, channel):
                    return channel.name
        return None

    async def _archived(self, guild: discord.Guild, channel_id: int) -> discord.Thread | None:
        if channel_id not in self._fetched:
            found = None
            with suppress(discord.Forbidden, discord.NotFound):
                found = await guild.fetch_channel(channel_id)
            self._fetched[channel_id] = found if isinstance(found, discord.Thread) else None
        return self._fetched.get(channel_id)


async def sees(member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    held = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private() and not held.manage_threads:
        try:
            await channel.fetch_member(member.id)
        except (discord.Forbidden, discord.NotFound):
            return False
    return held.view_channel
