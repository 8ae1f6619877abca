"""The way in: setting up, what each action does, and what the game is waiting for."""

from datetime import timedelta

from rulesets.deluxe.model import actions
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.options import DeluxeOptions, check_seats
from rulesets.deluxe.model.state import Auction, Position, Power, Secrets, State
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import auctions, fighting, losses, orders, research, sweeps, turns
from rulesets.deluxe.rules.auctions import Auctioneer
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import code, empire
from rulesets.kernel.wording import say


def setup(ctx: Ctx) -> State:
    seats = ctx.table.seats
    check_seats(ctx.options, len(seats))
    if len(geography_of(ctx.board).lands) < len(seats):
        raise Refusal(f"This map has too few territories for {len(seats)} capitals.")
    state = State(
        Position({seat: Power(ctx.options.starting_ipc) for seat in seats}),
        {seat: Secrets() for seat in seats},
        Auction("capital", list(seats)),
    )
    Auctioneer(state, ctx).begin()
    return state


def apply(state: State, seat: int, action: Action, ctx: Ctx) -> None:
    match action:
        case actions.Losses():
            losses.set_losses(state, seat, action, ctx)
        case actions.Bid():
            Auctioneer(state, ctx).bid(seat, action)
        case actions.Capital():
            Auctioneer(state, ctx).choose(seat, action.territory)
        case actions.ForgetCapitals():
            state.secrets[seat].wishes = []
            ctx.emit(say("deluxe.no_wishes"), "R3", to=seat)
        case actions.TimeUp() if state.auction:
            Auctioneer(state, ctx).time_up()
        case Done() if state.auction:
            Auctioneer(state, ctx).stand(seat)
        case _ if state.auction:
            raise Refusal(f"The auctions come first. {code('/status')} shows what you can do.")
        case _:
            _play_turn(state, seat, action, ctx)


def _play_turn(state: State, seat: int, action: Action, ctx: Ctx) -> None:
    war = War(state.position, ctx.table)
    if action.by == "seat" and seat != war.seat:
        raise Refusal(f"It is the turn of {empire(war.seat)}. You will be pinged for yours.")
    match action:
        case actions.Research():
            research.research(war, action.dice, ctx)
        case actions.Orders():
            orders.give(state, action.orders, ctx)
        case actions.Sweep():
            sweeps.sweep(state, action, ctx)
        case actions.Undo():
            orders.take_back(state, action.count, ctx)
        case actions.Fight():
            fighting.fight(state, action, ctx)
        case actions.Retreat():
            fighting.retreat(state, action, ctx)
        case actions.TimeUp():
            ctx.emit(say("deluxe.turn_time_up", seat=war.seat), "R14")
            turns.end_turn(state, ctx)
        case Done():
            turns.end_turn(state, ctx)
        case _:
            assert isinstance(action, actions.Order)
            orders.give(state, [action], ctx)


def deadlines(state: State, table: Table[DeluxeOptions]) -> list[Deadline]:
    period, turn = timedelta(minutes=table.options.period), state.position.turn
    if auction := state.auction:
        label = "The pick of capital is due" if auction.picker else "Bidding closes"
        waiting = tuple(auctions.awaited(auction, table.options))
        key = f"auction:{auction.waits}"
        wait = period * table.options.bidding_wait / 100
        return [Deadline(key, actions.TimeUp(), label, waiting, after=wait)]
    assert turn is not None
    key, label = f"turn:{state.position.round}:{turn.seat}", f"{empire(turn.seat)}'s turn ends"
    return [Deadline(key, actions.TimeUp(), label, (turn.seat,), after=period)]
