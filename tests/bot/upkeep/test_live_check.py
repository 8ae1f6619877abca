"""`margrave doctor --live`, which here can reach nothing but the stub."""

import asyncio

import discord
import pytest

from tests.support.stub import TOKEN, Stub

GUILD, CHANNEL, THREAD = 5, 77, 78
POSTING = f"POST /channels/{CHANNEL}/messages"


@pytest.fixture
async def stub(monkeypatch, database_url):
    stub = Stub(discord.utils.utcnow)
    stub.guilds[GUILD].append(CHANNEL)
    stub.threads[THREAD] = CHANNEL
    stub.permissions.update(administrator=False, manage_threads=False)
    await stub.start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{stub.address}")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield stub
    await stub.stop()


@pytest.fixture
def doctor(stub, margrave):
    async def run(options=f"--live --channel {CHANNEL}"):
        status, out, err = await asyncio.to_thread(margrave, f"doctor {options}")
        assert TOKEN not in out + err
        problems = [line[9:] for line in out.splitlines() if line.startswith("PROBLEM")]
        return status, problems, out + err

    return run


async def test_a_sound_channel_is_tried_and_left_clean(stub, doctor):
    link = f"https://discord.com/channels/{GUILD}/{CHANNEL}"
    status, problems, said = await doctor(f"--live --channel {link}")
    assert (status, problems, stub.messages[CHANNEL]) == (0, [], [])
    assert stub.requests[CHANNEL] == 1 and stub.uploaded and "1000 of today's logins" in said
    assert "Privacy Policy URL" in said
    opened = max(stub.threads)
    assert stub.texts(opened) and stub.calls[-1] == f"PATCH /channels/{opened}"


async def test_the_post_has_a_picture_and_a_button(stub, doctor, monkeypatch):
    monkeypatch.setattr(stub, "_snowflake", lambda: 9)
    stub.troubles[f"DELETE /channels/{CHANNEL}/messages/9"] += [403]
    _, (problem,), _ = await doctor()
    (message,) = stub.messages[CHANNEL]
    assert (message["files"], message["rows"]) == (1, 1) and "Delete it yourself" in problem


async def test_discord_is_left_alone_unless_it_is_asked_for(stub, doctor):
    assert (await doctor(""))[0] == 0
    assert "needs --live" in (await doctor(f"--channel {CHANNEL}"))[2]
    assert "Copy Link" in (await doctor("--live --channel #war"))[2]
    assert not stub.calls
    assert "Add --channel" in (await doctor("--live"))[2] and not stub.requests


async def test_missing_permissions_are_named(stub, doctor):
    stub.permissions.update(send_messages=False, embed_links=False, create_public_threads=False)
    stub.troubles[POSTING] += [(403, {"code": 50013})]
    status, (lacking, post, thread), _ = await doctor()
    assert status == 2 and "lacks Send Messages and Embed Links." in lacking
    assert "code 50013" in post and "Create Public Threads" in thread
    stub.permissions.update(embed_links=True)
    assert (await doctor(f"--live --channel {THREAD}"))[:2] == (0, [])


@pytest.mark.parametrize(
    ("call", "trouble", "remedy"),
    [
        ("GET /users/@me", 401, "Copy a new one"),
        ("GET /users/@me", 503, "network"),
        (f"GET /channels/{CHANNEL}", (403, {"code": 50001}), "@mention the bot"),
        (POSTING, (403, {"code": 160005}), "unlock"),
    ],
)
async def test_a_failure_comes_with_its_remedy(stub, doctor, call, trouble, remedy):
    stub.troubles[call] += [trouble]
    status, (problem,), _ = await doctor()
    assert status == 2 and remedy in problem


async def test_an_application_that_sends_commands_elsewhere_is_noticed(stub, doctor):
    stub.application["interactions_endpoint_url"] = "https://bot.example/"
    _, (problem,), _ = await doctor("--live")
    assert "Clear Interactions Endpoint URL" in problem
