"""`/reminders` and `/forget`: what Margrave sends a person, and what it keeps of them."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import forgetting
from bot.messages.buttons import Address, key
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, game_here, person_of, private, say
from models import records
from rulesets.kernel.text import bold, count, listing

WAYS = {"ping": "Ping", "dm": "Direct message", "none": "None"}
_MEANING = {
    "ping": "In this game you are reminded by a ping in the channel.",
    "dm": "In this game you are reminded by direct message, or by a ping if yours are closed.",
    "none": "In this game you get no reminders.",
}


async def _reminders(interaction: Interaction, campaign: Campaign, how: str | None) -> Reply:
    person = person_of(interaction)
    seat = campaign.seat_of(person)
    if how in WAYS:
        async with interaction.client.referee.transaction(campaign.id) as transaction:
            await records.set_reminders(transaction.db, campaign.id, person.id, how)
    else:
        how = campaign.seats[seat - 1].reminders_of(person.id)
    keys = [key(label, "remind", campaign.id, way) for way, label in WAYS.items() if way != how]
    return say(_MEANING[how], None, keys)


@press("remind")
async def remind_pressed(interaction: Interaction, address: Address) -> Reply:
    return await _reminders(interaction, await game_of(interaction, address), address.details[0])


@press("forget")
async def forget_pressed(interaction: Interaction, address: Address) -> Reply:
    bot, person = interaction.client, person_of(interaction)
    known = await forgetting.forget(
        bot.referee,
        bot.database,
        interaction.guild_id or 0,
        person,
        running_too=address.details == ("all",),
    )
    games = {"running game": known.running, "finished game": known.finished}
    if counts := [count(number, kind) for kind, number in games.items() if number]:
        return say(f"Your Discord id and names are gone from {listing(counts)}.")
    return say(f"No {'game' if address.details else 'finished game'} in this server knows you.")


class Personal(commands.Cog):
    @app_commands.command()
    @app_commands.describe(how="How to be reminded before a deadline")
    @app_commands.choices(how=[app_commands.Choice(name=n, value=v) for v, n in WAYS.items()])
    @private
    async def reminders(self, interaction: Interaction, how: str | None = None) -> Reply:
        """Choose how you are reminded in this game: a ping, a direct message or not at all."""
        return await _reminders(interaction, await game_here(interaction), how)

    @app_commands.command()
    @private
    async def forget(self, interaction: Interaction) -> Reply:
        """Remove your Discord identity from this server's games."""
        guild_id, person = interaction.guild_id or 0, person_of(interaction)
        text = (
            "This removes your Discord id, your name and your empire's name from every game in "
            "this server, for good. Your moves stay, under “Empire” and a number. Posts that are "
            "already in Discord stay as they are."
        )
        keys = [key("Forget me", "forget", 0, "all", style="danger")]
        if running := await forgetting.running_games(interaction.client.database, guild_id, person):
            text += (
                f"\n\n{bold('You would leave ' + count(running, 'running game'))}: the computer "
                "takes any seat of yours, and any role as game master ends. Until it is over, a "
                "game keeps a short code that knows you if you come back."
            )
            keys.append(key("Only finished games", "forget", 0))
        reply, application = say(text, None, keys), interaction.client.application
        if notice := application and application.privacy_policy_url:
            return replace(reply, text=f"{reply.text}\n-# [What is stored, and why](<{notice}>)")
        return reply


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Personal())
