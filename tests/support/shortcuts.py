"""Work that comes out the same in every test, done for real only once."""

import asyncio
import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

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
_bake, _dump, _load = render.bake, render.Bake.dump, render.load_bake


def baker(folder):
    """Workers pass each other their bakes through a folder that is new with every run."""

    def digest(atlas):
        return sha256(msgspec.json.encode((atlas, lettering.extra_font()))).hexdigest()

    def bake(atlas):
        file = folder / digest(atlas)
        if file.exists():
            return _load(file.read_bytes())
        baked = _bake(atlas)
        with NamedTemporaryFile(dir=folder, delete=False) as whole:
            whole.write(dump(baked))
        Path(whole.name).replace(file)
        return baked

    return _remembered(bake, digest)


def dump(baked):
    kept = vars(baked)
    if "dumped" not in kept:
        kept["dumped"] = _dump(baked)
    return kept["dumped"]


@cache
def _upgraded(packed):
    with TemporaryDirectory() as folder:
        file = Path(folder, "template.db")
        file.write_bytes(gzip.decompress(packed.read_bytes()) if packed else b"")
        asyncio.run(upgrade(Database(f"sqlite:///{file}")))
        return file.read_bytes()


async def migrated(database, packed=None):
    """A new SQLite file is a copy of one that went through the migrations, empty or from a .gz."""
    if database.file and not database.file.exists():
        database.file.write_bytes(await asyncio.to_thread(_upgraded, packed))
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
