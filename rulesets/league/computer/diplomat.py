"""The computer's alliances for a day, its gifts, and the attacks with which it betrays."""

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.league.computer.instinct import best_attack
from rulesets.league.computer.styles import STYLES
from rulesets.league.model.actions import GiveGift
from rulesets.league.model.world import World
from rulesets.league.rules import alliances, reach
from rulesets.league.rules.forces import points
from rulesets.shared import diplomacy
from rulesets.shared.diplomacy import Court

PATIENCE = 3
GIFT_SHARE = 4
"""It gives one part in so many of its pool."""


def diplomat(world: World, rng: Rng, level: Level) -> Action | None:
    seat, state = world.viewer, world.state
    assert seat is not None
    opening = state.phase == "orders" and seat not in state.done
    opening = opening and not (state.councils[seat].attacks or state.councils[seat].release)
    if not (state.pacts.offers_to(seat) or opening):
        return None
    court = _court(world, seat, level)
    if answer := diplomacy.answer(court):
        return answer
    if state.pacts_for_today and (offer := diplomacy.offer(court, rng)):
        return offer
    if alliances.come_first(world):
        return None
    return _treachery(world, court, rng) or _gift(world, court)


def _court(world: World, seat: int, level: Level) -> Court:
    """It trusts no traitor, no target, and nobody who could betray it at its capital."""
    state = world.state
    foes = {world.owner(sortie.target) or 0 for sortie in state.councils[seat].attacks}
    foes |= {other for other, realm in state.realms.items() if realm.betrayals}
    if alliances.too_late(world):
        foes |= state.realms.keys()
    return Court(
        seat=seat,
        level=level,
        day=state.day,
        pacts=state.pacts,
        sizes={other: len(world.land(other)) for other in state.realms},
        near=alliances.eligible(world, seat),
        foes=foes.union(reach.threats(world, world.capital(seat))),
        patience=PATIENCE,
    )


def _treachery(world: World, court: Court, rng: Rng) -> Action | None:
    """An alliance cannot be ended on its day, so it betrays by attacking."""
    wish = diplomacy.betrayal(court, rng)
    if wish is None or wish.empire not in world.allies(court.seat):
        return None
    return best_attack(world, court.seat, rng, STYLES[court.level], betraying=wish.empire)


def _gift(world: World, court: Court) -> Action | None:
    """To an ally whose capital the leader could attack, while its own is safe."""
    seat = court.seat
    gift = min(points.can_give(world, seat), points.pool(world, seat) // GIFT_SHARE)
    if not gift or points.given(world, seat) or reach.threats(world, world.capital(seat)):
        return None
    allies = world.allies(seat) if court.leader != seat else []
    needy = (a for a in allies if court.leader in reach.threats(world, world.capital(a)))
    return next((GiveGift(ally, gift) for ally in needy), None)
