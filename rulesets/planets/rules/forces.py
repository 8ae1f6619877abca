"""The day's rolls as points, and how those cancel before any land is taken."""

from msgspec import Struct, field

from rulesets.kernel.wording import say
from rulesets.planets.model.actions import Attack, Defend, Donate, Expand, Invade, RegionOrder
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.rules import reach

Point = frozenset[str]
"""One region's worth of a roll, as the planets on which it may be used."""


class Force(Struct):
    seat: int
    order: RegionOrder | Invade
    points: list[Point]
    target: int | None = None
    front: frozenset[str] = frozenset()
    """The planets on which it meets its target."""
    site: str | None = None
    """Where its fleet came down."""
    capped: bool = True
    """It takes only a beachhead on a planet where it had none."""
    blocked: int = 0
    """How many of its points its target cancelled."""
    donors: list[int] = field(default_factory=list)
    shielded: int = 0
    """How many of its points went on blocking others."""
    free: int = 0
    """How many were left for taking land."""

    @property
    def devoted(self) -> bool:
        return isinstance(self.order, Expand | Attack) and self.order.devote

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
            forces[seat] = force = Force(seat, turn.order, points, capped=capped)
            if isinstance(turn.order, Attack):
                force.target = turn.order.empire
                front = reach.front(galaxy, seat, force.target)
                force.front = frozenset(map(galaxy.planet_of, front))
    return forces


def add_donations(
    galaxy: Galaxy, forces: dict[int, Force], in_reach: dict[int, set[str]], ctx: Ctx
) -> None:
    """A gift joins its recipient's roll, or defends if that has no troops in the field."""
    for donor, turn in sorted(galaxy.state.turns.items()):
        if not isinstance(turn.order, Donate) or not (points := worth(galaxy, donor)):
            continue
        seat = turn.order.empire
        if not galaxy.state.pacts.between(donor, seat):
            ctx.emit(say("planets.gift_no_pact", other=seat), "R8", to=donor)
            continue
        force = forces.get(seat) or Force(seat, Defend(), [])
        needed = force.front if force.site else in_reach[seat]
        if planets := frozenset(in_reach[donor] & needed):
            force.points += [planets] * points
            force.donors.append(donor)
            forces[seat] = force
        else:
            ctx.emit(say("planets.gift_no_way", other=seat), "C12", to=donor)


def cancel(forces: list[Force]) -> None:
    """Mutual attacks first, then defences. `forces` are in initiative order."""
    attacks = {force.seat: force for force in forces if isinstance(force.order, Attack)}
    for force in attacks.values():
        foe = attacks.get(force.target or 0)
        if foe and foe.target == force.seat and not (force.devoted and foe.devoted):
            _block(force, foe)
    for force in forces:
        attackers = [other for other in forces if force.defends and other.target == force.seat]
        for attacker in sorted(attackers, key=lambda other: -len(other.points)):
            _block(force, attacker)
    for force in forces:
        force.free = len(force.points)


def _block(defender: Force, attacker: Force) -> None:
    front = attacker.front
    while (shield := defender.point_for(front)) and (blow := attacker.point_for(front)):
        defender.points.remove(shield)
        attacker.points.remove(blow)
        attacker.blocked += 1
        defender.blocked += defender.target == attacker.seat
        defender.shielded += defender.target != attacker.seat
