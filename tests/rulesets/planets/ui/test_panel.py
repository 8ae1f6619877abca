import pytest

from rulesets.kernel.engine.menus import spelled
from rulesets.kernel.scene import Badge, Line
from rulesets.kernel.text import plain
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, Invade, SetFill
from rulesets.planets.model.state import Orbit
from tests.support.games.planets import ROSTER, Match, neighbours, spacefarers


def labels(game, seat=1):
    return [prompt.label for prompt in RULESET.prompts(game.view(seat)) if prompt.kind == "main"]


def details(game, form, field, **filled):
    choices = spelled(RULESET.choices(game.view(1), form, field, filled), ROSTER)
    return {choice.label: choice.detail for choice in choices}


def test_a_usual_day_is_one_tap_and_a_roll_ends_it():
    game = Match()
    first = RULESET.prompts(game.view(1))[0]
    assert (first.form, first.ask) == (Expand, ())
    game.act(1, Expand(), 5)
    assert labels(game) == []


def test_only_what_can_work_is_offered():
    assert labels(neighbours()) == [
        "Attack ⟦2⟧",
        "All-out attack on ⟦2⟧",
        "Build",
        "Defend",
        "Plan",
    ]
    assert {"Invade", "Invade with warships"} <= set(labels(spacefarers()))


def test_choices_say_whose_it_is_what_it_needs_and_the_chance():
    game = spacefarers()
    game.state.orbits.append(Orbit("Cor", 3))
    assert details(game, Invade, "planet") == {
        "Nix": "empty, needs 5+, lands 55% of the time",
        "Bel": "Borea, needs 5+, lands 35% of the time",
        "Cor": "Iron Pact, guarded: needs warships",
    }
    assert "needs 8+, lands a beacon 20%" in details(game, Invade, "planet", escort=True)["Cor"]
    assert details(Match(), Build, "what")["Teleporter"].startswith("needs 8+ (29%)")
    assert details(neighbours(), Attack, "regions")["A11"] == "Borea, capital, Ares, 6 steps away"


def test_a_fleet_that_cannot_land_is_warned_of():
    game = spacefarers()
    assert RULESET.preview(game.view(1), Invade("Bel")) is None
    game.state.orbits.append(Orbit("Bel", 2))
    assert "will stop this fleet" in RULESET.preview(game.view(1), Invade("Bel"))


@pytest.mark.parametrize(("orders", "warned"), [("open", True), ("secret", False)])
def test_the_briefing_warns_of_an_attack_only_if_orders_are_open(orders, warned):
    game = neighbours(orders=orders)
    game.act(2, Attack(1), 9)
    position = [plain(line, ROSTER) for line in RULESET.briefing(game.view(1)).position]
    assert ("Attacking you today: Borea with 3." in position) == warned


def test_standing_orders_are_their_owners_secret():
    game = Match()
    game.act(1, SetFill("north"))
    assert "Fill: north." in RULESET.briefing(game.view(1)).standing
    assert game.view(2) == Match().view(2)


def test_the_map_shows_structures_and_the_last_close():
    game = neighbours().teleporter(1).beacon(1, "a0")
    game.state.orbits += [Orbit("Ares", 2), Orbit("Cor", 3, alert_until=2)]
    game.day(1, Attack(2), 5)
    scene = RULESET.scene(game.view())
    assert [badge.icon for badge in scene.areas["a0"].badges] == ["capital", "teleporter", "beacon"]
    assert scene.groups == {"Ares": (Badge("orbit", seat=2),), "Cor": (Badge("alert", seat=3),)}
    assert [place for place, area in scene.areas.items() if area.changed] == ["a6"]
    assert scene.lines == (Line("a5", "a6", "attack", 1),)


def test_only_a_seats_own_map_shows_its_plan():
    game = neighbours()
    game.act(1, Attack(2), 8)
    plan = (Line("a5", "a6", "plan", 1), Line("a6", "a7", "plan", 1))
    assert RULESET.scene(game.view(1)).lines == plan
    assert RULESET.scene(game.view(2)).lines == ()
    assert game.size(1) == 6


@pytest.mark.parametrize(
    ("attack", "defence", "dispatch"),
    [
        (9, 5, "Aurel takes A6 and A7 from Borea, who blocks 1."),
        (5, 9, "Aurel is held off by Borea."),
        (1, 1, "No region changed hands."),
    ],
)
def test_a_clash_is_one_line_of_the_dispatch(attack, defence, dispatch):
    game = neighbours()
    game.act(1, Attack(2), attack)
    assert game.day(2, Defend(), defence) == dispatch


def test_the_slower_of_two_fleets_is_told_who_took_its_site():
    game = spacefarers().teleporter(2)
    game.act(1, Invade("Nix", "n0"), 5)
    assert "Borea lands a beacon at N0, on Nix, but loses it to Aurel." in game.day(
        2, Invade("Nix", "n0"), 5
    )
    assert game.beacons() == {("n0", 1)}


def test_an_attack_that_bought_nothing_is_no_threat():
    game = neighbours()
    game.act(2, Attack(1), 1)
    assert "Attacking" not in " ".join(RULESET.briefing(game.view(1)).position)


def test_the_only_empire_in_reach_is_not_asked_for():
    attack = next(p for p in RULESET.prompts(neighbours().view(1)) if p.form is Attack)
    assert (attack.fixed, attack.ask) == ({"empire": 2}, ("regions",))


def test_the_briefing_advises_retaking_a_loss_unless_an_attack_is_coming():
    game = neighbours()
    game.day(1, Attack(2), 5)
    assert "Retake what you lost" in RULESET.briefing(game.view(2)).position[-1]
    game.act(1, Attack(2), 9)
    assert "blocks first" in RULESET.briefing(game.view(2)).position[-1]


def test_the_panel_says_where_the_teleporter_stands():
    game = spacefarers()
    capital = game.view(1).board.name(game.state.realms[1].capital)
    assert f"Built: a teleporter at {capital}." in RULESET.briefing(game.view(1)).position
