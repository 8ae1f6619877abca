import gc
import os
import sys
from datetime import timedelta

import pytest
import simcord
from hypothesis import settings

from bot import alarm, cli
from bot.pictures import timelapses
from bot.settings import Settings
from maps import boards, render
from rulesets.kernel import wording
from rulesets.kernel.engine.discovery import discover
from tests.support import shortcuts
from tests.support.games import hills
from tests.support.limits import check_limits
from tests.support.postgres import cluster
from tests.support.server import Server, seeded_bot
from tests.support.table import Host

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
shortcuts.share_compiled_statements()
gc.set_threshold(50_000, 10, 10)  # At the usual 700, collecting is a large part of the whole run.


def pytest_itemcollected(item):
    if "full" in item.fixturenames:
        item.add_marker("soak")


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # Or each full collection would look through all the code and all the tests.


@pytest.fixture
def full():
    """Whether to run the long forms: `make soak`."""
    return bool(os.environ.get("SOAK"))


@pytest.fixture(scope="session")
def postgres():
    with cluster() as running:
        yield running


@pytest.fixture
def database_url(tmp_path, monkeypatch, request):
    """A new SQLite file (or under `on_both`, each kind of database), and no other settings."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    url = f"sqlite:///{tmp_path / 'margrave.db'}"
    if getattr(request, "param", None) == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    monkeypatch.setenv("DATABASE_URL", url)
    return url


@pytest.fixture(autouse=True)
def short_timelapses(monkeypatch):
    """Every game that ends gets a timelapse, which costs a picture for each frame."""
    monkeypatch.setattr(timelapses, "MAX_FRAMES", 3)


@pytest.fixture(autouse=True)
def strict_wording(monkeypatch):
    """A template that fails shows players the bare facts, and here fails the test."""

    def fail(phrase, error):
        raise AssertionError(f"{phrase!r} cannot be worded") from error

    monkeypatch.setattr(wording, "unworded", fail)


@pytest.fixture(scope="session")
def baker(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "bakes"
    folder.mkdir(exist_ok=True)
    return shortcuts.baker(folder)


@pytest.fixture
def shared_bakes(monkeypatch, baker):
    """Seeded games share their boards, so each is made and baked once for all the tests."""
    monkeypatch.setattr(boards, "build", shortcuts.build)
    monkeypatch.setattr(render, "bake", baker)
    monkeypatch.setattr(render.Bake, "dump", shortcuts.dump)


@pytest.fixture
async def server(database_url, shared_bakes, caplog, monkeypatch, request):
    """The real bot on an offline Discord. What it sent is held to Discord's limits afterwards."""
    # Games last for weeks here, and waking every hour to find nothing due would cost much.
    monkeypatch.setattr(alarm, "LONGEST_SLEEP", timedelta(days=7))
    env = simcord.Env(seeded_bot(), settle_timeout=120)
    await shortcuts.migrated(env.bot.database)
    await env.start()
    yield Server(env)
    await env.bot.close()
    await env.shutdown()
    if not request.node.get_closest_marker("faults"):
        env.raise_errors()
        assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    check_limits(env)


@pytest.fixture
def margrave(database_url, monkeypatch, capsys, shared_bakes):
    """Run a command line, and get its status, output and errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["margrave", *line.split()])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def with_hills(monkeypatch):
    """The tiny game, found as if it had a folder under `rulesets`."""
    monkeypatch.setitem(discover(), "hills", hills.RULESET)


@pytest.fixture
async def host(database_url, with_hills, shared_bakes):
    started = Host(database_url)
    await shortcuts.migrated(started.database)
    yield started
    await started.database.close()
