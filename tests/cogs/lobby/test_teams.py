"""Seats that several people share, and seats whose player is not on Discord."""

import pytest

from bot.campaign import Person
from bot.manage import forgetting, lobby, proxies, seating, teams
from bot.manage.empires import Wishes
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.refusal import Refusal
from tests.support.server import DAY, text_of
from tests.support.table import MASTER

P1, P2, MATE = Person(1, "P1"), Person(2, "P2"), Person(77, "Mate")


async def press(server, member, label):
    return text_of(await member.click(server.posts[-1], label=label))


async def test_a_team_gives_one_seats_orders_and_all_of_it_is_reminded(server):
    await server.begin("planets", [server.ann, server.bob], orders="secret")
    await server.do(server.cat, "join", team="Ann")
    assert "not a player" in await server.refused(server.cat, "orders")
    assert "Only a player of Ann" in await press(server, server.bob, "Let Cat in")
    await press(server, server.ann, "Let Cat in")
    assert "nobody plays in two seats" in await server.refused(server.cat, "join", team="Bob")
    await server.do(server.ann, "reminders", how="none")
    await server.wait(DAY - 3600)
    reminder = server.posts[-1].content
    assert f"<@{server.cat.id}>" in reminder and f"<@{server.ann.id}>" not in reminder
    await server.do(server.cat, "roll defend")
    assert "efend" in await server.do(server.ann, "orders")
    assert "None yet" in await server.do(server.bob, "orders")
    await server.do(server.ann, "leave")
    assert "efend" in await server.do(server.cat, "orders")
    assert not (await server.campaign()).game.ledger.computers
    assert "seen its secrets" in await server.refused(server.ann, "join", team="Bob")


async def test_a_proxy_who_plays_needs_a_rivals_consent_and_the_standings_say_so(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.refused(server.cat, "join", **{"for": "Dave"})
    await server.do(server.gm, "join", **{"for": "Eve"})
    await server.do(server.gm, "join", proxy=server.ann, **{"for": "Dave"})
    ann = Person(server.ann.id, "Ann")
    for nobody in (server.ann, server.gm, server.cat):
        assert "Only a rival" in await press(server, nobody, "Agree")
        assert (await server.campaign()).seats_of(ann) == [1]
    await press(server, server.bob, "Agree")
    assert (await server.campaign()).seats_of(ann) == [1, 4]
    assert "as the proxy of Eve" in await server.do(server.gm, "roll expand")
    assert "Entered for Eve by their proxy, Gem" in server.posts[-1].content
    assert "(by proxy)" in await server.do(server.bob, "log")
    assert "seen its secrets" in await server.refused(server.gm, "join")
    await server.do(server.ann, "roll expand")
    assert set((await server.campaign()).game.state.turns) == {1, 3}
    await server.do(server.gm, "gm close")
    standings = text_of(server.dispatches[-1])
    assert "by proxy: Ann, who also plays" in standings and "by proxy: Gem" in standings


@pytest.mark.parametrize("game", ["planets", "deluxe", "league", "strongholds", "fealty"])
async def test_every_game_starts_with_a_team_and_a_proxied_seat(host, game):
    referee = host.referee
    made = await lobby.create(referee, discover()[game], 1, 1, MASTER, {})
    seen = await seating.join(referee, made.id, P1, Wishes(), "")
    await teams.apply(referee, seen, MATE, 1)
    await teams.admit(referee, made.id, P1, MATE.id)
    await proxies.seat(referee, seen, MASTER, "Dave", MASTER, Wishes(), "")
    campaign = await lobby.start(referee, made.id, MASTER, "start")
    assert [campaign.users_at(seat) for seat in (1, 2)] == [[1, 77], [MASTER.id]]
    assert not campaign.game.ledger.computers and not seating.seats_on_offer(campaign)
    assert (campaign.rivals_of([2]), campaign.rivals_of([1])) == ({1, 77}, set())


async def test_a_proxy_who_then_takes_a_seat_must_ask_again(host):
    referee = host.referee
    made = await lobby.create(referee, discover()["hills"], 1, 1, MASTER, {})
    await proxies.seat(referee, made, MASTER, "Dave", MASTER, Wishes(), "")
    for person in (MASTER, P2):
        await seating.join(referee, made.id, person, Wishes(), "")
    campaign = await lobby.start(referee, made.id, MASTER, "start")
    assert campaign.seats_of(MASTER) == [2]
    with pytest.raises(Refusal, match="no longer on offer"):
        await seating.take_over(referee, made.id, P1, 1, "take")
    await proxies.agree(referee, made.id, P2, MASTER.id, campaign.seats[0].tag)
    assert (await host.games.get(made.id)).seats_of(MASTER) == [2, 1]


async def test_forgetting_reaches_mates_and_proxies(host):
    referee = host.referee
    made = await lobby.create(referee, discover()["hills"], 1, 1, MASTER, {})
    seen = await seating.join(referee, made.id, P1, Wishes(), "")
    await teams.apply(referee, seen, MATE, 1)
    await teams.admit(referee, made.id, P1, MATE.id)
    await proxies.seat(referee, seen, MASTER, "Dave", Person(88, "Scribe"), Wishes(), "")
    await lobby.call_off(referee, made.id, MASTER)
    for person in (MATE, Person(88, "Scribe")):
        assert (
            await forgetting.forget(referee, host.database, 1, person, running_too=False)
        ).finished == 1
    assert [seat.names for seat in (await host.games.get(made.id)).seats] == [{1: "P1"}, {}]
