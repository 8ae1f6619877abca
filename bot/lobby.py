"""Making a game, choosing its options and starting it."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import empires
from bot.buttons import key
from bot.campaign import Campaign, Person
from bot.markup import markdown
from bot.posts import Post
from bot.referee import Referee
from bot.sitting import Sitting
from maps import boards
from maps.atlas import Atlas
from models import boards as stored_boards
from models import store
from models.database import take_turns
from models.store import SeatRow
from rulesets.kernel import journal, reading
from rulesets.kernel.autoplay import board_seed, campaign_id
from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.calendar import DAY, spell_period
from rulesets.kernel.dice import commitment
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, code, count


class OwnBoard(msgspec.Struct):
    """An imported map, fitted to one game."""

    name: str
    atlas: bytes
    territories: int
    notes: list[str]

    def __str__(self) -> str:
        size = count(self.territories, "territory", "territories")
        return " ".join([f"The map is {bold(self.name)}, with {size}.", *self.notes])


def read_options(ruleset: AnyRuleset, typed: Mapping[str, str]) -> dict[str, Any]:
    fields = [(ruleset.options.named(name), text) for name, text in typed.items()]
    for field, _ in fields:
        if field.ask.of == "file":
            upload = code(f"/{ruleset.id} {field.name}")
            raise Refusal(f"The option {field.name} is a file. Upload it with {upload}.")
    return {field.name: msgspec.to_builtins(reading.read(field, text)) for field, text in fields}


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
        check_land(ruleset, own.name, own.territories, max(computers, ruleset.players[0]))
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


def needs_of(ruleset: AnyRuleset) -> BoardNeeds:
    if ruleset.own_maps is None:
        raise Refusal(f"{ruleset.title} makes its own world, and cannot use an imported map.")
    return ruleset.own_maps


def check_land(ruleset: AnyRuleset, name: str, territories: int, seats: int) -> None:
    if territories < (needed := needs_of(ruleset).land_each * seats):
        raise Refusal(
            f"{ruleset.title} needs {needed} territories for {seats} empires, and {bold(name)} "
            f"has {territories}. Play with fewer, or on a larger map."
        )


def timetable(options: Any) -> str:
    """A game's pace, in words."""
    span = "24 hours" if options.period == DAY else spell_period(options.period)
    if options.in_turns:
        rounds = f" The game is {count(options.length, 'round')} long." if options.length else ""
        return f"Players take turns of up to {span}.{rounds}"
    pace = f"Each day lasts {span}"
    if options.period % DAY == 0 and options.close_at:
        pace += f" and closes at {options.close_at} {options.zone}"
    elif options.close_at:
        pace += f" (the closing time of {options.close_at} applies only to whole days)"
    return f"{pace}." + (f" The game is {options.length} days long." if options.length else "")


def option_lines(campaign: Campaign) -> list[str]:
    options = campaign.options
    return [
        f"{code(name)} {bold(reading.spell(field, getattr(options, name)))} · {field.ask.help}"
        for name, field in campaign.ruleset.options.fields().items()
    ]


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
            check_land(campaign.ruleset, own.name, own.territories, seats)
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
        atlas = await atlas_for(referee, seen, len(seats))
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


async def own_atlas(referee: Referee, campaign: Campaign) -> Atlas | None:
    """The imported map that a game is played on, or will be."""
    if campaign.row.board is None:
        return None
    async with referee.database.read() as db:
        stored = await stored_boards.atlas(db, campaign.row.board)
    atlas = await asyncio.to_thread(msgspec.json.Decoder(Atlas).decode, stored)
    return atlas if atlas.imported_as else None


async def atlas_for(referee: Referee, campaign: Campaign, seats: int) -> Atlas:
    plan = campaign.ruleset.plan(campaign.options, seats)
    if campaign.game is None and (own := await own_atlas(referee, campaign)):
        land = sum(place.kind == "land" for place in own.board.places.values())
        check_land(campaign.ruleset, own.imported_as, land, seats)
        return own
    return await asyncio.to_thread(boards.build, plan, board_seed(campaign.row.hidden_seed))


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
        markdown(f"{room}. {timetable(campaign.options)}"),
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
