"""Playing from the panel's pictures, as on a phone."""

import re
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from maps.phone import shots
from rulesets.kernel.engine.discovery import discover
from rulesets.league.rules import draft
from tests.support.server import Panel

OPENINGS = {"league": "Pick the rest for me"}


@pytest.fixture
def paintings(monkeypatch):
    """Each picture that the panel makes, with what it was asked to show."""
    made, paint = [], shots.paint

    def kept(ground, roster, focus):
        made.append((focus, painting := paint(ground, roster, focus)))
        return painting

    monkeypatch.setattr(shots, "paint", kept)
    return made


async def opened(server):
    return Panel(server.ann, await server.ann.click(server.dispatches[-1], label="Open my panel"))


async def waited_for(server, seat):
    game = (await server.campaign()).game
    return any(seat in wait.waiting for wait in game.deadlines())


async def by_suggestion(server):
    """The taps that it took until there was nothing more to accept."""
    before = (await server.campaign()).row.revision
    panel, taps = await (await opened(server)).press("Suggest"), 2
    assert (await server.campaign()).row.revision == before, "a suggestion did something"
    while panel.labels[0].startswith("Accept"):
        assert panel.message.embeds[0].description and panel.message.attachments
        await panel.press(panel.labels[0])
        taps += 1
    return taps


@pytest.mark.parametrize("ruleset", discover())
async def test_an_ordinary_day_takes_five_taps_at_most(server, ruleset):
    await server.begin(ruleset, [server.ann], computers=2)
    if ruleset in OPENINGS:
        await (await opened(server)).press(OPENINGS[ruleset])
    while ruleset == "deluxe" and (await server.campaign()).game.state.auction:
        await by_suggestion(server)
    period = (await server.campaign()).game.ledger.period
    assert await by_suggestion(server) <= 5
    assert (await server.campaign()).game.ledger.period > period or not await waited_for(server, 3)


async def test_the_numbers_on_the_map_are_the_menus_and_back_undoes_one_step(server, paintings):
    await server.begin("league", [server.ann, server.bob], computers=2)
    panel = await opened(server)
    panel.hasty = False
    (file,) = panel.message.attachments
    assert Image.open(BytesIO(await file.read())).width == 2048
    await panel.press("Choose a capital")
    areas = list(panel.menu)
    assert "Choose an area first" in panel.text and len(paintings[-1][0].marks) == len(areas)
    await panel.pick(areas[0])
    (focus, painting), board = paintings[-1], (await server.campaign()).game.table.board
    numbered = [f"{mark.text}. {board.name(mark.places[0])}" for mark in focus.marks]
    assert numbered == [option["label"] for option in panel.menu.values()]
    assert len(painting.easel.numbers) == len(numbered)

    first, *_, last = places = list(panel.menu)
    await panel.press("Whole map")
    assert list(panel.menu) == places and paintings[-1][1].camera.span > painting.camera.span
    await (await panel.pick(last)).pick(first)
    assert f"So far: **{last}**, then **{first}**." in panel.text
    assert f"So far: **{last}**." in (await panel.press("Back")).text
    assert list((await panel.press("Back")).menu) == places
    assert list((await panel.press("Back")).menu) == areas


async def test_a_roll_gets_a_last_look_with_its_arrow_and_its_odds(server, paintings):
    await server.begin("planets", [server.ann, server.bob])
    panel = await opened(server)
    panel.hasty = False
    await panel.press("Expand")
    painting = paintings[-1][1]
    assert painting.plans and "regions on average" in panel.text
    assert [text[:17] for text in painting.easel.tickets.values()] == ["Your roll · about"]
    await (await (await panel.press("Back")).press("Build")).pick()
    assert "needs" in next(iter(paintings[-1][1].easel.tickets.values()))
    assert not (await server.campaign()).game.state.turns
    assert "You rolled" in (await panel.press("Give the order")).text


async def test_an_attack_has_its_price_and_odds_beside_its_arrow(server, paintings):
    await server.begin("league", [server.ann], computers=2)
    await (await opened(server)).press(OPENINGS["league"])
    panel = await opened(server)
    panel.hasty = False
    await (await (await panel.press("Attack")).pick()).pick()
    while panel.menu:
        await panel.pick()
    painting, percent = paintings[-1][1], re.search(r"Wins about (\d+)%", panel.text)[1]
    ((box, text),) = painting.easel.tickets.items()
    assert re.fullmatch(rf"\d+ EP · wins about {percent}%", text) and text.split()[0] in panel.text
    assert dist(box.centre, painting.easel.pixel(painting.plans[0].end)) < painting.image.width / 3
    assert text in panel.message.attachments[0].description

    for number in range(40):  # More than there is room for.
        painting.easel.ticket(painting.plans[0].end, text + "!" * number)
    for one, other in combinations(painting.easel.tickets, 2):
        apart = one.right <= other.left or other.right <= one.left
        assert apart or one.bottom <= other.top or other.bottom <= one.top


async def test_a_capital_chosen_in_advance_is_drawn_for_its_chooser_alone(server, paintings):
    await server.begin("deluxe", [server.ann, server.bob])
    await server.do(server.ann, "deluxe capital", territory="Brazil")
    for member, drawn in ((server.ann, True), (server.bob, False)):
        await server.panel(member)
        assert ("capital" in paintings[-1][1].easel.icons) == drawn


async def test_a_crowded_panel_loses_no_button(server):
    await server.do(server.gm, "game create", ruleset="fealty")
    for number in range(12):
        await server.do(server.gm, "join", **{"for": f"Guest {number}"})
    await server.do(server.gm, "game start")
    panel, reached = await server.panel(server.gm), set()
    game = (await server.campaign()).game
    wanted = {prompt.label for prompt in game.ruleset.prompts(game.view(1))}
    assert {"My empire", "How to play", *wanted} <= {*panel.labels, *panel.menu}
    for _ in range(2):
        reached.update(switches := [label for label in panel.labels if "Switch" in label])
        await panel.press(switches[-1])
    assert len(reached) == 12


@pytest.mark.parametrize(
    ("ruleset", "options"), [("league", {}), ("strongholds", {"homes": "chosen"})]
)
async def test_a_ranked_wish_is_drawn_for_its_owner_alone(server, ruleset, options):
    await server.do(server.gm, "game create", ruleset=ruleset)
    for name, value in options.items():
        await server.do(server.gm, "game options", option=name, value=value)
    for member in (server.ann, server.bob):
        await server.do(member, "join")
    await server.do(server.gm, "game start")
    game = (await server.campaign()).game
    seat = draft.turn(game.view(1)) % 2 + 1 if ruleset == "league" else 1
    panel = await (await server.panel((server.ann, server.bob)[seat - 1])).press("Choose")
    await panel.pick()
    game = (await server.campaign()).game
    for viewer in (1, 2, None):
        areas = game.ruleset.scene(game.view(viewer)).areas.values()
        wishes = [b.text for area in areas for b in area.badges if b.text.startswith("choice")]
        assert wishes == ["choice 1"] * (viewer == seat)
