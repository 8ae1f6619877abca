import pytest


@pytest.fixture
async def post(server):
    """Post as Ann, and read what the bot says next, if anything."""
    await server.begin("planets", [server.ann, server.bob])

    async def send(text, author=server.ann, **options):
        before = len(server.posts)
        mention = server.env.bot.user.mention
        await author.send(server.channel, text.replace("@bot", mention), **options)
        return "\n".join(message.content for message in server.posts[before:])

    return send


async def test_a_mention_rolls_once(post):
    assert "Expand" in await post("@bot fill north")
    assert "already rolled" in await post("@bot roll")


async def test_a_reply_to_the_dispatch_rolls(server, post):
    assert "Expand" in await post("roll", reply_to=server.dispatches[0])


async def test_a_post_that_is_not_clearly_one_order_rolls_nothing_and_says_why(server, post):
    assert "⚠️" in await post("@bot what a lovely map")
    assert "⚠️" in await post("nice", reply_to=server.dispatches[0])
    assert "not a player" in await post("@bot roll", author=server.cat)
    assert (await server.campaign()).game.awaited() == [1, 2]


async def test_chat_is_left_alone(server, post):
    assert await post("roll") == ""
    assert await post("welcome!", reply_to=server.posts[1]) == ""


async def test_a_second_try_under_a_refusal_is_answered(server, post):
    assert "`build teleporter`, `build beacon` or `build orbit`" in await post("@bot build")
    assert "Nothing was rolled" in await post("teleporter", reply_to=server.posts[-1])
    assert "Build a teleporter" in await post("build teleporter", reply_to=server.posts[-1])


async def test_a_call_for_help_is_pointed_to_it(post):
    assert "`/help`" in await post("@bot help?")


async def test_an_empire_named_after_its_player_is_named_once(post):
    assert (await post("@bot roll")).startswith("**Ann** · Human of")
