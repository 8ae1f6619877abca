"""Going on from a spreadsheet, in place of the auctions."""

from collections import Counter
from typing import cast

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.options import DeluxeOptions, check_seats
from rulesets.deluxe.model.state import GARRISON, Piece, Position, Power, Secrets, State
from rulesets.deluxe.model.units import SHIPS, TECHS, TROOPS, UNITS, WORKS, Kind, Tech, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import Ctx
from rulesets.deluxe.rules import capitals, shorthand, turns
from rulesets.kernel import positions
from rulesets.kernel.names import Choice
from rulesets.kernel.positions import Column, Entry, Plot, Sheet, Survey
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing

MAX_CASH = 10_000
COLUMNS = (
    Column("Units", "such as 2 infantry, 1 armour. At sea, give the ships' owner", "unit forces"),
    Column("Cash", "an empire's IPC, on any of its rows", "ipc money"),
    Column("Order", "its place in the turn order, from 1", "turnorder turn"),
    Column("Technologies", listing(tech.replace("_", " ") for tech in TECHS), "tech techs"),
)
_CARGO = (*TROOPS, "aa")
_TECHS = [Choice(tech, tech.replace("_", " ")) for tech in TECHS]


def setup(ctx: Ctx, survey: Survey) -> State:
    seats, geography = ctx.table.seats, geography_of(ctx.board)
    check_seats(ctx.options, len(seats))
    position = Position({}, round=survey.position.day)
    survey.each("Units", lambda plot, text: _station(position, ctx, plot, text))
    for plot in (plot for plot in survey.position.plots if plot.capital):
        with survey.row(plot.where):
            positions.owner_of(plot, "Capital")
    cash, order = survey.numbers("Cash", MAX_CASH), survey.numbers("Order", len(seats))
    techs = survey.of_empires("Technologies", _techs)
    position.owners = {p: seat for p, seat in survey.owners.items() if p not in geography.seas}
    survey.check(geography.seas)
    position.capitals = {survey.capitals[seat]: seat for seat in seats}
    _fill_in(position, ctx, survey)
    for seat in seats:
        position.powers[seat] = Power(0, techs.get(seat, ()))
        position.powers[seat].cash = cash.get(seat, economy.income(position, seat, ctx.options))
    if unpaid := [empire(seat) for seat in seats if seat not in cash]:
        survey.doubts.append(f"With no Cash, and so with a turn's income: {listing(unpaid)}.")
    if len(set(order.values())) < len(seats):
        survey.doubts.append("Order is not a different number for each empire, so seats decide.")
    position.order = sorted(seats, key=lambda seat: order.get(seat, len(seats) + 1))
    turns.begin_turn(position, position.order[0], ctx)
    if ctx.result:
        raise Refusal(f"{empire(position.order[0])} would win at once, with most of the capitals.")
    return State(position, {seat: Secrets() for seat in seats})


def _techs(text: str) -> tuple[Tech, ...]:
    return tuple(cast(list[Tech], sorted(positions.named(text, _TECHS, "technology"))))


def _station(position: Position, ctx: Ctx, plot: Plot, text: str) -> None:
    units = Counter({} if text == "0" else shorthand.read_numbers(text))
    if ctx.board[plot.place].kind == "sea":
        position.pieces[plot.place] = _fleet(units, positions.owner_of(plot, "Units"), ctx.options)
        return
    if ships := [kind for kind in units if kind in SHIPS]:
        raise Refusal(f"{UNITS[ships[0]].plural} belong in the row of a sea.")
    if any(units[kind] > 1 for kind in WORKS):
        raise Refusal("a territory has one factory and one AA gun at most.")
    if plot.owner is None and any(units[kind] for kind in WORKS):
        raise Refusal("a factory or an AA gun needs an owner.")
    position.pieces[plot.place] = [Piece(kind, plot.owner or GARRISON) for kind in units.elements()]


def _fleet(units: Counter[Kind], seat: int, options: DeluxeOptions) -> list[Piece]:
    if units["bomber"] or units["factory"]:
        raise Refusal("neither a bomber nor a factory can stay at sea.")
    if units["fighter"] > options.carrier_deck * units["carrier"]:
        raise Refusal(f"fighters at sea need a carrier for every {options.carrier_deck}.")
    afloat = [Piece(kind, seat) for kind in units.elements() if kind not in _CARGO]
    holds = [piece for piece in afloat if piece.kind == "transport"]
    aboard = [kind for kind in units.elements() if kind in _CARGO]
    for kind in sorted(aboard, key=lambda kind: -options.load(kind)):
        room = options.transport_hold - options.load(kind)
        roomy = [hold for hold in holds if sum(options.load(p.kind) for p in hold.cargo) <= room]
        if not roomy:
            raise Refusal(f"its transports have no room for {spell(aboard)}.")
        roomy[0].cargo += (Piece(kind, seat),)
    return afloat


def _fill_in(position: Position, ctx: Ctx, survey: Survey) -> None:
    """Where Units is empty, a territory has what it would have after the auctions."""
    listed = dict(position.pieces)
    usual = Position({})
    for land, seat in position.capitals.items():
        capitals.found(usual, seat, land, ctx.options)
    capitals.post_garrisons(usual, ctx.table)
    for land, pieces in usual.pieces.items():
        seat = position.owners.get(land, GARRISON)
        listed.setdefault(land, [Piece(piece.kind, seat) for piece in pieces])
    if bare := [ctx.board.name(land) for land in position.owners if land not in position.pieces]:
        survey.doubts.append(f"With no Units, and so with the usual: {listing(bare, most=6)}.")
    position.pieces = {place: pieces for place, pieces in listed.items() if pieces}
    for seat in ctx.table.seats:
        if not any(p.kind == "factory" and p.seat == seat for at in listed.values() for p in at):
            survey.doubts.append(f"{empire(seat)} has no factory.")


def entry(view: View, place: str) -> Entry:
    position = view.position
    pieces, founder = position.pieces.get(place, []), position.capitals.get(place)
    at_sea = place in geography_of(view.table.board).seas
    owner = pieces[0].seat if at_sea and pieces else position.owners.get(place)
    kinds = [each.kind for piece in pieces for each in (piece, *piece.cargo)]
    cells: dict[str, object] = {"Units": spell(kinds) if kinds else "" if at_sea else "0"}
    if owner and not at_sea and place == economy.lands_of(position, owner)[0]:
        power = position.powers[owner]
        cells |= {
            "Cash": str(power.cash),
            "Order": owner in position.order and 1 + position.order.index(owner),
            "Technologies": ", ".join(tech.replace("_", " ") for tech in power.techs),
        }
    return Entry(owner, founder, cells)


SHEET = Sheet(COLUMNS, setup, entry, seas=True)
