"""Why units cannot go where they were sent, and what would work."""

from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, UNITS, WORKS, Kind, spell
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.moving.muster import Muster
from rulesets.deluxe.rules.moving.routes import canal_open
from rulesets.deluxe.rules.shorthand import read_units
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing


def shortfall(muster: Muster, kind: Kind | None) -> Refusal:
    """The refusal of an order that found too few of one kind, or nothing at all."""
    war, name = muster.war, muster.war.name(muster.target)
    start = f" from {war.name(muster.origin)}" if muster.origin else ""
    if kind is None:
        problem = f"Nothing can reach {name}{start}."
        kind = next(iter(muster.obstacles), None) or _nearest_kind(muster)
    elif found := muster.found[kind]:
        problem = f"Only {spell({kind: found})} can reach {name}{start}."
    else:
        problem = f"No {UNITS[kind].name} can reach {name}{start}."
    able = Muster(war, muster.purpose, muster.target).gather(read_units("all")).found
    advice = f"In reach: {spell(able)}." if able else ""
    return Refusal(" ".join(filter(None, [problem, kind and _reason(muster, kind), advice])))


def _others(muster: Muster) -> list[tuple[str, Piece]]:
    """The units that the order did not take, nearest first."""
    war, chosen = muster.war, {id(piece) for _, piece in muster.sources()}
    return [
        (place, piece)
        for place in ([muster.origin] if muster.origin else war.geography.steps(muster.target))
        for unit in (war.mine(place) if place != muster.target else ())
        for piece in (unit, *unit.cargo)
        if id(piece) not in chosen
    ]


def _nearest_kind(muster: Muster) -> Kind | None:
    kinds = (piece.kind for _, piece in _others(muster))
    return next((kind for kind in kinds if kind not in WORKS), None)


def _reason(muster: Muster, kind: Kind) -> str:
    war = muster.war
    if kind == "factory":
        return "Factories never move."
    if not muster.suits(kind, named=True) or (kind == "aa" and muster.found[kind]):
        return _unsuited(muster, kind)
    if muster.obstacles.get(kind) == "strands fighters":
        return "That would leave a fighter with nowhere to land."
    if kind in muster.obstacles:
        return _no_landing(muster, kind)
    others = [(place, piece) for place, piece in _others(muster) if piece.kind == kind]
    if not others:
        where = f" in {war.name(muster.origin)}" if muster.origin else ""
        return f"You have {'no more' if muster.found[kind] else 'none'}{where}."
    place, piece = others[0]
    nearest = f"The {UNITS[kind].name} in {war.name(place)}"
    committed = piece.beach or piece.unloaded or (muster.attacking and piece.kind in AIRCRAFT)
    if not war.moves_left(piece) or (committed and (piece.route or piece.kind not in AIRCRAFT)):
        return f"{nearest} has {'fought' if piece.fought else 'already moved'} this turn."
    return f"{nearest} {_blocked(muster, place, piece)}."


def _unsuited(muster: Muster, kind: Kind) -> str:
    if muster.purpose == "raid":
        return "Only bombers raid."
    if kind == "aa" and not muster.attacking:
        return "A territory holds one AA gun."
    if kind == "aa":
        return f"AA guns move after the battles, with {code('/deluxe move')}."
    if kind in SHIPS:
        return "Ships stay at sea."
    if kind not in AIRCRAFT:
        return "Troops do not fight at sea. To land them, attack the coast."
    if muster.attacking:
        return "Nobody is there to fight, and aircraft cannot capture."
    if muster.at_sea:
        return "Bombers cannot land on carriers."
    return "Aircraft land only where you have held since your turn began."


def _no_landing(muster: Muster, kind: Kind) -> str:
    if not muster.attacking:
        return "No carrier there has room. Move a carrier there first."
    deck = ", and no carrier with room" if kind == "fighter" else ""
    return (
        "It could not land afterwards: no land that you have held since your turn began "
        f"would be in range{deck}."
    )


def _blocked(muster: Muster, place: str, piece: Piece) -> str:
    war, left = muster.war, muster.war.moves_left(piece)
    steps = war.geography.steps(muster.target).get(place)
    if piece.kind in SHIPS and not muster.at_sea:
        return "can only join a landing within its reach. Order the troops ashore first"
    if piece.kind in AIRCRAFT or piece.kind in SHIPS:
        if steps is None or steps > left:
            return f"is too far away: it can move {left}"
        return _canal(war, place, muster.target) or "has no way there that is clear of enemy ships"
    if war.is_sea(place):
        return f"is on a transport that {_moored(war, place, piece)}"
    marches = None if muster.at_sea else war.geography.marches(muster.target).get(place)
    if marches is None:
        return _no_passage(muster, piece)
    if marches > left:
        return f"is {marches} steps away and can move {left}"
    return "is blocked by the territory in between"


def _moored(war: War, sea: str, cargo: Piece) -> str:
    ship = next(ship for ship in war.mine(sea) if any(unit is cargo for unit in ship.cargo))
    if ship.fought:
        return "has fought this turn, and so unloads no more"
    if ship.beach:
        return f"made a landing at {war.name(ship.beach)}, and unloads on no other coast this turn"
    return "has unloaded, which ends its voyage" if ship.unloaded else "cannot get there"


def _no_passage(muster: Muster, piece: Piece) -> str:
    if piece.route:
        return "needs a transport, and cannot board one after marching"
    if muster.convoy.lifts:
        return f"needs another transport: each takes {muster.war.rules.shiploads}"
    if "transport" in muster.war.turn.bought:
        return "needs a transport, and one that you buy cannot sail until your next turn"
    return "needs a transport with room that can reach both shores"


def _canal(war: War, start: str, end: str) -> str:
    steps = war.geography.steps
    for (one, other), banks in sorted(war.geography.canals.items()):
        on_the_way = steps(start).get(one, 2) + steps(end).get(other, 2) <= 1
        if on_the_way and not canal_open(war.geography, one, other, war.held):
            names = listing(map(war.name, banks))
            return f"cannot use the canal unless you hold {names} when your turn begins"
    return ""
