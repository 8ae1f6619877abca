"""Dealing capitals, and moving one before its first roll."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.options import PLAYERS
from rulesets.planets.model.state import Realm, State


def setup(ctx: Ctx) -> State:
    galaxy = Galaxy(State(), ctx.board, ctx.options)
    for seat in ctx.initiative(ctx.table.seats):
        _deal(galaxy, seat, ctx)
    for seat in ctx.table.seats:
        ctx.emit(
            say("planets.starts", seat=seat, address=_address(galaxy, seat)),
            "C5",
            places=[galaxy.capital(seat)],
        )
    ctx.emit(
        say("planets.how_to_begin"),
        "R5",
    )
    return galaxy.state


def joinable(galaxy: Galaxy) -> bool:
    state = galaxy.state
    in_time = state.day <= galaxy.options.last_day_to_join and not state.over
    room = not galaxy.one_piece or any(_free_mainland(galaxy, name) for name in galaxy.planets)
    return in_time and room and len(state.realms) + 1 in PLAYERS


def join(galaxy: Galaxy, seat: int, ctx: Ctx) -> None:
    _deal(galaxy, seat, ctx)
    ctx.emit(
        say("planets.joins", seat=seat, address=_address(galaxy, seat)),
        "R16",
        places=[galaxy.capital(seat)],
    )


def movable(galaxy: Galaxy, seat: int) -> bool:
    state = galaxy.state
    return state.realms[seat].founded == state.day and seat not in state.turns


def sites(galaxy: Galaxy, seat: int) -> list[str]:
    """Where a capital may move: as far from the others as it is now, or `capital_gap` if less."""
    steps, gap = _steps_from_rivals(galaxy, seat), galaxy.options.capital_gap
    least = min(gap, steps.get(galaxy.capital(seat), gap))
    free = _free_mainland(galaxy, galaxy.home(seat))
    return [place for place in free if steps.get(place, gap) >= least]


def move(galaxy: Galaxy, seat: int, region: str, ctx: Ctx) -> None:
    state, name = galaxy.state, galaxy.board.name(region)
    if not movable(galaxy, seat):
        raise Refusal("Your capital is fixed for good. It can move only before your first roll.")
    if region == galaxy.capital(seat):
        raise Refusal(f"{name} is already your capital.")
    if region not in (allowed := sites(galaxy, seat)):
        where = f"Choose {galaxy.names(allowed, 'or')}." if allowed else "No other region will do."
        raise Refusal(
            f"{name} cannot be your capital: that takes a free region of your home planet, "
            f"well away from other capitals. {where}"
        )
    del state.owners[galaxy.capital(seat)]
    state.realms[seat].capital, state.owners[region] = region, seat
    ctx.emit(say("planets.capital_moved", seat=seat, place=name), "C5", places=[region])


def _deal(galaxy: Galaxy, seat: int, ctx: Ctx) -> None:
    planets = list(galaxy.planets)
    due = (1 + (seat - 1) // galaxy.options.players_per_planet) % len(planets)
    homes = (_free_mainland(galaxy, planet) for planet in planets[due:] + planets[:due])
    free = next(filter(None, homes), None)
    if free is None:
        raise Refusal("This map has no free region left for another capital.")
    steps = _steps_from_rivals(galaxy, seat)
    if not steps.keys() & free and (galaxy.one_piece or galaxy.options.players_per_planet > 1):
        # The first of several goes to an edge, which leaves the most room for the rest.
        steps = galaxy.steps_from([free[ctx.roll("edge", len(free), seat) - 1]])
    farthest = max(steps.get(place, 0) for place in free)
    best = [place for place in free if steps.get(place, 0) == farthest]
    capital = best[ctx.roll("capital", len(best), seat) - 1]
    galaxy.state.realms[seat] = Realm(capital, galaxy.state.day)
    galaxy.state.owners[capital] = seat


def _steps_from_rivals(galaxy: Galaxy, seat: int) -> dict[str, int]:
    realms = galaxy.state.realms
    return galaxy.steps_from(realm.capital for other, realm in realms.items() if other != seat)


def _free_mainland(galaxy: Galaxy, planet: str) -> list[str]:
    """The free regions of a planet's largest piece: a capital on an islet could never grow."""
    pieces: list[dict[str, int]] = []
    for place in galaxy.planets[planet]:
        if not any(place in piece for piece in pieces):
            pieces.append(galaxy.steps_from([place]))
    mainland = max(pieces, key=len)
    return [p for p in galaxy.planets[planet] if p in mainland and galaxy.owner(p) is None]


def _address(galaxy: Galaxy, seat: int) -> Phrase:
    planet = None if galaxy.one_piece else galaxy.home(seat)
    return say("planets.address", place=galaxy.board.name(galaxy.capital(seat)), planet=planet)
