"""A typed order that is wasted, final or a guess waits for its giver's word."""

from tests.support.records import neighbour_of
from tests.support.server import ASKS_FIRST, text_of


async def rolled(server):
    return (await server.campaign()).game.state.turns


async def test_the_start_of_a_name_is_asked_about_where_the_order_is_final(server):
    await server.begin("planets", [server.ann, server.bob])
    place = await neighbour_of(server, 1)
    asked = await server.panel(server.ann, "roll expand", regions=place[:-1].lower())
    assert f"Do you mean **{place}**?" in asked.text and not await rolled(server)
    await asked.press("Go ahead")
    assert f"Expand to {place}" in asked.text and await rolled(server)
    assert place in await server.do(server.bob, "why", place=place[:-1])
    assert "Whole map" in (await server.panel(server.bob, "map", place=place[:-1])).labels


async def test_the_start_of_a_name_is_just_taken_where_the_order_can_be_taken_back(server):
    await server.begin("strongholds", [server.ann, server.bob])
    world = (await server.campaign()).game.view(1)
    home = world.realm(1).home
    origin, to = world.name(home), world.name(world.borders[home][0])
    reply = await server.say(
        server.ann, "strongholds move", origin=origin, minis="half", to=to[:-1]
    )
    assert f"→ {to}" in reply and ASKS_FIRST not in reply


async def test_a_wasted_roll_waits_and_its_button_lapses_with_the_day(server):
    await server.begin("planets", [server.ann, server.bob])
    galaxy = (await server.campaign()).game.view(1)
    asked = await server.panel(server.ann, "roll invade", planet=galaxy.home(2))
    assert "no teleporter" in asked.text and not await rolled(server)
    await server.do(server.gm, "gm close")
    await asked.press("Go ahead")
    assert "before the last close" in text_of(asked.result)
    assert not await rolled(server)


async def test_a_direction_and_a_bold_site_are_given_by_taps(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await (await server.panel(server.ann)).press("Expand in a direction")
    assert "Expand north" in (await panel.pick("north")).text
    panel = await (await server.panel(server.bob)).press("Invade with a bold site")
    for _ in range(4):
        await panel.pick()
    assert "no teleporter" in panel.text
    await panel.press("Go ahead")
    assert (await rolled(server))[2].order.bold_site


async def test_a_post_that_would_waste_its_roll_asks_first_too(server):
    await server.begin("planets", [server.ann, server.bob])
    invade = f"@bot invade {(await server.campaign()).game.view(1).home(2)}"
    assert "no teleporter" in await server.post(invade) and not await rolled(server)
    await server.ann.click(server.posts[-1], label="Roll")
    assert await rolled(server)
    assert "already rolled" in await server.post(invade)
