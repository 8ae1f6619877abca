"""Change what a rival hides, and nothing that anybody else is shown or told may change."""

from functools import cache

import pytest

from maps import as_text, boards
from maps.drawing import describing
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, choose, fill_at_random
from rulesets.kernel.forms import fields_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Build, Move, Promote, Roster, Sheet
from rulesets.strongholds.model.state import Project, State
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import building
from tests.conformance.cases import everything_shown, fork
from tests.conformance.test_secrets import refusals, told
from tests.support.games.strongholds import LAND, ROSTER, TABLE, War

RIVAL, OTHERS = 1, (None, 2, 3)
pytestmark = pytest.mark.clause("R3", "C3")


@cache
def continent():
    return boards.build(RULESET.plan(RULESET.options(), 3), 7).board


def more_minis(realm, place):
    world = World(State({}, (), {RIVAL: realm}), continent(), RULESET.options())
    for value in (750, 50):
        building.enlist(world, RIVAL, place, value, "raider")


def other_numbers(realm, place):
    """As if it had recruited the same minis in another order, and many more besides."""
    realm.recruited += 500
    realm.minis = dict(sorted(realm.minis.items(), key=lambda m: m[1].revealed or -int(m[0])))


def more_money(realm, place):
    realm.bank += 9000


def more_projects(realm, place):
    realm.projects[:0] = [Project("stronghold", (place,), 9), Project("boat", (place,), 1)]


def more_gear(realm, place):
    realm.siege[place] = realm.boats[place] = 7


def answer(game, viewer, query):
    try:
        return RULESET.answer(game.view(viewer), query).text
    except Refusal as refusal:
        return str(refusal)


def all_that_reaches(playout, viewer):
    game, rng = playout.game, Rng(b"probe")
    view, places = game.view(viewer), sorted(game.table.board.places)
    filled = [{"origin": p, "site": p, "item": "road", "empire": RIVAL} for p in places[::4]]
    queries = [Roster(RIVAL), *(Roster(territory=p) for p in places), Roster(mini="1")]
    shown = [
        everything_shown(game, viewer),
        describing.alt_text(RULESET.scene(view), game.table.board, ROSTER, None),
        [answer(game, viewer, query) for query in queries],
        [
            RULESET.choices(view, form, name, each)
            for form in (Move, Build, Roster)
            for name in fields_of(form)
            for each in filled
        ],
    ]
    if viewer:
        offered = [fill_at_random(RULESET, view, prompt, rng) for prompt in RULESET.prompts(view)]
        probes = [form for form in offered if form and not isinstance(form, Roster)]
        shown.append([RULESET.preview(view, probe) for probe in probes])
        probes += [Sheet("1"), Sheet("45"), Promote("V1")]
        probes += [Build("earthworks", place) for place in view.land(RIVAL)[:2]]
        shown.append(refusals(playout, viewer, probes))
    return shown


def run_day(playout, orders):
    return [*(playout.act(seat, action) for seat, action in orders.items()), playout.wait()]


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (more_minis, {}),
        (more_minis, {"fog": "full"}),
        (other_numbers, {}),
        (more_money, {}),
        (more_projects, {}),
        (more_gear, {"battles": "table"}),
    ],
)
def test_a_rivals_secret_shows_nowhere_before_or_after_the_close(change, options):
    playout, battles = Playout(RULESET, continent(), 3, 2, options), 0
    for _ in range(6):
        game, twin = playout.game, fork(playout)
        orders = {seat: choose(game, seat) for seat in game.awaited()}
        rehearsal = fork(playout)
        run_day(rehearsal, orders)
        after = World(rehearsal.game.state, game.table.board, game.table.options)
        calm = [p for p in after.land(RIVAL) if game.state.control.get(p) == RIVAL]
        place = next(p for p in calm if p not in after.state.battlefields)
        change(twin.game.state.realms[RIVAL], place)
        assert twin.game.dump() != game.dump()
        for viewer in OTHERS:
            assert all_that_reaches(playout, viewer) == all_that_reaches(twin, viewer)
        for one, other in zip(run_day(playout, orders), run_day(twin, orders), strict=True):
            assert one.rolls == other.rolls
            assert all(told(one, viewer) == told(other, viewer) for viewer in OTHERS)
        for viewer in OTHERS:
            assert everything_shown(game, viewer) == everything_shown(twin.game, viewer)
        battles += len(game.state.battlefields)
    assert battles


def test_the_comparison_notices_a_change_to_ones_own_army():
    playout = Playout(RULESET, continent(), 3, 2)
    twin = fork(playout)
    more_minis(twin.game.state.realms[2], twin.game.state.realms[2].home)
    assert all_that_reaches(playout, 2) != all_that_reaches(twin, 2)


def test_who_marched_with_a_veteran_and_in_how_many_orders_stays_secret():
    heard = []
    for parties in (["all"], ["100", "all"], ["#V2 500", "#V1 100"]):
        war = War({"b": [300, 200], "d": [100, 500]}, {"c": [100], "g": [100]}, **TABLE)
        war.move(1, "b", "c")
        war.close()
        war.settle(1, "", "all")
        war.move(1, "d", "c", "all")
        war.close()
        for party in parties:
            war.move(1, "c", "b", party)
        heard.append((war.close(), war.view(2).state))
    assert heard[0] == heard[1] == heard[2] and "from C to B" in heard[0][0]


def test_the_private_map_adds_forces_projects_and_plans():
    war = War({"a": [100, 500], "b": [100]}, {"g": [100]})
    war.pave("abc")
    war.act(1, Build("earthworks", "b"))
    war.move(1, "a", "c", "500")

    def drawn(viewer):
        scene = RULESET.scene(war.view(viewer))
        badges = [(b.icon, b.text) for place in "ab" for b in scene.areas[place].badges]
        return badges, [(line.kind, line.start + line.end) for line in scene.lines]

    lines = [("lane", "ag"), ("lane", "ai"), ("road", "ab"), ("road", "bc")]
    assert drawn(None) == drawn(2) == ([("anchor", "")], lines)
    assert drawn(1) == (
        [("anchor", ""), ("", "600"), ("", "100"), ("hammer", "2")],
        [*lines, ("plan", "ab"), ("plan", "bc")],
    )


def test_full_fog_hides_control_beyond_your_borders_until_the_end():
    war = War({"a": [100]}, {"b": [100], "e": [100, 100]}, fog="full", length=2)
    war.move(2, "e", "f", "100")
    assert "takes" not in war.close() + war.told(1) and "takes F" in war.told(2)
    assert (war.view(1).state.control, war.view(1).state.changed) == ({"a": 1, "b": 2}, [])
    assert war.view(None).state.control == {}
    scene = RULESET.scene(war.view(1))
    text = plain("\n".join(as_text.write(scene, LAND)), ROSTER)
    assert "Borea · 1 place · 3 in all" in text and "Out of sight · 8 places" in text
    alt = describing.alt_text(scene, LAND, ROSTER, "b")
    assert "C (out of sight)" in alt and "Borea holds 1 place in sight" in alt
    assert "unclaimed" not in (text + alt).lower()
    assert [row.score for row in RULESET.summary(war.view(None)).standings] == [3, 1]
    war.close()
    assert war.view(None).land(2) == ["b", "e", "f"]
