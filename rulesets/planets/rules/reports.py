"""The fighting of a close, told in one line for each empire."""

from collections import Counter

from rulesets.kernel.wording import Phrase, lines, say
from rulesets.planets.model import gets
from rulesets.planets.model.actions import Defend, Expand, Plan
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Capture
from rulesets.planets.rules import leftovers, plans, reach
from rulesets.planets.rules.forces import Force
from rulesets.planets.rules.leftovers import Reason
from rulesets.planets.rules.spending import Advance


def tell(advance: Advance, forces: dict[int, Force], ctx: Ctx) -> None:
    """Clashes come first, then peaceful growth."""
    galaxy = advance.galaxy
    for force in sorted(forces.values(), key=lambda force: (force.target is None, force.seat)):
        gains = [capture for capture in advance.captures if capture.taker == force.seat]
        deeds = [*_setback(advance, force, forces, gains), *_gains(galaxy, force, gains)]
        unused, idle = leftovers.reasons(advance, force), leftovers.idle_gifts(advance, force)
        helpers = [donor for donor in force.gifts if donor not in idle]
        working = _working(galaxy, force, gains, unused)
        if deeds:
            line = say(
                "planets.advance",
                seat=force.seat,
                others=helpers,
                deeds=deeds,
                spoils=_spoils(advance, gains),
            )
            scene = _scene_of(galaxy, force, gains)
            ctx.emit(line, _clause(force, gains, unused), places=scene, working=working)
        elif isinstance(force.order, Plan) and (force.points or force.shielded):
            line = say("planets.plan_idle", seat=force.seat, blocking=bool(force.shielded))
            ctx.emit(line, "R17", working=working)
        elif force.points and (force.target or isinstance(force.order, Expand)):
            ctx.emit(say("planets.took_nothing"), "R7", to=force.seat, working=working)
        elif force.points or force.shielded:
            line = say("planets.stood_guard", seat=force.seat)
            to = force.seat if galaxy.options.orders == "secret" else None
            ctx.emit(line, "R6", to=to, quiet=True, working=working)
        for donor, reason in idle.items():
            line = say("planets.gift_idle", seat=donor, other=force.seat, reason=reason)
            ctx.emit(line, leftovers.CLAUSES.get(reason, "C11"), to=(donor, force.seat))


def tell_lost_gifts(galaxy: Galaxy, lost: list[tuple[int, int]], ctx: Ctx) -> None:
    for donor, seat in lost:
        bound = bool(galaxy.state.pacts.between(donor, seat))
        kind, clause = ("planets.gift_no_way", "C12") if bound else ("planets.gift_no_pact", "R8")
        ctx.emit(say(kind, other=seat), clause, to=donor)
        ctx.emit(say("planets.gift_missed", other=donor, bound=bound), clause, to=seat)


def tell_the_rest(
    galaxy: Galaxy, fielded: list[Force], outcomes: dict[int, Phrase], ctx: Ctx
) -> None:
    """A line for each empire that the close has not told of. A secret order stays one."""
    told = [event.facts for event in ctx.events if event.posted]
    named = {seat for facts in told for seat in (facts.get("seat"), *facts.get("others", ()))}
    named |= {foe for force in fielded for foe in force.assaults if force.blocked_by(foe)}
    turns, untold = galaxy.state.turns, [seat for seat in galaxy.living() if seat not in named]
    for seat in filter(turns.__contains__, untold):
        outcome = outcomes[seat] if galaxy.options.rolls_show_orders else None
        number = gets.spell(turns[seat].number)
        ctx.emit(say("planets.in_vain", seat=seat, number=number, outcome=outcome), "R7")
    if idle := [seat for seat in untold if seat not in turns]:
        ctx.emit(say("planets.no_roll", seats=idle), "R5")


def _working(galaxy: Galaxy, force: Force, gains: list[Capture], unused: Counter[Reason]) -> Phrase:
    points = say(
        "planets.points",
        seat=force.seat,
        others=[target for target in force.assaults if force.blocked_by(target)],
        gifts=bool(force.gifts),
        cancelled=sum(map(force.blocked_by, force.assaults)),
        blocking=force.shielded,
        land=len(gains),
        unused=len(force.points),
        why=[
            say("planets.unused", points=n, reason=reason) for reason, n in sorted(unused.items())
        ],
    )
    return lines(points, plans.account(galaxy, force)) if force.steps else points


def _scene_of(galaxy: Galaxy, force: Force, gains: list[Capture]) -> list[str]:
    if gains or force.site:
        return [capture.place for capture in gains] or [str(force.site)]
    return reach.front(galaxy, force.seat, force.target) if force.target else []


def _setback(
    advance: Advance, force: Force, forces: dict[int, Force], gains: list[Capture]
) -> list[Phrase]:
    galaxy, target = advance.galaxy, force.target
    if force.site and not gains:
        rival = next((c.taker for c in advance.captures if c.place == force.site), None)
        at = {"place": galaxy.board.name(force.site), "planet": galaxy.planet_of(force.site)}
        blocker = target if force.blocked_by(target) else None
        return [say("planets.lands", winner=rival, defender=blocker, **at)]
    return [
        deed
        for target in force.targets
        if force.blocked_by(target) and all(capture.loser != target for capture in gains)
        for deed in _held_off(advance, force, forces[target])
    ]


def _held_off(advance: Advance, force: Force, foe: Force) -> list[Phrase]:
    target = foe.seat
    if force.seat not in foe.targets or foe.site:
        return [say("planets.held_off", other=target)]
    # A mutual attack is one clash, which the winner's line tells if there is one.
    beaten = any((c.taker, c.loser) == (target, force.seat) for c in advance.captures)
    return [] if beaten or target < force.seat else [say("planets.standstill", other=target)]


def _gains(galaxy: Galaxy, force: Force, gains: list[Capture]) -> list[Phrase]:
    deeds = [
        say(
            "planets.takes" if loser else "planets.settles",
            places=galaxy.board.names(capture.place for capture in gains if capture.loser == loser),
            loser=loser,
            again=isinstance(force.order, Defend),
            blocked=force.blocked_by(loser),
        )
        for loser in dict.fromkeys(capture.loser for capture in gains)
    ]
    if force.site and deeds:
        deeds[0] = say("planets.lands_and", planet=galaxy.planet_of(force.site), deed=deeds[0])
    return deeds


def _spoils(advance: Advance, gains: list[Capture]) -> list[Phrase]:
    galaxy, notes = advance.galaxy, []
    founders = {realm.capital: seat for seat, realm in galaxy.state.realms.items()}
    for capture in gains:
        if (founder := founders.get(capture.place)) == capture.taker:
            notes.append(say("planets.capital_freed"))
        elif founder and founder == capture.loser:
            notes.append(say("planets.capital_fell", seat=founder))
    places = {capture.place for capture in gains}
    seized = {"teleporter": galaxy.state.teleporters, "beacon": advance.beacons_seized}
    if loot := [name for name, where in seized.items() if places & where]:
        notes.append(say("planets.captured", loot=loot))
    return notes


def _clause(force: Force, gains: list[Capture], unused: Counter[Reason]) -> str:
    if "no_way" in unused:
        return leftovers.CLAUSES["no_way"]
    if force.site:
        return "R10"
    if force.gifts:
        return "C11"
    if force.steps:
        return "R17"
    return "R7" if gains else "R6"
