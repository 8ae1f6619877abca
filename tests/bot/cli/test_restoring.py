"""A restore must not bring back a seed that has been published."""

import asyncio
import json
import re

from bot.campaign import Person
from bot.history.export import export
from bot.imports import importing
from bot.manage import lobby, powers, seating
from bot.manage.empires import Wishes
from bot.referee.referee import unpredictable
from bot.upkeep.restoring import reseed
from models import store
from rulesets.kernel.dice import commitment
from rulesets.kernel.engine.controls import End
from rulesets.kernel.engine.discovery import discover
from tests.support.postgres import on_both
from tests.support.records import verified, volumes_of
from tests.support.table import MASTER, on_day, play


async def live_seeds(host, game_id):
    campaign = await host.games.get(game_id)
    async with host.database.read() as db:
        period = campaign.game.ledger.period if campaign.game else 0
        return await store.seed_of(db, game_id, period), campaign.row.hidden_seed


@on_both
async def test_a_restore_gives_new_seeds_says_so_and_still_verifies(host, margrave):
    running, finished = await host.begin("fealty"), await host.begin("hills", channel=2)
    await play(host, running, on_day(2, moves=1))
    await powers.use(host.referee, finished, MASTER, End(), "end")
    waiting = (await lobby.create(host.referee, discover()["hills"], 1, 3, MASTER, {})).id
    published = {seed for game in (running, waiting) for seed in await live_seeds(host, game)}
    position, done = (await host.game(running)).state, (await host.games.get(finished)).row
    assert (await asyncio.to_thread(margrave, "backup old.db"))[0] == 0
    await powers.use(host.referee, running, MASTER, End(), "end")

    for _ in range(2):
        assert (await asyncio.to_thread(margrave, "restore old.db --replace"))[0] == 0
        seeds = [seed for game in (running, waiting) for seed in await live_seeds(host, game)]
        assert published.isdisjoint(seeds)
        published.update(seeds)
    told = (await host.posts(running))[-1].content
    assert "restored from a backup" in told
    record = json.loads(await export(host.database, await host.games.get(running), public=True))
    assert re.findall(r"[0-9a-f]{12,}", told) == [record["head"][:32]]
    assert {*map(commitment, seeds[:2])} == {*record["journal"][-1]["commitments"].values()}
    assert (await host.game(running)).state == position
    assert (await host.games.get(finished)).row == done

    await play(host, running, on_day(4))
    campaign = await powers.unseal(host.referee, running, MASTER, "export")
    data = await export(host.database, campaign)
    assert verified(data).rechecked == "Every move was replayed, and holds."
    arrived = await importing.take_in(host.referee, 2, 9, MASTER, volumes_of(data), "import")
    assert arrived.hidden_seeds == campaign.hidden_seeds and len(arrived.hidden_seeds) == 2
    for number in (1, 2):
        await seating.join(host.referee, waiting, Person(number, f"P{number}"), Wishes(), "")
    assert (await lobby.start(host.referee, waiting, MASTER, "start")).game


async def test_the_channel_and_the_audit_tell_of_a_restore(server):
    await server.begin("planets", [server.ann, server.bob])
    await reseed(server.env.bot.database, lambda: server.posts[-1].created_at, unpredictable)
    await server.restart()
    await server.wait(120)
    assert server.public_text.count("restored from a backup") == 1
    assert "restored from a backup" in await server.do(server.ann, "audit")
