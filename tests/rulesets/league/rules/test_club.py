import pytest

from rulesets.kernel.adjustments import Adjust, make
from rulesets.kernel.forms import CLOCK, MASTER, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, EnterResult, Muster, Report
from rulesets.league.rules.table import DESK
from rulesets.shared.table_battles import forms, records
from tests.support.games.league import GRID, Match, row

Confirm, Auto = DESK.form(forms.BattleConfirm), DESK.form(forms.BattleAuto)
SIZES = "500 to 2,000 by 250"


def on_the_night(**options):
    """Aurel attacks Borea at C3 with free lists, which have been shown."""
    match = Match(sizes=SIZES, close_at="Thursday 22:00", **options)
    match.state.battles.night = "coming"
    match.state.battles.perks = {"b2": "+1 CP", "b3": "+1 CP", "c3": "Ruins", "e1": "Fog"}
    match.attack(1, "c3", army="750 pts: 3 knights")
    match.close()
    match.opening = match.told(None)
    match.act(2, Muster(1, "500"))
    return match


@pytest.mark.clause("T8")
def test_free_lists_scale_income_by_the_smallest_size():
    options = Match(sizes=SIZES).table.options
    assert (options.income, options.tribute, options.least_income) == (250, 50, 1250)
    assert (options.battles, options.neutral_size) == ("table", 500)
    match = Match(sizes=SIZES)
    assert list(match.menu(1, Attack, "army", target="c3")) == [
        f"{size} points" for size in (500, 750, 1000, 1250)
    ]
    assert "from 500 in steps of 250 up to 2000" in match.refused(1, Attack("c3", 600))
    assert "cannot pay" in match.refused(1, Attack("c3", 1500))
    for typed in ("big", "500 to 2000", "500 to 2000 by 400", "505 to 1010 by 505"):
        with pytest.raises(Refusal):
            Match(sizes=typed)


def test_a_battles_post_shows_each_sides_perks_and_the_dice_fight_plain_troops():
    match = on_the_night()
    assert match.opening.count("🎁 Aurel: +1 CP (×2)\n🎁 Borea: Ruins") == 2
    assert "Fog" not in match.opening and "knights" not in match.opening
    assert "Aurel: 750 points, 3 knights\nBorea: 500 points." in match.told(None)
    assert {card.power for card in match.world.figures.values()} == {100}
    match.fire("night:")
    assert "750 v 500" in match.fire("results:", 1)
    assert match.state.day == 6 and "c3" in match.land(1)
    assert match.state.battles.results[0].points == (750, 500)


@pytest.mark.clause("T6")
def test_an_unplayed_battle_is_carried_over_unless_it_is_the_last_day():
    match, last = on_the_night(unplayed="carry"), on_the_night(unplayed="carry", length=5)
    for each in (match, last):
        each.fire("night:")
        each.fire("results:", 1)
    assert "c3" in last.land(1) and "c3" in match.land(2)
    match.close()
    (battle,) = match.state.battles.open
    assert (battle.place, battle.points, match.state.battles.results) == ("c3", (750, 750), [])


@pytest.mark.clause("T7")
def test_a_game_masters_own_result_and_its_correction_need_the_opponent():
    match = on_the_night()
    match.act(MASTER, EnterResult(1, "tie"), holds=(1,))
    assert not match.state.battles.results
    match.act(2, Confirm(1))
    match.act(MASTER, EnterResult(1, "attacker"), holds=(1,))
    assert records.tally(match.state.battles, 1) == (0, 1, 0)
    match.refused(1, Confirm(1))
    match.refused(3, Confirm(1))
    match.act(2, Confirm(1))
    assert [records.tally(match.state.battles, seat) for seat in (1, 2)] == [(1, 0, 0), (0, 0, 1)]
    match.act(MASTER, EnterResult(1, "defender"), holds=(2,))
    match.fire("night:")
    assert "c3" in match.land(1), "silence confirms no correction"


@pytest.mark.parametrize("action", [Confirm(1), Report(1, "attacker"), Auto(1)])
def test_a_proxy_agrees_to_nothing_for_their_own_opponent(action):
    match = on_the_night()
    match.act(1, Report(1, "attacker"))
    with pytest.raises(Refusal, match="cannot agree to anything as its proxy"):
        match.act(2, action, holds=(1, 2))
    match.act(2, action, holds=(3, 2))


@pytest.mark.clause("R26")
def test_a_newcomer_gets_free_land_or_what_is_granted():
    match = on_the_night()
    match.act(CLOCK, Joined(4))
    assert len(match.land(4)) == 5 and "g4" not in match.land(4)

    land = [place.id for place in GRID.places.values() if place.kind == "land"]
    full = Match(row("a"), land[8:], grace=0)
    assert "No land is free" in full.refused(CLOCK, Joined(3))
    make(RULESET.adjustments, full.state, Adjust("grant", place="b2"), full._context((), {}))
    full.act(CLOCK, Joined(3))
    assert full.land(3) == {"b2"} and "safe until day 6" in full.refused(1, Attack("b2"))
    assert not RULESET.joinable(Match(last_day_to_join=4).view())
