"""Who may still join, and the start that puts them level with the field."""

from statistics import median_low

from rulesets.planets.model import superseded
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.options import PLAYERS
from rulesets.planets.rules import reach


def joinable(galaxy: Galaxy) -> bool:
    state, last = galaxy.state, galaxy.options.joins_close
    in_time = (last is None or state.day <= last) and not state.over
    grows = not galaxy.one_piece and not galaxy.continents
    new_planet = grows and len(state.realms) % galaxy.options.players_per_planet == 0
    room = new_planet or any(free_mainland(galaxy, name) for name in galaxy.planets)
    return in_time and room and len(state.realms) + 1 in PLAYERS


def free_mainland(galaxy: Galaxy, planet: str) -> list[str]:
    """The free regions of a planet's largest piece: a capital on an islet could never grow."""
    pieces: list[dict[str, int]] = []
    for place in galaxy.planets[planet]:
        if not any(place in piece for piece in pieces):
            pieces.append(galaxy.steps_from([place]))
    mainland = max(pieces, key=len)
    return [p for p in galaxy.planets[planet] if p in mainland and galaxy.owner(p) is None]


def share(galaxy: Galaxy) -> int:
    """As many regions as the middle empire has, but never the lead."""
    if superseded.newcomers_start_bare(galaxy.options):
        return 1
    sizes = [len(galaxy.land(seat)) for seat in galaxy.living()]
    return max(1, min(median_low(sizes), max(sizes) - 1))


def gets_teleporter(galaxy: Galaxy) -> bool:
    living = galaxy.living()
    most = 2 * sum(bool(galaxy.teleporter(seat)) for seat in living) > len(living)
    return most and not superseded.newcomers_start_bare(galaxy.options)


def pocket(galaxy: Galaxy, place: str) -> list[str]:
    """The free land that hangs together with a free region, nearest first."""
    return list(reach.steps_from(galaxy, [place], None))


def roomiest(galaxy: Galaxy, free: list[str], regions: int) -> list[str]:
    """Those with room around them for so many regions, or else with the most."""
    room: dict[str, int] = {}
    for place in free if regions > 1 else ():
        if place not in room:
            around = pocket(galaxy, place)
            room |= dict.fromkeys(around, min(regions, len(around)))
    most = max((room.get(place, 1) for place in free), default=1)
    return [place for place in free if room.get(place, 1) == most]
