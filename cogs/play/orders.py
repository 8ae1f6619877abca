"""`/orders`, `/standing`, `/done`, and each game's own commands."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Margrave
from bot.messages import posts
from cogs.common import forms, uploads
from cogs.common.replies import Reply, game_here, person_of, private
from cogs.play import panel
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import Done


async def _page(interaction: Interaction, *, standing: bool) -> Reply:
    campaign, person = await game_here(interaction), person_of(interaction)
    game, seat = campaign.started(), campaign.seat_of(person)
    briefing = game.ruleset.briefing(game.view(seat))
    if standing:
        lines = panel.section("Your standing orders", briefing.standing or ["None."], campaign)
    else:
        lines = panel.section("Your orders", briefing.orders or ["None yet."], campaign)
        lines.append(posts.deadline_line(campaign))
    kind = "standing" if standing else "undo"
    prompts = [p for p in panel.usable_prompts(campaign, person, seat) if p.kind == kind]
    rows = [*panel.prompt_rows(campaign, seat, prompts), [posts.panel_key(campaign)]]
    return Reply("\n".join(lines), rows=rows)


class Orders(commands.Cog):
    @app_commands.command()
    @private
    async def orders(self, interaction: Interaction) -> Reply:
        """See the orders that you have given, and take back any that can be."""
        return await _page(interaction, standing=False)

    @app_commands.command()
    @private
    async def standing(self, interaction: Interaction) -> Reply:
        """See and change what is done for you when you are not there."""
        return await _page(interaction, standing=True)

    @app_commands.command()
    @private
    async def done(self, interaction: Interaction) -> Reply:
        """Say that you have finished for now. With no orders, this is a pass."""
        return await forms.run(interaction, Done, {})


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Orders())
    for ruleset in discover().values():
        group = forms.group_of(ruleset.id, ruleset.pitch, ruleset.forms)
        for command in uploads.commands_of(ruleset):
            group.add_command(command)
        if group.commands:
            bot.command_sync.groups[ruleset.id] = group
