import msgspec
import pytest
import simcord
from hypothesis import settings

from bot.settings import Settings
from maps import render
from tests.support.limits import check_limits
from tests.support.server import Server, seeded_bot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_BAKES = {}


@pytest.fixture
def database_url(tmp_path, monkeypatch):
    """A new SQLite file, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    url = f"sqlite:///{tmp_path / 'margrave.db'}"
    monkeypatch.setenv("DATABASE_URL", url)
    return url


@pytest.fixture
def shared_bakes(monkeypatch):
    """Seeded games share their boards, so each is baked once for all the tests."""
    bake = render.bake

    def remembered(atlas):
        key = msgspec.json.encode(atlas)
        if key not in _BAKES:
            _BAKES[key] = bake(atlas)
        return _BAKES[key]

    monkeypatch.setattr(render, "bake", remembered)


@pytest.fixture
async def server(database_url, shared_bakes, caplog, request):
    """The real bot on an offline Discord. What it sent is held to Discord's limits afterwards."""
    env = simcord.Env(seeded_bot(), settle_timeout=120)
    await env.start()
    yield Server(env)
    await env.bot.close()
    await env.shutdown()
    if not request.node.get_closest_marker("faults"):
        env.raise_errors()
        assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    check_limits(env)
