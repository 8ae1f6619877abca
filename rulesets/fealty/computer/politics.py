"""The computer's politics: which colour to wear, whom to serve, and when to give in."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.actions import Agree, Align, Concede, Delegate, Demand, Refuse, Swear
from rulesets.fealty.model.alignments import FEUDAL, PRIMARIES, Colour
from rulesets.fealty.model.state import Offer, World
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import oaths, standings
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.shared.pacts import Accept, Decline

READY_TILES = 10
"""Until then nature is cheap to buy, and White is safe."""
_LAST_STAND = 7
"""With fewer tiles than this, any lord is better than none."""
_CROWDED_COURT = 3
"""With this many vassals, it leaves new oaths to them."""
_ENDGAME_ROUNDS = 4
_NEAR = 7
"""Homes this close will soon share a border."""


def answer(view: Outlook) -> Action | None:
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
    if len(view.me.vassals) >= _CROWDED_COURT and not view.me.delegates:
        return Delegate()
    busy = view.vault.orders or any(offer.sender == view.seat for offer in view.offers)
    busy = busy or view.me.converted == view.world.day
    if busy or any(asker == view.seat for asker, _ in view.world.rebuffs):
        return None
    return next((venture for venture in _ventures(view, rng) if allowed(view, venture)), None)


def _welcome(view: Outlook, offer: Offer) -> bool:
    if offer.kind == "levy":
        return offer.gold <= view.vault.gold // 4
    if offer.kind == "surrender":
        beaten = offer.sender in _conquerors(view) and _outmatches(view, offer.sender, view.seat)
        desperate = len(view.me.land) < _LAST_STAND
        return beaten and (desperate or _might(view) < _might(view, offer.sender) <= _room(view))
    return not _upstart(view, offer.sender)


def _upstart(view: Outlook, suitor: int) -> bool:
    """Even as a vassal it would be ahead of its lord, and further ahead for the lord's tiles."""
    world = view.world
    brought = _command(view, suitor) * view.options.vassal_points
    share = (
        chain.tiles_of(world, view.realm - chain.realm(world, suitor)) // view.options.realm_share
    )
    points = standings.scores(world, view.options)
    return share > brought and points[suitor] + share > points[view.seat] + brought


def _ventures(view: Outlook, rng: Rng) -> Iterator[Action]:
    me, day, length = view.me, view.world.day, view.options.length
    if me.colour == "white":
        near = land.touching(view.world, (*me.land, *view.rim))
        hunted = any(view.world.empires[seat].colour == "black" for seat in near)
        if hunted or len(me.land) >= READY_TILES or day - me.joined > READY_TILES:
            yield from map(Align, _callings(view, rng))
        return
    may_convert = day >= oaths.next_conversion(view)
    if may_convert and me.lords and length and length - day < _ENDGAME_ROUNDS:
        yield from _revolts(view)
    if me.colour in FEUDAL and rng.chance(50):
        beaten = {c.defender for c in view.world.clashes if c.attacker == view.seat}
        yield from (
            Demand(s) for s in rng.shuffled(sorted(beaten)) if _outmatches(view, view.seat, s)
        )
    if not me.lords and rng.chance(40):
        yield from _oaths(view, rng)
    if may_convert and rng.chance(25):
        yield from _defections(view, rng)


def _callings(view: Outlook, rng: Rng) -> list[Colour]:
    """Mostly the primary that fewest wear nearby, since a colour's own cannot be conquered."""
    world, home = view.world, view.me.land[0]
    near = (e for e in world.empires.values() if e.land and hexes.distance(home, e.land[0]) < _NEAR)
    worn = Counter(one.colour for one in near)
    primaries = sorted(rng.shuffled(PRIMARIES), key=worn.__getitem__)
    loners: list[Colour] = ["grey", "black"]
    return [*rng.shuffled(loners), *primaries] if rng.chance(20) else [*primaries, *loners]


def _oaths(view: Outlook, rng: Rng) -> Iterator[Action]:
    """Serve a greater realm for a share of its score, and the right to grow beside it."""
    world, mine = view.world, _might(view)
    colours = PRIMARIES if view.me.colour == "grey" else (view.me.colour,)
    heads = (s for s, e in world.empires.items() if e.colour in colours and e.land and not e.lords)
    sizes = {seat: _might(view, seat) for seat in heads if seat not in view.realm}
    greater = [seat for seat, size in sizes.items() if mine < size <= _room(view)]
    yield from map(Swear, sorted(rng.shuffled(greater), key=lambda seat: -sizes[seat]))


def _defections(view: Outlook, rng: Rng) -> Iterator[Action]:
    """Go over to a greater realm that is taking your land, with all who will follow."""
    foes = rng.shuffled(_conquerors(view))
    return (Swear(foe) for foe in foes if 5 * _might(view) // 4 < _might(view, foe) <= _room(view))


def _room(view: Outlook) -> int:
    """The greatest realm that it will join. While it has hope, it hands nobody the world."""
    held = chain.tiles_of(view.world, view.world.empires)
    return held if len(view.me.land) < _LAST_STAND else 2 * held // 3 - _command(view, view.seat)


def _revolts(view: Outlook) -> Iterator[Action]:
    """Break away at the last, if that takes the lead from a lord."""
    world = view.world
    if view.seat in standings.winners(world, view.options):
        return
    worn = {world.empires[seat].colour for seat in world.living()}
    banners: list[Colour] = [colour for colour in PRIMARIES if colour not in worn][:1]
    banners.append("grey")
    for colour in banners:
        if view.seat in standings.winners(
            _without_lords(view, alone=colour == "grey"), view.options
        ):
            yield Align(colour)


def _without_lords(view: Outlook, *, alone: bool) -> World:
    """The world as it would be after leaving them, alone or with all vassals."""
    empires = {
        seat: replace(one, lords=list(one.lords), vassals=list(one.vassals))
        for seat, one in view.world.empires.items()
    }
    world = replace(view.world, empires=empires)
    chain.leave_lords(world, view.seat)
    if alone:
        chain.free_vassals(world, view.seat)
    return world


def _conquerors(view: Outlook) -> list[int]:
    lost = (c for c in view.world.clashes if c.defender == view.seat and c.outcome != "held")
    return sorted({clash.attacker for clash in lost})


def _outmatches(view: Outlook, one: int, other: int) -> bool:
    return 2 * _size(view, one) > 3 * _size(view, other)


def _size(view: Outlook, seat: int) -> int:
    return len(view.world.empires[seat].land)


def _command(view: Outlook, seat: int) -> int:
    """The tiles that a seat would bring with it."""
    return chain.tiles_of(view.world, {seat, *chain.below(view.world, seat)})


def _might(view: Outlook, seat: int | None = None) -> int:
    """The tiles of a seat's whole realm: by default, the viewer's."""
    return chain.tiles_of(view.world, chain.realm(view.world, seat) if seat else view.realm)
