"""`/join` and `/leave`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import empires, founding, newcomers, proxies, seating, teams
from bot.manage.empires import Wishes
from bot.messages import buttons
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.presses import game_of, press
from cogs.common.replies import (
    Reply,
    Suggestions,
    game_here,
    person_named,
    person_of,
    private,
    say,
    warning,
)
from cogs.lobby.empire import offer_concession
from cogs.play.panel import panel
from rulesets.kernel.context import LEVELS
from rulesets.kernel.engine import menus
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, empire


async def _join(interaction: Interaction, campaign: Campaign, wishes: Wishes) -> Reply:
    person, referee = person_of(interaction), interaction.client.referee
    try:
        campaign = await seating.join(referee, campaign.id, person, wishes, str(interaction.id))
    except seating.Full as full:
        if not (offers := seating.offer_keys(campaign)[:10]):
            raise
        text = f"{warning(full, campaign)} But you can take over a seat that has no player:"
        return Reply(text, rows=buttons.rows_of(offers))
    note = say(f"You play {bold(empire(campaign.seat_of(person)))}.", campaign).text
    if wishes.colour and not campaign.ruleset.seat_colours:
        note += " In this game, the colour that you named shows only on the chart of `/timelapse`."
    if wishes.start and not await founding.starts(referee.games, campaign):
        note += " This game deals each empire its place, so yours could not be chosen."
    return panel(campaign, person, note=note)


async def _leave(interaction: Interaction, campaign: Campaign) -> Reply:
    referee, person = interaction.client.referee, person_of(interaction)
    if await teams.leave(referee, campaign.id, person):
        return say("You have stepped down, and the seat goes on without you.")
    campaign = await seating.leave(referee, campaign.id, person, str(interaction.id))
    if campaign.game is None:
        return say("You have left the game.")
    return say(
        f"You have left, and the computer plays your empire. {code('/join')} gives it back, "
        "unless somebody else takes it over first."
    )


async def _ask_team(interaction: Interaction, campaign: Campaign, typed: str) -> Reply:
    seat = campaign.seat_named(replies.typed_part(typed))
    await teams.apply(interaction.client.referee, campaign, person_of(interaction), seat)
    return say(
        f"You have asked to share {bold(empire(seat))}. One of its players must agree.", campaign
    )


async def _seat_member(
    interaction: Interaction,
    campaign: Campaign,
    name: str,
    named: discord.Member | None,
    wishes: Wishes,
) -> Reply:
    master, referee = person_of(interaction), interaction.client.referee
    proxy = person_named(named) if named else master
    wishes = await founding.checked(referee.games, campaign, wishes)
    campaign, seat = await proxies.seat(
        referee, campaign, master, name, proxy, wishes, str(interaction.id)
    )
    how = f"{bold(proxy.name)} enters its orders from {code('/status')}"
    if seat not in campaign.proxied_by(proxy.id):
        how += ", once a rival has agreed in the channel"
    return say(f"{bold(empire(seat))} has a seat. {how}.", campaign)


@press("team")
async def team_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, referee = await game_of(interaction, address), interaction.client.referee
    mate = await teams.admit(referee, campaign.id, person_of(interaction), int(address.details[0]))
    return say(f"{bold(mate.name)} is in your team. Either of you can change the other's orders.")


@press("proxy")
async def proxy_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (user, tag) = await game_of(interaction, address), address.details
    await proxies.agree(
        interaction.client.referee, campaign.id, person_of(interaction), int(user), tag
    )
    return say("You have agreed.")


@press("bots")
async def computers_agreed(interaction: Interaction, address: Address) -> Reply:
    campaign, (*asked, number, level) = await game_of(interaction, address), address.details
    referee, player = interaction.client.referee, person_of(interaction)
    await newcomers.computers(referee, campaign, player, asked, int(number), LEVELS[int(level)])
    return say("You have agreed.")


@press("member")
async def member_agreed(interaction: Interaction, address: Address) -> Reply:
    campaign, asked = await game_of(interaction, address), address.details[:3]
    user, *name = address.details[3:]
    assert interaction.guild
    try:
        proxy = person_named(await interaction.guild.fetch_member(int(user)))
    except discord.NotFound:
        raise Refusal("That proxy has left the server, so nobody was seated.") from None
    referee, player = interaction.client.referee, person_of(interaction)
    await newcomers.member(referee, campaign, player, asked, ":".join(name), proxy)
    return say("You have agreed.")


@press("join")
async def join_pressed(interaction: Interaction, address: Address) -> Reply:
    return await _join(interaction, await game_of(interaction, address), Wishes())


@press("leave")
async def leave_pressed(interaction: Interaction, address: Address) -> Reply:
    return await _leave(interaction, await game_of(interaction, address))


class Seats(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        name="Your empire's name. Default: your own",
        colour="Its colour on the map",
        race="What your people are called, or one of the game's own races",
        start="Planets, on the Earth or your own map: a region, country or continent",
        team="Ask to share this empire with its players, instead of having your own",
        member="Game master: seat a member of your club who is not on Discord, by their name",
        proxy="Who enters that member's orders. Default: you",
    )
    @app_commands.rename(member="for")
    @private
    async def join(
        self,
        interaction: Interaction,
        name: str | None = None,
        colour: str | None = None,
        race: str | None = None,
        start: str | None = None,
        team: str | None = None,
        member: str | None = None,
        proxy: discord.Member | None = None,
    ) -> Reply:
        """Take a seat in this channel's game, or change your empire's name, colour or race."""
        campaign, wishes = await game_here(interaction), Wishes(name, colour, race, start)
        if team and (member or proxy or wishes != Wishes()):
            raise Refusal(f"A team's empire is as it is, so give {code('team')} by itself.")
        if team:
            return await _ask_team(interaction, campaign, team)
        if member:
            return await _seat_member(interaction, campaign, member, proxy, wishes)
        if proxy:
            raise Refusal(f"Say whose proxy they are, with {code('for')}.")
        return await _join(interaction, campaign, wishes)

    @app_commands.command()
    @app_commands.describe(
        concede="Admit defeat for good, so that nobody takes over. It asks first"
    )
    @private
    async def leave(self, interaction: Interaction, concede: bool = False) -> Reply:
        """Give up your seat. Once the game has started, the computer plays it."""
        campaign, person = await game_here(interaction), person_of(interaction)
        if concede:
            return offer_concession(campaign, person, campaign.seat_of(person))
        return await _leave(interaction, campaign)

    @join.autocomplete("team")
    async def _team(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        empires = menus.empires(campaign.roster) if campaign else []
        played = [each for each in empires if campaign and campaign.team_at(int(each.value))]
        return replies.by_name(typed, played)

    @join.autocomplete("race")
    async def _race(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        return replies.by_name(typed, campaign.ruleset.races(campaign.options)) if campaign else []

    @join.autocomplete("start")
    async def _start(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        games = interaction.client.games
        return replies.by_name(typed, await founding.starts(games, campaign)) if campaign else []

    @join.autocomplete("colour")
    async def _colour(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        others = [s for s in campaign.seats if s.user_id != interaction.user.id] if campaign else []
        return replies.by_name(typed, empires.free_colours(others))


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Seats())
