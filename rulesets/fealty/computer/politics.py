"""The computer's politics: which colour to wear, whom to serve, and when to give in."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.fealty.computer.manner import Manner
from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.actions import Align, Delegate, Demand, Refuse, Swear
from rulesets.fealty.model.alignments import FEUDAL, PRIMARIES, Colour
from rulesets.fealty.model.state import Offer, World
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import oaths, offers, standings
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action

READY_TILES = 10
"""Until then nature is cheap to buy, and White is safe."""
_TEMPERAMENTS: tuple[Colour | None, ...] = ("white", "grey", "black", *[None] * 5)
"""The path that an empire leans to. Most lean to none, and take a primary."""
_LAST_STAND = 7
"""With fewer tiles than this, any lord is better than none."""
_CROWDED_COURT = 3
"""With this many vassals, it leaves new oaths to them."""
_ENDGAME_ROUNDS = 4
_SETTLED = 14
"""Whoever is still White after so many rounds means to stay so."""
_NEAR = 7
"""Homes this close will soon share a border."""


def answer(view: Outlook) -> Action | None:
    for offer in view.offers:
        if view.seat in offer.silent:
            yes = offers.yes_to(offer)
            return yes if _welcome(view, offer) and allowed(view, yes) else Refuse(offer.sender)
    return None


def scheme(view: Outlook, rng: Rng, manner: Manner) -> Action | None:
    """At most one venture a round, before any other order."""
    if len(view.me.vassals) >= _CROWDED_COURT and not view.me.delegates:
        return Delegate()
    if not is_idle(view) or any(asker == view.seat for asker, _ in view.world.rebuffs):
        return None
    ventures = _ventures(view, rng, manner)
    return next((venture for venture in ventures if allowed(view, venture)), None)


def is_idle(view: Outlook) -> bool:
    """It has given no order this round, and is waiting for no answer."""
    busy = view.vault.orders or any(offer.sender == view.seat for offer in view.offers)
    return not busy and view.me.converted != view.world.day


def _welcome(view: Outlook, offer: Offer) -> bool:
    if offer.kind == "levy":
        return offer.gold <= view.vault.gold // 4
    if offer.kind == "surrender":
        beaten = offer.sender in conquerors(view) and _outmatches(view, offer.sender, view.seat)
        desperate = len(view.me.land) < _LAST_STAND
        worthy = _might(view) < _might(view, offer.sender) <= _room(view) and not _content(view)
        return beaten and (desperate or worthy)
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


def _ventures(view: Outlook, rng: Rng, manner: Manner) -> Iterator[Action]:
    me, day = view.me, view.world.day
    if me.colour == "white":
        yield from map(Align, _callings(view, rng, manner))
        return
    if _hunts(view, manner):
        yield Align("black")
    may_convert = day >= oaths.next_conversion(view)
    if may_convert and me.lords and _ending(view):
        yield from _revolts(view)
    if me.colour in FEUDAL and rng.chance(50):
        beaten = {c.defender for c in view.world.clashes if c.attacker == view.seat}
        yield from (
            Demand(s) for s in rng.shuffled(sorted(beaten)) if _outmatches(view, view.seat, s)
        )
    if _content(view):
        return
    if not me.lords and rng.chance(40):
        yield from _oaths(view, rng)
    if may_convert and rng.chance(25):
        yield from _defections(view, rng)


def _callings(view: Outlook, rng: Rng, manner: Manner) -> list[Colour]:
    """The colours for which White would leave now, the best first.

    Of the primaries it prefers the one that fewest wear nearby, whom it could not conquer.
    """
    world, me, home = view.world, view.me, view.me.land[0]
    leaning = _temperament(view) if manner.whimsical else None
    if leaning == "white" and not _overrun(view):
        return []
    near = (e for e in world.empires.values() if e.land and hexes.distance(home, e.land[0]) < _NEAR)
    worn = Counter(one.colour for one in near)
    beside = land.touching(world, (*me.land, *view.rim))
    hunted = any(world.empires[seat].colour == "black" for seat in beside)
    ready = len(me.land) >= READY_TILES or world.day - me.joined > READY_TILES
    if not (ready or hunted or (manner.wary and worn["black"])):
        return []
    primaries = sorted(rng.shuffled(PRIMARIES), key=worn.__getitem__)
    first: list[Colour] = [leaning] if leaning in ("grey", "black") else []
    return [*first, *primaries, "grey", "black"]


def _overrun(view: Outlook) -> bool:
    """It is losing land, too early to outlast that behind walls."""
    length = view.options.length
    return bool(conquerors(view)) and (length is None or 3 * view.world.day < 2 * length)


def _content(view: Outlook) -> bool:
    """White and Grey would give up the points of their path, and do so only to survive."""
    path = view.me.colour
    scoring = path in ("white", "grey") and path in view.options.rewards
    return scoring and len(view.me.land) >= _LAST_STAND


def _temperament(view: Outlook) -> Colour | None:
    """It follows from the land where it was born, so that it lasts without being stored."""
    home = view.me.land[0]
    around = [view.world.tiles[tile].terrain for tile in land.sight(home, view.options)]
    leaning = Rng(home.encode(), " ".join(around)).choice(_TEMPERAMENTS)
    return None if leaning == "white" and not view.options.white_points else leaning


def _hunts(view: Outlook, manner: Manner) -> bool:
    """Only Black can stop a White who is winning. A member of a realm would lose too much."""
    world, me = view.world, view.me
    whites = [seat for seat in view.neighbours if world.empires[seat].colour == "white"]
    if not whites or me.colour == "black" or me.vassals or me.lords or not manner.thorough:
        return False
    settled = [s for s in whites if world.day - world.empires[s].joined > _SETTLED]
    return bool(settled) and not set(settled).isdisjoint(standings.winners(world, view.options))


def _ending(view: Outlook) -> bool:
    length = view.options.length
    return length is not None and length - view.world.day < _ENDGAME_ROUNDS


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
    foes = rng.shuffled(conquerors(view))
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


def conquerors(view: Outlook) -> list[int]:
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
