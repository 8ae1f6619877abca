"""Combat moves and the moves after combat."""

from collections.abc import Mapping

from rulesets.deluxe.model.actions import Attack, Move
from rulesets.deluxe.model.state import GARRISON, Battle, Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, Kind, force
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.moving.aircraft import deck_room, plan_landings
from rulesets.deluxe.rules.moving.muster import Muster
from rulesets.deluxe.rules.moving.obstacles import shortfall
from rulesets.deluxe.rules.moving.routes import Route, has_flak
from rulesets.deluxe.rules.moving.transports import Lift, landing_seas
from rulesets.deluxe.rules.shorthand import read_units
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count
from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.shared.counts import ALL


def attack(war: War, order: Attack) -> Phrase:
    target, name = order.target, war.name(order.target)
    if war.friendly(target):
        problem = f"No enemy is in {name}." if war.is_sea(target) else f"You hold {name}."
        raise Refusal(f"{problem} To go there, use {code('/deluxe move')} after your battles.")
    if order.mission != "battle" and not war.has(target, "factory"):
        raise Refusal(f"{name} has no factory to hit.")
    if order.mission != "battle" and order.stop_at:
        raise Refusal(f"A {order.mission} has no rounds to stop. Leave out {code('stop_at')}.")
    if order.mission == "rocket":
        return _aim_rocket(war, order)
    muster = _gather(Muster(war, order.mission, target, order.origin, order.via), order.units)
    said = [say("deluxe.attack", mission=order.mission, place=name, party=_party(muster))]
    flak = {place for piece, route in muster.legs if piece.kind in AIRCRAFT for place in route[1:]}
    if guns := [war.name(place) for place in sorted(flak) if has_flak(war, place)]:
        said.append(say("deluxe.flak_ahead", places=guns))
    for piece, route in muster.legs:
        piece.raiding = order.mission == "raid"
        said += _charge(war, piece, route)
    for lift in muster.convoy.lifts:
        said += _storm(war, lift, target)
    if muster.at_sea and muster.found["fighter"] and not war.revision_1:
        said += _wagered(war, target)
    if not muster.at_sea and war.battle_at(target) and landing_seas(war, target):
        said.append(say("deluxe.no_retreat"))
    elif order.stop_at and (battle := war.battle_at(target)):
        battle.stop_at = order.stop_at
        said.append(say("deluxe.stop_at", units=order.stop_at))
    return sentences(*(each for at, each in enumerate(said) if each not in said[:at]))


def move(war: War, order: Move) -> Phrase:
    target, name = order.to, war.name(order.to)
    if not war.friendly(target):
        problem = f"Enemy ships hold {name}" if war.is_sea(target) else f"{name} is not yours"
        raise Refusal(f"{problem}, so only {code('/deluxe attack')} can enter it.")
    if order.origin == target:
        raise Refusal(f"They are already in {name}.")
    muster = _gather(Muster(war, "move", target, order.origin, order.via), order.units)
    said = say("deluxe.move", party=_party(muster), place=name)
    for piece, route in muster.legs:
        war.travel(piece, route)
    for lift in muster.convoy.lifts:
        _embark(war, lift)
        if not muster.at_sea:
            unload(war, lift.ship, lift.piece, target)
    if sum(_follow(war, route) for piece, route in muster.legs if piece.kind == "carrier"):
        return sentences(said, say("deluxe.deck_follows"))
    return said


def launchers(war: War, target: str) -> list[str]:
    """Where this power's AA guns stand within a rocket's range."""
    near = war.geography.within(target, war.rules.rocket_range)
    return [land for land in near if land in war.held and war.has(land, "aa")]


def unload(war: War, ship: Piece, piece: Piece, land: str) -> None:
    ship.cargo = tuple(other for other in ship.cargo if other is not piece)
    ship.unloaded += war.rules.load(piece.kind)
    piece.halted, piece.beach = True, ""
    war.add(land, [piece])


def musters(muster: Muster, wanted: Mapping[Kind, int]) -> bool:
    """Whether an order finds all that it names."""
    muster.gather(wanted)
    return bool(muster.found) and _missing(muster, wanted) is None


def _missing(muster: Muster, wanted: Mapping[Kind, int]) -> Kind | None:
    return next((k for k, number in wanted.items() if muster.found[k] < number < ALL), None)


def _gather(muster: Muster, typed: str) -> Muster:
    wanted = read_units(typed)
    if not muster.at_sea and wanted.keys() & {*TROOPS, "aa"}:
        wanted.pop("transport", None)  # The troops bring their own.
    if not musters(muster, wanted):
        only = next(iter(wanted)) if len(wanted) == 1 else None
        raise shortfall(muster, _missing(muster, wanted) or only)
    return muster


def _party(muster: Muster) -> Phrase:
    sources = list(muster.sources())
    return say(
        "deluxe.party",
        units=force(piece.kind for _, piece in sources),
        origins=[muster.war.name(place) for place in sorted({place for place, _ in sources})],
        by_sea=bool(muster.convoy.lifts) and not muster.at_sea,
    )


def _wagered(war: War, sea: str) -> list[Phrase]:
    lost = [flyer for flyer in plan_landings(war, hopeful=False).lost if flyer.place == sea]
    return [say("deluxe.wagered", units=force(f.piece.kind for f in lost))] if lost else []


def _aim_rocket(war: War, order: Attack) -> Phrase:
    name = war.name(order.target)
    if "rockets" not in war.power.techs:
        raise Refusal(f"You have no rockets. They come from {code('/deluxe research')}.")
    if war.turn.rocket:
        raise Refusal(
            f"You have one rocket a turn, and it is aimed at {war.name(war.turn.rocket)}."
        )
    sites = launchers(war, order.target)
    if not sites:
        raise Refusal(
            f"None of your AA guns is within {count(war.rules.rocket_range, 'step')} of {name}."
        )
    war.turn.rocket = order.target
    _draw(war, sites[0], order.target)
    return say("deluxe.aim_rocket", place=name)


def _charge(war: War, piece: Piece, route: Route) -> list[Phrase]:
    """One unit's combat move. Empty enemy land falls to troops as they enter it."""
    end, said = route[-1], []
    war.travel(piece, route)
    for land in route[1:] if piece.kind in TROOPS else ():
        if not war.owns(land) and not war.defended(land):
            said += walk_in(war, land)
    if war.defended(end) and not piece.raiding:
        _join(war, end, None if piece.kind in AIRCRAFT else route[-2])
    piece.halted = piece.kind in SHIPS or (piece.kind in TROOPS and war.defended(end))
    if len(route) > 1:
        _draw(war, route[0], end)
    return said


def walk_in(war: War, land: str) -> list[Phrase]:
    """Take a territory that nobody defends."""
    if loser := war.position.owners.get(land):
        said = say("deluxe.walked_in", seat=war.seat, place=war.name(land), loser=loser)
        war.report(said, "A3", land)
    else:
        war.turn.skirmishes.append(Battle(land, GARRISON))
    if news := war.capture(land):
        war.report(news, "C11", land)
    return [say("deluxe.falls", place=war.name(land)), *filter(None, [news])]


def _storm(war: War, lift: Lift, beach: str) -> list[Phrase]:
    """Troops wait aboard for the battles, unless there is nobody to fight on sea or shore."""
    ship, sea = lift.ship, lift.route[-1]
    _embark(war, lift)
    ship.halted, ship.beach, lift.piece.beach = True, beach, beach
    _draw(war, sea, beach)
    if war.defended(sea):
        _join(war, sea, ship.route[-2])
        _join(war, beach, None)
        return [say("deluxe.clear_first", place=war.name(sea))]
    if war.defended(beach):
        _join(war, beach, None)
        return []
    unload(war, ship, lift.piece, beach)
    return [] if war.owns(beach) else walk_in(war, beach)


def _embark(war: War, lift: Lift) -> None:
    ship = lift.ship
    if lift.first:
        war.travel(ship, lift.route)
    if not war.is_sea(lift.origin):
        war.remove(lift.origin, [lift.piece])
        ship.cargo += (lift.piece,)


def _follow(war: War, route: Route) -> int:
    """Fighters left without a deck keep up with their carrier, on their own fuel."""
    start, end = route[0], route[-1]
    able = [f for f in war.mine(start, ["fighter"]) if war.moves_left(f) >= len(route) - 1]
    going = able[: max(0, min(-deck_room(war, start), deck_room(war, end)))]
    for fighter in going:
        war.travel(fighter, route)
    return len(going)


def _join(war: War, place: str, origin: str | None) -> None:
    if not (battle := war.battle_at(place)):
        enemies = war.enemies(place)
        defender = enemies[0].seat if enemies else war.position.owners.get(place, GARRISON)
        war.turn.battles.append(battle := Battle(place, defender))
    if origin and origin not in battle.origins:
        battle.origins += (origin,)


def _draw(war: War, start: str, end: str) -> None:
    if (start, end) not in war.turn.arrows:
        war.turn.arrows.append((start, end))
