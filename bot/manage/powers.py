"""What a game master may do to a game in play, and when another player must agree."""

import msgspec

from bot.campaign import Campaign, Person
from bot.messages.buttons import key
from bot.messages.markup import markdown
from bot.messages.posts import Post, mark_of
from bot.messages.power_lines import SIGNATURE
from bot.referee.referee import Order, Referee, Ruling
from models import store
from rulesets.kernel.engine.controls import BY_CONSENT, Force, Request, Unseal
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.moves import check_fields
from rulesets.kernel.engine.procedure import requested
from rulesets.kernel.forms import MASTER, Action
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import bold, empire, listing

ASKED = "You play in this game too, so another player must agree. They have been asked."
_OWN_REQUEST = "This was asked for from your seat, so another player must agree to it."


def byline(master: Person) -> str:
    return f"{SIGNATURE}: {markdown(master.name)}"


def plays(campaign: Campaign, master: Person) -> bool:
    """Whoever has held a seat does, or lending it out for a minute would do instead of consent."""
    return bool(campaign.ever_held_by(master.id))


def has_rivals(campaign: Campaign, master: Person) -> bool:
    return plays(campaign, master) and bool(campaign.rivals_of(campaign.ever_held_by(master.id)))


def master_order(campaign: Campaign, master: Person, action: Action) -> Order:
    """From one who plays, a power that could favour them becomes a request for consent."""
    campaign.require_master(master)
    own = type(action) in campaign.ruleset.actions and not action.impartial
    if (own or isinstance(action, BY_CONSENT)) and has_rivals(campaign, master):
        check_fields(campaign.started(), action)
        action = Request(msgspec.json.decode(msgspec.json.encode(action)))
    return Order(MASTER, action, campaign.ever_held_by(master.id), byline(master))


def seat_order(campaign: Campaign, person: Person, seat: int, action: Action) -> Order:
    """A proxy's order says so, and tells the rules in which seats the proxy has an interest."""
    if seat not in campaign.proxied_by(person.id):
        return Order(seat, action)
    signed = f"Entered for {campaign.seats[seat - 1].player} by their proxy, {person.name}"
    return Order(seat, action, (*campaign.ever_held_by(person.id), seat), f"-# {markdown(signed)}")


def agreed_order(
    campaign: Campaign, player: Person, held: tuple[int, ...], action: Action
) -> Order:
    """What a game master who has held these seats asked for, once a rival agrees."""
    if player.id not in campaign.rivals_of(held):
        if not set(held).isdisjoint(campaign.ever_held_by(player.id)):
            raise Refusal(_OWN_REQUEST)
        campaign.seat_of(player)
        if not campaign.own_seats(player):
            raise Refusal("A seat that is played by proxy cannot agree. Another player must.")
        raise Refusal("Only a player who is still in the game can agree.")
    asker = markdown(listing(map(empire, held)), campaign.roster)
    return Order(MASTER, action, held, f"{SIGNATURE}: {asker}. Agreed by {markdown(player.name)}.")


async def grant(referee: Referee, seen: Campaign, player: Person, seq: int, mark: str) -> Ruling:
    """Carry out the request that is this entry of the journal. A second press repeats nothing."""
    requests = await referee.games.entries_after(seen, seq - 1, "request")
    asked = next((entry for entry in requests if entry.seq == seq), None)

    def decide(campaign: Campaign) -> Order:
        period = campaign.started().ledger.period
        if not asked or asked.period != period or fingerprint(asked.action["action"]) != mark:
            raise Refusal("The game has moved on since that was asked for, so nothing was changed.")
        if {*asked.holds} <= {*campaign.ever_held_by(player.id)}:  # They may have a new seat too.
            raise Refusal(_OWN_REQUEST)
        action = requested(campaign.ruleset, Request(asked.action["action"]))
        return agreed_order(campaign, player, asked.holds, action)

    return await referee.act(seen.id, f"agreed:{seq}", decide)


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
        await transaction.play(
            MASTER, order.action, trigger, holds=order.holds, byline=order.byline
        )
        # Last, since a transaction that has written cannot make way for other games.
        await store.change_game(transaction.db, campaign.row, computer_seed=seed)
    return campaign


def wait_named(campaign: Campaign, mark: str | None) -> Deadline:
    """The next deadline. A button's `mark` must still be that one's."""
    wait = campaign.started().next_deadline()
    if wait is None:
        raise Refusal(GAME_OVER)
    if mark is not None and mark != mark_of(campaign, wait):
        raise Refusal("That deadline has already passed, so nothing was closed.")
    return wait


def _others_awaited(campaign: Campaign, wait: Deadline, user_id: int) -> list[int]:
    awaited = dict.fromkeys(wait.waiting + wait.asked)
    others = (seat for seat in awaited if user_id not in campaign.team_at(seat))
    return [seat for seat in others if campaign.users_at(seat) or campaign.proxy_note(seat)]


def _needs_consent(campaign: Campaign, wait: Deadline, master: Person) -> bool:
    """Time running out can settle a dispute or a forfeit although nobody is awaited."""
    day = wait.after is None
    own_turn = campaign.options.in_turns and {*wait.waiting} <= {*campaign.ever_held_by(master.id)}
    harmless = (day or own_turn) and not _others_awaited(campaign, wait, master.id)
    return not harmless and has_rivals(campaign, master)


async def close(
    referee: Referee, game_id: int, master: Person, trigger: str, mark: str | None = None
) -> Ruling | None:
    """None if another player must agree first, and has been asked."""
    seen = await referee.games.get(game_id)
    seen.require_master(master)
    wait = wait_named(seen, mark)
    # Named from here on, so that two game masters at once close one day and not two.
    mark = mark_of(seen, wait)
    if _needs_consent(seen, wait, master):
        async with referee.transaction(game_id) as transaction:
            await transaction.post(_request(seen, master, mark, wait))
        return None
    await _hurry_computers(referee, game_id, wait.key)

    def decide(campaign: Campaign) -> Order:
        still = wait_named(campaign, mark)
        if _needs_consent(campaign, still, master):
            raise Refusal("Somebody has just been given something to answer, so try again.")
        return master_order(campaign, master, Force(still.key))

    return await referee.act(game_id, trigger, decide)


async def consent(
    referee: Referee, game_id: int, player: Person, mark: str, master_id: int, trigger: str
) -> Ruling:
    def decide(campaign: Campaign) -> Order:
        held = campaign.ever_held_by(master_id)
        force = Force(wait_named(campaign, mark).key, campaign.ever_held_by(player.id))
        return agreed_order(campaign, player, held, force)

    seen = await referee.games.get(game_id)
    decide(seen)  # A press that will be refused must not move the computers.
    await _hurry_computers(referee, game_id, wait_named(seen, mark).key)
    return await referee.act(game_id, trigger, decide)


async def _hurry_computers(referee: Referee, game_id: int, wait_key: str) -> None:
    """Computers are never caught out by an early close of the day."""

    def slowest(game: Game) -> int | None:
        wait = game.next_deadline()
        if wait is None or wait.key != wait_key or wait.after is not None:
            return None
        return min(game.ledger.computers.intersection(wait.waiting), default=None)

    while slowest((await referee.games.get(game_id)).started()):
        async with referee.transaction(game_id) as transaction:
            await transaction.move_computers(slowest)


def _request(campaign: Campaign, master: Person, mark: str, wait: Deadline) -> Post:
    others = listing(map(empire, _others_awaited(campaign, wait, master.id)))
    text = (
        f"{bold(master.name)}, who is game master and also plays, asks to close now. One other "
        f"player must agree. "
        + (f"Not done yet: {others}." if others else f"{wait.label} at once if they do.")
    )
    agree = key("Agree to close", "consent", campaign.id, mark, master.id, style="danger")
    return Post(markdown(text, campaign.roster), keys=(agree,))
