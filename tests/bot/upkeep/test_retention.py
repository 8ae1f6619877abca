from datetime import timedelta
from types import SimpleNamespace

from sqlalchemy import func, select

from bot.upkeep.retention import Retention
from models import library, servers, syncs
from models.shards import ALL, Shards
from models.tables import metadata
from tests.support.postgres import on_both


@on_both
async def test_a_server_is_erased_whole_after_90_days_away_and_a_return_starts_afresh(host):
    guild = (await host.games.get(await host.begin("hills"))).row.guild_id
    async with host.database.write() as db:
        await syncs.record(db, guild, "digest")
        own = {"owner_id": 1, "editor_id": 1, "name": "Ours", "summary": "", "document": b""}
        await library.add(db, guild_id=guild, changed_at=host.clock(), **own)
    present = {}
    retention = Retention(SimpleNamespace(get_guild=present.get), host.database, host.clock, 90)

    async def known_after(days, connected=ALL):
        host.clock.now += timedelta(days=days)
        await retention.run(connected)
        async with host.database.read() as db:
            return bool(await servers.known(db))

    await retention.removed(guild)
    present[guild] = True
    assert await known_after(100)
    del present[guild]
    assert await known_after(1) and await known_after(89.5)
    assert await known_after(0.5, Shards(1, frozenset())), "a shard that is down proves nothing"
    assert not await known_after(0)
    async with host.database.read() as db:
        for table in metadata.sorted_tables:
            assert await db.scalar(select(func.count()).select_from(table)) == 0, table
