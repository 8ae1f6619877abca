"""Removing somebody before the start."""

from typing import Any

import discord

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.manage import lobby, seating
from bot.messages.buttons import MAX_OPTIONS, Address, key
from cogs.common.presses import game_of, picked, press
from cogs.common.replies import Reply, person_of, say
from cogs.play.panel import back_key, panel
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code


def offer(campaign: Campaign, master: Person) -> Reply:
    lobby.check_unstarted(campaign, master)
    if not campaign.seats:
        raise Refusal("Nobody has joined yet.")
    seats = sorted(campaign.seats, key=lambda seat: seat.is_computer)
    menu: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=key("", "removed", campaign.id).custom_id,
        placeholder="Remove somebody…",
        options=[
            discord.SelectOption(label=seat.name, description=seat.player)
            for seat in seats[:MAX_OPTIONS]
        ],
    )
    text = "Until the start, you can remove anybody. The channel is told."
    if len(seats) > MAX_OPTIONS:
        text += f" {code('/gm replace')} reaches those who are not in the menu."
    return say(text, campaign, [menu], [back_key(campaign, None)])


async def remove(interaction: Interaction, campaign: Campaign, typed: str) -> Reply:
    return await _remove(interaction, campaign, campaign.seats[campaign.seat_named(typed) - 1].name)


async def _remove(interaction: Interaction, campaign: Campaign, name: str) -> Reply:
    referee, master = interaction.client.referee, person_of(interaction)
    await seating.remove(referee, campaign.id, master, name)
    note = say(f"{bold(name)} is removed.").text
    return panel(await referee.games.get(campaign.id), master, note=note)


@press("remove")
async def remove_pressed(interaction: Interaction, address: Address) -> Reply:
    return offer(await game_of(interaction, address), person_of(interaction))


@press("removed")
async def seat_picked(interaction: Interaction, address: Address) -> Reply:
    return await _remove(interaction, await game_of(interaction, address), picked(interaction)[0])
