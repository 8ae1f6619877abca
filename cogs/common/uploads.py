"""`/<game> <option> file:`, for each option that is a file."""

from typing import Any

import discord
import msgspec
from discord import app_commands

from bot.client import Interaction
from bot.manage import lobby
from cogs.common import forms, replies
from cogs.common.replies import Reply, game_here, person_of, say
from rulesets.kernel.forms import Field
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import count

Command = app_commands.Command[Any, ..., None]


def commands_of(ruleset: AnyRuleset) -> list[Command]:
    fields = ruleset.options.fields().values()
    return [_command(ruleset, field) for field in fields if field.ask.of == "file"]


def _command(ruleset: AnyRuleset, field: Field) -> Command:
    @app_commands.describe(file=f"A file of {field.ask.megabytes} MB at most")
    async def callback(interaction: Interaction, file: discord.Attachment) -> None:
        await replies.answer(interaction, lambda: _upload(interaction, ruleset, field, file))

    return app_commands.Command(name=field.name, description=field.ask.help, callback=callback)


async def _upload(
    interaction: Interaction, ruleset: AnyRuleset, field: Field, file: discord.Attachment
) -> Reply:
    campaign, person = await game_here(interaction), person_of(interaction)
    if campaign.ruleset is not ruleset:
        raise Refusal(
            f"That command is for another game. This channel plays {campaign.ruleset.title}."
        )
    campaign.require_master(person)
    value = msgspec.to_builtins(await forms.read_upload(field, file))
    await lobby.set_options(interaction.client.referee, campaign.id, person, {field.name: value})
    size = f", with {count(len(value), 'entry', 'entries')}" if isinstance(value, tuple) else ""
    return say(f"This game will use your {field.name}{size}.")
