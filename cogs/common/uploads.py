"""`/<game> <option> file:`, for each option that is a file."""

import asyncio
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

import discord
import msgspec
from discord import app_commands

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import lobby
from bot.messages import buttons
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.attachments import fetch
from cogs.common.presses import game_of, picked, press
from cogs.common.replies import Reply, game_here, person_of, say
from rulesets.kernel.files.questions import Dialogue, Question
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
    campaign = await game_here(interaction)
    if campaign.ruleset is not ruleset:
        raise Refusal(
            f"That command is for another game. This channel plays {campaign.ruleset.title}."
        )
    return await _read(interaction, campaign, field, file, "")


@press("unclear")
async def answer_picked(interaction: Interaction, address: Address) -> Reply:
    """The file comes back with its question, and the answers so far are in the address."""
    campaign, (name, answers) = await game_of(interaction, address), address.details
    if not (interaction.message and interaction.message.attachments):
        raise Refusal("That file is no longer there. Upload it again.")
    field, file = campaign.ruleset.options.fields()[name], interaction.message.attachments[0]
    return await _read(interaction, campaign, field, file, answers + picked(interaction)[0])


async def _read(
    interaction: Interaction,
    campaign: Campaign,
    field: Field,
    file: discord.Attachment,
    answers: str,
) -> Reply:
    person = person_of(interaction)
    lobby.check_unstarted(campaign, person)
    data, dialogue = await fetch(file, field.ask.megabytes), Dialogue(_positions(answers))
    assert field.ask.read_file is not None
    try:
        found = await asyncio.to_thread(field.ask.read_file, data, file.filename, dialogue)
    except Question as question:
        address = str(Address("unclear", campaign.id, (field.name, answers)))
        if len(address) > buttons.ID_LIMIT:
            raise
        asked = say(question.ask, None, [_menu(question, address)])
        return replace(asked, files=[Attachment(file.filename, data)])
    value = msgspec.to_builtins(found)
    await lobby.set_options(interaction.client.referee, campaign.id, person, {field.name: value})
    size = f", with {count(len(value), 'entry', 'entries')}" if isinstance(value, tuple) else ""
    return say("\n".join([f"This game will use your {field.name}{size}.", *dialogue.notes]))


def _positions(answers: str) -> list[int]:
    return [ascii_lowercase.find(letter) for letter in answers]


def _menu(question: Question, address: str) -> discord.ui.Select[Any]:
    options = [
        buttons.option(choice.label, letter, choice.detail)
        for letter, choice in zip(
            ascii_lowercase[: buttons.MAX_OPTIONS], question.choices, strict=False
        )
    ]
    return discord.ui.Select(custom_id=address, placeholder="Choose", options=options)
