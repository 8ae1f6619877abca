"""`/forget` in games that are not over."""

import discord

from bot.campaign import Person
from bot.manage import members, proxies
from bot.manage.empires import Wishes
from bot.messages.redaction import Redaction
from models.tables import metadata
from tests.support.server import text_of


async def forget(server, member):
    return (await (await server.panel(member, "forget")).press("Forget me")).text


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.glob("margrave.db*"))


async def test_a_playing_game_master_is_erased_but_still_needs_a_rivals_consent(server, tmp_path):
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    zed = server.gm = server.member("Zed_ekiah", roles=[admins])
    await server.begin("planets", [zed, server.bob, server.cat])
    await server.do(server.cat, "leave")
    await server.do(zed, "gm extend", by="1h")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await server.do(zed, "roll expand")
    assert "leave 1 running game" in await server.do(zed, "forget")
    assert b"ekiah" in on_disk(tmp_path)
    assert "gone from 1 running game" in await forget(server, zed)
    for trace in (b"ekiah", str(zed.id).encode(), zed.id.to_bytes(8)):
        assert trace not in on_disk(tmp_path)
    campaign = await server.campaign()
    assert campaign.by_computer(1) and campaign.row.master_id is None

    before = len(server.posts)
    await server.do(zed, "gm resume")
    held_back = "\n".join(map(text_of, server.posts[before:]))
    assert "Expand" in held_back and "now called **Empire 1**" in held_back
    assert "another seat" in await server.refused(zed, "gm replace", empire="Cat", player=zed)
    await server.do(zed, "gm close")
    assert len(server.dispatches) == 1 and "must agree" in server.posts[-1].content
    assert "your seat" in text_of(await zed.click(server.posts[-1], label="Agree to close"))
    await server.bob.click(server.posts[-1], label="Agree to close")
    assert "(Empire 1)" in text_of(server.dispatches[1]), "the extension is still reported"

    await server.do(zed, "join")
    assert [seat.user_id for seat in (await server.campaign()).seats].count(zed.id) == 1
    assert (await server.campaign()).user_at(1) == zed.id


async def test_a_replaced_player_is_forgotten_and_the_alias_goes_with_the_games_end(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.gm, "gm replace", empire="Ann", player=server.cat)
    assert "No game" in await forget(server, server.member("Ann")), "a namesake changes nothing"
    await forget(server, server.ann)
    campaign = await server.campaign()
    assert (campaign.seats[0].name, campaign.user_at(1)) == ("Empire 1", server.cat.id)
    assert str(server.ann.id) not in str(campaign.row.former_players)
    assert campaign.ever_held_by(server.ann.id) == (1,)
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert (await server.campaign()).row.former_players == []


async def test_before_the_start_the_seat_goes_and_a_deputy_becomes_game_master(server):
    await server.create("planets", [server.gm, server.ann])
    await server.do(server.gm, "gm share", member=server.bob)
    await forget(server, server.gm)
    campaign = await server.campaign()
    assert [(seat.number, seat.name) for seat in campaign.seats] == [(1, "Ann")]
    assert (campaign.row.master_id, campaign.row.former_players) == (server.bob.id, [])


async def test_a_team_plays_on_without_its_founder_and_a_proxys_seat_waits(server):
    founder, scribe = server.member("Foundling"), server.member("Scrivener")
    await server.create("planets", [founder, server.bob])
    referee, seen = server.env.bot.referee, await server.campaign()
    async with referee.transaction(seen.id) as transaction:
        seats = transaction.campaign.seats
        seats[0].members = [members.member(Person(server.cat.id, "Cat"), "mate")]
        await transaction.reseat(seats)
    master, proxy = Person(server.gm.id, "Master"), Person(scribe.id, "Scrivener")
    await proxies.seat(referee, seen, master, "Dave", proxy, Wishes(), "dave")
    await server.do(server.gm, "game start")
    for member in (founder, scribe):
        assert "1 running game" in await forget(server, member)
    assert "**Dave** needs another proxy" in server.public_text
    campaign = await server.campaign()
    assert [campaign.users_at(seat) for seat in (1, 3)] == [[server.cat.id], []]
    assert campaign.ever_held_by(founder.id) == (1,)
    async with server.env.bot.database.read() as db:
        stored = str([(await db.execute(t.select())).all() for t in metadata.sorted_tables])
    for trace in ("Foundling", "Scrivener", founder.id, scribe.id):
        assert str(trace) not in stored


async def test_the_hosts_privacy_notice_is_linked(server):
    assert "What is stored" not in await server.do(server.ann, "forget")
    server.env.bot.application.privacy_policy_url = "https://club.example/privacy_notice"
    assert "(<https://club.example/privacy_notice>)" in await server.do(server.ann, "forget")


def test_a_nickname_cannot_blot_out_what_a_power_did_or_another_players_name():
    redaction = Redaction(7, {"gold", "Ann"}, {"Ann": "Empire 1"}, ["Ann Lee"])
    said = redaction.text("Ann took 5 gold from **Ann Lee** in Annex. <@7> (gold)")
    assert (
        said == "Empire 1 took 5 gold from **Ann Lee** in Annex. a former player (a former player)"
    )
