"""`/map`."""

from discord import app_commands
from discord.ext import commands

from bot.buttons import Address
from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from cogs import replies
from cogs.panel import back_key
from cogs.presses import game_of, press
from cogs.replies import Reply, game_here, person_of, private
from rulesets.kernel import menus, names
from rulesets.kernel.names import Choice


def _places(campaign: Campaign, viewer: int | None) -> list[Choice]:
    game = campaign.started()
    return menus.spelled(menus.places(game, game.view(viewer)), campaign.roster)


async def _map(
    interaction: Interaction, campaign: Campaign, viewer: int | None, around: str | None = None
) -> Reply:
    picture = await interaction.client.gallery.map_of(campaign, viewer, around)
    return Reply(picture=picture, rows=[[back_key(campaign, viewer, "Open my panel")]])


@press("map")
async def show_map(interaction: Interaction, address: Address) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    seat = int(address.details[0])
    viewer = seat if seat in campaign.seats_of(person) else campaign.viewer(person)
    return await _map(interaction, campaign, viewer)


class Atlas(commands.Cog):
    @app_commands.command()
    @app_commands.describe(place="Zoom in around this place")
    @private
    async def map(self, interaction: Interaction, place: str | None = None) -> Reply:
        """See the map as you know it now."""
        campaign = await game_here(interaction)
        viewer = campaign.viewer(person_of(interaction))
        found = names.find(place, _places(campaign, viewer), "place") if place else None
        return await _map(interaction, campaign, viewer, str(found.value) if found else None)

    @map.autocomplete("place")
    async def _place(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        campaign = await replies.find_game(interaction)
        if campaign is None or campaign.game is None:
            return []
        found = names.search(typed, _places(campaign, campaign.viewer(person_of(interaction))))
        return replies.suggestions(Choice(c.label, c.label, c.detail) for c in found[:25])


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Atlas())
