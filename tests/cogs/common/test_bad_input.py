"""Each mistake gets a private message that names its cause, and nothing is lost."""

from types import SimpleNamespace

import discord
import pytest

from rulesets.planets.rules import rolls
from tests.support.server import text_of

IN_A_GAME = [
    ("status", {}),
    ("join", {}),
    ("leave", {}),
    ("orders", {}),
    ("standing", {}),
    ("done", {}),
    ("map", {}),
    ("roll expand", {}),
    ("ally propose", {"empire": "Bob"}),
    ("game start", {}),
    ("game options", {}),
    ("game computer", {}),
    *((f"gm {power}", {}) for power in ("close", "pause", "resume", "extend", "end")),
]


async def test_every_command_says_when_there_is_no_game(server):
    for command, options in IN_A_GAME:
        assert "no game in this channel" in await server.refused(server.ann, command, **options)
    assert await server.ann.autocomplete(server.channel, "roll attack", "empire", "") == []


async def test_the_wrong_channel_points_to_the_right_one_unless_that_is_hidden(server):
    await server.create("planets", [])
    hidden = {
        server.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        server.gm: discord.PermissionOverwrite(view_channel=True),
    }
    server.channel = server.guild.create_text_channel("plots")
    await server.create("planets", [])
    backend = server.env.backend
    backend.channels[server.channel.id].overwrites = backend.channels[
        server.guild.create_text_channel("pattern", overwrites=hidden).id
    ].overwrites
    backend.edit_channel(server.channel.id, {})
    server.channel = server.guild.create_text_channel("chat")
    told = await server.refused(server.ann, "roll expand")
    assert "Planets in #war" in told and "plots" not in told
    assert (await server.do(server.ann, "game list")).count("Planets") == 1
    assert (await server.do(server.gm, "game list")).count("Planets") == 2


async def test_mistakes_in_setting_up(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    for options, cause in [
        ({"zone": "Europe/Lodnon"}, "no time zone called “Europe/Lodnon”. Did you mean Europe/Lon"),
        ({"period": "15d"}, "from 1 minute to 14 days, not 15 days"),
        ({"close_at": "teatime"}, "not a time of day"),
        ({"length": 0}, "`length` must be from 1"),
        ({"computers": 21}, "20 players at most"),
    ]:
        assert cause in await server.refused(gm, "game create", ruleset="planets", **options)
    await server.create("planets", [ann])
    for member, command, options, cause in [
        (bob, "game create", {"ruleset": "planets"}, "already has a game"),
        (bob, "join", {"name": "@everyone"}, "cannot contain a mention"),
        (bob, "join", {"race": "<@&12345>"}, "cannot contain a mention"),
        (bob, "join", {"name": "ÁNN"}, "already taken"),
        (bob, "join", {"name": "\u200b"}, "visible character"),
        (bob, "join", {"name": "\u3164\u2800 \ufe0f"}, "visible character"),
        (gm, "game options", {"option": "orders", "value": "x"}, "`orders` must be open or secret"),
        (bob, "join", {"name": "x" * 33}, "32 characters"),
        (bob, "join", {"colour": "plaid"}, "no colour called"),
        (bob, "leave", {}, "not a player"),
        (ann, "join", {}, "already joined"),
        (ann, "roll expand", {}, "not started"),
        (ann, "game start", {}, "Only a game master"),
        (ann, "game computer", {}, "Only a game master"),
        (ann, "game options", {"option": "length", "value": "3"}, "Only a game master"),
        (gm, "game start", {}, "at least 2 players and has 1"),
        (gm, "game options", {"option": "lenght", "value": "3"}, "Did you mean length"),
        (gm, "game options", {"option": "pali"}, "give both"),
        (gm, "game computer", {"remove": True}, "only 0 computers"),
    ]:
        assert cause in await server.refused(member, command, **options)
    assert [seat.name for seat in (await server.campaign()).seats] == ["Ann"]


async def test_mistakes_in_play_cost_no_roll(server):
    ann = server.ann
    await server.begin("planets", [ann, server.bob])
    before = await server.campaign()
    name = next(place.name for place in before.game.table.board.places.values())
    for member, command, options, cause in [
        (server.cat, "roll expand", {}, "not a player"),
        (ann, "roll expand", {"regions": f"{name}x"}, f"Did you mean {name}"),
        (ann, "roll expand", {"regions": "@everyone **"}, "no place called"),
        (ann, "roll attack", {"empire": "Bbo"}, "no empire called “Bbo”"),
        (ann, "roll attack", {"empire": server.bob.mention}, "Bob"),
        (ann, "map", {"place": "Atlantis"}, "no place called “Atlantis”"),
        (ann, "rules", {"rule": "Z99"}, "no rule of Planets"),
        (ann, "planets bonus", {"empire": "Ann", "name": "Luck", "regions": 9}, "game master"),
        (server.gm, "game options", {"option": "players_per_planet", "value": "2"}, "settled"),
        (server.gm, "gm extend", {"by": "soon"}, "not a length of time"),
        (server.gm, "gm resume", {}, "not paused"),
    ]:
        assert cause in await server.refused(member, command, **options)
    assert (await server.campaign()).row == before.row
    await server.do(ann, "roll expand")
    assert "already rolled" in await server.refused(ann, "roll expand")


@pytest.mark.parametrize(
    ("permission", "named"),
    [("attach_files", "Attach Files"), ("send_messages", "Send Messages")],
)
async def test_a_missing_permission_is_named_and_no_game_is_made(server, permission, named):
    denied = {server.guild.default_role: discord.PermissionOverwrite(**{permission: False})}
    server.channel = server.guild.create_text_channel("strict", overwrites=denied)
    assert named in await server.refused(server.gm, "game create", ruleset="planets")
    assert await server.campaign() is None


async def test_a_member_whose_own_name_is_a_mention_or_markup_pings_nobody(server):
    loud, sly = server.member("@everyone"), server.member("**x** <@1>")
    await server.begin("planets", [loud, sly])
    await server.do(sly, "roll expand")
    assert "@everyone" not in server.public_text
    assert r"\*\*x\*\*" in server.posts[-1].content
    assert not any(post.mention_everyone or post.mentions for post in server.posts)


@pytest.mark.faults
async def test_a_fault_of_our_own_is_still_answered_and_spends_no_roll(server, monkeypatch):
    await server.begin("planets", [server.ann, server.bob])
    with monkeypatch.context() as patch:
        patch.setattr(rolls, "outcome", lambda *_: 1 / 0)
        assert "went wrong" in text_of(await server.ann.slash(server.channel, "roll expand"))
    assert len(server.env.errors) == 1
    await server.do(server.ann, "roll expand")


async def test_a_closing_time_that_a_short_day_cannot_keep_is_pointed_out(server):
    made = await server.do(
        server.gm, "game create", ruleset="planets", period="12h", close_at="8pm"
    )
    assert "20:00 applies only to whole days" in made


async def test_an_unknown_place_is_answered_with_the_places_that_would_work(server):
    await server.begin("planets", [server.ann, server.bob])
    galaxy = (await server.campaign()).game.view(1)

    reply = await server.refused(server.ann, "roll expand", regions="Qqqq")

    named = [p for p in galaxy.board.places.values() if p.name in reply]
    assert named and {galaxy.owner(p.id) for p in named} == {None}
    assert len({p.group for p in named}) == 1
    assert "no place called" in await server.refused(
        server.gm, "gm adjust", what="free", place="Qqqq"
    )


async def test_a_file_that_discord_has_lost_is_asked_for_again(server, monkeypatch):
    async def lost(upload):
        raise discord.NotFound(SimpleNamespace(status=404, reason="Not Found"), "asset not found")

    monkeypatch.setattr(discord.Attachment, "read", lost)
    for command, options in [
        ("gm import", {}),
        ("game create", {"ruleset": "planets"}),
        ("maps import", {}),
    ]:
        refusal = await server.refused(server.gm, command, file=("a.txt", b"a"), **options)
        assert "Upload it again" in refusal
