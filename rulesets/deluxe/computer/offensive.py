"""Choosing attacks: capitals first, each target with enough to win, and then the main army."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from rulesets.deluxe.computer.staff import SKIRMISH, Staff
from rulesets.deluxe.model.actions import Attack
from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, Kind, spell
from rulesets.deluxe.rules.moving.muster import Muster
from rulesets.shared.counts import ALL

Recruit = tuple[str, Kind]
"""A unit, and where it comes from."""

_AMPLE = 0.93
"""The odds against a real army beyond which more units are better used elsewhere."""
_TROOPS: dict[Kind, int] = dict.fromkeys(TROOPS, ALL)
_AIRCRAFT: dict[Kind, int] = dict.fromkeys(AIRCRAFT, ALL)
_FLEET: dict[Kind, int] = dict.fromkeys(("submarine", "battleship", *AIRCRAFT), ALL)


def attack(staff: Staff) -> None:
    staff.guard_capitals()
    war, geography = staff.war, staff.geography
    near = {p for place, _ in war.everywhere(TROOPS) for p in geography.within(place, 2)}
    near |= {
        p
        for sea, _ in war.everywhere(["transport"])
        for p in geography.within(sea, war.rules.sealift_reach - 1)
    }
    lands = [land for land in geography.lands if land in near and staff.hostile(land)]
    lands.sort(key=lambda land: _priority(staff, land))
    capitals = [land for land in lands if land in war.position.capitals]
    for land in capitals:
        assault(staff, land)
    for sea, _, _ in staff.rivals:
        if war.is_sea(sea):
            _sea_battle(staff, sea)
    for land in lands:
        if land not in capitals and not war.owns(land) and staff.rng.chance(staff.doctrine.notices):
            assault(staff, land)
    _advance(staff)


def _priority(staff: Staff, land: str) -> tuple[bool, bool, bool, int, int]:
    """Real armies, then free land, then the way to the objective."""
    defenders = len(staff.war.enemies(land))
    by_sea = not any(map(staff.war.owns, staff.geography.lands_by[land]))
    return defenders <= SKIRMISH, by_sea, defenders > 0, staff.to_go[land], staff.rng.below(9)


def recruits_for(staff: Staff, target: str) -> list[Recruit]:
    """All that could go, in the order in which to spend it."""
    muster = Muster(staff.war, "battle", target)
    if muster.at_sea:
        muster.gather(_FLEET)
    elif muster.gather(_TROOPS).found:
        muster.gather(_AIRCRAFT)
    guarded = staff.kept.keys() & {place for place, _ in muster.sources()}
    spare = {place: staff.idle(place, (*TROOPS, *AIRCRAFT)) for place in guarded}
    by_kind: dict[Kind, list[Recruit]] = {kind: [] for kind in (*TROOPS, *SHIPS, *AIRCRAFT)}
    for place, piece in _willing(staff, muster):
        if place in spare:
            spare[place][piece.kind] -= 1
        if place not in spare or spare[place][piece.kind] >= 0:
            by_kind[piece.kind].append((place, piece.kind))
    men, tanks = by_kind.pop("infantry"), by_kind.pop("armour")
    mixed = [recruit for pair in zip_longest(men, tanks) for recruit in pair if recruit]
    return mixed + [recruit for rest in by_kind.values() for recruit in rest]


def _willing(staff: Staff, muster: Muster) -> Iterator[tuple[str, Piece]]:
    """Nobody lands past a fleet, overruns a friend, or turns away from a lost capital."""
    war, lost = staff.war, staff.hostile(staff.home)
    barred = {id(lift.piece) for lift in muster.convoy.lifts if war.defended(lift.route[-1])}
    barred |= {
        id(piece)
        for piece, route in muster.legs
        if piece.kind in TROOPS and not war.owns(route[1]) and not staff.hostile(route[1])
    }
    for place, piece in muster.sources():
        if id(piece) not in barred and not (
            lost and staff.to_go[muster.target] > staff.to_go[place]
        ):
            yield place, piece


def assault(staff: Staff, land: str) -> None:
    war = staff.war
    recruits, defence = recruits_for(staff, land), staff.defence_of(land)
    if not recruits or recruits[0][1] not in TROOPS:
        return
    capital = land in war.position.capitals
    force, odds = Counter[Kind](), 0.0
    enough = staff.doctrine.enough if defence[1] <= SKIRMISH else _AMPLE
    sparing = not capital and (defence[1] <= SKIRMISH or staff.doctrine.shrewd)
    for _, kind in recruits:
        force[kind] += 1
        odds = staff.odds(_after_flak(staff, force) if war.has(land, "aa") else force, defence)
        if sparing and odds >= enough:
            break
    if odds >= _nerve(staff, land, defence[1]):
        send(staff, land, recruits[: force.total()])


def _after_flak(staff: Staff, force: Counter[Kind]) -> dict[Kind, int]:
    hits_on, sides = staff.options.aa_hits_on, staff.options.die_sides
    return {
        kind: n - (n * hits_on + sides // 2) // sides * (kind in AIRCRAFT)
        for kind, n in force.items()
    }


def _nerve(staff: Staff, land: str, defenders: int) -> float:
    """The least odds that it takes. It grows bolder as a war drags on, or when about to lose."""
    position = staff.war.position
    if land in position.capitals:
        return 0.1 if staff.last_chance(land) else max(0.5, 0.8 - position.round / 100)
    if defenders <= SKIRMISH:
        return staff.doctrine.least
    return max(0.6, 0.85 - position.round / 150)


def _sea_battle(staff: Staff, sea: str) -> None:
    recruits, defence = recruits_for(staff, sea), staff.defence_of(sea)
    force, odds = Counter[Kind](), 0.0
    for _, kind in recruits:
        force[kind] += 1
        if (odds := staff.odds(force, defence)) > 0.95:
            break
    if odds >= 0.7:
        send(staff, sea, recruits[: force.total()])


def send(staff: Staff, target: str, recruits: list[Recruit]) -> None:
    # Troops go before aircraft, and armour before infantry so that it finds a whole transport.
    origins = dict.fromkeys(
        origin for origin, _ in sorted(recruits, key=lambda r: r[1] != "armour")
    )
    for origin in origins:
        if not staff.war.friendly(target):
            units = spell(kind for place, kind in recruits if place == origin)
            staff.give(Attack(target, units, origin))


def _advance(staff: Staff) -> None:
    """Armies with nothing to do join an attack that leads toward the objective, if that is safe."""
    war = staff.war
    for battle in sorted(war.turn.battles, key=lambda battle: staff.to_go[battle.place]):
        land = battle.place
        behind = {
            origin: idle
            for origin in (() if war.is_sea(land) else staff.geography.lands_by[land])
            if war.owns(origin)
            and staff.to_go[origin] > staff.to_go[land]
            and (idle := staff.idle(origin))
        }
        army = sum(behind.values(), Counter(piece.kind for piece in war.mine(land, TROOPS)))
        if behind and staff.danger(land, army) < 0.45:
            for origin, idle in behind.items():
                staff.give(Attack(land, spell(idle), origin))
