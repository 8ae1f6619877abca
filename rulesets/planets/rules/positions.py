"""Going on from a spreadsheet, in place of dealing capitals."""

from rulesets.kernel.context import Founding
from rulesets.kernel.positions import Column, Entry, Plot, Sheet, Survey, is_mark, owner_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Beacon, Orbit, Realm, State

COLUMNS = (
    Column("Planet", "for your information", of="map"),
    Column("Teleporter", "any mark"),
    Column(
        "Beacon", "x for the owner's, or the names of those who have one there", "beacons", "seats"
    ),
    Column("Orbit", "likewise, for an orbital defence of that planet", "orbitaldefence", "seats"),
)


def setup(ctx: Ctx, survey: Survey) -> State:
    state = State(day=survey.position.day, owners=survey.owners)
    galaxy = Galaxy(state, ctx.board, ctx.options)

    def teleporter(plot: Plot, text: str) -> None:
        if is_mark(text):
            owner_of(plot, "Teleporter")
            state.teleporters.add(plot.place)

    survey.each("Teleporter", teleporter)
    for plot in survey.position.plots:
        state.beacons += [Beacon(plot.place, seat) for seat in plot.seats.get("Beacon", ())]
        with survey.row(plot.where):
            for seat in plot.seats.get("Orbit", ()):
                _guard(galaxy, Orbit(galaxy.planet_of(plot.place), seat))
    survey.check()
    for seat in ctx.table.seats:
        race = ctx.foundings.get(seat, Founding()).race
        state.realms[seat] = Realm(survey.capitals[seat], founded=0, race=race)
    survey.doubts += [
        f"{empire(seat)} does not hold its own capital."
        for seat in ctx.table.seats
        if not galaxy.has_capital(seat)
    ]
    return state


def _guard(galaxy: Galaxy, orbit: Orbit) -> None:
    if orbit.planet not in galaxy.footholds(orbit.owner):
        raise Refusal(f"{empire(orbit.owner)} has no land on {orbit.planet} to guard from orbit.")
    if orbit not in galaxy.state.orbits:
        galaxy.state.orbits.append(orbit)


def entry(galaxy: Galaxy, place: str) -> Entry:
    state, planet = galaxy.state, galaxy.planet_of(place)
    orbits = (o for o in state.orbits if o.planet == planet and galaxy.planets[planet][0] == place)
    cells = {
        "Planet": planet,
        "Teleporter": "x" * (place in state.teleporters),
        "Beacon": ", ".join(empire(each.owner) for each in state.beacons if each.place == place),
        "Orbit": ", ".join(empire(orbit.owner) for orbit in orbits),
    }
    capital = next((seat for seat in galaxy.living() if galaxy.capital(seat) == place), None)
    return Entry(galaxy.owner(place), capital, cells)


SHEET = Sheet(COLUMNS, setup, entry)
