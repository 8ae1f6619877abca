"""A player's own page: where they stand, and what they have ordered."""

from rulesets.kernel.prompts import Briefing
from rulesets.kernel.text import bold, code, count, empire, listing
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import decode
from rulesets.planets.rules import (
    bonuses,
    fleets,
    forces,
    orders,
    plans,
    reach,
    rolls,
    spending,
)


def briefing(galaxy: Galaxy) -> Briefing:
    seat, state = galaxy.viewer, galaxy.state
    if seat is None or seat not in galaxy.living():
        return Briefing(["Your empire has no regions left."])
    position, today = _position(galaxy, seat), []
    if seat in state.turns:
        today = [str(rolls.own_roll(galaxy, seat))]
    elif seat in state.passed:
        today = ["You have passed. You may still roll."]
    elif not state.over:
        position.append(_advice(galaxy, seat))
    realm = state.realms[seat]
    order = plans.describe(galaxy, decode(realm.plan)) if realm.plan else realm.fallback
    missed = f"roll to {order}" if galaxy.options.absent == "defend" else "nothing"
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
    wasted = galaxy.options.wasted_digits
    lost = f"{capital}, your capital, is lost{wasted and f': a roll of {wasted} buys nothing'}."
    lines = [
        f"{size}: {listing(shares, most=4)}." if shares else f"{size}.",
        f"Capital: {capital}." if galaxy.has_capital(seat) else lost,
    ]
    active = bonuses.active(galaxy, seat)
    visiting = [b.place for b in galaxy.state.beacons if seat in b.guests]
    for label, value in {
        "Bonus": bonuses.spell(active),
        "Race": f"{race.name}, {race.gift}" if (race := bonuses.race_of(galaxy, seat)) else "",
        "Continents": listing(_continents(galaxy, land), most=3),
        "Built": listing(_works(galaxy, seat)),
        "Beacons open to you": galaxy.names(visiting),
        "Allies": listing(map(empire, galaxy.state.pacts.partners(seat, "alliance"))),
        "At peace with": listing(map(empire, galaxy.state.pacts.partners(seat, "non-aggression"))),
        "Lost at the last close": galaxy.names(galaxy.lost(seat)),
        "Attacking you today": listing(
            f"{empire(other)} with {points}" for other, points in _attackers(galaxy, seat).items()
        ),
    }.items():
        if value:
            lines.append(f"{label}: {value}.")
    return lines


def _continents(galaxy: Galaxy, land: list[str]) -> list[str]:
    """Those that the empire has a part of, the nearest to whole first."""
    prizes = bonuses.prizes(galaxy)
    held = {name: len(set(land).intersection(places)) for name, places in prizes.items()}
    return [
        f"{name} {held[name]} of {len(prizes[name])} (+{bonuses.for_holding(galaxy, name)} for all)"
        for name in sorted(prizes, key=lambda name: len(prizes[name]) - held[name])
        if held[name]
    ]


def _works(galaxy: Galaxy, seat: int) -> list[str]:
    site = galaxy.teleporter(seat)
    works = [f"a teleporter at {galaxy.board.name(site)}"] if site else []
    works += [f"a beacon at {galaxy.board.name(b.place)}" for b in galaxy.beacons(seat)]
    return works + [
        f"a defence above {orbit.planet}{' (high alert)' if galaxy.on_alert(orbit) else ''}"
        for orbit in galaxy.state.orbits
        if orbit.owner == seat
    ]


def _attackers(galaxy: Galaxy, seat: int) -> dict[int, int]:
    """Who is known to attack a seat today, and with how many points."""
    fielded = forces.muster(galaxy) | fleets.expected(galaxy)
    in_reach = {other: galaxy.planets_in_reach(other) for other in galaxy.living()}
    forces.add_donations(galaxy, fielded, in_reach)
    plans.prepare(galaxy, list(fielded.values()))
    return {other: points for other in sorted(fielded) if (points := fielded[other].threat(seat))}
