import discord

from tests.support.server import DAY, deadline_in, labels_of, text_of


async def test_only_the_creator_or_a_server_manager_has_the_powers(server):
    await server.begin("planets", [server.ann, server.bob])
    for power in ("close", "pause", "resume", "extend", "end"):
        assert "Only a game master" in await server.refused(server.ann, f"gm {power}")
    assert "End the day" not in (await server.panel(server.ann)).labels
    role = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    await server.do(server.member("Mo", roles=[role]), "gm close")
    assert "Game master: Mo" in text_of(server.dispatches[1])


async def test_a_game_master_who_plays_needs_another_players_button(server):
    gm, ann = server.gm, server.ann
    await server.begin("planets", [gm, ann, server.bob])
    assert "must agree" in await server.do(gm, "gm close")
    request = server.posts[-1]
    assert "another player" in text_of(await gm.click(request, label="Agree to close"))
    assert "not a player" in text_of(await server.cat.click(request, label="Agree to close"))
    assert len(server.dispatches) == 1
    await ann.click(request, label="Agree to close")
    assert "Game master: Gem. Agreed by Ann." in text_of(server.dispatches[1])
    assert "already passed" in text_of(await server.bob.click(request, label="Agree to close"))
    assert len(server.dispatches) == 2


async def test_no_consent_is_needed_when_the_others_are_done_or_computers(server):
    await server.begin("planets", [server.gm, server.ann], computers=1)
    assert labels_of(server.dispatches[0]) == ["Open my panel"]
    await server.do(server.ann, "done")
    await server.do(server.gm, "gm close")
    assert len(server.dispatches) == 2


async def test_a_paused_game_takes_orders_but_does_not_close(server):
    await server.begin("planets", [server.ann, server.bob], period="6h")
    await server.wait(3600)
    await server.do(server.gm, "gm pause")
    assert "clock is stopped" in await server.do(server.ann, "roll expand")
    await server.wait(2 * DAY)
    assert len(server.dispatches) == 1
    await server.do(server.gm, "gm resume")
    assert deadline_in(server.posts[-1].content) == server.env.now().timestamp() + 5 * 3600
    await server.wait(5 * 3600)
    assert len(server.dispatches) == 2


async def test_computers_roll_before_an_agreed_close_even_in_a_pause(server):
    await server.begin("planets", [server.gm, server.ann], computers=1)
    await server.do(server.gm, "gm pause")
    for _ in range(2):
        await server.do(server.gm, "gm close")
        request = server.posts[-1]
        await server.cat.click(request, label="Agree to close")
        assert server.posts[-1].id == request.id
        await server.ann.click(request, label="Agree to close")
    assert "Ann was away" in text_of(server.dispatches[2])
    assert "Iron Accord was away" not in server.public_text


async def test_an_extension_moves_one_deadline_and_not_the_usual_hour(server):
    await server.begin("planets", [server.ann, server.bob])
    usual = deadline_in(server.dispatches[0].content)
    await server.do(server.gm, "gm extend", by="2h")
    assert deadline_in(server.posts[-1].content) == usual + 7200
    await server.wait(DAY + 7199)
    assert len(server.dispatches) == 1
    await server.wait(1)
    assert deadline_in(server.dispatches[1].content) == usual + DAY


async def test_ending_a_game_asks_first_and_then_frees_the_channel(server):
    await server.begin("planets", [server.ann, server.bob])
    asked = await server.panel(server.gm, "gm end")
    assert not (await server.campaign()).over
    assert "not carried out" in asked.text
    await asked.press("End the game")
    assert "**Ann** and **Bob** share the win on the standings" in server.dispatches[-1].content
    assert "/roll" not in await server.do(server.ann, "status")
    await server.create("planets", [])
    await server.do(server.gm, "gm end")
    assert "called off" in await server.do(server.ann, "status")
