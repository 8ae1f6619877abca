"""Reading a post that asks for a seat: `The Moth Empire, red, Brazil`, in any order or form."""

import re
from collections.abc import Sequence

from PIL import ImageColor

from bot.manage.empires import SHADES, Wishes
from maps.drawing.palette import COLOURS
from rulesets.kernel.names import Choice, fold, lookup
from rulesets.kernel.text import code

HOW = f"To join, mention me with a name, a colour and a start: {code('Moth Empire, red, Brazil')}."
ORDER = re.compile(r"\W*(roll|fill|expand|attack|take|defend|build|invade|donate)(ing)?\b", re.I)
_ASKS = re.compile(
    r"\W*(?:(?:hi|hey|hello|ok|please|pls|can i|may i|i|i['’]?d like to|i would like to|i want to|"
    r"i wanna|i['’]?ll|i['’]?m|i am|let me)\W+)*"
    r"(?:join(?:ing)?(?: (?:in|up|the game|late))?|sign(?:ing)? (?:me )?up|(?:count|deal) me in|"
    r"i['’]?m in)(?: please| pls)?(?:\s+as\b|\s+with\b|\s*[:,.!?\n]|\s*$|(?=\s+(?-i:[A-Z])))",
    re.IGNORECASE,
)
_LABELS = {
    "name": r"(?:(?:empire|nation)(?: name)?\s*[:=]|name(?:d| is)?\b|called\b|we are\b)",
    "colour": r"colou?r(?: is)?\b",
    "start": r"(?:(?:start|starting|spawn|begin|beginning)(?: (?:place|location|region|point))?"
    r"(?: (?:in|at|on|from))?\b|(?:location|place|capital|home(?:.?planet)?)\s*[:=])",
    "race": r"race(?: is)?\b",
}
_COLOURS = {colour.name for colour in COLOURS} | SHADES.keys()
_COLOURS |= ImageColor.colormap.keys() - {"peru", "linen", "snow", "wheat", "coral"}
"""With those that the map lacks, so that a post that asks for one is offered the nearest."""
_LONGEST_BARE = 6
"""Words in a post that gives all three with nothing between them."""
_LEADING = re.compile(r"(?:\s+|^)(?:and|with|in|at|on|from|as|colou?r(?:ed)?|start(?:ing)?)$", re.I)


def wishes_in(post: str, starts: Sequence[Choice], races: Sequence[Choice]) -> Wishes | None:
    """None unless it asks to join, or gives a name, a colour and a place."""
    asked = _ASKS.match(post)
    if "?" in post and not asked:
        return None
    found: dict[str, str] = {}
    loose: list[str] = []
    quoted: list[str] = []
    for mark, piece in _pieces(post[asked.end() :] if asked else post):
        field, value = _recognised(piece, starts, races)
        if field == "start" and field in found and not loose:
            loose.append(found.pop(field))  # An empire named after a place.
        if field and field not in found:
            found[field] = value
        else:
            (quoted if mark else loose).append(piece)
    if asked and loose:
        loose = [rest for piece in loose if (rest := _peeled(piece, found, starts))]
    elif len(loose) == 1 and not found and len(loose[0].split()) <= _LONGEST_BARE:
        loose = [_peeled(loose[0], found, starts)]
    if "name" not in found and loose:
        found["name"] = re.sub(r"\s*(:!?|#|!)\S+$", "", loose.pop(0))
    # As in the header of a roll: the home, then the race.
    spare = quoted or (loose if "colour" in found else [])
    for field in ("start", "race") if quoted else ("start",):
        if spare and field not in found:
            found[field] = spare.pop(0)
    complete = found.keys() >= {"name", "colour", "start"} and not loose
    return Wishes(**found) if asked or complete else None


def _pieces(text: str) -> list[tuple[str, str]]:
    """Each with the `>` that it follows, if any. Bonuses and orders are left out."""
    text = re.sub(r"\([^)]*\)|[*_`\"“”]", "", text)
    text = re.sub(
        r"(?i)\s+(?=(?:and )?(?:my )?(?:name|colou?r|start|race|location)\s*[:=])", "\n", text
    )
    found = re.findall(r"(>?)([^>\n,;/|]+)", re.sub(r"\s[-–—]\s|[.!?](\s|$)", ",", text))
    pieces = [(mark, re.sub(r"(?i)^(and |my )+", "", piece.strip())) for mark, piece in found]
    return [
        (mark, piece)
        for mark, piece in pieces
        if re.search(r"\w", piece) and piece[0] != "+" and not ORDER.match(piece)
        if fold(piece) not in ("please", "pls", "thanks")
    ]


def _recognised(piece: str, starts: Sequence[Choice], races: Sequence[Choice]) -> tuple[str, str]:
    for field, label in _LABELS.items():
        if labelled := re.fullmatch(rf"{label}\s*[:=]?\s*(.+)", piece, re.IGNORECASE):
            return field, labelled[1]
    bare = re.sub(r"(?i)^(in|at|on|from|as) (the )?| please$", "", piece)
    if fold(bare) in _COLOURS:
        return "colour", bare
    if lookup(bare, starts):
        return "start", bare
    return ("race", bare) if lookup(bare, races) else ("", piece)


def _peeled(piece: str, found: dict[str, str], starts: Sequence[Choice]) -> str:
    """Take the colour and the place off the end of `Moth Empire in red starting in Brazil`."""
    words = piece.split()
    for length in range(min(3, len(words) - 1), 0, -1):
        rest, end = " ".join(words[:-length]), " ".join(words[-length:])
        field = "colour" if fold(end) in _COLOURS else "start" if lookup(end, starts) else ""
        if field and field not in found and words[-length - 1].lower() != "of":
            found[field] = end
            while _LEADING.search(rest):
                rest = _LEADING.sub("", rest)
            return _peeled(rest, found, starts)
    return piece
