"""Loading games, as they stand or as they stood. Nothing here locks or changes one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
from cachetools import LRUCache

from bot import slow_lane
from bot.campaign import LARGE_DOCUMENT, Campaign
from maps.atlas import Atlas
from models import boards, records, store
from models.database import Database
from models.documents import packing, snapshots
from models.records import EntryRow
from models.store import GameRow, SeatRow
from rulesets.kernel.board import Board
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.engine.game import Game, load, table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.journal import journal
from rulesets.kernel.refusal import Refusal

CACHED_PLACES = 50_000
SPARE_GAMES = 3
LARGE_ATLAS = 500_000
GONE = "That game no longer exists."
Lane = Callable[[Callable[[], Any]], Awaitable[Any]]
"""A way to do long work off the event loop."""


class _WithoutShapes(msgspec.Struct):
    board: Board


class Games:
    """No connection is held while a game is decoded, since a large one may wait for its turn."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._boards = LRUCache[str, Board](CACHED_PLACES, lambda board: len(board.places) + 1)
        self._spare = LRUCache[bytes, tuple[Ledger, Any]](SPARE_GAMES)

    async def get(self, game_id: int) -> Campaign:
        async with self._database.read() as db:
            row, seats = await store.game(db, game_id), await store.seats_of(db, game_id)
        if row is None:
            raise Refusal(GONE)
        return await self._assemble(row, seats)

    async def find(self, guild_id: int, channel_id: int) -> Campaign | None:
        async with self._database.read() as db:
            if not (row := await store.game_in(db, guild_id, channel_id)):
                return None
            seats = await store.seats_of(db, row.id)
        return await self._assemble(row, seats)

    async def listed(self, guild_id: int, most: int) -> list[Campaign]:
        async with self._database.read() as db:
            rows = await store.games_of(db, guild_id, most)
            found = [(row, await store.seats_of(db, row.id)) for row in rows]
        return [await self._assemble(*each) for each in found]

    async def as_of(self, row: GameRow, revision: int) -> Campaign:
        """A game as it stood at one of its dawns."""
        async with self._database.read() as db:
            if revision != row.revision:
                then = await snapshots.at(db, row.id, revision)
                past = {"revision": revision, "board": then.board, "packed": then.packed}
                row = msgspec.structs.replace(row, **past)
            seats = await store.seats_of(db, row.id)
        return await self._assemble(row, seats)

    async def dawns(self, campaign: Campaign) -> dict[int, int]:
        async with self._database.read() as db:
            return await records.dawns(db, campaign.id)

    async def day_ends(self, campaign: Campaign) -> dict[int, int]:
        """The revision at which each day ended, up to where the campaign stands. 0 is the start."""
        async with self._database.read() as db:
            ends = await store.day_ends(db, campaign.id)
        return {day: end for day, end in ends.items() if end <= campaign.row.revision}

    async def entries_after(
        self, campaign: Campaign, revision: int, kind: str, *, undone_too: bool = False
    ) -> list[journal.Entry]:
        """Of one kind of action."""
        words = [f'"{kind}"']
        async with self._database.read() as db:
            rows = await records.entries(db, campaign.id, revision + 1, containing=words)
        found = (journal.decode(row.body) for row in rows if undone_too or not row.undone)
        return [entry for entry in found if entry.kind == kind]

    def runs_after(self, campaign: Campaign, revision: int) -> AsyncIterator[list[EntryRow]]:
        return records.runs(self._database, campaign.id, revision + 1, last=campaign.row.revision)

    async def atlas(self, digest: str) -> Atlas:
        async with self._database.read() as db:
            stored = await boards.atlas(db, digest)
        return await asyncio.to_thread(msgspec.json.Decoder(Atlas).decode, stored)

    async def game_of(self, row: GameRow, lane: Lane = slow_lane.run) -> Game | None:
        if (packed := row.packed) is None or row.board is None:
            return None
        ruleset = discover()[row.ruleset]

        def read() -> tuple[Ledger, Any]:
            return load(ruleset, packing.unpack(packed))

        if packing.size_of(packed) > LARGE_DOCUMENT:
            ledger, state = self._spare.pop(packed, None) or await lane(read)
        else:
            ledger, state = read()
        board = self._boards.get(row.board) or await self._board(row.board, lane)
        table = table_of(board, ruleset.options.settle(row.options), ledger, ruleset.revision)
        return Game(ruleset, row.campaign, row.hidden_seed, table, ledger, state, row.computer_seed)

    def keep_spare(self, packed: bytes, read_back: tuple[Ledger, Any]) -> None:
        """A large game that was decoded only to check it. Whoever loads it next has it alone."""
        if packing.size_of(packed) > LARGE_DOCUMENT:
            self._spare[packed] = read_back

    async def _assemble(self, row: GameRow, seats: list[SeatRow]) -> Campaign:
        return Campaign(row, discover()[row.ruleset], seats, await self.game_of(row))

    async def _board(self, digest: str, lane: Lane) -> Board:
        async with self._database.read() as db:
            stored = await boards.atlas(db, digest)
        read = partial(msgspec.json.decode, stored, type=_WithoutShapes)
        atlas: _WithoutShapes = await lane(read) if len(stored) > LARGE_ATLAS else read()
        self._boards[digest] = atlas.board
        return atlas.board
