"""What players may do to their own empire at any time: restyle it, or concede."""

from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.manage import empires
from bot.manage.empires import Wishes
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Order, Referee
from bot.referee.transaction import GameTransaction
from maps.drawing.palette import COLOURS
from rulesets.kernel.engine.controls import Resign
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, listing


def check_own(campaign: Campaign, person: Person, seat: int) -> None:
    campaign.require_unfinished()
    campaign.require_seat(person, seat)


async def restyle(
    transaction: GameTransaction, person: Person, seat: int, wishes: Wishes
) -> Campaign:
    """Names are outside the journal, so the game's past is told under the new one too."""
    campaign = transaction.campaign
    check_own(campaign, person, seat)
    old = campaign.seats[seat - 1]
    wished = empires.seat_for(person, wishes, [s for s in campaign.seats if s is not old], old)
    tag = old.tag if wished.name == old.name else wished.tag
    new = replace(old, name=wished.name, tag=tag, colour=wished.colour, race=wished.race)
    new.start = wished.start
    if new.start != old.start and campaign.game:
        raise Refusal("You have started already. Until you roll, the panel can move your capital.")
    if new.race != old.race and campaign.game and campaign.ruleset.races(campaign.options):
        raise Refusal("In this game a race brings a power, so it cannot change after the start.")
    changes = {
        f"is now {bold(new.name)} ({new.tag})": new.name != old.name,
        f"takes the colour {bold(COLOURS[new.colour].name)}": new.colour != old.colour,
        f"calls its people {bold(new.race)}": new.race != old.race,
        f"asks to start in {new.start}": new.start != old.start,
    }
    if news := [text for text, changed in changes.items() if changed]:
        await transaction.reseat([new if each is old else each for each in campaign.seats])
        if campaign.game or (new.name, new.start) != (old.name, old.start):
            await transaction.post(Post(markdown(f"{bold(old.name)} {listing(news)}.")))
    return campaign


def check_can_concede(campaign: Campaign, person: Person, seat: int) -> None:
    check_own(campaign, person, seat)
    campaign.started()
    if seat not in campaign.own_seats(person):
        raise Refusal("A proxy cannot concede. A game master can give the seat to the computer.")


async def concede(
    referee: Referee, game_id: int, person: Person, seat: int, trigger: str
) -> Campaign:
    def decide(campaign: Campaign) -> Order:
        check_can_concede(campaign, person, seat)
        return Order(CLOCK, Resign(seat), byline=f"-# Conceded by {markdown(person.name)}")

    return (await referee.act(game_id, trigger, decide)).campaign
