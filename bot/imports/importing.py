"""Going on with a campaign from a file. Nothing in it is stored until all of it has replayed."""

import asyncio
import re
import threading
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.campaign import COMPUTER, UNCLAIMED, Campaign, Person
from bot.history import archive
from bot.imports.verification import Verification
from bot.manage import empires, seating
from bot.manage.empires import Wishes
from bot.manage.powers import byline
from bot.messages import posts
from bot.messages.buttons import key
from bot.messages.dispatch import ending
from bot.messages.markup import markdown
from bot.messages.posts import MAX_BUTTONS, Post
from bot.referee.referee import Referee
from bot.referee.transaction import Entropy
from maps.atlas import Atlas
from maps.drawing.palette import COLOURS
from maps.importers import limits
from maps.importers.pictures import artwork
from models import records, store
from models.store import SeatRow, SnapshotRow
from rulesets.kernel.engine.controls import Imported
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.procedure import seat_offer
from rulesets.kernel.forms import MASTER
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Flaw
from rulesets.kernel.journal.journal import Entry
from rulesets.kernel.journal.replay import MAX_SEATS
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import SEAT_MARK, bold, clean, code, count, plain

UPLOAD_MEGABYTES = 25
UNPACKED_MEGABYTES = 64
REPLAY_SECONDS = 120
MAX_PLACES = 20_000
MAX_SNAPSHOT_BYTES = 200 * 2**20
_replaying = threading.Lock()
"""A file can keep a core busy for minutes, which the games in play must not feel."""


@dataclass(frozen=True)
class Checked:
    """A file that has passed."""

    check: Verification
    game: Game
    journal: list[dict[str, Any]]
    """Its rows, ready to store."""
    seats: list[SeatRow]


async def take_in(
    referee: Referee, guild_id: int, channel_id: int, master: Person, data: bytes, trigger: str
) -> Campaign:
    if not _replaying.acquire(blocking=False):
        raise Refusal("Another import is being checked. Try again in a few minutes.")
    try:
        checked = await asyncio.to_thread(_check, data)
    finally:
        _replaying.release()
    digests = {row["board"] for row in checked.journal if row["board"]}
    atlases = [checked.check.archive.boards[digest].encode() for digest in digests]
    columns = partial(_columns, checked, channel_id, master)
    try:
        async with referee.create(guild_id, atlases, columns) as transaction:
            campaign = transaction.campaign
            await transaction.reseat(checked.seats)
            await _store_history(transaction.db, campaign.id, checked)
            await transaction.post(_arrival(campaign, master, checked))
            if not campaign.over:
                await transaction.play(MASTER, Imported(), trigger, byline=byline(master))
                await transaction.post(*_claims(campaign))
    except IntegrityError:
        raise Refusal("This channel already has a game. Use another channel or a thread.") from None
    return campaign


def _check(data: bytes) -> Checked:
    check = Verification(archive.read(data, UNPACKED_MEGABYTES))
    if check.archive.scope != "full":
        raise Refusal(
            "That file is the public record, which lacks the secret orders. A game master gets "
            f"the whole game with {code('/gm export')}."
        )
    for atlas in check.atlases.values():
        _check_map(atlas)
    try:
        entries = _replay(check)
    except Flaw as flaw:
        raise Refusal(f"That file does not replay. {clean(str(flaw))}") from None
    game = _position(check)
    seats = _seats(check.archive.seats, game)
    texts = (event.text + event.working for entry, _ in entries for event in entry.events)
    marks = (mark for text in texts for mark in SEAT_MARK.finditer(text))
    if any(len(mark[1]) > 3 or not 0 < int(mark[1]) <= len(seats) for mark in marks):
        raise Refusal("That file is damaged: it tells of an empire that is not in the game.")
    return Checked(check, game, _journal_rows(entries), seats)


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


def _replay(check: Verification) -> list[tuple[Entry, str]]:
    entries, weight, stop = [], 0, time.thread_time() + REPLAY_SECONDS
    for entry in check.links():
        assert isinstance(entry, Entry)
        if not 0 <= entry.day < 2**31:
            raise Flaw(entry.seq, "there is no such day")
        entries.append((entry, check.chain.head))
        if dawn := check.replay.dawns.get(entry.seq):
            weight += len(dawn.document)
        if time.thread_time() > stop or weight > MAX_SNAPSHOT_BYTES:
            raise Refusal("That campaign is too long to replay here.")
    return entries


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
        player = COMPUTER if number in game.ledger.computers else UNCLAIMED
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
        "ruleset": game.ruleset.id,
        "options": game.table.options.with_values(game.ledger.original).stored(),
        "hidden_seed": game.hidden_seed,
        "retired_seeds": [seed.hex() for seed in check.replay.hidden_seeds[:-1]],
        "computer_seed": entropy(f"computers {check.chain.length}"),
        "board": check.replay.board,
        "document": game.dump().decode(),
        "revision": check.chain.length,
        "rules": check.replay.revision,
        "head": check.chain.head,
    }


async def _store_history(db: AsyncConnection, game_id: int, checked: Checked) -> None:
    check, game = checked.check, checked.game
    for period in range(game.ledger.period + 1):
        name = journal.period_name(period)
        if name in check.seeds and name in check.chain.commitments:
            await store.add_period(db, game_id, period, check.seeds[name])
    await records.add_entries(db, game_id, checked.journal)
    for seq, dawn in check.replay.dawns.items():
        await store.add_snapshot(
            db, game_id, SnapshotRow(seq, dawn.day, dawn.board, dawn.document.decode())
        )


def _journal_rows(entries: list[tuple[Entry, str]]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    kept = len(entries)
    for entry, head in reversed(entries):
        rows.append(
            {
                "seq": entry.seq,
                "day": entry.day,
                "undone": entry.seq > kept,
                "board": entry.board,
                "trigger": f"import:{entry.seq}",  # Its own could collide with one yet to come.
                "body": journal.encode(entry).decode(),
                "head": head,
            }
        )
        if entry.kind == "rewind":
            kept = min(kept, entry.action["to"])
    return rows[::-1]


def _arrival(campaign: Campaign, master: Person, checked: Checked) -> Post:
    replay, game = checked.check.replay, checked.game
    replayed = checked.check.rechecked
    lines = [
        "## " + markdown(f"{game.ruleset.title} · {game.summary().title}", campaign.roster),
        markdown(f"{bold(master.name)} imported this game and is its game master. {replayed}"),
        *([ending(campaign)] if campaign.over else []),
        "If it is the game that you played, its old channel shows this same head:",
        f"-# Journal head {campaign.row.head}",
    ]
    return Post("\n".join(lines), picture=max(replay.dawns, default=None))


def _claims(campaign: Campaign) -> list[Post]:
    offers = [seat_offer(seat) for seat in seating.seats_on_offer(campaign)]
    keys = [key(plain(o.label, campaign.roster), "offer", campaign.id, o.key) for o in offers]
    text = f"Take your old seat back.\n{posts.deadline_line(campaign)}"
    pages = [keys[at : at + MAX_BUTTONS] for at in range(0, len(keys), MAX_BUTTONS)]
    return [Post(text, keys=tuple(page)) for page in pages] or [Post(posts.deadline_line(campaign))]
