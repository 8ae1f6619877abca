"""Slash commands, built from the forms that games declare."""

import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
import msgspec
from discord import app_commands
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.client import Interaction
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address
from bot.messages.posts import Post, deadline_line, panel_key
from bot.referee.referee import Ruling
from cogs.common import asking, replies, submit
from cogs.common.attachments import fetch
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, Suggestions, game_here, person_of
from rulesets.kernel import names
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.events import Thread
from rulesets.kernel.forms import Field, Form, Query, fields_of, summary_of
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, plain


def group_of(name: str, description: str, forms: Iterable[type[Form]]) -> app_commands.Group:
    """The command `name`, with every form whose command begins with it."""
    group = app_commands.Group(name=name, description=description)
    for form in forms:
        match form.command.split():
            case [top, leaf] if top == name:
                group.add_command(_command(leaf, form))
            case [top, middle, leaf] if top == name:
                inner = group.get_command(middle)
                if not isinstance(inner, app_commands.Group):
                    inner = app_commands.Group(
                        name=middle, description=middle.title(), parent=group
                    )
                inner.add_command(_command(leaf, form))
    return group


async def run(interaction: Interaction, form: type[Form], given: Mapping[str, Any]) -> Reply:
    """Do what a command says, given its options as Discord sent them."""
    campaign, person = await game_here(interaction), person_of(interaction)
    submit.check_offered(campaign, form)
    campaign.started()
    if form.by == "master":
        campaign.require_master(person)
    elif not issubclass(form, Query):
        campaign.seat_of(person)
    fields = fields_of(form)
    files = {
        name: Attachment(value.filename, await fetch(value, fields[name].ask.megabytes))
        for name, value in given.items()
        if isinstance(value, discord.Attachment)
    }
    uploads = {
        name: read(file.data, file.name)
        for name, file in files.items()
        if (read := fields[name].ask.read_file)
    }
    typed = {k: str(value) for k, value in given.items() if value is not None and k not in uploads}

    guessed: list[Choice] = []

    def fill(current: Campaign) -> tuple[int | None, Form]:
        seat = current.viewer(person)
        reader = Reader(current.started(), seat, current.roster)
        meant = {name: _meant(fields[name], text, current) for name, text in typed.items()}
        return seat, form(**reader.read(form, meant, uploads, None if files else guessed))

    if issubclass(form, Query):
        viewer, query = await campaign.work(fill, campaign)
        assert isinstance(query, Query)
        return await submit.ask(interaction, campaign, viewer, query)
    with suppress(Refusal):  # The referee gives it, unless this command has come twice.
        seat, action = await campaign.work(fill, campaign)
        if asked := await asking.question(interaction, campaign, person, seat, action, guessed):
            return asked
    ruling = await submit.act(interaction, campaign, fill)
    if files:
        await _pass_on(interaction, ruling, files.values())
    return await _outcome(ruling, form)


@press("sure")
async def go_ahead(interaction: Interaction, address: Address) -> Reply:
    campaign, held = await game_of(interaction, address), asking.take(address)

    def fill(locked: Campaign) -> tuple[int | None, Form]:
        held.check(locked, person_of(interaction))
        return held.seat, held.action

    return await _outcome(await submit.act(interaction, campaign, fill), type(held.action))


async def _outcome(ruling: Ruling, form: type[Form]) -> Reply:
    lines = [submit.result(ruling), *await _postscript(ruling, form)]
    if ruling.campaign.started().ledger.paused_at:
        lines.append(deadline_line(ruling.campaign))
    return Reply("\n".join(lines), rows=[[*submit.next_steps(ruling), panel_key(ruling.campaign)]])


async def _postscript(ruling: Ruling, form: type[Form]) -> list[str]:
    game, seat = ruling.campaign.started(), ruling.actor
    if not game.ruleset.postscript or seat not in game.table.seats or game.ledger.result:
        return []
    action = msgspec.convert(ruling.entry.action, form)
    text = await ruling.campaign.long_work(game.ruleset.postscript, game.view(seat), action)
    return [markup.markdown(text, ruling.campaign.roster)] if text else []


async def _pass_on(interaction: Interaction, ruling: Ruling, files: Iterable[Attachment]) -> None:
    """Post a player's files where the news of them went. The game keeps only their names."""
    campaign, thread = ruling.campaign, ruling.events[0].thread
    thread = thread and Thread(thread.key, plain(str(thread.title), campaign.roster))
    async with interaction.client.referee.transaction(campaign.id) as transaction:
        for file in files:
            name = markup.markdown(f"📎 {clean(file.name)}")
            await transaction.post(Post(name, file=(file.name, file.data), thread=thread))


def _meant(field: Field, typed: str, campaign: Campaign) -> str:
    """A player's mention names their empire, and a suggestion's detail is no part of a value."""
    if field.ask.of == "seat" or field.ask.prose:
        return campaign.with_empires_named(typed)
    return typed if field.many else replies.typed_part(typed)


def _command(name: str, form: type[Form]) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: Interaction, **given: Any) -> None:
        await replies.answer(interaction, lambda: run(interaction, form, given))

    fields = sorted(fields_of(form).values(), key=lambda field: not field.required)
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_parameter, fields)])  # type: ignore[attr-defined]
    # discord.py takes a function with a dotted name for a method, and drops its first option.
    callback.__qualname__ = callback.__name__
    app_commands.describe(**{field.name: field.ask.help for field in fields})(callback)
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=summary_of(form), callback=callback
    )
    for field in fields:
        if _option_type(field) is str:
            command.autocomplete(field.name)(_completer(form, field))
    return command


def _parameter(field: Field) -> inspect.Parameter:
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=_option_type(field),
        default=inspect.Parameter.empty if field.required else None,
    )


def _option_type(field: Field) -> Any:
    if field.ask.of == "file":
        return discord.Attachment
    return field.item if field.ask.of == "value" and not field.many else str


def _completer(form: type[Form], field: Field) -> Any:
    async def complete(interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        if not campaign or not campaign.game or form not in campaign.ruleset.forms:
            return []
        reader = Reader(campaign.game, campaign.viewer(person_of(interaction)), campaign.roster)

        def match() -> list[Choice]:
            filled: dict[str, Any] = {}
            for name, value in interaction.namespace:
                if name != field.name and isinstance(value, str | int):
                    with suppress(Refusal):
                        filled = reader.read(form, {name: str(value)}, filled, [])
            return _matches(reader, form, field, filled, typed)

        return replies.suggestions(await campaign.work(match))

    complete.__qualname__ = complete.__name__
    return complete


def _matches(
    reader: Reader, form: type[Form], field: Field, filled: Mapping[str, Any], typed: str
) -> list[Choice]:
    """The good values that resemble what was typed, or failing those any name that does."""
    *earlier, last = typed.split(",") if field.many else [typed]
    earlier = [replies.typed_part(part).strip() for part in earlier]
    found = names.search(last, reader.offered(form, field, filled))
    found = found or names.search(last, reader.known(form, field, filled))
    # Enter takes the first suggestion, which must not turn free text into something like it.
    free = field.ask.prose or (field.ask.of == "value" and not field.words)
    if free and (not found or (last.strip() and not names.lookup(last, found))):
        found = [Choice(last.strip(), last.strip()), *found]
    by_name = field.ask.prose or field.ask.of in ("place", "seat")
    return [
        replace(
            choice,
            value=", ".join([*earlier, choice.label if by_name else str(choice.value)]),
            label=", ".join([*earlier, choice.label]),
            detail=choice.detail.replace(",", " ·") if field.many else choice.detail,
        )
        for choice in found[: 2 * replies.MAX_SUGGESTIONS]
        if choice.label not in earlier
    ]
