import asyncio
import threading

import discord
import pytest
import simcord

from bot.client import create_bot
from bot.settings import SettingsError, load_settings
from tests.support.server import Server


async def test_the_bot_needs_no_token_or_privileged_intent_and_closes_twice(database_url):
    bot = create_bot()
    assert not (bot.intents.message_content or bot.intents.members or bot.intents.presences)
    await bot.close()
    await bot.close()


async def test_the_bot_runs_under_simcord_as_it_is_and_releases_everything(database_url):
    threads, tasks, bot = set(threading.enumerate()), asyncio.all_tasks(), create_bot()
    async with simcord.run(bot, approved_intents=discord.Intents.default()) as env:
        server = Server(env)
        await server.create("planets", [server.ann])
    await bot.close()
    await bot.close()
    assert asyncio.all_tasks() == tasks
    for thread in set(threading.enumerate()) - threads:
        if not thread.name.startswith("asyncio"):
            thread.join(5)
            assert not thread.is_alive()


async def test_shards_come_from_the_settings(database_url, monkeypatch, shared_bakes):
    monkeypatch.setenv("SHARD_COUNT", "2")
    monkeypatch.setenv("SHARD_IDS", "0, 1")
    bot = create_bot()
    async with simcord.run(bot, settle_timeout=60) as env:
        server = Server(env)
        await server.begin("planets", [server.ann], computers=1)
        await server.wait()
        assert (sorted(bot.shards), len(server.dispatches)) == ([0, 1], 2)
    await bot.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_dotenv_file_reads_the_same_however_it_was_saved(database_url, tmp_path, encoding):
    text = 'DISCORD_TOKEN = "abc"\r\n# Zoë’s bot\r\nSHARD_COUNT=\r\nOTHER=1\r\n'
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.shard_count) == ("abc", None)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SHARD_COUNT", "many", "SHARD_COUNT: Input should be a valid integer"),
        ("SHARD_IDS", "0", "SHARD_IDS needs SHARD_COUNT"),
        ("EXTRA_FONT", "nowhere.ttf", "EXTRA_FONT"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not(database_url, monkeypatch, name, value, cause):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=cause) as error:
        create_bot()
    assert "hush" not in str(error.value)


async def test_a_ready_event_that_comes_after_a_stop_starts_nothing(database_url):
    async with create_bot() as bot:
        pass
    running = asyncio.all_tasks()
    bot.dispatch("ready")
    assert asyncio.all_tasks() == running
