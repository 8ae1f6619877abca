"""Each fault ends in recovery, or in a paused game whose game master knows what to do."""

import resource
from datetime import timedelta
from itertools import product

import pytest

from rulesets.kernel.forms import Done
from tests.support.postgres import on_postgres
from tests.support.process import CURSED_LENGTH, until
from tests.support.stub import TOKEN
from tests.support.table import MASTER


@pytest.fixture
async def scene(rig):
    """A running bot, the game that a fault is to strike, and one that must never notice."""
    rig.clock.stop()
    victim, bystander = await rig.game(length=CURSED_LENGTH), await rig.game()
    for venue, seat in product((victim, bystander), (1, 2)):
        await rig.host.act(venue.id, seat, Done(), seat)
    process = await rig.run()
    for venue in (victim, bystander):
        await rig.sees_days(venue, 1)
    return process, victim, bystander


async def told(rig, channel, words):
    return await until(lambda: next((t for t in rig.stub.texts(channel) if words in t), None))


async def failed_try(rig, venue):
    """Wait until the courier has given up for now, and answer when it will try again."""

    async def retry_at():
        queue = await rig.unsent(venue)
        return queue and queue[0].attempts and queue[0].send_at > rig.clock() and queue[0].send_at

    return await until(retry_at)


@pytest.mark.parametrize("mishap", [timedelta(seconds=0.2), 500], ids=["429", "500"])
async def test_a_dispatch_outlasts_what_discord_py_retries_by_itself(rig, scene, mishap):
    _, victim, bystander = scene
    rig.stub.mishaps[victim.channel].append(mishap)
    await rig.pass_deadline(bystander)
    for venue in (bystander, victim):
        await rig.sees_days(venue, 2)
    assert not rig.stub.mishaps[victim.channel]
    assert rig.stub.messages[victim.channel][-1]["files"] == 1


async def test_a_dispatch_arrives_once_through_503s_a_long_429_and_a_dropped_connection(rig, scene):
    _, victim, bystander = scene
    before = rig.stub.requests[victim.channel]
    rig.stub.mishaps[victim.channel].extend([503, 503, timedelta(minutes=10), "drop"])
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 2)
    waits = []
    for _ in range(4):
        retry_at = await failed_try(rig, victim)
        waits.append((retry_at - rig.clock()).total_seconds())
        rig.clock.jump_to(retry_at + timedelta(minutes=3))  # Discord forgets the nonce.
    await rig.sees_days(victim, 2)
    assert rig.stub.requests[victim.channel] == before + 4
    assert waits == pytest.approx([10, 20, 600, 80])


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(403, 50013, "Send Messages"), (404, 10003, "/gm move"), (400, 50083, "unlock it")],
    ids=["lost permission", "deleted channel", "archived thread"],
)
async def test_a_channel_that_refuses_is_asked_once_and_its_game_paused(
    rig, scene, status, code, advice
):
    _, victim, bystander = scene
    before = rig.stub.requests[victim.channel]
    rig.stub.refusals[victim.channel] = status, code
    await rig.pass_deadline(bystander)
    assert "/gm resume" in await told(rig, MASTER.id, advice)
    await rig.sees_days(bystander, 2)
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 3)
    assert await rig.days_closed(victim) == [1]
    assert rig.stub.requests[victim.channel] == before + 1

    del rig.stub.refusals[victim.channel]
    assert "Resumed" in await rig.say(victim, MASTER.id, "gm resume")
    await rig.sees_days(victim, 2)


async def test_each_start_asks_a_refusing_channel_once_more_and_troubles_nobody(rig, scene):
    process, victim, bystander = scene
    before = rig.stub.requests[victim.channel]
    rig.stub.refusals[victim.channel] = 403, 50013
    await rig.pass_deadline(bystander)
    await told(rig, MASTER.id, "Send Messages")
    assert await process.end() == 0
    process = await rig.run()
    await until(lambda: "shut out" in process.log)
    assert await process.end() == 0
    assert rig.stub.requests[victim.channel] <= before + 2
    assert len(rig.stub.texts(MASTER.id)) == 1
    assert {post.send_at for post in await rig.unsent(victim)} == {None}


async def test_a_channel_deleted_in_sight_of_the_bot_pauses_its_game_before_a_day_closes(
    rig, scene
):
    _, victim, bystander = scene
    rig.stub.refusals[victim.channel] = 404, 10003
    gone = {"id": str(victim.channel), "guild_id": str(victim.guild), "type": 0}
    await rig.stub.dispatch(victim.guild, "CHANNEL_DELETE", gone)
    await told(rig, MASTER.id, "channel was deleted")
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 2)
    assert await rig.days_closed(victim) == []
    assert len(rig.stub.texts(MASTER.id)) == 1


@pytest.mark.parametrize("invited", ["while it runs", "while it is down"])
async def test_a_bot_removed_from_a_server_pauses_its_games_and_says_so_on_its_return(
    rig, scene, invited
):
    process, victim, bystander = scene
    await until(lambda: process.entered["ready"].value)
    rig.stub.refusals[MASTER.id] = 403, 50278
    await rig.stub.remove_bot(victim.guild)
    await until(lambda: rig.stub.requests[MASTER.id])
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 2)
    assert await rig.days_closed(victim) == []

    if invited == "while it is down":
        assert await process.end() == 0
    await rig.stub.invite_bot(victim.guild)
    if invited == "while it is down":
        await rig.run()
    assert "/gm resume" in await told(rig, victim.channel, "removed from the server")
    await told(rig, victim.channel, f"<@{MASTER.id}>")
    commands = await until(lambda: rig.stub.registered.get(victim.guild))
    assert [command["name"] for command in commands] == ["hills"]
    await rig.say(victim, MASTER.id, "gm resume")
    await rig.pass_deadline(victim)
    await rig.sees_days(victim, 2)


async def outage_over_a_deadline(rig, scene, begin, end):
    """Players are told, no game is blamed, and the deadline that they could not meet is moved."""
    process, victim, bystander = scene
    deadline = await rig.host.deadline(bystander.id)
    hill = next(iter((await rig.host.game(victim.id)).table.board.places.values())).name
    rig.clock.jump_to(deadline - timedelta(minutes=1))
    begin()
    assert "may not have been saved" in await rig.say(victim, 1, "hills claim", hill=hill)
    for _ in range(3):
        rig.clock.jump(minutes=3)
        for venue in (victim, bystander):
            assert "may not have been saved" in await rig.say(venue, 2, "done")
        await process.looks(2)
    end()
    for venue in (victim, bystander):
        await told(rig, venue.channel, "was away")
    assert "You claim" in await rig.say(victim, 1, "hills claim", hill=hill)
    assert await rig.host.deadline(bystander.id) == deadline + timedelta(days=1)
    await rig.pass_deadline(victim)
    for venue in (victim, bystander):
        await rig.sees_days(venue, 2)
        assert await rig.days_closed(venue) == [1]
    assert len(await rig.host.entries(victim.id, "claim")) == 1
    assert await process.end() == 0
    assert "could not go on" not in process.log


@on_postgres
async def test_the_bot_rides_out_a_crash_and_restart_of_the_database(rig, scene, postgres):
    try:
        await outage_over_a_deadline(rig, scene, postgres.stop, postgres.start)
    finally:
        postgres.start()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process")
async def test_the_bot_rides_out_a_disk_that_takes_no_more(rig, scene):
    def allow(size):
        resource.prlimit(scene[0].pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    await outage_over_a_deadline(
        rig, scene, lambda: allow(0), lambda: allow(resource.RLIM_INFINITY)
    )


async def test_rules_that_raise_pause_their_game_and_leave_no_secret_in_the_log(rig, scene):
    process, victim, bystander = scene
    hill = next(iter((await rig.host.game(victim.id)).table.board.places.values())).name
    await rig.say(victim, 1, "hills claim", hill=hill)
    process.cursed.value = True
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 2)
    for faults in (1, 2, 3):
        await until(lambda faults=faults: has_faults(rig, victim, faults))
        rig.clock.jump(minutes=5)
    assert "/gm resume" in await told(rig, victim.channel, f"look for game {victim.id}")
    await told(rig, victim.channel, f"<@{MASTER.id}>")
    await rig.pass_deadline(bystander)
    await rig.sees_days(bystander, 3)
    assert process.log.count(f"Game {victim.id} could not go on") == 4
    assert "in close_unless_cursed" in process.log and "KeyError" in process.log
    assert hill not in process.log and TOKEN not in process.log

    process.cursed.value = False
    await rig.say(victim, MASTER.id, "gm resume")
    await rig.pass_deadline(victim)
    await rig.sees_days(victim, 2)
    assert (await rig.host.entries(victim.id, "fire"))[0].rolls, "the order was lost"


async def has_faults(rig, venue, faults):
    return (await rig.host.games.get(venue.id)).row.faults == faults


async def test_after_three_days_down_one_day_closes_at_its_usual_hour(rig, scene):
    process, *venues = scene
    usual = await rig.host.deadline(venues[0].id)
    assert await process.end() == 0
    rig.clock.jump(days=3, hours=2)
    await rig.run()
    for venue in venues:
        await told(rig, venue.channel, "was away")
        assert await rig.host.deadline(venue.id) == usual + timedelta(days=4)
        assert await rig.days_closed(venue) == []
    await rig.pass_deadline(venues[0])
    for venue in venues:
        await rig.sees_days(venue, 2)
        assert await rig.days_closed(venue) == [1]
