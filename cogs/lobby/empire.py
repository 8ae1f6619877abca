"""The page on which a player renames or recolours their empire, or concedes."""

from typing import Any

import discord

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.manage import empires, own_empire
from bot.manage.empires import LONGEST_NAME, Wishes
from bot.messages.buttons import Address, Row, key
from cogs.common.presses import game_of, picked, press, show_dialog, text_box, typed_in
from cogs.common.replies import Reply, person_of, say
from cogs.play.panel import back_key
from maps.drawing.palette import COLOURS
from rulesets.kernel.text import bold, code, empire


def page(campaign: Campaign, person: Person, seat: int, note: str = "") -> Reply:
    own_empire.check_own(campaign, person, seat)
    own = campaign.seats[seat - 1]
    free = empires.free_colours([other for other in campaign.seats if other is not own])
    free = [colour for colour in free if colour.value != own.colour]
    colours: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=key("", "recolour", campaign.id, seat).custom_id,
        placeholder="Another colour…",
        options=[discord.SelectOption(label=colour.label) for colour in free],
    )
    keys = [key("Name and race", "rename", campaign.id, seat, style="primary")]
    if campaign.game and seat in campaign.own_seats(person):
        keys.append(key("Concede", "concede", campaign.id, seat, style="danger"))
    rows: list[Row] = [[colours] if free else [], [*keys, back_key(campaign, seat)]]
    lines = [note, f"{bold(own.name)} ({own.tag}) · {COLOURS[own.colour].name} · {own.race}"]
    if not campaign.ruleset.seat_colours:
        lines.append(f"In this game, your colour shows only on the chart of {code('/timelapse')}.")
    return say("\n".join(filter(None, lines)), campaign, *rows)


def offer_concession(campaign: Campaign, person: Person, seat: int) -> Reply:
    own_empire.check_can_concede(campaign, person, seat)
    team = ", for your whole team" * (len(campaign.team_at(seat)) > 1)
    text = (
        f"Concede as {bold(empire(seat))}{team}? You come last and cannot come back, and if only "
        f"one player is left, they win. To let somebody else take over, use {code('/leave')}."
    )
    sure = key("Concede for good", "concede", campaign.id, seat, "sure", style="danger")
    return say(text, campaign, [sure, back_key(campaign, seat, "Keep playing")])


async def _restyle(interaction: Interaction, address: Address, wishes: Wishes) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    seat = int(address.details[0])
    async with interaction.client.referee.transaction(campaign.id) as transaction:
        campaign = await own_empire.restyle(transaction, person, seat, wishes)
    return page(campaign, person, seat, "Saved.")


@press("empire")
async def empire_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    return page(campaign, person_of(interaction), int(address.details[0]))


@press("recolour")
async def colour_picked(interaction: Interaction, address: Address) -> Reply:
    return await _restyle(interaction, address, Wishes(colour=picked(interaction)[0]))


@press("rename", opens_dialog=True)
async def rename_pressed(interaction: Interaction, address: Address) -> None:
    campaign, seat = await game_of(interaction, address), int(address.details[0])
    own_empire.check_own(campaign, person_of(interaction), seat)
    own, answered = campaign.seats[seat - 1], key("", "renamed", campaign.id, seat)
    boxes = (
        text_box(name.capitalize(), name, default=value, max_length=2 * LONGEST_NAME)
        for name, value in (("name", own.name), ("race", own.race))
    )
    await show_dialog(interaction, "Your empire", answered.custom_id, *boxes)


@press("renamed")
async def name_typed(interaction: Interaction, address: Address) -> Reply:
    typed = typed_in(interaction)
    return await _restyle(interaction, address, Wishes(typed.get("name"), race=typed.get("race")))


@press("concede")
async def concede_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    seat, *sure = address.details
    if not sure:
        return offer_concession(campaign, person, int(seat))
    referee = interaction.client.referee
    await own_empire.concede(referee, campaign.id, person, int(seat), str(interaction.id))
    return say("You have conceded. Thank you for the game.")
