"""When a day ends. Whole-day periods keep to the wall clock of a named zone."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rulesets.kernel.names import Choice, lookup, unknown
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, count

HOUR = 60
DAY = 24 * HOUR
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": 1}
_SPELLINGS = {"w": "week", "wk": "week", "d": "day", "h": "hour", "hr": "hour", "m": "minute"}
_SPELLINGS |= {"min": "minute"} | {unit: unit for unit in _UNITS}
_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,2})?) ?([a-z]+)[ ,]*"
_ZONE_NICKNAMES = {
    "UTC": ("GMT",),
    "Europe/London": ("BST", "UK"),
    "Europe/Paris": ("CET", "CEST"),
    "America/New_York": ("ET", "EST", "EDT"),
    "America/Chicago": ("CT", "CST", "CDT"),
    "America/Denver": ("MT", "MST", "MDT"),
    "America/Los_Angeles": ("PT", "PST", "PDT"),
    "Australia/Sydney": ("AEST", "AEDT"),
}


def next_close(after: datetime, period: int, close_at: str, zone: str, *, full: bool) -> datetime:
    """The end of a day of `period` minutes that begins at `after`.

    A `full` day is at least a period long, as one that follows an early close must be. Any other
    takes the usual hour even if that cuts it short, though never to under half a day.
    """
    if period % DAY:
        return after + timedelta(minutes=period)
    # Sums on a local time follow the wall clock, so a day of 23 or 25 hours is still one day.
    least = timedelta(minutes=period if full else period - DAY // 2)
    return usual_hour(after.astimezone(ZoneInfo(zone)) + least, period, close_at, zone)


def usual_hour(earliest: datetime, period: int, close_at: str, zone: str) -> datetime:
    """The first closing time from `earliest` on. Periods of part of a day have none to keep."""
    if period % DAY:
        return earliest
    local = earliest.astimezone(ZoneInfo(zone)).replace(second=0, microsecond=0)
    close = datetime.combine(local.date(), time.fromisoformat(close_at), local.tzinfo)
    return (close + timedelta(days=1) if close < local else close).astimezone(UTC)


def wall_clock(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%H:%M}"


def read_period(typed: str) -> int:
    """Minutes, from the likes of `90m`, `1.5 hours` or `1d 12h`."""
    text = clean(typed).lower()
    parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    units = [_SPELLINGS.get(word.removesuffix("s")) for _, word in parts]
    if not parts or None in units:
        raise Refusal(f"“{text[:40]}” is not a length of time. Write it like 30m, 12h or 2d.")
    amounts = (float(number.replace(",", ".")) for number, _ in parts)
    return round(sum(n * _UNITS[unit] for n, unit in zip(amounts, units, strict=True) if unit))


def spell_period(minutes: int) -> str:
    parts = []
    for unit in ("day", "hour", "minute"):
        number, minutes = divmod(minutes, _UNITS[unit])
        if number:
            parts.append(count(number, unit))
    return " ".join(parts) or "0 minutes"


def read_time(typed: str) -> str:
    """`HH:MM`, from the likes of `20:00`, `20.30`, `8pm` or `7`."""
    text = clean(typed).lower()
    if match := re.fullmatch(r"(\d\d?)(?:[:.h]?(\d\d))?(?::00)? ?(?:([ap])\.?m\.?)?", text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            hour = hour % 12 + 12 * (half == "p") if half else hour
            return f"{hour:02}:{minute:02}"
    raise Refusal(f"“{text[:40]}” is not a time of day. Write it like 20:00 or 8pm.")


@cache
def zones() -> list[Choice]:
    """Every time zone, also known by its city, and the commonest by their initials."""
    names = sorted(
        name
        for name in available_timezones()
        if "/" in name and not name.startswith(("Etc/", "SystemV/"))
    )
    return [
        Choice(name, name, aliases=(name.split("/")[-1], *_ZONE_NICKNAMES.get(name, ())))
        for name in ("UTC", *names)
    ]


def read_zone(typed: str) -> str:
    advice = "Name a large city near you, as in Europe/London."
    if found := lookup(typed, zones()):
        return str(found.value)
    raise Refusal(" ".join(filter(None, [*unknown(typed, zones(), "time zone"), advice])))
