"""An installed Margrave plays a campaign to its end, and opens every other game, offline."""

import asyncio
import sys

import simcord

from bot import client
from rulesets.kernel.engine.discovery import discover

DAYS = 3


async def play(env: simcord.Env, ruleset: str, days: int) -> list[str]:
    """The heading of each dispatch, all of which must carry a map."""
    guild = env.create_guild()
    channel, you = guild.create_text_channel("war"), guild.add_member(env.create_user("You"))
    computers = max(2, discover()[ruleset].players[0] - 1)
    await you.slash(channel, "game create", ruleset=ruleset, computers=computers, length=DAYS)
    await you.slash(channel, "join")
    await you.slash(channel, "game start")
    for _ in range(days):
        await you.slash(channel, "done")
        await env.advance_time(24 * 3600)
    posts = [post for post in channel.history() if post.embeds and post.content.startswith("## ")]
    assert posts and all(post.attachments for post in posts), f"{ruleset} posted no map"
    return [post.content for post in posts]


async def main() -> None:
    assert client.__file__.startswith(sys.prefix), "this is not the installed copy"
    bot = client.create_bot()
    try:
        async with simcord.run(bot, settle_timeout=300) as env:
            dispatches = await play(env, "planets", DAYS)
            assert len(dispatches) == DAYS + 1 and "🏆" in dispatches[-1], dispatches
            for ruleset in discover():
                await play(env, ruleset, 0)
    finally:
        await bot.close()


asyncio.run(main())
