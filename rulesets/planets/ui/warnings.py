"""What a roll would waste, or end for good."""

from rulesets.kernel.forms import Action
from rulesets.kernel.text import empire, listing
from rulesets.planets.model.actions import Access, Attack, Build, Donate, Invade, Plan
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import decode
from rulesets.planets.rules import fleets, forces
from rulesets.shared.pacts import BreakPact


def warning(galaxy: Galaxy, action: Action) -> str | None:
    seat = galaxy.viewer
    if seat is None:
        return None
    match action:
        case Attack(empire=target) if galaxy.state.pacts.between(seat, target):
            return f"This ends your pact with {empire(target)}."
        case Plan(steps=steps):
            named = {step.empire for step in decode(steps)}
            friends = listing(empire(s) for s in galaxy.state.pacts.partners(seat) if s in named)
            return f"A point that reaches {friends} ends your pact." if friends else None
        case BreakPact(empire=other):
            given = any(
                (turn := galaxy.state.turns.get(giver)) and turn.order == Donate(taker)
                for giver, taker in ((seat, other), (other, seat))
            )
            lost = " Today's gift between you will be lost." * given
            return f"The pact ends at once, and only {empire(other)} can agree to another.{lost}"
        case Invade():
            return _fleet(galaxy, seat, action)
        case Donate():
            return _gift(galaxy, seat, action.empire)
        case Build() if galaxy.last_day:
            return "This is the last day, so nothing that you build will ever work."
        case Access(allow=False) if galaxy.last_day:
            return "This is the last day, and a beacon stays open until the day is over."
        case Access(empire=guest, allow=True):
            return f"With a teleporter, {empire(guest)} could seize the region under your beacon."
    return None


def _fleet(galaxy: Galaxy, seat: int, order: Invade) -> str | None:
    if order.planet not in fleets.destinations(galaxy, seat):
        return None
    site = fleets.site_of(galaxy, order)
    owner = galaxy.owner(site)
    if not fleets.chance(galaxy, seat, site, order.escort):
        stops = f"The orbital defence of {order.planet} will stop this fleet, whatever you roll"
        return stops + ", unless another fleet breaks it first" * (len(galaxy.living()) > 2) + "."
    if not galaxy.teleporter(seat):
        return "You have no teleporter, so your beacon would land without troops."
    if owner and galaxy.state.pacts.between(seat, owner):
        return f"Landing there ends your pact with {empire(owner)}."
    return None


def _gift(galaxy: Galaxy, seat: int, partner: int) -> str | None:
    """Against the partner's order where that is known, and else against all that it might do."""
    mine, theirs = galaxy.planets_in_reach(seat), galaxy.planets_in_reach(partner)
    who, rule = empire(partner), "You need land there, or a teleporter and a beacon (C12)."
    force = (forces.muster(galaxy) | fleets.expected(galaxy)).get(partner)
    if force and force.site and (planet := galaxy.planet_of(force.site)) not in mine:
        return f"{who} is landing on {planet}, where your roll would count for nothing. {rule}"
    shared = listing(sorted(mine & theirs))
    if not shared and not (force and force.site):
        there = listing(sorted(mine), "or")
        return f"Your roll counts for nothing unless {who} lands on {there} today (C12)."
    for target, assault in force.assaults.items() if force else ():
        if assault.front.isdisjoint(mine):
            return (
                f"{who} attacks {empire(target)} on {listing(sorted(assault.front))}, and your "
                f"roll cannot join in. {rule} It could only block or settle on {shared}."
            )
    turn = galaxy.state.turns.get(partner)
    known = turn and turn.order and not isinstance(turn.order, Plan)
    if not known and (beyond := theirs - mine):
        return f"Your roll counts only on {shared}, and not on {listing(sorted(beyond))}. {rule}"
    return None
