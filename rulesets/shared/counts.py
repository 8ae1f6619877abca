"""Lists of counted things as players type them: `2 inf, 1 tank`, `3x Levy`, `inf 2`."""

import re
from collections.abc import Iterator, Sequence

from rulesets.kernel.names import Choice, lookup
from rulesets.kernel.refusal import Refusal

ALL = 10**6
"""Stands for a number: as many as there are."""
Word = Choice | str
"""A thing, or a count as it was typed."""


def named(word: str, known: Sequence[Choice]) -> Choice | None:
    """In the singular or the plural."""
    forms = (word, word.removesuffix("s"), re.sub("ies$", "y", word))
    return next(filter(None, (lookup(form, known) for form in forms)), None)


def read(words: Sequence[Word], limit: int, example: str) -> Iterator[tuple[Choice, int]]:
    """Each thing with its count, which comes before it, or in a list that ends on one, after."""
    if words and isinstance(words[0], Choice) and isinstance(words[-1], str) and words[-1] != "all":
        words = words[::-1]
    number = None
    for word in words:
        if isinstance(word, Choice):
            yield word, 1 if number is None else number
            number = None
        elif number is None:
            number = _number(word, limit)
        else:
            raise Refusal(f"Two numbers follow each other. {example}")
    if number is not None:
        raise Refusal(f"Say which units, and how many. {example}")


def _number(word: str, limit: int) -> int:
    if word == "all":
        return ALL
    if not (word.isascii() and word.isdigit() and int(word) <= limit):
        raise Refusal(f"Count units in whole numbers up to {limit}, not “{word[:12]}”.")
    return int(word)
