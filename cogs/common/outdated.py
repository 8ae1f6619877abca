"""Answering commands that never reach their cog: Discord may still list one that has changed."""

import discord
from discord.ext import commands

from bot.client import Interaction, Margrave
from cogs.common.replies import Reply, answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code


async def _out_of_date() -> Reply:
    raise Refusal(f"That command is out of date, so nothing was done. Try {code('/status')}.")


class OutdatedCommands(commands.Cog):
    @commands.Cog.listener()
    async def on_unanswered(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await answer(interaction, _out_of_date)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(OutdatedCommands())
