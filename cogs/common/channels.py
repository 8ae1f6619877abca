"""Whether a game can be played in a channel or thread."""

import discord
from discord import app_commands

from bot.client import Interaction
from bot.delivery import access
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, count, listing

Picked = app_commands.AppCommandChannel | app_commands.AppCommandThread


class AnyPlace(app_commands.Transformer):
    """discord.py's own fails on a thread that is not in its cache: an archived or private one."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "news_thread", "private_thread", "public_thread")
        return [getattr(discord.ChannelType, kind) for kind in kinds]

    async def transform(self, interaction: discord.Interaction, value: Picked, /) -> Picked:
        return value


async def check_permissions(interaction: Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    _require(interaction.app_permissions, "this channel", in_thread=in_thread)
    if isinstance(thread := interaction.channel, discord.Thread):
        _check_unlocked(thread, interaction.app_permissions, "This")
        if thread.is_private():  # Commands arrive from one whether or not the bot is in it.
            await _fetch(interaction, thread.id, "this private thread")


async def check_destination(interaction: Interaction, picked: Picked) -> None:
    member = interaction.user
    if picked.guild_id != interaction.guild_id or not isinstance(member, discord.Member):
        raise Refusal("A game can move only within its own server.")
    known = picked.resolve() if isinstance(picked, app_commands.AppCommandChannel) else None
    to = known or await _fetch(interaction, picked.id, "that thread")
    in_thread, own = isinstance(to, discord.Thread), to.permissions_for(member)
    may_post = own.send_messages_in_threads if in_thread else own.send_messages
    if not (may_post and await access.sees(member, to)):
        raise Refusal("You cannot post in that channel, so you cannot move a game there.")
    held = to.permissions_for(to.guild.me)
    _require(held, "that channel", in_thread=in_thread)
    if isinstance(to, discord.Thread):
        _check_unlocked(to, held, "That")


async def _fetch(
    interaction: Interaction, channel_id: int, where: str
) -> discord.abc.GuildChannel | discord.Thread:
    assert interaction.guild
    try:
        return await interaction.guild.fetch_channel(channel_id)
    except (discord.Forbidden, discord.NotFound):
        raise Refusal(
            f"Margrave is not in {where}, so it could not post there. Add it with a message there "
            "that @mentions it, then try again."
        ) from None


def _check_unlocked(thread: discord.Thread, held: discord.Permissions, which: str) -> None:
    if thread.locked and not held.manage_threads:
        raise Refusal(f"{which} thread is locked. Have a moderator unlock it, then try again.")


def _require(held: discord.Permissions, where: str, *, in_thread: bool) -> None:
    if missing := access.missing_permissions(held, in_thread=in_thread):
        raise Refusal(
            f"Margrave lacks {count(len(missing), 'permission')} in {where}: "
            f"{listing(map(bold, missing))}. Grant that in the channel's settings, then try again."
        )
