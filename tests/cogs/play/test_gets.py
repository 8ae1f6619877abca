import pytest

from rulesets.planets.model.actions import Expand, Plan
from tests.support.server import labels_of, text_of


async def begin(server, **options):
    """Ann starts in France, two steps from Bob."""
    await server.create("planets", [], map="world", **options)
    await server.do(server.ann, "join", start="France")
    await server.do(server.bob, "join", start="Eastern Europe")
    await server.do(server.gm, "game start")


@pytest.fixture
async def post(server):
    await begin(server)
    return server.post


async def order_of(server, seat=1):
    turn = (await server.campaign()).game.state.turns.get(seat)
    return turn and turn.order


async def test_the_sources_form_rolls_at_once_and_only_once(server, post):
    said = await post(
        "@bot Ann:#moth\n>Earth (+0)\n>Moths\n>+1 Capital bonus\nTake Italy, rest south"
    )
    assert "Take Italy, then fill south" in said
    assert await order_of(server) == Plan(("expand:0:region:ITA", "expand:0:way:south"))
    assert "already rolled" in await post("@bot roll")
    assert await post("@bot fill nroth") == ""


async def test_a_reply_to_the_dispatch_rolls(server, post):
    said = await post("roll", reply_to=server.dispatches[0])
    assert said.startswith("**Ann** · Human\n")
    assert await order_of(server) == Expand()


async def test_a_doubt_is_rolled_only_by_its_authors_press(server, post):
    assert await post("@bot take Itlay") == "**Expand to Italy**? I had to guess at “Itlay”."
    question = server.posts[-1]
    assert labels_of(question) == ["Roll"]
    assert "Only the author" in text_of(await server.bob.click(question, label="Roll"))
    assert (await server.campaign()).game.awaited() == [1, 2]
    await server.restart()
    await server.ann.click(question, label="Roll")
    assert await order_of(server) == Expand(("ITA",))
    assert question.id not in [message.id for message in server.posts]


async def test_a_pact_is_offered_and_accepted_by_post_even_after_a_roll(server, post):
    await post("@bot roll")
    assert await post("@bot ally with Bob") == "**Offer Bob an alliance**?"
    assert not (await server.campaign()).game.state.pacts.offers
    await server.ann.click(server.posts[-1], label="Offer")
    offer = server.posts[-1]
    assert await post("@bot ally with Ann", server.bob) == "**Accept an alliance with Ann**?"
    await server.bob.click(server.posts[-1], label="Accept")
    assert (await server.campaign()).game.state.pacts.partners(1, "alliance") == [2]
    assert [labels_of(each) for each in server.posts if each.id == offer.id] == [[]]


async def test_a_roll_button_does_nothing_after_an_edit_or_a_close(server, post):
    mention = server.env.bot.user.mention
    written = await server.ann.send(server.channel, f"{mention} take Itlay")
    question = server.posts[-1]
    await server.ann.edit(written, f"{mention} take Britain")
    assert "has just changed" in text_of(await server.ann.click(question, label="Roll"))
    await post("@bot take Itlay")
    question = server.posts[-1]
    await server.wait()
    assert "before the last close" in text_of(await server.ann.click(question, label="Roll"))
    assert await order_of(server) is None


async def test_chat_and_questions_roll_nothing_and_get_no_answer(server, post):
    for author in (server.ann, server.cat):
        assert await post("@bot nice map", author) == ""
        assert await post("@bot should I attack Bob?", author) == ""
        assert await post("nice", author, reply_to=server.dispatches[0]) == ""
    assert await post("roll") == ""
    assert (await server.campaign()).game.awaited() == [1, 2]


async def test_an_order_that_cannot_be_played_is_told_why_and_gets_no_button(server, post):
    assert "I read that as “Attack Bob”" in await post("@bot atack Bob")
    assert labels_of(server.posts[-1]) == []
    assert "`build teleporter`" in await post("@bot build")
    assert "To join, mention me" in await post("@bot roll", server.cat)
    assert "`/help`" in await post("@bot help?")


async def test_a_mention_of_the_bots_role_is_told_how_to_mention_the_bot(server, post):
    role, other = map(server.guild.create_role, (server.env.bot.user.name, "Players"))
    assert await post(f"<@&{other.id}> fill north") == ""
    said = await post(f"<@&{role.id}> fill north")
    assert "my role" in said
    assert server.env.bot.user.mention in said
    assert await order_of(server) is None
    await post("fill north", reply_to=server.posts[-1])
    assert await order_of(server) == Expand(fill="north")


async def test_a_reply_that_cannot_be_seen_is_explained_once_a_day_to_a_player(server, post):
    unseen = {"reply_to": server.dispatches[0], "attachments": [("a.txt", b"a")]}
    assert await post("", server.cat, **unseen) == ""
    assert "ping is on" in await post("", **unseen)
    assert await post("", **unseen) == ""


async def test_a_post_sets_a_standing_plan_that_a_missed_day_follows(server, post):
    await post("@bot if I miss a day, attack Bob, otherwise fill south")
    pressed = await server.ann.click(server.posts[-1], label="Set")
    assert "you will roll to attack Bob; otherwise fill south" in text_of(pressed)
    await server.wait()
    assert "Attack Bob; otherwise fill south" in text_of(server.dispatches[-1])


async def test_the_command_and_the_panel_say_the_same_plan_and_why_follows_its_points(server):
    await begin(server, digit_0=1, digit_1=1, digit_2=1)
    suggested = await server.ann.autocomplete(
        server.channel, "roll plan", "steps", "Take Italy, fi"
    )
    typed = next(each["value"] for each in suggested if each["value"].endswith("Fill north"))
    await server.do(server.ann, "roll plan", steps=f"{typed}, then attack {server.bob.mention}")
    assert await order_of(server) == Plan(("expand:0:region:ITA", "expand:0:way:north", "attack:2"))
    panel = await (await server.panel(server.bob)).press("Plan")
    await panel.pick("Fill south", "Fill east")
    assert await order_of(server, 2) == Plan(("expand:0:way:south", "expand:0:way:east"))
    await server.wait()
    why = await server.say(server.ann, "why", outcome="Ann settles")
    assert "1. Take Italy: " in why
    assert "3. Attack Bob: " in why
