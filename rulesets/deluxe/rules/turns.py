"""How a turn begins and ends, and with it the game."""

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Fight
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.state import Aftermath, Piece, Position, State, Turn
from rulesets.deluxe.model.units import force
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import fighting, orders, production
from rulesets.kernel import days
from rulesets.kernel.prompts import Standing, ranked
from rulesets.kernel.wording import phrase_of, say


def begin_turn(position: Position, seat: int, ctx: Ctx) -> None:
    held = tuple(economy.lands_of(position, seat))
    position.turn = Turn(seat, held, position.powers[seat].cash)
    armies = armies_of(seat, ctx.options)
    capitals = economy.capitals_held(position, armies)
    if capitals >= economy.majority(position, ctx.options):
        said = say("deluxe.victory", seats=armies, held=capitals, of=len(position.capitals))
        ctx.emit(said, "C10")
        ctx.finish(armies, "victory")
    else:
        kind = "deluxe.next" if seat in ctx.computers else "deluxe.your_turn"
        ctx.emit(say(kind, seat=seat), "A1", ping=[seat])
        ctx.dawn()


def end_turn(state: State, ctx: Ctx) -> None:
    """Whatever is left of the turn is done the safe way."""
    war = orders.war_of(state.position, ctx)
    if orders.must_fight(war):
        fighting.fight(state, Fight("every_battle"), ctx)
    if landed := orders.end_moves(war):
        ctx.emit(landed, "A4", quiet=True)
    production.place_the_rest(war)
    orders.seal(state, ctx)
    _dispatch(war, ctx)
    _collect(war, ctx)
    _rest(war)
    state.aftermath = Aftermath(war.seat, war.turn.arrows, war.turn.taken)
    _pass_on(war, ctx)


def _dispatch(war: War, ctx: Ctx) -> None:
    turn = war.turn
    fought = [battle.place for battle in turn.skirmishes]
    won = list(dict.fromkeys(war.name(land) for land in fought if war.owns(land)))
    failed = [war.name(land) for land in fought if not war.owns(land)]
    lost = [kind for battle in turn.skirmishes for kind in battle.attacker_lost]
    if fought:
        toll = force(lost) if lost else None
        said = say("deluxe.skirmishes", seat=war.seat, won=won, failed=failed, lost=toll)
        ctx.emit(said, "C9", places=fought)
    for report in turn.reports:
        said = phrase_of(report.words)
        beaten = sorted(said.seats - {war.seat}) if report.clause == "C11" else []
        ctx.emit(said, report.clause, places=report.places, ping=beaten)


def _collect(war: War, ctx: Ctx) -> None:
    position, seat = war.position, war.seat
    income = economy.income(position, seat, ctx.options)
    subsidy = economy.subsidy(position, seat, ctx.options)
    war.power.cash += income + subsidy
    bought = force(war.turn.bought) if war.turn.bought else None
    if income:
        ctx.emit(say("deluxe.collected", seat=seat, bought=bought, income=income), "R5")
    else:
        ctx.emit(say("deluxe.no_income", seat=seat), "C11")
    if subsidy:
        ctx.emit(say("deluxe.subsidy", seat=seat, subsidy=subsidy), "R5")
    armies = armies_of(war.seat, ctx.options)
    capitals = economy.capitals_held(position, armies)
    if capitals >= economy.majority(position, ctx.options):
        ctx.emit(
            say("deluxe.near_victory", seat=seat, held=capitals, of=len(position.capitals)), "C10"
        )


def _rest(war: War) -> None:
    for here in war.position.pieces.values():
        here[:] = [_rested(piece) if piece.seat == war.seat else piece for piece in here]


def _rested(piece: Piece) -> Piece:
    return Piece(piece.kind, piece.seat, tuple(map(_rested, piece.cargo)))


def _standings(position: Position, ctx: Ctx) -> list[Standing]:
    return ranked((s, economy.merit(position, s, ctx.options), "") for s in position.order)


def _pass_on(war: War, ctx: Ctx) -> None:
    position = war.position
    later = position.order[position.order.index(war.seat) + 1 :]
    if seat := next((seat for seat in later if not economy.is_out(position, seat)), None):
        begin_turn(position, seat, ctx)
    elif days.end_if_last(position.round, ctx, lambda: _standings(position, ctx)):
        ctx.emit(say("deluxe.last_round"), "R8")
    else:
        position.round += 1
        first = next(seat for seat in position.order if not economy.is_out(position, seat))
        begin_turn(position, first, ctx)
