"""What a player is told beforehand is what happens."""

from rulesets.kernel.text import plain
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import BattleReport, Build, Move, Reinforce
from tests.support.games.strongholds import ROSTER, TABLE, War


def warning(war, action):
    return plain(RULESET.warning(war.view(1), action) or "", ROSTER)


def test_a_count_of_the_dead_says_whom_it_would_take_unless_there_is_no_choice():
    war = War({"a": [300, 100, 100, 100]}, {"b": [200, 200]}, **TABLE)
    war.move(1, "a", "b")
    war.close()
    first, second, third = (m.name for m in war.realm(1).minis.values() if m.value == 100)
    assert not warning(war, BattleReport(1, 1, ("1x300", third), ("2x200",)))
    assert f"report {first} and {second}." in warning(war, BattleReport(1, 1, ("2x100",)))


def test_what_would_come_after_the_last_day_is_warned_of():
    war = War({"a": [100, 100], "b": [100], "c": [100], "d": [100]}, {"g": [100]}, length=2)
    assert not warning(war, Reinforce("a", "c"))
    assert "before they arrive" in warning(war, Reinforce("a", "d"))
    war.realm(1).bank = 1000
    war.state.day = 2
    assert "ends with day 2" in warning(war, Build("earthworks", "a"))


def test_a_port_that_can_also_be_marched_to_can_be_sailed_to_by_taps():
    war = War({"a": [100, 100]}, {"g": [100]})
    war.state.lanes["a"] += ("b",)
    war.realm(1).boats["a"] = 1
    assert any("way" in prompt.ask for prompt in RULESET.prompts(war.view(1)))
    for to, ways in {"b": ["land", "boat"], "g": ["boat"]}.items():
        filled = {"origin": "a", "minis": ("half",), "to": to}
        assert [c.value for c in RULESET.choices(war.view(1), Move, "way", filled)] == ways


def test_the_odds_of_a_march_count_those_already_ordered_to_the_same_place():
    war = War({"b": [500, 100], "d": [300, 100]}, {"c": [200]})
    war.act(1, Move("b", ("1x500",), "c"))
    ticket = RULESET.planning.ticket(war.view(1), Move("d", ("1x300",), "c"), None)
    assert ticket.startswith("800 ")


def test_a_side_that_has_lost_its_stronghold_is_told_why_it_cannot_recruit():
    def told(war):
        return any("cannot recruit" in line for line in RULESET.briefing(war.view(1)).position)

    for recruit, expected in (("stronghold", True), ("anywhere", False)):
        war = War({"a": [100]}, {"g": [100]}, recruit=recruit)
        war.state.forts["a"] = ["stronghold"]
        assert not told(war)
        war.move(1, "a", "b")
        war.close()
        assert told(war) == expected
