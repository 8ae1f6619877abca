"""Making a game, choosing its options and starting it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.exc import IntegrityError

from bot.campaign import Campaign, Person
from bot.manage import board_choice, empires, founding, members, starting_positions
from bot.manage.board_choice import OwnBoard
from bot.messages import terms
from bot.messages.buttons import key
from bot.messages.dispatch import PROOF_DIGITS
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.referee.transaction import Entropy, GameTransaction
from models import starting_sheets, store
from models.store import SeatRow
from rulesets.kernel.dice import commitment
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.autoplay import campaign_id
from rulesets.kernel.journal import journal
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, code, count, listing

MAX_ANNOUNCED = 20


async def create(
    referee: Referee,
    ruleset: AnyRuleset,
    guild_id: int,
    channel_id: int,
    master: Person,
    options: Mapping[str, Any],
    computers: int = 0,
    own: OwnBoard | None = None,
    name: str | None = None,
) -> Campaign:
    name = name and empires.checked_words(name, "A game's name")
    ruleset.options.settle(options)  # Refuses options that contradict each other.
    check_room(ruleset, computers)
    if own:
        board_choice.check_land(
            ruleset, own.name, own.territories, max(computers, ruleset.players[0])
        )
    seats: list[SeatRow] = []
    for _ in range(computers):
        seats.append(empires.computer_seat(seats))

    def columns(entropy: Entropy) -> dict[str, Any]:
        campaign = campaign_id(entropy("campaign"))
        return {
            "campaign": campaign,
            "channel_id": channel_id,
            "occupies": channel_id,
            "master_id": master.id,
            "name": name or None,
            "ruleset": ruleset.id,
            "options": dict(options),
            "board": own and journal.digest(own.atlas),
            "hidden_seed": entropy("hidden"),
            "rules": ruleset.revision,
            "head": journal.first_head(campaign),
        }

    try:
        async with referee.create(guild_id, [own.atlas] if own else [], columns) as transaction:
            made, seed = transaction.campaign, transaction.entropy("period 0")
            await store.add_period(transaction.db, made.id, 0, seed)
            await transaction.reseat(seats)
            await transaction.post(_invitation(made, master, seed, own))
    except IntegrityError:
        raise Refusal(
            f"This channel already has a game. Use another channel or a thread, or finish this "
            f"one with {code('/gm end')}."
        ) from None
    return made


def check_room(ruleset: AnyRuleset, players: int) -> None:
    if players > ruleset.players[-1]:
        raise Refusal(f"{ruleset.title} has room for {ruleset.players[-1]} players at most.")


@asynccontextmanager
async def before_start(
    referee: Referee, game_id: int, master: Person
) -> AsyncIterator[GameTransaction]:
    async with referee.transaction(game_id) as transaction:
        check_unstarted(transaction.campaign, master)
        yield transaction


async def set_options(
    referee: Referee, game_id: int, master: Person, values: Mapping[str, Any]
) -> Campaign:
    async with before_start(referee, game_id, master) as transaction:
        campaign = transaction.campaign
        before, options = campaign.options.every_value(), campaign.row.options | dict(values)
        campaign.ruleset.options.settle(options)
        await store.change_game(transaction.db, campaign.row, options=options)
        fields = campaign.ruleset.options.fields()
        after = campaign.options.every_value()
        # Some options bring other defaults with them, and those are news too.
        changed = dict.fromkeys([*values, *(name for name in after if after[name] != before[name])])
        changes = listing(
            (
                f"{code(name)} to {bold(reading.spell(fields[name], after[name]))}"
                for name in changed
            ),
            most=MAX_ANNOUNCED,
        )
        await transaction.post(
            Post(markdown(f"{master.name} set {changes}.")), terms.correction(campaign)
        )
    return campaign


async def rename(referee: Referee, game_id: int, master: Person, name: str) -> Campaign:
    """At any time, since a name is no part of the rules."""
    name = empires.checked_words(name, "A game's name")
    async with referee.transaction(game_id) as transaction:
        transaction.campaign.require_master(master)
        await store.change_game(transaction.db, transaction.campaign.row, name=name)
        await transaction.post(
            Post(markdown(f"{master.name} named this game {bold(name)}.")),
            Post(terms.heading(transaction.campaign), corrects=True),
        )
    return transaction.campaign


async def set_map(referee: Referee, game_id: int, master: Person, own: OwnBoard | None) -> str:
    """None goes back to the game's usual map."""
    async with before_start(referee, game_id, master) as transaction:
        campaign = transaction.campaign
        if own:
            seats = max(len(campaign.seats), campaign.ruleset.players[0])
            board_choice.check_land(campaign.ruleset, own.name, own.territories, seats)
        await board_choice.keep(transaction, own.atlas if own else None)
        news = str(own or "The map is the game's usual one.")
        await transaction.post(Post(markdown(f"{master.name} chose a map. {news}")))
        await transaction.post(Post(markdown(news), corrects=True))
    return news


async def start(referee: Referee, game_id: int, master: Person, trigger: str) -> Campaign:
    while True:
        seen = await referee.games.get(game_id)
        check_unstarted(seen, master)
        seats = starting_seats(seen)
        draft = await starting_positions.draft_of(referee, game_id)
        atlas, position = await starting_positions.opening(referee.games, seen, seats, draft)
        async with before_start(referee, game_id, master) as transaction:
            campaign = transaction.campaign
            # The board is made without the lock, so somebody may have joined meanwhile.
            same_sheet = await starting_positions.stored(transaction) == draft
            if same_sheet and _line_up(campaign) == _line_up(seen):
                opening = await transaction.set_up(trigger, atlas, seats, position)
                await transaction.reseat(seats)
                await members.appoint_unopposed(transaction)
                await transaction.begin(opening)
                await starting_positions.retire(transaction, master, draft)
                return campaign


async def call_off(referee: Referee, game_id: int, master: Person) -> None:
    async with before_start(referee, game_id, master) as transaction:
        await store.change_game(transaction.db, transaction.campaign.row, occupies=None)
        await starting_sheets.drop(transaction.db, game_id)
        await transaction.post(Post(markdown(f"{master.name} called the game off.")))


def check_unstarted(campaign: Campaign, master: Person) -> None:
    campaign.require_master(master)
    campaign.require_unfinished()
    if campaign.game:
        raise Refusal(
            f"The game has already started, so its setup is fixed. Try {code('/status')}."
        )


def _line_up(campaign: Campaign) -> object:
    return campaign.seats, campaign.row.options, campaign.row.board


def starting_seats(campaign: Campaign) -> list[SeatRow]:
    ruleset, players = campaign.ruleset, founding.with_listed_races(campaign, campaign.seats)
    if len(players) < ruleset.players[0]:
        raise Refusal(
            f"{ruleset.title} needs at least {count(ruleset.players[0], 'player')} and has "
            f"{len(players)}. Others can {code('/join')}, or add one with {code('/game computer')}."
        )
    seats: list[SeatRow] = []
    for player in players:
        seats.append(player)
        for _ in range(1, ruleset.seats_each(campaign.options)):
            seats.append(empires.twin_of(player, [*players, *seats]))
    return seats


def _invitation(campaign: Campaign, master: Person, seed: bytes, own: OwnBoard | None) -> Post:
    ruleset = campaign.ruleset
    wishes = "name and colour" if ruleset.seat_colours else "name"
    lines = [
        terms.heading(campaign),
        markdown(f"{ruleset.pitch} {bold(master.name)} is the game master."),
        terms.room_and_pace(campaign),
        *([markdown(str(own))] if own else []),
        f"Press **Join**, or use `/join` to pick your empire's {wishes}.",
        f"-# Dice commitment {commitment(seed)[:PROOF_DIGITS]}",
    ]
    keys = (
        key("Join", "join", campaign.id, style="success"),
        key("How to play", "guide", campaign.id),
        key("Start", "start", campaign.id),
    )
    return Post("\n".join(lines), keys=keys)
