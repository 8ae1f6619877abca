"""Changes of colour and of lord at a close, and how they run down the chain of command."""

from collections.abc import Container

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Align, Expel, Reassign, Renounce
from rulesets.fealty.model.alignments import FEUDAL, PRIMARIES, Colour
from rulesets.fealty.model.state import Offer, World
from rulesets.fealty.rules import orders
from rulesets.fealty.rules.battles import March
from rulesets.fealty.rules.closing import Closing
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, empire, listing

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
            _refund(closing, seat, (lord,), f"{empire(lord)} can no longer be your lord.", "R12")
            continue
        news = f"🏳️ {empire(seat)} surrenders to {empire(lord)}"
        turning = world.empires[seat].colour != colour
        closing.ctx.emit(f"{news} and turns {_named(colour)}." if turning else f"{news}.", "C18")
        chain.leave_lords(world, seat)
        if turning:
            _turn(closing, seat, colour, wished, None)
        chain.bind(world, seat, lord)
        closing.receive(lord, closing.fees[seat])
        peace |= {(seat, lord), (lord, seat)}
    standing = []
    for seat, order in marches:
        if (seat, world.tiles[order.tile].owner) in peace:
            closing.drop(seat, order, "The surrender ended that war.", "R12")
        else:
            standing.append((seat, order))
    return standing


def convert(closing: Closing, wished: dict[int, Wish]) -> None:
    world = closing.world
    for seat, _ in closing.orders(Renounce):
        if former := listing(map(empire, world.empires[seat].lords)):
            closing.ctx.emit(f"{empire(seat)} renounces {former}.", "R11")
            chain.leave_lords(world, seat)
    for seat in closing.initiative:
        if seat in wished:
            colour, lords = wished.pop(seat)
            if obstacle := _obstacle(world, seat, colour, lords):
                _refund(closing, seat, lords, obstacle, "R5")
            else:
                _fulfil(closing, seat, colour, lords, wished)


def expel(closing: Closing) -> None:
    world = closing.world
    for seat, order in closing.orders(Expel):
        victim = order.empire
        if victim not in world.empires[seat].vassals:
            closing.drop(seat, order, f"{empire(victim)} had left your service already.", "R9")
        elif world.empires[victim].colour == "black":
            chain.cut(world, victim, seat)
            closing.ctx.emit(f"{empire(seat)} expels {empire(victim)}.", "R11", ping=[victim])
        else:
            _recolour(world, victim, "grey")
            text = f"{empire(seat)} forces {empire(victim)} to {_named('grey')}."
            closing.ctx.emit(text, "C20", ping=[victim])


def reassign(closing: Closing) -> None:
    for seat, order in closing.orders(Reassign):
        try:
            orders.check_command(closing.view(seat), order)
        except Refusal as refusal:
            closing.drop(seat, order, refusal, "R16")
            continue
        chain.cut(closing.world, order.empire, seat)
        chain.bind(closing.world, order.empire, order.under)
        text = f"{empire(seat)} puts {empire(order.empire)} under {empire(order.under)}."
        closing.ctx.emit(text, "C22")


def _agreed(closing: Closing, kind: str) -> list[Offer]:
    return [offer for offer in closing.world.offers if offer.kind == kind and not offer.silent]


def _refund(closing: Closing, seat: int, lords: tuple[int, ...], reason: str, clause: str) -> None:
    closing.vaults[seat].gold += closing.fees_paid.pop(seat)
    closing.ctx.emit(f"Your allegiance stays as it was, at no cost. {reason}", clause, to=seat)
    if lords:
        text = f"{empire(seat)} could not become your vassal after all, and pays you nothing."
        closing.ctx.emit(text, clause, to=lords)


def _obstacle(world: World, seat: int, colour: Colour, lords: tuple[int, ...]) -> str | None:
    """What has come in the way since the wish was made."""
    for lord in lords:
        if world.empires[lord].colour != colour or chain.would_loop(world, seat, lord):
            return f"{empire(lord)} can no longer be your lord."
    if world.empires[seat].colour == colour:
        return None
    if stranger := _stranger(world, seat, colour, chain.realm(world, *lords)):
        return f"You now touch {empire(stranger)}, so {colour.title()} needs an oath to them."
    return None


def _stranger(world: World, seat: int, colour: Colour, realm: Container[int]) -> int | None:
    """A neighbour whom a seat could not touch in that colour, as part of that realm."""
    beside = land.touching(world, world.empires[seat].land) if colour in PRIMARIES else []
    return next((s for s in beside if world.empires[s].colour == colour and s not in realm), None)


def _fulfil(
    closing: Closing, seat: int, colour: Colour, lords: tuple[int, ...], wished: Container[int]
) -> None:
    world, turning = closing.world, closing.world.empires[seat].colour != colour
    deeds = [f"turns {_named(colour)}"] * turning
    deeds += [f"swears fealty to {listing(map(empire, lords))}"] * bool(lords)
    if turning and (former := listing(map(empire, world.empires[seat].lords))):
        deeds.insert(0, f"deserts {former}")
    closing.ctx.emit(f"🚩 {empire(seat)} {listing(deeds)}.", "C15" if turning else "C17")
    chain.leave_lords(world, seat)
    if turning:
        world.empires[seat].converted = world.day
        _turn(closing, seat, colour, wished, chain.realm(world, *lords))
    for lord in lords:
        chain.bind(world, seat, lord)
        closing.receive(lord, closing.fees[seat] // len(lords))


def _turn(
    closing: Closing, seat: int, colour: Colour, wished: Container[int], realm: set[int] | None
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
        text = f"Turning {_named(theirs)} behind {empire(seat)}: {listing(map(empire, followers))}."
        closing.ctx.emit(text, "C27", ping=followers)
    if stayers:
        closing.ctx.emit(f"Not following {empire(seat)}: {listing(map(empire, stayers))}.", "R10")


def _followers(
    closing: Closing, seat: int, colour: Colour, wished: Container[int], realm: set[int] | None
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


def _named(colour: str) -> str:
    return bold(colour.title())
