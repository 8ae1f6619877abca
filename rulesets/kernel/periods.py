"""The rules speak of days. Players read of turns, weeks or rounds where that is what they play."""

import re

_DAYS = re.compile(
    r"“[^”]*”|⦃[^⦄]*⦄"  # A user's own words, and what is to be typed, stay as they are.
    r"|\b(?P<relative>today|tomorrow|yesterday|(?:^|(?<=[.!?] ))(?:Today|Tomorrow)(?= [a-z]|'s))\b"
    r"|\b(?P<before>(?i:a|any|one|the|each|that|this|last|first|next|earlier|every) )day\b"
    r"|\b(?P<missed>missed )days\b"
    r"|\b(?<!\d )(?P<numbered>[Dd]ay)(?= \d)",
    re.MULTILINE,
)
_RELATIVE = {"today": "this", "tomorrow": "next", "yesterday": "last"}


def in_periods(text: str, period: str) -> str:
    """A number of days is left alone, since it may be a time by the clock. So is a capitalised
    word that could be part of a name."""

    def reworded(found: re.Match[str]) -> str:
        if word := found["relative"]:
            return _cased(f"{_RELATIVE[word.lower()]} {period}", word)
        if word := found["numbered"]:
            return _cased(period, word)
        if word := found["missed"]:
            return f"{word}{period}s"
        return found["before"] + period if found["before"] else found[0]

    return text if period == "day" else _DAYS.sub(reworded, text)


def _cased(words: str, like: str) -> str:
    return words.capitalize() if like[0].isupper() else words
