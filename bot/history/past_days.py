"""A game's earlier days, and who may see what of them."""

import msgspec

from bot.campaign import Campaign
from bot.referee.games import Games
from rulesets.kernel.engine.controls import Hand
from rulesets.kernel.forms import tag_of
from rulesets.kernel.refusal import Refusal


async def morning_of(games: Games, campaign: Campaign, day: int) -> Campaign:
    """The game as the dispatch of that day showed it."""
    today = max(1, campaign.started().summary().day)
    if not 1 <= day <= today:
        known = "only day 1" if today == 1 else f"days 1 to {today}"
        raise Refusal(f"There is no map of day {day}. This game has had {known}.")
    ends = await games.day_ends(campaign)
    before = [end for ended, end in ends.items() if ended < day]
    if not before:
        raise Refusal(f"There is no map of day {day}, which was played under other rules.")
    then = await games.as_of(campaign.row, max(before))
    if (began := then.started().summary().day) > day:
        raise Refusal(f"There is no map of day {day}. This campaign moved in with day {began}.")
    return then


async def held_ever_since(games: Games, then: Campaign, seat: int) -> bool:
    """Whether whoever plays a seat now has played it since then, and so knew what it knew."""
    if seat not in then.started().table.seats:
        return False
    hands = await games.entries_after(then, then.row.revision, tag_of(Hand), undone_too=True)
    return all(entry.action != msgspec.to_builtins(Hand(seat, computer=False)) for entry in hands)
