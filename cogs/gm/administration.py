"""A game master's care of a game: who is in it, where it is played, and its deletion."""

import asyncio
from contextlib import suppress

import discord
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import ownership, powers, seating, succession
from bot.messages.buttons import Address, key
from cogs.common.channels import Picked, check_destination, check_permissions
from cogs.common.presses import game_of, press
from cogs.common.replies import MAX_GAMES, Reply, channel_name, find_game, game_here, person_of, say
from cogs.gm.endings import remind_keys
from cogs.play.panel import back_key
from rulesets.kernel import names
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import aside, bold, code, count, empire


async def seats(interaction: Interaction, campaign: Campaign) -> Reply:
    """Who has acted, and never how."""
    referee, numbers = interaction.client.referee, campaign.started().table.seats
    if interaction.guild and not campaign.over:
        await succession.notice_departures(referee, interaction.guild, campaign, numbers)
        campaign = await referee.games.get(campaign.id)
    people_first = sorted(numbers, key=campaign.by_computer)
    out = campaign.seats_out()
    on_offer = seating.seats_on_offer(campaign)
    lines = [
        f"{bold(empire(n))}{aside(n)} · {_state_of(campaign, n, out=n in out)}"
        + ", on offer" * (n in on_offer)
        for n in people_first
    ]
    return say("\n".join(lines), campaign, remind_keys(campaign))


def _state_of(campaign: Campaign, seat: int, *, out: bool) -> str:
    game = campaign.started()
    wait = game.next_deadline()
    if out:
        return "conceded" if seat in game.ledger.conceded else "out"
    if wait is None or seat not in wait.waiting:
        states = ["done" if wait is None or wait.after is None else "not awaited"]
    else:
        acted = seat in game.ledger.timers[wait.key].acted
        states = ["has acted, not done" if acted else "has not acted"]
    if missed := game.ledger.absences.get(seat):
        states.append(f"missed {count(missed, 'deadline')}")
    return ", ".join(states)


async def own_games(interaction: Interaction, *, finished_too: bool) -> list[Choice]:
    """The asker's own games in this server, even those whose channel is gone."""
    guild, person = interaction.guild, person_of(interaction)
    games = await interaction.client.games.listed(guild.id, MAX_GAMES) if guild else []
    own = [game for game in games if game.is_master(person) and (finished_too or not game.over)]
    titles = await asyncio.gather(*(_title(interaction, game) for game in own))
    return [
        Choice(game.id, title, "over" * game.over) for game, title in zip(own, titles, strict=True)
    ]


async def _title(interaction: Interaction, campaign: Campaign) -> str:
    name = await channel_name(interaction, campaign)
    where = f"#{name}" if name else "a channel out of sight"
    return f"{campaign.ruleset.title} in {where} (made {campaign.row.created_at:%d %b %Y})"


async def _game_to_move(interaction: Interaction, named: str | None) -> Campaign:
    if named is None and (here := await find_game(interaction)) and not here.over:
        return here
    own = await own_games(interaction, finished_too=False)
    if not own:
        raise Refusal("Only a game master can move a game, and you have none in this server.")
    if named is None and len(own) > 1:
        raise Refusal(f"You have {len(own)} games here. Choose one with {code('game')}.")
    chosen = names.find(named, own, "game of yours") if named else own[0]
    return await interaction.client.games.get(int(chosen.value))


async def move(interaction: Interaction, to: Picked | None, named: str | None) -> Reply:
    campaign, person = await _game_to_move(interaction, named), person_of(interaction)
    campaign.require_master(person)
    if to is None:
        await check_permissions(interaction)
    else:
        await check_destination(interaction, to)
    channel_id = to.id if to else int(interaction.channel_id or 0)
    if to is None and channel_id == campaign.row.channel_id:
        raise Refusal(f"Name the new channel with {code('to')}, or use this command there.")
    await ownership.move(interaction.client.referee, campaign.id, person, channel_id)
    await _last_word(interaction, campaign, f"This game has moved to <#{channel_id}>.")
    return Reply(f"The game is now in <#{channel_id}>.")


async def _last_word(interaction: Interaction, campaign: Campaign, text: str) -> None:
    """The outbox serves only a game's own channel, which this no longer is."""
    row = campaign.row
    channel = interaction.client.get_partial_messageable(row.channel_id, guild_id=row.guild_id)
    with suppress(discord.HTTPException, OSError):
        await channel.send(f"{text}\n{powers.byline(person_of(interaction))}")


async def offer_deletion(interaction: Interaction, named: str | None) -> Reply:
    """`named` reaches a game whose channel is gone, or has had another game since."""
    if named is None:
        campaign = await game_here(interaction)
        campaign.require_master(person_of(interaction))
    elif own := await own_games(interaction, finished_too=True):
        chosen = names.find(named, own, "game of yours")
        campaign = await interaction.client.games.get(int(chosen.value))
    else:
        raise Refusal("Only a game master can delete a game, and you have none in this server.")
    keys = [key("Delete the game", "delete", campaign.id, style="danger")]
    if campaign.game and campaign.over:
        keys.append(key("Download the record", "record", campaign.id))
    warning = f"Delete {bold(await _title(interaction, campaign))} and its whole history, for good?"
    if campaign.game and not campaign.over:
        warning += f" It is still being played. {code('/gm export')} saves a copy first."
    return say(warning, None, [*keys, back_key(campaign, None, "Keep it")])


@press("delete")
async def delete_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, bot = await game_of(interaction, address), interaction.client
    await ownership.delete(bot.referee, bot.database, campaign.id, person_of(interaction))
    which = "A finished game" if campaign.over else "This game"
    await _last_word(interaction, campaign, f"{which} of {campaign.ruleset.title} was deleted.")
    await bot.command_sync.refresh(campaign.row.guild_id)
    return say("The game is deleted.")


class Departures(commands.Cog):
    def __init__(self, bot: Margrave) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """After each dispatch, ask whether those who missed the close are still in the server."""
        guild = message.guild
        if (
            guild is None
            or message.author != self.bot.user
            or not message.embeds
            or message.flags.ephemeral
        ):
            return
        campaign = await self.bot.games.find(guild.id, message.channel.id)
        if campaign and campaign.game and not campaign.over:
            absences, most = campaign.game.ledger.absences, campaign.options.absences_to_offer
            lately = [seat for seat, missed in absences.items() if missed <= most]
            with suppress(Refusal):  # The game was deleted meanwhile.
                await succession.notice_departures(self.bot.referee, guild, campaign, lately)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Departures(bot))
