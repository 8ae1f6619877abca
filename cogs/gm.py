"""`/gm`: a game master's powers over the clock."""

from discord import app_commands
from discord.ext import commands

from bot import lobby, posts, powers
from bot.buttons import Address, key
from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from cogs.panel import back_key, panel
from cogs.presses import game_of, press
from cogs.replies import Reply, game_here, person_of, private, say
from cogs.setup import check_permissions
from rulesets.kernel import calendar, controls
from rulesets.kernel.forms import Action
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing

LONGEST_EXTENSION = 14 * calendar.DAY


async def _use(interaction: Interaction, campaign: Campaign, action: Action) -> Campaign:
    referee, person = interaction.client.referee, person_of(interaction)
    return (await powers.use(referee, campaign.id, person, action, str(interaction.id))).campaign


async def _close(interaction: Interaction, campaign: Campaign, mark: str | None = None) -> Reply:
    referee, person = interaction.client.referee, person_of(interaction)
    ruling = await powers.close(referee, campaign.id, person, str(interaction.id), mark)
    if ruling is None:
        return say("You play in this game too, so another player must agree. They have been asked.")
    if interaction.message and interaction.message.flags.ephemeral:
        return panel(ruling.campaign, person, note="Closed.")
    return Reply(f"Closed. {posts.deadline_line(ruling.campaign)}")


@press("close")
async def close_pressed(interaction: Interaction, address: Address) -> Reply | None:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    campaign.require_master(person)
    mark, *sure = address.details
    wait = powers.wait_named(campaign, mark)
    if not sure and (people := campaign.started().persons_among(wait.waiting)):
        keys = [
            key("Close anyway", "close", campaign.id, mark, "sure", style="danger"),
            back_key(campaign, None, "Open my panel"),
        ]
        return say(f"Not done yet: {listing(map(empire, people))}.", campaign, keys)
    return await _close(interaction, campaign, mark)


@press("consent")
async def consent_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (mark, master) = await game_of(interaction, address), address.details
    referee, person = interaction.client.referee, person_of(interaction)
    await powers.consent(referee, campaign.id, person, mark, int(master), str(interaction.id))
    return say("You agreed, and it is closed.")


@press("end")
async def end_pressed(interaction: Interaction, address: Address) -> Reply:
    await _use(interaction, await game_of(interaction, address), controls.End())
    return say("The game is over.")


class GameMaster(commands.GroupCog, group_name="gm", group_description="A game master's powers"):
    @app_commands.command()
    @private
    async def close(self, interaction: Interaction) -> Reply:
        """Fire the next deadline now, with defaults for whoever has not acted."""
        return await _close(interaction, await game_here(interaction))

    @app_commands.command()
    @private
    async def pause(self, interaction: Interaction) -> Reply:
        """Stop the clock. Players can still give orders."""
        campaign = await _use(interaction, await game_here(interaction), controls.Pause())
        return Reply(posts.deadline_line(campaign))

    @app_commands.command()
    @private
    async def resume(self, interaction: Interaction) -> Reply:
        """Restart the clock, with at least the time that was left."""
        campaign, person = await game_here(interaction), person_of(interaction)
        campaign.require_master(person)
        check_permissions(interaction)
        campaign = await _use(interaction, campaign, controls.Resume())
        return Reply(f"Resumed. {posts.deadline_line(campaign)}")

    @app_commands.command()
    @app_commands.describe(by="How much later, such as 2h or 1d. Default: one whole period")
    @private
    async def extend(self, interaction: Interaction, by: str | None = None) -> Reply:
        """Move the deadline back."""
        campaign = await game_here(interaction)
        campaign.require_master(person_of(interaction))
        minutes = campaign.options.period if by is None else calendar.read_period(by)
        if not 1 <= minutes <= LONGEST_EXTENSION:
            raise Refusal("An extension must be from 1 minute to 14 days.")
        campaign = await _use(interaction, campaign, controls.Extend(minutes))
        return Reply(f"Extended. {posts.deadline_line(campaign)}")

    @app_commands.command()
    @private
    async def end(self, interaction: Interaction) -> Reply:
        """End the game now by its standings, or call off one that has not started."""
        campaign, person = await game_here(interaction), person_of(interaction)
        campaign.require_master(person)
        if campaign.over:
            raise Refusal("This game is already over.")
        if campaign.game is None:
            await lobby.call_off(interaction.client.referee, campaign.id, person)
            return say("The game is called off.")
        keys = [
            key("End the game", "end", campaign.id, style="danger"),
            back_key(campaign, None, "Keep playing"),
        ]
        return say("End the game for good? Whoever leads the standings wins.", campaign, keys)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(GameMaster())
