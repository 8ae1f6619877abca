"""Routing buttons, menus and dialogs by their address, so that they work after any restart."""

from collections.abc import Awaitable, Callable, Iterator

import discord
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.messages.buttons import Address
from cogs.common.replies import Reply, answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

Handler = Callable[[Interaction, Address], Awaitable[Reply | None]]
_handlers: dict[str, tuple[Handler, bool]] = {}


def press(*kinds: str, opens_dialog: bool = False) -> Callable[[Handler], Handler]:
    """Handle these kinds of address. A dialog must be the first response, so cannot be deferred."""

    def register(handler: Handler) -> Handler:
        _handlers.update(dict.fromkeys(kinds, (handler, opens_dialog)))
        return handler

    return register


async def game_of(interaction: Interaction, address: Address) -> Campaign:
    campaign = await interaction.client.games.get(address.game_id)
    if campaign.row.guild_id != interaction.guild_id:
        raise Refusal("That game no longer exists.")
    interaction.extras["game"] = campaign.id
    return campaign


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    values = dict(interaction.data or {}).get("values")
    return [str(value) for value in values] if isinstance(values, list) else []


def typed_in(interaction: Interaction) -> dict[str, str]:
    """What was written in each text box of a dialog, or picked from each menu."""
    return dict(_inputs(interaction.data))


def _inputs(node: object) -> Iterator[tuple[str, str]]:
    """However Discord has nested them."""
    if isinstance(node, dict) and "value" in node and "custom_id" in node:
        yield node["custom_id"], node["value"] or ""
    elif isinstance(node, dict) and "values" in node and "custom_id" in node:
        yield node["custom_id"], ", ".join(node["values"])
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _inputs(child)


async def _retired(interaction: Interaction, address: Address) -> Reply:
    raise Refusal(f"That button no longer works. {code('/status')} shows what you can do.")


class Presses(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        custom_id = dict(interaction.data or {}).get("custom_id")
        if interaction.type in kinds and (address := Address.read(str(custom_id))):
            handler, opens_dialog = _handlers.get(address.kind, (_retired, False))
            await answer(interaction, lambda: handler(interaction, address), defer=not opens_dialog)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Presses())
