"""Going on with a campaign from a file. Nothing in it is stored until all of it has replayed."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from sqlalchemy.exc import IntegrityError

from bot import slow_lane
from bot.campaign import COMPUTERS, UNCLAIMED, Campaign, Person
from bot.history import archive
from bot.history.volumes import Volumes
from bot.imports.verification import Verification
from bot.manage import empires, seating
from bot.manage.empires import Wishes
from bot.manage.powers import byline
from bot.messages import posts
from bot.messages.dispatch import ending, proof
from bot.messages.markup import markdown
from bot.messages.posts import MAX_BUTTONS, Post
from bot.referee.referee import Referee
from bot.referee.transaction import Entropy
from bot.slow_lane import Progress, unwatched
from maps.atlas import Atlas
from maps.drawing.palette import COLOURS
from maps.importers import limits
from maps.importers.pictures import artwork
from models import boards, records, store
from models.database import Database
from models.documents import packing, snapshots
from models.documents.snapshots import SnapshotRow
from models.store import SeatRow
from rulesets.kernel.engine.controls import Imported
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import MASTER
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Flaw
from rulesets.kernel.journal.journal import Entry, Face
from rulesets.kernel.journal.replay import MAX_SEATS
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import SEAT_MARK, bold, clean, code, count

UPLOAD_MEGABYTES = 25
UNPACKED_MEGABYTES = 64
REPLAY_SECONDS = 600
MAX_SPOOLED = 200 * 2**20
"""These four limits are for each file of an export."""
MOMENT = 0.1
"""Seconds."""
MAX_PLACES = 20_000
_replaying = threading.Lock()
"""One at a time, so that the slow lane is left with time for large games in play."""


@dataclass
class Checking:
    """An export on its way through the replay. What is to be stored waits in the spool."""

    check: Verification
    links: Iterator[Entry | Face]
    seconds: float = 0
    runs: list[Callable[[], bytes]] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    """Its journal, and the rows that have yet to fill a run."""
    undone: list[range] = field(default_factory=list)
    tells_of_strangers: bool = False


@dataclass(frozen=True)
class Checked:
    """An export that has passed."""

    check: Verification
    game: Game
    packed: bytes
    seats: list[SeatRow]
    name: str | None


async def take_in(
    referee: Referee,
    guild_id: int,
    channel_id: int,
    master: Person,
    volumes: Volumes,
    trigger: str,
    progress: Progress = unwatched,
) -> Campaign:
    if not _replaying.acquire(blocking=False):
        raise Refusal("Another import is being checked. Try again in a few minutes.")
    try:
        checking = await slow_lane.run(_begin, volumes)
        while await slow_lane.run(_replay_some, checking, volumes.parts):
            await progress(0.9 * checking.check.chain.length / volumes.entries)
        checked = await slow_lane.run(_conclude, checking)
    finally:
        _replaying.release()
    columns = partial(_columns, checked, channel_id, master)
    try:
        async with referee.staged(columns) as game_id:
            await _store_history(referee.database, game_id, checking, progress)
            async with referee.unveil(game_id, guild_id, columns) as transaction:
                campaign = transaction.campaign
                await transaction.reseat(checked.seats)
                await transaction.post(_arrival(campaign, master, checked))
                if not campaign.over:
                    await transaction.play(MASTER, Imported(), trigger, byline=byline(master))
                    await transaction.post(*_claims(campaign))
    except IntegrityError:
        raise Refusal("This channel already has a game. Use another channel or a thread.") from None
    return campaign


def check_scope(volumes: Volumes) -> None:
    if volumes.scope != "full":
        raise Refusal(
            "That file is the public record, which lacks the secret orders. A game master gets "
            f"the whole game with {code('/gm export')}."
        )


def _begin(volumes: Volumes) -> Checking:
    check_scope(volumes)
    if volumes.missing:
        raise Refusal(f"That export lacks {volumes.missing}.")
    parts = volumes.opened()
    check = Verification(next(parts), parts)
    for atlas in check.atlases.values():
        _check_map(atlas)
    return Checking(check, check.links())


def _replay_some(checking: Checking, files: int) -> bool:
    """For a moment, since large games in play wait their turn. False once there is no more."""
    check, began, rows = checking.check, time.thread_time(), checking.rows
    try:
        while (entry := next(checking.links, None)) is not None:
            assert isinstance(entry, Entry)
            rows.append(_row(checking, entry))
            if len(rows) == records.RUN or time.thread_time() - began > MOMENT:
                break
    except Flaw as flaw:
        raise Refusal(f"That file does not replay. {clean(str(flaw))}") from None
    if rows and (entry is None or len(rows) == records.RUN):
        checking.runs.append(check.spool.keep(msgspec.msgpack.encode(rows)))
        rows.clear()
    checking.seconds += time.thread_time() - began
    if checking.seconds > files * REPLAY_SECONDS or check.spool.size > files * MAX_SPOOLED:
        raise Refusal("That campaign is too long to replay here.")
    return entry is not None


def _row(checking: Checking, entry: Entry) -> dict[str, Any]:
    if not 0 <= entry.day < 2**31:
        raise Flaw(entry.seq, "there is no such day")
    seats = len(checking.check.archive.seats)
    marks = (mark[1] for e in entry.events for mark in SEAT_MARK.finditer(e.text + e.working))
    checking.tells_of_strangers |= any(len(n) > 3 or not 0 < int(n) <= seats for n in marks)
    if entry.kind == "rewind":
        checking.undone.append(range(max(0, min(entry.action["to"], entry.seq)) + 1, entry.seq))
    return {
        "seq": entry.seq,
        "day": entry.day,
        "board": entry.board,
        "trigger": f"import:{entry.seq}",  # Its own could collide with one yet to come.
        "closes": None,
        "body": journal.encode(entry).decode(),
        "head": checking.check.chain.head,
    }


def _conclude(checking: Checking) -> Checked:
    game = _position(checking.check)
    seats = _seats(checking.check.archive.seats, game)
    if checking.tells_of_strangers:
        raise Refusal("That file is damaged: it tells of an empire that is not in the game.")
    given = checking.check.archive.name
    name = empires.checked_words(given, "The name in that file") if given else None
    return Checked(checking.check, game, packing.pack(game.dump()), seats, name)


def _position(check: Verification) -> Game:
    """A replay is trusted first if it was exact, and otherwise what the file carries."""
    replay, carried = check.replay, check.archive.position
    if replay.revision > check.ruleset.revision:
        raise Refusal(
            f"That game was last played under newer rules of {check.ruleset.title} than this "
            "host has. It needs a newer release of Margrave."
        )
    if replay.game and (replay.revision == check.ruleset.revision or carried is None):
        return replay.game
    if carried is None:
        raise Refusal(f"That file does not replay. {clean(str(replay.doubt or ''))}")
    try:
        game = replay.resumed(carried)
        game.summary(), game.deadlines()
    except Exception as error:  # A forged position can trip the rules in any way at all.
        raise Refusal("That file is damaged: its position cannot be played on.") from error
    return game


def _check_map(atlas: Atlas) -> None:
    places = atlas.board.places
    if len(places) > MAX_PLACES:
        raise Refusal(f"That file's map has more than {MAX_PLACES:,} places.")
    rings = (ring for shape in atlas.shapes.values() for piece in shape for ring in piece)
    limits.check_corners(sum(map(len, rings)) // 2)
    if atlas.artwork:
        artwork.check(atlas.artwork)
    named = {there for place in places.values() for there in (place.id, *place.neighbours)}
    if not named <= places.keys() or re.search("[⟦⟪⦃]", msgspec.json.encode(atlas.board).decode()):
        raise Refusal("That file is damaged: its map has places that cannot be.")


def _seats(given: list[archive.Seat], game: Game) -> list[SeatRow]:
    """Names are checked as if they had been typed. People claim their seats afterwards."""
    if len(given) != game.ledger.seats or len(given) > MAX_SEATS:
        raise Refusal(
            f"That file is damaged: it names {count(len(given), 'empire')} for a game of "
            f"{game.ledger.seats}."
        )
    seats: list[SeatRow] = []
    for number, seat in enumerate(given, start=1):
        player = (
            COMPUTERS[game.ledger.level(number)] if number in game.ledger.computers else UNCLAIMED
        )
        try:
            row = empires.seat_for(Person(0, player), Wishes(seat.name, None, seat.race), seats)
        except Refusal as refusal:
            raise Refusal(f"Empire {number} of that file cannot be seated. {refusal}") from None
        row.number, row.user_id = number, None
        if 0 <= seat.colour < len(COLOURS):
            row.colour = seat.colour
        if re.fullmatch("[A-Z0-9]{2,4}", seat.tag) and all(seat.tag != s.tag for s in seats):
            row.tag = seat.tag
        seats.append(row)
    return seats


def _columns(checked: Checked, channel_id: int, master: Person, entropy: Entropy) -> dict[str, Any]:
    check, game = checked.check, checked.game
    return {
        "campaign": game.campaign,
        "channel_id": channel_id,
        "occupies": None if game.ledger.result else channel_id,
        "master_id": master.id,
        "name": checked.name,
        "ruleset": game.ruleset.id,
        "options": game.table.options.with_values(game.ledger.original).stored(),
        "hidden_seed": game.hidden_seed,
        "retired_seeds": [seed.hex() for seed in check.replay.hidden_seeds[:-1]],
        "computer_seed": entropy(f"computers {check.chain.length}"),
        "board": check.replay.board,
        "packed": checked.packed,
        "revision": check.chain.length,
        "rules": check.replay.revision,
        "head": check.chain.head,
    }


async def _store_history(
    database: Database, game_id: int, checking: Checking, progress: Progress
) -> None:
    """In short transactions, between which other games can move."""
    check, seeds = checking.check, {}
    for period in range(len(check.chain.commitments)):
        name = journal.period_name(period)
        if name in check.seeds and name in check.chain.commitments:
            seeds[period] = check.seeds[name]
    async with database.write() as db:
        await store.add_periods(db, game_id, seeds)
        for undone in checking.undone:
            await records.note_undone(db, game_id, undone)
    for done, run in enumerate(checking.runs):
        rows = await slow_lane.run(lambda run: msgspec.msgpack.decode(run()), run)
        async with database.write() as db:
            for digest in {row["board"] for row in rows} - {None}:
                await boards.keep(db, check.archive.boards[digest].encode())
            await records.add_entries(db, game_id, rows)
        await progress(0.9 + 0.1 * done / len(checking.runs))
    for seq, dawn in check.replay.dawns.items():
        packed = await slow_lane.run(lambda dawn: packing.pack(dawn.document()), dawn)
        async with database.write() as db:
            await snapshots.add(db, game_id, SnapshotRow(seq, dawn.day, dawn.board, packed))


def _arrival(campaign: Campaign, master: Person, checked: Checked) -> Post:
    replay, game = checked.check.replay, checked.game
    replayed = checked.check.rechecked
    lines = [
        "## " + markdown(f"{game.ruleset.title} · {game.summary().title}", campaign.roster),
        markdown(f"{bold(master.name)} imported this game and is its game master. {replayed}"),
        *([ending(campaign)] if campaign.over else []),
        "If it is the game that you played, its old channel shows this same proof:",
        f"-# {proof(campaign)}",
    ]
    return Post("\n".join(lines), picture=max(replay.dawns, default=None))


def _claims(campaign: Campaign) -> list[Post]:
    keys = seating.offer_keys(campaign)
    text = f"Take your old seat back.\n{posts.deadline_line(campaign)}"
    pages = [keys[at : at + MAX_BUTTONS] for at in range(0, len(keys), MAX_BUTTONS)]
    return [Post(text, keys=tuple(page)) for page in pages] or [Post(posts.deadline_line(campaign))]
