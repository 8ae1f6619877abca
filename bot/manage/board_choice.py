"""The board that a game is played on: its own kind, or an imported map that has room."""

import asyncio

import msgspec

from bot.campaign import Campaign
from bot.referee.games import Games
from bot.referee.transaction import GameTransaction
from maps import boards
from maps.atlas import Atlas
from models import boards as stored_boards
from models import store
from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.engine.autoplay import board_seed
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, count


class OwnBoard(msgspec.Struct):
    """An imported map, fitted to one game."""

    name: str
    atlas: bytes
    territories: int
    notes: list[str]

    def __str__(self) -> str:
        size = count(self.territories, "territory", "territories")
        return " ".join([f"The map is {bold(self.name)}, with {size}.", *self.notes])


def needs_of(ruleset: AnyRuleset) -> BoardNeeds:
    if ruleset.own_maps is None:
        raise Refusal(f"{ruleset.title} makes its own world, and cannot use an imported map.")
    return ruleset.own_maps


def check_land(ruleset: AnyRuleset, name: str, territories: int, seats: int) -> None:
    if territories < (needed := needs_of(ruleset).land_each * seats):
        raise Refusal(
            f"{ruleset.title} needs {needed} territories for {seats} empires, and {bold(name)} "
            f"has {territories}. Play with fewer, or on a larger map."
        )


async def own_atlas(games: Games, campaign: Campaign) -> Atlas | None:
    """The imported map that a game is played on, or will be."""
    if campaign.row.board is None:
        return None
    atlas = await games.atlas(campaign.row.board)
    return atlas if atlas.imported_as else None


async def atlas_for(games: Games, campaign: Campaign, seats: int) -> Atlas:
    plan = campaign.ruleset.plan(campaign.options, seats)
    if campaign.game is None and (own := await own_atlas(games, campaign)):
        land = sum(place.kind == "land" for place in own.board.places.values())
        check_land(campaign.ruleset, own.imported_as, land, seats)
        return await asyncio.to_thread(boards.adapted, own, plan)
    return await asyncio.to_thread(boards.build, plan, board_seed(campaign.row.hidden_seed))


async def keep(transaction: GameTransaction, atlas: bytes | None) -> None:
    """Before the start, in place of any earlier choice."""
    db, row = transaction.db, transaction.campaign.row
    former, board = row.board, await stored_boards.keep(db, atlas) if atlas else None
    await store.change_game(db, row, board=board)
    if former:
        await stored_boards.drop_unused(db, former)
