"""Making a game, choosing its options and starting it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import empires, grounds, terms
from bot.buttons import key
from bot.campaign import Campaign, Person
from bot.grounds import OwnBoard
from bot.markup import markdown
from bot.posts import Post
from bot.referee import Referee
from bot.sitting import Sitting
from models import boards as stored_boards
from models import store
from models.database import take_turns
from models.store import SeatRow
from rulesets.kernel import journal, reading
from rulesets.kernel.autoplay import campaign_id
from rulesets.kernel.dice import commitment
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, code, count


async def create(
    referee: Referee,
    ruleset: AnyRuleset,
    guild_id: int,
    channel_id: int,
    master: Person,
    options: Mapping[str, Any],
    computers: int = 0,
    own: OwnBoard | None = None,
) -> Campaign:
    ruleset.options.settle(options)  # Refuses options that contradict each other.
    check_room(ruleset, computers)
    if own:
        grounds.check_land(ruleset, own.name, own.territories, max(computers, ruleset.players[0]))
    seats: list[SeatRow] = []
    for _ in range(computers):
        seats.append(empires.computer_seat(seats))
    campaign, seed = campaign_id(referee.entropy("campaign")), referee.entropy("period 0")
    try:
        async with referee.database.write() as db:
            await check_server_room(referee, db, guild_id)
            game_id = await store.add_game(
                db,
                campaign=campaign,
                guild_id=guild_id,
                channel_id=channel_id,
                occupies=channel_id,
                master_id=master.id,
                ruleset=ruleset.id,
                options=dict(options),
                board=own and await stored_boards.keep(db, own.atlas),
                hidden_seed=referee.entropy("hidden"),
                rules=ruleset.revision,
                head=journal.first_head(campaign),
                created_at=referee.clock(),
            )
            await store.add_period(db, game_id, 0, seed)
            made = await referee.assemble(db, await store.game(db, game_id))
            sitting = Sitting(db, made, referee.clock(), referee.entropy)
            await sitting.reseat(seats)
            await sitting.post(_invitation(made, master, seed, own))
    except IntegrityError:
        raise Refusal(
            f"This channel already has a game. Use another channel or a thread, or finish this "
            f"one with {code('/gm end')}."
        ) from None
    referee.on_post()
    return made


async def check_server_room(referee: Referee, db: AsyncConnection, guild_id: int) -> None:
    """In the transaction that adds a game."""
    await take_turns(db, guild_id)
    most = referee.games_per_server
    if most and len(await store.channels_in_play(db, guild_id)) >= most:
        raise Refusal(
            f"A server can have {count(most, 'game')} going at once, and this one is full. "
            f"{code('/game list')} shows them, and {code('/gm end')} ends one."
        )


def check_room(ruleset: AnyRuleset, players: int) -> None:
    if players > ruleset.players[-1]:
        raise Refusal(f"{ruleset.title} has room for {ruleset.players[-1]} players at most.")


@asynccontextmanager
async def before_start(referee: Referee, game_id: int, master: Person) -> AsyncIterator[Sitting]:
    async with referee.sit(game_id) as sitting:
        check_unstarted(sitting.campaign, master)
        yield sitting


async def set_options(
    referee: Referee, game_id: int, master: Person, values: Mapping[str, Any]
) -> Campaign:
    async with before_start(referee, game_id, master) as sitting:
        campaign = sitting.campaign
        options = campaign.row.options | dict(values)
        campaign.ruleset.options.settle(options)
        await store.change_game(sitting.db, campaign.row, options=options)
        fields = campaign.ruleset.options.fields()
        changes = ", ".join(
            f"{code(name)} to {bold(reading.spell(fields[name], getattr(campaign.options, name)))}"
            for name in values
        )
        await sitting.post(Post(markdown(f"{master.name} set {changes}.")))
    return campaign


async def set_map(referee: Referee, game_id: int, master: Person, own: OwnBoard | None) -> str:
    """None goes back to the game's usual map."""
    async with before_start(referee, game_id, master) as sitting:
        campaign, db = sitting.campaign, sitting.db
        if own:
            seats = max(len(campaign.seats), campaign.ruleset.players[0])
            grounds.check_land(campaign.ruleset, own.name, own.territories, seats)
        former, chosen = campaign.row.board, own and await stored_boards.keep(db, own.atlas)
        await store.change_game(db, campaign.row, board=chosen)
        if former:
            await stored_boards.drop_unused(db, former)
        news = str(own or "The map is the game's usual one.")
        await sitting.post(Post(markdown(f"{master.name} chose a map. {news}")))
    return news


async def start(referee: Referee, game_id: int, master: Person, trigger: str) -> Campaign:
    while True:
        seen = await referee.get(game_id)
        check_unstarted(seen, master)
        seats = _starting_seats(seen)
        atlas = await grounds.atlas_for(referee, seen, len(seats))
        async with before_start(referee, game_id, master) as sitting:
            campaign = sitting.campaign
            # The board is made without the lock, so somebody may have joined meanwhile.
            if _line_up(campaign) == _line_up(seen):
                await sitting.reseat(seats)
                await sitting.begin(trigger, atlas)
                return campaign


async def call_off(referee: Referee, game_id: int, master: Person) -> None:
    async with before_start(referee, game_id, master) as sitting:
        await store.change_game(sitting.db, sitting.campaign.row, occupies=None)
        await sitting.post(Post(markdown(f"{master.name} called the game off.")))


def check_unstarted(campaign: Campaign, master: Person) -> None:
    campaign.require_master(master)
    if campaign.over:
        raise Refusal(GAME_OVER)
    if campaign.game:
        raise Refusal(
            f"The game has already started, so its setup is fixed. Try {code('/status')}."
        )


def _line_up(campaign: Campaign) -> object:
    return campaign.seats, campaign.row.options, campaign.row.board


def _starting_seats(campaign: Campaign) -> list[SeatRow]:
    ruleset, players = campaign.ruleset, campaign.seats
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
    room = f"For {ruleset.players[0]} to {ruleset.players[-1]} players"
    if campaign.seats:
        room += f", with {count(len(campaign.seats), 'computer')} seated"
    wishes = "name and colour" if ruleset.seat_colours else "name"
    lines = [
        f"## {ruleset.title}",
        markdown(f"{ruleset.pitch} {bold(master.name)} is the game master."),
        markdown(f"{room}. {terms.timetable(campaign.options)}"),
        *([markdown(str(own))] if own else []),
        f"Press **Join**, or use `/join` to pick your empire's {wishes}.",
        f"-# Dice commitment {commitment(seed)}",
    ]
    keys = (
        key("Join", "join", campaign.id, style="success"),
        key("How to play", "guide", campaign.id),
        key("Start", "start", campaign.id),
    )
    return Post("\n".join(lines), keys=keys)
