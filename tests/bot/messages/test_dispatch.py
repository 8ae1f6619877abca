import hashlib
import json
import re

import pytest

from bot.history.export import export
from rulesets.kernel.engine import autoplay
from rulesets.shared.pacts import Propose
from tests.support.server import text_of


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


async def test_the_proof_is_short_and_binds_the_journal_and_the_days_dice(server):
    await server.begin("planets", [server.ann, server.bob])
    (proof,) = re.findall(r"[0-9a-f]{12,}", text_of(server.dispatches[0]))
    assert len(proof) == 32
    await server.do(server.gm, "gm close")
    record = json.loads(await export(server.env.bot.database, await server.campaign(), public=True))
    face = {key: value for key, value in record["journal"][0].items() if key != "head"}
    text = json.dumps(face, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert sha256(sha256(record["campaign"]) + sha256(text)).startswith(proof)
    seed = record["seeds"]["period 1"]
    assert face["commitments"]["period 1"] == hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    audit = await server.do(server.cat, "audit")
    assert proof in audit and seed in audit and face["commitments"]["hidden"] in audit
    assert face["commitments"]["period 0"][:32] in server.posts[0].content
    assert not re.search(r"[0-9a-f]{33}", server.public_text)


async def test_a_day_of_planets_reads_well_in_the_channel(server):
    await server.begin("planets", [server.ann, server.bob], computers=3, absent="none", length=2)
    (rolls,) = [post for post in server.posts if "(the computer)" in post.content]
    assert rolls.content.count("No. ") == 3
    assert "Receipt" not in await server.do(server.ann, "roll expand")
    await server.do(server.gm, "gm close")
    dispatch, campaign = server.dispatches[-1], await server.campaign()
    news, standings = dispatch.embeds[0].description, dispatch.embeds[0].fields[0].value
    assert all(seat.name in news for seat in campaign.seats) and "Bob did not roll." in news
    sizes = [row.score for row in campaign.game.summary().standings]
    assert re.findall(r"▲(\d+)", standings) == [str(size - 1) for size in sizes if size > 1] != []
    assert re.search("takes the lead|gains? most", dispatch.content.split("\n")[1])
    assert "🏁 This is the last day." in dispatch.content
    assert "🏁 This is the last day." in await server.do(server.bob, "status")


async def test_under_full_fog_the_news_does_not_contradict_the_standings(server):
    await server.begin("strongholds", [server.ann], computers=2, fog="full")
    await server.wait()
    told = text_of(server.dispatches[-1])
    assert "▲" in told and "The standings moved" in told and "Nothing" not in told


@pytest.mark.parametrize(("period", "word"), [("7d", "Week"), ("12h", "Turn")])
async def test_a_period_that_is_no_day_is_not_called_one(server, period, word):
    await server.begin("strongholds", [server.ann, server.bob], period=period)
    told = text_of(server.dispatches[-1]) + await server.do(server.ann, "status")
    assert f"{word} 1 of 30" in told and f"{word} 1 closes" in told
    assert not re.search(r"(?i)\b(to)?day\b", told)


async def test_no_offer_of_a_pact_parts_the_computers_rolls(server, monkeypatch):
    choose = autoplay.choose
    await server.do(server.gm, "game create", ruleset="planets")
    await server.do(server.ann, "join")
    await server.do(server.gm, "game computer", count=3)
    offers = {3: Propose(1, "alliance"), 4: Propose(2, "alliance")}
    monkeypatch.setattr(autoplay, "choose", lambda g, s: offers.pop(s, None) or choose(g, s))
    await server.do(server.gm, "game start")
    (rolls,) = [post for post in server.posts if "No. " in post.content]
    assert rolls.content.count("No. ") == 3 and not offers
    assert "offers Ann" in server.posts[-1].content and server.posts[-1].components
