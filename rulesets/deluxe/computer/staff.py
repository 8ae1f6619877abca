"""The computer's reading of the map, and the orders that it has settled on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from rulesets.deluxe.computer.doctrine import DOCTRINES, Doctrine
from rulesets.deluxe.computer.estimate import Force, chance, strength
from rulesets.deluxe.computer.journeys import FAR, MARCH, Roads
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Order, Orders
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.state import GARRISON
from rulesets.deluxe.model.units import AIRCRAFT, TROOPS, Kind
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import orders
from rulesets.deluxe.rules.moving.routes import canal_open
from rulesets.kernel.dice import Rng
from rulesets.kernel.refusal import Refusal

SKIRMISH = 2
"""Up to this many defenders, an attack takes only what it needs."""
SAFE = 0.15
"""The chance of losing a capital that the computer will live with."""
_DETOUR = 3 * MARCH
"""How much further it goes to get at a leader."""


class Staff:
    def __init__(self, war: War, rng: Rng, doctrine: Doctrine = DOCTRINES["normal"]) -> None:
        self.war, self.geography, self.options, self.rng = war, war.geography, war.rules, rng
        self.doctrine, self.friends = doctrine, armies_of(war.seat, war.rules)
        self.home = economy.home_of(war.position, war.seat) or ""
        self.kept: dict[str, Counter[Kind]] = {}
        """Units that have a duty where they stand."""
        self._given: list[Order] = []
        self._known_threats: dict[str, list[tuple[int, int]]] = {}

    def give(self, order: Order) -> bool:
        try:
            orders.carry_out(self.war, order)
        except Refusal:
            return False
        self._given.append(order)
        return True

    def orders(self) -> Orders:
        return Orders(tuple(self._given))

    def force(self, place: str) -> Counter[Kind]:
        return Counter(piece.kind for piece in self.war.mine(place))

    def idle(self, place: str, kinds: Iterable[Kind] = TROOPS) -> Counter[Kind]:
        """Units with no order and no duty."""
        here = self.war.mine(place, tuple(kinds))
        free = Counter([piece.kind for piece in here if not piece.halted and not piece.route])
        return free - self.kept[place] if place in self.kept else free

    def hostile(self, land: str) -> bool:
        return self.war.position.owners.get(land) not in self.friends

    def defence_of(self, place: str) -> tuple[int, int]:
        enemies = self.war.enemies(place)
        techs = self.war.position.techs(enemies[0].seat if enemies else GARRISON)
        return strength(
            self.options, Counter(piece.kind for piece in enemies), techs, attacking=False
        )

    def odds(self, force: Force, defence: tuple[int, int]) -> float:
        return chance(strength(self.options, force, self.war.power.techs, attacking=True), defence)

    def danger(self, land: str, guard: Force) -> float:
        """The chance that the strongest rival could take a territory from this guard."""
        held = strength(self.options, guard, self.war.power.techs, attacking=False)
        return max((chance(threat, held) for threat in self._threats(land)), default=0)

    def last_chance(self, place: str) -> bool:
        """Whether this is a capital of a rival who is about to win."""
        position = self.war.position
        if place not in position.capitals or not self.hostile(place):
            return False
        rival = armies_of(position.owners[place], self.options)
        return economy.capitals_held(position, rival) >= economy.majority(position, self.options)

    def guard_capitals(self) -> None:
        """Keep back in each capital as few units as make it safe."""
        war = self.war
        for land in filter(war.owns, war.position.capitals):
            coming = Counter(war.turn.unplaced if land == self.home else ())
            kept = self.kept[land] = Counter[Kind]()
            ready = self.idle(land, (*TROOPS, *AIRCRAFT))
            coming += self.force(land) - ready
            for kind in sorted(ready.elements(), key=(*TROOPS, *AIRCRAFT).index):
                if self.danger(land, kept + coming) <= SAFE:
                    break
                kept[kind] += 1

    @cached_property
    def objective(self) -> str:
        """The capital to make for: its own if that is lost, or else a near and weak one.

        One held by a leader counts as nearer, so that the computers turn on whoever is winning.
        """
        capitals = self.war.position.capitals
        if self.hostile(self.home):
            return self.home
        away = self.roads.to([self.home])
        return min(
            filter(self.hostile, sorted(capitals)),
            key=lambda land: (
                away[land] + min(6, self.defence_of(land)[1] // 5) - _DETOUR * self._leads(land)
            ),
            default=self.home,
        )

    def _leads(self, capital: str) -> bool:
        """Whether its holder has taken a capital, and has more of them than the computer."""
        position = self.war.position
        rival = armies_of(position.owners[capital], self.options)
        ours = max(len(self.friends), economy.capitals_held(position, self.friends))
        return self.doctrine.thorough and economy.capitals_held(position, rival) > ours

    @cached_property
    def to_go(self) -> Mapping[str, int]:
        """What the journey to the objective costs from each place."""
        return self.roads.to([self.objective])

    def next_step(self, land: str) -> str:
        """Where an army there should head. It is a sea when the army needs transports."""
        return min(
            self.geography.around[land],
            key=lambda place: self.to_go[place] + self.roads.step(land, place),
            default=land,
        )

    @cached_property
    def roads(self) -> Roads:
        war, geography = self.war, self.geography
        others = set(self.friends) - {war.seat}
        return Roads(
            geography,
            frozenset(
                ends for ends in geography.canals if not canal_open(geography, *ends, war.held)
            ),
            frozenset(land for land, owner in war.position.owners.items() if owner in others),
        )

    @cached_property
    def rivals(self) -> list[tuple[str, int, Counter[Kind]]]:
        """Where they have forces, whose those are, and what."""
        stacks = []
        for place in sorted(self.war.position.pieces):
            enemies = self.war.enemies(place)
            if enemies and enemies[0].seat not in (GARRISON, *self.friends):
                stacks.append((place, enemies[0].seat, Counter(piece.kind for piece in enemies)))
        return stacks

    def _screened(self, land: str, origin: str, seat: int) -> bool:
        """Whether units stand on every way by which a rival's armour could blitz to a land."""
        around = self.geography.lands_by
        return self.doctrine.shrewd and all(
            any(piece.seat != seat and piece.kind in TROOPS for piece in self.war.at(between))
            for between in around[land]
            if between in around[origin]
        )

    def _threats(self, land: str) -> list[tuple[int, int]]:
        if land not in self._known_threats:
            steps, marches = self.geography.steps(land), self.geography.marches(land)
            forces: dict[int, Counter[Kind]] = {}
            rules = self.options
            # A bomber must keep some fuel for the way home.
            reach = max(rules.bomber_move - 2, rules.fighter_move - 1, rules.sealift_reach - 1)
            for place, seat, stack in self.rivals:
                if 0 < (away := steps.get(place, FAR)) <= reach:
                    force = forces.setdefault(seat, Counter())
                    force["infantry"] += stack["infantry"] * (
                        marches.get(place, FAR) <= rules.infantry_move
                    )
                    force["armour"] += stack["armour"] * (
                        marches.get(place, FAR) <= rules.armour_move
                        and not (marches[place] == 2 and self._screened(land, place, seat))
                    )
                    force["fighter"] += stack["fighter"] * (away < rules.fighter_move)
                    force["bomber"] += stack["bomber"]
                    if away < rules.sealift_reach and self.geography.seas_by[land]:
                        force["infantry"] += rules.transport_hold * stack["transport"]
            self._known_threats[land] = [
                strength(self.options, force, self.war.position.techs(seat), attacking=True)
                for seat, force in forces.items()
                if force["infantry"] or force["armour"]
            ]
        return self._known_threats[land]
