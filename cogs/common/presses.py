"""Routing buttons, menus and dialogs by their address, so that they work after any restart."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import discord
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.messages.buttons import Address
from bot.referee.games import GONE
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
        raise Refusal(GONE)
    interaction.extras["game"] = campaign.id
    return campaign


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    values = dict(interaction.data or {}).get("values")
    return [str(value) for value in values] if isinstance(values, list) else []


def text_box(label: str, name: str, **options: Any) -> discord.ui.Label[Any]:
    return discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id=name, **options))


async def show_dialog(
    interaction: Interaction, title: str, custom_id: str, *boxes: discord.ui.Label[Any]
) -> None:
    dialog = discord.ui.Modal(title=title, custom_id=custom_id)
    for box in boxes:
        dialog.add_item(box)
    dialog.stop()  # Its answer is routed by address, like any press.
    await interaction.response.send_modal(dialog)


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
