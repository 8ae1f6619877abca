"""Bringing a database to the current schema, after a backup."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from models.database import Database, DatabaseError


async def upgrade(database: Database) -> None:
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        async with database.write() as connection:
            await connection.run_sync(_upgrade, database.file)
    except (OSError, DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise DatabaseError(f"Cannot open {database.file or database.url}: {cause}") from error


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _upgrade(connection: Connection, file: Path | None) -> None:
    config = alembic_config()
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise DatabaseError(
            f"The database was written by a newer Margrave (schema {current}). "
            "Upgrade Margrave, or restore a backup."
        )
    if current and file:
        _copy(file, file.with_name(f"{file.name}.schema-{current}.bak"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
