"""What the bot has said stays true when a game master changes the game."""

import pytest

from bot.messages import terms
from tests.conformance.cases import RULESETS
from tests.support.server import text_of


async def test_the_log_does_not_credit_a_substitute_with_earlier_rolls(server):
    await server.create("planets", [server.bob])
    await server.do(server.ann, "join", name="Aurel")
    await server.do(server.gm, "game start")
    await server.do(server.ann, "roll expand")
    await server.do(server.gm, "gm close")
    await server.do(server.gm, "gm replace", empire="Aurel", player=server.cat)
    await server.do(server.cat, "roll expand")
    log = await server.do(server.bob, "log", day=1) + await server.do(server.bob, "log")
    assert "**Aurel** (an earlier player)" in log
    assert "**Aurel** (Cat)" in log
    explained = await server.do(server.bob, "why", outcome="Aurel an earlier player")
    assert "Day 1" in explained and "Cat" not in explained


async def test_why_after_a_rewind_explains_the_close_that_stands(server):
    await server.begin("planets", [server.ann, server.bob])
    closes = []
    for _ in range(2):
        await server.do(server.ann, "roll expand")
        await server.do(server.gm, "gm close")
        closes.append(await server.do(server.cat, "why"))
    await (await server.panel(server.gm, "gm rewind", day=2)).press("Rewind")
    why = await server.do(server.cat, "why")
    assert "A rewind" in why and "Day 2**" not in why.split("A rewind")[0]
    assert closes[0].split("\n")[2] in why


async def test_the_invitation_follows_the_options(server):
    await server.create("planets", [server.ann, server.bob], length=12, close_at="19:00")
    await server.do(server.gm, "game options", option="zone", value="Europe/Oslo")
    assert "19:00 Europe/Oslo. The game is 12 days long." in text_of(server.posts[0])
    await server.do(server.gm, "game computer", count=2)
    assert "with 2 computers seated" in text_of(server.posts[0])
    await server.do(server.gm, "game start")
    await server.do(server.gm, "game options", option="length", value="15")
    assert "The game is 15 days long." in text_of(server.posts[0])
    assert server.public_text.count("Press **Join**") == 1


async def test_the_invitation_follows_a_new_name_and_a_rewind(server):
    await server.begin("planets", [server.ann, server.bob], length=12)
    await server.do(server.gm, "game options", name="Moth War")
    assert server.posts[0].content.startswith("## Moth War · Planets\n")
    await server.do(server.gm, "game options", option="dubs", value="5")
    await server.wait()
    assert "`dubs` 5" in server.posts[0].content
    await (await server.panel(server.gm, "gm rewind", day=1)).press("Rewind")
    assert "Day 1 of 12" in text_of(server.dispatches[-1])
    assert "dubs" not in server.posts[0].content


async def test_an_adjustment_takes_the_start_of_a_name_and_asks_first(server):
    await server.create("planets", [], map="world")
    await server.post("@bot Aurel, green, Brazil")
    await server.post("@bot Borea, red, Japan", server.bob)
    await server.do(server.gm, "game start")
    given = {"what": "give", "empire": "bor", "place": "germ", "reason": "a misclick"}
    asked = await server.panel(server.gm, "gm adjust", **given)
    assert "Borea" in asked.text and "Germany" in asked.text
    assert "GER" not in (await server.campaign()).game.state.owners
    await asked.press("Go ahead")
    assert (await server.campaign()).game.state.owners["GER"] == 2
    assert "a misclick" in server.posts[-1].content


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_last_post_pings_everybody(server, ruleset):
    await server.begin(ruleset, [server.ann, server.bob])
    await (await server.panel(server.gm, "gm end")).press("End")
    assert all(
        f"<@{each.id}>" in server.dispatches[-1].content for each in (server.ann, server.bob)
    )


async def test_the_last_private_news_can_be_read_after_the_end(server):
    await server.begin("fealty", [server.ann, server.bob], length=1)
    await server.do(server.gm, "gm close")
    assert (await server.campaign()).over
    assert "Round 1: +" in await server.do(server.ann, "status")


async def test_the_log_does_not_credit_the_computer_with_the_rolls_of_whoever_left(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "roll expand")
    await server.do(server.gm, "gm replace", empire="Ann")
    log = await server.do(server.bob, "log", day=1)
    assert "(an earlier player)" in log and "(the computer)" not in log


async def test_a_deleted_invitation_holds_up_no_post(server):
    await server.create("planets", [server.ann, server.bob], length=12)
    await server.posts[0].delete()
    await server.do(server.gm, "game options", option="length", value="15")
    await server.do(server.gm, "game start")
    assert server.dispatches


def test_the_invitation_gains_a_map_and_then_changes_it():
    lines = ["## Planets", "For 2 to 8 players.", "Press **Join**"]
    invitation = terms.corrected("\n".join(lines), "The map is Ashby.")
    invitation = terms.corrected(invitation, "The map is Farwater.")
    assert invitation.split("\n") == [*lines[:2], "The map is Farwater.", lines[2]]


async def test_the_log_calls_a_week_a_week_whoever_made_the_move(server):
    await server.begin("planets", [server.ann, server.bob], period="7d")
    await server.do(server.ann, "done")
    assert "this week" in await server.do(server.ann, "log")
    await server.do(server.gm, "gm replace", empire="Ann", player=server.cat)
    log = await server.do(server.cat, "log")
    assert "this week" in log and "today" not in log
