"""Handing out a campaign as a file, and taking one in."""

import discord
from cachetools import TTLCache

from bot import slow_lane
from bot.campaign import Campaign
from bot.client import Interaction
from bot.history import export
from bot.history.volumes import Volumes
from bot.imports import importing
from bot.manage import powers
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.attachments import fetch
from cogs.common.channels import check_permissions
from cogs.common.presses import game_of, press
from cogs.common.progress import progress_of
from cogs.common.replies import Reply, person_of, say
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

PUBLIC = "All that is public so far. Secret orders are sealed until the game is over."
WHOLE = "The whole game, with every secret in it."
MAX_PARTS = 100
_gathering: TTLCache[tuple[int, int], Volumes] = TTLCache(maxsize=8, ttl=3600)


async def _file(interaction: Interaction, campaign: Campaign, *, public: bool) -> Reply:
    database, progress = interaction.client.database, progress_of(interaction, "Writing the record")
    made = await export.files(database, campaign, public=public, progress=progress)
    first, *others = (Attachment(name, data) for name, data in made.items())
    text = f"{PUBLIC if public else WHOLE} `margrave verify {first.name}` checks it."
    if others:
        text = (
            f"{PUBLIC if public else WHOLE} It comes in {len(made)} files: keep them all. "
            f"`margrave verify campaign-*-of-{len(made)}.json.gz` checks them."
        ) + " `/gm import` takes them one by one." * (not public)
    return Reply(text, files=[first], sequels=others)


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
    data = await fetch(file, importing.UPLOAD_MEGABYTES)
    guild_id, channel_id = interaction.guild.id, interaction.channel_id
    volumes = await _gather((channel_id, person.id), data)
    if volumes.missing:
        return say(
            f"This export has {volumes.parts} files. Use {code('/gm import')} here again for "
            f"{volumes.missing}, in any order. Those that you have sent are kept for an hour."
        )
    progress = progress_of(interaction, "Replaying every move")
    campaign = await importing.take_in(
        bot.referee, guild_id, channel_id, person, volumes, str(interaction.id), progress
    )
    _gathering.pop((channel_id, person.id), None)
    await bot.command_sync.refresh(guild_id)
    if campaign.over:
        return say(f"Imported. The game is over, but {code('/log')} and {code('/why')} tell it.")
    return say(
        "Imported, and you are its game master. The clock is stopped: once the players have "
        f"taken their seats back, use {code('/gm resume')}."
    )


async def _gather(sender: tuple[int, int], data: bytes) -> Volumes:
    """With any other parts of the same export that this person has sent in this channel."""
    volumes = _gathering.get(sender)
    joined = await slow_lane.run(volumes.add, data) if volumes else False
    if volumes is None or not joined:
        volumes = Volumes(importing.UNPACKED_MEGABYTES)
        await slow_lane.run(volumes.add, data)
    importing.check_scope(volumes)
    if volumes.parts > MAX_PARTS:
        raise Refusal(f"That export has {volumes.parts} files, and the limit is {MAX_PARTS}.")
    if volumes.parts > 1:
        _gathering[sender] = volumes
    return volumes


@press("record")
async def record_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    return await _file(interaction, campaign, public=not campaign.started().ledger.result)
