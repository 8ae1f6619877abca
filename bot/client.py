"""The bot itself. `create_bot` is the one name that Margrave offers to other programs."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any

import discord
from discord.ext import commands

from bot.courier import Courier
from bot.gallery import Gallery
from bot.referee import Referee
from bot.registrar import Registrar
from bot.scheduler import Scheduler
from bot.settings import Settings, SettingsError, load_settings
from maps import render
from models.database import Database
from models.upgrade import upgrade

__all__ = ["create_bot"]

Interaction = discord.Interaction["Margrave"]
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)


class Tree(discord.app_commands.CommandTree["Margrave"]):
    async def on_error(
        self, interaction: Interaction, error: discord.app_commands.AppCommandError, /
    ) -> None:
        await super().on_error(interaction, error)
        if not interaction.response.is_done():
            self.client.dispatch("unanswered", interaction)


class Margrave(commands.Bot):
    def __init__(self, settings: Settings, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            max_messages=None,
            **options,
        )
        self.database = Database(settings.database_url)
        self.referee = Referee(self.database)
        self.gallery = Gallery(self.database)
        self.scheduler = Scheduler(self.referee)
        self.courier = Courier(self, self.referee, self.gallery)
        self.registrar = Registrar(self.tree, self.database)

    async def setup_hook(self) -> None:
        await upgrade(self.database)
        if not self.cogs:
            for extension in _extensions():
                await extension.setup(self)
        await self.registrar.prepare()
        self.courier.start()

    async def on_connect(self) -> None:
        self.scheduler.start()

    async def on_ready(self) -> None:
        for guild in self.guilds:
            await self.registrar.refresh(guild.id)

    async def on_resumed(self) -> None:
        self.scheduler.start()

    async def on_disconnect(self) -> None:
        self.scheduler.hold()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        # Discord drops a server's commands when the bot is removed from it.
        if self.tree.get_commands(guild=guild):
            await self.registrar.refresh(guild.id, afresh=True)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    def invitation(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def close(self) -> None:
        await self.scheduler.stop()
        await self.courier.stop()
        await super().close()
        await self.database.close()


class ShardedMargrave(Margrave, commands.AutoShardedBot):
    """The same bot over several gateway connections."""


def create_bot() -> Margrave:
    """The real bot, not yet connected, configured from the environment or `.env`.

    It needs no token until it connects. `await bot.close()` releases everything.
    """
    return bot_with(load_settings())


def bot_with(settings: Settings) -> Margrave:
    if settings.extra_font:
        try:
            render.use_extra_font(settings.extra_font)
        except ValueError as error:
            raise SettingsError(f"EXTRA_FONT: {error}") from None
    if settings.shard_count:
        return ShardedMargrave(
            settings, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
    return Margrave(settings)


def _extensions() -> list[ModuleType]:
    """The modules of `cogs` that have a `setup`. Found by name, since imports run the other way."""
    package = importlib.import_module("cogs")
    names = (module.name for module in pkgutil.iter_modules(package.__path__, "cogs."))
    return [module for module in map(importlib.import_module, names) if hasattr(module, "setup")]
