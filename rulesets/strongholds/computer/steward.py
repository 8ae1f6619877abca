"""The computer's spending: a few works where they pay, and minis with the rest."""

from collections.abc import Iterator

from rulesets.kernel.dice import Rng
from rulesets.strongholds.computer.scout import FAR, Scout
from rulesets.strongholds.model.actions import Build, Promote
from rulesets.strongholds.model.catalogue import Item
from rulesets.strongholds.model.world import steps_from, worth
from rulesets.strongholds.rules import building, marches

PICKETS_A_DAY = 3
BRUTE = 300
"""The value of its other recruits."""
STANDOFF = 1500
"""The threat against which its main army digs in."""


class Steward:
    def __init__(self, scout: Scout, rng: Rng) -> None:
        self.scout, self.world, self.rng = scout, scout.world, rng
        self.work = self.world.options.work
        self.keeps = [p for p in scout.land if not self._obstacle("mini", p)]

    def orders(self) -> list[Build | Promote]:
        funds, orders = self.scout.realm.bank, list[Build | Promote](self._promotions())
        if work := next(self._wishes(), None):
            if (cost := self.work(work.item).cost * work.count) > funds:
                return orders
            orders.append(work)
            funds -= cost
        return [*orders, *self._recruits(funds)]

    def _obstacle(self, item: Item, *spot: str) -> str | None:
        return building.obstacle(self.world, self.scout.seat, item, spot)

    def _is_open(self, item: Item) -> bool:
        """One of a kind at a time, and only with time left to use it."""
        busy = any(
            work.item == item and all(site in self.scout.land for site in work.sites)
            for work in self.scout.realm.projects
        )
        return not busy and self.scout.days_left >= self.work(item).days + 4

    def _wishes(self) -> Iterator[Build]:
        scout, world = self.scout, self.world
        safest = sorted(scout.land, key=lambda place: -scout.to_enemy.get(place, FAR))
        if not self.keeps and safest and self._is_open("stronghold"):
            yield Build("stronghold", safest[0])
        if scout.style.explores and self._is_open("boat") and not scout.realm.boats:
            afoot = steps_from(scout.land, world.borders)
            for port in safest:
                prizes = [p for p in world.state.lanes.get(port, ()) if p not in afoot]
                if (
                    any(not scout.is_hostile(p) for p in prizes)
                    and scout.to_enemy.get(port, FAR) > 1
                ):
                    yield Build("boat", port)
        yield from self._fleet()
        yield from (
            work for work in self._luxuries() if self.work(work.item).cost <= scout.realm.bank
        )

    def _fleet(self) -> Iterator[Build]:
        """Boats for an army that waits at a quay, if it has the strength to land."""
        scout, cost = self.scout, self.work("boat").cost
        for quay in filter(scout.is_quay, scout.land):
            army, shore = self.world.spare(scout.forces[quay]), scout.way_off(quay) or quay
            begun = (w.count for w in scout.realm.projects if (w.item, *w.sites) == ("boat", quay))
            short = (
                marches.boats_needed(self.world, army) - scout.realm.boats.get(quay, 0) - sum(begun)
            )
            in_time = scout.days_left > self.work("boat").days
            if short > 0 and in_time and worth(army) > scout.defence(shore):
                yield Build("boat", quay, count=max(1, min(100, short, scout.realm.bank // cost)))

    def _luxuries(self) -> Iterator[Build]:
        """What it buys when it has the money, but does not save for."""
        scout, world = self.scout, self.world
        if not self.keeps and self._is_open("stronghold"):
            return
        camp = max(scout.land, key=lambda place: worth(scout.forces[place]), default=None)
        standoff = camp and camp not in self.keeps and scout.threat(camp) >= STANDOFF
        if camp and standoff:
            item: Item
            for item in ("earthworks", "watch_tower"):
                if self._is_open(item) and not self._obstacle(item, camp) and self.rng.chance(30):
                    yield Build(item, camp)
        walls = [p for p in scout.foreign if world.has(p, "stronghold") and scout.is_hostile(p)]
        if self.keeps and self._is_open("siege_weapon") and not scout.realm.siege:
            steps = steps_from(walls, world.borders)
            if any(steps.get(place, FAR) == 1 for place in scout.land) and self.rng.chance(30):
                yield Build("siege_weapon", min(self.keeps, key=lambda p: steps.get(p, FAR)))
        if self._is_open("road") and scout.days_left > 10:
            yield from self._highway()

    def _highway(self) -> Iterator[Build]:
        """The next stretch from a stronghold towards a distant enemy."""
        scout = self.scout
        for place in self.keeps[:1]:
            while 2 < scout.to_enemy.get(place, FAR) < FAR:
                ahead = min(self.world.borders[place], key=scout.to_enemy.__getitem__)
                if not self._obstacle("road", place, ahead):
                    yield Build("road", place, ahead)
                place = ahead

    def _recruits(self, funds: int) -> list[Build]:
        options = self.world.options
        picket = options.picket
        brute = min(max(options.rounded_up(BRUTE), picket), options.mini_values[-1])
        if not self.keeps or funds < picket:
            return []
        scout = self.scout
        site = min(
            self.keeps, key=lambda p: (scout.to_enemy.get(p, FAR), scout.to_front.get(p, FAR))
        )
        pickets = min(funds // picket, PICKETS_A_DAY)
        brutes, change = divmod(funds - pickets * picket, brute)
        role = scout.best_role() if scout.style.counters else None
        batches = ((picket, pickets + change // picket), (brute, min(brutes, 100)))
        return [Build("mini", site, value=value, count=n, role=role) for value, n in batches if n]

    def _promotions(self) -> Iterator[Promote]:
        """The dearest stands at the back of the line, so points are safest with it."""
        realm = self.scout.realm
        best = (max(purse.minis, key=lambda id: realm.minis[id].value) for purse in realm.purses)
        spent: set[int] = set()
        for id in best:
            purses = {index for index, purse in enumerate(realm.purses) if id in purse.minis}
            if purses - spent:
                spent |= purses
                yield Promote(id)
