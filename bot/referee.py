"""The referee: every change to a game is made here, under that game's lock."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

import discord
import msgspec
from cachetools import LRUCache
from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import Campaign
from bot.sitting import Entropy, Sitting
from maps.atlas import Atlas
from models import agenda, boards, store
from models.database import Database
from models.store import GameRow
from rulesets.kernel import journal
from rulesets.kernel.board import Board
from rulesets.kernel.context import Table
from rulesets.kernel.discovery import discover
from rulesets.kernel.events import Event
from rulesets.kernel.forms import Action
from rulesets.kernel.game import Game, load
from rulesets.kernel.refusal import Refusal

Clock = Callable[[], datetime]
CACHED_PLACES = 50_000
GONE = "That game no longer exists."


class Order(Struct, frozen=True):
    actor: int
    action: Action
    holds: tuple[int, ...] = ()
    byline: str = ""


@dataclass(frozen=True)
class Ruling:
    """A move that has been committed."""

    campaign: Campaign
    actor: int
    entry: journal.Entry

    @property
    def events(self) -> list[Event]:
        return self.entry.events


def _unpredictable(purpose: str) -> bytes:
    return secrets.token_bytes(32)


class Referee:
    def __init__(
        self,
        database: Database,
        clock: Clock = discord.utils.utcnow,
        entropy: Entropy = _unpredictable,
    ) -> None:
        self.database = database
        self.clock = clock
        self.entropy = entropy
        self.games_per_server: int | None = None
        self.on_due: Callable[[datetime], None] = lambda due_at: None
        self.on_post: Callable[[], None] = lambda: None
        self._boards = LRUCache[str, Board](CACHED_PLACES, lambda board: len(board.places) + 1)

    @asynccontextmanager
    async def sit(self, game_id: int, trigger: str | None = None) -> AsyncIterator[Sitting]:
        """Lock and load a game. All that is done inside is committed together, or not at all."""
        async with self.database.write() as db:
            sitting = await self._open(db, await store.game(db, game_id, lock=True), trigger)
            yield sitting
        self._rise(sitting)

    @asynccontextmanager
    async def sit_if_due(self, game_id: int) -> AsyncIterator[Sitting | None]:
        """The same without waiting: None if the game is locked by another, or is not due."""
        async with self.database.write() as db:
            row = await agenda.claim(db, game_id, self.clock())
            sitting = await self._open(db, row, None) if row else None
            yield sitting
        if sitting:
            self._rise(sitting)

    async def _open(self, db: AsyncConnection, row: GameRow | None, trigger: str | None) -> Sitting:
        if row is None:
            raise Refusal(GONE)
        game = await self._game(db, row)
        period = game.ledger.period if game else 0
        seats, seed, body = await store.for_move(db, row.id, period, trigger)
        campaign = Campaign(row, discover()[row.ruleset], seats, game)
        seeds, repeated = {period: seed} if seed else {}, journal.decode(body) if body else None
        return Sitting(db, campaign, self.clock(), self.entropy, seeds, repeated)

    def _rise(self, sitting: Sitting) -> None:
        if due_at := sitting.campaign.row.due_at:
            self.on_due(due_at)
        if sitting.posted:
            self.on_post()

    async def act(self, game_id: int, trigger: str, decide: Callable[[Campaign], Order]) -> Ruling:
        """Play what `decide` makes of the locked game. A repeated trigger gets its first ruling."""
        async with self.sit(game_id, trigger) as sitting:
            if entry := sitting.repeated:
                return Ruling(sitting.campaign, entry.actor, entry)
            order = decide(sitting.campaign)
            entry = await sitting.play(
                order.actor, order.action, trigger, holds=order.holds, byline=order.byline
            )
        return Ruling(sitting.campaign, order.actor, entry)

    async def get(self, game_id: int) -> Campaign:
        async with self.database.read() as db:
            return await self.assemble(db, await store.game(db, game_id))

    async def find(self, guild_id: int, channel_id: int) -> Campaign | None:
        async with self.database.read() as db:
            row = await store.game_in(db, guild_id, channel_id)
            return await self.assemble(db, row) if row else None

    async def listed(self, guild_id: int, most: int) -> list[Campaign]:
        async with self.database.read() as db:
            return [
                await self.assemble(db, row) for row in await store.games_of(db, guild_id, most)
            ]

    async def as_of(self, campaign: Campaign, revision: int) -> Campaign:
        """A game as it stood at one of its dawns."""
        return await self.dawn_of(campaign.row, revision)

    async def dawn_of(self, row: GameRow, revision: int) -> Campaign:
        async with self.database.read() as db:
            then = await store.snapshot(db, row.id, revision)
            past = {"revision": revision, "board": then.board, "document": then.document}
            return await self.assemble(db, msgspec.structs.replace(row, **past))

    async def assemble(self, db: AsyncConnection, row: GameRow | None) -> Campaign:
        if row is None:
            raise Refusal(GONE)
        seats = await store.seats_of(db, row.id)
        return Campaign(row, discover()[row.ruleset], seats, await self._game(db, row))

    async def _game(self, db: AsyncConnection, row: GameRow) -> Game | None:
        if row.document is None or row.board is None:
            return None
        ruleset = discover()[row.ruleset]
        ledger, state = load(ruleset, row.document)
        board = self._boards.get(row.board)
        if board is None:
            board = msgspec.json.decode(await boards.atlas(db, row.board), type=Atlas).board
            self._boards[row.board] = board
        seats = tuple(range(1, ledger.seats + 1))
        table = Table(board, ruleset.options.settle(row.options), seats)
        return Game(ruleset, row.campaign, row.hidden_seed, table, ledger, state, row.computer_seed)
