"""When a day ends. Whole-day periods keep to the wall clock of a named zone."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

from rulesets.kernel.names import Choice, lookup, unknown
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, count

HOUR = 60
DAY = 24 * HOUR
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_HALF_A_DAY = timedelta(hours=12)
_DAY_GROUPS = {"weekday": "mon-fri", "weekend": "sat-sun"}
_FILLERS = ("and", "at", "on", "every", "each")
_HOUR = re.compile(r"\d[\d:.h]*(?: ?[ap]\.?m\b\.?)?")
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
    local, whole = after.astimezone(ZoneInfo(zone)), timedelta(minutes=period)
    if not weekdays_of(close_at):
        least = whole if full else whole - _HALF_A_DAY
    else:
        # A club that finishes late on its evening must not lose the next one.
        same_evening = usual_hour(local - _HALF_A_DAY, period, close_at, zone) <= after
        least = whole if full and not same_evening else _HALF_A_DAY
    return usual_hour(local + least, period, close_at, zone)


def usual_hour(earliest: datetime, period: int, close_at: str, zone: str) -> datetime:
    """The first closing time from `earliest` on. Periods of part of a day have none to keep."""
    if period % DAY:
        return earliest
    local = earliest.astimezone(ZoneInfo(zone)).replace(second=0, microsecond=0)
    close = datetime.combine(local.date(), time.fromisoformat(hour_of(close_at)), local.tzinfo)
    weekdays = weekdays_of(close_at) or range(7)
    while close < local or close.weekday() not in weekdays:
        close += timedelta(days=1)
    return close.astimezone(UTC)


def weekdays_of(close_at: str | None) -> list[int]:
    """Those that a closing time names, with Monday as 0."""
    return [number for number, name in enumerate(WEEKDAYS) if name[:3] in (close_at or "")]


def hour_of(close_at: str) -> str:
    return close_at.rpartition(" ")[2]


def period_of(close_at: str | None) -> int | None:
    """The period that a closing time's weekdays set: the shortest gap between them."""
    days = weekdays_of(close_at)
    return DAY * min(b - a for a, b in pairwise([*days, days[0] + 7])) if days else None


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
    """A closing time: `20:00`, `Thursday 19:00` or `Mon, Wed, Fri 20:00`, however it was typed."""
    text = clean(typed).lower()
    hours = _HOUR.findall(text)
    days = _read_weekdays(_HOUR.sub(" ", text), text)
    if days and len(hours) != 1:
        raise Refusal(
            f"“{text[:40]}” needs one time of day for all its weekdays. Write it like Thursday "
            "19:00, or Mon, Wed, Fri 20:00."
        )
    hour = _read_hour(hours[0] if len(hours) == 1 else text)
    names = [WEEKDAYS[day] if len(days) == 1 else WEEKDAYS[day][:3] for day in days]
    return f"{', '.join(names)} {hour}".strip()


def _read_weekdays(words: str, whole: str) -> list[int]:
    """From names in any order, cut to two letters or more, and runs such as `Mon-Fri`."""

    def number(word: str) -> int:
        for day, name in enumerate(WEEKDAYS):
            if len(stem := word.removesuffix("s")) > 1 and name.lower().startswith(stem):
                return day
        raise Refusal(
            f"“{whole[:40]}” is not a time of day, with or without weekdays. Write it like 20:00, "
            "8pm or Thursday 19:00."
        )

    days: set[int] = set()
    joined = re.sub(r"(?<=\w)\.? ?(?:[-\u2013]| to ) ?(?=\w)", "-", words)
    for word in re.findall(r"[^\s,;.&+/@]+", joined):
        if word not in _FILLERS:
            first, _, last = _DAY_GROUPS.get(word.removesuffix("s"), word).partition("-")
            start, end = number(first), number(last or first)
            days.update((start + step) % 7 for step in range((end - start) % 7 + 1))
    return sorted(days)


def _read_hour(text: str) -> str:
    """`HH:MM`, from the likes of `20:00`, `20.30`, `8pm` or `7`."""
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
