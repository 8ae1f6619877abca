import pytest

from rulesets.kernel.text import plain
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Promote, Roster, Sheet
from tests.support.games.strongholds import ROSTER, TABLE, War


def after_a_battle():
    """Seat 1 has won 41 VP at C with a 300 and a 90, and seat 2 has 20 for its survivor."""
    war = War({"b": [300, 200, 90, 100]}, {"c": [310, 100]}, **TABLE)
    war.move(1, "b", "c", "all but one")
    war.close()
    war.settle(1, "200", "310")
    return war


def ask(war, viewer, **query):
    return plain(RULESET.answer(war.view(viewer), Roster(**query)).text, ROSTER)


@pytest.mark.clause("C15", "R11", "R4")
def test_both_sides_promote_at_the_next_close_and_a_grown_mini_holds_land():
    war = after_a_battle()
    war.act(1, Promote(war.mini(1, 90).id, 10))
    assert "31 points at most" in war.refused(1, Promote(war.mini(1, 300).id, 32))
    war.act(1, Promote(war.mini(1, 300).id))
    war.move(1, "c", "n", "90")
    war.close()
    assert war.army(1) == {"b": [100], "c": [331], "n": [100]} and war.land(1) == "bcn"
    assert list(war.army(2).values()) == [[120]]


@pytest.mark.clause("C16", "R11")
def test_points_go_only_to_those_who_fought_and_are_shared_out_rather_than_kept():
    war = after_a_battle()
    assert "only to minis that fought" in war.refused(1, Promote(war.mini(1, 100).id))
    war.close()
    assert war.army(1) == {"b": [100], "c": [110, 321]}
    assert "no victory points" in war.refused(1, Promote(war.mini(1, 321).id))


@pytest.mark.clause("R11")
def test_points_die_with_the_last_mini_that_earned_them():
    war = War({"b": [300], "a": [100]}, {"c": [200, 100]}, **TABLE)
    war.move(1, "b", "c")
    war.close()
    war.settle(2, "all", "200")
    war.close()
    assert (war.army(1), war.army(2)) == ({"a": [100]}, {"c": [130]})


@pytest.mark.clause("C3")
def test_a_veteran_has_a_name_a_sheet_and_a_record_that_everybody_can_follow():
    war = after_a_battle()
    hero = war.mini(1, 300)
    assert hero.name and not war.mini(1, 100).name
    war.act(1, Sheet(hero.id, "Old Bess", "AC 18, 40 hp", "Ogre", 290))
    war.move(1, "c", "s", "old bess")
    assert "Aurel moves Old Bess (321) from C to S" in war.close()
    assert ask(war, 2, mini=hero.id).split("\n") == [
        "Old Bess of Aurel, at S",
        "Bulwark, a medium guard · 321 points, 21 of them earned",
        "Figure: Ogre, 290 points",
        "Stats: AC 18, 40 hp",
        "1 battle, 1 won",
        "Day 1: won at C",
    ]
    assert "Aurel: 2 minis, 431 points, as far as is known" in ask(war, None)
    assert "Aurel: 3 minis, 531 points\n" in ask(war, 1)
    assert "No minis are known there" in ask(war, 2, empire=1, territory="b")


@pytest.mark.clause("R2")
def test_a_figure_fits_its_mini_and_is_bound_once_it_has_fought():
    war = after_a_battle()
    hero, hidden = war.mini(1, 300).id, war.mini(1, 100).id
    assert "cannot cost 301" in war.refused(1, Sheet(hero, figure="Ogre", cost=301))
    assert "together" in war.refused(1, Sheet(hero, figure="Ogre"))
    for id in (hero, hidden, hidden):
        war.act(1, Sheet(id, figure="Ogre", cost=100))
    assert "stays that figure" in war.refused(1, Sheet(hero, figure="Troll", cost=100))


@pytest.mark.parametrize(
    "name", ["3x100", "All but Dead", "Half", "All 100s", "Tom, Dick", "Picket 4", "#7"]
)
def test_a_name_that_shorthand_would_misread_is_refused(name):
    war = after_a_battle()
    assert war.refused(1, Sheet(war.mini(1, 300).id, name))


def test_a_great_army_still_fits_one_message_with_every_territory():
    places = "abcdefns"
    war = War({place: range(100, 700, 10) for place in places}, {"i": [100]})
    for mini in war.realm(1).minis.values():
        mini.name = f"Sir Somebody of Somewhere {mini.id}"
    roster = ask(war, 1)
    assert len(roster) < 2000 and all(f"\n{place.upper()} · " in roster for place in places)


def test_a_new_veteran_never_shares_a_name_with_a_hidden_mini():
    name = after_a_battle().mini(1, 300).name
    war = War({"b": [300, 200, 90, 100]}, {"c": [310, 100]}, **TABLE)
    war.act(1, Sheet(war.mini(1, 100).id, name))
    war.move(1, "b", "c", "all but one")
    war.close()
    assert war.mini(1, 300).name == name != war.mini(1, 100).name
