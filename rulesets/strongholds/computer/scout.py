"""What the computer makes of what it can see."""

from collections import Counter

from rulesets.shared.clash import BEATS, Role
from rulesets.shared.diplomacy import leader_of
from rulesets.strongholds.computer.styles import STYLES, Style
from rulesets.strongholds.model.world import World, steps_from, worth

FAR = 99
"""The steps to a place that cannot be reached."""
LEAD = 1.1
"""Land pays for armies, so a small lead soon becomes a large one."""


class Scout:
    def __init__(self, world: World, seat: int, style: Style = STYLES["normal"]) -> None:
        self.world, self.seat, self.style = world, seat, style
        self.realm, self.garrison = world.realm(seat), world.options.garrison
        self.land = world.land(seat)
        self.keeps = [place for place in self.land if world.has(place, "stronghold")]
        self.forces = world.forces(seat)
        for place in self.land:  # A sheet may list a territory without minis.
            self.forces.setdefault(place, [])
        self.days_left = (world.options.length or 10**6) - world.state.day
        """How many more days there are after this one."""
        self.enemy: Counter[str] = Counter()
        """The enemy points that are thought to be in each territory."""
        for rival in world.living():
            if rival != seat:
                self._estimate(rival)
        for place, points in self.realm.sightings.items():
            self.enemy[place] = points
        self.foreign = [place for place in world.borders if not world.holds(seat, place)]
        """Where it would go. While it has a leader to stop, it leaves its other rivals alone."""
        if leader := style.gangs_up and self._leader_next_door():
            control = world.state.control
            self.foreign = [p for p in self.foreign if control.get(p) in (None, leader)]
        self.to_front = steps_from(self.foreign, world.borders)
        self.to_enemy = steps_from(filter(self.is_hostile, self.foreign), world.borders)
        self.to_overseas = steps_from(self.foreign, world.borders, world.state.lanes)

    def way_off(self, place: str) -> str | None:
        """The next step, by land or sea, from a land mass that has nothing left to take."""
        if place in self.to_front or place not in self.to_overseas:
            return None
        ways = (*self.world.borders[place], *self.world.state.lanes.get(place, ()))
        return min(ways, key=lambda way: (self.to_overseas[way], self.defence(way)))

    def is_quay(self, place: str) -> bool:
        """Whether armies wait here for boats."""
        return self.way_off(place) not in (None, *self.world.borders[place])

    def is_hostile(self, place: str) -> bool:
        return self.enemy[place] > 0

    def defence(self, place: str) -> int:
        """The points that it would take to meet a territory's garrison on even terms."""
        return self.enemy[place] * self.cover(place) // 100

    def cover(self, place: str) -> int:
        """What a fort makes its defenders worth, in percent. Might goes by the square of points."""
        fort = self.world.best_fort(place)
        return int(1000 / (100 - self.world.options.walls(fort).points) ** 0.5) if fort else 100

    def threat(self, place: str, days: int = 1) -> int:
        """The largest enemy force that could walk in within so many days, less its garrison."""
        near = {place}
        for _ in range(days):
            near |= {other for each in near for other in self.world.borders[each]}
        return max(
            0, max((self.enemy[other] for other in near - {place}), default=0) - self.garrison
        )

    def promise(self, place: str) -> int:
        """How much there is to win at and beyond a territory. Near and hostile land counts most."""
        borders = self.world.borders
        abroad = {each: borders[each] for each in self.foreign}
        return sum(
            (300 if self.is_hostile(each) else 100 * bool(steps)) // (1 + steps) ** 2
            for each, steps in steps_from([place], abroad).items()
            if each in abroad
        )

    def best_role(self) -> Role | None:
        """The one that beats most of its enemies' cheap veterans, who usually stand in front."""
        realms = (realm for seat, realm in self.world.state.realms.items() if seat != self.seat)
        seen = Counter(
            m.role for r in realms for m in r.minis.values() if m.value < 3 * self.garrison
        )
        return max(BEATS, key=lambda role: seen[BEATS[role]]) if seen else None

    def _leader_next_door(self) -> int | None:
        world = self.world
        leader = leader_of({each: world.realm(each).territories for each in world.living()}, LEAD)
        near = {world.state.control.get(to) for place in self.land for to in world.borders[place]}
        return leader if leader != self.seat and leader in near else None

    def _estimate(self, rival: int) -> None:
        """Its veterans are certain. The rest is most likely where it has just arrived unfought."""
        world, state = self.world, self.world.state
        for place, minis in world.forces(rival).items():
            self.enemy[place] += worth(minis)
        realm, land = world.realm(rival), world.land(rival)
        odds = {
            place: 8 if place in state.changed else 3 if world.has(place, "stronghold") else 1
            for place in land
            if place not in state.battlefields
        }
        whole = sum(odds.values()) + realm.territories - len(land)
        hidden = max(0, realm.unaccounted) * self.style.fielded // 100
        for place in land:
            guess = hidden * odds[place] // whole if place in odds else 0
            self.enemy[place] = max(self.garrison, self.enemy[place] + guess)
