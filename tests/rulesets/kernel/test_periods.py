import pytest

from rulesets.kernel.periods import in_periods


@pytest.mark.parametrize(
    ("text", "weekly"),
    [
        ("Day 7 closes. Ready on day 9.", "Week 7 closes. Ready on week 9."),
        ("Roll once a day. Today you may not.", "Roll once a week. This week you may not."),
        ("Allies today, but not tomorrow.", "Allies this week, but not next week."),
        ("Plan for missed days", "Plan for missed weeks"),
        ("Margrave was away for 1 day 2 hours.", None),
        ("He orders: “hold today”. Use ⦃/log day 3⦄.", None),
        ("The Day of Wrath takes Tomorrow Land.", None),
    ],
)
def test_days_become_weeks_but_clock_times_and_peoples_words_stay(text, weekly):
    assert in_periods(text, "week") == (weekly or text)
    assert in_periods(text, "day") == text
