"""`/gm`: a game master's powers."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import ownership, powers, rewinds, succession, timetable
from bot.messages import posts
from cogs.common import replies
from cogs.common.channels import AnyPlace, Picked, check_permissions
from cogs.common.replies import Reply, Suggestions, game_here, person_named, person_of, private, say
from cogs.gm import administration, corrections, endings, exports, removals
from rulesets.kernel import names
from rulesets.kernel.engine import controls, menus
from rulesets.kernel.forms import Action
from rulesets.kernel.names import Choice
from rulesets.kernel.text import empire, player


async def _use(interaction: Interaction, campaign: Campaign, action: Action) -> Campaign:
    referee, person = interaction.client.referee, person_of(interaction)
    return (await powers.use(referee, campaign.id, person, action, str(interaction.id))).campaign


async def _mastered(interaction: Interaction) -> Campaign:
    campaign = await game_here(interaction)
    campaign.require_master(person_of(interaction))
    return campaign


async def _replace(
    interaction: Interaction, campaign: Campaign, whose: str, member: discord.Member | None
) -> Reply:
    if campaign.game is None and member is None:
        return await removals.remove(interaction, campaign, whose)
    campaign.started()
    seat, heir = campaign.seat_named(whose), person_named(member) if member else None
    referee, person = interaction.client.referee, person_of(interaction)
    campaign = await succession.replace(
        referee, campaign.id, person, seat, heir, str(interaction.id)
    )
    return say(f"{empire(seat)} is now played by {player(seat)}.", campaign)


class GameMaster(commands.GroupCog, group_name="gm", group_description="A game master's powers"):
    @app_commands.command()
    @private
    async def close(self, interaction: Interaction) -> Reply:
        """Fire the next deadline now, with defaults for whoever has not acted."""
        return await endings.close(interaction, await game_here(interaction))

    @app_commands.command()
    @private
    async def pause(self, interaction: Interaction) -> Reply:
        """Stop the clock. Players can still give orders."""
        campaign = await _use(interaction, await game_here(interaction), controls.Pause())
        return Reply(posts.deadline_line(campaign))

    @app_commands.command()
    @private
    async def resume(self, interaction: Interaction) -> Reply:
        """Restart the clock. Time lost is given back, unless it was very little."""
        campaign = await _mastered(interaction)
        await check_permissions(interaction)
        campaign = await _use(interaction, campaign, controls.Resume())
        return Reply(f"Resumed. {posts.deadline_line(campaign)}")

    @app_commands.command()
    @app_commands.describe(
        by="How much later, such as 2h or 1d, or earlier, as in -2h. Default: one period"
    )
    @private
    async def extend(self, interaction: Interaction, by: str | None = None) -> Reply:
        """Move the deadline later, or earlier with notice."""
        campaign, person = await _mastered(interaction), person_of(interaction)
        referee, trigger = interaction.client.referee, str(interaction.id)
        return Reply(await timetable.shift_deadline(referee, campaign.id, person, by, trigger))

    @app_commands.command()
    @private
    async def end(self, interaction: Interaction) -> Reply:
        """End the game now by its standings, or call off one that has not started."""
        return await endings.offer_end(interaction, await _mastered(interaction))

    @app_commands.command()
    @private
    async def seats(self, interaction: Interaction) -> Reply:
        """See who has acted, who is absent and who has left the server."""
        campaign = await _mastered(interaction)
        if campaign.game is None and not campaign.over:
            return removals.offer(campaign, person_of(interaction))
        return await administration.seats(interaction, campaign)

    @app_commands.command()
    @app_commands.describe(empire="Whose seat", player="Its new player. Default: the computer")
    @private
    async def replace(
        self, interaction: Interaction, empire: str, player: discord.Member | None = None
    ) -> Reply:
        """Give a seat to another player or the computer. Before the start, remove somebody."""
        return await _replace(interaction, await _mastered(interaction), empire, player)

    @app_commands.command()
    @app_commands.describe(empire="One empire's secrets and map. Default: everybody's orders")
    @private
    async def peek(self, interaction: Interaction, empire: str | None = None) -> Reply:
        """Look at secret orders. The channel is told."""
        return await corrections.peek(interaction, await _mastered(interaction), empire)

    @app_commands.command()
    @app_commands.describe(
        what="What to change. With no options, the list is shown",
        empire="For which empire",
        place="At which place",
        amount="How much to add, or with a minus to take away",
        reason="Why, for the channel",
    )
    @private
    async def adjust(
        self,
        interaction: Interaction,
        what: str | None = None,
        empire: str | None = None,
        place: str | None = None,
        amount: int | None = None,
        reason: app_commands.Range[str, 1, 200] | None = None,
    ) -> Reply:
        """Mend a mistake by hand, such as who holds a place. The channel is told."""
        options = {"empire": empire, "place": place, "amount": amount}
        given = {name: str(value) for name, value in options.items() if value is not None}
        return await corrections.adjust(
            interaction, await _mastered(interaction), what, given, reason
        )

    @app_commands.command()
    @app_commands.describe(day="Back to the start of this day. Default: the latest with orders")
    @private
    async def rewind(self, interaction: Interaction, day: int | None = None) -> Reply:
        """Go back to the start of a day, with new dice. It first shows what would be undone."""
        campaign = await _mastered(interaction)
        dawn = await rewinds.dawn_for(interaction.client.games, campaign, day)
        return await corrections.offer_rewind(interaction, campaign, dawn)

    @app_commands.command()
    @app_commands.describe(public="Only what everybody knows, which is no peek")
    @private
    async def export(self, interaction: Interaction, public: bool = False) -> Reply:
        """Get the whole game as a file. While it runs, this counts as a peek."""
        return await exports.export_game(interaction, await _mastered(interaction), public=public)

    @app_commands.command(name="import")
    @app_commands.describe(file="The file that /gm export gave")
    @private
    async def import_game(self, interaction: Interaction, file: discord.Attachment) -> Reply:
        """Go on with an exported game in this channel, with you as its game master."""
        return await exports.import_game(interaction, file)

    @app_commands.command()
    @app_commands.describe(member="With whom", remove="Stop sharing it with them")
    @private
    async def share(
        self, interaction: Interaction, member: discord.Member, remove: bool = False
    ) -> Reply:
        """Share the game master's role."""
        campaign, change = (
            await _mastered(interaction),
            ownership.unshare if remove else ownership.share,
        )
        other = person_named(member)
        await change(interaction.client.referee, campaign.id, person_of(interaction), other)
        return say("They no longer share the role." if remove else "They now share the role.")

    @app_commands.command()
    @app_commands.describe(member="The new game master")
    @private
    async def handover(self, interaction: Interaction, member: discord.Member) -> Reply:
        """Give the game master's role to somebody else."""
        campaign, heir = await _mastered(interaction), person_named(member)
        await ownership.hand_over(
            interaction.client.referee, campaign.id, person_of(interaction), heir
        )
        return say("They are now the game master.")

    @app_commands.command()
    @app_commands.describe(
        to="Its new channel. Default: this one",
        game="Which game. Default: this channel's, or your only one",
    )
    @private
    async def move(
        self,
        interaction: Interaction,
        to: app_commands.Transform[Picked, AnyPlace] | None = None,
        game: str | None = None,
    ) -> Reply:
        """Move a game to another channel or thread."""
        return await administration.move(interaction, to, game)

    @app_commands.command()
    @app_commands.describe(game="Which game. Default: this channel's")
    @private
    async def delete(self, interaction: Interaction, game: str | None = None) -> Reply:
        """Erase a game and all that is stored about it. It asks first."""
        return await administration.offer_deletion(interaction, game)

    @replace.autocomplete("empire")
    @peek.autocomplete("empire")
    @adjust.autocomplete("empire")
    async def _empire(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        return replies.by_name(typed, menus.empires(campaign.roster) if campaign else [])

    @adjust.autocomplete("place")
    async def _place(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        if campaign is None or campaign.game is None:
            return []
        return await replies.places_like(typed, campaign, campaign.viewer(person_of(interaction)))

    @adjust.autocomplete("what")
    async def _what(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        known = campaign.ruleset.adjustments if campaign else ()
        return replies.by_name(typed, [Choice(each.id, each.id, each.help) for each in known])

    @move.autocomplete("game")
    async def _game(self, interaction: Interaction, typed: str) -> Suggestions:
        own = await administration.own_games(interaction, finished_too=False)
        return replies.suggestions(names.search(typed, own))

    @delete.autocomplete("game")
    async def _any_game(self, interaction: Interaction, typed: str) -> Suggestions:
        own = await administration.own_games(interaction, finished_too=True)
        return replies.suggestions(names.search(typed, own))


async def setup(bot: Margrave) -> None:
    await bot.add_cog(GameMaster())
