"""Several people in one seat. Whoever wants to join a team asks, and one of its members agrees."""

from bot.campaign import Campaign, Person
from bot.manage import members, seating
from bot.messages import posts
from bot.messages.buttons import key
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models.store import SeatRow
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, empire

MAX_TEAM = 6
MAX_APPLICANTS = 10


async def apply(referee: Referee, seen: Campaign, person: Person, number: int) -> Campaign:
    async with referee.transaction(seen.id) as transaction:
        campaign = transaction.campaign
        if seen.seats[number - 1] not in campaign.seats:
            raise Refusal("The seats have just changed, so try again.")
        seat = seating.kept_together(campaign, seen.seats[number - 1].number)[0]
        _check_welcome(campaign, person, seat, "You have")
        if any(each["user"] == person.id for each in seat.members):
            raise Refusal(f"You have asked already. It is up to {empire(seat.number)}.")
        stale = seat.with_role("applicant")[: 1 - MAX_APPLICANTS]
        members.drop(
            campaign.seats,
            lambda each: each in stale or (each["role"], each["user"]) == ("applicant", person.id),
        )
        seat.members = [*seat.members, members.member(person, "applicant")]
        await transaction.reseat(campaign.seats)
        text = markdown(
            f"{bold(person.name)} asks to share {bold(seat.name)}: to give its orders and see its "
            "secrets. Any of its players can agree."
        )
        admit = key(f"Let {person.name} in", "team", campaign.id, person.id, style="success")
        pings = tuple(seat.team)
        await transaction.post(Post(f"{posts.mentions(pings)}\n{text}", keys=(admit,), pings=pings))
    return campaign


async def admit(referee: Referee, game_id: int, player: Person, user_id: int) -> Person:
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        asked = [
            (seat, Person(user_id, each["name"]))
            for seat in campaign.seats
            for each in seat.with_role("applicant")
            if each["user"] == user_id
        ]
        if not asked:
            raise Refusal("That request has been answered or taken back.")
        ((seat, newcomer),) = asked
        if seat.number not in campaign.own_seats(player):
            raise Refusal(f"Only a player of {empire(seat.number)} can let somebody into it.")
        _check_welcome(campaign, newcomer, seat, f"{bold(newcomer.name)} has")
        for shared in seating.kept_together(campaign, seat.number):
            shared.members = [*shared.members, members.member(newcomer, "mate")]
        await transaction.post(
            Post(markdown(f"{bold(newcomer.name)} now shares {bold(seat.name)} as a team."))
        )
        await members.ask_again(transaction, newcomer)
    return newcomer


async def leave(referee: Referee, game_id: int, person: Person) -> bool:
    """False if they have a seat to themselves, or no part in the game at all."""
    async with referee.transaction(game_id) as transaction:
        return not transaction.campaign.over and await part_with(transaction, person.id)


async def part_with(transaction: GameTransaction, user_id: int) -> bool:
    """Of a person's parts, one goes at a time: their own seat first."""
    campaign = transaction.campaign
    own = [seat for seat in campaign.seats if user_id in campaign.team_at(seat.number)]
    if any(len(seat.team) == 1 for seat in own):
        return False
    theirs = own or [seat for seat in campaign.seats if user_id in seat.names]
    news = [_farewell(seat, user_id) for seat in (theirs[:1] if own else theirs)]
    if campaign.game:
        await seating.remember(transaction, own, only=user_id)
    for seat in theirs:
        members.step_down(seat, user_id)
    await transaction.reseat(campaign.seats)
    await transaction.post(*(Post(markdown(text)) for text in news))
    return bool(theirs)


def _farewell(seat: SeatRow, user_id: int) -> str:
    name, whose = bold(seat.names[user_id]), bold(seat.name)
    if user_id in seat.team:
        return f"{name} has left the team of {whose}."
    if seat.user_id:
        return f"{name} no longer asks to share {whose}."
    return f"{name} no longer enters the orders of {whose}. A game master can name another proxy."


def _check_welcome(campaign: Campaign, person: Person, seat: SeatRow, who: str) -> None:
    campaign.require_unfinished()
    if not campaign.team_at(seat.number):
        raise Refusal(f"Nobody on Discord plays {empire(seat.number)}, so it has no team to join.")
    if own := campaign.own_seats(person):
        raise Refusal(f"{who} {empire(own[0])} already, and nobody plays in two seats.")
    together = {shared.number for shared in seating.kept_together(campaign, seat.number)}
    if not together.issuperset(campaign.ever_held_by(person.id)):
        raise Refusal(f"{who} had another seat in this game, and seen its secrets.")
    members.check_no_proxy(campaign, person, who)
    if len(seat.team) >= MAX_TEAM:
        raise Refusal(f"A team has {MAX_TEAM} members at most.")
