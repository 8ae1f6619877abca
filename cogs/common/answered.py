"""Taking the buttons off a public offer, once nobody is left to answer it."""

import logging
from collections.abc import Iterable

import discord

from bot.campaign import Campaign
from bot.client import Margrave
from bot.messages.posts import offer_key
from bot.referee.referee import Ruling
from rulesets.kernel.forms import tag_of

log = logging.getLogger(__name__)

MAX_SEARCHED = 100


async def clear(client: Margrave, before: Campaign, ruling: Ruling) -> None:
    """A post that is not found keeps its buttons, which then say that it is too late."""
    after, row, action = ruling.campaign, ruling.campaign.row, ruling.entry.action
    if action["type"] not in (tag_of(form) for form in after.ruleset.forms if form.answers_offer):
        return
    parties = (ruling.actor, action["empire"])
    spent = await before.work(_open_to, before, parties)
    spent -= await after.work(_open_to, after, parties)
    if not spent:
        return
    channel = client.get_partial_messageable(row.channel_id, guild_id=row.guild_id)
    try:
        async for post in channel.history(limit=MAX_SEARCHED):
            if post.author == client.user and spent & (buttons := _buttons_of(post)):
                # An oath can be put to several lords, who all answer on the same post.
                seats, named = after.started().table.seats, set(post.raw_mentions)
                asked = [seat for seat in seats if named.intersection(after.users_at(seat))]
                if not buttons & await after.work(_open_to, after, asked):
                    await post.edit(view=None, allowed_mentions=discord.AllowedMentions.none())
                return
    except (discord.HTTPException, OSError) as error:
        log.warning("An answered offer in game %s keeps its buttons: %s", row.id, error)


def _open_to(campaign: Campaign, seats: Iterable[int]) -> set[str]:
    """The addresses of the buttons that these seats could answer an offer with."""
    game = campaign.started()
    return {
        offer_key(campaign, prompt).custom_id
        for seat in seats
        for prompt in game.ruleset.prompts(game.view(seat))
        if prompt.form.answers_offer and prompt.about
    }


def _buttons_of(post: discord.Message) -> set[str | None]:
    rows = (row for row in post.components if isinstance(row, discord.ActionRow))
    return {item.custom_id for row in rows for item in row.children}
