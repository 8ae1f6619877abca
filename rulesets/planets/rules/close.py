"""The end of a day."""

from rulesets.kernel import days
from rulesets.kernel.wording import say
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.rules import beacons, bonuses, building, fleets, forces, plans, reports, rolls
from rulesets.planets.rules.forces import Force
from rulesets.planets.rules.spending import Advance
from rulesets.planets.rules.standings import summary


def close(galaxy: Galaxy, ctx: Ctx) -> None:
    rolls.roll_for_the_absent(galaxy, ctx)
    builds = building.successes(galaxy)
    # Taken now, since the close changes what a roll needs and buys.
    outcomes = {seat: rolls.outcome(galaxy, seat) for seat in galaxy.state.turns}
    conquered = {seat: bonuses.conquered(galaxy, seat) for seat in galaxy.living()}
    bonuses.bank(galaxy)
    fielded = _fight(galaxy, ctx)
    _end_broken_pacts(galaxy, fielded, ctx)
    beacons.cut_off_traitors(galaxy, _attacks(fielded), ctx)
    building.complete(galaxy, builds, ctx)
    _hail_conquests(galaxy, conquered, ctx)
    _count_losses(galaxy, ctx)
    reports.tell_the_rest(galaxy, fielded, outcomes, ctx)
    beacons.see_guests_out(galaxy)
    _dawn_or_end(galaxy, ctx)


def _fight(galaxy: Galaxy, ctx: Ctx) -> list[Force]:
    initiative = ctx.initiative(galaxy.living())
    ctx.emit(say("planets.initiative", seats=initiative), "G2", quiet=True)
    in_reach = {seat: galaxy.planets_in_reach(seat) for seat in initiative}
    by_seat = forces.muster(galaxy)
    by_seat |= fleets.fly(galaxy, initiative, ctx)
    reports.tell_lost_gifts(galaxy, forces.add_donations(galaxy, by_seat, in_reach), ctx)
    in_order = [by_seat[seat] for seat in initiative if seat in by_seat]
    plans.prepare(galaxy, in_order)
    forces.cancel(in_order)
    advance = Advance(galaxy)
    advance.run(in_order)
    reports.tell(advance, by_seat, ctx)
    galaxy.state.captures = advance.captures
    return in_order


def _end_broken_pacts(galaxy: Galaxy, fielded: list[Force], ctx: Ctx) -> None:
    pacts = galaxy.state.pacts
    for seat, other in ((force.seat, target) for force in fielded for target in force.targets):
        if pacts.between(seat, other):
            pacts.dissolve(seat, other)
            pacts.remember_betrayal(seat, other, ctx)
            ctx.emit(say("planets.pact_broken", seat=seat, other=other), "C10")


def _attacks(fielded: list[Force]) -> list[tuple[int, int]]:
    """Who attacked whom, other than by fleet."""
    return sorted((f.seat, target) for f in fielded if not f.site for target in f.targets)


def _hail_conquests(galaxy: Galaxy, before: dict[int, list[str]], ctx: Ctx) -> None:
    for seat, held in before.items():
        for planet in bonuses.conquered(galaxy, seat):
            if planet not in held:
                bonus = bonuses.for_holding(galaxy, planet)
                line = say("planets.conquered", seat=seat, planet=planet, bonus=bonus)
                ctx.emit(line, "R15", places=galaxy.areas[planet])


def _count_losses(galaxy: Galaxy, ctx: Ctx) -> None:
    state = galaxy.state
    building.drop_orbits(galaxy)
    for seat in galaxy.living():
        realm = state.realms[seat]
        realm.banked = realm.banked and galaxy.has_capital(seat)
        if not galaxy.land(seat):
            realm.out = True
            state.pacts.forget(seat)
            ctx.emit(say("planets.out", seat=seat), "R16", places=galaxy.lost(seat))


def _dawn_or_end(galaxy: Galaxy, ctx: Ctx) -> None:
    state, living = galaxy.state, galaxy.living()
    if not any(event.posted and event.places for event in ctx.events):
        ctx.emit(say("planets.no_change"), "R7")
    state.turns, state.passed = {}, set()
    state.pacts.lapse(before_day=state.day)
    if len(living) == 1:
        ctx.finish(living, "victory")
    elif not days.end_if_last(state.day, ctx, lambda: summary(galaxy).standings):
        state.day += 1
        ctx.dawn()
    state.over = ctx.result is not None
