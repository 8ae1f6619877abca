"""What a game master may do to a game in play, and when another player must agree."""

from bot.campaign import Campaign, Person
from bot.messages.buttons import key
from bot.messages.markup import markdown
from bot.messages.posts import Post, mark_of
from bot.referee.referee import Order, Referee, Ruling
from bot.scheduling.scheduler import move_computer
from models import store
from rulesets.kernel.engine.controls import Force, Unseal
from rulesets.kernel.forms import MASTER, Action
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import bold, empire, listing


def byline(master: Person) -> str:
    return "-# " + markdown(f"Game master: {master.name}")


def plays(campaign: Campaign, master: Person) -> bool:
    """Also while the computer stands in, or leaving for a minute would do instead of consent."""
    return any(seat.user_id == master.id for seat in campaign.seats)


def master_order(campaign: Campaign, master: Person, action: Action) -> Order:
    campaign.require_master(master)
    return Order(MASTER, action, _held(campaign, master.id), byline(master))


def agreed_order(campaign: Campaign, player: Person, master_id: int, action: Action) -> Order:
    """What a game master who plays has asked for, once another player agrees."""
    if player.id == master_id:
        raise Refusal("You asked for this, so another player must agree to it.")
    campaign.seat_of(player)
    if set(campaign.seats_of(player)).isdisjoint(campaign.started().people()):
        raise Refusal("Only a player who is still in the game can agree.")
    held = _held(campaign, master_id)
    asker = f"Game master: {campaign.seats[held[0] - 1].player}. " if held else ""
    return Order(MASTER, action, held, "-# " + markdown(f"{asker}Agreed by {player.name}."))


def _held(campaign: Campaign, user_id: int) -> tuple[int, ...]:
    return tuple(seat.number for seat in campaign.seats if seat.user_id == user_id)


async def use(
    referee: Referee, game_id: int, master: Person, action: Action, trigger: str
) -> Ruling:
    return await referee.act(game_id, trigger, lambda game: master_order(game, master, action))


async def unseal(referee: Referee, game_id: int, master: Person, trigger: str) -> Campaign:
    """Retire the seeds that a full export gives away, so that it foretells nothing."""
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        order = master_order(campaign, master, Unseal())
        seed = transaction.entropy(f"computers {campaign.row.revision}")
        await store.change_game(transaction.db, campaign.row, computer_seed=seed)
        await transaction.play(
            MASTER, order.action, trigger, holds=order.holds, byline=order.byline
        )
    return campaign


def wait_named(campaign: Campaign, mark: str | None) -> Deadline:
    """The next deadline. A button's `mark` must still be that one's."""
    wait = campaign.started().next_deadline()
    if wait is None:
        raise Refusal(GAME_OVER)
    if mark is not None and mark != mark_of(campaign, wait):
        raise Refusal("That deadline has already passed, so nothing was closed.")
    return wait


def others_awaited(campaign: Campaign, wait: Deadline, user_id: int) -> list[int]:
    return [seat for seat in wait.waiting if campaign.user_at(seat) not in (None, user_id)]


async def close(
    referee: Referee, game_id: int, master: Person, trigger: str, mark: str | None = None
) -> Ruling | None:
    """None if another player must agree first, and has been asked."""
    seen = await referee.games.get(game_id)
    seen.require_master(master)
    wait = wait_named(seen, mark)
    # Named from here on, so that two game masters at once close one day and not two.
    mark = mark_of(seen, wait)
    if plays(seen, master) and (others := others_awaited(seen, wait, master.id)):
        async with referee.transaction(game_id) as transaction:
            await transaction.post(_request(seen, master, mark, others))
        return None
    await _hurry_computers(referee, game_id, wait.key)

    def decide(campaign: Campaign) -> Order:
        return master_order(campaign, master, Force(wait_named(campaign, mark).key))

    return await referee.act(game_id, trigger, decide)


async def consent(
    referee: Referee, game_id: int, player: Person, mark: str, master_id: int, trigger: str
) -> Ruling:
    def decide(campaign: Campaign) -> Order:
        return agreed_order(campaign, player, master_id, Force(wait_named(campaign, mark).key))

    seen = await referee.games.get(game_id)
    decide(seen)  # A press that will be refused must not move the computers.
    await _hurry_computers(referee, game_id, wait_named(seen, mark).key)
    return await referee.act(game_id, trigger, decide)


async def _hurry_computers(referee: Referee, game_id: int, wait_key: str) -> None:
    """Computers are never caught out by an early close of the day."""
    while True:
        campaign = await referee.games.get(game_id)
        game = campaign.started()
        wait = game.next_deadline()
        if wait is None or wait.key != wait_key or wait.after is not None:
            return
        if not (slow := game.ledger.computers.intersection(wait.waiting)):
            return
        await move_computer(referee, game_id, game, campaign.row.revision, min(slow))


def _request(campaign: Campaign, master: Person, mark: str, others: list[int]) -> Post:
    text = (
        f"{bold(master.name)}, who is game master and also plays, asks to close now. One other "
        f"player must agree. Not done yet: {listing(map(empire, others))}."
    )
    agree = key("Agree to close", "consent", campaign.id, mark, master.id, style="danger")
    return Post(markdown(text, campaign.roster), keys=(agree,))
