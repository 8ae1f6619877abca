"""Who may use a beacon, and how that ends."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire
from rulesets.planets.actions import Access, Attack
from rulesets.planets.galaxy import Ctx, Galaxy
from rulesets.planets.state import Beacon


def is_open(beacon: Beacon, seat: int) -> bool:
    """Whether a guest will still have access tomorrow."""
    return seat in beacon.guests - beacon.leaving


def set_access(galaxy: Galaxy, seat: int, action: Access, ctx: Ctx) -> None:
    guest, host = empire(action.empire), empire(seat)
    if action.empire == seat:
        raise Refusal("Your beacons are always open to you. Name another empire.")
    beacon = _meant(galaxy, seat, action)
    name = galaxy.board.name(beacon.place)
    if is_open(beacon, action.empire) == action.allow:
        now = "open" if action.allow else "shut"
        raise Refusal(f"Your beacon at {name} is already {now} to {guest}.")
    if action.allow:
        beacon.guests.add(action.empire)
        beacon.leaving.discard(action.empire)
        ctx.emit(f"{host} opens its beacon at {name} to {guest}.", "C21", places=[beacon.place])
    else:
        beacon.leaving.add(action.empire)
        shut = f"{host} shuts its beacon at {name} to {guest}, from tomorrow."
        ctx.emit(shut, "R13", places=[beacon.place])


def _meant(galaxy: Galaxy, seat: int, action: Access) -> Beacon:
    own = galaxy.beacons(seat)
    if not own:
        raise Refusal(f"You have no beacon. {code('/roll build')} can put one at your capital.")
    if action.beacon:
        meant = [beacon for beacon in own if beacon.place == action.beacon]
    else:
        meant = [b for b in own if is_open(b, action.empire) != action.allow] or own[:1]
    if len(meant) != 1:
        raise Refusal(f"Name one of your beacons: {galaxy.names((b.place for b in own), 'or')}.")
    return meant[0]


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


def cut_off_traitors(galaxy: Galaxy, ctx: Ctx) -> None:
    """A guest who attacks its host keeps only the beacons that it has captured."""
    for seat, turn in sorted(galaxy.state.turns.items()):
        if not isinstance(turn.order, Attack):
            continue
        host = turn.order.empire
        if shut := [beacon for beacon in galaxy.beacons(host) if seat in beacon.guests]:
            for beacon in shut:
                beacon.leaving.add(seat)
            places = [beacon.place for beacon in shut]
            ctx.emit(
                f"{empire(seat)} is cut off from {empire(host)}'s beacon at "
                f"{galaxy.names(places)}.",
                "C14",
                places=places,
            )


def see_guests_out(galaxy: Galaxy) -> None:
    living = galaxy.living()
    galaxy.state.beacons = [
        Beacon(beacon.place, beacon.owner, (beacon.guests - beacon.leaving).intersection(living))
        for beacon in galaxy.state.beacons
        if beacon.owner in living
    ]
