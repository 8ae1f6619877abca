"""`/join` and `/leave`."""

from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import empires, seating
from bot.manage.empires import Wishes
from bot.messages import buttons
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, Suggestions, game_here, person_of, private, say, warning
from cogs.play.panel import offered_seats, panel
from rulesets.kernel import names
from rulesets.kernel.names import Choice
from rulesets.kernel.text import bold, code, empire


async def _join(interaction: Interaction, campaign: Campaign, wishes: Wishes) -> Reply:
    person, referee = person_of(interaction), interaction.client.referee
    try:
        campaign = await seating.join(referee, campaign.id, person, wishes, str(interaction.id))
    except seating.Full as full:
        if not (offers := offered_seats(campaign)[:10]):
            raise
        text = f"{warning(full, campaign)} But you can take over a seat that has no player:"
        return Reply(text, rows=buttons.rows_of(offers))
    note = say(f"You play {bold(empire(campaign.seat_of(person)))}.", campaign).text
    if wishes.colour and not campaign.ruleset.seat_colours:
        note += " In this game, the colour that you named shows only on the chart of `/timelapse`."
    return panel(campaign, person, note=note)


async def _leave(interaction: Interaction, campaign: Campaign) -> Reply:
    referee, person = interaction.client.referee, person_of(interaction)
    campaign = await seating.leave(referee, campaign.id, person, str(interaction.id))
    if campaign.game is None:
        return say("You have left the game.")
    return say(
        f"You have left, and the computer plays your empire. {code('/join')} gives it back, "
        "unless somebody else takes it over first."
    )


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
        race="What your people are called",
    )
    @private
    async def join(
        self,
        interaction: Interaction,
        name: str | None = None,
        colour: str | None = None,
        race: str | None = None,
    ) -> Reply:
        """Take a seat in this channel's game."""
        return await _join(interaction, await game_here(interaction), Wishes(name, colour, race))

    @app_commands.command()
    @private
    async def leave(self, interaction: Interaction) -> Reply:
        """Give up your seat. Once the game has started, the computer plays it."""
        return await _leave(interaction, await game_here(interaction))

    @join.autocomplete("colour")
    async def _colour(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        others = [s for s in campaign.seats if s.user_id != interaction.user.id] if campaign else []
        free = names.search(typed, empires.free_colours(others))
        return replies.suggestions(Choice(colour.label, colour.label) for colour in free)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Seats())
