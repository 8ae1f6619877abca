"""Those who act for a seat beside its holder: what teams, proxies and seating have in common."""

from collections.abc import Callable, Iterable

from bot.campaign import Campaign, Person
from bot.messages.buttons import key
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.transaction import GameTransaction
from models.store import Member, Role, SeatRow
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, listing


def member(person: Person, role: Role) -> Member:
    return Member(user=person.id, name=clean(person.name), role=role, reminders="ping")


def drop(seats: Iterable[SeatRow], unwanted: Callable[[Member], bool]) -> None:
    for seat in seats:
        seat.members = [each for each in seat.members if not unwanted(each)]


def step_down(seat: SeatRow, user_id: int) -> None:
    """Take a person out of a team that goes on without them, or relieve them as proxy."""
    if seat.user_id == user_id and (mates := seat.with_role("mate")):
        heir = mates[0]
        seat.user_id, seat.player, seat.reminders = heir["user"], heir["name"], heir["reminders"]
        user_id = heir["user"]
    drop([seat], lambda each: each["user"] == user_id)


def check_no_proxy(campaign: Campaign, person: Person, who: str, but: Iterable[int] = ()) -> None:
    """Before the start there are no secrets yet, and `ask_again` will do instead."""
    served = set(campaign.proxied_by(person.id)).difference(but)
    if served and campaign.game:
        names = listing(bold(campaign.seats[seat - 1].name) for seat in sorted(served))
        raise Refusal(f"{who} been the proxy of {names} in this game, and seen its secrets.")


async def ask_again(transaction: GameTransaction, person: Person) -> None:
    """Somebody has taken a seat: they apply for no other, and as a proxy they need consent."""
    campaign = transaction.campaign
    drop(campaign.seats, lambda each: each["user"] == person.id and each["role"] == "applicant")
    for number in campaign.proxied_by(person.id):
        seat = campaign.seats[number - 1]
        seat.members = [member(person, "nominee")]
        await transaction.post(request_for_consent(campaign, seat, person))
    await transaction.reseat(campaign.seats)


def request_for_consent(campaign: Campaign, seat: SeatRow, proxy: Person) -> Post:
    text = (
        f"{bold(proxy.name)}, who also plays, is to enter the orders of {bold(seat.player)}, and "
        "would see that seat's secrets. One other player must agree."
    )
    agree = key("Agree", "proxy", campaign.id, proxy.id, seat.tag, style="danger")
    return Post(markdown(text), keys=(agree,))


async def appoint_unopposed(transaction: GameTransaction) -> None:
    """As with a game master's powers, no consent is needed where no rival could give it."""
    campaign = transaction.campaign
    for seat in campaign.seats:
        for nominee in seat.with_role("nominee"):
            if not campaign.rivals_of(campaign.ever_held_by(nominee["user"])):
                seat.members = [{**nominee, "role": "proxy"}]
                await transaction.reseat(campaign.seats)
