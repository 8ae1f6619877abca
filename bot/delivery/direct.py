"""Posts that go to one person. Their direct messages may be closed, so nothing depends on one."""

import discord

from bot.messages.posts import Post
from models import records
from models.database import Database
from models.outbox import OutboxRow


async def send(
    client: discord.Client, database: Database, row: OutboxRow, post: Post
) -> int | None:
    """The message's id, or None if the post should go to the game's channel instead."""
    (user,) = post.pings
    try:
        channel = await client.create_dm(discord.Object(user))
        return (await channel.send(post.content, nonce=row.nonce)).id
    except (discord.Forbidden, discord.NotFound):
        # Discord bans an address that is refused too often, so this person is pinged from now on.
        async with database.write() as db:
            await records.set_reminders(db, row.game_id, user, "ping")
    except discord.HTTPException:
        pass
    return None
