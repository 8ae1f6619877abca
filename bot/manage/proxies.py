"""Seats for members who are not on Discord, whose orders somebody else enters."""

from bot.campaign import COMPUTERS, UNCLAIMED, Campaign, Person
from bot.manage import empires, members, powers, seating
from bot.manage.empires import Wishes
from bot.messages import power_lines
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models.store import SeatRow
from rulesets.kernel.engine.controls import Hand
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.text import bold, code, empire


async def seat(
    referee: Referee,
    seen: Campaign,
    master: Person,
    name: str,
    proxy: Person,
    wishes: Wishes,
    trigger: str,
) -> tuple[Campaign, int]:
    """Seat the member so named, or if they have a seat, change its proxy."""
    seen.require_master(master)
    name = empires.checked_words(name, "A member's name")
    if fold(name) in map(fold, (*COMPUTERS.values(), UNCLAIMED)):
        raise Refusal(f"A member cannot be called “{name}”.")

    def newcomer(campaign: Campaign) -> SeatRow:
        return new_seat(campaign, name, wishes)

    if not _seat_named(seen, name):
        seating.check_room(seen, [newcomer])
        if seen.game and powers.has_rivals(seen, master) and wishes != Wishes():
            raise Refusal(
                f"As you play too, a rival must agree to this seat, so give only {code('for')} and "
                f"{code('proxy')}. Its panel can then change its name and colour."
            )
        whom = f"{bold(name)}, with {bold(proxy.name)} as proxy, who would see that seat's secrets"
        await seating.require_consent(referee, seen, master, whom, "member", proxy.id, name)
        await seating.add(referee, seen.id, [newcomer], trigger, powers.byline(master))
    async with referee.transaction(seen.id) as transaction:
        found = _seat_named(transaction.campaign, name)
        if found is None or transaction.campaign.over:
            raise Refusal(GAME_OVER if found else f"{bold(name)} has just lost their seat.")
        await _nominate(transaction, master, found, proxy, trigger)
    return transaction.campaign, found.number


def new_seat(campaign: Campaign, name: str, wishes: Wishes) -> SeatRow:
    if _seat_named(campaign, name):
        raise Refusal(f"{bold(name)} has a seat already.")
    made = empires.seat_for(Person(0, name), wishes, campaign.seats)
    made.user_id = None
    return made


async def agree(referee: Referee, game_id: int, player: Person, user_id: int, tag: str) -> None:
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        asked = [
            (seat, nominee)
            for seat in campaign.seats
            for nominee in seat.with_role("nominee")
            if (seat.tag, nominee["user"]) == (tag, user_id)
        ]
        if not asked or campaign.over:
            raise Refusal("That request has been answered or taken back.")
        ((found, nominee),) = asked
        if player.id not in campaign.rivals_of(campaign.ever_held_by(user_id)):
            raise Refusal("Only a rival of that proxy, playing their own seat, can agree.")
        byline = f"{power_lines.SIGNATURE}. Agreed by {markdown(player.name)}."
        await appoint(transaction, found, Person(user_id, nominee["name"]), byline)


def _seat_named(campaign: Campaign, name: str) -> SeatRow | None:
    named = (s for s in campaign.seats if fold(name) in (fold(s.player), fold(s.name)))
    return next(named, None)


async def _nominate(
    transaction: GameTransaction, master: Person, seat: SeatRow, proxy: Person, trigger: str
) -> None:
    campaign = transaction.campaign
    if campaign.team_at(seat.number) or seat.is_computer:
        raise Refusal(f"{empire(seat.number)} has a player here, so it takes no proxy.")
    if seat.number in campaign.proxied_by(proxy.id):
        raise Refusal(f"{bold(proxy.name)} is the proxy of {empire(seat.number)} already.")
    await seating.remember(transaction, shared := seating.kept_together(campaign, seat.number))
    for each in shared:
        each.user_id, each.members = None, each.with_role("proxy")
        each.player = each.name if each.player == UNCLAIMED else each.player
    held = campaign.ever_held_by(proxy.id)
    if held and (not campaign.game or campaign.rivals_of(held)):
        seat.members = [*seat.members, members.member(proxy, "nominee")]
        await transaction.reseat(campaign.seats)
        await transaction.post(members.request_for_consent(campaign, seat, proxy))
    else:
        await appoint(transaction, seat, proxy, powers.byline(master))
    for each in shared:
        if campaign.by_computer(each.number):
            await transaction.play(CLOCK, Hand(each.number, False), f"{trigger}:{each.number}")


async def appoint(transaction: GameTransaction, seat: SeatRow, proxy: Person, byline: str) -> None:
    campaign = transaction.campaign
    for each in seating.kept_together(campaign, seat.number):
        each.members = [members.member(proxy, "proxy")]
    await transaction.reseat(campaign.seats)
    text = markdown(f"{bold(proxy.name)} enters the orders of {bold(seat.player)}, as proxy.")
    await transaction.note_power(power_lines.line(text, byline))
    await transaction.post(Post(f"{text}\n{byline}"))
