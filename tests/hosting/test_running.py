"""`margrave run`, as whoever hosts it sees it."""

import asyncio
import signal
import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from models import backups, store
from tests.support.postgres import on_both
from tests.support.process import until
from tests.support.stub import APPLICATION, TOKEN


async def test_a_wrong_token_gets_a_plain_message_that_does_not_repeat_it(rig):
    process = await rig.run({"DISCORD_TOKEN": "some.other.token"})
    assert process.status == 2
    assert "did not accept DISCORD_TOKEN" in process.log
    assert "Traceback" not in process.log and "some.other" not in process.log


async def test_a_token_reset_while_the_bot_runs_gets_the_same_message(rig):
    process = await rig.run()
    await next(iter(rig.stub.sockets)).close(code=4004)
    await until(lambda: process.status is not None)
    assert process.status == 2 and "did not accept DISCORD_TOKEN" in process.log


async def test_the_bot_starts_from_a_file_that_notepad_saved(rig):
    (rig.folder / ".env.txt").write_bytes(f"DISCORD_TOKEN=“Bot {TOKEN}” \r\n".encode("utf-16"))
    process = await rig.run({"DISCORD_TOKEN": ""})
    assert await process.end(signal.SIGINT) == 0
    assert f"client_id={APPLICATION}" in process.log and TOKEN not in process.log


async def test_sigterm_answers_the_command_in_hand_refuses_the_next_and_exits_0(rig):
    venue = await rig.game()
    process = await rig.run()
    await rig.sees_days(venue, 1)
    async with rig.database.write() as db:
        await store.game(db, venue.id, lock=True)
        in_hand = await rig.send(venue, 1, "done")
        await until(lambda: process.inside["action"].value)
        ending = asyncio.create_task(process.end())

        async def refused():
            return "restarting" in await rig.say(venue, 2, "orders")

        await until(refused)
    assert await ending == 0
    assert "is done" in in_hand.reply.result()
    assert not rig.stub.sockets
    assert process.log.endswith("Stopped\n") and "ERROR" not in process.log


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


async def test_health_and_metrics_follow_the_bot(rig, port):
    venue, shut_out = await rig.game(), await rig.game()
    rig.stub.refusals[shut_out.channel] = 403, 50013
    process = await rig.run({"HEALTH_PORT": str(port)})
    await rig.say(venue, 1, "done")
    await rig.drained(venue)
    await until(lambda: rig.paused(shut_out))
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def health():
            async with session.get("/health") as response:
                return response.status, await response.json()

        async def unwell():
            return await health() == (503, {"discord": False, "database": True})

        assert await health() == (200, {"discord": True, "database": True})
        async with session.get("/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        values = {sample.name: sample.value for family in families for sample in family.samples}
        assert {name: value for name, value in values.items() if "margrave" in name} == {
            "margrave_discord_up": 1,
            "margrave_database_up": 1,
            "margrave_games_in_play": 2,
            "margrave_games_due": 0,
            "margrave_games_failing": 0,
            "margrave_posts_waiting": 0,
            "margrave_posts_held": len(await rig.unsent(shut_out)),
            "margrave_commands_total": 1,
            "margrave_commands_limited_total": 0,
        }
        second = await rig.run({"HEALTH_PORT": str(port)})
        assert second.status == 2 and "HEALTH_PORT: cannot listen" in second.log
        await next(iter(rig.stub.sockets)).close(code=4000)  # The stub never lets it resume.
        await until(unwell)
    assert await process.end() == 0


@on_both
async def test_a_running_bot_can_be_backed_up_and_restored_and_plays_on(rig):
    venue = await rig.game()
    process = await rig.run()
    await rig.sees_days(venue, 1)
    orders = [await rig.send(venue, user, "done") for user in (1, 2) * 10]
    await orders[0].reply
    await backups.back_up(rig.database, rig.folder / "copy.db")
    await asyncio.gather(*(order.reply for order in orders))
    await rig.say(venue, 1000, "gm pause")
    await rig.drained(venue)
    rig.stub.guilds[venue.guild].append(7)
    await (await rig.stub.slash(venue.guild, 7, 1, "game create", ruleset="planets")).reply

    def commands():
        return [command["name"] for command in rig.stub.registered[venue.guild]]

    assert commands() == ["hills", "planets"]
    async with backups.opened(rig.folder / "copy.db") as backup:
        await backups.restore(backup, rig.database)
    await until(lambda: commands() == ["hills"])
    assert 1 <= len(await rig.host.entries(venue.id, "done")) <= 20
    await rig.pass_deadline(venue)
    await rig.sees_days(venue, 2)
    assert await rig.days_closed(venue) == [1]
    assert await process.end() == 0 and "ERROR" not in process.log
