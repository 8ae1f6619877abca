from datetime import timedelta

import discord
import pytest
from sqlalchemy import delete, event, func, select

from bot.delivery import courier
from bot.messages.posts import Post
from maps import render
from models import outbox, tables
from models.tables import boards
from tests.support.process import until
from tests.support.server import text_of

POSTING = ("POST", "/channels/*/messages")


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    """simcord sits through short waits in real time, but skips long ones."""
    monkeypatch.setattr(courier, "FIRST_RETRY", timedelta(minutes=4))


def tries(server):
    return [r for r in server.env.http_requests if r.path.endswith("/messages") and r.json]


async def test_posts_wait_out_a_failure_and_keep_their_order(server):
    await server.begin("planets", [server.ann, server.bob])
    before = len(server.posts)
    server.env.inject_error(*POSTING, status=503, times=2)
    await server.do(server.ann, "roll expand")
    await server.do(server.gm, "gm close")
    assert len(server.posts) == before
    await server.wait(3600)
    roll, dispatch = server.posts[before:]
    assert "Ann" in roll.content and "Day 2" in dispatch.content
    assert len({request.json["nonce"] for request in tries(server)[-4:-1]}) == 1


async def test_a_post_that_arrived_though_the_connection_dropped_is_not_sent_again(
    server, monkeypatch
):
    await server.begin("planets", [server.ann, server.bob])
    send = discord.PartialMessageable.send

    async def send_then_drop(*args, **kwargs):
        monkeypatch.setattr(discord.PartialMessageable, "send", send)
        await send(*args, **kwargs)
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", send_then_drop)
    await server.do(server.gm, "gm close")
    await server.restart()
    await server.wait(3600)
    await server.do(server.ann, "roll expand")
    assert len(server.dispatches) == 2
    assert "Ann" in server.posts[-1].content


async def test_a_lost_permission_pauses_the_game_and_loses_no_post(server):
    await server.begin("planets", [server.ann, server.bob])
    server.env.inject_error(*POSTING, status=403, code=50013)
    await server.do(server.ann, "roll expand")
    refused = len(tries(server))
    await server.wait(3 * 24 * 3600)
    assert len(tries(server)) == refused
    assert "/gm resume" in server.gm.user.dm_channel.last_message.content
    assert "stopped" in await server.do(server.ann, "status")
    await server.do(server.gm, "gm resume")
    assert "Expand" in server.public_text
    assert len(server.dispatches) == 1


@pytest.mark.faults
async def test_a_dispatch_that_discord_rejects_comes_in_a_plain_form_and_is_never_lost(server):
    await server.begin("planets", [server.ann, server.bob])
    server.env.inject_error(*POSTING, status=400, code=50035)
    await server.do(server.gm, "gm close")
    plain = server.posts[-1]
    assert "Day 2" in plain.content and "Standings" in plain.content
    assert plain.attachments and plain.components and not plain.embeds
    server.env.inject_error(*POSTING, status=400, code=50035, times=5)
    await server.do(server.gm, "gm close")
    await server.do(server.ann, "roll expand")
    await server.wait(2 * 3600)
    filed, roll = server.posts[-2:]
    words = (await filed.attachments[0].read()).decode()
    assert "Day 3" in words and "Standings" in words and "Ann" in roll.content


@pytest.mark.faults
async def test_the_news_still_goes_out_when_its_map_cannot_be_drawn(server, monkeypatch):
    monkeypatch.setattr(render, "draw", lambda *_: 1 / 0)
    await server.begin("planets", [server.ann, server.bob])
    assert "Standings" in text_of(server.dispatches[0])


async def test_a_late_dispatch_shows_the_map_of_its_own_day(server):
    await server.begin("planets", [server.ann, server.bob])
    server.env.inject_error(*POSTING, status=500)
    for _ in range(2):
        await server.do(server.gm, "gm close")
    await server.wait(3600)
    alts = [post.attachments[0].description for post in server.dispatches]
    assert [f"Day {day} " in alt for day, alt in enumerate(alts, start=1)] == [True] * 3


async def test_a_boards_bake_is_dropped_with_the_last_post_of_the_last_game_on_it(server):
    async def bakes():
        async with server.env.bot.database.read() as db:
            return await db.scalar(select(func.count(boards.c.bake)))

    await server.begin("planets", [server.ann, server.bob])
    first, server.channel = server.channel, server.guild.create_text_channel("peace")
    await server.begin("planets", [server.ann, server.bob])
    assert await bakes() == 1, "seeded games share a board"
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert await bakes() == 1
    server.channel = first
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert await bakes() == 0


class Rush:
    """Eight games with a post each. It stands in for the sender too."""

    def __init__(self, host):
        self.host, self.sent, self.tries = host, [], {}
        self.courier = courier.Courier(
            host.database, self, None, host.clock, host.shards, host.post_due
        )

    async def fill(self):
        self.games = [await self.host.begin("hills", channel=number) for number in range(1, 9)]
        async with self.host.database.write() as db:
            await db.execute(delete(tables.outbox))
            for game in self.games:
                await outbox.add(db, game, [Post(f"News {game}").dump()], self.host.clock())
        return self

    async def send(self, game, row):
        async with self.host.database.read() as db:
            self.tries[game.id] = (await outbox.queue_of(db, game.id, 1))[0].attempts
        self.sent.append(Post.load(row.body).content)
        return 100 + game.id

    async def run(self, leaving=0):
        async def is_done():
            async with self.host.database.read() as db:
                return await db.scalar(select(func.count(tables.outbox.c.id))) == leaving

        self.courier.start()
        await until(is_done)
        await self.courier.stop(timedelta(minutes=1))


async def test_a_rush_shares_transactions_and_each_post_is_noted_before_it_goes(host):
    rush, commits = await Rush(host).fill(), []
    event.listen(host.database._writer.sync_engine, "commit", commits.append)
    await rush.run()
    assert sorted(rush.sent) == sorted(f"News {game}" for game in rush.games)
    assert rush.tries == dict.fromkeys(rush.games, 1)
    assert len(commits) < len(rush.games)
    for game in rush.games:
        assert (await host.games.get(game)).row.last_post_id == 100 + game


async def test_a_post_that_cannot_be_claimed_keeps_no_other_game_of_a_rush_waiting(host):
    rush = await Rush(host).fill()
    async with host.database.write() as db:
        await outbox.add(db, rush.games[0], ["damaged"], host.clock())
    await rush.run(leaving=2)
    assert sorted(rush.sent) == sorted(f"News {game}" for game in rush.games[1:])
