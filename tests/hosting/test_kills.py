"""SIGKILL at random moments, while players give orders, days close and dispatches go out."""

import asyncio
import random
import signal
from collections import Counter

from tests.support.postgres import on_both
from tests.support.process import PHASES, until
from tests.support.table import MASTER

LONGEST = {"action": 0.02, "close": 0.012, "post": 0.08}
"""About how many seconds each phase lasts."""
MAX_ROUNDS = 60


async def give_orders(rig, venue, rng, orders):
    game, sent = await rig.host.game(venue.id), []
    if game.ledger.paused_at:  # Its players were cut off for two days running.
        await rig.send(venue, MASTER.id, "gm resume")
    for seat in (1, 2):
        free = [hill for hill in game.table.board.places if game.state.owners.get(hill) != seat]
        hill = game.table.board.name(rng.choice(free or list(game.table.board.places)))
        sent.append(await rig.send(venue, seat, "hills claim", hill=hill))
    orders += [(venue, command) for command in sent]
    return sent


async def play_a_day(rig, venue, rng, orders):
    closed = await rig.host.entries(venue.id, "fire")

    async def played():
        await asyncio.gather(*(c.reply for c in await give_orders(rig, venue, rng, orders)))
        rig.clock.jump(minutes=10)
        return len(await rig.host.entries(venue.id, "fire")) > len(closed)

    await until(played)


async def play_until_it_dies(rig, process, venues, rng, orders):
    async def answered(commands):
        await until(lambda: process.status is not None or all(c.reply.done() for c in commands))

    for _ in range(MAX_ROUNDS):
        if process.status is not None:
            return
        sent = []
        for venue in venues:
            sent += await give_orders(rig, venue, rng, orders)
        await answered(sent[: rng.randrange(len(sent) + 1)])  # The rest race the deadline.
        rig.clock.jump(minutes=10)
        await answered(sent)
        await asyncio.sleep(0.1)
    raise TimeoutError("The process outlived its doom.")


@on_both
async def test_kills_lose_no_order_and_repeat_or_skip_no_day_or_dispatch(rig, full, capsys):
    rng, orders, caught = random.Random(9), [], Counter()
    venues = [await rig.game(period=10, length=1000) for _ in range(2)]
    kills = (210 if full else 6) if rig.database.file else (60 if full else 3)
    for number in range(kills):
        phase = list(PHASES)[number % len(PHASES)]
        process = await rig.run(
            doom=(phase, rng.randint(1, 4 if full else 2), rng.uniform(0, LONGEST[phase]))
        )
        await play_until_it_dies(rig, process, venues, rng, orders)
        assert process.status == -signal.SIGKILL
        caught.update(phase for phase in PHASES if process.inside[phase].value)
        rig.clock.jump(minutes=3)  # Discord forgets its nonces.

    last = await rig.run()
    for venue in venues:
        await play_a_day(rig, venue, rng, orders)
    for venue in venues:
        await rig.say(venue, MASTER.id, "gm pause")
    await rig.drained(*venues)
    assert await last.end() == 0

    stored = {(v, e.trigger) for v in venues for e in await rig.host.entries(v.id, "claim")}
    replies = [(venue, str(c.id), c.reply.result()) for venue, c in orders if c.reply.done()]
    told = {(venue, trigger) for venue, trigger, reply in replies if reply.startswith("You claim")}
    assert told and told <= stored
    assert not stored & {(venue, trigger) for venue, trigger, reply in replies if "⚠️" in reply}
    closes = 0
    for venue in venues:
        today = (await rig.host.game(venue.id)).state.day
        assert await rig.days_closed(venue) == list(range(1, today))
        assert rig.days_posted(venue) == list(range(1, today + 1))
        closes += today - 1
    assert closes and not any("ERROR" in process.log for process in rig.processes)
    if full:
        assert min(caught[phase] for phase in PHASES) >= kills // 7
        with capsys.disabled():
            print(f"\n{kills} kills, during {dict(caught)}: {len(told)} orders, {closes} closes")
