"""Connecting to PostgreSQL with a URL as a hosting service hands it out, pooler or not."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Dialect, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

CONNECT_TIMEOUT = 10
_FOR_SQLALCHEMY = {"host", "port", "user", "password", "database", "prepared_statement_cache_size"}
_FOR_OTHER_DRIVERS = {
    "channel_binding",
    "connection_limit",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "pgbouncer",
    "pool_timeout",
    "sslcompression",
    "sslsni",
    "supa",
    "tcp_user_timeout",
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_UNPREPARED = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def engine(url: URL, isolation: str, connections: int) -> AsyncEngine:
    """A ValueError names a parameter of the URL that will not do."""
    made = create_async_engine(
        url.difference_update_query(url.query.keys() - _FOR_SQLALCHEMY),
        isolation_level=isolation,
        pool_size=connections,
        max_overflow=0,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args=_driver_arguments(url),
    )
    _allow_for_a_pooler(made)
    return made


def _driver_arguments(url: URL) -> dict[str, Any]:
    """asyncpg understands most of libpq's parameters, but only inside a URL of its own."""
    given = {"application_name": "margrave"} | {
        name: values[-1]
        for name, values in url.normalized_query.items()
        if name not in _FOR_SQLALCHEMY | _FOR_OTHER_DRIVERS
    }
    seconds = given.pop("connect_timeout", str(CONNECT_TIMEOUT))
    if not seconds.isdecimal():
        raise ValueError("connect_timeout must be a whole number of seconds")
    arguments: dict[str, Any] = {"timeout": int(seconds) or None}
    if mode := given.pop("ssl", None):
        given.setdefault("sslmode", {"true": "require", "false": "disable"}.get(mode, mode))
    if given.get("sslrootcert") == "system":
        del given["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    for name in given.keys() & _FILES:
        given[name] = str(Path(given[name]).expanduser())
        if not Path(given[name]).is_file():
            raise ValueError(f"{name} names {given[name]}, and there is no such file")
    return arguments | {"dsn": f"postgresql://?{urlencode(given)}"}


def _allow_for_a_pooler(made: AsyncEngine) -> None:
    """Behind PgBouncer the next transaction may get a server without our prepared statements."""
    direct = False

    @event.listens_for(made.sync_engine, "do_connect")
    def connect(dialect: Dialect, _: object, args: list[Any], options: dict[str, Any]) -> Any:
        nonlocal direct
        if not direct:
            connection: Any = dialect.connect(*args, **options | _UNPREPARED)
            if connection.run_async(_is_pooled):
                return connection
            connection.close()
            direct = True
        return None  # The usual connection is then made.


async def _is_pooled(connection: Any) -> bool:
    """A pooler greets its clients with a process id of its own making."""
    async with connection.transaction():
        server: int = await connection.fetchval("SELECT pg_backend_pid()")
    return bool(server != connection.get_server_pid())
