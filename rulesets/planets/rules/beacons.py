"""Who may use a beacon, and how that ends."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model.actions import Access
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Beacon


def is_open(beacon: Beacon, seat: int) -> bool:
    """Whether a guest will still have access tomorrow."""
    return seat in beacon.guests - beacon.leaving


def set_access(galaxy: Galaxy, seat: int, action: Access, ctx: Ctx) -> None:
    guest = empire(action.empire)
    if action.empire == seat:
        raise Refusal("Your beacons are always open to you. Name another empire.")
    named = _named(galaxy, seat, action.beacon)
    changing = [beacon for beacon in named if is_open(beacon, action.empire) != action.allow]
    if not changing:
        now = "open" if action.allow else "shut"
        verb = "is" if len(named) == 1 else "are"
        raise Refusal(f"Your {_spell(galaxy, named)} {verb} already {now} to {guest}.")
    which, places = _spell(galaxy, changing), [beacon.place for beacon in changing]
    for beacon in changing:
        if action.allow:
            beacon.guests.add(action.empire)
            beacon.leaving.discard(action.empire)
        else:
            beacon.leaving.add(action.empire)
    kind, clause = ("planets.opened", "C21") if action.allow else ("planets.shut", "R13")
    line = say(kind, seat=seat, other=action.empire, beacons=which, last=galaxy.last_day)
    ctx.emit(line, clause, places=places)


def _named(galaxy: Galaxy, seat: int, place: str | None) -> list[Beacon]:
    own = galaxy.beacons(seat)
    if not own:
        raise Refusal(f"You have no beacon. {code('/roll build')} can put one at your capital.")
    named = [beacon for beacon in own if place in (None, beacon.place)]
    if place and not named:
        name = galaxy.board.name(place)
        raise Refusal(f"You have no beacon at {name}, only the {_spell(galaxy, own)}.")
    return named


def _spell(galaxy: Galaxy, beacons: list[Beacon]) -> Phrase:
    return say("planets.beacons", places=galaxy.board.names(beacon.place for beacon in beacons))


def plant(galaxy: Galaxy, seat: int, place: str) -> None:
    if all(beacon.place != place for beacon in galaxy.beacons(seat)):
        galaxy.state.beacons.append(Beacon(place, seat))


def seize(galaxy: Galaxy, seat: int, place: str) -> bool:
    """Hand every beacon in a region to its new owner. True if any was another's."""
    state = galaxy.state
    others = [beacon for beacon in state.beacons if beacon.place == place and beacon.owner != seat]
    if others:
        state.beacons = [beacon for beacon in state.beacons if beacon not in others]
        plant(galaxy, seat, place)
    return bool(others)


def cut_off_traitors(galaxy: Galaxy, attacks: list[tuple[int, int]], ctx: Ctx) -> None:
    """A guest who attacks its host keeps only the beacons that it has captured."""
    for seat, host in attacks:
        if shut := [beacon for beacon in galaxy.beacons(host) if seat in beacon.guests]:
            for beacon in shut:
                beacon.leaving.add(seat)
            line = say("planets.cut_off", seat=seat, other=host, beacons=_spell(galaxy, shut))
            ctx.emit(line, "C14", places=[beacon.place for beacon in shut])


def see_guests_out(galaxy: Galaxy) -> None:
    living = galaxy.living()
    galaxy.state.beacons = [
        Beacon(beacon.place, beacon.owner, (beacon.guests - beacon.leaving).intersection(living))
        for beacon in galaxy.state.beacons
        if beacon.owner in living
    ]
