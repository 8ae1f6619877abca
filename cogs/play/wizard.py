"""Answering a prompt one menu at a time, so that nothing needs typing."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import replace as changed
from typing import Any

import discord
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import seating
from bot.messages import markup
from bot.messages.buttons import Address, Key, Row
from cogs.common import submit
from cogs.common.presses import game_of, picked, press
from cogs.common.replies import Reply, person_of, warning
from cogs.play.drafts import CHANGED, Draft, Progress, can_type
from cogs.play.panel import MAX_OPTIONS, back_key, panel
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.procedure import seat_offer
from rulesets.kernel.forms import Field, Form, Query
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, code, empire, plain

MAX_INPUTS = 5


@press("do", "more", "pick", "skip", "page", "go", "typed")
async def step(interaction: Interaction, address: Address) -> Reply:
    campaign, draft = await game_of(interaction, address), Draft.at(address)
    if address.kind == "more":
        draft = replace(draft, prompt=picked(interaction)[0])
    typed = dict(_inputs(interaction.data)) if address.kind == "typed" else None
    try:
        progress = Progress.of(draft, campaign, person_of(interaction))
        if address.kind == "pick":
            progress.pick(picked(interaction))
        elif address.kind == "skip":
            progress.skip()
        return await _proceed(interaction, campaign, progress, typed, sure=address.kind == "go")
    except Refusal as refusal:
        campaign = await game_of(interaction, address)
        note = warning(refusal, campaign)
        if typed:
            note += markup.markdown(f"\nYou typed: {' / '.join(map(clean, typed.values()))}")
        return panel(campaign, person_of(interaction), draft.seat, note)


@press("offer")
async def take_offer(interaction: Interaction, address: Address) -> Reply:
    """A button under a public post, which is for whoever has its prompt."""
    campaign, person, (wanted,) = (
        await game_of(interaction, address),
        person_of(interaction),
        address.details,
    )
    game, referee = campaign.started(), interaction.client.referee
    for seat in game.table.seats:
        if seat_offer(seat).key == wanted:
            campaign = await seating.take_over(
                referee, campaign.id, person, seat, str(interaction.id)
            )
            note = markup.markdown(f"You now play {bold(empire(seat))}.", campaign.roster)
            return panel(campaign, person, seat, note)
    for viewer in [*campaign.seats_of(person), None]:
        if any(prompt.key == wanted for prompt in game.ruleset.prompts(game.view(viewer))):
            progress = Progress.of(Draft.begin(campaign, viewer, wanted), campaign, person)
            return await _proceed(interaction, campaign, progress)
    raise Refusal(
        "That is not yours to answer, has lapsed or cannot be done now. "
        f"{code('/status')} shows what is open to you."
    )


@press("type", opens_dialog=True)
async def open_dialog(interaction: Interaction, address: Address) -> None:
    campaign = await game_of(interaction, address)
    progress = Progress.of(Draft.at(address), campaign, person_of(interaction))
    dialog = discord.ui.Modal(
        title=markup.clip(plain(progress.prompt.label, campaign.roster), 45),
        custom_id=progress.draft.key("", "typed").custom_id,
    )
    for field in progress.open_fields[:MAX_INPUTS]:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name, placeholder=field.ask.help, required=field.required
        )
        dialog.add_item(discord.ui.Label(text=reading.label_of(field).capitalize(), component=box))
    dialog.stop()  # Its answer is routed by address, like any press.
    await interaction.response.send_modal(dialog)


async def _proceed(
    interaction: Interaction,
    campaign: Campaign,
    progress: Progress,
    typed: Mapping[str, str] | None = None,
    *,
    sure: bool = False,
) -> Reply:
    while typed is None and progress.open_fields:
        field, choices = progress.open_fields[0], progress.choices()
        if choices or (can_type(field) and field.ask.of == "value"):
            return _question(campaign, progress, field, choices)
        if field.required:
            raise Refusal(CHANGED)
        progress.skip()
    person, draft, form = person_of(interaction), progress.draft, _form(progress, typed)
    seat = draft.seat or None
    if isinstance(form, Query):
        answer = await submit.ask(interaction, campaign, seat, form)
        return changed(answer, rows=[[back_key(campaign, seat)]])
    if typed is None and not sure:
        preview = await asyncio.to_thread(campaign.ruleset.preview, progress.reader.view, form)
        if preview:
            keys = [draft.key("Go ahead", "go", "success"), back_key(campaign, seat)]
            return Reply(_heading(campaign, progress, str(preview)), rows=[keys])
    ruling = await submit.act(
        interaction,
        campaign,
        lambda locked: (seat, _form(Progress.of(draft, locked, person), typed)),
    )
    return panel(ruling.campaign, person, _next_seat(ruling.campaign, seat), submit.result(ruling))


def _next_seat(campaign: Campaign, seat: int | None) -> int | None:
    """Stay in a seat while it is awaited; otherwise the panel turns to whichever is."""
    return seat if seat in campaign.started().awaited() else None


def _form(progress: Progress, typed: Mapping[str, str] | None) -> Form:
    form, given = progress.prompt.form, {k: v for k, v in (typed or {}).items() if v.strip()}
    for field in progress.open_fields:
        if field.required and field.name not in given:
            raise Refusal(f"{reading.label_of(field).capitalize()} cannot be left empty.")
    return form(**progress.reader.read(form, given, progress.filled))


def _heading(campaign: Campaign, progress: Progress, text: str) -> str:
    trail = " → ".join([bold(progress.prompt.label), *progress.chosen])
    return markup.markdown(f"{trail}\n{text}", campaign.roster)


def _question(campaign: Campaign, progress: Progress, field: Field, choices: list[Choice]) -> Reply:
    draft, pages = progress.draft, max(1, -(-len(choices) // MAX_OPTIONS))
    page = min(draft.page, pages - 1)
    shown = choices[page * MAX_OPTIONS :][:MAX_OPTIONS]
    keys: list[Key] = []
    if pages > 1:
        following = replace(draft, page=(page + 1) % pages)
        keys.append(following.key(f"More ({page + 1} of {pages})", "page"))
    if not field.required:
        keys.append(draft.key("Skip", "skip", "primary"))
    if can_type(field) and (pages > 1 or field.ask.of == "value"):
        keys.append(draft.key("Type it", "type"))
    rows: list[Row] = [[_menu(draft, field, shown)]] if shown else []
    rows.append([*keys, back_key(campaign, draft.seat)])
    return Reply(_heading(campaign, progress, field.ask.help), rows=rows)


def _menu(draft: Draft, field: Field, choices: list[Choice]) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=markup.clip(choice.label, 100),
            value=fingerprint(choice.value),
            description=markup.clip(choice.detail, 100) or None,
        )
        for choice in choices
    ]
    return discord.ui.Select(
        custom_id=draft.key("", "pick").custom_id,
        placeholder="Choose one or more" if field.many else "Choose",
        options=options,
        max_values=min(len(options), field.ask.most) if field.many else 1,
    )


def _inputs(node: object) -> Iterator[tuple[str, str]]:
    """Each text box of a submitted dialog, however Discord has nested it."""
    if isinstance(node, dict) and "value" in node and "custom_id" in node:
        yield node["custom_id"], node["value"] or ""
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _inputs(child)
