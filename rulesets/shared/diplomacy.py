"""How a computer player makes and ends pacts, in any game that has them.

A game describes the table as one seat sees it, in a `Court`. Nothing here looks further.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.shared.pacts import Accept, BreakPact, Decline, Kind, Motive, Pacts, Propose

LEAD = 1.2
"""The leader is whoever has this many times the size of the next."""
PREY = 0.6
"""A partner with less than this part of one's own size is a temptation."""
MAX_PARTNERS = 2
QUIET_DAYS = 2
"""An empire hears from the computers once in this many days at most, since each offer pings."""
_OFFERS: dict[Level, int] = {"easy": 15, "normal": 35, "hard": 50}
_BETRAYALS: dict[Level, int] = {"easy": 0, "normal": 10, "hard": 25}
"""In how many of 100 moves each level acts on a reason that it has."""


@dataclass(frozen=True, kw_only=True)
class Court:
    seat: int
    level: Level
    day: int
    pacts: Pacts
    sizes: Mapping[int, float]
    """Of every empire that could still win, in whatever the game counts."""
    near: Collection[int]
    """Those whom it could fight soon, and so has a reason to ask."""
    foes: Collection[int] = ()
    """Those whom it will not deal with today, such as one who has just taken its land."""
    kind: Kind = "alliance"
    patience: int = 10
    """Days before it asks the same empire again."""

    @cached_property
    def leader(self) -> int | None:
        return leader_of(self.sizes)

    @cached_property
    def partners(self) -> list[int]:
        return self.pacts.partners(self.seat)


def leader_of(sizes: Mapping[int, float], lead: float = LEAD) -> int | None:
    """Whom the rest should gang up on, if anybody is so far ahead."""
    if len(sizes) < 3:
        return None
    first, second, *_ = sorted(sizes, key=sizes.__getitem__, reverse=True)
    return first if sizes[first] > lead * sizes[second] else None


def answer(court: Court) -> Action | None:
    for offer in court.pacts.offers_to(court.seat):
        other = offer.proposer
        motive = objection(court, other)
        return Decline(other, motive) if motive else Accept(other)
    return None


def objection(court: Court, other: int) -> Motive | None:
    """Why it would refuse a pact. An easy computer bears no grudge and fears no leader."""
    if not court.sizes.keys() - {court.seat, other, *court.partners}:
        return "last"
    if other in court.foes:
        return "foe"
    if court.level == "easy":
        return None
    if court.pacts.has_betrayed(other, court.seat):
        return "traitor"
    if other == court.leader:
        return "leader"
    return "enough" if len(set(court.partners) - {other}) >= MAX_PARTNERS else None


def offer(court: Court, rng: Rng) -> Propose | None:
    """To the strongest neighbour that it would welcome, once a day at most."""
    pacts, seat, leader = court.pacts, court.seat, court.leader
    asked = pacts.approaches.get(seat, {})
    if court.day in asked.values() or not rng.chance(_OFFERS[court.level]):
        return None
    if seat == leader or len(court.partners) >= MAX_PARTNERS:
        return None
    suitable = [
        other
        for other in pacts.strangers(seat, sorted(court.near))
        if other in court.sizes
        and court.day - asked.get(other, -court.patience) >= court.patience
        and not pacts.asked_since(other, court.day - QUIET_DAYS + 1)
        and not pacts.has_betrayed(seat, other)
        and not objection(court, other)
    ]
    if not suitable:
        return None
    other = max(suitable, key=court.sizes.__getitem__)
    against = leader if leader != other else None
    return Propose(other, court.kind, "leader" if against else "peace", against)


def betrayal(court: Court, rng: Rng) -> BreakPact | None:
    """The partner that it turns on now, and why. With nobody else left, it always does."""
    sizes, seat = court.sizes, court.seat
    partners = [other for other in court.partners if other in sizes]
    if partners and len(partners) == len(sizes.keys() - {seat}):
        return BreakPact(max(partners, key=sizes.__getitem__), "last")
    if not rng.chance(_BETRAYALS[court.level]):
        return None
    if court.leader in partners and court.leader:
        return BreakPact(court.leader, "leader")
    weak = (p for p in partners if p in court.near and sizes[p] < PREY * sizes.get(seat, 0))
    return next((BreakPact(other, "prey") for other in weak), None)


def negotiate(court: Court, rng: Rng) -> Action | None:
    """The whole of it, for a game whose pacts last until they are ended."""
    return answer(court) or betrayal(court, rng) or offer(court, rng)
