"""An attack before it is ordered: its odds, and what could not be paid for."""

from rulesets.kernel.forms import Action
from rulesets.kernel.planning import Planning
from rulesets.league.computer.instinct import chance_at
from rulesets.league.computer.odds import roughly
from rulesets.league.model.actions import Attack
from rulesets.league.model.world import World
from rulesets.league.rules import forecast
from rulesets.league.rules.forces import points, warbands

_SHOWN_FIGURES = 4


def _ordering(world: World) -> bool:
    return world.state.phase == "orders"


def _prospect(world: World, action: Action, after: World | None) -> tuple[int, int | None] | None:
    """An attack's price and its chance in percent. A battle on a real table has no odds."""
    seat = world.viewer
    if not (seat and after and isinstance(action, Attack)):
        return None
    if (march := forecast.forecast(after, seat).marches.get(action.target)) is None:
        return None
    if world.options.at_table:
        return march.hired.cost, None
    figures, owner = march.hired.figures, world.owner(action.target)
    size, pool = warbands.total(world, figures), points.pool(world, owner) if owner else 0
    power = warbands.mean_power(world, figures)
    return march.hired.cost, roughly(chance_at(world, action.target, size, power, pool))


def _quote(world: World, action: Action, after: World | None) -> str | None:
    _, percent = _prospect(world, action, after) or (0, None)
    if percent is None or not isinstance(action, Attack):
        return None
    guess = ", at a guess: the defence is secret" * bool(world.owner(action.target))
    return f"Wins about {percent}%{guess}."


def _ticket(world: World, action: Action, after: World | None) -> str:
    if (found := _prospect(world, action, after)) is None:
        return ""
    price, percent = found
    cost = f"{price} EP" if price else "Free"
    return cost + f" · wins about {percent}%" * (percent is not None)


def _too_dear(world: World) -> dict[str, int]:
    if world.viewer is None or not _ordering(world):
        return {}
    pool = points.full_purse(world, world.viewer).points
    dear = sorted((f.price(), f.name) for f in world.unlocked(world.viewer) if f.price() > pool)
    return {name: price for price, name in dear[:_SHOWN_FIGURES]}


PLANNING = Planning(
    known_state=lambda world: world.state if _ordering(world) else None,
    quote=_quote,
    ticket=_ticket,
    suggests=_ordering,
    too_dear=_too_dear,
)
