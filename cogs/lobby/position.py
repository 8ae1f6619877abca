"""`/game position`: the map as a spreadsheet, and a start from one."""

import asyncio
from dataclasses import replace

import discord
import msgspec

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import lobby, starting_positions
from bot.manage.starting_positions import Draft, Trial
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, key
from cogs.common.attachments import fetch
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of, say
from rulesets.kernel.engine import position_sheets
from rulesets.kernel.engine.position_sheets import Row
from rulesets.kernel.files import sheets
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, empire, listing

MAX_DOUBTS = 15


async def position(
    interaction: Interaction, campaign: Campaign, file: discord.Attachment | None, day: int | None
) -> Reply:
    position_sheets.sheet_of(campaign.ruleset)
    if file or day is not None:
        return await _set(interaction, campaign, file, day)
    if game := campaign.game:
        view = game.view(campaign.viewer(person_of(interaction)))
        rows = position_sheets.rows_of(game.ruleset, game.table.board, view, campaign.roster)
        return _with_sheet(say("The position, as far as you know it."), campaign, rows)
    return await _hand_out(interaction, campaign)


async def _hand_out(interaction: Interaction, campaign: Campaign) -> Reply:
    bot, person, ruleset = interaction.client, person_of(interaction), campaign.ruleset
    lobby.check_unstarted(campaign, person)
    draft = await starting_positions.draft_of(bot.referee, campaign.id)
    if draft and draft.rows:
        text = f"The sheet that this game is to start from, with {_day(campaign, draft)}."
        keys = [key("Discard it", "unposition", campaign.id, style="danger")]
        return _with_sheet(say(text, None, keys), campaign, draft.rows)
    seats = max(len(campaign.seats), ruleset.players[0]) * ruleset.seats_each(campaign.options)
    trial = await _keep(interaction, campaign, Draft(seats))
    rows = position_sheets.rows_of(ruleset, trial.atlas.board, trial.view, {}, blank=True)
    columns = position_sheets.columns_of(ruleset, campaign.options)
    lines = [
        f"Fill this in, then send it with {code('/game position file day')}. Only Owner is needed.",
        *(f"• {bold(c.name)}: {c.help}" for c in columns if c.help),
    ]
    if not trial.atlas.imported_as:
        lines.append(
            f"This map is made for {count(seats, 'empire')}, so seat everybody first. To use your "
            f"club's own map, choose it with {code('/game map')}, and ask for the sheet again."
        )
    return _with_sheet(await _with_map(interaction, say("\n".join(lines)), trial), campaign, rows)


async def _set(
    interaction: Interaction, campaign: Campaign, file: discord.Attachment | None, day: int | None
) -> Reply:
    bot, person, unread = interaction.client, person_of(interaction), list[str]()
    lobby.check_unstarted(campaign, person)
    seats = len(lobby.starting_seats(campaign))
    draft = await starting_positions.draft_of(bot.referee, campaign.id) or Draft(seats)
    rows = draft.rows
    if file:
        data = await fetch(file, sheets.MEGABYTES)
        rows, unread = await asyncio.to_thread(
            position_sheets.read, campaign.ruleset, campaign.options, data
        )
    if not rows:
        raise Refusal(
            "That sheet has no rows under its header."
            if file
            else f"Send the sheet too, as {code('file')}."
        )
    draft = msgspec.structs.replace(draft, rows=rows, day=day or draft.day)
    trial = await _keep(interaction, campaign, draft)
    keys = [
        key("Start", "start", campaign.id, style="primary"),
        key("Discard it", "unposition", campaign.id),
    ]
    reply = say("\n".join(_account(trial, draft, unread)), trial.campaign, keys)
    return await _with_map(interaction, reply, trial)


async def _keep(interaction: Interaction, campaign: Campaign, draft: Draft) -> Trial:
    bot, person = interaction.client, person_of(interaction)
    seats = lobby.starting_seats(campaign) if draft.rows else campaign.seats
    trial = await starting_positions.try_out(bot.games, campaign, seats, draft)
    async with lobby.before_start(bot.referee, campaign.id, person) as transaction:
        await starting_positions.keep(transaction, person, draft, trial)
    return trial


def _account(trial: Trial, draft: Draft, unread: list[str]) -> list[str]:
    assert trial.survey is not None
    campaign, capitals, name = trial.campaign, trial.survey.capitals, trial.atlas.board.name
    standings = campaign.ruleset.summary(trial.view).standings
    doubts = [f"Columns that were not read: {listing(unread)}."] * bool(unread)
    doubts += trial.survey.doubts
    more = len(doubts) - MAX_DOUBTS
    if capitals:
        lines = [f"Play will go on with {bold(_day(campaign, draft))}, from this position."]
        lines += [
            f"{bold(empire(r.seat))} · {name(capitals[r.seat])} · {r.detail}" for r in standings
        ]
    else:
        perks = count(sum("Perk" in row.cells for row in draft.rows), "perk")
        lines = [f"No row has an owner, so the game starts in the usual way, with {perks}."]
    return [
        *lines,
        bold(
            f"{count(len(doubts), 'doubt')}, to check before you start" if doubts else "No doubts."
        ),
        *(f"• {doubt}" for doubt in doubts[:MAX_DOUBTS]),
        *([f"And {more} more."] if more > 0 else []),
    ]


def _day(campaign: Campaign, draft: Draft) -> str:
    return f"{campaign.options.day_name.lower()} {draft.day}"


async def _with_map(interaction: Interaction, reply: Reply, trial: Trial) -> Reply:
    scene = await asyncio.to_thread(trial.campaign.ruleset.scene, trial.view)
    return replace(reply, picture=await interaction.client.renderer.draw(trial.campaign, scene))


def _with_sheet(reply: Reply, campaign: Campaign, rows: list[Row]) -> Reply:
    sheet = Attachment(
        "position.csv", position_sheets.write(campaign.ruleset, campaign.options, rows)
    )
    return replace(reply, files=[sheet])


@press("unposition")
async def discard_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    async with lobby.before_start(interaction.client.referee, campaign.id, person) as transaction:
        await starting_positions.discard(transaction, person)
    return say("The sheet is discarded, and the game will start in the usual way.")
