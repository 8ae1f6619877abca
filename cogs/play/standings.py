"""Standings that are too long for a dispatch, a page at a time."""

import discord

from bot.client import Interaction
from bot.messages import dispatch, markup
from bot.messages.buttons import Address, key
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of
from rulesets.kernel.text import plain


@press("standings")
async def standings_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    summary, own = campaign.started().summary(), campaign.seats_of(person_of(interaction))
    pages = -(-len(summary.standings) // dispatch.PAGE)
    page = min(int(address.details[0]), pages - 1)
    lines = await campaign.work(dispatch.page_of_standings, campaign, own, page)
    title = markup.markdown(f"Standings · {plain(summary.title, campaign.roster)}")
    embed = discord.Embed(title=title, description="\n".join(lines))
    embed.set_footer(text=f"Page {page + 1} of {pages}")
    keys = [
        key(label, "standings", campaign.id, number)
        for label, number in (("Higher", page - 1), ("Lower", page + 1))
        if number in range(pages)
    ]
    return Reply(embed=embed, rows=[[*keys, key("Open my panel", "panel", campaign.id)]])
