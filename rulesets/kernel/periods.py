"""The rules speak of days. Players read of turns, weeks or rounds where that is what they play."""

import re

_DAYS = re.compile(
    r"“[^”]*”|⦃[^⦄]*⦄"  # A user's own words, and what is to be typed, stay as they are.
    r"|\b(?P<relative>today|tomorrow|yesterday|(?:^|(?<=[.!?] ))(?:Today|Tomorrow)(?= [a-z]|'s))\b"
    r"|\b(?P<before>(?i:a|any|one|the|each|that|this|last|first|next|earlier|every|new|its) )day\b"
    r"|\b(?P<several>(?:missed|many|more|Points and|When) )days\b"
    r"|\b(?P<counted>Days)(?= (?:to build|until|before|for which|that) )"
    r"|\b(?<!\d )(?P<numbered>[Dd]ay)(?= \d)",
    re.MULTILINE,
)
_RELATIVE = {"today": "this", "tomorrow": "next", "yesterday": "last"}


def in_periods(text: str, period: str) -> str:
    """A number of days is a time by the clock: what counts periods uses `period_name`. A
    capitalised word that could be part of a name is left alone too."""

    def reworded(found: re.Match[str]) -> str:
        if word := found["relative"]:
            return _cased(f"{_RELATIVE[word.lower()]} {period}", word)
        if word := found["numbered"]:
            return _cased(period, word)
        if word := found["several"]:
            return f"{word}{period}s"
        if word := found["counted"]:
            return _cased(f"{period}s", word)
        return found["before"] + period if found["before"] else found[0]

    return text if period == "day" else _DAYS.sub(reworded, text)


def _cased(words: str, like: str) -> str:
    return words.capitalize() if like[0].isupper() else words
