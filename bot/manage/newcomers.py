"""A rival agrees to the empires that a game master who plays wants to add to a running game."""

from collections.abc import Sequence

from bot.campaign import Campaign, Person
from bot.manage import empires, powers, proxies, seating
from bot.manage.empires import Wishes
from bot.referee.referee import Referee
from models.store import SeatRow
from rulesets.kernel.context import Level
from rulesets.kernel.engine.controls import Admit
from rulesets.kernel.refusal import Refusal


async def computers(
    referee: Referee,
    seen: Campaign,
    player: Person,
    asked: Sequence[str],
    number: int,
    level: Level,
) -> None:
    def newcomer(campaign: Campaign) -> SeatRow:
        return empires.computer_seat(campaign.seats, level)

    await _add(referee, seen, player, asked, [newcomer] * number)


async def member(
    referee: Referee, seen: Campaign, player: Person, asked: Sequence[str], name: str, proxy: Person
) -> None:
    def newcomer(campaign: Campaign) -> SeatRow:
        return proxies.new_seat(campaign, name, Wishes())

    byline = await _add(referee, seen, player, asked, [newcomer])
    async with referee.transaction(seen.id) as transaction:
        seat = transaction.campaign.seats[len(seen.seats)]
        await proxies.appoint(transaction, seat, proxy, byline)


async def _add(
    referee: Referee,
    seen: Campaign,
    player: Person,
    asked: Sequence[str],
    newcomers: list[seating.Newcomer],
) -> str:
    """`asked` is what `seating.require_consent` put in the button. Answers with the byline."""
    period, seats, master_id = map(int, asked)
    byline = powers.agreed_order(seen, player, seen.ever_held_by(master_id), Admit()).byline

    def first(campaign: Campaign) -> SeatRow:
        if (campaign.started().ledger.period, len(campaign.seats)) != (period, seats):
            raise Refusal("The game has moved on since that was asked for, so nobody was seated.")
        return newcomers[0](campaign)

    await seating.add(referee, seen.id, [first, *newcomers[1:]], f"seated:{seats}", byline)
    return byline
