"""SIGKILL in each of the five games, while two people and a computer play it."""

import asyncio
import os
import random
import signal
from collections import Counter, defaultdict

import pytest

from bot.history.export import export
from bot.manage import powers
from bot.messages.dispatch import PROOF_DIGITS
from bot.pictures.renderer import Renderer
from models import records
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.journal import journal
from tests.support.process import PHASES, until
from tests.support.records import verified
from tests.support.table import MASTER
from tests.support.typed_orders import next_order

GAMES = sorted(discover()) if os.environ.get("SOAK") else ["league"]
LONGEST = {"action": 0.02, "close": 0.015, "post": 0.15}
"""About how many seconds each phase lasts."""
MAX_ROUNDS = 200


async def play_until_it_dies(rig, process, venue, rng, orders):
    async def answered(commands):
        await until(lambda: process.status is not None or all(c.reply.done() for c in commands))

    for _ in range(MAX_ROUNDS):
        if process.status is not None:
            return
        campaign = await rig.host.games.get(venue.id)
        game, sent = campaign.game, []
        if game.ledger.result:  # Nothing more will happen that the doom could wait for.
            await process.end(signal.SIGKILL)
            return
        if game.ledger.paused_at:
            await rig.send(venue, MASTER.id, "gm resume")
        for seat in game.persons_among(game.awaited()):
            name, options = next_order(campaign, seat)
            sent.append(await rig.send(venue, campaign.user_at(seat), name, **options))
        if late := not sent or rng.random() < 0.4:  # The orders race the deadline.
            rig.clock.jump_to(game.ledger.timers[game.deadlines()[0].key].due)
        await answered(sent)
        for command in list(sent):
            if sure := command.buttons.get("Go ahead"):
                sent.append(await rig.press(venue, command.user, sure))
        await answered(sent)
        orders += sent
        await asyncio.sleep(0.15 * late)
    raise TimeoutError("The process outlived its doom.")


async def new_game(rig, name):
    venue = await rig.game(name, people=2, computers=1, period=10, length=1000)
    await Renderer(rig.database).map_of(await rig.host.games.get(venue.id))
    return venue


async def check(rig, venue, orders):
    """Answers how many orders were acknowledged, and how many dispatches posted."""
    async with rig.database.read() as db:
        rows = await records.entries(db, venue.id)
    entries = {row.head: journal.decode(row.body) for row in rows}
    stored = {entry.trigger for entry in entries.values()}
    answered = [c for c in orders if c.reply.done() and "Go ahead" not in c.buttons]
    refused = {str(c.id) for c in answered if c.reply.result().startswith("⚠️")}
    told = {str(c.id) for c in answered} - refused
    assert told <= stored and not refused & stored
    proofs = [f"Proof {head[:PROOF_DIGITS]}" for head, entry in entries.items() if entry.dawn]
    footers = [text for post in rig.stub.messages[venue.channel] for text in post["footers"]]
    assert [text for text in footers if text.startswith("Proof")] == proofs

    campaign = await rig.host.games.get(venue.id)
    if not campaign.over:
        campaign = await powers.unseal(rig.host.referee, venue.id, MASTER, "export")
    replay = verified(await export(rig.database, campaign)).replay
    assert not replay.skipped and replay.game.state == campaign.game.state
    return Counter(orders=len(told), dispatches=len(proofs))


@pytest.mark.parametrize("name", GAMES)
async def test_kills_lose_no_order_or_dispatch_and_the_game_replays(rig, full, name, capsys):
    rng, orders, caught = random.Random(name), defaultdict(list), Counter()
    venue, kills = await new_game(rig, name), 18 if full else 3
    for number in range(kills):
        if (await rig.host.game(venue.id)).ledger.result:
            venue = await new_game(rig, name)
        phase = PHASES[number % len(PHASES)]
        doom = (phase, rng.randint(1, 3 if full else 1), rng.uniform(0, LONGEST[phase]))
        process = await rig.run(doom=doom)
        await play_until_it_dies(rig, process, venue, rng, orders[venue])
        assert process.status == -signal.SIGKILL
        caught.update(phase for phase in PHASES if process.inside[phase].value)
        rig.clock.jump(minutes=3)  # Discord forgets its nonces.

    last = await rig.run()
    await rig.say(venue, MASTER.id, "gm pause")
    await rig.drained(*orders)
    assert await last.end() == 0
    assert not any("ERROR" in process.log for process in rig.processes)
    found = sum([await check(rig, *each) for each in orders.items()], Counter())
    if full:
        assert found["orders"] and all(caught[phase] for phase in PHASES)
        with capsys.disabled():
            print(f"\n{name}: {kills} kills, during {dict(caught)}: {dict(found)}")
