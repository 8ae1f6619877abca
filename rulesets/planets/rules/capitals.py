"""Dealing capitals, and moving one before its first roll."""

from rulesets.kernel.board import Board
from rulesets.kernel.context import Founding
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model import superseded
from rulesets.planets.model.galaxy import Ctx, Galaxy, named_land
from rulesets.planets.model.state import Realm, State
from rulesets.planets.rules import newcomers
from rulesets.planets.rules.newcomers import free_mainland


def setup(ctx: Ctx) -> State:
    galaxy = Galaxy(State(), ctx.board, ctx.options)
    # Those who asked for a place have it before any is dealt.
    for seat in sorted(ctx.initiative(ctx.table.seats), key=lambda s: not _wished(galaxy, s, ctx)):
        _deal(galaxy, seat, ctx)
    for seat in ctx.table.seats:
        ctx.emit(
            say("planets.starts", seat=seat, address=_address(galaxy, seat, ctx)),
            "C5",
            places=[galaxy.capital(seat)],
        )
    ctx.emit(
        say("planets.how_to_begin"),
        "R5",
    )
    return galaxy.state


def starts(board: Board) -> list[Choice]:
    """None among planets that are made for their players."""
    made = any(place.group and not place.traits for place in board.places.values())
    return [] if made else [Choice(name, name) for name in reversed(named_land(board))]


def join(galaxy: Galaxy, seat: int, ctx: Ctx) -> None:
    again = ctx.foundings.get(seat, Founding()).again
    regions = 1 if again else newcomers.share(galaxy)
    teleporter = not again and newcomers.gets_teleporter(galaxy)
    _deal(galaxy, seat, ctx, regions)
    if teleporter:
        galaxy.state.teleporters.add(galaxy.capital(seat))
    land, address = galaxy.land(seat), _address(galaxy, seat, ctx)
    joins = say("planets.joins", seat=seat, address=address, land=len(land), teleporter=teleporter)
    ctx.emit(joins, "R16", places=land)


def movable(galaxy: Galaxy, seat: int) -> bool:
    state = galaxy.state
    return state.realms[seat].founded == state.day and seat not in state.turns


def sites(galaxy: Galaxy, seat: int) -> list[str]:
    """Where a capital may move: as far from the others as it is now, or `capital_gap` if less."""
    steps, gap = _steps_from_rivals(galaxy, seat), galaxy.options.capital_gap
    least = min(gap, steps.get(galaxy.capital(seat), gap))
    planets = list(galaxy.planets) if galaxy.continents else [galaxy.home(seat)]
    free = [place for planet in planets for place in free_mainland(galaxy, planet)]
    free += [place for place in galaxy.land(seat) if place != galaxy.capital(seat)]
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
    land, former = galaxy.land(seat), galaxy.capital(seat)
    for place in [former] if superseded.newcomers_start_bare(galaxy.options) else land:
        del state.owners[place]
    if former in state.teleporters:
        state.teleporters ^= {former, region}
    state.realms[seat].capital = region
    _settle(galaxy, seat, 1 if superseded.newcomers_start_bare(galaxy.options) else len(land))
    ctx.emit(say("planets.capital_moved", seat=seat, place=name), "C5", places=[region])


def _deal(galaxy: Galaxy, seat: int, ctx: Ctx, regions: int = 1) -> None:
    best = _near_wish(galaxy, seat, ctx) or _far_from_rivals(galaxy, seat, ctx, regions)
    capital = best[ctx.roll("capital", len(best), seat) - 1]
    race = ctx.foundings.get(seat, Founding()).race
    galaxy.state.realms[seat] = Realm(capital, galaxy.state.day, race=race)
    _settle(galaxy, seat, regions)


def _settle(galaxy: Galaxy, seat: int, regions: int) -> None:
    land = newcomers.pocket(galaxy, galaxy.capital(seat))[:regions]
    galaxy.state.owners |= dict.fromkeys(land, seat)


def _wished(galaxy: Galaxy, seat: int, ctx: Ctx) -> list[str]:
    name = ctx.foundings.get(seat, Founding()).start
    return named_land(galaxy.board).get(name, []) if name else []


def _near_wish(galaxy: Galaxy, seat: int, ctx: Ctx) -> list[str]:
    """The free regions that are nearest to what a seat asked for, and far enough from rivals."""
    if not (wished := _wished(galaxy, seat, ctx)):
        return []
    steps, gap = _steps_from_rivals(galaxy, seat), galaxy.options.capital_gap
    near = {
        place: away
        for place, away in galaxy.steps_from(wished).items()
        if galaxy.owner(place) is None and steps.get(place, gap) >= gap
    }
    least = min(near.values(), default=0)
    return [place for place in near if near[place] == least]


def _far_from_rivals(galaxy: Galaxy, seat: int, ctx: Ctx, regions: int) -> list[str]:
    planets = list(galaxy.planets)
    due = (1 + (seat - 1) // galaxy.options.players_per_planet) % len(planets)
    homes = [free_mainland(galaxy, planet) for planet in planets[due:] + planets[:due]]
    if galaxy.continents:
        homes.sort(key=lambda free: bool(free) and len(galaxy.holders(galaxy.planet_of(free[0]))))
    free = next(filter(None, homes), None)
    if free is None:
        raise Refusal("This map has no free region left for another capital.")
    free, steps = newcomers.roomiest(galaxy, free, regions), _steps_from_rivals(galaxy, seat)
    if not steps.keys() & free and (galaxy.one_piece or galaxy.options.players_per_planet > 1):
        # The first of several goes to an edge, which leaves the most room for the rest.
        steps = galaxy.steps_from([free[ctx.roll("edge", len(free), seat) - 1]])
    farthest = max(steps.get(place, 0) for place in free)
    return [place for place in free if steps.get(place, 0) == farthest]


def _steps_from_rivals(galaxy: Galaxy, seat: int) -> dict[str, int]:
    realms = galaxy.state.realms
    return galaxy.steps_from(realm.capital for other, realm in realms.items() if other != seat)


def _address(galaxy: Galaxy, seat: int, ctx: Ctx) -> Phrase:
    capital, wished = galaxy.capital(seat), _wished(galaxy, seat, ctx)
    return say(
        "planets.address",
        place=galaxy.board.name(capital),
        planet=None if galaxy.one_piece else galaxy.home(seat),
        denied=ctx.foundings[seat].start if wished and capital not in wished else None,
    )
