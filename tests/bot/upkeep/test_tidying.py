from datetime import timedelta

from sqlalchemy import func, select

from bot.history.export import export
from bot.manage import powers, rewinds
from bot.upkeep.tidying import tidy
from models import records, tables
from models.documents import snapshots
from tests.support.postgres import on_both
from tests.support.records import verified
from tests.support.table import MASTER, on_day, play

pytestmark = on_both


async def documents(host, game_id):
    async with host.database.read() as db:
        dawns = await records.dawns(db, game_id)
        return {dawn: (await snapshots.at(db, game_id, dawn)).document for dawn in dawns}


async def weights(host):
    size = func.length(tables.snapshots.c.packed)
    async with host.database.read() as db:
        return list(await db.scalars(select(size).order_by(tables.snapshots.c.revision)))


async def test_old_snapshots_thin_out_and_every_day_can_still_be_rewound_to(host, monkeypatch):
    monkeypatch.setattr(snapshots, "RECENT", 2)
    monkeypatch.setattr(snapshots, "STRIDE", 3)
    game_id = await host.begin("fealty", people=0, computers=3)
    await play(host, game_id, on_day(9), at_random=False)
    whole, heavy = await documents(host, game_id), await weights(host)
    await tidy(host.database, host.clock.now)
    assert await documents(host, game_id) == whole
    thinned = [now < before / 2 for now, before in zip(await weights(host), heavy, strict=True)]
    assert thinned == [False, True, True, False, True, True, False, False, False]

    campaign = await host.games.get(game_id)
    dawn = await rewinds.dawn_for(host.games, campaign, 3)
    await rewinds.rewind(host.referee, campaign, MASTER, dawn, campaign.game.ledger.period, "back")
    then = await host.games.as_of(campaign.row, dawn)
    assert (await host.game(game_id)).state == then.game.state and then.game.day() == 3
    unsealed = await powers.unseal(host.referee, game_id, MASTER, "export")
    assert verified(await export(host.database, unsealed)).replay.game.state == then.game.state


async def test_a_deletion_that_was_cut_short_is_finished(host, monkeypatch):
    monkeypatch.setattr(records, "RUN", 2)
    gone, kept = await host.begin("hills"), await host.begin("hills", channel=2)
    await play(host, gone, on_day(3))
    async with host.database.write() as db:
        await records.hide(db, gone)
    assert await host.games.find(1, 1) is None
    await tidy(host.database, host.clock.now + timedelta(days=1))
    async with host.database.read() as db:
        for table in (tables.journal, tables.snapshots, tables.periods, tables.seats):
            assert set(await db.scalars(select(table.c.game_id))) == {kept}
