"""The sheet that a game is to start from. It is kept as typed, and read again at the start."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from bot.campaign import Campaign, Person
from bot.manage import board_choice
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.games import Games
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from maps.atlas import Atlas
from models import starting_sheets
from models.store import SeatRow
from rulesets.kernel.context import Table
from rulesets.kernel.engine import position_sheets
from rulesets.kernel.engine.position_sheets import Row
from rulesets.kernel.names import Choice
from rulesets.kernel.positions import Position, Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain


class Draft(Struct, frozen=True):
    made_for: int
    """The seats when the sheet was handed out. A generated map keeps that size and its names."""
    day: int = 1
    rows: list[Row] = []
    """Empty until it has been filled in."""


@dataclass(frozen=True)
class Trial:
    campaign: Campaign
    """With its seats as they will be at the start."""
    atlas: Atlas
    survey: Survey | None
    view: Any


async def stored(transaction: GameTransaction) -> Draft | None:
    document = await starting_sheets.of(transaction.db, transaction.campaign.id)
    return msgspec.json.decode(document, type=Draft) if document else None


async def draft_of(referee: Referee, game_id: int) -> Draft | None:
    async with referee.transaction(game_id) as transaction:
        return await stored(transaction)


async def keep(transaction: GameTransaction, master: Person, draft: Draft, trial: Trial) -> None:
    """A generated map is stored too, so that it can be drawn."""
    db, row = transaction.db, transaction.campaign.row
    await starting_sheets.keep(db, row.id, msgspec.json.encode(draft).decode())
    if not trial.atlas.imported_as:
        if row.board != trial.campaign.row.board:
            raise Refusal("The map has just been changed, so try again.")
        await board_choice.keep(transaction, msgspec.json.encode(trial.atlas))
    trial.campaign.row = row
    if draft.rows:
        day = f"{trial.campaign.options.period_name} {draft.day}"
        under_way = trial.survey and trial.survey.owners
        did = f"set a position to go on from {day}" if under_way else "marked the map from a sheet"
        await transaction.post(Post(markdown(f"{master.name} {did}.")))


async def discard(transaction: GameTransaction, master: Person) -> None:
    if await stored(transaction):
        await starting_sheets.drop(transaction.db, transaction.campaign.id)
        await transaction.post(Post(markdown(f"{master.name} discarded the starting position.")))


async def opening(
    games: Games, campaign: Campaign, seats: list[SeatRow], draft: Draft | None
) -> tuple[Atlas, Position | None]:
    """The board that a game starts on, and any position."""
    if not (draft and draft.rows):
        return await board_choice.atlas_for(games, campaign, len(seats)), None
    trial = await try_out(games, campaign, seats, draft)
    return trial.atlas, trial.survey.position if trial.survey else None


async def retire(transaction: GameTransaction, master: Person, draft: Draft | None) -> None:
    """At the start. What a game master who plays has seen in it, their rivals see too."""
    campaign, ruleset = transaction.campaign, transaction.campaign.ruleset
    await starting_sheets.drop(transaction.db, campaign.id)
    if not (draft and ruleset.position):
        return
    masters = {master.id, campaign.row.master_id, *campaign.row.deputies}
    secret = any(name in row.cells for row in draft.rows for name in ruleset.position.secrets)
    if secret and any(campaign.ever_held_by(user) for user in masters if user):
        sheet = "position.csv", position_sheets.write(ruleset, campaign.options, draft.rows)
        text = "A game master who plays has seen every starting army, so here they are for all."
        await transaction.post(Post(text, file=sheet))


async def try_out(games: Games, campaign: Campaign, seats: list[SeatRow], draft: Draft) -> Trial:
    """Refuses a sheet that does not suit these seats, the map or the options."""
    numbered = [msgspec.structs.replace(seat, number=n) for n, seat in enumerate(seats, 1)]
    seated = replace(campaign, seats=numbered)
    atlas = await board_choice.atlas_for(games, campaign, draft.made_for)
    try:
        return await asyncio.to_thread(_trial, seated, atlas, draft)
    except Refusal as refusal:  # A second army has no seat yet by which a reply could name it.
        raise Refusal(plain(str(refusal), seated.roster)) from None


def _trial(campaign: Campaign, atlas: Atlas, draft: Draft) -> Trial:
    ruleset, found = campaign.ruleset, None
    if draft.rows:
        empires = [Choice(seat.number, seat.name, aliases=seat.players) for seat in campaign.seats]
        found = position_sheets.survey(ruleset, draft.rows, draft.day, atlas.board, empires)
    seats = len(campaign.seats) if found else draft.made_for
    options = campaign.options.with_values(position_sheets.sheet_of(ruleset).previewed_with)
    table = Table(atlas.board, options, tuple(range(1, seats + 1)))
    view = position_sheets.try_out(ruleset, table, campaign.row.hidden_seed, found)
    return Trial(campaign, atlas, found, view)
