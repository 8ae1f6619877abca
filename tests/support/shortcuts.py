"""Work that comes out the same in every test, done for real once in each process."""

import asyncio
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from sqlalchemy import Engine, event

from maps import boards, render
from maps.drawing import lettering
from models.database import Database
from models.upgrade import upgrade


def _remembered(work, key):
    results = {}

    def recall(*arguments, **named):
        asked = key(*arguments, **named)
        if asked not in results:
            results[asked] = work(*arguments, **named)
        return results[asked]

    return recall


build = _remembered(boards.build, lambda plan, seed: (msgspec.json.encode(plan), seed))
bake = _remembered(render.bake, lambda atlas: (msgspec.json.encode(atlas), lettering.extra_font()))
_dump = render.Bake.dump


def dump(baked):
    kept = vars(baked)
    if "dumped" not in kept:
        kept["dumped"] = _dump(baked)
    return kept["dumped"]


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        file = Path(folder, "empty.db")
        asyncio.run(upgrade(Database(f"sqlite:///{file}")))
        return file.read_bytes()


async def migrated(database):
    """A new SQLite file is a copy of one that went through the migrations."""
    if database.file and not database.file.exists():
        database.file.write_bytes(await asyncio.to_thread(_empty_database))
    else:
        await upgrade(database)


class _Statements(dict):
    """Compiled statements, whose keys begin with a dialect that is new with every engine."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


def share_compiled_statements():
    statements = _Statements()

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=statements)
