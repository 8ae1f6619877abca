"""The clock is fair in every game, through the real bot. Ann and Bob play 24-hour days."""

import pytest

from tests.conformance.cases import every_ruleset
from tests.support.clocks import DAY, HOUR, MINUTE, Clocked
from tests.support.server import text_of

pytestmark = every_ruleset


@pytest.fixture
async def clocked(server, ruleset):
    return await Clocked.begin(server, ruleset)


async def test_outages_and_pauses_follow_one_rule(clocked, ruleset):
    server, due, in_turns = clocked.server, await clocked.due(), ruleset.options.in_turns
    await clocked.outage(10 * MINUTE)
    assert "Margrave was away" not in server.public_text
    await clocked.pause(5 * MINUTE)
    assert "The deadline stands." in text_of(server.posts[-1])
    assert await clocked.due() == due

    await clocked.outage(due - clocked.now - 2 * MINUTE)
    assert "that time is given back" in text_of(server.posts[-1])
    # A turn gets back all but the two minutes that it had, and a day runs on to its usual hour.
    await clocked.expect(due + DAY - 2 * MINUTE * in_turns)

    due = await clocked.due()
    await clocked.pause(2 * HOUR)
    await clocked.expect(due + (2 * HOUR if in_turns else DAY))

    due = await clocked.due()
    await clocked.wait(due - clocked.now - 30 * MINUTE)
    await clocked.outage(20 * MINUTE)
    await clocked.expect(clocked.now + HOUR if in_turns else due + DAY)
    assert not (await clocked.game()).ledger.absences
    await clocked.check_replay()


async def test_a_late_substitute_gets_time_and_a_clean_record(clocked, ruleset):
    server = clocked.server
    await clocked.wait(await clocked.due() - clocked.now + MINUTE)
    if ruleset.options.in_turns:  # Round to whoever has just missed theirs.
        await server.do(server.gm, "gm close")
    game = await clocked.game()
    seat = game.next_deadline().waiting[0]
    assert game.ledger.absences[seat] == 1

    await clocked.wait(await clocked.due() - clocked.now - 2 * MINUTE)
    name = (await server.campaign()).seats[seat - 1].name
    await server.do(server.gm, "gm replace", empire=name, player=server.cat)
    await clocked.expect(clocked.now + (DAY if ruleset.options.in_turns else 3 * HOUR))
    due = await clocked.due()
    assert f"<t:{int(due.timestamp())}:" in text_of(server.posts[-1])

    await clocked.wait(due - clocked.now + MINUTE)
    game = await clocked.game()
    assert await clocked.due() > due and seat not in game.ledger.absences
    await clocked.check_replay()


async def test_an_early_close_is_missed_only_after_the_reminder(clocked):
    server = clocked.server
    await server.do(server.gm, "gm close")
    assert not (await clocked.game()).ledger.absences

    awaited = (await clocked.game()).next_deadline().waiting
    await clocked.wait(await clocked.due() - clocked.now - 10 * MINUTE)
    await server.do(server.gm, "gm close")
    assert (await clocked.game()).ledger.absences == dict.fromkeys(awaited, 1)
    await clocked.check_replay()


@pytest.mark.parametrize("wait", [59 * MINUTE, 61 * MINUTE], ids=["too soon", "with notice"])
async def test_a_group_that_closes_early_can_have_the_reminder_sent_sooner(clocked, ruleset, wait):
    server, awaited = clocked.server, (await clocked.game()).next_deadline().waiting
    period = "round" if ruleset.id == "fealty" else "day"
    close = "Call time" if ruleset.options.in_turns else f"End the {period}"
    await (await (await server.panel(server.gm)).press(close)).press("Remind them now")
    user = (await server.campaign()).user_at(awaited[0])
    assert f"<@{user}>" in server.posts[-1].content

    await clocked.wait(wait)
    panel = await (await server.panel(server.gm)).press(close)
    assert "Remind them now" not in panel.labels
    await panel.press("Close anyway")
    assert (await clocked.game()).ledger.absences == dict.fromkeys(awaited * (wait > HOUR), 1)


async def test_closing_early_again_and_again_cannot_unseat_a_sleeper(clocked, ruleset):
    server = clocked.server
    sleeper = (await clocked.game()).next_deadline().waiting[0]

    async def chase_and_close():
        while sleeper not in (await clocked.game()).next_deadline().waiting:
            await server.do(server.gm, "gm close")
        await (await server.panel(server.gm, "gm seats")).press("Remind them now")
        await clocked.wait(HOUR + MINUTE)
        await server.do(server.gm, "gm close")
        return (await clocked.game()).ledger.absences[sleeper]

    assert [await chase_and_close() for _ in range(3)] == [1, 1, 1]
    await clocked.pause(21 * HOUR)
    assert await chase_and_close() == 2


@pytest.mark.parametrize(("ahead", "hours"), [(13, 13), (11, 35)])
async def test_the_first_day_says_how_long_it_is(server, ruleset, ahead, hours):
    if ruleset.options.in_turns:
        pytest.skip("A turn is always one period long.")
    close_at = Clocked(server).now + ahead * HOUR
    await server.begin(ruleset.id, [server.ann, server.bob], close_at=f"{close_at:%H:%M}")
    await Clocked(server).expect(Clocked(server).now + hours * HOUR)
    assert f"lasts about **{hours} hours**" in text_of(server.dispatches[0])


async def test_weekdays_set_the_period_and_what_the_length_counts(server, ruleset):
    if ruleset.options.in_turns:
        pytest.skip("A turn has no closing time.")
    await server.create(ruleset.id, [], close_at="thu 7pm", zone="London", length=8)
    unit = "rounds" if ruleset.id == "fealty" else "weeks"
    told = f"Orders close every Thursday 19:00 Europe/London. The game is 8 {unit} long."
    assert told in await server.do(server.ann, "status")
