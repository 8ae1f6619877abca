from tests.support.server import labels_of, text_of


async def levels(server):
    game = (await server.campaign()).game
    return [game.ledger.level(seat) for seat in game.table.seats]


async def test_computers_keep_their_levels_from_the_lobby_through_a_restart(server):
    await server.create("planets", [server.gm, server.ann], computers=1)
    await server.do(server.gm, "game computer", level="hard")
    await server.do(server.gm, "game computer", level="easy", count=2)
    assert "(the hard computer) joined" in server.public_text
    await server.do(server.gm, "game computer", level="easy", remove=True)
    refusal = await server.refused(server.gm, "game computer", level="hard", count=2, remove=True)
    assert "only 1 hard computer" in refusal
    await server.do(server.gm, "game start")
    await server.restart()
    await server.say(server.gm, "game computer", level="hard")
    assert "asks to seat 1 hard computer" in server.posts[-1].content
    await server.ann.click(server.posts[-1], label="Agree")
    assert await levels(server) == ["normal"] * 3 + ["hard", "easy", "hard"]
    assert "(the easy computer)" in server.public_text


async def test_a_player_answers_a_computers_offer_by_its_button(server):
    await server.begin("planets", [server.ann, server.bob, server.cat], computers=1)
    for _ in range(20):
        game = (await server.campaign()).game
        if game.state.pacts.offers:
            break
        for player in (server.ann, server.bob, server.cat):
            await server.do(player, "roll defend")
        await server.wait()
    (offer,) = game.state.pacts.offers
    post = next(post for post in server.posts if "offers" in post.content)
    assert "an alliance. “" in post.content
    player = (server.ann, server.bob, server.cat)[offer.partner - 2]
    accept = next(label for label in labels_of(post) if label.startswith("Accept"))
    assert "have agreed" in text_of(await player.click(post, label=accept)) + server.public_text
    assert (await server.campaign()).game.state.pacts.between(1, offer.partner)
