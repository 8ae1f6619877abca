"""The day's rolls as points, and how those cancel before any land is taken."""

from msgspec import Struct, field

from rulesets.planets.model.actions import Attack, Defend, Donate, Expand, Invade, Plan, RegionOrder
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import Step, decode
from rulesets.planets.rules import reach

Point = frozenset[str]
"""One region's worth of a roll, as the planets on which it may be used."""


class Assault(Struct):
    """A force's attack on one empire."""

    front: frozenset[str]
    """The planets on which they meet."""
    after: int = 0
    """The points that the earlier steps of a plan take first."""
    made: bool = True
    """False while no point of a plan has got this far."""
    blocked: int = 0
    """How many points the target cancelled."""


class Force(Struct):
    seat: int
    order: RegionOrder | Invade
    points: list[Point]
    assaults: dict[int, Assault] = field(default_factory=dict)
    """By target. Only a plan can have more than one."""
    site: str | None = None
    """Where its fleet came down."""
    capped: bool = True
    """It takes only a beachhead on a planet where it had none."""
    automatic: bool = False
    gifts: dict[int, list[Point]] = field(default_factory=dict)
    """By donor. They are among its points too."""
    shielded: int = 0
    """How many of its points went on blocking others."""
    legs: list[Step] = field(default_factory=list)
    """The steps of its plan that count today."""
    leg: int = 0
    """How far down them it has gone."""
    taken: dict[Step | None, list[str]] = field(default_factory=dict)
    """The regions that each step took. Under None, those that no step asked for."""

    @property
    def steps(self) -> list[Step]:
        return decode(self.order.steps) if isinstance(self.order, Plan) else []

    @property
    def targets(self) -> list[int]:
        """Whom it has attacked."""
        return [target for target, assault in self.assaults.items() if assault.made]

    @property
    def target(self) -> int | None:
        return next(iter(self.targets), None)

    @property
    def devoted(self) -> bool:
        return isinstance(self.order, Expand | Attack | Plan) and self.order.devote

    def spare(self, target: int) -> int:
        """The points that it brings against an empire."""
        assault = self.assaults.get(target)
        return max(0, len(self.points) - assault.after) if assault else 0

    def threat(self, target: int) -> int:
        """Those of them that can be used where the two meet."""
        front = self.assaults[target].front if target in self.assaults else frozenset()
        return min(self.spare(target), sum(bool(point & front) for point in self.points))

    def blocked_by(self, target: int | None) -> int:
        return self.assaults[target].blocked if target in self.assaults else 0

    @property
    def defends(self) -> bool:
        return not self.devoted and not isinstance(self.order, Invade)

    def point_for(self, planets: frozenset[str]) -> Point | None:
        """The least widely usable point that can be used there."""
        return min((point for point in self.points if point & planets), key=len, default=None)


def worth(galaxy: Galaxy, seat: int) -> int:
    """The points of a seat's roll. Only region rolls get bonuses."""
    turn = galaxy.state.turns[seat]
    regions = galaxy.get(turn.number).regions(galaxy.options, has_capital=galaxy.has_capital(seat))
    return regions + (turn.bonus if isinstance(turn.order, RegionOrder) else 0)


def muster(galaxy: Galaxy) -> dict[int, Force]:
    forces = {}
    for seat, turn in galaxy.state.turns.items():
        if isinstance(turn.order, RegionOrder):
            points = [frozenset(galaxy.planets)] * worth(galaxy, seat)
            capped = not galaxy.get(turn.number).trips_or_better
            force = Force(seat, turn.order, points, capped=capped, automatic=turn.automatic)
            forces[seat] = force
            if isinstance(turn.order, Attack):
                target = turn.order.empire
                force.assaults[target] = Assault(reach.theatre(galaxy, seat, target))
    return forces


def add_donations(
    galaxy: Galaxy, forces: dict[int, Force], in_reach: dict[int, set[str]]
) -> list[tuple[int, int]]:
    """A gift joins its recipient's roll, or defends if that has no troops in the field.

    Returns the donor and the recipient of each gift that does not arrive.
    """
    lost = []
    for donor, turn in sorted(galaxy.state.turns.items()):
        if not isinstance(turn.order, Donate) or not (points := worth(galaxy, donor)):
            continue
        seat = turn.order.empire
        force = forces.get(seat) or Force(seat, Defend(), [])
        needed = {galaxy.planet_of(force.site)} if force.site else in_reach[seat]
        planets = frozenset(in_reach[donor] & needed)
        if planets and galaxy.state.pacts.between(donor, seat):
            force.gifts[donor] = [planets] * points
            force.points += force.gifts[donor]
            forces[seat] = force
        else:
            lost.append((donor, seat))
    return lost


def cancel(forces: list[Force]) -> None:
    """Mutual attacks first, then defences. `forces` are in initiative order."""
    ashore = {force.seat: force for force in forces if not force.site}
    for force in ashore.values():
        for foe in (ashore[target] for target in force.assaults if target in ashore):
            clash = not (force.devoted and foe.devoted)
            while clash and force.spare(foe.seat) and foe.spare(force.seat):
                clash = block(force, foe)
    for force in forces:
        attackers = [other for other in forces if force.defends and force.seat in other.assaults]
        for attacker in sorted(attackers, key=lambda other: -other.spare(force.seat)):
            while attacker.spare(force.seat) and block(force, attacker):
                pass


def block(defender: Force, attacker: Force) -> bool:
    """Cancel one point of an attack, if the defender has one where they meet."""
    assault = attacker.assaults[defender.seat]
    shield, blow = defender.point_for(assault.front), attacker.point_for(assault.front)
    if not shield or not blow:
        return False
    mutual = [defender.assaults[attacker.seat]] if defender.spare(attacker.seat) else []
    for each in (assault, *mutual):
        each.blocked += 1
        each.made = True
    defender.shielded += not mutual
    defender.points.remove(shield)
    attacker.points.remove(blow)
    return True
