"""Handing out a campaign as a file, and taking one in."""

import asyncio

import discord

from bot.campaign import Campaign
from bot.client import Interaction
from bot.history.export import export, packed
from bot.imports import importing
from bot.manage import powers
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.channels import check_permissions
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of, say
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

PUBLIC = "All that is public so far. Secret orders are sealed until the game is over."
WHOLE = "The whole game, with every secret in it."


async def _file(interaction: Interaction, campaign: Campaign, *, public: bool) -> Reply:
    data = await export(interaction.client.database, campaign, public=public)
    name, data = await asyncio.to_thread(packed, data, "campaign.json")
    text = f"{PUBLIC if public else WHOLE} `margrave verify {name}` checks it."
    return Reply(text, files=[Attachment(name, data)])


async def export_game(interaction: Interaction, campaign: Campaign, *, public: bool) -> Reply:
    person = person_of(interaction)
    if not public and not campaign.started().ledger.result:
        referee = interaction.client.referee
        campaign = await powers.unseal(referee, campaign.id, person, str(interaction.id))
    return await _file(interaction, campaign, public=public)


async def import_game(interaction: Interaction, file: discord.Attachment) -> Reply:
    bot, person = interaction.client, person_of(interaction)
    if interaction.guild is None or interaction.channel_id is None:
        raise Refusal("Games are played in a server's channels.")
    if (here := await replies.find_game(interaction)) and not here.over:
        here.require_master(person)
        raise Refusal("This channel already has a game. Import in another channel or a thread.")
    await check_permissions(interaction)
    if file.size > importing.UPLOAD_MEGABYTES * 2**20:
        raise Refusal(f"That file is too large. The limit is {importing.UPLOAD_MEGABYTES} MB.")
    guild_id, data = interaction.guild.id, await file.read()
    campaign = await importing.take_in(
        bot.referee, guild_id, interaction.channel_id, person, data, str(interaction.id)
    )
    await bot.command_sync.refresh(guild_id)
    if campaign.over:
        return say(f"Imported. The game is over, but {code('/log')} and {code('/why')} tell it.")
    return say(
        "Imported, and you are its game master. The clock is stopped: once the players have "
        f"taken their seats back, use {code('/gm resume')}."
    )


@press("record")
async def record_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    return await _file(interaction, campaign, public=not campaign.started().ledger.result)
