from datetime import datetime

import pytest

from rulesets.kernel.calendar import DAY, next_close, period_of, read_period, read_time, read_zone
from rulesets.kernel.refusal import Refusal


@pytest.mark.parametrize(
    ("after", "period", "close_at", "whole", "expected"),
    [
        ("2026-03-28T20:00Z", DAY, "20:00", False, "2026-03-29T19:00Z"),  # a day of 23 hours
        ("2026-03-28T20:00Z", DAY, "20:00", True, "2026-03-29T19:00Z"),
        ("2026-10-24T19:00Z", DAY, "20:00", False, "2026-10-25T20:00Z"),  # and one of 25
        ("2026-03-28T01:30Z", DAY, "01:30", False, "2026-03-29T01:30Z"),  # 01:30 is skipped
        ("2026-10-25T00:30Z", DAY, "01:30", False, "2026-10-26T01:30Z"),  # 01:30 comes twice
        ("2026-01-01T19:50Z", DAY, "20:00", False, "2026-01-02T20:00Z"),
        ("2026-01-01T21:00Z", DAY, "20:00", True, "2026-01-03T20:00Z"),
        ("2026-03-25T20:00Z", 7 * DAY, "20:00", False, "2026-04-01T19:00Z"),
        ("2026-03-29T00:30Z", 90, "20:00", False, "2026-03-29T02:00Z"),
        # 1 January 2026 is a Thursday.
        ("2026-01-01T19:00Z", 7 * DAY, "Thursday 19:00", False, "2026-01-08T19:00Z"),
        ("2026-01-06T10:00Z", 7 * DAY, "Thursday 19:00", False, "2026-01-08T19:00Z"),
        ("2026-01-06T10:00Z", 7 * DAY, "Thursday 19:00", True, "2026-01-15T19:00Z"),
        ("2026-01-01T18:00Z", 7 * DAY, "Thursday 19:00", False, "2026-01-08T19:00Z"),
        ("2026-01-01T22:30Z", 7 * DAY, "Thursday 19:00", True, "2026-01-08T19:00Z"),
        ("2026-03-26T19:00Z", 7 * DAY, "Thursday 19:00", False, "2026-04-02T18:00Z"),
        ("2026-01-02T20:00Z", 2 * DAY, "Mon, Wed, Fri 20:00", False, "2026-01-05T20:00Z"),
        ("2026-01-05T20:00Z", 2 * DAY, "Mon, Wed, Fri 20:00", False, "2026-01-07T20:00Z"),
    ],
)
def test_days_keep_to_the_wall_clock(after, period, close_at, whole, expected):
    close = next_close(datetime.fromisoformat(after), period, close_at, "Europe/London", full=whole)
    assert close == datetime.fromisoformat(expected)


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        (read_period, "90m", 90),
        (read_period, "1,5 Hours", 90),
        (read_period, "1d 12h", 2160),
        (read_period, "2 weeks", 20160),
        (read_time, "8pm", "20:00"),
        (read_time, "12 AM", "00:00"),
        (read_time, "20.30", "20:30"),
        (read_time, "0730", "07:30"),
        (read_time, "thursday 19:00", "Thursday 19:00"),
        (read_time, "7 p.m. on Thursdays", "Thursday 19:00"),
        (read_time, "Fri, mon and Weds. at 8pm", "Mon, Wed, Fri 20:00"),
        (read_time, "tues/thurs 20.30", "Tue, Thu 20:30"),
        (read_time, "Fri - Mon 9", "Mon, Fri, Sat, Sun 09:00"),
        (read_time, "weekdays 12:00", "Mon, Tue, Wed, Thu, Fri 12:00"),
        (read_zone, "europe/london", "Europe/London"),
        (read_zone, "São Paulo", "America/Sao_Paulo"),
        (read_zone, "utc", "UTC"),
        (read_zone, "GMT", "UTC"),
        (read_zone, "est", "America/New_York"),
    ],
)
def test_times_are_read_as_people_write_them(read, typed, value):
    assert read(typed) == value


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_period, "24", "not a length of time"),
        (read_period, "3 moons", "not a length of time"),
        (read_time, "25:00", "not a time of day"),
        (read_time, "13pm", "not a time of day"),
        (read_time, "Thursday", "needs one time of day"),
        (read_time, "Mon 19:00, Thu 20:00", "needs one time of day"),
        (read_time, "Thorsday 19:00", "with or without weekdays"),
        (read_zone, "Europe/Lodnon", "Did you mean Europe/London"),
        (read_zone, "../../etc/passwd", "no time zone"),
    ],
)
def test_other_text_is_refused_with_the_cause(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_weekdays_set_the_period_to_their_shortest_gap():
    times = ("Thursday 19:00", "Mon, Wed, Fri 20:00", "Mon, Sun 20:00", "20:00", None)
    assert [period_of(close_at) for close_at in times] == [7 * DAY, 2 * DAY, DAY, None, None]
