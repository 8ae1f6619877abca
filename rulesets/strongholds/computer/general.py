"""The computer's marches: garrison everything, take what is near, and send the rest forward."""

from rulesets.kernel.dice import Rng
from rulesets.strongholds.computer.scout import FAR, Scout
from rulesets.strongholds.model.actions import Move, Sail
from rulesets.strongholds.model.state import Mini
from rulesets.strongholds.model.world import World, garrison_of, worth
from rulesets.strongholds.rules import marches


class General:
    def __init__(self, scout: Scout, rng: Rng) -> None:
        self.scout, self.world, self.rng = scout, scout.world, rng
        self.garrison, self.style = self.world.options.garrison, scout.style
        self.spare = {place: self.world.spare(minis) for place, minis in scout.forces.items()}
        self.parties: dict[tuple[str, str], list[Mini]] = {}
        self.bound_for: dict[str, int] = {}
        self.boats = dict(scout.realm.boats)

    def orders(self) -> list[Move | Sail]:
        for keep in self.scout.keeps:
            self._guard(keep)
        self._put_to_sea()
        for target in self._targets():
            self._take(target)
        for place in self.spare:
            self._send_forward(place)
        siege = dict(self.scout.realm.siege)
        orders: list[Move | Sail] = []
        for (origin, to), minis in sorted(self.parties.items(), key=lambda p: -worth(p[1])):
            ids = tuple(f"#{mini.id}" for mini in minis)
            overland = to in marches.routes(self.world, origin)
            orders.append(Move(origin, ids, to, siege.pop(origin, 0) if overland else 0))
        return orders + self._fetch_boats()

    def _send(self, origin: str, to: str, minis: list[Mini]) -> None:
        if minis:
            self.parties.setdefault((origin, to), []).extend(minis)
            self.bound_for[to] = self.bound_for.get(to, 0) + worth(minis)
            self._hold(origin, minis)

    def _hold(self, place: str, minis: list[Mini]) -> None:
        taken = {mini.id for mini in minis}
        self.spare[place] = [mini for mini in self.spare[place] if mini.id not in taken]

    def _detach(self, origin: str, points: int) -> list[Mini]:
        """About this many points, with a cheap mini to leave behind."""
        pool = self.spare[origin]
        party = [keeper] if (keeper := garrison_of(pool, self.garrison)) else []
        for mini in pool:
            if mini is not keeper and worth(party) + mini.value <= points:
                party.append(mini)
        taken = {mini.id for mini in party}
        for mini in reversed(pool):
            if mini.id not in taken and worth(party) < points:
                party.append(mini)
        return party

    def _guard(self, keep: str) -> None:
        """Without a stronghold there are no recruits, so one in danger calls in its neighbours."""
        scout = self.scout
        needed = scout.threat(keep, days=2) * self.style.home_guard // scout.cover(keep)
        if needed <= self.garrison or not scout.days_left:
            return
        staying = self._detach(keep, needed)
        self._hold(keep, staying)
        needed -= worth(staying)
        for place in self.world.borders[keep]:
            if needed > 0 and self.spare.get(place):
                party = self._detach(place, needed)
                needed -= worth(party)
                self._send(place, keep, party)

    def _targets(self) -> list[str]:
        """Strongholds first, then whatever is cheapest."""
        scout = self.scout
        near = {to for place in self.spare if self.spare[place] for to in self.world.borders[place]}
        targets = self.rng.shuffled(sorted(near.intersection(scout.foreign)))
        return sorted(
            targets, key=lambda to: (not self.world.has(to, "stronghold"), self._price(to))
        )

    def _price(self, target: str) -> int:
        scout = self.scout
        contested = scout.to_enemy.get(target, FAR) <= 1
        return max(
            scout.defence(target) * self.style.odds // 100,
            max(self.style.scout_party, self.garrison) if contested else self.garrison,
        )

    def _take(self, target: str) -> None:
        sources = [place for place in self.world.borders[target] if self.spare.get(place)]
        wanted = self._price(target) - self.bound_for.get(target, 0)
        if sum(worth(self.spare[place]) for place in sources) < wanted:
            return
        for place in sorted(sources, key=lambda place: -worth(self.spare[place])):
            if wanted > 0:
                party = self._detach(place, wanted)
                wanted -= worth(party)
                self._send(place, target, party)

    def _send_forward(self, place: str) -> None:
        """What is left follows the attacks, or else heads for the nearest border."""
        scout, world = self.scout, self.world
        if not self.spare[place]:
            return
        if attacks := [
            to for to in world.borders[place] if to in self.bound_for and to in scout.foreign
        ]:
            self._follow(place, attacks)
        elif way := scout.way_off(place):
            self._leave(place, way)
        elif scout.to_front.get(place, 0) > 1 and (routes := marches.routes(world, place)):
            ways = [to for to in routes if all(world.holds(scout.seat, p) for p in routes[to])]
            if ways:
                to = min(
                    self.rng.shuffled(ways),
                    key=lambda to: (scout.to_front[to], scout.to_enemy.get(to, FAR)),
                )
                self._send(place, to, self.spare[place])

    def _leave(self, place: str, way: str) -> None:
        """Towards a quay, or from one to an island of its own. `_put_to_sea` has the landings."""
        if not self.scout.is_quay(place):
            self._send(place, way, self.spare[place])
        elif way not in self.scout.foreign and (boats := self.boats.pop(place, 0)):
            self._send(place, way, _aboard(self.world, self.spare[place], boats))

    def _follow(self, place: str, attacks: list[str]) -> None:
        """Each attack gets a share that suits the land behind it."""
        weights = {to: self.scout.promise(to) ** self.style.focus for to in attacks}
        if not (whole := sum(weights.values())):
            return
        points = worth(self.spare[place])
        *lesser, main = sorted(attacks, key=weights.__getitem__)
        for to in lesser:
            if (share := points * weights[to] // whole) >= self.garrison:
                self._send(place, to, self._detach(place, share))
        self._send(place, main, self.spare[place])

    def _put_to_sea(self) -> None:
        scout, world = self.scout, self.world
        for port, boats in sorted(self.boats.items()):
            overland = marches.routes(world, port)
            ends = [p for p in world.state.lanes[port] if p in scout.foreign and p not in overland]
            if not ends or not self.spare.get(port):
                continue
            target = min(ends, key=self._price)
            party = _aboard(
                self.world, self._detach(port, max(self._price(target) * 2, 600)), boats
            )
            if worth(party) >= self._price(target):
                self._send(port, target, party)
                del self.boats[port]

    def _fetch_boats(self) -> list[Sail]:
        """A boat with nowhere to invade from here goes to a port that has."""
        world, scout = self.world, self.scout

        def has_prospects(port: str) -> bool:
            return scout.is_quay(port) or any(e in scout.foreign for e in world.state.lanes[port])

        return [
            Sail(port, better[0], boats)
            for port, boats in sorted(self.boats.items())
            if not has_prospects(port)
            and (
                better := list(
                    filter(has_prospects, marches.friendly_ports(world, scout.seat, port))
                )
            )
        ]


def _aboard(world: World, minis: list[Mini], boats: int) -> list[Mini]:
    """The first of them, as many as there is room for."""
    party = list(minis)
    while marches.boats_needed(world, party) > boats:
        party.pop()
    return party
