import re

from models import store
from tests.support.records import exported, neighbour_of, secret_game, verified
from tests.support.server import text_of


async def number_rolled(server, seat=1):
    return (await server.campaign()).game.state.turns[seat].number


async def test_a_game_master_sees_who_has_acted_and_what_only_by_an_announced_peek(server):
    gm = server.gm
    await secret_game(server, [server.ann, server.bob, gm])
    target = await neighbour_of(server, 1)
    await server.do(server.ann, "roll expand", regions=target)
    seats = await server.do(gm, "gm seats")
    assert "**Ann** · done" in seats and "**Bob** · has not acted" in seats
    for command in ("gm seats", "status", "orders", "log", "why", "audit", "gm rewind"):
        assert target not in await server.do(gm, command)
    assert "peeked" not in server.public_text
    assert target in await server.do(gm, "gm peek")
    assert "peeked at everybody's secrets.\n-# Game master: Gem" in server.posts[-1].content
    one = await server.panel(gm, "gm peek", empire=server.ann.mention)
    assert target in one.text and one.message.attachments
    assert "peeked at the secrets of Ann" in server.posts[-1].content
    assert target not in server.public_text


async def test_an_adjustment_is_announced_with_its_reason(server):
    gm = server.gm
    await server.begin("planets", [server.ann, server.bob])
    assert "`give` with `empire` and `place`" in await server.do(gm, "gm adjust")
    place = await neighbour_of(server, 1)
    await server.do(gm, "gm adjust", empire="bob", place=place, reason="*Misread* order")
    assert server.posts[-1].content == (
        f"The game master adjusted the game: **{place}** goes to Bob.\n"
        "-# Game master: Gem. Reason: \\*Misread\\* order"
    )
    scores = {row.seat: row.score for row in (await server.campaign()).game.summary().standings}
    assert scores == {1: 1, 2: 2}
    assert "goes to Bob" in await server.do(server.ann, "why", place=place)
    assert "Use `give` with" in await server.refused(gm, "gm adjust", what="give", amount=3)
    assert "no adjustment called" in await server.refused(gm, "gm adjust", what="gold")
    (what,) = await gm.autocomplete(server.channel, "gm adjust", "what", "fre")
    await server.do(gm, "gm adjust", what=what["name"], place=place)
    assert "Nobody holds" in await server.refused(gm, "gm adjust", place=place)


async def test_a_rewind_shows_what_it_undoes_keeps_the_history_and_has_new_dice(server):
    gm, ann = server.gm, server.ann
    await server.begin("planets", [ann, server.bob])
    start = (await server.campaign()).game.state
    await server.do(ann, "roll expand")
    known = await number_rolled(server)
    await server.do(gm, "gm close")
    posts = len(server.posts)
    asked, again = await server.panel(gm, "gm rewind"), await server.panel(gm, "gm rewind")
    assert "start of **Day 1" in asked.text and "1 close" in asked.text and "by Ann" in asked.text
    assert len(server.posts) == posts
    await asked.press("Rewind")
    assert "moved on" in text_of((await again.press("Rewind")).result)
    assert "rewound the game" in text_of(server.dispatches[-1])
    assert "Game master: Gem" in server.dispatches[-1].content
    assert (await server.campaign()).game.state == start

    await server.do(ann, "roll expand")
    assert await number_rolled(server) != known
    log = await server.do(server.cat, "log", day=1)
    assert re.search(r"\*\*A rewind\*\*\n.*rewound the game", log)
    assert "**Before a rewind** · ✅ 0 rolls" in await server.do(server.cat, "audit")
    assert f"{known:08}" in log.partition("**Day 1, undone by a rewind**")[2]
    await server.do(gm, "gm close")
    assert "Day 2" in server.dispatches[-1].content
    past = await server.panel(server.cat, "map", day=2)
    pictures = [await m.attachments[0].read() for m in (past.message, server.dispatches[-1])]
    assert pictures[0] == pictures[1]
    async with server.env.bot.database.read() as db:
        seeds = await store.seeds_of(db, (await server.campaign()).id)
    assert len(set(seeds.values())) == len(seeds) == 5
    assert "from 1 to 2" in await server.refused(gm, "gm rewind", day=3)


async def test_a_rewind_keeps_latecomers_and_new_players_in_their_seats(server):
    gm = server.gm
    await server.begin("planets", [server.ann, server.bob])
    await server.do(gm, "gm close")
    await server.do(server.cat, "join")
    await server.do(gm, "gm replace", empire="Bob")
    asked = await server.panel(gm, "gm rewind", day=2)
    assert "joins again" in asked.text
    await (await asked.press("Further back")).press("Rewind")
    assert "Day 1" in server.dispatches[-1].content
    await server.do(server.cat, "roll expand")
    assert (await server.campaign()).game.ledger.computers == {2}
    assert verified(await exported(server, gm)).replay.game.ledger.seats == 3


async def test_a_game_master_who_plays_cannot_rewind_alone_even_by_stepping_out(server):
    gm, ann = server.gm, server.ann
    await server.begin("planets", [gm, ann])
    await server.do(gm, "roll expand")
    assert "has missed a deadline" in await server.refused(gm, "gm replace", empire="Ann")
    await server.do(gm, "leave")
    assert "must agree" in await server.do(gm, "gm close")
    closing = server.posts[-1]
    await server.do(gm, "join")
    await server.do(ann, "done")
    assert "must agree" in (await (await server.panel(gm, "gm rewind")).press("Rewind")).text
    request = server.posts[-1]
    assert "start of **Day 1" in request.content
    assert "another player" in text_of(await gm.click(request, label="Agree to rewind"))
    assert "not a player" in text_of(await server.cat.click(request, label="Agree to rewind"))
    assert len(server.dispatches) == 1
    await ann.click(request, label="Agree to rewind")
    assert "Game master: Gem. Agreed by Ann." in server.dispatches[1].content
    assert "moved on" in text_of(await ann.click(request, label="Agree to rewind"))
    assert "already passed" in text_of(await ann.click(closing, label="Agree to close"))
    assert len(server.dispatches) == 2
