"""Writing a campaign to a file. No export holds a person's Discord id, or a seed still in use."""

import asyncio
import gzip

import msgspec

from bot.campaign import Campaign
from bot.history.archive import FORMAT, Archive, Seat
from models import boards, records, store
from models.database import Database
from models.records import EntryRow
from rulesets.kernel.journal import journal
from rulesets.kernel.refusal import Refusal

UPLOAD_LIMIT = 10 * 2**20


async def revealed_seeds(database: Database, campaign: Campaign) -> dict[str, bytes]:
    """Those of the dice periods that are over."""
    async with database.read() as db:
        seeds = await store.seeds_of(db, campaign.id)
    now = campaign.started().ledger.period
    return {journal.period_name(period): seed for period, seed in seeds.items() if period < now}


async def export(database: Database, campaign: Campaign, *, public: bool = False) -> bytes:
    """The game as it stood when `campaign` was read. Unless `public`, with every secret."""
    row, seeds = campaign.row, await revealed_seeds(database, campaign)
    async with database.read() as db:
        stored = await records.entries(db, campaign.id, last=row.revision)
        digests = [] if public else await records.boards_of(db, campaign.id, row.revision)
        atlases = {digest: (await boards.atlas(db, digest)).decode() for digest in digests}
    if not public:
        seeds |= {journal.hidden_name(n): seed for n, seed in enumerate(campaign.hidden_seeds, 1)}
    vouched = not public and journal.decode(stored[-1].body).position
    archive = Archive(
        FORMAT,
        row.campaign,
        row.ruleset,
        "public" if public else "full",
        row.head,
        [Seat(seat.name, seat.tag, seat.colour, seat.race) for seat in campaign.seats],
        {name: seed.hex() for name, seed in seeds.items()},
        atlases,
        await asyncio.to_thread(lambda: [_line(entry, public) for entry in stored]),
        row.document if vouched and vouched == journal.position_digest(str(row.document)) else None,
    )
    return msgspec.json.encode(archive) + b"\n"


def packed(data: bytes, name: str) -> tuple[str, bytes]:
    """A file's name and bytes as Discord will take them."""
    if len(data) > UPLOAD_LIMIT:
        name, data = f"{name}.gz", gzip.compress(data, mtime=0)
    if len(data) > UPLOAD_LIMIT:
        raise Refusal("This campaign is too large for Discord to carry, even packed.")
    return name, data


def _line(stored: EntryRow, public: bool) -> msgspec.Raw:
    body = stored.body.encode()
    if public:
        body = journal.encode(journal.face_of(journal.decode(body)))
    return msgspec.Raw(b'\n%s,"head":"%s"}' % (body[:-1], stored.head.encode()))
