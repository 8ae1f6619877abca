"""Taking and leaving seats, before a game starts and after."""

from collections.abc import Callable, Iterable

from bot.campaign import COMPUTER, UNCLAIMED, Campaign, Person
from bot.manage import board_choice, empires, founding, lobby, members, own_empire, powers
from bot.manage.empires import Wishes
from bot.messages import terms
from bot.messages.buttons import Key, key
from bot.messages.markup import markdown
from bot.messages.posts import Post, offer_key
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from maps.atlas import Atlas
from models import store
from models.store import SeatRow, Tenure
from rulesets.kernel.context import LEVELS, Level
from rulesets.kernel.engine.controls import Admit, Hand
from rulesets.kernel.engine.procedure import open_seats, seat_offer
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, code, count, empire

Newcomer = Callable[[Campaign], SeatRow]


class Full(Refusal):
    """No new seat can be made, though one may be on offer."""


class Yielded(Tenure):
    """A seat that a game master gave away. They get no other, even once the role is gone too."""

    yielded: bool


def has_yielded(campaign: Campaign, user_id: int) -> bool:
    them = (user_id, campaign.alias(user_id))
    return any(each["user"] in them and "yielded" in each for each in campaign.row.former_players)


def seats_on_offer(campaign: Campaign) -> list[int]:
    """Seats that their players have left, stayed away from, or not claimed since an import."""
    game = campaign.game
    if game is None or campaign.over:
        return []
    playing = {row.seat for row in game.summary().standings if not row.out}
    once_held = (s for s in campaign.seats if not s.is_computer)
    left = {s.number for s in once_held if _is_vacant(campaign, s)}
    return sorted(playing & left | set(open_seats(game)))


def offer_keys(campaign: Campaign) -> list[Key]:
    return [offer_key(campaign, seat_offer(seat)) for seat in seats_on_offer(campaign)]


def _is_vacant(campaign: Campaign, seat: SeatRow) -> bool:
    return campaign.by_computer(seat.number) or not (seat.user_id or seat.off_discord)


def kept_together(campaign: Campaign, seat: int) -> list[SeatRow]:
    """A seat and the others of the same player, which are made at the start."""
    each = campaign.ruleset.seats_each(campaign.options) if campaign.game else 1
    first = (seat - 1) // each * each
    return campaign.seats[first : first + each]


async def join(
    referee: Referee, game_id: int, person: Person, wishes: Wishes, trigger: str
) -> Campaign:
    wishes = await founding.checked(referee.games, await referee.games.get(game_id), wishes)
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        campaign.require_unfinished()
        own = _own_seat(campaign, person)
        if own:
            restyling = wishes != Wishes()
            if campaign.game and not (restyling and campaign.own_seats(person)):
                await hand_to(transaction, person, own.number, trigger)
            elif not restyling:
                raise Refusal(
                    f"You have already joined, as {bold(own.name)}. {code('/join')} with a name, "
                    "colour or race changes them."
                )
            return await own_empire.restyle(transaction, person, own.number, wishes)
        if any(campaign.seats[seat - 1].player == UNCLAIMED for seat in seats_on_offer(campaign)):
            raise Full("This game has seats that wait for their players.")

    def newcomer(campaign: Campaign) -> SeatRow:
        _check_unseated(campaign, person)
        standing = set(campaign.ever_held_by(person.id)) - _fallen(campaign)
        if standing and has_yielded(campaign, person.id):
            raise Refusal("You gave your seat away as game master, so you cannot start afresh.")
        members.check_no_proxy(campaign, person, "You have")
        return empires.seat_for(person, wishes, campaign.seats)

    return await add(referee, game_id, [newcomer], trigger)


async def add_computers(
    referee: Referee,
    game_id: int,
    master: Person,
    number: int,
    trigger: str,
    level: Level = "normal",
) -> Campaign:
    def newcomer(campaign: Campaign) -> SeatRow:
        campaign.require_master(master)
        return empires.computer_seat(campaign.seats, level)

    newcomers: list[Newcomer] = [newcomer] * number
    seen = await referee.games.get(game_id)
    check_room(seen, newcomers)
    whom = count(number, "computer" if level == "normal" else f"{level} computer")
    await require_consent(referee, seen, master, whom, "bots", number, LEVELS.index(level))
    return await add(referee, game_id, newcomers, trigger, powers.byline(master))


async def require_consent(
    referee: Referee, seen: Campaign, master: Person, whom: str, kind: str, *details: str | int
) -> None:
    """A new empire is prey to one player and a threat to another. `newcomers` takes the press."""
    if seen.game and powers.has_rivals(seen, master):
        text = (
            f"{bold(master.name)}, who is game master and also plays, asks to seat {whom}. One "
            "other player must agree."
        )
        asked = (seen.game.ledger.period, len(seen.seats), master.id, *details)
        agree = key("Agree", kind, seen.id, *asked, style="danger")
        async with referee.transaction(seen.id) as transaction:
            await transaction.post(Post(markdown(text), keys=(agree,)))
        raise Refusal(powers.ASKED)


async def remove_computers(
    referee: Referee, game_id: int, master: Person, number: int, level: Level | None = None
) -> None:
    async with lobby.before_start(referee, game_id, master) as transaction:
        seats = transaction.campaign.seats
        computers = [seat for seat in seats if seat.is_computer and level in (None, seat.level)]
        if number > len(computers):
            kind = f"{level} computer" if level else "computer"
            raise Refusal(f"This game has only {count(len(computers), kind)}.")
        await _unseat(transaction, computers[-number:])


async def remove(referee: Referee, game_id: int, master: Person, name: str) -> None:
    """By the empire's name, since seats are numbered anew whenever somebody leaves."""
    async with lobby.before_start(referee, game_id, master) as transaction:
        seat = next((each for each in transaction.campaign.seats if each.name == name), None)
        if seat is None:
            raise Refusal(f"{bold(name)} is no longer in this game.")
        await _unseat(transaction, [seat], f"was removed by {master.name}")


async def take_over(
    referee: Referee, game_id: int, person: Person, seat: int, trigger: str
) -> Campaign:
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        if seat not in seats_on_offer(campaign):
            raise Refusal("That seat is no longer on offer.")
        await hand_to(transaction, person, seat, trigger)
    return campaign


async def leave(referee: Referee, game_id: int, person: Person, trigger: str) -> Campaign:
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        campaign.require_unfinished()
        seat = campaign.seat_of(person)
        if campaign.game is None:
            await _unseat(transaction, [campaign.seats[seat - 1]])
            return campaign
        if set(campaign.own_seats(person)).isdisjoint(campaign.game.people()):
            raise Refusal("Your empire is out of the game, so there is nothing to leave.")
        for held in campaign.own_seats(person):
            await transaction.play(CLOCK, Hand(held, computer=True), f"{trigger}:{held}")
    return campaign


async def add(
    referee: Referee, game_id: int, newcomers: list[Newcomer], trigger: str, byline: str = ""
) -> Campaign:
    while True:
        seen = await referee.games.get(game_id)
        check_room(seen, newcomers)
        sizes = range(len(seen.seats) + 1, len(seen.seats) + len(newcomers) + 1)
        grown = [await _grown_board(referee, seen, size) for size in sizes]
        async with referee.transaction(game_id) as transaction:
            campaign = transaction.campaign
            # Boards are made without the lock, so the game may have moved on meanwhile.
            if campaign.game and (seen.game is None or len(campaign.seats) != len(seen.seats)):
                continue
            check_room(campaign, newcomers)
            for newcomer, atlas in zip(newcomers, grown, strict=True):
                arrival = newcomer(campaign)
                if campaign.game:
                    arrival = founding.with_listed_race(campaign, arrival, campaign.seats)
                again = bool(arrival.user_id and campaign.ever_held_by(arrival.user_id))
                await _part_with_fallen(transaction, arrival)
                await transaction.reseat([*campaign.seats, arrival])
                seat = campaign.seats[-1]
                if campaign.game:
                    admit = Admit(seat.is_computer, transaction.founding(seat, again=again))
                    await transaction.play(
                        CLOCK, admit, f"{trigger}:{seat.number}", byline=byline, atlas=atlas
                    )
                else:
                    where = f", to start in {seat.start}" * bool(seat.start)
                    await transaction.post(_lobby_news(campaign, f"{_named(seat)} joined{where}."))
                if seat.user_id:
                    await members.ask_again(transaction, Person(seat.user_id, seat.player))
            if campaign.seats[-1].is_computer:
                await transaction.post(terms.correction(campaign))
            return campaign


async def _grown_board(referee: Referee, campaign: Campaign, seats: int) -> Atlas | None:
    plan, options = campaign.ruleset.plan, campaign.options
    if campaign.game is None or plan(options, seats) == plan(options, seats - 1):
        return None
    if campaign.ruleset.fixed_board or await board_choice.own_atlas(referee.games, campaign):
        return None
    atlas = await board_choice.atlas_for(referee.games, campaign, seats)
    # A game that began from a sheet may be on a board that was made for more.
    return atlas if len(atlas.board.places) > len(campaign.game.table.board.places) else None


async def hand_to(
    transaction: GameTransaction, person: Person, number: int, trigger: str, byline: str = ""
) -> None:
    """Seat a person, by their own wish unless `byline` names a game master."""
    campaign, who = transaction.campaign, f"{bold(person.name)} has" if byline else "You have"
    taken = kept_together(campaign, number)
    held = campaign.ever_held_by(person.id)
    elsewhere = any(campaign.is_kept_for(s, person.id) for s in campaign.seats if s not in taken)
    empowered = campaign.is_master(person) or has_yielded(campaign, person.id)
    if elsewhere or (empowered and held and number not in held):
        raise Refusal(f"{who} had another seat in this game, and seen its secrets.")
    members.check_no_proxy(campaign, person, who, but=(seat.number for seat in taken))
    if campaign.own_seats(person):
        raise Refusal(f"{who} {empire(number)} already. {code('/status')} opens its panel.")
    await remember(transaction, (seat for seat in taken if person.id not in seat.team))
    for seat in taken:
        if person.id not in seat.team:
            seat.user_id, seat.reminders, seat.members = person.id, "ping", []
        if seat.user_id == person.id:
            seat.player = clean(person.name)
    await transaction.reseat(campaign.seats)
    for seat in taken:
        await transaction.play(
            CLOCK,
            Hand(seat.number, computer=False, returning=seat.number in held),
            f"{trigger}:{seat.number}",
            byline="\n".join(filter(None, [markdown(f"Welcome, {bold(person.name)}."), byline])),
        )


async def remember(
    transaction: GameTransaction,
    seats: Iterable[SeatRow],
    *,
    ousted: bool = False,
    only: int | None = None,
) -> None:
    """Keep who plays these seats, or `only` one of a team, before they pass to another."""
    row = transaction.campaign.row
    tenures = (
        Tenure(user=user, seat=s.number, ousted=ousted)
        for s in seats
        for user in s.team
        if only in (None, user)
    )
    if new := [tenure for tenure in tenures if tenure not in row.former_players]:
        await store.change_game(transaction.db, row, former_players=[*row.former_players, *new])


async def _unseat(transaction: GameTransaction, leaving: list[SeatRow], how: str = "left") -> None:
    await transaction.reseat([seat for seat in transaction.campaign.seats if seat not in leaving])
    for seat in leaving:
        await transaction.post(_lobby_news(transaction.campaign, f"{_named(seat)} {how}."))
    if any(seat.is_computer for seat in leaving):
        await transaction.post(terms.correction(transaction.campaign))


def _fallen(campaign: Campaign) -> set[int]:
    """The seats that are out of a game in which their players could begin again."""
    game = campaign.game
    if game is None or not game.ruleset.joinable(game.view(None)):
        return set()
    return campaign.seats_out().difference(game.ledger.conceded)


def is_playing(campaign: Campaign, person: Person) -> bool:
    """Whether they give the orders of a seat that they could not trade for a new start."""
    return bool(set(campaign.seats_of(person)) - _fallen(campaign))


def _own_seat(campaign: Campaign, person: Person) -> SeatRow | None:
    fallen = _fallen(campaign)
    own = (seat for seat in campaign.seats if campaign.is_kept_for(seat, person.id))
    return next((seat for seat in own if seat.number not in fallen), None)


async def _part_with_fallen(transaction: GameTransaction, arrival: SeatRow) -> None:
    """Whoever begins again no longer holds the seat that they lost."""
    lost = [seat for seat in transaction.campaign.seats if arrival.user_id in seat.team]
    await remember(transaction, lost)
    for seat in lost:
        seat.user_id, seat.player, seat.members = None, COMPUTER, []


def _check_unseated(campaign: Campaign, person: Person) -> None:
    if _own_seat(campaign, person):
        raise Refusal("You have already joined.")


def check_room(campaign: Campaign, newcomers: list[Newcomer]) -> None:
    campaign.require_unfinished()
    game, ruleset = campaign.game, campaign.ruleset
    if game and not ruleset.joinable(game.view(None)):
        raise Full("This game is under way and takes no new empires.")
    newcomers[0](campaign)
    lobby.check_room(ruleset, len(campaign.seats) - len(_fallen(campaign)) + len(newcomers))


def _named(seat: SeatRow) -> str:
    return bold(seat.name) + (f" ({seat.player})" if seat.player != seat.name else "")


def _lobby_news(campaign: Campaign, text: str) -> Post:
    return Post(markdown(f"{text} That makes {count(len(campaign.seats), 'player')}."))
