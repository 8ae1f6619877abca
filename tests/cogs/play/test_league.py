"""League through the real bot."""

from rulesets.kernel.engine import autoplay
from rulesets.league.model.actions import Pick
from tests.support.games.catalogues import HEADER, ROWS, TABLE, text, workbook
from tests.support.server import DAY, Panel, deadline_in, labels_of, text_of


async def world_of(server, seat=None):
    return (await server.campaign()).game.view(seat)


async def type_as_the_computer_would(server, member, seat):
    while seat in (game := (await server.campaign()).game).awaited():
        await server.type_out(member, autoplay.choose(game, seat))


async def test_a_campaign_with_dice_runs_from_the_draft_to_a_winner(server):
    """Ann types what the computer would play. Bob only presses buttons."""
    ann, bob = server.ann, server.bob
    await server.begin("league", [ann, bob], length=5, grace=1)
    assert "The draft" in server.dispatches[0].content
    panel = await server.panel(bob)
    await (await panel.press("Choose a capital")).pick()
    await panel.press("Pick the rest for me")
    world = await world_of(server, 1)
    first, second = [
        c.label for c in (await server.campaign()).ruleset.choices(world, Pick, "territories", {})
    ][-2:]
    await server.do(ann, "league pick", territories=f"{first.lower()}, {second}")
    await server.do(ann, "done")
    assert f"makes **{first}** its capital" in server.public_text

    await server.do(ann, "league army", name="Mob", figures="10 levy")
    await server.do(ann, "league defend", where="elsewhere", army="mob")
    assert "your other land with Mob" in await server.do(ann, "standing")
    panel = await (await server.panel(bob)).press("Build an army")
    await (await (await panel.pick()).pick("Levy")).pick("6")
    await (await (await panel.press("Defend with…")).pick("Capital")).pick("Army 1")
    assert "meets only its 60 points" in panel.text
    assert "Levy · 10 points, 10 EP" in await server.do(ann, "league figures")
    for day in range(1, 6):
        assert f"Day {day} of 5" in server.dispatches[-1].content
        if day == 3:
            await server.restart()
        posted = len(server.posts)
        await type_as_the_computer_would(server, ann, 1)
        panel = Panel(bob, await bob.click(server.dispatches[-1], label="Open my panel"))
        await (await (await panel.press("Attack")).pick()).pick("Plain 100")
        while "Left to defend with" not in panel.text:
            await panel.press("Skip" if "Skip" in panel.labels else "Go ahead")
        await panel.press("Done")
        assert len(server.posts) == posted
        assert "Your orders" not in await server.do(server.gm, "status")
        await server.wait(DAY)
        if "🏆" in server.dispatches[-1].content:
            break
    assert "🏆 **Ann" in server.dispatches[-1].content
    assert "fortune" in await server.do(ann, "league recap")


async def test_allies_give_share_and_betray_from_the_panel(server):
    ann, bob = server.ann, server.bob
    await server.begin("league", [ann, bob])
    await server.do(server.gm, "gm close")
    await (await (await server.panel(ann)).press("Offer an alliance")).pick()
    answer = Panel(bob, await bob.click(server.posts[-1], label="Accept Ann's pact"))
    assert "97 times in 100" in answer.text
    await (await (await answer.press("Go ahead")).press("Share plans")).pick()
    assert "0 EP at most" in await server.refused(bob, "league gift", empire="Ann", points=50)
    await answer.press("Attack")
    target = next(
        name for name, option in answer.menu.items() if option["description"].startswith("Ann")
    )
    assert "your ally" in answer.menu[target]["description"]
    assert (await answer.pick(target)).text.endswith("With which army")
    await answer.pick("Plain 200")
    assert "betrays your ally" in answer.text
    await answer.press("Go ahead")
    assert f"{target} (200)" in await server.do(ann, "status")
    await server.do(bob, "league contest")
    assert "no longer volunteer" in await server.do(bob, "league cancel", order="contest")
    await server.do(bob, "league cancel", order=target.lower())
    assert "no attacks yet" in await server.do(ann, "status")
    await server.do(bob, "league attack", target=target, army="200")
    await server.wait(DAY)
    assert "Betrayal!" in text_of(server.dispatches[-1])


def thread_for(server, site):
    return [thread for thread in server.channel.threads if thread.name.startswith(site)][-1]


async def declare_war(server, member, seat):
    """Attack a rival by command, close the orders, and return the battle's site and thread."""
    world = await world_of(server, seat)
    site = next(
        world.name(p) for p in world.reach(seat) if world.owner(p) and not world.is_capital(p)
    )
    await server.do(member, "league attack", target=site, army="10 Levy")
    await server.wait(deadline_in(server.dispatches[-1].content) - server.env.now().timestamp())
    return site, thread_for(server, site)


async def test_a_campaign_at_the_table_is_mustered_reported_disputed_and_timed_out(server):
    ann, bob, gm = server.ann, server.bob, server.gm
    await server.begin("league", [ann, bob], battles="table", length=4)
    await server.do(gm, "gm close")

    async def day_ends(day, site, holder):
        while (world := await world_of(server)).state.day == day and world.state.phase != "over":
            await server.wait(DAY)
        assert [world.owner(p) for p in world.territories if world.name(p) == site] == [holder]

    site, thread = await declare_war(server, ann, 1)
    assert "Levy" not in server.public_text + "".join(map(text_of, thread.history()))
    muster = Panel(bob, await bob.click(thread.history()[-1], label=f"Muster: {site}"))
    await muster.pick("Elite 100")
    assert "10× Levy (100 points)" in text_of(thread.history()[-1])
    await ann.slash(
        thread,
        "league battle report",
        battle=site,
        winner="me",
        attacker_score=100,
        defender_score=40,
    )
    assert f"Confirm: {site}" in labels_of(thread.history()[-1])
    await server.do(bob, "league battle confirm", battle=site)
    await day_ends(1, site, 1)

    site, thread = await declare_war(server, bob, 2)
    await server.do(ann, "league battle muster", battle=site, army="5 Levy")
    report = Panel(bob, await bob.click(thread.history()[-1], label=f"Report: {site}"))
    assert f"Correct: {site}" in (await report.pick("Bob")).labels
    await server.do(ann, "league battle dispute", battle=site)
    await server.refused(bob, "league battle rule", battle=site, uphold="attacker")
    await server.restart()
    await server.do(gm, "league battle rule", battle=site, uphold="attacker")
    await day_ends(2, site, 2)

    site, thread = await declare_war(server, ann, 1)
    await server.wait(DAY)
    assert "Your list: " in await server.do(bob, "status")
    await server.do(bob, "league battle report", battle=site, winner="tie")
    results = await (await server.panel(gm)).press("Enter results")
    assert "waiting for Ann: a tie" in results.text
    await day_ends(3, site, 2)
    assert "Nobody objected" in text_of(thread.history()[-1])

    site, thread = await declare_war(server, ann, 1)
    await server.do(bob, "league battle muster", battle=site)
    await server.do(ann, "league battle ready", battle=site)
    await day_ends(4, site, 1)
    assert "forfeits" in text_of(thread.history()[-1])
    assert "🏆 **Ann" in server.dispatches[-1].content


async def test_whoever_disputes_by_button_is_asked_for_a_report_and_can_win(server):
    await server.begin("league", [server.ann, server.bob], battles="table")
    await server.do(server.gm, "gm close")
    site, thread = await declare_war(server, server.ann, 1)

    async def press(member, label):
        return Panel(member, await member.click(thread.history()[-1], label=f"{label}: {site}"))

    await server.do(server.bob, "league battle muster", battle=site, army="5 Levy")
    await server.do(server.ann, "league battle report", battle=site, winner="me")
    assert "makes this final" in (await press(server.bob, "Confirm")).text
    await (await press(server.bob, "Dispute")).pick("Bob")
    assert "game master" in (await press(server.cat, "Rule")).text
    await (await (await press(server.gm, "Rule")).pick("The report of Bob")).press("Go ahead")
    while (world := await world_of(server)).state.day == 1:
        await server.wait(DAY)
    assert [world.owner(p) for p in world.territories if world.name(p) == site] == [2]


async def test_a_game_master_uploads_a_catalogue_before_the_start_and_marks_a_territory(server):
    ann, gm, good = server.ann, server.gm, ("club.xlsx", workbook(Figures=TABLE))
    await server.create("league", [ann, server.bob])
    assert "game master" in await server.refused(ann, "league catalogue", file=good)
    assert "/league catalogue" in await server.refused(
        gm, "game options", option="catalogue", value="x"
    )
    bad = ("club.csv", text([HEADER, ROWS[0], ["Hob", "ten", *ROWS[0][2:]]]))
    assert "Row 3: the cost" in await server.refused(gm, "league catalogue", file=bad)
    assert "1 MB" in await server.refused(
        gm, "league catalogue", file=("big.csv", bytes(2**20 + 1))
    )
    assert (await server.campaign()).options.catalogue is None
    assert "3 entries" in await server.do(gm, "league catalogue", file=good)
    await server.do(gm, "game start")
    assert "already started" in await server.refused(gm, "league catalogue", file=good)

    world = await world_of(server)
    assert {key.keyword for key in world.state.keys.values()} == {"Fey", "Martial"}
    site = world.name("1")
    await server.refused(ann, "league territory", territory=site, keyword="Fey")
    await server.do(
        gm,
        "league territory",
        territory=site,
        faction="deep",
        keyword="rogue",
        unique="Vela, the unmoved",
    )
    unlocked = await server.do(ann, "league figures", territory=site)
    assert "Moth Rider" in unlocked and "Véla" in unlocked and "Pikeman" not in unlocked


async def test_the_panel_waits_for_whoever_must_act_in_any_battle(server):
    players = server.ann, server.bob, server.cat
    await server.begin("league", players, battles="table")
    await server.do(server.gm, "gm close")
    for seat, member in enumerate(players, start=1):
        world = await world_of(server, seat)
        taken = [
            c.attacks[0].target
            for c in (await world_of(server)).state.councils.values()
            if c.attacks
        ]
        site = next(p for p in world.reach(seat) if world.owner(p) and p not in taken)
        await server.do(member, "league attack", target=world.name(site), army="10 Levy")
    await server.do(server.gm, "gm close")
    defenders = {battle.defender for battle in (await world_of(server)).state.battles.open}
    assert len(defenders) > 1
    for seat in defenders:
        assert "Waiting for **you**" in await server.do(players[seat - 1], "status")
