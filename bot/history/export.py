"""Writing a campaign to files. No export holds a person's Discord id, or a seed still in use."""

import gzip
import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec

from bot import slow_lane
from bot.campaign import Campaign
from bot.history.archive import FORMAT, Archive, Seat
from bot.slow_lane import Progress, unwatched
from models import boards, records, store
from models.database import Database
from models.records import EntryRow
from rulesets.kernel.journal import journal

UPLOAD_LIMIT = 10 * 2**20
PART_SIZE = 32 * 2**20
"""Unpacked. An import holds one part in memory at a time."""
BOARD_SLICE = 2**20
_SEAMS = 2048
"""Room in a part for what joins its pieces."""


class Piece(NamedTuple):
    """A stretch of JSON, packed. Gzip files can be joined end to end, so it is packed only once."""

    packed: bytes
    size: int
    board: str = ""
    """The digest of the board that it is a slice of. Otherwise it is a run of entries."""


async def revealed_seeds(database: Database, campaign: Campaign) -> dict[str, bytes]:
    """Those of the dice periods that are over."""
    async with database.read() as db:
        seeds = await store.seeds_of(db, campaign.id)
    now = campaign.started().ledger.period
    return {journal.period_name(period): seed for period, seed in seeds.items() if period < now}


async def export(database: Database, campaign: Campaign, *, public: bool = False) -> bytes:
    """The game as it stood when `campaign` was read. Unless `public`, with every secret."""
    front, pieces = await _gather(database, campaign, public, unwatched)
    return await slow_lane.run(lambda: gzip.decompress(_file(front, pieces)))


async def files(
    database: Database, campaign: Campaign, *, public: bool, progress: Progress = unwatched
) -> dict[str, bytes]:
    """The same by name, as Discord will take it: plain, or packed, or in several parts."""
    return await slow_lane.run(_files, *await _gather(database, campaign, public, progress))


async def _gather(
    database: Database, campaign: Campaign, public: bool, progress: Progress
) -> tuple[Archive, list[Piece]]:
    row, seeds, pieces = campaign.row, await revealed_seeds(database, campaign), []
    if not public:
        seeds |= {journal.hidden_name(n): seed for n, seed in enumerate(campaign.hidden_seeds, 1)}
        async with database.read() as db:
            digests = dict.fromkeys(await records.boards_of(db, campaign.id, row.revision))
            atlases = {digest: await boards.atlas(db, digest) for digest in digests}
        for digest, atlas in atlases.items():
            pieces += await slow_lane.run(_slices, digest, atlas.decode())
    done = 0
    async for rows in records.runs(database, campaign.id, last=row.revision):
        pieces.append(await slow_lane.run(_lines, rows, public))
        await progress((done := done + len(rows)) / row.revision)
    position = None if public else await slow_lane.run(_position, str(row.document), rows[-1])
    front = Archive(
        FORMAT,
        row.campaign,
        row.ruleset,
        "public" if public else "full",
        row.head,
        [Seat(seat.name, seat.tag, seat.colour, seat.race) for seat in campaign.seats],
        {name: seed.hex() for name, seed in seeds.items()},
        {},
        [],
        position,
        name=row.name,
    )
    return front, pieces


def _position(document: str, last: EntryRow) -> str | None:
    vouched = journal.decode(last.body).position
    return document if vouched and vouched == journal.position_digest(document) else None


def _piece(text: bytes, board: str = "") -> Piece:
    return Piece(gzip.compress(text, 6, mtime=0), len(text), board)


def _slices(digest: str, atlas: str) -> list[Piece]:
    slices = (atlas[at : at + BOARD_SLICE] for at in range(0, len(atlas), BOARD_SLICE))
    return [_piece(msgspec.json.encode(text)[1:-1], digest) for text in slices]


def _lines(rows: list[EntryRow], public: bool) -> Piece:
    return _piece(b",".join(_line(row, public) for row in rows))


def _line(stored: EntryRow, public: bool) -> bytes:
    body = stored.body.encode()
    if public:
        body = journal.encode(journal.face_of(journal.decode(body)))
    return b'\n%s,"head":"%s"}' % (body[:-1], stored.head.encode())


def _files(front: Archive, pieces: list[Piece]) -> dict[str, bytes]:
    opening = _opening(front)
    if opening.size + sum(piece.size + 80 for piece in pieces) <= UPLOAD_LIMIT:
        return {"campaign.json": gzip.decompress(_file(front, pieces))}
    parts: list[list[Piece]] = []
    packed = size = math.inf
    for piece in pieces:
        if packed + len(piece.packed) > UPLOAD_LIMIT or size + piece.size > PART_SIZE:
            parts.append([])
            packed, size = len(opening.packed) + _SEAMS, 0
        parts[-1].append(piece)
        packed, size = packed + len(piece.packed) + 150, size + piece.size
    if len(parts) == 1:
        return {"campaign.json.gz": _file(front, pieces)}
    made, front.parts = {}, len(parts)
    for number, part in enumerate(parts, 1):
        made[f"campaign-{number}-of-{len(parts)}.json.gz"] = _file(front, part)
        front.part, front.position = number + 1, None
    return made


def _opening(front: Archive) -> Piece:
    fields = msgspec.to_builtins(front)
    del fields["boards"], fields["journal"]
    return _piece(msgspec.json.encode(fields)[:-1] + b',"boards":{')


def _file(front: Archive, pieces: list[Piece]) -> bytes:
    return b"".join(piece.packed for piece in (_opening(front), *_joined(pieces)))


def _joined(pieces: list[Piece]) -> Iterator[Piece]:
    comma, of_boards = _piece(b","), (piece for piece in pieces if piece.board)
    for number, (digest, slices) in enumerate(groupby(of_boards, lambda piece: piece.board)):
        yield from (
            *[comma] * bool(number),
            _piece(f'"{digest}":"'.encode()),
            *slices,
            _piece(b'"'),
        )
    yield _piece(b'},"journal":[')
    for number, run in enumerate(piece for piece in pieces if not piece.board):
        yield from (*[comma] * bool(number), run)
    yield _piece(b"]}\n")
