"""The first minutes on a Discord that is not at its best."""

import asyncio
from datetime import timedelta

import pytest

from tests.support.process import until
from tests.support.stub import APPLICATION

EVERYWHERE = f"PUT /applications/{APPLICATION}/commands"


def commands_of(venue):
    return f"PUT /applications/{APPLICATION}/guilds/{venue.guild}/commands"


@pytest.mark.long
async def test_start_up_outlasts_an_outage_and_every_server_gets_its_commands(rig):
    slow, failing, sound = [await rig.game() for _ in range(3)]
    troubles, answered = rig.stub.troubles, asyncio.Event()
    invalid = {"code": 50035, "errors": {"0": {"name": {"_errors": [{"message": "Bad"}]}}}}
    troubles["GET /users/@me"] += [503, 503]
    troubles["GET /gateway/bot"] += [503]
    troubles["GET /gateway/"] += [503]
    troubles[EVERYWHERE] += [timedelta(minutes=10), (400, invalid)]
    troubles[commands_of(slow)] += [answered]
    troubles[commands_of(failing)] += [503]
    process = await rig.run()
    await until(lambda: sound.guild in rig.stub.registered and "server 8388608" in process.log)
    assert set(rig.stub.registered) == {sound.guild}
    answered.set()
    rig.clock.jump(minutes=1)
    await until(lambda: {slow.guild, failing.guild} <= rig.stub.registered.keys())
    assert rig.stub.calls.count(EVERYWHERE) == 1, "Discord asked for ten minutes"
    rig.clock.jump(minutes=10)
    await until(lambda: "rejected the commands of every server" in process.log)
    assert "status 400, code 50035, in 0.name" in process.log
    rig.clock.jump(minutes=2)
    await until(lambda: None in rig.stub.registered)
    assert "is done" in await rig.say(failing, 1, "done")
    assert await process.end() == 0 and "Unclosed" not in process.log


async def test_a_refusal_is_not_called_an_outage(rig):
    rig.stub.troubles["GET /users/@me"] += [400]
    process = await rig.run()
    assert process.status == 1 and "cannot be reached" not in process.log
    assert "refused" in process.log and "status 400" in process.log


async def test_the_last_logins_of_a_day_are_never_spent(rig):
    rig.stub.logins["remaining"] = 100
    process = rig.launch()
    await until(lambda: "Waiting 86400 s" in process.log)
    assert await process.end() == 0 and "GET /gateway/" not in rig.stub.calls


@pytest.mark.long
async def test_no_day_closes_while_its_server_is_unavailable(rig):
    from_start, later, sound = [await rig.game() for _ in range(3)]
    rig.stub.unavailable.add(from_start.guild)
    process = await rig.run()
    await rig.stub.lose_server(later.guild)
    await rig.say(sound, 1, "done")  # So the event before it has arrived too.
    await rig.pass_deadline(sound)
    await rig.sees_days(sound, 2)
    await process.looks(2)
    for venue in (from_start, later):
        assert await rig.days_closed(venue) == []
        await rig.stub.find_server(venue.guild)

        async def postponed(venue=venue):
            return await rig.host.deadline(venue.id) > rig.clock()

        await until(postponed)
        assert await rig.days_closed(venue) == []
    await rig.pass_deadline(later)
    await rig.sees_days(from_start, 2)
    await rig.sees_days(later, 2)


async def test_a_running_bot_backs_up_daily_and_erases_a_server_that_it_left_while_away(rig):
    gone, unavailable = await rig.game(), await rig.game()
    del rig.stub.guilds[gone.guild]
    rig.stub.unavailable.add(unavailable.guild)
    rig.clock.jump(days=400)
    process = await rig.run({"BACKUPS_KEPT": "", "ERASE_AFTER_DAYS": "30"})
    await until(lambda: "Backed up" in process.log)
    assert await rig.host.games.listed(gone.guild, 9), "the count begins when it is noticed"
    rig.clock.jump(days=30, minutes=1)
    await until(lambda: process.log.count("Backed up") == 2)
    assert not await rig.host.games.listed(gone.guild, 9)
    assert await rig.host.games.listed(unavailable.guild, 9)
    assert len(list((rig.folder / "backups").glob("margrave-daily-*.db"))) == 2


async def test_an_install_without_the_bot_is_answered_with_the_invite_link(rig):
    venue = await rig.game()
    await rig.run()
    elsewhere = {"guild_id": "999", "guild": {"id": "999", "locale": "en-US", "features": []}}
    friends = {"guild_id": None, "channel": {"id": "5", "type": 3, "owner_id": "1"}, "context": 2}
    dispatch = rig.stub.dispatch
    for place in (elsewhere, friends):

        async def from_there(guild_id, event, data, place=place):
            data = {k: v for k, v in (data | place).items() if v is not None}
            if "guild_id" not in data:
                data["user"] = data.pop("member")["user"]
            await dispatch(guild_id, event, data)

        rig.stub.dispatch = from_there
        assert f"client_id={APPLICATION}&scope=bot" in await rig.say(venue, 1, "status")
