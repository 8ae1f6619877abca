"""Rolling for regions in Planets: `/roll`, or a post that mentions or answers the bot."""

import re
from contextlib import suppress

import discord
from discord.ext import commands

from bot.campaign import Campaign, Person
from bot.client import Margrave
from bot.messages import markup
from bot.referee.referee import Order
from cogs.common import forms
from cogs.common.replies import warning
from rulesets.kernel.engine import menus
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code


def _order_in(text: str, campaign: Campaign, person: Person) -> Order:
    game, read_post = campaign.started(), campaign.ruleset.read_post
    seat = campaign.seat_of(person)
    if read_post is None:
        raise Refusal(f"{campaign.ruleset.title} takes no orders by post. Use {code('/status')}.")
    words = "\n".join(map(clean, campaign.with_empires_named(text).splitlines()))
    reading = read_post(game.view(seat), words, menus.empires(campaign.roster))
    if reading is None:
        raise Refusal(f"I found no order in that. Try {code('fill north')}.")
    if reading.doubt is not None:
        raise Refusal(f"Nothing was rolled. If you mean “{reading.summary}”, write it so.")
    return Order(seat, reading.action)


def _invites_orders(post: discord.Message) -> bool:
    """A dispatch or a refusal. People chat under the other posts, and are not told off for it."""
    return bool(post.attachments or post.reference)


class Gets(commands.Cog):
    def __init__(self, bot: Margrave) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild = message.guild
        if message.author.bot or guild is None or message.is_system():
            return
        role = guild.self_role.mention if guild.self_role else "<@&0>"
        text, mentions = re.subn(f"<@!?{guild.me.id}>|{role}", " ", message.content)
        answered = message.reference and message.reference.resolved
        ours = isinstance(answered, discord.Message) and answered.author == guild.me
        if not mentions and not ours:
            return
        addressed = mentions or (
            isinstance(answered, discord.Message) and _invites_orders(answered)
        )
        campaign = await self.bot.games.find(guild.id, message.channel.id)
        if not mentions and not (campaign and campaign.ruleset.read_post):
            return
        try:
            self.bot.limiter.admit(message.author.id)
            await self._roll(message, campaign, text)
        except Refusal as refusal:
            if addressed:
                said = markup.fit([warning(refusal, campaign)], markup.MESSAGE_LIMIT)
                with suppress(discord.Forbidden, discord.NotFound):
                    await message.reply(said)

    async def _roll(self, message: discord.Message, campaign: Campaign | None, text: str) -> None:
        if campaign is None:
            raise Refusal(f"There is no game in this channel. {code('/help')} says how to begin.")
        if not message.content:
            raise Refusal(
                "Discord shows me a reply only if its @ ping is on, so nothing was rolled. "
                f"Turn the ping on, mention me, or use {code('/roll')}."
            )
        if fold(text) == "help":
            raise Refusal(f"{code('/help')} lists the commands, and {code('/rules')} the rules.")
        person = Person(message.author.id, clean(message.author.display_name))
        await self.bot.referee.act(
            campaign.id, str(message.id), lambda locked: _order_in(text, locked, person)
        )


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Gets(bot))
    every_form = (form for ruleset in discover().values() for form in ruleset.forms)
    roll = forms.group_of("roll", "Roll for regions in Planets", every_form)
    bot.tree.add_command(roll, override=True)
