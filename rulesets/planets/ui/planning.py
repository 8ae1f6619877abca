"""An order before its roll: where it would go, and how often."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from rulesets.kernel.forms import Action
from rulesets.kernel.planning import Planning
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.scene import MapScene
from rulesets.kernel.text import count
from rulesets.planets.model import gets
from rulesets.planets.model.actions import Attack, Build, Invade, Order, RegionOrder
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import bonuses, building, fleets, orders, reach, rolls
from rulesets.planets.ui.scene import scene

_PLAIN_NINE = 12345679
_PRICE = "It takes your roll, which is final"


def _sketch(galaxy: Galaxy, action: Action) -> MapScene | None:
    """As a plain 9 would carry it out."""
    if (seat := galaxy.viewer) and isinstance(action, Order):
        with suppress(Refusal):
            turn = rolls.turn_of(galaxy, seat, orders.checked(galaxy, seat, action), _PLAIN_NINE)
            return scene(replace(galaxy, state=replace(galaxy.state, turns={seat: turn})))
    return None


def _quote(galaxy: Galaxy, action: Action, after: Galaxy | None) -> str | None:
    seat = galaxy.viewer
    if seat is None or not isinstance(action, Order):
        return None
    if isinstance(action, Build):
        return f"{_PRICE}, and needs {galaxy.odds(building.need(galaxy, seat, action))}."
    if isinstance(action, Invade) and action.planet in fleets.destinations(galaxy, seat):
        site = fleets.site_of(galaxy, action)
        lands = fleets.chance(galaxy, seat, site, action.escort)
        what = "only a beacon " * bool(lands and fleets.must_fight(galaxy, seat, action.planet))
        return f"{_PRICE}, and lands {what}at {galaxy.board.name(site)} {lands:.0%} of the time."
    if not isinstance(action, RegionOrder):
        return f"{_PRICE}."
    worths = _worths(galaxy, seat, action)
    said = f"{_PRICE}, and is worth {_average(worths):.1f} regions on average."
    costs = reach.costs(galaxy, seat, action.empire if isinstance(action, Attack) else None)
    if (first := next(iter(getattr(action, "regions", ())), None)) in costs:
        said += (
            f" {galaxy.board.name(first)} is {count(costs[first], 'step')} away: "
            f"{_at_least(worths, costs[first]):.0%} to reach it, if nobody blocks."
        )
    return f"{said} The arrows show a roll of 9."


def _ticket(galaxy: Galaxy, action: Action, after: Galaxy | None) -> str:
    seat = galaxy.viewer
    if seat and isinstance(action, Build):
        return f"Your roll · needs {galaxy.odds(building.need(galaxy, seat, action))}"
    if seat and isinstance(action, Invade) and action.planet in fleets.destinations(galaxy, seat):
        site = fleets.site_of(galaxy, action)
        return f"Your roll · lands {fleets.chance(galaxy, seat, site, action.escort):.0%}"
    if not (seat and isinstance(action, RegionOrder)):
        return ""
    worths = _worths(galaxy, seat, action)
    costs = reach.costs(galaxy, seat, action.empire if isinstance(action, Attack) else None)
    if (first := next(iter(getattr(action, "regions", ())), None)) in costs:
        return f"Your roll · {_at_least(worths, costs[first]):.0%} to reach"
    return f"Your roll · about {_average(worths):.1f} regions"


def _average(worths: Counter[int]) -> float:
    return sum(worth * ways for worth, ways in worths.items()) / worths.total()


def _at_least(worths: Counter[int], cost: int) -> float:
    return sum(ways for worth, ways in worths.items() if worth >= cost) / worths.total()


def _worths(galaxy: Galaxy, seat: int, order: RegionOrder) -> Counter[int]:
    """How many endings of a post number give each number of regions."""
    seated, worths = galaxy.has_capital(seat), Counter[int]()
    bonus = sum(each.regions for each in bonuses.active(galaxy, seat))
    race, purpose = bonuses.race_of(galaxy, seat), rolls.purpose_of(galaxy, seat, order)
    for (get, ending), ways in gets.spread(galaxy.options.pali).items():
        racial = race.regions if race and race.helps(ending, purpose) else 0
        worths[get.regions(galaxy.options, has_capital=seated) + bonus + racial] += ways
    return worths


PLANNING = Planning(
    known_state=lambda galaxy: galaxy.state, sketch=_sketch, quote=_quote, ticket=_ticket
)
