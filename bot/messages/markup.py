"""From marked text to Discord's Markdown. Everything that is not one of our marks is escaped."""

import re
from collections.abc import Iterable
from datetime import datetime

from rulesets.kernel.text import BOLD, CODE, SEAT_MARK, Roster, as_called, plain

MESSAGE_LIMIT = 2000
EMBED_LIMIT = 4096
_SYNTAX = re.compile(r"[\\*_~|`\[\]<]|^ *[#>-]", re.MULTILINE)
# A zero-width space after these stops a ping, a link and an invitation.
_LIVE = re.compile(r"@(?=everyone|here)|:(?=//)|discord(?=(?:app)?\.)", re.IGNORECASE)
_CODE_SPAN = re.compile(f"{CODE[0]}(.*?){CODE[1]}")
_STARS = dict.fromkeys(map(ord, BOLD), "**")


def escape(text: str) -> str:
    escaped = _SYNTAX.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return _LIVE.sub("\\g<0>\u200b", escaped)


def markdown(text: str, roster: Roster | None = None) -> str:
    named = SEAT_MARK.sub(lambda mark: plain(mark[0], roster or {}), as_called(text, roster))
    parts = _CODE_SPAN.split(named)
    parts[::2] = [escape(part).translate(_STARS) for part in parts[::2]]
    parts[1::2] = [f"`{part.replace('`', '')}`" for part in parts[1::2]]
    return "".join(parts)


def unmarked(text: str) -> str:
    """Markdown, as it would be read."""
    return re.sub(
        r"\\(.)|\*\*|`|^-# |\u200b", lambda found: found[1] or "", text, flags=re.MULTILINE
    )


def when(moment: datetime) -> str:
    """A time that each reader sees in their own zone."""
    stamp = int(moment.timestamp())
    return f"<t:{stamp}:R> (<t:{stamp}:f>)"


def size(text: str) -> int:
    """Length at its worst: in UTF-16, where an emoji counts twice."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """Plain text, cut to fit a label."""
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def pages(lines: Iterable[str], limit: int = MESSAGE_LIMIT) -> list[str]:
    """Markdown, split between lines. A line that is too long by itself splits between words."""
    found: list[str] = []
    for piece in (piece for line in "\n".join(lines).split("\n") for piece in _wrap(line, limit)):
        if found and size(found[-1]) + 1 + size(piece) <= limit:
            found[-1] += f"\n{piece}"
        elif piece:
            found.append(piece)
    return found


def fit(lines: list[str], limit: int) -> str:
    """As many lines as fit, and a count of the rest."""
    if size(whole := "\n".join(lines)) <= limit:
        return whole
    kept = pages(lines, limit - 30)[0]
    left = whole.count("\n") - kept.count("\n")
    return f"{kept}\n… and {left} more" if left else f"{kept} …"


def _wrap(line: str, limit: int) -> list[str]:
    if size(line) <= limit:
        return [line]
    pieces = [""]
    for word in re.findall(r"(?:\*\*.{1,200}?\*\*|`[^`]{1,200}`|\\.|\S){1,400}", line):
        if size(pieces[-1]) + size(word) >= limit:
            pieces.append("")
        pieces[-1] = f"{pieces[-1]} {word}".lstrip()
    return [clip(piece, limit) for piece in pieces if piece]
