"""The one way in: a game begins with `start` and changes only through `play`."""

import hashlib
import hmac
from datetime import datetime
from typing import Any

from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.calendar import wall_clock
from rulesets.kernel.context import Context, Table
from rulesets.kernel.dice import Dice, Roll
from rulesets.kernel.engine import amending, conceding, position_sheets, reading, timekeeping
from rulesets.kernel.engine.controls import Admit, Fire, Force, Request, Rewind, Start
from rulesets.kernel.engine.game import Game, table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.engine.procedure import PROCEDURE, requested, tell_first_day
from rulesets.kernel.engine.rewinding import rewind
from rulesets.kernel.engine.superseded import FIRST_PROCEDURE
from rulesets.kernel.events import Event
from rulesets.kernel.forms import CLOCK, MASTER, Action, Form, fields_of
from rulesets.kernel.positions import Survey
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import clean

MAX_NEWS = 12
FIRST_DAWNS = 2
"""The start, and the end of a draft."""


class Move(Struct, frozen=True):
    actor: int
    action: Action
    at: datetime
    trigger: str
    """The Discord id of what caused it, or a name for what the bot did by itself."""
    holds: tuple[int, ...] = ()
    """The seats that an acting game master plays."""
    board: Board | None = None
    """The board from this move on: the first, or one grown for a late joiner."""
    earlier: bytes | str = b""
    """For a rewind, the game as it was stored at the dawn that it goes back to."""
    hidden_seed: bytes = b""
    """For a restore, the one from this move on."""
    replayed_as: int | None = None
    """In a replay, the revision of the rules under which it was made."""


class Outcome(Struct, frozen=True):
    events: list[Event]
    rolls: list[Roll]
    trigger: str
    """As mixed into the rolls."""
    dawned: bool
    reseeded: bool
    """The dice period is over."""


def start(
    ruleset: AnyRuleset, campaign: str, hidden_seed: bytes, move: Move, seed: bytes
) -> tuple[Game, Outcome]:
    action = move.action
    assert isinstance(action, Start) and move.board is not None
    options = ruleset.options.settle(action.options)
    revision = move.replayed_as or ruleset.revision
    close_at = options.close_at or wall_clock(move.at, options.zone)
    ledger = Ledger(action.seats, set(action.computers), close_at, revision)
    table = table_of(move.board, options, ledger, revision)
    dice = Dice(seed, campaign, move.trigger, ledger.counters)
    ctx = Context(table, move.at, dice, hidden_seed, computers=ledger.computers)
    ctx.foundings = dict(enumerate(action.foundings, start=1))
    ledger.found(ctx.foundings)
    found = action.position and Survey(action.position, table.seats)
    state = position_sheets.begin(ruleset, ctx, found) if found else ruleset.setup(ctx)
    game = Game(ruleset, campaign, hidden_seed, table, ledger, state)
    ctx.dawn()
    return game, _conclude(game, move, ctx, dice, full=False)


def play(game: Game, move: Move, seed: bytes) -> Outcome:
    """Apply a move in place with the dice period's seed, or refuse it and change nothing."""
    action, ledger = move.action, game.ledger
    _check_right(game, move)
    check_fields(game, requested(game.ruleset, action) if isinstance(action, Request) else action)
    if move.actor > 0 and move.replayed_as is None and game.ruleset.vet:
        game.ruleset.vet(game.view(move.actor), action)
    game.hidden_seed = move.hidden_seed or game.hidden_seed
    table = _with_newcomer(game, move) if isinstance(action, Admit) else game.table
    closing = isinstance(action, Fire | Force)
    timer = ledger.timers.get(action.key) if isinstance(action, Fire) else None
    on_schedule = timer is not None and timer.due <= move.at and not timer.hastened
    trigger = _closing_trigger(game) if closing else move.trigger
    dice = Dice(seed, game.campaign, trigger, ledger.counters)
    ctx = Context(table, move.at, dice, game.hidden_seed, move.holds, ledger.computers)
    if isinstance(action, Rewind):
        rewind(game, move.earlier, ctx)
    elif table.options.played_before(2) and type(action) in FIRST_PROCEDURE:
        FIRST_PROCEDURE[type(action)](game, action, ctx)
    elif procedure := PROCEDURE.get(type(action)):
        procedure(game, action, ctx)
    else:
        game.ruleset.apply(game.state, move.actor, action, ctx)
    return _conclude(game, move, ctx, dice, full=not on_schedule)


def check_fields(game: Game, form: Form) -> None:
    """Refuse values out of bounds, and places and seats that do not exist."""
    for field in fields_of(type(form)).values():
        value = getattr(form, field.name)
        reading.check(field, value)
        for item in () if value is None else value if field.many else (value,):
            if field.ask.of == "seat" and not 1 <= item <= game.ledger.seats:
                raise Refusal(f"There is no seat {item} in this game.")
            listed = field.ask.of == "place" and game.ruleset.places is None
            if listed and item not in game.table.board.places:
                raise Refusal(f"There is no place called “{clean(item)}”.")


def _closing_trigger(game: Game) -> str:
    """A close rolls from the whole day's ids, so a game master gains nothing by retrying it."""
    ids = game.ledger.triggers
    if game.persons_among(game.table.seats):
        # Or one who knew those ids could work out others' secret rolls once the seed is posted.
        ids = hmac.digest(game.hidden_seed, f"{game.ledger.period}|{ids}".encode(), "sha256").hex()
    return f"close:{ids}"


def _check_right(game: Game, move: Move) -> None:
    action = move.action
    if game.ledger.result:
        raise Refusal(GAME_OVER)
    kind = type(action)
    if kind not in PROCEDURE and kind not in game.ruleset.actions and kind is not Rewind:
        raise Refusal(f"That is not something you can do in {game.ruleset.title}.")
    if action.by == "master" and move.actor != MASTER:
        raise Refusal("Only a game master can do that.")
    if action.by == "clock" and move.actor != CLOCK:
        raise Refusal("Only the clock can do that.")
    if action.by == "seat" and not 1 <= move.actor <= game.ledger.seats:
        raise Refusal("Only a player can do that.")


def _with_newcomer(game: Game, move: Move) -> Table[Any]:
    if not game.ruleset.joinable(game.view(None)):
        raise Refusal("This game takes no more players.")
    table = game.table
    return Table(move.board or table.board, table.options, (*table.seats, len(table.seats) + 1))


def _conclude(game: Game, move: Move, ctx: Context[Any], dice: Dice, *, full: bool) -> Outcome:
    ledger = game.ledger
    if ctx.dawned and ledger.conceded:
        conceding.decide(game, ctx)
    if ctx.dawned:
        amending.at_dawn(game, ctx)
    ledger.moves += 1
    ledger.result = ctx.result
    ledger.triggers = hashlib.sha256(f"{ledger.triggers}|{move.trigger}".encode()).hexdigest()
    if move.actor > 0:
        ledger.absences.pop(move.actor, None)
        ledger.acted[move.actor] = ledger.acted.get(move.actor, 0) + 1
        for timer in ledger.timers.values():
            timer.acted.add(move.actor)
    if ctx.dawned:
        ledger.news = {seat: news for seat, news in ledger.news.items() if seat not in ledger.acted}
        ledger.acted = {}
    if ctx.reseeded:
        ledger.period += 1
        ledger.counters, ledger.triggers = {}, ""
    _spread_news(game, move.actor, ctx.events)
    timekeeping.wind(game, move.at, full=full)
    if ctx.dawned and ledger.period <= FIRST_DAWNS and not isinstance(move.action, Rewind):
        tell_first_day(game, ctx)
    return Outcome(ctx.events, dice.rolls, dice.trigger, ctx.dawned, ctx.reseeded)


def _spread_news(game: Game, actor: int, events: list[Event]) -> None:
    for event in events:
        for seat in () if event.quiet else game.persons_among(event.audience or ()):
            if seat != actor:
                news = game.ledger.news.get(seat, [])
                game.ledger.news[seat] = [*news, event.phrase][-MAX_NEWS:]
