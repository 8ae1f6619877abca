"""Where a new seat starts and which race it plays, in a game that lets it choose."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.manage import board_choice
from bot.manage.empires import Wishes
from bot.referee.games import Games
from maps import boards
from models.store import SeatRow
from rulesets.kernel.board import Board, BoardPlan
from rulesets.kernel.names import Choice, find, lookup, unknown
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code


async def starts(games: Games, campaign: Campaign) -> list[Choice]:
    """The places that a newcomer may ask for. None where the game deals them."""
    ruleset = campaign.ruleset
    if ruleset.starts is None:
        return []
    if campaign.game:
        return ruleset.starts(campaign.game.table.board)
    if own := await board_choice.own_atlas(games, campaign):
        return ruleset.starts(own.board)
    plan = msgspec.json.encode(ruleset.plan(campaign.options, ruleset.players[0]))
    return ruleset.starts(await asyncio.to_thread(_sample_board, plan))


@lru_cache(maxsize=8)
def _sample_board(plan: bytes) -> Board:
    return boards.build(msgspec.json.decode(plan, type=BoardPlan), seed=0).board


async def checked(games: Games, campaign: Campaign, wishes: Wishes) -> Wishes:
    """With the place and any listed race spelt as the game has them, or a refusal."""
    if wishes.start:
        places = await starts(games, campaign)
        start = lookup(wishes.start, places)
        if places and not start:
            problem, guess = unknown(wishes.start, places, "place")
            hint = f"Name a region or a continent of the map: {code('/join')} lists them."
            raise Refusal(f"{problem} {guess or hint}")
        wishes = replace(wishes, start=start.label if start else None)
    if wishes.race and (races := campaign.ruleset.races(campaign.options)):
        wishes = replace(wishes, race=find(wishes.race, races, "race in this game").label)
    return wishes


def with_listed_races(campaign: Campaign, seats: list[SeatRow]) -> list[SeatRow]:
    seats = list(seats)
    for at, seat in enumerate(seats):
        seats[at] = with_listed_race(campaign, seat, seats)
    return seats


def with_listed_race(campaign: Campaign, seat: SeatRow, others: Sequence[SeatRow]) -> SeatRow:
    """Whoever picked none of the listed races gets the one that is played least."""
    races = campaign.ruleset.races(campaign.options)
    if not races:
        return seat
    rarest = min(races, key=lambda race: sum(other.race == race.label for other in others))
    return replace(seat, race=(lookup(seat.race, races) or rarest).label)
