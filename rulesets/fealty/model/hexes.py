"""The endless board. A tile's name is its place: column letters, then a row number.

Hexes are flat-topped, and odd columns sit half a hex lower. The world begins at M50. Past the
alphabet, or past rows 0 to 99, names go on in blocks that alternate from side to side.
"""

from collections.abc import Iterable
from functools import lru_cache

ORIGIN = "M50"
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""No I or O, which read as digits."""
_ROWS = 100
_REMEMBERED = 2**16


def name(column: int, row: int) -> str:
    block, letter = divmod(column, len(_LETTERS))
    prefix, rest = "", _fold(block)
    while rest:
        rest, digit = divmod(rest - 1, len(_LETTERS))
        prefix = _LETTERS[digit] + prefix
    return f"{prefix}{_LETTERS[letter]}{_fold(row // _ROWS) * _ROWS + row % _ROWS}"


@lru_cache(maxsize=_REMEMBERED)
def position(tile: str) -> tuple[int, int]:
    """A tile's column and row."""
    letters = tile.rstrip("0123456789")
    block = 0
    for letter in letters[:-1]:
        block = block * len(_LETTERS) + _LETTERS.index(letter) + 1
    rows, row = divmod(int(tile[len(letters) :]), _ROWS)
    return _unfold(block) * len(_LETTERS) + _LETTERS.index(letters[-1]), _unfold(rows) * _ROWS + row


def distance(one: str, other: str) -> int:
    (q1, r1), (q2, r2) = _axial(one), _axial(other)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


@lru_cache(maxsize=4096)
def ring(tile: str, radius: int) -> tuple[str, ...]:
    """The tiles exactly this far away."""
    q, r = _axial(tile)
    q, r, found = q - radius, r + radius, []
    for dq, dr in ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)):
        for _ in range(radius):
            found.append(name(q, r + q // 2))
            q, r = q + dq, r + dr
    return tuple(found)


@lru_cache(maxsize=_REMEMBERED)
def neighbours(tile: str) -> tuple[str, ...]:
    return ring(tile, 1)


def rim(tiles: Iterable[str]) -> tuple[str, ...]:
    """The tiles that touch a group from outside."""
    return _rim(tuple(tiles))


@lru_cache(maxsize=512)
def _rim(tiles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({there for here in tiles for there in neighbours(here)}.difference(tiles)))


def _axial(tile: str) -> tuple[int, int]:
    column, row = position(tile)
    return column, row - column // 2


def _fold(number: int) -> int:
    """0, -1, 1, -2, 2... counted as 0, 1, 2, 3, 4..."""
    return 2 * number if number >= 0 else -2 * number - 1


def _unfold(count: int) -> int:
    return -(count + 1) // 2 if count % 2 else count // 2
