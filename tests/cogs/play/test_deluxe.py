from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import Advance, Orders
from rulesets.kernel.engine import autoplay
from tests.support import clocks
from tests.support.server import DAY, text_of


async def position(server):
    return (await server.campaign()).game.state.position


async def awaited(server):
    return (await server.campaign()).game.awaited()


async def settle(server, capitals, bids):
    """Both auctions by secret maximum. Whoever bids most picks first and goes first."""
    for member, land in capitals.items():
        await server.do(member, "deluxe capital", territory=land)
    for _ in range(2):
        for member, amount in bids.items():
            await server.do(member, "deluxe bid", amount=amount)


async def type_a_turn(server, member):
    """What the computer would do, one command at a time. Typing needs no steps between phases."""
    game = (await server.campaign()).game
    for part in ("attack", "fight", "move"):
        if part == "fight" and not game.state.position.turn.battles:
            continue
        if part == "move":
            game.state.position.turn.phase = "move"
        action = autoplay.choose(game, 1)
        for order in action.orders if isinstance(action, Orders) else [action]:
            if not isinstance(order, Advance):
                await server.type_out(member, order)
        game = (await server.campaign()).game.copy()


async def test_a_game_runs_by_slash_commands_from_the_first_bid_to_the_last_capital(server):
    """Ann types what the computer would play, and Bob only ends his turns."""
    ann, bob = server.ann, server.bob
    await server.begin("deluxe", [ann, bob], map="small", auction="open")
    assert "turns of up to 24 hours" in server.public_text
    while (game := (await server.campaign()).game).state.auction:
        (seat,) = game.awaited()
        member, auction = (ann, bob)[seat - 1], game.state.auction
        if auction.picker:
            await server.do(member, "deluxe capital", territory=("poland", "France")[seat - 1])
        else:
            await server.do(member, "deluxe bid", amount=0 if auction.leader else 1)
    assert [power.cash for power in game.state.position.powers.values()] == [10, 10]
    assert "informal" in await server.refused(ann, "ally propose", empire="Bob")
    await server.restart()

    while not (game := (await server.campaign()).game).ledger.result:
        assert game.state.position.round < 12
        maps = len(server.dispatches)
        if game.awaited() == [1]:
            await type_a_turn(server, ann)
        else:
            assert "turn of Bob" in await server.refused(ann, "deluxe buy", units="1i")
        await server.do((ann, bob)[game.awaited()[0] - 1], "done")
        assert len(server.dispatches) == maps + 1 and server.dispatches[-1].attachments
    assert "**France** has fallen" in server.public_text
    assert "🏆 **Ann** wins." in server.dispatches[-1].content


async def test_a_turn_is_played_by_buttons_and_posts_nothing_until_it_ends(server):
    ann, bob = server.ann, server.bob
    await server.begin("deluxe", [ann, bob], map="small")
    panel = await (await server.panel(ann)).press("Set a secret maximum")
    await panel.pick("3 IPC")
    await server.do(bob, "deluxe capital", territory="Persia")
    await server.do(bob, "deluxe bid", amount=0)
    await (await (await panel.press("Refresh")).press("Pick your capital")).pick("Poland")
    await (await panel.press("Set a secret maximum")).pick("3 IPC")
    await server.do(bob, "done")
    posts = len(server.posts)

    await (await (await panel.press("Refresh")).press("Buy")).pick("1 infantry, 1 armour")
    await (await (await panel.press("Next: attack")).press("Attack")).pick("Germany")
    await panel.pick("1 infantry")
    assert "25% to capture" in panel.text
    await (await panel.press("Go ahead")).press("Take back the last")
    await (await (await panel.press("Attack")).pick("Belarus")).pick("2 infantry, 1 armour")
    assert "99% to capture" in panel.text
    await (await panel.press("Go ahead")).press("Fight one round")
    assert "Round 1 in Belarus" in panel.text and "Take back the last" not in panel.labels
    if "Retreat" in panel.labels:
        await panel.press("Fight to the end")
    await (await (await panel.press("Move")).pick("Belarus")).pick("1 AA gun")
    assert len(server.posts) == posts
    await panel.press("End turn")

    (dispatch,) = server.posts[posts:]
    assert "Ann took Belarus" in text_of(dispatch) and f"<@{bob.id}>" in dispatch.content
    assert "collected 13 IPC" in text_of(dispatch)
    assert (await server.panel(bob, "map", place="belarus")).message.attachments


async def test_typed_orders_are_helped_and_refused_with_the_reason(server):
    ann, bob, channel = server.ann, server.bob, server.channel
    await server.begin("deluxe", [ann, bob], map="small")
    await settle(server, {ann: "Italy", bob: "Persia"}, {ann: 3, bob: 0})
    assert "98.6% to capture" in await server.do(
        server.cat, "deluxe odds", attacker="2i 1a", defender="Austria"
    )
    targets = await ann.autocomplete(channel, "deluxe attack", "target", "")
    assert targets[0]["name"] == "Austria · garrison: 1 infantry"
    typed, *others = await ann.autocomplete(channel, "deluxe buy", "units", "2 inf 1 tank")
    assert typed["value"] == "2 inf 1 tank" and others
    assert "needs a transport" in await server.refused(ann, "deluxe attack", target="Sicily")
    assert "No enemy is in Baltic Sea" in await server.refused(
        ann, "deluxe attack", target="baltic"
    )
    assert "Did you mean" in await server.refused(ann, "deluxe buy", units="2 infantri")
    reply = await server.do(ann, "deluxe attack", target="Austria", units="2i")
    assert "68% to capture" in reply and "`/deluxe fight`" in reply  # 157/232
    assert "Attack Austria" in await server.do(ann, "orders")
    await server.do(ann, "deluxe undo")
    await server.do(bob, "deluxe losses", land="bomber")
    assert "fall: bomber" in await server.do(bob, "standing")
    assert "bomber" not in server.public_text


async def test_a_turn_left_half_played_is_reminded_of_and_then_finished(server):
    ann, bob = server.ann, server.bob
    await server.begin("deluxe", [ann, bob], map="small")
    await settle(server, {ann: "Italy", bob: "Persia"}, {ann: 3, bob: 0})
    await server.do(ann, "deluxe buy", units="2 inf")
    await server.do(ann, "deluxe attack", target="Austria")
    await server.wait(DAY - 60)
    assert f"<@{ann.id}>" in server.posts[-1].content and await awaited(server) == [1]
    await server.wait(60)
    assert "the bot finished the turn" in text_of(server.dispatches[-1])
    kinds = [piece.kind for piece in (await position(server)).pieces["ITA"]]
    assert kinds.count("infantry") == 2 and await awaited(server) == [2]


async def test_each_close_by_the_game_master_moves_the_game_on(server):
    await server.begin("deluxe", [server.ann], computers=1, map="small", length=2)
    seen = set()
    while not (game := (await server.campaign()).game).ledger.result:
        assert game.next_deadline().key not in seen
        seen.add(game.next_deadline().key)
        await server.do(server.gm, "gm close")
    assert "on the standings" in server.dispatches[-1].content


async def test_with_two_armies_a_command_is_for_whichever_is_awaited(server):
    ann, bob = server.ann, server.bob
    await server.begin("deluxe", [ann, bob], map="small", two_armies="on")
    lands = iter(["Poland", "Spain", "Egypt", "Urals"])
    while (game := (await server.campaign()).game).state.auction:
        member = (ann, bob)[game.awaited()[0] > 2]
        if game.state.auction.picker:
            await server.do(member, "deluxe capital", territory=next(lands))
        else:
            await server.do(member, "deluxe bid", amount=0)
    for seat in game.state.position.order:
        await server.do((ann, bob)[seat > 2], "deluxe buy", units=f"{seat % 2 + 1} inf")
        await server.do((ann, bob)[seat > 2], "done")
    assert [power.cash for power in (await position(server)).powers.values()] == [14, 17, 14, 17]


async def test_early_close_is_neither_offered_nor_taken(server):
    await server.do(server.gm, "game create", ruleset="deluxe")
    assert "early_close" not in await server.do(server.gm, "game options")
    refusal = await server.refused(server.gm, "game options", option="early_close", value="on")
    assert "as soon as a turn ends" in refusal


async def test_a_weekly_turn_runs_out_on_its_evening_and_is_never_cut_short(server):
    options, day = {"close_at": "Thursday 19:00", "zone": "Tokyo"}, clocks.DAY
    clocked = await clocks.Clocked.begin(server, RULESET, **options)
    assert "runs out on Thursday 19:00 Asia/Tokyo" in server.public_text
    due = await clocked.due()
    assert f"{due:%A %H:%M}" == "Thursday 10:00" and due - clocked.now >= 7 * day
    await clocked.wait(due - clocked.now + clocks.MINUTE)
    await clocked.expect(due + 7 * day)
    await clocked.wait(3 * day)
    await server.do(server.gm, "gm close")
    await clocked.expect(due + 14 * day)
    await clocked.pause(day)
    await clocked.expect(due + 21 * day)
    await clocked.check_replay()
