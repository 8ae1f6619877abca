"""Loading games, as they stand or as they stood. Nothing here locks or changes one."""

import asyncio

import msgspec
from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import Campaign
from maps.atlas import Atlas
from models import boards, records, store
from models.database import Database
from models.store import GameRow
from rulesets.kernel.board import Board
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.engine.game import Game, load, table_of
from rulesets.kernel.journal import journal
from rulesets.kernel.refusal import Refusal

CACHED_PLACES = 50_000
GONE = "That game no longer exists."


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._boards = LRUCache[str, Board](CACHED_PLACES, lambda board: len(board.places) + 1)

    async def get(self, game_id: int) -> Campaign:
        async with self._database.read() as db:
            return await self.assemble(db, await store.game(db, game_id))

    async def find(self, guild_id: int, channel_id: int) -> Campaign | None:
        async with self._database.read() as db:
            row = await store.game_in(db, guild_id, channel_id)
            return await self.assemble(db, row) if row else None

    async def listed(self, guild_id: int, most: int) -> list[Campaign]:
        async with self._database.read() as db:
            return [
                await self.assemble(db, row) for row in await store.games_of(db, guild_id, most)
            ]

    async def as_of(self, row: GameRow, revision: int) -> Campaign:
        """A game as it stood at one of its dawns."""
        async with self._database.read() as db:
            then = await store.snapshot(db, row.id, revision)
            past = {"revision": revision, "board": then.board, "document": then.document}
            return await self.assemble(db, msgspec.structs.replace(row, **past))

    async def dawns(self, campaign: Campaign) -> dict[int, int]:
        async with self._database.read() as db:
            return await records.dawns(db, campaign.id)

    async def day_ends(self, campaign: Campaign) -> dict[int, int]:
        """The revision at which each day ended, up to where the campaign stands. 0 is the start."""
        async with self._database.read() as db:
            ends = await store.day_ends(db, campaign.id)
        return {day: end for day, end in ends.items() if end <= campaign.row.revision}

    async def entries_after(
        self, campaign: Campaign, revision: int, kind: str = "", *, undone_too: bool = False
    ) -> list[journal.Entry]:
        """Of one kind of action, or of any."""
        words = [f'"{kind}"'] if kind else []
        async with self._database.read() as db:
            rows = await records.entries(db, campaign.id, revision + 1, containing=words)
        found = (journal.decode(row.body) for row in rows if undone_too or not row.undone)
        return [entry for entry in found if kind in ("", entry.kind)]

    async def atlas(self, digest: str) -> Atlas:
        async with self._database.read() as db:
            stored = await boards.atlas(db, digest)
        return await asyncio.to_thread(msgspec.json.Decoder(Atlas).decode, stored)

    async def assemble(self, db: AsyncConnection, row: GameRow | None) -> Campaign:
        if row is None:
            raise Refusal(GONE)
        seats = await store.seats_of(db, row.id)
        return Campaign(row, discover()[row.ruleset], seats, await self.game_of(db, row))

    async def game_of(self, db: AsyncConnection, row: GameRow) -> Game | None:
        if row.document is None or row.board is None:
            return None
        ruleset = discover()[row.ruleset]
        ledger, state = load(ruleset, row.document)
        board = self._boards.get(row.board)
        if board is None:
            board = msgspec.json.decode(await boards.atlas(db, row.board), type=Atlas).board
            self._boards[row.board] = board
        table = table_of(board, ruleset.options.settle(row.options), ledger, ruleset.revision)
        return Game(ruleset, row.campaign, row.hidden_seed, table, ledger, state, row.computer_seed)
