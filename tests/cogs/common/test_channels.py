"""Games in threads: private, locked and archived ones."""

import pytest
from simcord.builders import ChannelHandle

from tests.support.server import Server

POSTING = ("POST", "/channels/*/messages")


def thread_of(server: Server, name, *, private=False):
    backend = server.env.backend
    made = backend.create_thread(server.channel.id, name, server.gm.id, type=12 if private else 11)
    return ChannelHandle(server.env, server.guild, made)


async def add_bot(server, thread):
    server.env.backend.add_thread_member(thread.id, server.env.backend.bot_user.id)
    await server.env.settle()


@pytest.fixture(autouse=True)
async def no_moderator(server):
    """simcord's bot may manage threads, and so sees every private one. The real one may not."""
    backend = server.env.backend
    for role in backend.get_guild(server.guild.id).roles.values():
        role.permissions &= ~(1 << 3 | 1 << 34)
    await server.restart()


async def test_a_private_thread_takes_a_game_once_the_bot_is_added_and_keeps_its_name(server):
    gm, hall = server.gm, server.channel
    server.channel = den = thread_of(server, "conspiracy", private=True)
    assert "@mentions it" in await server.refused(gm, "game create", ruleset="planets")
    server.channel = hall
    await server.create("planets", [])
    assert "@mentions it" in await server.refused(gm, "gm move", to=den)
    await add_bot(server, den)
    await server.do(gm, "gm share", member=server.ann)
    await server.do(gm, "gm move", to=den)
    assert f"<#{den.id}>" in await server.do(gm, "game list")
    assert "#conspiracy" in await server.say(gm, "join")
    assert str(den.id) not in await server.do(server.ann, "game list")
    assert "conspiracy" not in await server.say(server.ann, "join")
    (offered,) = await server.ann.autocomplete(hall, "gm move", "game", "")
    assert "conspiracy" not in offered["name"]


async def test_a_game_in_an_archived_thread_is_listed_and_can_be_moved(server):
    gm, hall, backend = server.gm, server.channel, server.env.backend
    attic, cellar = thread_of(server, "attic"), thread_of(server, "cellar")
    server.channel = attic
    await server.create("planets", [])
    for thread in (attic, cellar):
        backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await server.env.settle()
    assert server.env.bot.get_channel(attic.id) is None
    server.channel = hall
    assert f"<#{attic.id}>" in await server.do(server.ann, "game list")
    (offered,) = await gm.autocomplete(hall, "gm move", "game", "")
    assert "#attic" in offered["name"]
    await server.do(gm, "gm move", game=offered["value"], to=cellar)
    backend.edit_channel(attic.id, {}, thread_metadata={"locked": True})
    assert "is locked" in await server.refused(gm, "gm move", to=attic)


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(403, 160005, "unlock"), (400, 160005, "unlock"), (403, 50001, "@mention")],
)
async def test_a_thread_that_shuts_the_bot_out_gets_the_right_advice(server, status, code, advice):
    server.channel = thread_of(server, "front")
    await server.begin("planets", [server.ann, server.bob])
    server.env.inject_error(*POSTING, status=status, code=code)
    await server.do(server.ann, "roll expand")
    assert advice in server.gm.user.dm_channel.last_message.content
    await server.do(server.gm, "gm resume")
    assert "Expand" in server.public_text
