"""What an order would cost the orders before it, and what cannot be taken back."""

from contextlib import suppress

from msgspec.structs import replace

from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing
from rulesets.kernel.wording import Words
from rulesets.league.model import actions
from rulesets.league.model.state import Gift
from rulesets.league.model.world import World
from rulesets.league.rules import alliances, attacks, forecast, table, vassals
from rulesets.league.rules.forces import warbands
from rulesets.league.rules.forecast import Forecast
from rulesets.shared import pacts


def preview(world: World, action: Action) -> str | None:
    said: list[Words | None] = []
    with suppress(Refusal):
        said = [_advice(world, action), warning(world, action)]
    return "\n".join(str(each) for each in said if each) or None


def warning(world: World, action: Action) -> str | None:
    seat, lines = world.viewer, []
    if seat is None or isinstance(action, table.DESK.actions):
        return table.DESK.warning(world.state.battles, seat, action)
    ranked = world.state.councils[seat].attacks
    match action:
        case actions.GiveGift():
            gifts = [*world.state.gifts, Gift(seat, action.empire, action.points)]
            poorer = replace(world, state=replace(world.state, gifts=gifts))
            lines = [
                *_setbacks(world, seat, forecast.forecast(poorer, seat)),
                "A gift cannot be taken back, even if your ally betrays you.",
            ]
        case actions.Attack():
            plan = forecast.forecast(world, seat, attacks.ranked_with(world, seat, action))
            lines = [*_setbacks(world, seat, plan, action.target), *_barred(world, seat, action)]
        case actions.Promote():
            promoted = sorted(ranked, key=lambda sortie: sortie.target != action.target)
            lines = _setbacks(world, seat, forecast.forecast(world, seat, promoted), action.target)
        case actions.Release() if ranked:
            lines = ["This takes all your attacks, so those that you have ordered are withdrawn."]
        case pacts.Propose(empire=other) | pacts.Accept(empire=other) if (
            world.state.pacts_for_today
        ):
            lines = [
                f"As allies, your attack on {world.name(sortie.target)} would be a betrayal."
                for sortie in ranked
                if world.owner(sortie.target) == other
            ]
        case pacts.BreakPact(empire=other):
            lines = [f"The alliance is off at once, and only {empire(other)} can agree to another."]
        case Done():
            lines = [
                f"You have no list for {booking.site}, so this gives it up without a fight."
                for booking in world.state.battles.of(seat)
                if booking.stage == "muster" and seat not in booking.lists
            ]
    return "\n".join(lines) or None


def _setbacks(world: World, seat: int, plan: Forecast, but: str = "") -> list[str]:
    """The attacks that are paid for now, and would be smaller or unpaid under this plan."""
    lines = []
    for target, march in forecast.forecast(world, seat).marches.items():
        attack = f"Your attack on {world.name(target)}"
        was = warbands.total(world, march.hired.figures)
        if target == but:
            continue
        if reason := plan.held_back.get(target):
            lines.append(f"{attack} would not go ahead. {reason}")
        elif (left := warbands.total(world, plan.marches.get(target, march).hired.figures)) < was:
            lines.append(f"{attack} would shrink from {was} points to {left}.")
    return lines


def _barred(world: World, seat: int, action: actions.Attack) -> list[str]:
    owner = world.owner(action.target)
    allowed = vassals.prizes_for(world, seat, owner) if owner and action.prize else []
    barred = [world.name(prize) for prize in action.prize if prize not in allowed]
    if not barred:
        return []
    instead = world.names(allowed, "or") or "nothing"
    return [f"As things stand you could not take {listing(barred)} as a prize, only {instead}."]


def _advice(world: World, action: Action) -> Words | None:
    seat = world.viewer
    if isinstance(action, pacts.Accept):
        return f"This covers {alliances.day_on_offer(world)}. {alliances.warning(world)}"
    if seat is None or not isinstance(action, actions.Attack):
        return None
    if (owner := world.owner(action.target)) and owner in world.allies(seat):
        return f"This betrays your ally {empire(owner)}, and everybody will know."
    before = forecast.forecast(world, seat).purse
    after = forecast.forecast(world, seat, attacks.ranked_with(world, seat, action)).purse
    capital = world.capital(seat)
    if capital in set(attacks.bare(world, seat, after)) - set(attacks.bare(world, seat, before)):
        return attacks.unguarded(world, seat, after)
    return None
