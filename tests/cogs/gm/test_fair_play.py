"""A game master who plays, trying to gain by it."""

import pytest
from discord import Permissions

from tests.support.server import DAY, labels_of, text_of


async def press(member, post, label):
    return text_of(await member.click(post, label=label))


async def test_lending_a_seat_out_does_not_do_instead_of_consent(server):
    gm, bob, cat = server.gm, server.bob, server.cat
    await server.begin("planets", [gm, bob], computers=1)
    await server.do(bob, "roll expand")
    await server.do(gm, "gm replace", empire="Gem", player=cat)
    assert "missed a deadline" in await server.refused(gm, "gm replace", empire="Bob")
    assert "another seat" in await server.refused(gm, "gm replace", empire="Iron Accord", player=gm)
    assert "must agree" in (await (await server.panel(gm, "gm rewind")).press("Rewind")).text
    request = server.posts[-1]
    for accomplice in (gm, cat):
        assert "another player must agree" in await press(accomplice, request, "Agree to rewind")
    assert (await server.campaign()).row.rewinds == 0
    await press(bob, request, "Agree to rewind")
    assert (await server.campaign()).row.rewinds == 1


async def test_ousting_the_only_rival_leaves_them_their_say(server):
    gm, bob = server.gm, server.bob
    await server.begin("planets", [gm, bob])
    await server.wait(DAY + 60)
    await server.do(gm, "gm replace", empire="Bob")
    assert "must agree" in (await (await server.panel(gm, "gm rewind")).press("Rewind")).text
    assert "You agreed" in await press(bob, server.posts[-1], "Agree to rewind")


async def test_what_was_done_in_a_side_channel_reaches_the_players(server):
    gm, side = server.gm, server.guild.create_text_channel("side")
    await server.begin("fealty", [gm, server.bob])
    await server.do(gm, "gm move", to=side)
    await gm.slash(side, "gm peek")
    await gm.slash(side, "gm peek")
    await gm.slash(side, "gm adjust", empire="Gem", amount=500, reason="@everyone *oops*")
    await server.wait(DAY + 60)  # This dispatch goes to the side channel.
    await gm.slash(side, "gm move", to=server.channel)
    assert "gains 500 gold" in server.posts[-1].content
    await server.wait(DAY)
    used = server.dispatches[-1].embeds[0].fields[1].value
    assert "peeked at everybody's secrets. (Gem) ×2" in used and "moved the game" in used
    assert "Gem gains 500 gold. (Gem. Reason: @\u200beveryone \\*oops\\*)" in used
    await server.do(server.bob, "done")
    await server.do(gm, "gm resume")
    await server.wait(2 * DAY)
    assert "peeked" not in text_of(server.dispatches[-1])


async def test_a_games_own_power_needs_a_rival_to_agree_once(server):
    gm, bob = server.gm, server.bob
    await server.begin("planets", [gm, bob])

    async def granted():
        return [bonus.regions for bonus in (await server.campaign()).game.state.realms[1].granted]

    await server.refused(gm, "planets bonus", empire="Gem", name="Luck", regions=0)
    assert "must agree" in await server.do(
        gm, "planets bonus", empire="Gem", name="Luck", regions=3
    )
    request = server.posts[-1]
    assert "+3 regions a roll" in request.content and labels_of(request) == ["Agree"]
    assert "another player must agree" in await press(gm, request, "Agree")
    assert "not a player" in await press(server.cat, request, "Agree")
    assert await granted() == []
    for _ in range(2):
        await press(bob, request, "Agree")
    assert await granted() == [3] and server.public_text.count("Agreed by Bob") == 1
    await server.do(gm, "planets bonus", empire="Gem", name="Luck", regions=1)
    stale = server.posts[-1]
    await server.wait(DAY + 60)
    assert "moved on" in await press(bob, stale, "Agree")


async def test_forget_reaches_whoever_once_held_a_seat(server):
    await server.create("planets", [server.bob])
    await server.do(server.ann, "join", name="Vega")
    await server.do(server.gm, "game start")
    await server.do(server.gm, "gm replace", empire="Vega", player=server.cat)
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert (await server.campaign()).ever_held_by(server.ann.id) == (2,)
    await (await server.panel(server.ann, "forget")).press("Forget")
    assert (await server.campaign()).ever_held_by(server.ann.id) == ()


@pytest.mark.parametrize("shed", ["gm handover", "forget"])
async def test_shedding_the_role_does_not_win_a_rivals_seat(server, shed):
    gm, cat = server.gm, server.cat
    await server.begin("planets", [gm, server.bob, server.ann])
    await server.wait(DAY + 60)
    await server.do(gm, "gm replace", empire="Bob")
    await server.do(gm, "gm replace", empire="Ann", player=(dan := server.member("Dan")))
    await server.do(gm, "gm replace", empire="Gem", player=cat)
    if shed == "forget":
        await (await server.panel(gm, "forget")).press("Forget me")
    else:
        await server.do(gm, shed, member=dan)
    assert "another seat" in text_of((await (await server.panel(gm)).press("Take over")).result)
    assert "start afresh" in await server.refused(gm, "join")
    await (await server.panel(server.ann)).press("Take over")
    assert (await server.campaign()).seats[1].user_id == server.ann.id


async def test_managing_the_server_does_not_win_a_rivals_seat(server):
    stewards = server.guild.create_role("Stewards", permissions=Permissions(manage_guild=True))
    boss = server.member("Boss", roles=[stewards])
    await server.begin("planets", [boss, server.bob])
    await server.wait(DAY + 60)
    await server.do(boss, "gm replace", empire="Boss", player=server.cat)
    assert "another seat" in await server.refused(boss, "gm replace", empire="Bob", player=boss)


async def test_new_empires_need_a_rival_to_agree_once(server):
    gm, bob, cat = server.gm, server.bob, server.cat
    await server.begin("planets", [gm, bob])

    async def seats():
        return (await server.campaign()).seats

    assert "must agree" in await server.say(gm, "game computer", count=2)
    request = server.posts[-1]
    assert "asks to seat 2 computers" in request.content
    assert "another player must agree" in await press(gm, request, "Agree")
    assert "not a player" in await press(cat, request, "Agree") and len(await seats()) == 2
    await press(bob, request, "Agree")
    assert "moved on" in await press(bob, request, "Agree") and len(await seats()) == 4
    member = {"for": "Dave: as long as any name can be"}
    assert "give only" in await server.refused(gm, "join", colour="Lime", **member)
    assert "must agree" in await server.say(gm, "join", **member) and len(await seats()) == 4
    await press(bob, server.posts[-1], "Agree")
    assert (await seats())[4].player == member["for"]
    assert (await server.campaign()).proxied_by(gm.id) == [5]
    await server.wait(DAY + 60)
    assert "Agreed by Bob" in server.dispatches[-1].embeds[0].fields[1].value
