"""Every game bends while it runs, through the real bot. Ann and Bob play."""

import pytest

from tests.conformance.cases import every_ruleset
from tests.support.clocks import DAY, HOUR, MINUTE, Clocked
from tests.support.server import text_of

pytestmark = every_ruleset


@pytest.fixture
async def clocked(server, ruleset):
    return await Clocked.begin(server, ruleset)


def set_by(server, member, option, value):
    return server.say(member, "game options", option=option, value=str(value))


def a_house_rule(ruleset):
    """A number or a switch that a running game may change, with another value for it."""
    standard = ruleset.options.settle({})
    for name, field in ruleset.options.fields().items():
        if name not in ("period", "length", "early_close") and not field.ask.fixed:
            value = getattr(standard, name)
            if name in ("tech", "cooldown") or (field.ask.common and field.item is int):
                return name, value, not value if field.item is bool else (value or 0) + 1
    raise AssertionError("It has none.")


async def test_the_timetable_changes_at_once(clocked, ruleset):
    server, start = clocked.server, clocked.now
    assert "Only a game master" in await set_by(server, server.ann, "period", "6h")
    await set_by(server, server.gm, "period", "6h")
    assert "`period` from 1 day to **6 hours**" in server.posts[-1].content
    await clocked.expect(start + 6 * HOUR)
    await server.do(server.gm, "gm extend")
    await clocked.expect(start + 12 * HOUR)

    meeting = start + 3 * DAY + 9 * HOUR  # Tokyo has no summer time.
    assert "no effect until" in await set_by(server, server.gm, "zone", "Tokyo")
    await set_by(server, server.gm, "close_at", f"{meeting:%A %H:%M}")
    await clocked.expect(start + 3 * DAY)
    assert "set the period" in await set_by(server, server.gm, "period", "1d")
    await clocked.wait(3 * DAY + MINUTE)
    await clocked.expect(start + 10 * DAY)

    await server.restart()
    await set_by(server, server.gm, "length", (await clocked.game()).summary().day)
    for _ in range(3):
        if not (await server.campaign()).over:
            await server.do(server.gm, "gm close")
    assert (await clocked.game()).ledger.result.ended_by == "time"
    await clocked.check_replay()


async def test_a_day_that_an_early_close_made_longer_takes_a_new_period_as_it_is(clocked):
    server = clocked.server
    await clocked.wait(HOUR)
    await server.do(server.gm, "gm close")
    await set_by(server, server.gm, "period", "2h")
    await clocked.expect(clocked.now + 2 * HOUR)
    await clocked.check_replay()


async def test_a_house_rule_needs_consent_and_holds_from_the_next_dawn(clocked, ruleset):
    server, (name, old, new) = clocked.server, a_house_rule(ruleset)

    async def value():
        return getattr((await server.campaign()).options, name)

    await server.do(server.gm, "gm share", member=server.ann)
    assert "another player must agree" in await set_by(server, server.ann, name, new)
    request = server.posts[-1]
    assert f"`{name}` from" in request.content
    for outsider in (server.ann, server.cat):
        assert text_of(await outsider.click(request, label="Agree")).startswith("⚠️")
    assert not (await clocked.game()).ledger.pending

    await server.bob.click(request, label="Agree")
    assert "From the next dawn" in server.posts[-1].content
    assert "Agreed by Bob" in server.posts[-1].content
    await server.restart()
    assert await value() == old
    await server.do(server.gm, "gm close")
    assert await value() == new
    assert "New house rules hold" in text_of(server.dispatches[-1])
    assert "Agreed by Bob" in text_of(server.dispatches[-1])
    assert "must agree" not in text_of(server.dispatches[-1])
    assert "New house rules hold" in await server.do(server.cat, "log")
    await clocked.check_replay()

    await (await server.panel(server.gm, "gm rewind")).press("Rewind")
    assert await value() == old
    await clocked.check_replay()


async def test_a_deadline_comes_earlier_only_with_notice_and_consent(clocked):
    server, due = clocked.server, await clocked.due()
    assert "1 hour of notice" in await server.refused(server.gm, "gm extend", by="-23h 30m")
    await server.do(server.gm, "gm extend", by="-2h")
    await clocked.expect(due - 2 * HOUR)
    awaited = (await clocked.game()).next_deadline().waiting
    assert f"<@{(await server.campaign()).user_at(awaited[0])}>" in server.posts[-1].content

    await server.do(server.gm, "gm share", member=server.ann)
    await server.do(server.ann, "gm extend", by="-20h")
    await clocked.expect(due - 2 * HOUR)
    await server.bob.click(server.posts[-1], label="Agree")
    await clocked.expect(due - 22 * HOUR)
    dawns = len(server.dispatches)
    await clocked.wait(2 * HOUR + MINUTE)
    assert len(server.dispatches) == dawns + 1
    assert await clocked.due() - clocked.now > DAY - 2 * MINUTE
    assert not (await clocked.game()).ledger.absences
    await clocked.check_replay()


async def test_players_restyle_their_empires_and_concede(server, ruleset):
    clocked = await Clocked.begin(server, ruleset, [server.ann, server.bob, server.cat])
    await server.do(server.ann, "join", name="Red *Queen*", colour="lime", race="Elves")
    assert server.posts[-1].content == (
        r"**Ann** is now **Red \*Queen\*** (RQ), takes the colour **lime** and calls its people "
        "**Elves**."
    )
    assert "is taken" in await server.refused(server.bob, "join", colour="lime")
    assert "already taken" in await server.refused(server.bob, "join", name="red *queen*")
    page = await (await server.panel(server.bob)).press("My empire")
    assert "lime" not in map(str.lower, page.menu)
    colour = list(page.menu)[-1]
    await page.pick(colour)
    await (await page.press("Name and race")).type(name="Blue Moon", race="Moles")
    assert f"**Blue Moon** (BM) · {colour.lower()} · Moles" in page.text

    await (await page.press("Concede")).press("Concede for good")
    assert "(the computer) · conceded" in await server.do(server.gm, "gm seats")
    assert "Blue Moon conceded" in server.public_text.replace("*", "")
    assert "has conceded" in await server.refused(server.bob, "join")
    assert "has conceded" in await server.refused(
        server.gm, "gm replace", empire="BM", player=server.member("Dan")
    )
    await server.do(server.gm, "gm close")
    assert "`3` **Blue Moon** (BM) · conceded" in text_of(server.dispatches[-1])

    await (await server.panel(server.cat, "leave", concede=True)).press("Concede for good")
    assert r"🏆 **Red \*Queen\*** wins." in server.dispatches[-1].content
    await clocked.check_replay()


async def test_a_game_master_removes_players_before_the_start(server, ruleset):
    await server.create(ruleset.id, [server.ann, server.bob, server.cat])
    assert "Only a game master" in await server.refused(server.bob, "gm replace", empire="Ann")
    stale = await server.panel(server.gm, "gm seats")
    await server.do(server.gm, "gm replace", empire="Ann")
    assert "**Ann** was removed by Gem. That makes 2 players." in server.posts[-1].content
    assert "no longer in this game" in text_of((await stale.pick("Ann")).result)
    page = await (await server.panel(server.bob)).press("My empire")
    await (await page.press("Name and race")).type(name="Blue Moon", race="Moles")
    await (await (await server.panel(server.gm)).press("Remove")).pick("Cat")
    assert [seat.name for seat in (await server.campaign()).seats] == ["Blue Moon"]
