"""The fighting of a close, told in one line for each empire."""

from rulesets.kernel.text import bold, count, empire, listing
from rulesets.planets.model.actions import Defend, Expand
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Capture
from rulesets.planets.rules import reach
from rulesets.planets.rules.forces import Force
from rulesets.planets.rules.spending import Advance


def tell(advance: Advance, forces: dict[int, Force], ctx: Ctx) -> None:
    """Clashes come first, then peaceful growth."""
    galaxy = advance.galaxy
    for force in sorted(forces.values(), key=lambda force: (force.target is None, force.seat)):
        gains = [capture for capture in advance.captures if capture.taker == force.seat]
        deeds = [*_setback(advance, force, forces, gains), *_gains(galaxy, force, gains)]
        if deeds:
            helped = f", helped by {listing(map(empire, force.donors))}," if force.donors else ""
            line = f"{empire(force.seat)}{helped} {', and '.join(deeds)}.{_spoils(advance, gains)}"
            scene = _scene_of(galaxy, force, gains)
            ctx.emit(line, _clause(force, gains), places=scene, working=_working(force, gains))
        elif force.points and (force.target or isinstance(force.order, Expand)):
            why = "no region that it could take was still in reach"
            ctx.emit(f"Your roll took nothing: {why}.", "R7", to=force.seat)


def _working(force: Force, gains: list[Capture]) -> str:
    uses = {
        f"cancelled by {empire(force.target or force.seat)}": force.blocked,
        "spent on blocking attacks": force.shielded,
        "spent on land": len(gains),
        "unused": force.free - len(gains),
    }
    gifts = ", gifts included" * bool(force.donors)
    spent = listing(f"{points} {use}" for use, points in uses.items() if points)
    total = count(sum(uses.values()), "point")
    return f"{empire(force.seat)} had {total}{gifts}{f': {spent}' if spent else ''}."


def _scene_of(galaxy: Galaxy, force: Force, gains: list[Capture]) -> list[str]:
    if gains or force.site:
        return [capture.place for capture in gains] or [str(force.site)]
    return reach.front(galaxy, force.seat, force.target) if force.target else []


def _setback(
    advance: Advance, force: Force, forces: dict[int, Force], gains: list[Capture]
) -> list[str]:
    galaxy, target = advance.galaxy, force.target
    if force.site and not gains:
        at = f"{galaxy.board.name(force.site)}, on {galaxy.planet_of(force.site)}"
        rival = next((c.taker for c in advance.captures if c.place == force.site), None)
        if rival:
            return [f"lands a beacon at {at}, but loses it to {empire(rival)}"]
        blocked = f", but is held off by {empire(target)}" if target and force.blocked else ""
        return [f"lands a beacon at {at}{blocked}"]
    if not target or not force.blocked or any(capture.loser == target for capture in gains):
        return []
    foe = forces[target]
    if foe.target != force.seat or foe.site:
        return [f"is held off by {empire(target)}"]
    # A mutual attack is one clash, which the winner's line tells if there is one.
    beaten = any((c.taker, c.loser) == (target, force.seat) for c in advance.captures)
    return [] if beaten or target < force.seat else [f"fights {empire(target)} to a standstill"]


def _gains(galaxy: Galaxy, force: Force, gains: list[Capture]) -> list[str]:
    deeds, verb = [], "retakes" if isinstance(force.order, Defend) else "takes"
    for loser in dict.fromkeys(capture.loser for capture in gains):
        names = galaxy.names(capture.place for capture in gains if capture.loser == loser)
        blocks = f", who blocks {force.blocked}" if force.blocked and loser == force.target else ""
        deeds.append(
            f"{verb} {names} from {empire(loser)}{blocks}" if loser else f"settles {names}"
        )
    if force.site and deeds:
        deeds[0] = f"lands on {bold(galaxy.planet_of(force.site))} and {deeds[0]}"
    return deeds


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
        notes.append(f"Captured: {listing(loot)}.")
    return "".join(f" {note}" for note in notes)


def _clause(force: Force, gains: list[Capture]) -> str:
    if force.site:
        return "R10"
    if force.donors:
        return "C11"
    return "R7" if gains else "R6"
