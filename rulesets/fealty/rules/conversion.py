"""Changes of colour and of lord, and how they run down the chain of command."""

from collections.abc import Container

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Abandon, Align, Expel, Reassign, Renounce
from rulesets.fealty.model.alignments import FEUDAL, PRIMARIES, Colour
from rulesets.fealty.model.state import Ctx, Offer, State, World
from rulesets.fealty.rules import offers, orders
from rulesets.fealty.rules.battles import March
from rulesets.fealty.rules.closing import Books, Closing
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say

Wish = tuple[Colour, tuple[int, ...]]
"""A colour, and the lords who have accepted an oath."""


def wishes(closing: Closing) -> dict[int, Wish]:
    """The conversions and oaths that nobody is still to answer."""
    found: dict[int, Wish] = {seat: (order.colour, ()) for seat, order in closing.orders(Align)}
    return found | {oath.sender: (oath.colour, oath.to) for oath in _agreed(closing, "oath")}


def reserve_fees(closing: Closing, wished: dict[int, Wish]) -> None:
    """Fees are taken before anything is spent, so that an empty treasury cannot dodge them."""
    for seat in (*wished, *(offer.to[0] for offer in _agreed(closing, "surrender"))):
        closing.vaults[seat].gold -= closing.fees[seat]
        closing.fees_paid[seat] = closing.fees[seat]


def concede(closing: Closing, marches: list[March], wished: Container[int]) -> list[March]:
    """Carry out the surrenders, and return the attacks that they leave standing."""
    world, peace = closing.world, set()
    calls = {offer.to[0]: offer for offer in _agreed(closing, "surrender")}
    for seat in (seat for seat in closing.initiative if seat in calls):
        lord, colour = calls[seat].sender, calls[seat].colour
        if world.empires[lord].colour != colour or chain.would_loop(world, seat, lord):
            _refund(closing, seat, (lord,), say("fealty.no_longer_lord", lord=lord), "R12")
            continue
        turning = world.empires[seat].colour != colour
        said = say("fealty.surrendered", seat=seat, lord=lord, colour=colour if turning else None)
        closing.ctx.emit(said, "C18")
        chain.leave_lords(world, seat)
        if turning:
            _turn(closing, seat, colour, wished, None)
        chain.bind(world, seat, lord)
        closing.receive(lord, closing.fees[seat])
        peace |= {(seat, lord), (lord, seat)}
    standing = []
    for seat, order in marches:
        if (seat, world.tiles[order.tile].owner) in peace:
            closing.drop(seat, order, say("fealty.war_ended"), "R12")
        else:
            standing.append((seat, order))
    return standing


def convert(closing: Closing, wished: dict[int, Wish]) -> None:
    world = closing.world
    for seat, _ in closing.orders(Renounce):
        if former := world.empires[seat].lords:
            closing.ctx.emit(say("fealty.renounced", seat=seat, lords=former), "R11", ping=former)
            chain.leave_lords(world, seat)
    for seat in closing.initiative:
        if seat in wished:
            colour, lords = wished.pop(seat)
            if obstacle := _obstacle(world, seat, colour, lords):
                _refund(closing, seat, lords, obstacle, "R5")
            else:
                _fulfil(closing, seat, colour, lords, wished)


def convert_at_once(state: State, ctx: Ctx) -> None:
    """Where conversions do not wait for the close: whichever a move has left ready."""
    books, world = Books(state, ctx), state.world
    for seat in world.living():
        view = books.view(seat)
        wished: list[Wish] = [(order.colour, ()) for order in view.ordered(Align)]
        if view.oath and not view.oath.silent:
            wished = [(view.oath.colour, view.oath.to)]
        for colour, lords in wished:
            books.fees[seat] = books.fees_paid[seat] = view.fees
            view.vault.gold -= view.fees
            view.vault.orders = [o for o in view.vault.orders if not isinstance(o, Align)]
            world.offers = [offer for offer in world.offers if offer is not view.oath]
            _convert_now(books, seat, colour, lords)
    for seat, gold in books.gains.items():
        state.vaults[seat].gained += gold


def _convert_now(books: Books, seat: int, colour: Colour, lords: tuple[int, ...]) -> None:
    world, view = books.world, books.view(seat)
    if colour in PRIMARIES:  # Its terms counted on these tiles being given up.
        for order in view.ordered(Abandon):
            view.vault.orders.remove(order)
            books.relinquish(seat, order.tile)
    if obstacle := _obstacle(world, seat, colour, lords):
        _refund(books, seat, lords, obstacle, "R5")
        return
    colours = {each: one.colour for each, one in world.empires.items()}
    _fulfil(books, seat, colour, lords, ())
    for offer in [offer for offer in world.offers if offer.silent]:
        if not offers.still_apt(world, offer, colours):
            world.offers.remove(offer)
            offers.tell_lapsed(offer, books.ctx)


def expel(closing: Closing) -> None:
    world = closing.world
    for seat, order in closing.orders(Expel):
        victim = order.empire
        if victim not in world.empires[seat].vassals:
            closing.drop(seat, order, say("fealty.already_left", vassal=victim), "R9")
        elif world.empires[victim].colour == "black":
            chain.cut(world, victim, seat)
            closing.ctx.emit(say("fealty.expelled", lord=seat, vassal=victim), "R11", ping=[victim])
        else:
            _recolour(world, victim, "grey")
            said = say("fealty.forced_grey", lord=seat, vassal=victim)
            closing.ctx.emit(said, "C20", ping=[victim])


def reassign(closing: Closing) -> None:
    for seat, order in closing.orders(Reassign):
        try:
            orders.check_command(closing.view(seat), order)
        except Refusal as refusal:
            closing.drop(seat, order, refusal.reason, "R16")
            continue
        chain.cut(closing.world, order.empire, seat)
        chain.bind(closing.world, order.empire, order.under)
        said = say("fealty.reassigned", seat=seat, vassal=order.empire, lord=order.under)
        closing.ctx.emit(said, "C22", ping=[order.empire, order.under])


def _agreed(closing: Closing, kind: str) -> list[Offer]:
    return [offer for offer in closing.world.offers if offer.kind == kind and not offer.silent]


def _refund(closing: Books, seat: int, lords: tuple[int, ...], reason: Phrase, clause: str) -> None:
    closing.vaults[seat].gold += closing.fees_paid.pop(seat)
    closing.ctx.emit(say("fealty.refunded", reason=reason), clause, to=seat)
    if lords:
        closing.ctx.emit(say("fealty.oath_failed", seat=seat), clause, to=lords)


def _obstacle(world: World, seat: int, colour: Colour, lords: tuple[int, ...]) -> Phrase | None:
    """What has come in the way since the wish was made."""
    for lord in lords:
        if world.empires[lord].colour != colour or chain.would_loop(world, seat, lord):
            return say("fealty.no_longer_lord", lord=lord)
    if world.empires[seat].colour == colour:
        return None
    if stranger := _stranger(world, seat, colour, chain.realm(world, *lords)):
        return say("fealty.now_touches", other=stranger, colour=colour)
    return None


def _stranger(world: World, seat: int, colour: Colour, realm: Container[int]) -> int | None:
    """A neighbour whom a seat could not touch in that colour, as part of that realm."""
    beside = land.touching(world, world.empires[seat].land) if colour in PRIMARIES else []
    return next((s for s in beside if world.empires[s].colour == colour and s not in realm), None)


def _fulfil(
    closing: Books, seat: int, colour: Colour, lords: tuple[int, ...], wished: Container[int]
) -> None:
    world, turning = closing.world, closing.world.empires[seat].colour != colour
    former, turned = (world.empires[seat].lords, colour) if turning else ([], None)
    said = say("fealty.allegiance", seat=seat, others=former, colour=turned, lords=lords)
    closing.ctx.emit(said, "C15" if turning else "C17", ping=former)
    chain.leave_lords(world, seat)
    if turning:
        world.empires[seat].converted = world.day
        _turn(closing, seat, colour, wished, chain.realm(world, *lords))
    for lord in lords:
        chain.bind(world, seat, lord)
        closing.receive(lord, closing.fees[seat] // len(lords))


def _turn(
    closing: Books, seat: int, colour: Colour, wished: Container[int], realm: set[int] | None
) -> None:
    """Convert a seat and those who go with it. With no `realm`, they may touch anybody."""
    world = closing.world
    if colour == "black":
        followers = sorted(chain.below(world, seat, but=wished))
        chain.free_vassals(world, seat)
    else:
        followers = _followers(closing, seat, colour, wished, realm)
    movers = {seat, *followers}
    theirs: Colour = "grey" if colour == "black" else colour
    stayers = sorted({v for s in movers for v in world.empires[s].vassals} - movers)
    for mover in (seat, *followers):
        one = world.empires[mover]
        bonds = [(mover, lord) for lord in one.lords] + [(v, mover) for v in one.vassals]
        for vassal, lord in bonds:
            if not {vassal, lord} <= movers:
                chain.cut(world, vassal, lord)
        _recolour(world, mover, colour if mover == seat else theirs)
    if followers:
        said = say("fealty.following", colour=theirs, seat=seat, others=followers)
        closing.ctx.emit(said, "C27", ping=followers)
    if stayers:
        closing.ctx.emit(
            say("fealty.not_following", seat=seat, others=stayers), "R10", ping=stayers
        )


def _followers(
    closing: Books, seat: int, colour: Colour, wished: Container[int], realm: set[int] | None
) -> list[int]:
    """A vassal heeds only its oldest lord, and its own conversion comes first."""
    world, movers = closing.world, [seat]
    for lord in movers:
        movers += [
            vassal
            for vassal in world.empires[lord].vassals
            if world.empires[vassal].lords[0] == lord
            and closing.vaults[vassal].follows
            and vassal not in wished
            and (realm is None or not _stranger(world, vassal, colour, realm))
        ]
    return movers[1:]


def _recolour(world: World, seat: int, colour: Colour) -> None:
    world.empires[seat].colour = colour
    world.pacts.forget(seat)
    if colour not in FEUDAL:
        chain.leave_lords(world, seat)
        chain.free_vassals(world, seat)
