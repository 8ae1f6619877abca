"""A player's own page: where they stand, and what they can do now."""

from rulesets.kernel.forms import Action, Done
from rulesets.kernel.prompts import Briefing, Prompt
from rulesets.kernel.text import bold, code, count, empire, listing
from rulesets.planets import (
    actions,
    bonuses,
    building,
    fleets,
    gets,
    orders,
    reach,
    rolls,
    spending,
)
from rulesets.planets.actions import Access, Attack, Build, Expand, Invade
from rulesets.planets.choices import choices
from rulesets.planets.forces import worth
from rulesets.planets.galaxy import Galaxy
from rulesets.shared import pacts


def prompts(galaxy: Galaxy) -> list[Prompt]:
    seat, state = galaxy.viewer, galaxy.state
    if seat is None or seat not in galaxy.living() or state.over:
        return []
    today = [] if seat in state.turns else _orders(galaxy, seat)
    answers = [prompt for offer in state.pacts.offers_to(seat) for prompt in pacts.answers(offer)]
    standing = [Prompt("Where to fill", actions.SetFill, ask=("fill",), kind="standing")]
    if galaxy.options.absent == "defend":
        standing.append(Prompt("If I miss a day", actions.SetFallback, {}, ("order",), "standing"))
    possible = [
        prompt
        for prompt in (*today, *answers, *_dealings(galaxy, seat))
        if not prompt.ask or choices(galaxy, prompt.form, prompt.ask[0], prompt.fixed)
    ]
    return possible + standing


def _orders(galaxy: Galaxy, seat: int) -> list[Prompt]:
    state, offered = galaxy.state, []
    if reach.has_room(galaxy, seat):
        offered += [Prompt("Expand", Expand), Prompt("Expand to…", Expand, ask=("regions",))]
    targets = reach.targets(galaxy, seat)
    whom = {"empire": targets[0]} if len(targets) == 1 else {}
    ask = ("regions",) if whom else ("empire", "regions")
    offered += [
        Prompt("Attack", Attack, whom, ask),
        Prompt("All-out attack", Attack, {**whom, "devote": True}, ask),
    ]
    # A beacon is no use without a teleporter, unless it is for a friend.
    if galaxy.teleporter(seat) or state.pacts.partners(seat):
        offered += [
            Prompt("Invade", Invade, ask=("planet", "site")),
            Prompt("Invade with warships", Invade, {"escort": True}, ("planet", "site")),
        ]
    offered += [
        Prompt("Build", Build, ask=("what",)),
        Prompt("Defend", actions.Defend),
        Prompt("Donate", actions.Donate, ask=("empire",)),
        Prompt("Move capital", actions.MoveCapital, ask=("region",), kind="other", rare=True),
    ]
    if len(galaxy.footholds(seat)) > 1:
        offered.append(Prompt("Guard a planet", Build, {"what": "orbit"}, ("planet",), "other"))
    return offered if seat in state.passed else [*offered, Prompt("Pass", Done, kind="other")]


def _dealings(galaxy: Galaxy, seat: int) -> list[Prompt]:
    return [
        Prompt("Offer a pact", pacts.Propose, ask=("empire", "kind"), kind="other", rare=True),
        Prompt("End a pact", pacts.BreakPact, ask=("empire",), kind="other", rare=True),
        *(
            Prompt(label, Access, {"allow": allow}, ("empire", "beacon"), "other", rare=True)
            for label, allow in (("Share a beacon", True), ("Shut a beacon", False))
            if galaxy.beacons(seat)
        ),
    ]


def preview(galaxy: Galaxy, action: Action) -> str | None:
    """A warning before a step that is likely to be regretted."""
    seat = galaxy.viewer
    if seat is None:
        return None
    match action:
        case Attack(empire=target) if galaxy.state.pacts.between(seat, target):
            return f"This ends your pact with {empire(target)}."
        case Invade():
            return _fleet_warning(galaxy, seat, action)
        case Access(empire=guest, allow=True):
            return f"With a teleporter, {empire(guest)} could seize the region under your beacon."
    return None


def _fleet_warning(galaxy: Galaxy, seat: int, order: Invade) -> str | None:
    if order.planet not in fleets.destinations(galaxy, seat):
        return None
    site = order.site or fleets.sites(galaxy, order.planet)[0]
    owner = galaxy.owner(site)
    if not fleets.chance(galaxy, seat, site, order.escort):
        return f"The orbital defence of {order.planet} will stop this fleet, whatever you roll."
    if not galaxy.teleporter(seat):
        return "You have no teleporter, so your beacon would land without troops."
    if owner and galaxy.state.pacts.between(seat, owner):
        return f"Landing there ends your pact with {empire(owner)}."
    return None


def briefing(galaxy: Galaxy) -> Briefing:
    seat, state = galaxy.viewer, galaxy.state
    if seat is None or seat not in galaxy.living():
        return Briefing(["Your empire has no regions left."])
    position, today = _position(galaxy, seat), []
    if seat in state.turns:
        today = [rolls.own_roll(galaxy, seat)]
    elif seat in state.passed:
        today = ["You have passed. You may still roll."]
    elif not state.over:
        position.append(_advice(galaxy, seat))
    realm = state.realms[seat]
    missed = f"roll to {realm.fallback}" if galaxy.options.absent == "defend" else "nothing"
    fill = "close to your capital" if realm.fill == "nearest" else realm.fill
    return Briefing(position, today, [f"If you miss a day: {missed}.", f"Fill: {fill}."])


def _advice(galaxy: Galaxy, seat: int) -> str:
    if _attackers(galaxy, seat):
        return "A roll to expand, attack or defend blocks first, point for point."
    if reach.frontier(galaxy, seat).keys() & spending.retakes(galaxy, seat):
        return f"Retake what you lost with {code('/roll defend')}."
    return orders.next_step(galaxy, seat)


def _position(galaxy: Galaxy, seat: int) -> list[str]:
    land, capital = galaxy.land(seat), galaxy.board.name(galaxy.capital(seat))
    shares = [
        f"{sum(place in land for place in places)} of {len(places)} on {planet}"
        for planet, places in galaxy.planets.items()
        if planet in galaxy.footholds(seat) and not galaxy.one_piece
    ]
    size = bold(count(len(land), "region"))
    lost = f"{capital}, your capital, is lost: a 3 or 4 buys nothing."
    lines = [
        f"{size}: {listing(shares, most=4)}." if shares else f"{size}.",
        f"Capital: {capital}." if galaxy.has_capital(seat) else lost,
    ]
    active = bonuses.active(galaxy, seat)
    visiting = [b.place for b in galaxy.state.beacons if seat in b.guests]
    for label, value in {
        "Bonus": bonuses.spell(active),
        "Built": listing(_works(galaxy, seat)),
        "Beacons open to you": galaxy.names(visiting),
        "Allies": listing(map(empire, galaxy.state.pacts.partners(seat, "alliance"))),
        "At peace with": listing(map(empire, galaxy.state.pacts.partners(seat, "non-aggression"))),
        "Lost at the last close": galaxy.names(galaxy.lost(seat)),
        "Attacking you today": listing(
            f"{empire(other)} with {worth(galaxy, other)}" for other in _attackers(galaxy, seat)
        ),
    }.items():
        if value:
            lines.append(f"{label}: {value}.")
    return lines


def _works(galaxy: Galaxy, seat: int) -> list[str]:
    works = [building.NAMES["teleporter"]] if galaxy.teleporter(seat) else []
    works += [f"a beacon at {galaxy.board.name(b.place)}" for b in galaxy.beacons(seat)]
    return works + [
        f"a defence above {orbit.planet}{' (high alert)' if galaxy.on_alert(orbit) else ''}"
        for orbit in galaxy.state.orbits
        if orbit.owner == seat
    ]


def _attackers(galaxy: Galaxy, seat: int) -> list[int]:
    def threatens(order: actions.Order | None, get: gets.Get) -> bool:
        if isinstance(order, Invade) and get.passes(fleets.need(order.escort)):
            return galaxy.owner(fleets.landing_site(order, get)) == seat
        return isinstance(order, Attack) and order.empire == seat

    turns = sorted(galaxy.state.turns.items())
    return [
        other
        for other, turn in turns
        if threatens(turn.order, galaxy.get(turn.number)) and worth(galaxy, other)
    ]
