"""A whole campaign as one JSON document, with every secret in it and no Discord id of a person."""

import msgspec

from bot.campaign import Campaign
from models import boards, store
from models.database import Database
from rulesets.kernel import journal

FORMAT = 1


async def export(database: Database, campaign: Campaign) -> bytes:
    async with database.read() as db:
        stored = await store.entries_of(db, campaign.id)
        seeds = await store.seeds_of(db, campaign.id)
        digests = [digest for body, _ in stored if (digest := journal.decode(body).board)]
        atlases = {digest: msgspec.Raw(await boards.atlas(db, digest)) for digest in digests}
    document = {
        "margrave": FORMAT,
        "campaign": campaign.row.campaign,
        "ruleset": campaign.ruleset.id,
        "seats": [
            {"name": seat.name, "tag": seat.tag, "colour": seat.colour, "race": seat.race}
            for seat in campaign.seats
        ],
        "boards": atlases,
        "seeds": {"hidden": campaign.row.hidden_seed.hex()}
        | {f"period {number}": seed.hex() for number, seed in seeds.items()},
        "journal": [msgspec.json.decode(body) | {"head": head} for body, head in stored],
    }
    return msgspec.json.encode(document)
