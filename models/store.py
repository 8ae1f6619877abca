"""Reading and writing games. Every function works inside its caller's transaction."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict

import msgspec
from msgspec import Struct
from sqlalchemy import Select, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.documents import packing
from models.tables import games, journal, periods, seats, snapshots, threads
from rulesets.kernel.context import Level

COMPUTER = "the computer"
COMPUTERS: dict[Level, str] = {
    "easy": "the easy computer",
    "normal": COMPUTER,
    "hard": "the hard computer",
}
"""A computer's seat has one of these as its player. They are stored, so they never change."""
Role = Literal["mate", "applicant", "proxy", "nominee"]
"""An applicant waits for the team's consent to be a mate, and a nominee for a rival's as proxy."""


class ConflictError(Exception):
    """A game's row changed although it was locked."""


class Tenure(TypedDict):
    """A seat that a person held, and lost or gave up."""

    user: int
    seat: int
    ousted: bool
    """By a game master who plays."""


class Member(TypedDict):
    """Somebody who acts for a seat beside its holder, or in place of one who is not on Discord."""

    user: int
    name: str
    role: Role
    reminders: str


class GameRow(Struct):
    id: int
    campaign: str
    guild_id: int
    channel_id: int
    occupies: int | None
    master_id: int | None
    deputies: list[int]
    former_players: list[Tenure]
    ruleset: str
    options: dict[str, Any]
    hidden_seed: bytes
    retired_seeds: list[str]
    computer_seed: bytes | None
    board: str | None
    packed: bytes | None
    revision: int
    rewinds: int
    rules: int
    head: str
    due_at: datetime | None
    away_since: datetime | None
    faults: int
    last_post_id: int | None
    created_at: datetime
    name: str | None

    @property
    def document(self) -> str | None:
        return None if self.packed is None else packing.unpack(self.packed).decode()


class SeatRow(Struct):
    number: int
    user_id: int | None
    player: str
    name: str
    tag: str
    colour: int
    race: str
    reminders: str = "ping"
    members: list[Member] = []
    start: str = ""

    @property
    def is_computer(self) -> bool:
        """From the outset, rather than standing in for somebody."""
        return self.user_id is None and self.player in COMPUTERS.values()

    @property
    def level(self) -> Level:
        named = (level for level, player in COMPUTERS.items() if player == self.player)
        return next(named, "normal") if self.is_computer else "normal"

    @property
    def team(self) -> list[int]:
        mates = (mate["user"] for mate in self.with_role("mate"))
        return [self.user_id, *mates] if self.user_id else []

    @property
    def players(self) -> tuple[str, ...]:
        """The names of its team."""
        return self.player, *(mate["name"] for mate in self.with_role("mate"))

    @property
    def names(self) -> dict[int, str]:
        """Of everybody on Discord who has any part in it."""
        holder = {self.user_id: self.player} if self.user_id else {}
        return holder | {each["user"]: each["name"] for each in self.members}

    @property
    def off_discord(self) -> bool:
        return self.user_id is None and bool(self.members)

    def with_role(self, *roles: Role) -> list[Member]:
        return [each for each in self.members if each["role"] in roles]

    def reminders_of(self, user_id: int) -> str:
        theirs = (each["reminders"] for each in self.members if each["user"] == user_id)
        return next(theirs, self.reminders)


# Building a statement costs about as much as running it, so those of every move are built once.
_GAME = select(games).where(games.c.id == bindparam("game"))
_GAMES = select(games).where(games.c.id.in_(bindparam("games", expanding=True)))
_LOCKED_GAME = _GAME.with_for_update()
_SEATS = (
    select(*(seats.c[name] for name in SeatRow.__struct_fields__))
    .where(seats.c.game_id == bindparam("game"))
    .order_by(seats.c.number)
)
_SEATS_AND_MORE = _SEATS.add_columns(
    select(periods.c.seed)
    .where(periods.c.game_id == bindparam("game"), periods.c.number == bindparam("period"))
    .scalar_subquery(),
    select(journal.c.body)
    .where(journal.c.game_id == bindparam("game"), journal.c.trigger == bindparam("trigger"))
    .scalar_subquery(),
)
_CHANGE_GAME = update(games).where(
    games.c.id == bindparam("game"), games.c.revision == bindparam("as_read")
)
_ADD_PERIOD = insert(periods)
_UNLOCKED = ("away_since", "due_at", "faults", "last_post_id")
"""What the scheduler and the courier change without the referee."""
_SINCE = select(games.c.head, *(games.c[name] for name in _UNLOCKED)).where(
    games.c.id == bindparam("game")
)
_GAMES_IN = [
    select(games).where(here).order_by(games.c.occupies.is_(None), games.c.id.desc()).limit(1)
    for here in (
        games.c.channel_id == bindparam("channel"),
        games.c.id.in_(
            select(threads.c.game_id).where(threads.c.channel_id == bindparam("channel"))
        ),
    )
]


async def _games(db: AsyncConnection, query: Select[Any], **values: Any) -> list[GameRow]:
    return [GameRow(**row) for row in (await db.execute(query, values)).mappings()]


async def game(db: AsyncConnection, game_id: int, *, lock: bool = False) -> GameRow | None:
    return next(iter(await _games(db, _LOCKED_GAME if lock else _GAME, game=game_id)), None)


async def these_games(db: AsyncConnection, game_ids: Sequence[int]) -> list[GameRow]:
    return await _games(db, _GAMES, games=game_ids) if game_ids else []


async def game_in(db: AsyncConnection, guild_id: int, channel_id: int) -> GameRow | None:
    """The game in play in a channel or in one of its side threads, or else its last one."""
    for query in _GAMES_IN:
        for row in await _games(db, query, channel=channel_id):
            if row.guild_id == guild_id:
                return row
    return None


async def games_of(db: AsyncConnection, guild_id: int, most: int) -> list[GameRow]:
    """A server's games, those in play first and then the newest."""
    query = select(games).where(games.c.guild_id == guild_id)
    return await _games(
        db, query.order_by(games.c.occupies.is_(None), games.c.id.desc()).limit(most)
    )


async def rulesets_in_play(db: AsyncConnection, guild_id: int | None) -> dict[int, set[str]]:
    """By server, for one or for all."""
    query = select(games.c.guild_id, games.c.ruleset).where(games.c.occupies.is_not(None))
    if guild_id is not None:
        query = query.where(games.c.guild_id == guild_id)
    found: dict[int, set[str]] = {}
    for guild, ruleset in await db.execute(query.distinct()):
        found.setdefault(guild, set()).add(ruleset)
    return found


async def channels_in_play(db: AsyncConnection, guild_id: int) -> dict[int, int]:
    """The channel of each of a server's games that is not over."""
    query = select(games.c.id, games.c.channel_id).where(games.c.occupies.is_not(None))
    return dict((await db.execute(query.where(games.c.guild_id == guild_id))).all())


async def add_game(db: AsyncConnection, **values: Any) -> int:
    counters = {"revision": 0, "rewinds": 0, "faults": 0}
    added = await db.execute(insert(games).returning(games.c.id), counters | values)
    return int(added.scalar_one())


async def change_game(db: AsyncConnection, row: GameRow, **values: Any) -> None:
    """Update a game that is still at the revision that was read, and `row` with it."""
    if "document" in values:
        values["packed"] = packing.pack(values.pop("document").encode())
    changed = await db.execute(_CHANGE_GAME, values | {"game": row.id, "as_read": row.revision})
    if changed.rowcount != 1:
        raise ConflictError(f"Game {row.id} is no longer at revision {row.revision}.")
    for name, value in values.items():
        setattr(row, name, value)


async def catch_up(db: AsyncConnection, row: GameRow) -> None:
    """Bring `row` up to date after a time without the write lock, in which no move may be made."""
    head, *values = (await db.execute(_SINCE, {"game": row.id})).first() or [None]
    if head != row.head:
        raise ConflictError(f"Game {row.id} is no longer at revision {row.revision}.")
    for name, value in zip(_UNLOCKED, values, strict=True):
        setattr(row, name, value)


async def seats_of(db: AsyncConnection, game_id: int) -> list[SeatRow]:
    return [SeatRow(*row) for row in await db.execute(_SEATS, {"game": game_id})]


async def for_move(
    db: AsyncConnection, game_id: int, period: int, trigger: str | None
) -> tuple[list[SeatRow], bytes | None, str | None]:
    """In one trip: the seats, a period's seed, and any entry that the trigger has made before."""
    values = {"game": game_id, "period": period, "trigger": trigger}
    rows = (await db.execute(_SEATS_AND_MORE, values)).all()
    seed, entry = rows[0][-2:] if rows else (None, None)
    return [SeatRow(*row[:-2]) for row in rows], seed, entry


async def set_seats(db: AsyncConnection, game_id: int, rows: Sequence[SeatRow]) -> None:
    await db.execute(delete(seats).where(seats.c.game_id == game_id))
    if rows:
        values = [msgspec.structs.asdict(row) | {"game_id": game_id} for row in rows]
        await db.execute(insert(seats), values)


async def seed_of(db: AsyncConnection, game_id: int, period: int) -> bytes:
    query = select(periods.c.seed).where(periods.c.game_id == game_id, periods.c.number == period)
    return bytes((await db.execute(query)).scalar_one())


async def seeds_of(db: AsyncConnection, game_id: int) -> dict[int, bytes]:
    query = select(periods.c.number, periods.c.seed).where(periods.c.game_id == game_id)
    return dict((await db.execute(query.order_by(periods.c.number))).all())


async def add_period(db: AsyncConnection, game_id: int, period: int, seed: bytes) -> None:
    await db.execute(_ADD_PERIOD, {"game_id": game_id, "number": period, "seed": seed})


async def add_periods(db: AsyncConnection, game_id: int, seeds: Mapping[int, bytes]) -> None:
    rows = [{"game_id": game_id, "number": period, "seed": seed} for period, seed in seeds.items()]
    await db.execute(_ADD_PERIOD, rows)


async def replace_seed(db: AsyncConnection, game_id: int, period: int, seed: bytes) -> None:
    its_own = (periods.c.game_id == game_id) & (periods.c.number == period)
    await db.execute(update(periods).where(its_own), {"seed": seed})


async def unfinished_games(db: AsyncConnection) -> list[int]:
    return list(await db.scalars(select(games.c.id).where(games.c.occupies.is_not(None))))


async def day_ends(db: AsyncConnection, game_id: int) -> dict[int, int]:
    """The revision of each day's last snapshot, bar those undone. Day 0 is the start."""
    query = (
        select(snapshots.c.day, func.max(snapshots.c.revision))
        .where(snapshots.c.game_id == game_id, ~snapshots.c.undone)
        .group_by(snapshots.c.day)
        .order_by(snapshots.c.day)
    )
    return dict((await db.execute(query)).all())


async def thread_of(db: AsyncConnection, game_id: int, key: str) -> int | None:
    query = select(threads.c.channel_id).where(threads.c.game_id == game_id, threads.c.key == key)
    channel_id: int | None = await db.scalar(query)
    return channel_id


async def set_thread(db: AsyncConnection, game_id: int, key: str, channel_id: int) -> None:
    await db.execute(delete(threads).where(threads.c.game_id == game_id, threads.c.key == key))
    await db.execute(insert(threads), {"game_id": game_id, "key": key, "channel_id": channel_id})
