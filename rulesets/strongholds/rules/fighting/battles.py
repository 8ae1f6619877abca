"""One battle: who fights, with what, and what its outcome costs and earns."""

from collections.abc import Callable
from dataclasses import dataclass

from rulesets.kernel.wording import Phrase, say
from rulesets.shared import clash
from rulesets.strongholds.model.catalogue import Fort
from rulesets.strongholds.model.state import Feat, Front, LineOrder, Mini, Outcome, Purse
from rulesets.strongholds.model.world import Ctx, World, worth
from rulesets.strongholds.rules import phrases, veterans
from rulesets.strongholds.rules.fighting import retreats

_NOTABLE, _SEASONED = 500, 3
"""The points, or the battles, from which a mini's death is news."""
_FIRST_IN_LINE: dict[LineOrder, Callable[[Mini], tuple[int, ...]]] = {
    "cheapest": lambda mini: (mini.value,),
    "dearest": lambda mini: (-mini.value,),
    "guards": lambda mini: (mini.role != "guard", mini.value),
    "raiders": lambda mini: (mini.role != "raider", mini.value),
    "archers": lambda mini: (mini.role != "archer", mini.value),
}


@dataclass
class Bout:
    """The two sides that fight next at a front."""

    world: World
    front: Front
    attacker: int
    defender: int

    @classmethod
    def at(cls, world: World, front: Front) -> "Bout":
        first, *others = front.challengers
        return cls(world, front, *((others[0], first) if others else (first, front.defender)))

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    @property
    def fort(self) -> Fort | None:
        inside = self.defender == self.front.defender
        return self.world.best_fort(self.front.place) if inside else None

    @property
    def siege(self) -> int:
        """Without a fort to aim at they take no part, and stay hidden."""
        return self.world.realm(self.attacker).siege.get(self.front.place, 0) if self.fort else 0

    def force(self, seat: int) -> list[Mini]:
        return self.world.force(seat, self.front.place)

    def other(self, seat: int) -> int:
        return self.defender if seat == self.attacker else self.attacker

    def is_last_stand(self, seat: int) -> bool:
        forced = self.front.last_stand and seat != self.front.defender
        return forced or all(mini.fled for mini in self.force(seat))

    def fates(self, outcome: Outcome, seat: int) -> tuple[list[Mini], list[Mini]]:
        """A side's dead and its living."""
        force = self.force(seat)
        if seat != outcome.winner and self.is_last_stand(seat):
            return force, []
        dead = set(outcome.dead)
        return [m for m in force if m.id in dead], [m for m in force if m.id not in dead]

    def points(self, outcome: Outcome, seat: int) -> int:
        dead, living = self.fates(outcome, self.other(seat))
        fled = len(living) if seat == outcome.winner else 0
        options = self.world.options
        return (
            sum(mini.value * options.kill_pct // 100 for mini in dead) + fled * options.retreat_vp
        )


def roll(bout: Bout, ctx: Ctx) -> Outcome:
    lines, sides = [], []
    for seat in bout.sides:
        realm = bout.world.realm(seat)
        lines.append(line := sorted(bout.force(seat), key=_FIRST_IN_LINE[realm.line]))
        figures = [veterans.fighter(bout.world, mini) for mini in line]
        sides.append(
            clash.Side(seat, figures, 0 if bout.is_last_stand(seat) else realm.retreat_below)
        )
    walls = ctx.options.walls(bout.fort).points if bout.fort else 0
    fought = clash.fight(sides[0], sides[1], ctx.roll, ctx.options, fort=walls, siege=bout.siege)
    place = bout.front.place
    said = say("strongholds.dice", place=bout.world.name(place), account=clash.account(fought))
    working = clash.working(fought, *bout.sides, ctx.options)
    ctx.emit(said, clash.ROUNDS.id, places=[place], quiet=True, working=working)
    dead = (
        mini.id
        for line, left in zip(lines, fought.left, strict=True)
        for mini, hp in zip(line, left, strict=True)
        if not hp
    )
    return Outcome(bout.attacker if fought.attacker_won else bout.defender, tuple(sorted(dead)))


def conclude(bout: Bout, outcome: Outcome, ctx: Ctx) -> None:
    """Wounds are never recorded, so whoever lives is whole again."""
    world, front, loser = bout.world, bout.front, bout.other(outcome.winner)
    _, fleeing = bout.fates(outcome, loser)
    if not retreats.exits(world, loser, front.place, fleeing):
        outcome = Outcome(outcome.winner, (*outcome.dead, *(mini.id for mini in fleeing)))
    fates = {seat: bout.fates(outcome, seat) for seat in bout.sides}
    points = {seat: bout.points(outcome, seat) for seat in bout.sides}
    ctx.emit(_story(bout, outcome), "C12", places=[front.place])
    for seat, (dead, living) in fates.items():
        realm = world.realm(seat)
        for mini in dead:
            del realm.minis[mini.id]
        for mini in living:
            veterans.record(mini, Feat(world.state.day, front.place, seat == outcome.winner))
        if living and points[seat]:
            realm.purses.append(Purse(front.place, points[seat], tuple(m.id for m in living)))
    if fates[loser][1]:
        world.state.routed.append((loser, front.place))
    _move_on(bout, outcome.winner)


def _move_on(bout: Bout, winner: int) -> None:
    front = bout.front
    front.rounds, front.table_battle = front.rounds + 1, None
    front.challengers = [seat for seat in front.challengers if seat not in bout.sides]
    if front.defender not in bout.sides and bout.force(winner):
        front.challengers.append(winner)


def _story(bout: Bout, outcome: Outcome) -> Phrase:
    sides = []
    for seat in (outcome.winner, bout.other(outcome.winner)):
        dead, living = bout.fates(outcome, seat)
        sides.append(
            {
                "seat": seat,
                "worth": worth(bout.force(seat)),
                "fort": bout.fort if seat == bout.defender else None,
                "dead": len(dead),
                "living": len(living),
                "points": bout.points(outcome, seat),
            }
        )
    fallen = [mini for seat in bout.sides for mini in bout.fates(outcome, seat)[0]]
    famous = [mini for mini in fallen if mini.value >= _NOTABLE or mini.battles >= _SEASONED]
    return say(
        "strongholds.battle",
        place=bout.world.name(bout.front.place),
        sides=sides,
        stormed=outcome.winner == bout.attacker,
        fallen=phrases.roll_call(famous, most=3) if famous else None,
    )
