from rulesets.kernel.engine.controls import Force
from rulesets.kernel.forms import MASTER
from tests.support.server import Panel, text_of


async def test_a_player_can_restyle_or_leave_before_the_start(server):
    await server.create("planets", [server.ann, server.bob, server.cat], computers=2)
    await server.do(server.bob, "join", name="Bobania", colour="blue")
    assert "taken" in await server.refused(server.cat, "join", colour="Blue")
    free = await server.cat.autocomplete(server.channel, "join", "colour", "")
    assert "blue" not in [choice["value"] for choice in free]
    await server.do(server.ann, "leave")
    await server.do(server.gm, "game computer", remove=True)
    seats = (await server.campaign()).seats
    assert [(s.number, s.name) for s in seats] == [(1, "Iron Accord"), (2, "Bobania"), (3, "Cat")]


async def test_a_late_joiner_gets_a_new_planet_until_the_last_day_to_join(server):
    await server.begin("planets", [server.ann, server.bob], last_day_to_join=5)
    before = (await server.campaign()).game.table.board.places
    await server.do(server.cat, "join")
    await server.do(server.cat, "roll expand")
    after = (await server.campaign()).game.table.board.places
    assert len({place.group for place in after.values()} - {p.group for p in before.values()}) == 1
    for _ in range(5):
        await server.do(server.gm, "gm close")
    assert "Cat" in server.dispatches[1].attachments[0].description
    assert "no new empires" in await server.refused(server.member("Dee"), "join")


async def test_the_computer_plays_a_seat_that_is_left_until_its_player_returns(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "leave")
    assert "**Ann** (the computer)" in server.public_text
    assert "not a player" in await server.refused(server.ann, "orders")
    await server.do(server.ann, "join")
    assert "You rolled" in await server.do(server.ann, "orders")


async def test_after_three_absences_a_seat_is_offered_to_those_without_one(server):
    await server.begin("planets", [server.ann, server.bob])
    for _ in range(3):
        await server.do(server.ann, "roll expand")
        await server.wait()
    offer = server.posts[-1]
    assert "missed 3" in offer.content
    assert "another seat" in text_of(await server.ann.click(offer, label="Take over Bob"))
    panel = Panel(server.cat, await server.cat.click(offer, label="Take over Bob"))
    await panel.press("Expand")
    assert "**Bob** (Cat)" in server.posts[-1].content
    assert "not a player" in await server.refused(server.bob, "roll expand")
    assert "no longer on offer" in text_of(await server.bob.click(offer, label="Take over Bob"))


async def test_an_empire_that_is_out_is_not_put_on_offer_by_leaving(server):
    await server.begin("planets", [server.ann, server.bob, server.cat], absent="none")
    async with server.transaction() as transaction:
        state = transaction.campaign.game.state
        state.owners[state.realms[3].capital] = 1
        await transaction.play(MASTER, Force("close:1"), "conquest")
    assert "out of the game" in await server.refused(server.cat, "leave")
