"""The fighting of a close, told in one line for each empire."""

from rulesets.kernel.text import bold, empire, listing
from rulesets.planets.actions import Defend, Expand
from rulesets.planets.forces import Force
from rulesets.planets.galaxy import Ctx, Galaxy
from rulesets.planets.spending import Advance
from rulesets.planets.state import Capture


def tell(advance: Advance, forces: dict[int, Force], ctx: Ctx) -> None:
    """Clashes come first, then peaceful growth."""
    galaxy = advance.galaxy
    for force in sorted(forces.values(), key=lambda force: (force.target is None, force.seat)):
        gains = [capture for capture in advance.captures if capture.taker == force.seat]
        deeds = [*_setback(advance, force, forces, gains), *_gains(galaxy, force, gains)]
        places = [capture.place for capture in gains] or [force.site or galaxy.capital(force.seat)]
        if deeds:
            helped = f", helped by {listing(map(empire, force.donors))}," if force.donors else ""
            line = f"{empire(force.seat)}{helped} {_joined(deeds)}.{_spoils(advance, gains)}"
            ctx.emit(line, _clause(force, gains), places=places)
        elif force.points and (force.target or isinstance(force.order, Expand)):
            why = "no region that it could take was still in reach"
            ctx.emit(f"Your roll took nothing: {why}.", "R7", to=force.seat)


def _joined(deeds: list[str]) -> str:
    return ", and ".join(deeds) if len(deeds) < 3 else f"{', '.join(deeds[:-1])}, and {deeds[-1]}"


def _setback(
    advance: Advance, force: Force, forces: dict[int, Force], gains: list[Capture]
) -> list[str]:
    galaxy, target = advance.galaxy, force.target
    if force.site and not gains:
        at = f"{galaxy.board.name(force.site)}, on {galaxy.planet_of(force.site)}"
        why = f"is held off by {empire(target)}" if target and force.blocked else "takes no land"
        return [f"lands a beacon at {at}, but {why}"]
    if not target or not force.blocked or any(capture.loser == target for capture in gains):
        return []
    foe = forces[target]
    if foe.target != force.seat or foe.site:
        return [f"is held off by {empire(target)}"]
    # A mutual attack is one clash, which the winner's line tells if there is one.
    beaten = any((c.taker, c.loser) == (target, force.seat) for c in advance.captures)
    return [] if beaten or target < force.seat else [f"fights {empire(target)} to a standstill"]


def _gains(galaxy: Galaxy, force: Force, gains: list[Capture]) -> list[str]:
    deeds = [f"lands on {bold(galaxy.planet_of(force.site))}"] if force.site and gains else []
    for loser in dict.fromkeys(capture.loser for capture in gains):
        names = galaxy.names(capture.place for capture in gains if capture.loser == loser)
        verb = "retakes" if isinstance(force.order, Defend) else "takes"
        deeds.append(f"{verb} {names} from {empire(loser)}" if loser else f"settles {names}")
    return [" and ".join(deeds[:2]), *deeds[2:]] if force.site and gains else deeds


def _spoils(advance: Advance, gains: list[Capture]) -> str:
    galaxy, notes = advance.galaxy, []
    founders = {realm.capital: seat for seat, realm in galaxy.state.realms.items()}
    for capture in gains:
        if (founder := founders.get(capture.place)) == capture.taker:
            notes.append(bold("Its capital is free again."))
        elif founder and founder == capture.loser:
            notes.append(bold(f"{empire(founder)}'s capital has fallen."))
    places = {capture.place for capture in gains}
    seized = {"a teleporter": galaxy.state.teleporters, "a beacon": advance.beacons_seized}
    if loot := [name for name, where in seized.items() if places & where]:
        notes.append(f"It captures {listing(loot)}.")
    return "".join(f" {note}" for note in notes)


def _clause(force: Force, gains: list[Capture]) -> str:
    if force.site:
        return "R10"
    if force.donors:
        return "C11"
    return "R7" if gains else "R6"
