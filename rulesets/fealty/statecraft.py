"""The computer's politics: which colour to wear, whom to serve, and when to give in."""

from collections.abc import Iterator

from rulesets.fealty import chain, oaths, standings
from rulesets.fealty.actions import Agree, Align, Concede, Demand, Refuse, Swear
from rulesets.fealty.alignments import FEUDAL, PRIMARIES, Colour
from rulesets.fealty.choices import allowed
from rulesets.fealty.outlook import Outlook
from rulesets.fealty.state import Offer
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.shared.pacts import Accept, Decline

READY_TILES = 10
"""Until then nature is cheap to buy, and White is safe."""
_LAST_STAND = 7
"""With fewer tiles than this, any lord is better than none."""
_CALLINGS: tuple[Colour, ...] = (*PRIMARIES, *PRIMARIES, *PRIMARIES, "grey", "black")


def answer(view: Outlook, rng: Rng) -> Action | None:
    for offer in view.offers:
        if view.seat in offer.silent:
            yes = (Concede if offer.kind == "surrender" else Agree)(offer.sender)
            return yes if _welcome(view, offer) and allowed(view, yes) else Refuse(offer.sender)
    for pact in view.world.pacts.offers_to(view.seat):
        worthy = _size(view, pact.proposer) >= _size(view, view.seat) and len(view.allies) < 2
        return (Accept if worthy else Decline)(pact.proposer)
    return None


def scheme(view: Outlook, rng: Rng) -> Action | None:
    """At most one venture a round, before any other order."""
    busy = view.vault.orders or any(offer.sender == view.seat for offer in view.offers)
    if busy or any(asker == view.seat for asker, _ in view.world.rebuffs):
        return None
    return next((venture for venture in _ventures(view, rng) if allowed(view, venture)), None)


def _welcome(view: Outlook, offer: Offer) -> bool:
    if offer.kind == "levy":
        return offer.gold <= view.vault.gold // 4
    if offer.kind == "surrender":
        size = _size(view, view.seat)
        outmatched = 3 * size < 2 * _size(view, offer.sender) and offer.sender in _conquerors(view)
        return outmatched and (size < _LAST_STAND or _might(view, offer.sender) > _might(view))
    return not _upstart(view, offer.sender)


def _upstart(view: Outlook, suitor: int) -> bool:
    """Its oath would score more for itself than for its lord, and leave it ahead."""
    world = view.world
    brought = chain.tiles_of(world, {suitor, *chain.below(world, suitor)})
    share = chain.tiles_of(world, view.realm - chain.realm(world, suitor)) // standings.REALM_SHARE
    points = standings.scores(world)
    return share > brought and points[suitor] + share > points[view.seat] + brought


def _ventures(view: Outlook, rng: Rng) -> Iterator[Action]:
    me = view.me
    if me.colour == "white":
        if len(me.land) >= READY_TILES or view.world.day - me.joined > READY_TILES:
            yield from (Align(colour) for colour in rng.shuffled(_CALLINGS))
        return
    if me.colour in FEUDAL and rng.chance(50):
        beaten = {c.defender for c in view.world.clashes if c.attacker == view.seat}
        small = (s for s in sorted(beaten) if 3 * _size(view, s) < 2 * _size(view, view.seat))
        yield from map(Demand, small)
    if not me.lords and rng.chance(40):
        yield from _oaths(view)
    if view.world.day >= oaths.next_conversion(view) and rng.chance(25):
        yield from _defections(view)


def _oaths(view: Outlook) -> Iterator[Action]:
    """Serve a greater realm, for its share of the score and the right to grow beside it."""
    world, mine = view.world, _might(view)
    colours = PRIMARIES if view.me.colour == "grey" else (view.me.colour,)
    heads = (s for s, e in world.empires.items() if e.colour in colours and e.land and not e.lords)
    sizes = {seat: _might(view, seat) for seat in heads}
    greater = [seat for seat, size in sizes.items() if 4 * size >= 5 * mine]
    yield from map(Swear, sorted(greater, key=lambda seat: -sizes[seat]))


def _defections(view: Outlook) -> Iterator[Action]:
    """Go over to a far greater realm that is taking your land, with all who will follow."""
    return (Swear(foe) for foe in _conquerors(view) if _might(view, foe) > 2 * _might(view))


def _conquerors(view: Outlook) -> list[int]:
    lost = (c for c in view.world.clashes if c.defender == view.seat and c.outcome != "held")
    return sorted({clash.attacker for clash in lost})


def _size(view: Outlook, seat: int) -> int:
    return len(view.world.empires[seat].land)


def _might(view: Outlook, seat: int | None = None) -> int:
    """The tiles of a seat's whole realm: by default, the viewer's."""
    return chain.tiles_of(view.world, chain.realm(view.world, seat) if seat else view.realm)
