"""A simulated club, through the real bot: it moves in from a sheet, and meets on Thursdays."""

import csv
import io
from datetime import timedelta

import pytest

from tests.support.games.catalogues import text
from tests.support.records import exported, file_of, verified
from tests.support.server import Panel, _components, labels_of, text_of

HOUR = 3600
THURSDAY, TUESDAY = 3, 1
PERK = "+1 command point"


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def sheet_of(rows):
    return "club.csv", text([list(rows[0]), *(row.values() for row in rows)])


async def game_of(server):
    return (await server.campaign()).game


async def wait_for(server, prefix, short=0):
    """Let time run to a deadline, or so many seconds short of it, and say when it is due."""
    timers = (await game_of(server)).ledger.timers
    (due,) = (timer.due for key, timer in timers.items() if key.startswith(prefix))
    await server.wait((due - server.env.now()).total_seconds() - short)
    return due


def post_with(server, label):
    return next(post for post in reversed(server.posts) if label in labels_of(post))


async def enter(panel, site, label):
    """Pick from one battle's menu on the organiser's panel, turning its pages."""
    for _ in range(5):
        for menu in (part for part in _components(panel.message) if part["type"] == 3):
            if menu["placeholder"].removeprefix("✓ ").startswith(f"{site}:"):
                (value,) = (each["value"] for each in menu["options"] if each["label"] == label)
                await panel.member.select(panel.message, [value], custom_id=menu["custom_id"])
                return panel
        await panel.press("More (")
    pytest.fail(f"no menu for {site} under: {panel.text}")


async def move_in(server):
    """Answers the members by name, and how many commands the organiser typed."""
    gem, typed = server.gm, []
    club = {"Gem": gem, "Ann": server.ann, "Bob": server.bob, "Cat": server.cat}
    club["Don"] = server.member("Don")

    async def organise(command, **options):
        typed.append(command)
        panel = await server.panel(gem, command, **options)
        assert not panel.text.startswith("⚠️"), panel.text
        return panel

    await organise("game create", ruleset="league", close_at="Thursday 22:00", zone="UTC", length=7)
    await organise("game options", option="sizes", value="500 to 2,000 by 250")
    assert "due every Thursday 22:00 UTC, and orders 48 hours before" in server.posts[0].content
    await organise("join")
    for member in list(club.values())[1:]:
        await server.do(member, "join")
    for name in ("Eve", "Fay"):
        await organise("join", **{"for": name})
        await server.bob.click(server.posts[-1], label="Agree")
    rows, names = rows_in(await file_of(await organise("game position"))), [*club, "Eve", "Fay"]
    assert list(rows[0]) == [
        "Territory",
        "Owner",
        "Capital",
        "Lord",
        "Perk",
        "Won",
        "Drawn",
        "Lost",
    ]
    board = (await server.env.bot.games.atlas((await server.campaign()).row.board)).board
    west_to_east = sorted(
        (p for p in board.places.values() if p.kind == "land"), key=lambda p: p.at
    )
    by_name = {row["Territory"]: row for row in rows}
    for number, place in enumerate(west_to_east[:70]):
        by_name[place.name]["Owner"] = names[number // 10].upper()
        if number % 10 == 0:
            by_name[place.name] |= {"Capital": "x", "Perk": PERK, "Won": 1, "Lost": 2}
    preview = await organise("game position", file=sheet_of(rows), day=4)
    assert "week 4" in preview.text and preview.message.attachments[0].filename == "map.png"
    await preview.press("Start")
    return club, len(typed)


async def attack(server, seat, member, taken):
    """The next seat's land if it can, from the panel, as a proxy must."""
    world = (await game_of(server)).view(seat)
    rivals = [p for p in world.reach(seat) if world.owner(p) and not world.is_capital(p)]
    # Seat 1 is the organiser, and 6 and 7 have the organiser for their proxy.
    rivals = [p for p in rivals if {seat, world.owner(p)} not in ({1, 6}, {1, 7})]
    if free := [p for p in rivals if world.owner(p) not in taken]:
        taken.add(world.owner(free[0]))
        site = world.name(free[0])
        if seat in (6, 7):
            panel = await server.panel(member)
            await panel.press(f"Switch to {('Eve', 'Fay')[seat - 6]}")
            await (await (await panel.press("Attack")).pick(site)).pick("750 points")
        else:
            await server.do(member, "league attack", target=site, army="750 Iron Legion")


def winner_of(battle):
    """Ann wins every battle, and otherwise the attacker does."""
    return 2 if 2 in battle.sides else battle.attacker


@pytest.mark.long
async def test_a_club_of_eight_moves_in_at_week_four_and_plays_four_thursdays(server):
    club, commands = await move_in(server)
    assert commands <= 10 and "Week 4 of 7" in server.dispatches[-1].content
    gem, wins, nights = server.gm, dict.fromkeys(range(1, 8), 1) | {8: 0}, []
    players = dict(enumerate([*club.values(), gem, gem], start=1))
    for day in range(4, 8):
        if day == 5:
            players[8] = server.member("Hal")
            await server.do(players[8], "join")
            assert len((await game_of(server)).view(None).land(8)) == 5
        taken = set()
        for seat, member in players.items():
            await attack(server, seat, member, taken)
        closed = await wait_for(server, "orders:")
        assert (closed.weekday(), closed.hour) == (TUESDAY, 22)
        pairings, game = post_with(server, "Enter results"), await game_of(server)
        battles = game.state.battles.open
        assert len(battles) >= 4 and PERK in pairings.content
        assert all(f"**{battle.site}**" in pairings.content for battle in battles)
        assert pairings.content.count("750 points") == len(battles)
        mustering = sum(battle.stage == "muster" for battle in battles)
        assert f"as for {mustering - 1} other battles." in server.dispatches[-1].content

        nights.append(await wait_for(server, "night:", short=HOUR))
        panel = Panel(gem, await gem.click(pairings, label="Enter results"))
        names = {seat: row.name for seat, row in (await server.campaign()).roster.items()}
        unplayed = battles.pop() if day == 6 else None
        mistaken = next(battle for battle in battles if 1 not in battle.sides)
        for battle in battles:
            winner = winner_of(battle)
            if battle is mistaken:
                await enter(panel, battle.site, f"{names[battle.other(winner)]} won")
            await enter(panel, battle.site, f"{names[winner]} won")
            if 1 in battle.sides:
                assert "reported, waiting for" in panel.text
                rival = await server.panel(players[battle.other(1)])
                await rival.press("Confirm")
                assert "changes hands at the close" in (await rival.press("Go ahead")).text
                taken_over = "changes hands at the close" in server.posts[-1].content
                assert taken_over == (winner == battle.attacker)
            wins[winner] += 1
        assert f"Corrected result from **{mistaken.site}**" in server.public_text
        assert (await game_of(server)).state.owners == game.state.owners
        await server.wait(HOUR)
        if unplayed:
            assert f"no final result yet from {unplayed.site}" in server.posts[-1].content
            assert await wait_for(server, "results:") == nights[-1] + timedelta(hours=12)
            wins[(await game_of(server)).state.battles.results[-1].winner] += 1
        assert server.dispatches[-1].attachments
        assert f"result was entered. (Gem) ×{len(battles)}" in text_of(server.dispatches[-1])
        owners = (await game_of(server)).state.owners
        cut_off = game.state.cut_off
        assert all(owners[b.place] == winner_of(b) for b in battles if b.place not in cut_off)

    assert [(night.weekday(), night.hour) for night in nights] == [(THURSDAY, 22)] * 4
    # Nobody locked a list, but nobody missed three weeks' orders in a row either.
    assert "may take it over" not in server.public_text
    assert nights[-1] - nights[0] == timedelta(weeks=3)
    last = text_of(server.dispatches[-1])
    assert "🏆 **Ann** wins" in last and "by proxy: Gem, who also plays" in last
    standings = {row.seat: row.detail for row in (await game_of(server)).summary().standings}
    assert all(f"won {wins[seat]}," in standings[seat] for seat in range(1, 8))
    results = await (await server.panel(server.ann)).press("Results as a spreadsheet")
    rows = rows_in(await file_of(results))
    assert len(rows) == sum(wins.values()) - 7
    assert [row["Day"] for row in rows if row["Settled by"] == "dice"] == ["6"]
    assert verified(await exported(server, gem)).replay.game.ledger.result


async def test_a_strongholds_night_with_losses_a_list_as_a_file_and_a_short_outage(server):
    ann, bob, gem = server.ann, server.bob, server.gm
    await server.create("strongholds", [ann, bob], close_at="Thu 22:00", sizes="500-2000/250")
    rows = rows_in(await file_of(await server.panel(gem, "game position")))
    board = (await server.env.bot.games.atlas((await server.campaign()).row.board)).board
    land = {id: place for id, place in board.places.items() if place.kind == "land"}
    home, site = next((p, land[id]) for p in land.values() for id in p.neighbours if id in land)
    by_name = {row["Territory"]: row for row in rows}
    by_name[home.name] |= {"Owner": "Ann", "Units": "4x100", "Perk": "=1+1"}
    by_name[site.name] |= {"Owner": "Bob", "Units": "2x100"}
    await (await server.panel(gem, "game position", file=sheet_of(rows), day=3)).press("Start")
    await server.do(ann, "strongholds move", origin=home.name, to=site.name, minis="3x100")
    night = (await game_of(server)).ledger.timers["night:3"].due
    await wait_for(server, "close:", short=60)
    await server.do(gem, "gm pause")
    await server.wait(3 * HOUR)
    await server.do(gem, "gm resume")
    await wait_for(server, "close:")
    assert (await game_of(server)).ledger.timers["night:3"].due == night
    pairings = post_with(server, "Enter results")
    assert "Ann attacks Bob, 1500 v 1000 points" in pairings.content
    assert "by Thursday 22:00 UTC" in pairings.content and "🎁 Ann: =1+1" in pairings.content

    await server.do(ann, "strongholds battle list", battle=site.name, file=("orcs.txt", b"Orcs"))
    (thread,) = server.channel.threads
    assert await thread.history()[-1].attachments[0].read() == b"Orcs"
    assert "game master" in text_of(await ann.click(pairings, label="Enter results"))
    panel = Panel(gem, await gem.click(pairings, label="Enter results"))
    for winner in ("Bob won", "Ann won"):
        await enter(panel, site.name, winner)
        await (await panel.press("Skip")).pick()
    assert "1 of 1 are in" in panel.text and "✓ Ann won" in panel.text
    await wait_for(server, "night:")
    world = (await game_of(server)).view(1)
    assert world.holds(1, site.id) and len(world.force(1, site.id)) == 3
    assert "won 1, drawn 0, lost 0" in text_of(server.dispatches[-1])


async def test_a_strongholds_club_with_long_perks_has_one_post_of_pairings_each_thursday(server):
    players, gem = {"Ann": server.ann, "Bob": server.bob, "Cat": server.cat}, server.gm
    rules = {"close_at": "Thu 22:00", "sizes": "500-2000/250", "territories_each": 24, "length": 5}
    await server.create("strongholds", players.values(), **rules)
    rows = rows_in(await file_of(await server.panel(gem, "game position")))
    for number, row in enumerate(rows):
        perk = f"{row['Territory']} mines: " + "re-roll a charge, " * 4 + "and win ties"
        row |= {"Owner": [*players][number % 3], "Units": "3x100", "Perk": perk}
    await (await server.panel(gem, "game position", file=sheet_of(rows), day=4)).press("Start")
    for _ in range(2):
        world, sites = (await game_of(server)).view(1), []
        for seat, member in enumerate(players.values(), 1):
            own = (await game_of(server)).view(seat)
            home, site = next(
                (own.name(place), own.name(other))
                for place in own.land(seat)
                for other in own.board[place].neighbours
                if len(own.force(seat, place)) == 3 and world.holds(seat % 3 + 1, other)
                if not {own.name(place), own.name(other)} & {*sites}
            )
            await server.do(member, "strongholds move", origin=home, to=site, minis="2x100")
            sites += [home, site]
        await wait_for(server, "close:")
        pairings = server.posts[-1]
        assert all(f"**{site}**" in pairings.content for site in sites[1::2])
        assert "Ann attacks Bob, 1000 v 1500 points" in pairings.content
        assert "mines: re-roll" in pairings.embeds[0].description
        whole = (await pairings.attachments[0].read()).decode()
        assert all(row["Perk"] in whole for row in rows)
        panel = Panel(gem, await gem.click(pairings, label="Enter results"))
        for site, winner in zip(sites[1::2], ("Ann", "Cat", "Ann"), strict=True):
            await enter(panel, site, f"{winner} won")
            await (await panel.press("Skip")).press("Skip")
        assert (await wait_for(server, "night:")).weekday() == THURSDAY
    await server.wait(12 * HOUR)  # Bob had nowhere to retreat, and that battle goes to the dice.
    assert "🏆 **Ann** wins" in text_of(server.dispatches[-1])
