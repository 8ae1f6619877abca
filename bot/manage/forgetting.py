"""Taking a person out of a server's games, at their own wish."""

from msgspec import Struct

from bot.campaign import FORGOTTEN, Campaign, Person
from bot.manage import empires, members, seating
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.messages.redaction import Redaction
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models import library, outbox, power_uses, records, rule_sets, starting_sheets, store
from models.database import Database
from models.store import SeatRow, Tenure
from rulesets.kernel.engine.controls import Hand
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.text import bold, code, listing

MAX_POSTS = 10_000


class Forgotten(Struct):
    """How many games had known them."""

    finished: int = 0
    running: int = 0


async def running_games(database: Database, guild_id: int, person: Person) -> int:
    async with database.read() as db:
        return len(await records.games_with(db, guild_id, person.id, (), over=False))


async def forget(
    referee: Referee, database: Database, guild_id: int, person: Person, *, running_too: bool
) -> Forgotten:
    async with database.read() as db:
        found = await records.games_with(db, guild_id, person.id, _namesakes(person), over=True)
        if running_too:
            # Not by name: anybody could take a rival's as a nickname, and so rename their empire.
            found += await records.games_with(db, guild_id, person.id, (), over=False)
    known = Forgotten()
    for game_id in found:
        async with referee.transaction(game_id) as transaction:
            over = transaction.campaign.over
            if await _forget(transaction, person):
                known.finished += over
                known.running += not over
    async with database.write() as db:
        await library.forget(db, guild_id, person.id)
        await rule_sets.forget(db, guild_id, person.id)
    await database.scrub()
    return known


def _namesakes(person: Person) -> tuple[str, str]:
    """What their first and second empires are called, unless they chose otherwise."""
    return person.name, f"{person.name} 2"


def _empires_of(campaign: Campaign, person: Person) -> list[SeatRow]:
    """An empire is named after its first player, and keeps that name when it changes hands."""
    held = campaign.ever_held_by(person.id)
    return [
        seat
        for seat in campaign.seats
        if seat.user_id == person.id
        or (
            seat.name in _namesakes(person)
            and seat.player != person.name
            and (campaign.over or seat.number in held)
        )
    ]


async def _forget(transaction: GameTransaction, person: Person) -> bool:
    campaign, row = transaction.campaign, transaction.campaign.row
    theirs, held = _empires_of(campaign, person), campaign.ever_held_by(person.id)
    names = {seat.names[person.id] for seat in campaign.seats if person.id in seat.names}
    if not (theirs or names or held or person.id in (row.master_id, *row.deputies)):
        return False
    alone = [seat.number for seat in campaign.seats if seat.team == [person.id]]
    news = ["Somebody has asked Margrave to forget them, and has left the game."]
    news += [
        f"{bold(campaign.seats[seat - 1].name)} needs another proxy."
        for seat in campaign.proxied_by(person.id)
    ]
    news += await _drop_sheet(transaction, {str(person.id), person.name, *names})
    news += await _drop_roles(transaction, person, held)
    renamed = _vacate(campaign, person, theirs)
    open_to_join = campaign.game is None and not campaign.over
    staying = [seat for seat in campaign.seats if not (open_to_join and seat.number in alone)]
    await transaction.reseat(staying)
    others = [name for seat in staying for name in (seat.name, *seat.names.values())]
    await _redact(transaction, Redaction(person.id, {person.name, *names}, renamed, others))
    if not campaign.over:
        if kept := [bold(seat.name) for seat in staying if seat.name in renamed.values()]:
            news.insert(1, f"What was theirs is now called {listing(kept)}.")
        await transaction.post(Post(markdown(" ".join(news))))
        await _hand_to_computer(transaction, alone)
    return True


async def _drop_sheet(transaction: GameTransaction, traces: set[str]) -> list[str]:
    sheet = await starting_sheets.of(transaction.db, transaction.campaign.id)
    if not sheet or not (transaction.campaign.over or any(trace in sheet for trace in traces)):
        return []
    await starting_sheets.drop(transaction.db, transaction.campaign.id)
    return ["The starting position named them, so a game master must give it again."]


async def _drop_roles(
    transaction: GameTransaction, person: Person, held: tuple[int, ...]
) -> list[str]:
    """A running game keeps their seats under an alias, or a game master could shed them so."""
    campaign, row = transaction.campaign, transaction.campaign.row
    alias = campaign.alias(person.id)
    former = [each for each in row.former_players if each["user"] not in (person.id, alias)]
    if campaign.game and not campaign.over:
        theirs = [Tenure(user=alias, seat=seat, ousted=False) for seat in held]
        yielded = seating.has_yielded(campaign, person.id)
        former += [seating.Yielded(**each, yielded=True) if yielded else each for each in theirs]
    master_id, deputies = row.master_id, [user for user in row.deputies if user != person.id]
    news = []
    if master_id == person.id:
        master_id = deputies.pop(0) if deputies else None
        if master_id is None:
            news = [f"It has no game master now. Anyone with Manage Server can use {code('/gm')}."]
    await store.change_game(
        transaction.db, row, master_id=master_id, deputies=deputies, former_players=former
    )
    return news


def _vacate(campaign: Campaign, person: Person, theirs: list[SeatRow]) -> dict[str, str]:
    """Answers with the new name of each of their empires."""
    renamed = {}
    for seat in campaign.seats:
        members.step_down(seat, person.id)
    for seat in theirs:
        others = [other for other in campaign.seats if other is not seat]
        blank = empires.seat_for(Person(0, f"Empire {seat.number}"), empires.Wishes(), others)
        renamed[seat.name] = blank.name
        seat.name, seat.tag, seat.race = blank.name, blank.tag, blank.race
        if seat.user_id == person.id:
            seat.user_id, seat.player, seat.reminders = None, FORGOTTEN, blank.reminders
            seat.members = []
    return renamed


async def _redact(transaction: GameTransaction, redaction: Redaction) -> None:
    """The other players still get every post, and hear of every use of a power."""
    db, game_id = transaction.db, transaction.campaign.id
    await power_uses.reword(db, game_id, redaction.text)
    for row in await outbox.queue_of(db, game_id, MAX_POSTS):
        if post := redaction.post(Post.load(row.body)):
            # Any but a held post may be on its way, and its nonce keeps it from coming twice.
            nonce = row.nonce if row.send_at else outbox.new_nonce()
            await outbox.change(db, row, body=post.dump(), nonce=nonce)
        else:
            await outbox.remove(db, row)


async def _hand_to_computer(transaction: GameTransaction, seats: list[int]) -> None:
    campaign = transaction.campaign
    for seat in seats:
        if campaign.game and not campaign.over and seat in campaign.game.people():
            trigger = f"forgotten:{campaign.row.revision}"
            await transaction.play(CLOCK, Hand(seat, computer=True), trigger)
