"""Correcting a game's invitation, where people go on reading it."""

import logging
from datetime import datetime

import discord

from bot.messages import terms
from bot.messages.buttons import Address
from models.store import GameRow

log = logging.getLogger(__name__)

MAX_SEARCHED = 300


async def correct(client: discord.Client, game: GameRow, line: str, since: datetime) -> None:
    """One that was deleted, or cannot be read, holds up nothing: the change has its own post."""
    channel = client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
    try:
        async for message in channel.history(limit=MAX_SEARCHED, after=since):
            if message.author == client.user and _invites_to(message, game):
                if (content := terms.corrected(message.content, line)) != message.content:
                    await message.edit(
                        content=content, allowed_mentions=discord.AllowedMentions.none()
                    )
                return
    except discord.HTTPException as error:
        if error.status >= 500:
            raise
        log.warning("The invitation to game %s cannot be corrected: %s", game.id, error)


def _invites_to(message: discord.Message, game: GameRow) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = {item.custom_id for row in rows for item in row.children}
    return str(Address("start", game.id)) in ids
