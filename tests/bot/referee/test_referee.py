import asyncio
import hashlib
from datetime import timedelta

import pytest

from bot.manage import lobby
from models import records, store
from rulesets.kernel.dice import draw
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.journal import journal
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.planets.model.actions import Expand
from tests.support.games import hills
from tests.support.games.hills import Claim
from tests.support.postgres import on_both
from tests.support.table import MASTER

pytestmark = on_both


async def places_of(host, game_id):
    return list((await host.game(game_id)).table.board.places)


async def test_200_concurrent_actions_from_two_processes_lose_nothing(host):
    game_id = await host.begin("hills", people=5)
    places = await places_of(host, game_id)
    async with host.another() as other:
        await asyncio.gather(
            *(
                (host, other)[n % 2].act(game_id, n % 5 + 1, Claim(places[n % 12]), n)
                for n in range(200)
            )
        )
    game, claims = await host.game(game_id), await host.entries(game_id, "claim")
    assert sorted(int(entry.trigger) for entry in claims) == list(range(200))
    assert [entry.seq for entry in claims] == list(range(2, 202))
    assert game.ledger.acted == dict.fromkeys(range(1, 6), 40)
    assert game.state.claims == {entry.actor: entry.action["hill"] for entry in claims}


async def test_a_repeated_interaction_rolls_once_even_on_the_next_day(host):
    game_id = await host.begin("planets")
    first, second = await asyncio.gather(*(host.act(game_id, 1, Expand(), 77) for _ in range(2)))
    await host.run_until(await host.deadline(game_id))
    third = await host.act(game_id, 1, Expand(), 77)
    assert first.events == second.events == third.events
    assert [len(entry.rolls) for entry in await host.entries(game_id, "expand")] == [1]
    assert 1 in (await host.game(game_id)).awaited()


async def test_two_different_interactions_at_once_get_one_roll_between_them(host):
    game_id = await host.begin("planets")
    tries = (host.act(game_id, 1, Expand(), trigger) for trigger in (1, 2))
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1


async def test_an_order_racing_the_deadline_belongs_to_exactly_one_day(host):
    game_id = await host.begin("hills", length=40)
    places, days = await places_of(host, game_id), set()

    async def claim_after(turns, hill, trigger):
        for _ in range(turns):
            await host.games.get(game_id)
        return await host.act(game_id, 1, Claim(hill), trigger)

    for day in range(1, 13):
        await host.run_until(await host.deadline(game_id) - timedelta(seconds=1))
        host.clock.now += timedelta(seconds=1)
        before = await host.game(game_id)
        await host.act(game_id, 2, hills.Done(), f"present {day}")
        hill = next(place for place in places if place not in before.state.owners)
        ruling, _ = await asyncio.gather(claim_after(day % 4, hill, day), host.catch_up())
        await host.catch_up()  # On PostgreSQL, a game that was locked is left for the next look.
        close = (await host.entries(game_id, "fire"))[-1]
        resolved = any(roll.purpose == "climb" for roll in close.rolls)
        pending = (await host.game(game_id)).state.claims == {1: hill}
        assert resolved != pending
        assert ruling.campaign.game.state.day == day + pending
        days.add(pending)
        if pending:  # Empty the order, so that the next race starts level.
            async with host.referee.transaction(game_id) as transaction:
                transaction.campaign.game.state.claims.clear()
                await transaction.play(2, hills.Done(), f"level {day}")
    assert days == {True, False}, "the race was never lost, or never won"


async def test_a_refusal_or_a_crash_leaves_no_trace(host, monkeypatch):
    game_id = await host.begin("hills")
    before = (await host.games.get(game_id)).row, await host.posts(game_id)
    with pytest.raises(Refusal):
        await host.act(game_id, 1, Claim("Atlantis"), 1)

    def spoil(state, actor, action, ctx):
        state.day = "tomorrow"
        ctx.emit(say("kernel.done", seat=1), "C1")

    monkeypatch.setitem(vars(hills.RULESET), "apply", spoil)
    with pytest.raises(Exception, match="Expected `int`"):
        await host.act(game_id, 1, hills.Done(), 2)
    assert ((await host.games.get(game_id)).row, await host.posts(game_id)) == before


async def test_a_channel_holds_one_game_however_many_ask_at_once(host):
    tries = (lobby.create(host.referee, discover()["hills"], 1, 5, MASTER, {}) for _ in range(6))
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 5


async def test_the_journal_is_a_hash_chain_of_committed_dice_that_names_nobody(host):
    game_id = await host.begin("planets")
    for day in range(2):
        await host.act(game_id, 1, Expand(), 900 + day)
        await host.run_until(await host.deadline(game_id))
    row = (await host.games.get(game_id)).row
    async with host.database.read() as db:
        stored, seeds = await records.entries(db, game_id), await store.seeds_of(db, game_id)

    def sha(text):
        return hashlib.sha256(text.encode()).hexdigest()

    head, committed = sha(row.campaign), {}
    for line in stored:
        body, stored_head = line.body, line.head
        entry = journal.decode(body)
        face = journal.encode(journal.face_of(entry)).decode()
        assert sha(body) in face
        head = sha(head + sha(face))
        assert stored_head == head
        assert "P1" not in body and "Gem" not in body
        committed |= entry.commitments
        seed = seeds[entry.period]
        assert committed[f"period {entry.period}"] == hashlib.sha256(seed).hexdigest()
        for roll in entry.rolls if entry.action["type"] == "expand" else ():
            message = f"{row.campaign}|1|{roll.purpose}|{roll.counter}|{entry.trigger}"
            assert roll.value == draw(seed, message, roll.sides)
    assert row.head == head
    assert len(set(seeds.values())) == 4


async def test_a_new_revision_of_the_rules_is_marked_with_a_checkpoint(host, monkeypatch):
    game_id = await host.begin("hills")
    before = (await host.games.get(game_id)).row.document
    monkeypatch.setitem(vars(hills.RULESET), "revision", 3)
    for seat in (1, 2):
        await host.act(game_id, seat, hills.Done(), seat)
    marks = [(entry.rules, entry.checkpoint) for entry in await host.entries(game_id)]
    assert marks == [(2, None), (3, before), (3, None)]
