"""The schema. No game has tables of its own: its rule state is one document in `games`.

Text has no length, which PostgreSQL would enforce and SQLite not, so any row can move between them.
Documents come last, since SQLite reads through a long value to reach the columns after it.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Moment(TypeDecorator[datetime]):
    """An aware time, stored in UTC, since SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _game_id(*, primary_key: bool = True) -> Column[int]:
    return Column(
        "game_id",
        Integer,
        ForeignKey("games.id", ondelete="CASCADE"),
        primary_key=primary_key,
        nullable=False,
        index=not primary_key,
    )


def _board(*, nullable: bool = True) -> Column[str]:
    """Indexed, or deleting a board would read the whole table to see that nothing uses it."""
    return Column("board", Text, ForeignKey("boards.digest"), nullable=nullable, index=True)


boards = Table(
    "boards",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("atlas", LargeBinary, nullable=False),
    Column("bake", LargeBinary),  # A cache: it can always be made again from the atlas.
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("ruleset", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("owner_id", BigInteger),
    Column("options", JSON, nullable=False),
)

own_maps = Table(
    "own_maps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("owner_id", BigInteger),
    Column("editor_id", BigInteger),  # Whoever last changed it.
    Column("name", Text, nullable=False),
    Column("kept", Boolean, nullable=False),  # Until then it is a draft, seen by its owner alone.
    Column("summary", Text, nullable=False),
    Column("document", LargeBinary, nullable=False),
    Column("previous", LargeBinary),  # The document before the last change.
    Column("revision", Integer, nullable=False),
    Column("changed_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("occupies", BigInteger, unique=True),  # Its channel, until the game is over.
    Column("master_id", BigInteger),
    Column("deputies", JSON, nullable=False, default=list),  # Users who share the master's role.
    Column("former_players", JSON, nullable=False, server_default="[]"),  # See `store.Tenure`.
    Column("ruleset", Text, nullable=False),
    Column("options", JSON, nullable=False),  # Those chosen; from the start on, all of them.
    Column("hidden_seed", LargeBinary, nullable=False),
    Column("retired_seeds", JSON, nullable=False, server_default="[]"),  # Hidden ones, in hex.
    Column("computer_seed", LargeBinary),  # Stands in once an export has given the other away.
    _board(),  # Before the start, an imported map.
    Column("revision", Integer, nullable=False),
    Column("rewinds", Integer, nullable=False),
    Column("rules", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("due_at", Moment, index=True),
    Column("faults", Integer, nullable=False),
    Column("last_post_id", BigInteger),
    Column("created_at", Moment, nullable=False),
    Column("away_since", Moment),  # The start of an outage that has yet to be made up for.
    Column("name", Text),
    Column("packed", LargeBinary),  # Its document: see `packing`. None until the game starts.
    # Ids are in buttons, so that of a deleted game must never be given out again.
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    _game_id(),
    Column("number", Integer, primary_key=True),
    Column("user_id", BigInteger),  # Kept while the computer stands in, so that they can return.
    Column("player", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("tag", Text, nullable=False),
    Column("colour", Integer, nullable=False),
    Column("race", Text, nullable=False),
    Column("reminders", Text, nullable=False),
    Column("members", JSON, nullable=False, server_default="[]"),  # See `store.Member`.
    Column("start", Text, nullable=False, server_default=""),  # The place that it asked for.
)

starting_sheets = Table(
    "starting_sheets",
    metadata,
    _game_id(),
    Column("document", Text, nullable=False),
)

periods = Table(
    "periods",
    metadata,
    _game_id(),
    Column("number", Integer, primary_key=True),
    Column("seed", LargeBinary, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    _game_id(),
    Column("seq", Integer, primary_key=True),
    Column("day", Integer, nullable=False),
    _board(),
    Column("trigger", Text, nullable=False),
    Column("closes", Text),  # The deadline that it fired, with the count of rewinds.
    Column("body", Text, nullable=False),
    Column("head", Text, nullable=False),
    UniqueConstraint("game_id", "trigger"),
    UniqueConstraint("game_id", "closes"),
)

undoings = Table(
    "undoings",
    metadata,
    _game_id(),
    Column("last", Integer, primary_key=True),
    Column("first", Integer, nullable=False),  # A rewind undid the entries from here to the last.
)

snapshots = Table(
    "snapshots",
    metadata,
    _game_id(),
    Column("revision", Integer, primary_key=True),
    Column("day", Integer, nullable=False),  # The day in which it was taken; 0 at the start.
    _board(nullable=False),
    Column("undone", Boolean, nullable=False, default=False),  # By a rewind.
    Column("base", Integer),  # Once thinned out, the revision that it holds its changes from.
    Column("packed", LargeBinary, nullable=False),
    Index(None, "base", "game_id"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    _game_id(primary_key=False),
    Column("nonce", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("first_tried_at", Moment),
    Column("send_at", Moment, index=True),  # None while the channel refuses the bot.
    sqlite_autoincrement=True,
)

power_uses = Table(
    "power_uses",
    metadata,
    _game_id(),
    Column("number", Integer, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),  # Where the game was.
    Column("reported", Boolean, nullable=False),  # By a dispatch.
    Column("line", Text, nullable=False),
)

threads = Table(
    "threads",
    metadata,
    _game_id(),
    Column("key", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
)

command_syncs = Table(
    "command_syncs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),  # 0 is every server.
    Column("digest", Text, nullable=False),
)

removals = Table(
    "removals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("noticed_at", Moment, nullable=False),  # When the bot was found to be gone from it.
)

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", Moment, nullable=False),
)
