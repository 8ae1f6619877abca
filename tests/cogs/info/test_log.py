import hashlib
import json
import re
from pathlib import Path

from sqlalchemy import select, update

from bot.history import reader
from models.tables import journal
from rulesets.planets.model import gets
from rulesets.planets.model.options import PlanetsOptions
from tests.support.records import file_of, neighbour_of, secret_game, verified
from tests.support.server import text_of

MANUAL = (Path(__file__).parents[3] / "docs/fair-play.md").read_text("utf-8")


def manual_code():
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), names)
    return names


async def test_the_log_and_why_show_a_secret_order_to_its_owner_alone(server):
    await secret_game(server)
    target = await neighbour_of(server, 1)
    await server.do(server.ann, "roll expand", regions=target)
    own = await server.panel(server.ann, "log")
    assert "🔒" in own.text and target in own.text
    assert target in await server.do(server.ann, "why", outcome=target)
    assert "🔒" in await server.do(server.ann, "why", place=target)
    secret_spot = list(own.menu.values())[-1]["value"]
    for other in (server.bob, server.gm, server.cat):
        log = await server.panel(other, "log")
        assert "secret order" in log.text and target not in log.text + str(log.menu)
        assert target not in (await log.pick(list(log.menu)[-1])).text
        assert "Nothing has happened here" in await server.do(other, "why", place=target)
        await server.refused(other, "why", outcome=target)
        await server.refused(other, "why", outcome=secret_spot)
        assert not await other.autocomplete(server.channel, "why", "outcome", target)


async def test_the_log_pages_through_every_event_once_in_both_directions(server, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", 3)
    await server.begin("planets", [server.ann], computers=2)
    for _ in range(3):
        await server.do(server.gm, "gm close")
    log = await server.panel(server.cat, "log")
    back = [option["value"] for option in log.menu.values()]
    while "Earlier" in log.labels:
        back = [o["value"] for o in (await log.press("Earlier")).menu.values()] + back
    forth = [option["value"] for option in log.menu.values()]
    while "Later" in log.labels:
        forth += [o["value"] for o in (await log.press("Later")).menu.values()]
    record = await (await server.panel(server.cat, "audit")).press("Download")
    public = sum(len(face["events"]) for face in json.loads(await file_of(record))["journal"])
    assert back == forth and len(set(back)) == public > 24
    assert (await server.do(server.cat, "log", day=2)).startswith("The log\n**Day 2**")
    assert "on day 4" in await server.refused(server.cat, "log", day=9)


async def test_why_gives_the_rule_the_roll_and_lines_that_the_manual_recomputes(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "roll expand")
    number = (await server.campaign()).game.state.turns[1].number
    assert "once the seed is out" in await server.do(server.bob, "why", outcome=gets.spell(number))
    await server.do(server.gm, "gm close")
    (found,) = await server.bob.autocomplete(server.channel, "why", "outcome", gets.spell(number))
    why = await server.do(server.bob, "why", outcome=found["value"])
    campaign = await server.campaign()
    clause = next(c for c in campaign.ruleset.clauses if c.id == "C4").under(campaign.options)
    assert f"**C4 {clause.title}**" in why
    regions = gets.read(number, 4).regions(PlanetsOptions(), has_capital=True)
    assert re.search(rf"The sums\*\*\n.* buys {regions} regions? \(C1\)", why)
    call, manual = re.search(r'`(roll\("(\w+)".*?\))`', why), manual_code()
    assert eval(call[1], manual) % 10**8 == number
    assert manual["commitment"](call[2]) in await server.do(server.cat, "audit")


async def test_the_manuals_lines_recompute_the_head_that_the_channel_saw(server):
    await secret_game(server)
    await server.do(server.ann, "roll expand")
    await server.do(server.gm, "gm close")
    record = await file_of(await (await server.panel(server.cat, "audit")).press("Download"))
    head = manual_code()["last_head"](json.loads(record))
    assert f"Proof {head[:32]}" in text_of(server.dispatches[-1])


async def test_why_traces_a_place_back_to_the_order_and_roll_that_took_it(server):
    await server.begin("planets", [server.ann, server.bob])
    target = await neighbour_of(server, 1)
    for _ in range(12):
        await server.do(server.ann, "roll expand", regions=target)
        number = (await server.campaign()).game.state.turns[1].number
        await server.do(server.gm, "gm close")
        if gets.read(number, 4).regions(PlanetsOptions(), has_capital=True):
            break
    story = await server.panel(server.bob, "why", place=target.upper())
    await story.pick(list(story.menu)[-1])
    assert gets.spell(number) in story.text.partition("What led to it")[2]
    assert re.search(r"Ann had (\d) points?: \1 spent on land\.", story.text)


async def test_why_tells_its_owner_why_an_order_was_dropped(server):
    ann, bob = server.ann, server.bob
    await server.begin("fealty", [ann, bob])
    tile, *_ = await ann.autocomplete(server.channel, "fealty annex", "tiles", "")
    await server.do(ann, "fealty annex", tiles=tile["value"])
    await server.do(server.gm, "gm adjust", empire="Ann", amount=-10_000)
    await server.do(server.gm, "gm close")
    assert re.search(r"🔒.* and you had 0 left\.\n-# R8", await server.do(ann, "why"))
    assert "you had 0" in await server.do(ann, "why", place=tile["value"])
    assert "you had" not in await server.do(bob, "why")


async def test_the_audit_shows_the_channels_seeds_but_not_the_open_one(server):
    await server.begin("planets", [server.ann, server.bob])
    regions = []
    for _ in range(5):
        await server.do(server.ann, "roll expand")
        number = (await server.campaign()).game.state.turns[1].number
        regions.append(gets.read(number, 4).regions(PlanetsOptions(), has_capital=True))
        await server.do(server.gm, "gm close")
    audit = await server.panel(server.cat, "audit")
    # Of 10,000 endings: 10 quads, 90 trips, 90 palis, 900 dubs, and 8,910 that average 1.2.
    expected = (10 * 9 + 180 * 6 + 900 * 4 + 8910 * 1.2) / 10_000
    assert f"averaged **{sum(regions) / 5:.2f}** against {expected:.2f} expected" in audit.text
    shown = audit.text + (await audit.press("Earlier")).text
    seeds, promised = (set(re.findall(rf"{w} `(\w+)`", shown)) for w in ("Seed", "Commitment"))
    assert len(seeds) == 6 and {manual_code()["commitment"](seed) for seed in seeds} < promised
    assert all(proof in shown for proof in re.findall(r"Proof (\w+)", server.public_text))
    assert "**Day 2**" in await server.do(server.cat, "audit", day=2)
    await server.refused(server.cat, "audit", day=40)


async def test_the_audit_names_a_roll_that_was_changed_in_the_database(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "roll expand")
    number = (await server.campaign()).game.state.turns[1].number
    await server.do(server.gm, "gm close")
    assert "✅ The journal is whole" in await server.do(server.bob, "audit")
    async with server.env.bot.database.write() as db:
        body = await db.scalar(select(journal.c.body).where(journal.c.seq == 2))
        forged = body.replace(f",{number}]", f",{number + 1}]")
        await db.execute(update(journal).where(journal.c.seq == 2), {"body": forged})
    assert "❌ Entry 2 is wrong: its roll" in await server.do(server.bob, "audit")


async def test_a_receipt_is_a_salted_hash_that_only_its_owner_can_match(server):
    await secret_game(server)
    target = await neighbour_of(server, 1)
    reply = await server.do(server.ann, "roll expand", regions=target)
    receipt = re.search(r"Receipt `(\w+)`", reply)[1]
    await server.do(server.gm, "gm close")
    matched = await server.do(server.ann, "audit", receipt=f" `{receipt.upper()}` ")
    hashed = re.search(r"```(.*)```", matched)[1]
    whole = hashlib.sha256(hashed.encode()).hexdigest()
    assert whole.startswith(receipt) and target in matched and '"type":"expand"' in hashed
    for other in (server.bob, server.gm):
        await server.refused(other, "audit", receipt=receipt)
    record = await file_of(await (await server.panel(server.bob, "audit")).press("Download"))
    assert whole.encode() in record and hashed.split("|")[0].encode() not in record
    assert verified(record).chain.head[:32] in text_of(server.dispatches[-1])
