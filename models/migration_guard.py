"""What every migration must leave as it found it: the rows, the keys and the ids given out."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter

from sqlalchemy import Connection, func, inspect, select, table, text

from models.database import DatabaseError


@contextmanager
def guarded(connection: Connection) -> Iterator[None]:
    """Raises inside the caller's transaction, which is thereby rolled back."""
    rows, keys, ids = _rows(connection), _foreign_keys(connection), _last_ids(connection)
    yield
    left = _rows(connection)
    faults = [
        f"lose {number - left.get(name, 0)} of the {number} rows of {name}"
        for name, number in rows.items()
        if left.get(name, 0) < number
    ]
    faults += [f"drop the key from {a} to {b}" for a, b in sorted(keys - _foreign_keys(connection))]
    if connection.dialect.name == "sqlite":
        broken = {row[0] for row in connection.execute(text("PRAGMA foreign_key_check"))}
        faults += [f"break a key of {name}" for name in sorted(broken)]
        faults += [f"give out the ids of {n} again" for n in ids.keys() - _last_ids(connection)]
    if faults:
        raise DatabaseError(
            f"Upgrading the database would {', and '.join(faults)}. Nothing was changed. "
            "Go back to the release that you had, and report this."
        )
    # A rebuilt table counts on from its highest row.
    for name, last in filter(itemgetter(1), ids.items()):
        values = {"name": name, "last": last}
        connection.execute(
            text("DELETE FROM sqlite_sequence WHERE name = :name AND seq < :last"), values
        )
        connection.execute(
            text(
                "INSERT INTO sqlite_sequence SELECT :name, :last "
                "WHERE :name NOT IN (SELECT name FROM sqlite_sequence)"
            ),
            values,
        )


def _rows(connection: Connection) -> dict[str, int]:
    return {
        name: connection.execute(select(func.count()).select_from(table(name))).scalar_one()
        for name in inspect(connection).get_table_names()
    }


def _foreign_keys(connection: Connection) -> set[tuple[str, str]]:
    found = inspect(connection).get_multi_foreign_keys()
    return {(name, key["referred_table"]) for (_, name), keys in found.items() for key in keys}


def _last_ids(connection: Connection) -> dict[str, int]:
    """For each of SQLite's tables that never uses an id twice."""
    if connection.dialect.name != "sqlite":
        return {}
    counting = text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    last = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
    names = list(connection.scalars(counting))
    return {name: connection.scalar(last, {"name": name}) or 0 for name in names}
