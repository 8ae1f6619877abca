"""Moves after combat: rescue a capital, send parties after free land, bring up the rest."""

from collections import Counter

from rulesets.deluxe.computer.journeys import FAR
from rulesets.deluxe.computer.staff import SAFE, Staff
from rulesets.deluxe.model.actions import Move
from rulesets.deluxe.model.units import AIRCRAFT, TROOPS, Kind, spell
from rulesets.deluxe.rules.moving.aircraft import deck_room

PARTY = 2
"""The units that go after one lightly held territory."""


def march(staff: Staff) -> None:
    staff.guard_capitals()
    war = staff.war
    for capital in filter(war.owns, sorted(war.position.capitals)):
        _rescue(staff, capital)
    for land in staff.geography.lands if war.owns(staff.home) else ():
        bordering = any(map(war.owns, staff.geography.lands_by[land]))
        if bordering and staff.hostile(land) and len(war.enemies(land)) <= 1:
            _send_party(staff, land)
    for land in sorted(filter(war.owns, staff.geography.lands), key=staff.to_go.__getitem__):
        if idle := staff.idle(land):
            _bring_up(staff, land, idle)


def rebase(staff: Staff) -> None:
    """Aircraft go to the nearest point to the objective at which they are safe."""
    war = staff.war
    _man_decks(staff)
    flights = Counter(
        (place, piece.kind, war.moves_left(piece))
        for place, piece in war.everywhere(AIRCRAFT)
        if not war.mine(place, ["carrier"])
    )
    for (place, kind, left), number in sorted(flights.items()):
        number -= staff.kept.get(place, Counter())[kind]
        fields = [land for land in staff.geography.within(place, left) if land in war.held]
        fields.sort(key=lambda land: staff.geography.steps(staff.objective).get(land, FAR))
        guards = ((land, staff.force(land) + Counter({kind: number})) for land in fields)
        safe = next((land for land, guard in guards if staff.danger(land, guard) <= SAFE), place)
        if safe != place and number > 0:
            staff.give(Move(safe, spell({kind: number}), place))


def _man_decks(staff: Staff) -> None:
    war = staff.war
    for sea in sorted({sea for sea, _ in war.everywhere(["carrier"])}):
        for base in staff.geography.within(sea, war.rules.fighter_move):
            going = min(deck_room(war, sea), staff.idle(base, ["fighter"]).total())
            if going > 0 and not war.is_sea(base):
                staff.give(Move(sea, spell({"fighter": going}), base))


def _rescue(staff: Staff, capital: str) -> None:
    coming = Counter(staff.war.turn.unplaced if capital == staff.home else ())
    for land, steps in staff.geography.marches(capital).items():
        if steps > 2 or staff.danger(capital, staff.force(capital) + coming) <= SAFE:
            return
        idle = staff.idle(land, TROOPS if steps == 1 else ["armour"])
        if steps and idle:
            staff.give(Move(capital, spell(idle), land))


def _send_party(staff: Staff, target: str) -> None:
    """The nearest idle troops step toward it, or wait if they are already next to it."""
    war, marches, wanted = staff.war, staff.geography.marches(target), PARTY
    for land, steps in marches.items():
        if steps > 4 or wanted <= 0:
            return
        if not steps or not war.owns(land) or not (idle := staff.idle(land)):
            continue
        party = Counter(sorted(idle.elements(), key=TROOPS.index)[:wanted])
        nearer = [n for n in staff.geography.lands_by[land] if war.owns(n) and marches[n] < steps]
        if steps == 1 and staff.danger(land, staff.force(land)) < 0.5:
            staff.kept[land] = staff.kept.get(land, Counter()) + party
            wanted -= party.total()
        elif nearer and not staff.danger(nearer[0], party):
            wanted -= party.total() * staff.give(Move(nearer[0], spell(party), land))


def _bring_up(staff: Staff, land: str, idle: Counter[Kind]) -> None:
    step = _onward(staff, land, idle)
    if step is None:
        _fall_back(staff, land, idle)
        return
    tanks: Counter[Kind] = Counter({"armour": idle["armour"]})
    beyond = _onward(staff, step, tanks) if idle["armour"] else None
    if beyond and staff.give(Move(beyond, spell(tanks), land)):
        idle -= tanks
    if idle:
        staff.give(Move(step, spell(idle), land))


def _onward(staff: Staff, land: str, troops: Counter[Kind]) -> str | None:
    """The next territory on the way, if it is ours and the troops would not be thrown away."""
    war, to_go = staff.war, staff.to_go
    if war.is_sea(staff.next_step(land)):
        return None
    ways = [n for n in staff.geography.lands_by[land] if war.owns(n) and to_go[n] < to_go[land]]
    ways.sort(key=lambda n: -len(war.at(n)))
    return next((n for n in ways if staff.danger(n, staff.force(n) + troops) < 0.6), None)


def _fall_back(staff: Staff, land: str, idle: Counter[Kind]) -> None:
    """An army that cannot go on joins a larger one beside it, or gets out of harm's way."""
    war, here = staff.war, staff.force(land)
    threatened = staff.danger(land, here) > 0.7 and land not in war.position.capitals
    for other in sorted(staff.geography.lands_by[land], key=lambda n: -len(war.mine(n))):
        there = staff.force(other)
        rally = staff.to_go[other] <= staff.to_go[land] and there.total() > here.total()
        if war.owns(other) and (threatened or rally) and staff.danger(other, there + idle) < 0.6:
            staff.give(Move(other, spell(idle), land))
            return
