"""What the computer buys, and where it puts it."""

from collections import Counter

from rulesets.deluxe.computer import voyages
from rulesets.deluxe.computer.doctrine import DOCTRINES
from rulesets.deluxe.computer.journeys import FAR, MARCH
from rulesets.deluxe.computer.staff import SAFE, Staff
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Buy, Place, Research
from rulesets.deluxe.model.units import SHIPS, TROOPS, Kind, spell
from rulesets.deluxe.rules import production, research
from rulesets.deluxe.rules.shorthand import MAX_COUNT

_MAX_DICE = 20
_RICH = 36
"""From this budget on, there is money for more than troops."""
_RESEARCH_SHARE = 8
"""One part in this many of a budget goes on research."""


def experiment(staff: Staff) -> Research | None:
    """A rich power whose capital is safe puts a little toward the two best technologies."""
    war = staff.war
    dice = war.turn.budget // (_RESEARCH_SHARE * war.rules.research_cost)
    if not dice or not staff.doctrine.luxuries or research.hindrance(war, dice):
        return None
    if {"industry", "heavy_bombers"} <= set(war.power.techs):
        return None
    dice = min(dice, _MAX_DICE)
    return Research(dice) if staff.danger(staff.home, staff.force(staff.home)) <= SAFE else None


def buy(staff: Staff) -> None:
    war = staff.war
    if not production.may_spend(war):
        return
    basket = _Basket(staff)
    while staff.danger(staff.home, staff.force(staff.home) + basket.units) > SAFE:
        if not basket.add("infantry"):
            break
    _coast_guard(staff, basket)
    stranded = _navy(staff, basket)
    if _factory_site(staff) and basket.left >= (_RICH - 10 if not stranded else 0):
        basket.add("factory")
    _army(staff, basket, stranded)
    if basket.units and not staff.give(Buy(spell(basket.units))):
        men = war.turn.budget // war.rules.cost("infantry", war.power.techs)
        staff.give(Buy(spell({"infantry": min(men, MAX_COUNT)})))


def place(staff: Staff) -> None:
    """Whatever is not placed here goes to the capital."""
    war = staff.war
    if "factory" in war.turn.unplaced and (site := _factory_site(staff)):
        staff.give(Place(site, "1 factory"))
    if any(kind in SHIPS for kind in war.turn.unplaced):
        away = staff.roads.to(staff.geography.seas_by[_port(staff) or staff.home], by_sea=True)
        seas = production.Yards(war).sites("transport")
        for sea in sorted(seas, key=away.__getitem__)[:2]:
            if any(kind in SHIPS for kind in war.turn.unplaced):
                staff.give(Place(sea, "all"))
    for land, room in sorted(production.factories(war).items(), key=lambda f: staff.to_go[f[0]]):
        if land == staff.home and not any(map(war.owns, _other_capitals(staff))):
            break
        spare = _spare(staff)[:room]
        threatened = land in war.position.capitals and staff.danger(land, staff.force(land)) > SAFE
        forward = staff.to_go[land] < staff.to_go[staff.home]
        if spare and land != staff.home and (forward or threatened):
            staff.give(Place(land, spell(spare)))


class _Basket:
    def __init__(self, staff: Staff) -> None:
        self.units = Counter[Kind]()
        self.left, self._techs = staff.war.turn.budget, staff.war.power.techs
        self._rules = staff.options

    def add(self, kind: Kind) -> bool:
        if affordable := self._rules.cost(kind, self._techs) <= self.left:
            self.units[kind] += 1
            self.left -= self._rules.cost(kind, self._techs)
        return affordable


def _other_capitals(staff: Staff) -> list[str]:
    return [land for land in staff.war.position.capitals if land != staff.home]


def _spare(staff: Staff) -> list[Kind]:
    """The new troops that the capital can do without, armour first."""
    new: list[Kind] = [kind for kind in staff.war.turn.unplaced if kind in TROOPS]
    new.sort(key=TROOPS.index)
    guard = staff.force(staff.home)
    while new and staff.danger(staff.home, guard) > SAFE:
        guard[new.pop(0)] += 1
    return new[::-1]


def _port(staff: Staff) -> str | None:
    """Where the way from the capital to the objective takes to the sea, if it does."""
    place = staff.home
    while 0 < staff.to_go[place] < FAR:
        if staff.war.is_sea(step := staff.next_step(place)):
            return place
        place = step
    return None


def _has_shipyard(staff: Staff, port: str) -> bool:
    away = staff.roads.to(staff.geography.seas_by[port], by_sea=True)
    yards = production.factories(staff.war)
    return any(away[sea] <= 3 for land in yards for sea in staff.geography.seas_by[land])


def _coast_guard(staff: Staff, basket: _Basket) -> None:
    """A submarine for each two rival ships near a shipyard, since nothing sinks them cheaper."""
    war = staff.war
    fleets = [(sea, stack.total()) for sea, _, stack in staff.rivals if war.is_sea(sea)]
    if not fleets or basket.left < _RICH - 12:
        return
    away = staff.roads.to(production.Yards(war).sites("submarine"), by_sea=True)
    near = sum(size for sea, size in fleets if away[sea] <= war.rules.submarine_move)
    wanted = (near + 1) // 2 - len(war.everywhere(["submarine"]))
    for _ in range(min(wanted, basket.left // 24)):
        basket.add("submarine")


def _navy(staff: Staff, basket: _Basket) -> bool:
    """Transports for the troops at the coast. Returns whether there are still too few."""
    war, port = staff.war, _port(staff)
    if port is None or not war.owns(port):
        return False
    if not _has_shipyard(staff, port):
        return True
    waiting = [piece for land in voyages.ports(staff) for piece in war.mine(land, TROOPS)]
    fleet = Counter(ship.kind for _, ship in war.everywhere(SHIPS))
    load = sum(war.rules.load(piece.kind) for piece in waiting)
    wanted = load // war.rules.transport_hold + 1 - fleet["transport"] // 2
    yards = production.Yards(war, hopeful=True)
    ships: list[Kind] = ["transport"] * min(wanted, max(1, basket.left // 12))
    escorts = fleet["battleship"] + fleet["carrier"]
    if fleet["transport"] > 3 * escorts + 2 and basket.left >= _RICH:
        fighters = len(war.everywhere(["fighter"]))
        ships.insert(
            0, "carrier" if fighters > war.rules.carrier_deck * fleet["carrier"] else "battleship"
        )
    yards.spread(kind for kind in basket.units.elements() if kind in SHIPS)
    for kind, _ in yards.spread(ships)[0]:
        basket.add(kind)
    return wanted > basket.units["transport"] + 2


def _army(staff: Staff, basket: _Basket, stranded: bool) -> None:
    """Aircraft when troops could not get anywhere, armour for a far front, else mostly infantry."""
    while stranded and basket.left >= _RICH - 12 and basket.add("bomber"):
        pass
    if "heavy_bombers" in staff.war.power.techs:
        for _ in range(basket.left // 25):
            basket.add("bomber")
    elif basket.left >= _RICH and staff.doctrine.luxuries and staff.rng.chance(40):
        basket.add("fighter")
    marches = staff.geography.marches(staff.home)
    front = min((steps for land, steps in marches.items() if staff.hostile(land)), default=0)
    mix = staff.doctrine.near
    if front > 2 and not _port(staff):
        mix = staff.doctrine.far
    if staff.doctrine.shrewd and _armour_is_dear(staff):
        mix = DOCTRINES["normal"].near
    while sum(map(basket.add, mix)):
        pass


def _armour_is_dear(staff: Staff) -> bool:
    """House rules can take away its edge over the infantry that the same money buys."""
    rules = staff.options
    return rules.armour_attack * rules.infantry_cost <= rules.infantry_attack * rules.armour_cost


def _factory_site(staff: Staff) -> str | None:
    """A port with no shipyard near, or safe land well on the way to the objective."""
    war, port = staff.war, _port(staff)
    sites = [land for land in sorted(war.held) if not war.has(land, "factory")]
    if port in sites and port and not _has_shipyard(staff, port):
        return port
    if not staff.doctrine.thorough:
        return None
    start = staff.to_go[staff.home]
    built = sum(staff.to_go[land] < start for land in production.factories(war))
    if economy.income(war.position, war.seat, war.rules) < 18 * (built + 2):
        return None
    ahead = [
        land
        for land in sites
        if staff.to_go[land] <= start - 3 * MARCH and staff.danger(land, staff.force(land)) < 0.3
    ]
    return min(ahead, key=staff.to_go.__getitem__, default=None)
