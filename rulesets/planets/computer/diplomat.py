"""The computer's pacts, and what it does for its partners: open beacons and donated rolls."""

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.planets.model.actions import Access, Attack, Donate, Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import beacons, orders, reach
from rulesets.shared import diplomacy
from rulesets.shared.diplomacy import Court


def diplomat(galaxy: Galaxy, rng: Rng, level: Level) -> Action | None:
    seat, state = galaxy.viewer, galaxy.state
    assert seat is not None
    near = reach.targets(galaxy, seat) if galaxy.one_piece else galaxy.living()
    court = Court(
        seat=seat,
        level=level,
        day=state.day,
        pacts=state.pacts,
        sizes=galaxy.sizes(),
        near=() if galaxy.last_day else near,
        foes=_foes(galaxy, seat),
    )
    return diplomacy.negotiate(court, rng) or _access(galaxy, court) or _donation(galaxy, court)


def _foes(galaxy: Galaxy, seat: int) -> set[int]:
    """Who has just taken its land, and whom today's roll will hit."""
    foes = {capture.taker for capture in galaxy.state.captures if capture.loser == seat}
    order = turn.order if (turn := galaxy.state.turns.get(seat)) else None
    if isinstance(order, Invade) and order.site:
        foes.add(galaxy.owner(order.site) or 0)
    return foes | {order.empire} if isinstance(order, Attack) else foes


def _access(galaxy: Galaxy, court: Court) -> Action | None:
    """Partners get its beacons on the leader's planets, and never the one at its capital."""
    for beacon in galaxy.beacons(court.seat):
        for guest in sorted(beacon.guests - beacon.leaving - set(court.partners)):
            return Access(guest, allow=False)
        planet = galaxy.planet_of(beacon.place)
        at_the_front = court.leader != court.seat and court.leader in galaxy.holders(planet)
        if at_the_front and planet != galaxy.home(court.seat):
            for partner in court.partners:
                if partner != court.leader and not beacons.is_open(beacon, partner):
                    return Access(partner, beacon=beacon.place)
    return None


def _donation(galaxy: Galaxy, court: Court) -> Action | None:
    """With nothing in its own reach, it helps a partner who is losing land to the leader."""
    seat, leader = court.seat, court.leader
    hurt = {c.loser for c in galaxy.state.captures if leader and c.taker == leader}
    if hurt.isdisjoint(court.partners) or galaxy.lost(seat) or reach.has_room(galaxy, seat):
        return None
    if not set(reach.targets(galaxy, seat)) <= set(court.partners):
        return None
    return next((Donate(p) for p in orders.recipients(galaxy, seat) if p in hurt), None)
