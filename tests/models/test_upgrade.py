import gzip
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from models import upgrade as upgrading
from models.database import Database, DatabaseError
from models.tables import metadata
from models.upgrade import upgrade
from tests.releases.record import HERE as RELEASES
from tests.support.postgres import on_both

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.execute("UPDATE games SET faults = 7")
"""


@on_both
async def test_the_migrations_build_exactly_the_tables(host):
    async with host.database.read() as db:
        drift = await db.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert drift == []


def test_every_foreign_key_has_an_index_so_that_no_deletion_reads_a_whole_table():
    for table in metadata.tables.values():
        leading = {index.columns[0] for index in (table.primary_key, *table.indexes)}
        assert {key.parent for key in table.foreign_keys} <= leading, table.name


async def test_a_file_is_backed_up_before_it_is_migrated(host, tmp_path, monkeypatch):
    await host.begin("hills")
    async with host.database.read() as db:
        head = await db.scalar(text("SELECT version_num FROM alembic_version"))
    later = shutil.copytree(str(files("migrations")), tmp_path / "later")
    (later / "versions/next.py").write_text(NEXT_MIGRATION.format(head=head))
    monkeypatch.setattr(upgrading, "files", lambda _: later)
    await upgrade(host.database)
    for name, faults in (("margrave.db", 7), (f"margrave.db.schema-{head}.bak", 0)):
        with closing(sqlite3.connect(tmp_path / name)) as copy:
            assert copy.execute("SELECT faults FROM games").fetchall() == [(faults,)]

    monkeypatch.undo()
    with pytest.raises(DatabaseError, match="newer Margrave"):
        await upgrade(host.database)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("My notes. " * 100)
    database = Database(f"sqlite:///{tmp_path / 'notes.db'}")
    with pytest.raises(DatabaseError, match=r"notes\.db: file is not a database"):
        await upgrade(database)
    await database.close()
    assert (tmp_path / "notes.db").read_text() == "My notes. " * 100


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("games.db", "not a URL"),
        ("mysql://x/y", "mysql"),
        ("sqlite://", "names no file"),
        ("postgresql://me:p@ss@localhost/games", "as %40"),
    ],
)
def test_a_url_that_will_not_do_says_why(url, cause):
    with pytest.raises(DatabaseError, match=cause):
        Database(url)


REBUILD = """
    with op.batch_alter_table("games", recreate="always", table_kwargs={%s}) as games:
        games.add_column(sa.Column("motto", sa.Text()))
"""
SAFE_REBUILD = REBUILD % "'sqlite_autoincrement': True"


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return {name: sorted(db.execute(f"SELECT * FROM {name}"), key=repr) for name in names}


@pytest.fixture
async def migrate(host, tmp_path, monkeypatch):
    """Start up with one more migration, on a database with a game and a deleted later one."""
    await host.begin("hills")
    gone = await host.begin("hills", channel=2)
    async with host.database.write() as db:
        await db.execute(text(f"DELETE FROM games WHERE id = {gone}"))
        head = await db.scalar(text("SELECT version_num FROM alembic_version"))

    async def run(body):
        later = shutil.copytree(str(files("migrations")), tmp_path / "later")
        script = NEXT_MIGRATION.format(head=head) + body
        (later / "versions/next.py").write_text(f"import sqlalchemy as sa\n{script}")
        monkeypatch.setattr(upgrading, "files", lambda _: later)
        await upgrade(host.database)

    return run


async def test_rebuilding_games_keeps_every_row_key_and_spent_id(host, migrate, tmp_path):
    before = contents(tmp_path / "margrave.db")
    await migrate(SAFE_REBUILD)
    after = contents(tmp_path / "margrave.db")
    assert len(after["games"][0]) == len(before["games"][0]) + 1
    for name in ("seats", "journal", "periods", "snapshots", "outbox", "sqlite_sequence"):
        assert after[name] == before[name] != []
    async with host.database.write() as db:
        await db.execute(text("DELETE FROM games"))
    assert contents(tmp_path / "margrave.db")["journal"] == []


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("    op.execute('DELETE FROM seats WHERE number = 2')", "lose 1 of the 2 rows of seats"),
        ("    op.drop_table('snapshots')", "rows of snapshots"),
        ("    op.execute('UPDATE games SET id = 99')", "break a key of journal"),
        (REBUILD % "", "give out the ids of games again"),
    ],
)
async def test_a_migration_that_does_harm_is_rolled_back(migrate, tmp_path, body, fault):
    before = contents(tmp_path / "margrave.db")
    with pytest.raises(DatabaseError, match=fault):
        await migrate(body)
    assert contents(tmp_path / "margrave.db") == before


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_so_is_one_on_postgresql(host, migrate):
    with pytest.raises(DatabaseError, match="lose 2 of the 2 rows of seats"):
        await migrate("    op.execute('DELETE FROM games')")
    assert len((await host.games.get(1)).seats) == 2


async def test_the_first_schemas_rows_come_through_the_real_rebuild(tmp_path):
    file = tmp_path / "old.db"
    file.write_bytes(gzip.decompress((RELEASES / "e600a8d/margrave.db.gz").read_bytes()))
    before = contents(file)
    await upgrade(Database(f"sqlite:///{file}"))
    after = contents(file)
    for name, added in (("games", 4), ("snapshots", 1)):
        rows = [(*row[: -1 - added], row[-1] and row[-1].decode()) for row in after.pop(name)]
        assert rows == before.pop(name)
    assert [row[:-2] for row in after.pop("seats")] == before.pop("seats")
    journal = before.pop("journal")
    assert after.pop("journal") == sorted((row[:3] + row[4:] for row in journal), key=repr)
    undone = {(game, n) for game, last, first in after["undoings"] for n in range(first, last + 1)}
    assert undone == {row[:2] for row in journal if row[3]} != set()
    del before["alembic_version"]
    assert {name: after[name] for name in before} == before
