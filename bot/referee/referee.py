"""The referee: every change to a game is made here, under that game's lock."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import Campaign
from bot.clock import Clock
from bot.referee.aside import Aside
from bot.referee.games import GONE, Games
from bot.referee.transaction import Entropy, GameTransaction
from models import agenda, boards, records, store
from models.database import Database, take_turns
from models.store import GameRow
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.events import Event
from rulesets.kernel.forms import Action
from rulesets.kernel.journal import journal
from rulesets.kernel.prompts import Summary
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count

CACHED_SUMMARIES = 100
Columns = Callable[[Entropy], dict[str, Any]]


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


def unpredictable(purpose: str) -> bytes:
    return secrets.token_bytes(32)


class Referee:
    def __init__(
        self,
        database: Database,
        games: Games,
        clock: Clock,
        entropy: Entropy,
        *,
        games_per_server: int | None = None,
        on_due: Callable[[datetime], None] = lambda due_at: None,
        on_post: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_due` and `on_post` hear of each commit that leaves a step or a post waiting."""
        self.games = games
        """For a look before taking the lock."""
        self.database = database
        self._clock = clock
        self._entropy = entropy
        self._games_per_server = games_per_server
        self._on_due = on_due
        self._on_post = on_post
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._summaries = LRUCache[str, Summary](CACHED_SUMMARIES)

    @asynccontextmanager
    async def create(
        self, guild_id: int, atlases: Iterable[bytes], columns: Columns
    ) -> AsyncIterator[GameTransaction]:
        """The transaction that adds a game with these columns, and the boards that it uses."""
        async with self.database.write() as db:
            await self._check_room(db, guild_id)
            for atlas in atlases:
                await boards.keep(db, atlas)
            game_id = await store.add_game(
                db, guild_id=guild_id, created_at=self._clock(), **columns(self._entropy)
            )
            yield (transaction := await self._open(db, await store.game(db, game_id), None))
        self._notify(transaction)

    @asynccontextmanager
    async def staged(self, columns: Columns) -> AsyncIterator[int]:
        """A game that nobody can reach, to be filled and unveiled, or else to be erased again."""
        async with self.database.write() as db:
            values = columns(self._entropy) | records.HIDDEN
            game_id = await store.add_game(db, created_at=self._clock(), **values)
        try:
            yield game_id
        except Exception:
            await records.sweep(self.database, game_id)
            raise

    @asynccontextmanager
    async def unveil(
        self, game_id: int, guild_id: int, columns: Columns
    ) -> AsyncIterator[GameTransaction]:
        """The transaction that brings a staged game into a server."""
        async with self._writing(game_id) as db:
            if not (row := await store.game(db, game_id, lock=True)):
                raise Refusal(GONE)
            values = columns(self._entropy) | {"guild_id": guild_id}
            await self._check_room(db, guild_id)
            await store.change_game(db, row, **values)
            yield (transaction := await self._open(db, row, None))
        self._notify(transaction)

    @asynccontextmanager
    async def transaction(
        self, game_id: int, trigger: str | None = None
    ) -> AsyncIterator[GameTransaction]:
        """Lock and load a game. All that is done inside is committed together, or not at all."""
        async with self._writing(game_id) as db:
            transaction = await self._open(db, await store.game(db, game_id, lock=True), trigger)
            yield transaction
        self._notify(transaction)

    @asynccontextmanager
    async def transaction_if_due(self, game_id: int) -> AsyncIterator[GameTransaction | None]:
        """The same, or None if another process has the game, or it is not due."""
        async with self._writing(game_id) as db:
            row = await agenda.claim(db, game_id, self._clock())
            transaction = await self._open(db, row, None) if row else None
            yield transaction
        if transaction:
            self._notify(transaction)

    @asynccontextmanager
    async def _writing(self, game_id: int) -> AsyncIterator[AsyncConnection]:
        """SQLite has no row locks, so this one keeps a game while its transaction steps aside."""
        lock = self._locks.setdefault(game_id, asyncio.Lock()) if self.database.file else None
        async with lock or nullcontext(), self.database.write() as db:
            yield db

    async def _open(
        self, db: AsyncConnection, row: GameRow | None, trigger: str | None
    ) -> GameTransaction:
        if row is None:
            raise Refusal(GONE)
        aside = Aside(self.database, db, row)
        game = await self.games.game_of(row, aside.run)
        period = game.ledger.period if game else 0
        seats, seed, body = await store.for_move(db, row.id, period, trigger)
        campaign = Campaign(row, discover()[row.ruleset], seats, game)
        seeds, repeated = {period: seed} if seed else {}, journal.decode(body) if body else None
        return GameTransaction(
            db, aside, campaign, self._clock(), self._entropy, seeds, repeated, self._summaries
        )

    def _notify(self, transaction: GameTransaction) -> None:
        if due_at := transaction.campaign.row.due_at:
            self._on_due(due_at)
        if transaction.read_back:
            self.games.keep_spare(*transaction.read_back)
        if transaction.posted:
            self._on_post()

    async def act(self, game_id: int, trigger: str, decide: Callable[[Campaign], Order]) -> Ruling:
        """Play what `decide` makes of the locked game. A repeated trigger gets its first ruling."""
        async with self.transaction(game_id, trigger) as transaction:
            if entry := transaction.repeated:
                return Ruling(transaction.campaign, entry.actor, entry)
            order = await transaction.work(partial(decide, transaction.campaign))
            entry = await transaction.play(
                order.actor, order.action, trigger, holds=order.holds, byline=order.byline
            )
        return Ruling(transaction.campaign, order.actor, entry)

    async def _check_room(self, db: AsyncConnection, guild_id: int) -> None:
        await take_turns(db, guild_id)
        most = self._games_per_server
        if most and len(await store.channels_in_play(db, guild_id)) >= most:
            raise Refusal(
                f"A server can have {count(most, 'game')} going at once, and this one is full. "
                f"{code('/game list')} shows them, and {code('/gm end')} ends one."
            )
