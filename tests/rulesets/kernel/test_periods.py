import re

import pytest

from rulesets.kernel.clauses import COMMON
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.periods import in_periods


@pytest.mark.parametrize(
    ("text", "weekly"),
    [
        ("Day 7 closes. Ready on day 9.", "Week 7 closes. Ready on week 9."),
        ("Roll once a day. Today you may not.", "Roll once a week. This week you may not."),
        ("Allies today, but not tomorrow.", "Allies this week, but not next week."),
        ("Plan for missed days", "Plan for missed weeks"),
        ("Reinforce takes more days.", "Reinforce takes more weeks."),
        ("Days to build a road", "Weeks to build a road"),
        ("Days to play a table battle", None),
        ("Margrave was away for 1 day 2 hours.", None),
        ("He orders: “hold today”. Use ⦃/log day 3⦄.", None),
        ("The Day of Wrath takes Tomorrow Land.", None),
    ],
)
def test_days_become_weeks_but_clock_times_and_peoples_words_stay(text, weekly):
    assert in_periods(text, "week") == (weekly or text)
    assert in_periods(text, "day") == text


def rules_of(game, **chosen):
    ruleset = discover()[game]
    options = ruleset.options.settle(chosen)
    texts = {clause.id: clause.under(options).text for clause in (*ruleset.clauses, *COMMON)}
    return texts | {"guide": options.word(ruleset.guide)}


@pytest.mark.parametrize(("period", "name"), [(1440, "day"), (7 * 1440, "week"), (60, "turn")])
def test_the_rules_count_periods_by_their_name_and_clock_time_in_days(period, name):
    league = rules_of("league", period=period, grace=3, battle_days=5)
    assert f"in the first 3 {name}s." in league["R24"] and "and 5 days" in league["T1"]
    assert f"after 2 {name}s" in rules_of("planets", period=period, alert_days=2)["R11"]


@pytest.mark.parametrize("game", ["planets", "deluxe", "league", "strongholds", "fealty"])
def test_a_weekly_games_rules_speak_of_days_only_by_the_clock(game):
    rules = rules_of(game, period=7 * 1440)
    with_days = {id for id, text in rules.items() if re.search(r"(?i)(?<!-)\bdays?\b", text)}
    assert with_days <= {"T1"}
