import discord
from sqlalchemy import func, select

from bot.messages.buttons import key, layout
from models import tables
from tests.support.records import exported, file_of, verified
from tests.support.server import DAY, Panel, text_of


async def everything_stored(server):
    async with server.env.bot.database.read() as db:
        return str([(await db.execute(select(t))).all() for t in tables.metadata.sorted_tables])


async def forged(server, channel, kind, game_id, *details):
    """A button that somebody was never shown, as a doctored client could press it."""
    view = layout([key("Press", kind, game_id, *details)])
    return await server.env.bot.get_channel(channel.id).send("A button", view=view)


async def test_a_seat_goes_to_the_computer_comes_back_and_goes_to_another(server):
    gm, ann, cat = server.gm, server.ann, server.cat
    await server.begin("planets", [ann, server.bob], computers=1)
    await server.do(gm, "gm replace", empire="Ann")
    assert "The computer plays Ann" in server.public_text
    assert "already plays" in await server.refused(gm, "gm replace", empire="Ann")
    await server.do(ann, "join")
    await server.do(ann, "orders")
    await server.do(gm, "gm replace", empire="Ann", player=cat)
    assert "Welcome, **Cat**.\n-# Game master: Gem" in server.posts[-1].content
    assert "not a player" in await server.refused(ann, "orders")
    assert "another seat" in await server.refused(gm, "gm replace", empire="Bob", player=cat)
    await server.do(gm, "gm replace", empire="Iron Accord", player=ann)
    assert [s.user_id for s in (await server.campaign()).seats] == [ann.id, cat.id, server.bob.id]


async def test_a_member_who_has_left_the_server_is_noticed_after_one_absence(server):
    await server.begin("planets", [server.ann, server.bob, server.cat])
    server.guild.remove_member(server.bob)
    await server.do(server.ann, "done")
    await server.wait()
    assert (await server.campaign()).game.ledger.computers == {2}
    (offer,) = (post for post in server.posts if "**Bob** has left the server" in post.content)
    dee = server.member("Dee")
    assert "You now play" in Panel(dee, await dee.click(offer, label="Take over Bob")).text
    server.guild.remove_member(server.ann)
    assert "**Ann** (the computer)" in await server.do(server.gm, "gm seats")


async def test_the_role_is_shared_taken_back_and_handed_over(server):
    gm, ann, cat = server.gm, server.ann, server.cat
    await server.begin("planets", [ann, server.bob])
    await server.do(gm, "gm share", member=cat)
    assert server.posts[-1].content == "**Cat** is now a game master too.\n-# Game master: Gem"
    await server.do(cat, "gm pause")
    assert "not yours to hand over" in await server.refused(cat, "gm handover", member=cat)
    await server.do(gm, "gm share", member=cat, remove=True)
    assert "Only a game master" in await server.refused(cat, "gm resume")
    await server.do(gm, "gm handover", member=ann)
    assert "**Ann** takes over" in server.posts[-1].content
    assert "Only a game master" in await server.refused(gm, "gm resume")
    await server.do(ann, "gm resume")


async def test_a_game_moves_to_another_channel_from_either_end(server):
    gm, first = server.gm, server.channel
    second, third, busy = map(server.guild.create_text_channel, ("second", "third", "busy"))
    shut = server.guild.create_text_channel(
        "shut",
        overwrites={server.guild.default_role: discord.PermissionOverwrite(send_messages=False)},
    )
    await server.begin("planets", [server.ann, server.bob])
    await server.cat.slash(busy, "game create", ruleset="planets")
    assert "already has a game" in await server.refused(gm, "gm move", to=busy)
    assert "cannot post" in await server.refused(gm, "gm move", to=shut)
    await server.do(gm, "gm move", to=second)
    assert f"moved to <#{second.id}>" in server.posts[-1].content
    assert "no game in this channel" in await server.refused(server.ann, "status")
    server.channel = third
    assert "Only a game master" in await server.refused(server.ann, "gm move")
    await server.do(gm, "gm move")
    assert server.posts[0].attachments
    await server.do(server.ann, "roll expand")
    await server.wait()
    assert "Day 2" in server.dispatches[0].content
    assert "Day 2" not in str([message.content for message in first.history()])


async def test_deleting_asks_first_and_leaves_no_row_but_spares_a_shared_board(server):
    gm, first = server.gm, server.channel
    await server.begin("planets", [server.ann, server.bob])
    data = await exported(server, gm)
    server.channel = copy = server.guild.create_text_channel("copy")
    await server.do(gm, "gm import", file=("campaign.json", data))
    server.channel = first
    asked = await server.panel(gm, "gm delete")
    assert await server.campaign()
    await asked.press("Delete the game")
    assert "was deleted.\n-# Game master: Gem" in server.posts[-1].content
    assert "no longer exists" in text_of(
        await server.ann.click(server.dispatches[0], label="Open my panel")
    )
    server.channel = copy
    assert (await server.panel(gm, "map")).message.attachments
    await (await server.panel(gm, "gm delete")).press("Delete the game")
    async with server.env.bot.database.read() as db:
        for table in set(tables.metadata.sorted_tables) - {tables.command_syncs, tables.heartbeats}:
            assert await db.scalar(select(func.count()).select_from(table)) == 0, table


async def test_a_person_is_forgotten_by_finished_games_alone_which_still_verify(server):
    zed = server.gm = server.member("Zedekiah")
    await server.begin("planets", [zed, server.bob])
    await server.do(zed, "roll expand")
    assert "No finished game" in (await (await server.panel(zed, "forget")).press("Only")).text
    await (await server.panel(zed, "gm end")).press("End the game")
    stored = await everything_stored(server)
    assert str(zed.id) in stored and "Zedekiah" in stored
    assert "1 finished game" in (await (await server.panel(zed, "forget")).press("Forget")).text
    stored = await everything_stored(server)
    assert str(zed.id) not in stored and "Zedekiah" not in stored and str(server.bob.id) in stored
    assert "**Empire 1** (a former player)" in await server.do(server.bob, "log")
    record = await (await server.panel(server.bob, "audit")).press("Download")
    assert verified(await record.message.attachments[0].read()).replay.game.ledger.result


async def test_a_replaced_player_is_forgotten_down_to_the_bytes_but_a_namesake_is_not(
    server, tmp_path
):
    zed, namesake = server.member("Zedekiah"), server.member("Bob")
    await server.begin("planets", [zed, server.bob])
    await server.do(server.gm, "gm replace", empire="Zedekiah", player=server.cat)
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert "No game" in (await (await server.panel(namesake, "forget")).press("Forget")).text
    assert "1 finished game" in (await (await server.panel(zed, "forget")).press("Forget")).text
    seats = [(seat.name, seat.user_id) for seat in (await server.campaign()).seats]
    assert seats == [("Empire 1", server.cat.id), ("Bob", server.bob.id)]
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("margrave.db*"))
    assert b"Bob" in on_disk
    for trace in (b"Zedekiah", str(zed.id).encode(), zed.id.to_bytes(8)):
        assert trace not in on_disk


async def test_a_game_that_another_has_followed_can_still_be_downloaded_and_deleted(server):
    gm, ann = server.gm, server.ann
    await server.begin("planets", [ann, server.bob])
    await (await server.panel(gm, "gm end")).press("End the game")
    ending = server.dispatches[-1]
    await server.do(ann, "game create", ruleset="planets")
    record = await file_of(Panel(ann, await ann.click(ending, label="Download the record")))
    assert verified(record).replay.game.ledger.result
    (old,) = await gm.autocomplete(server.channel, "gm delete", "game", "")
    assert old["name"].startswith("Planets in #war") and old["name"].endswith("· over")
    assert "no game of yours" in await server.refused(ann, "gm delete", game=old["value"])
    assert "Only a game master" in await server.refused(server.bob, "gm delete", game=old["value"])
    await (await server.panel(gm, "gm delete", game=old["value"])).press("Delete the game")
    assert "no longer exists" in text_of(await ann.click(ending, label="Download the record"))
    assert (await server.campaign()).row.master_id == ann.id


async def test_a_computer_that_is_seated_during_a_game_is_announced_with_who_did_it(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.gm, "game computer")
    assert "Game master: Gem" in server.public_text.partition("Iron Accord")[2]


async def test_each_player_is_reminded_their_own_way_and_a_closed_dm_becomes_a_ping(server):
    ann, bob, cat, dee = server.ann, server.bob, server.cat, server.member("Dee")
    await server.create("planets", [ann, bob, cat, dee])
    assert "by a ping in" in await server.do(ann, "reminders")
    await server.do(bob, "reminders", how="dm")
    await server.do(bob, "join", colour="blue")
    await (await server.panel(cat, "reminders")).press("None")
    await server.do(dee, "reminders", how="dm")
    await server.do(server.gm, "game start")
    closed = f"/channels/{dee.user.dm_channel.id}/messages"
    server.env.inject_error("POST", closed, status=403, code=50007, times=5)
    await server.wait(DAY - 60)
    pinged = [m for m in (ann, bob, cat, dee) if m.mention in server.public_text]
    assert pinged == [ann, dee]
    (direct,) = bob.user.dm_channel.history()
    assert "not acted yet" in direct.content and server.channel.mention in direct.content
    assert not cat.user.dm_channel.history()
    assert "by a ping in" in await server.do(dee, "reminders")
    await server.wait(60)
    assert len(server.dispatches) == 2


async def test_every_power_is_refused_to_others_by_command_and_by_button(server):
    ann = server.ann
    await server.begin("planets", [ann, server.bob])
    before = await server.campaign()
    needed = {"empire": "Bob", "member": ann, "file": ("campaign.json", b"{}")}
    powers = server.env.bot.tree.get_command("gm").commands
    assert len(powers) >= 16
    for power in powers:
        options = {p.name: needed[p.name] for p in power.parameters if p.required}
        assert "Only a game master" in await server.refused(ann, f"gm {power.name}", **options)
    for kind, *details in (["close", "x"], ["end"], ["dawn", 1], ["rewind", 1, 1], ["delete"]):
        button = await forged(server, server.channel, kind, before.id, *details)
        assert "Only a game master" in text_of(await ann.click(button, label="Press")), kind
    after = await server.campaign()
    assert (after.row.head, after.row.deputies, after.seats) == (before.row.head, [], before.seats)


async def test_nothing_reaches_the_game_of_another_server(server):
    await server.begin("planets", [server.ann, server.bob])
    home, before = await server.campaign(), await everything_stored(server)
    other = server.env.create_guild("Elsewhere")
    role = other.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    boss, lounge = other.add_member(server.gm.user, roles=[role]), other.create_text_channel("l")
    await server.env.settle()
    for command in ("log", "why", "audit", "reminders", "gm peek", "gm export", "gm delete"):
        assert "no game in this channel" in text_of(await boss.slash(lounge, command))
    for command in ("gm move", "gm delete"):
        assert "none in this server" in text_of(
            await boss.slash(lounge, command, game=str(home.id))
        )
        assert not await boss.autocomplete(lounge, command, "game", "")
    for kind in (
        "close",
        "consent",
        "end",
        "dawn",
        "rewind",
        "agree",
        "delete",
        "record",
        "log",
        "why",
        "audit",
        "remind",
        "offer",
    ):
        button = await forged(server, lounge, kind, home.id, 1, 1)
        assert "no longer exists" in text_of(await boss.click(button, label="Press")), kind
    assert await everything_stored(server) == before
