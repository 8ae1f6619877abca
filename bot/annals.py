"""A game's earlier days, and who may see what of them."""

import msgspec

from bot.campaign import Campaign
from bot.referee import Referee
from models import records, store
from rulesets.kernel import journal
from rulesets.kernel.controls import Hand
from rulesets.kernel.forms import tag_of
from rulesets.kernel.refusal import Refusal


async def day_ends(referee: Referee, campaign: Campaign) -> dict[int, int]:
    """The revision at which each day ended, up to where this campaign stands. 0 is the start."""
    async with referee.database.read() as db:
        ends = await store.day_ends(db, campaign.id)
    return {day: revision for day, revision in ends.items() if revision <= campaign.row.revision}


async def morning_of(referee: Referee, campaign: Campaign, day: int) -> Campaign:
    """The game as the dispatch of that day showed it."""
    today = max(1, campaign.started().summary().day)
    if not 1 <= day <= today:
        known = "only day 1" if today == 1 else f"days 1 to {today}"
        raise Refusal(f"There is no map of day {day}. This game has had {known}.")
    ends = await day_ends(referee, campaign)
    return await referee.as_of(campaign, max(ends[ended] for ended in ends if ended < day))


async def held_ever_since(referee: Referee, then: Campaign, seat: int) -> bool:
    """Whether whoever plays a seat now has played it since then, and so knew what it knew."""
    if seat not in then.started().table.seats:
        return False
    async with referee.database.read() as db:
        hand = f'"{tag_of(Hand)}"'
        rows = await records.entries(db, then.id, then.row.revision + 1, containing=[hand])
    taken_over = msgspec.to_builtins(Hand(seat, computer=False))
    return all(journal.decode(row.body).action != taken_over for row in rows)
