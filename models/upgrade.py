"""Bringing a database to the current schema, after a backup."""

import sqlite3
from contextlib import closing
from functools import cache
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import Database, DatabaseError, take_turns
from models.migration_guard import guarded

_MIGRATING = 0


async def upgrade(database: Database) -> None:
    # With foreign keys on, SQLite's rebuild of a table would delete every row that points at it.
    migrating = Database(database.url, foreign_keys=False)
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        async with migrating.write() as connection:
            await take_turns(connection, _MIGRATING)
            await connection.run_sync(_upgrade, database.file)
    except (OSError, DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise DatabaseError(f"Cannot open {database.name}: {cause}") from error
    finally:
        await migrating.close()


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


async def is_current(db: AsyncConnection) -> bool | None:
    """Whether there is nothing to migrate; None if Margrave has never used this database."""
    schema = await db.run_sync(_schema_of)
    return schema == _latest() if schema else None


def copy_file(source: Path, target: Path) -> None:
    """SQLite's own copy, which is whole even while another process writes."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def _scripts() -> ScriptDirectory:
    return _scripts_in(str(files("migrations")))


@cache
def _scripts_in(folder: str) -> ScriptDirectory:
    return ScriptDirectory(folder)


def _latest() -> str | None:
    return _scripts().get_current_head()


def _schema_of(connection: Connection) -> str | None:
    schema = MigrationContext.configure(connection).get_current_revision()
    if schema and schema not in {script.revision for script in _scripts().walk_revisions()}:
        raise DatabaseError(
            f"The database was written by a newer Margrave (schema {schema}). "
            "Upgrade Margrave, or restore a backup."
        )
    return schema


def _upgrade(connection: Connection, file: Path | None) -> None:
    schema = _schema_of(connection)
    if schema == _latest():
        return
    if schema and file:
        copy_file(file, file.with_name(f"{file.name}.schema-{schema}.bak"))
    config = alembic_config()
    config.attributes["connection"] = connection
    with guarded(connection):
        command.upgrade(config, "head")
