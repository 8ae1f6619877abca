"""Whether an order may be given, and how it reads."""

from msgspec.structs import replace

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model.actions import (
    Attack,
    Build,
    Defend,
    Donate,
    Expand,
    Invade,
    Order,
    Plan,
)
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import OTHERWISE, decode, encode
from rulesets.planets.rules import building, fleets, plans, reach


def checked(galaxy: Galaxy, seat: int, order: Order) -> Order:
    """The order with its defaults filled in, or a refusal."""
    match order:
        case Expand():
            if not order.regions and not reach.has_room(galaxy, seat):
                raise Refusal(f"No free region touches your empire. {next_step(galaxy, seat)}")
            return replace(order, regions=_reachable(galaxy, seat, order.regions, None))
        case Attack():
            _check_target(galaxy, seat, order.empire)
            return replace(order, regions=_reachable(galaxy, seat, order.regions, order.empire))
        case Plan():
            return replace(order, steps=_workable(galaxy, seat, order))
        case Build():
            return building.checked(galaxy, seat, order)
        case Invade():
            return fleets.checked(galaxy, seat, order)
        case Donate():
            _check_recipient(galaxy, seat, order.empire)
    return order


def next_step(galaxy: Galaxy, seat: int) -> str:
    """How an empire can grow from here."""
    if reach.has_room(galaxy, seat):
        return f"Take free regions with {code('/roll expand')}."
    friends = galaxy.state.pacts.partners(seat)
    if targets := [other for other in reach.targets(galaxy, seat) if other not in friends]:
        return f"You can {code('/roll attack')} {listing(map(empire, targets), 'or', most=4)}."
    if galaxy.teleporter(seat) and fleets.destinations(galaxy, seat):
        return f"Land on another planet with {code('/roll invade')}."
    if not building.obstacle(galaxy, seat, Build("teleporter")) and not galaxy.last_day:
        return f"To reach other planets, {code('/roll build')} a teleporter."
    return f"You can still {code('/roll defend')}."


def recipients(galaxy: Galaxy, seat: int) -> list[int]:
    """The partners to whom a seat's troops could find a way."""
    planets, teleports = galaxy.planets_in_reach(seat), bool(galaxy.gates(seat))
    return [
        partner
        for partner in galaxy.state.pacts.partners(seat)
        if planets & galaxy.planets_in_reach(partner)
        or (teleports and planets - {galaxy.home(seat)} and galaxy.teleporter(partner))
    ]


def _workable(galaxy: Galaxy, seat: int, plan: Plan) -> tuple[str, ...]:
    steps = plans.read(galaxy, seat, plan.steps)
    if not any(s.defends or plans.in_reach(galaxy, seat, s) for s in steps if s != OTHERWISE):
        raise Refusal(f"No step of that plan is in your reach. {next_step(galaxy, seat)}")
    return encode(steps)


def _check_target(galaxy: Galaxy, seat: int, target: int) -> None:
    if target == seat:
        raise Refusal("That is your own empire. Name another.")
    if target not in (targets := reach.targets(galaxy, seat)):
        others = f"In reach: {listing(map(empire, targets))}."
        beacon = "" if galaxy.one_piece else ", and no beacon takes you there"
        raise Refusal(
            f"{empire(target)} does not touch your empire{beacon}. "
            f"{others if targets else next_step(galaxy, seat)}"
        )


def _check_recipient(galaxy: Galaxy, seat: int, recipient: int) -> None:
    if recipient == seat:
        raise Refusal("A donation goes to another empire. Name one that you have a pact with.")
    if not galaxy.state.pacts.between(seat, recipient):
        raise Refusal(
            f"You have no pact with {empire(recipient)}. Offer one with {code('/ally propose')}."
        )
    if recipient not in recipients(galaxy, seat):
        raise Refusal(
            f"Your troops cannot reach {empire(recipient)}. You need land on a planet where it "
            "fights, or a teleporter and the use of a beacon there."
        )


def _reachable(
    galaxy: Galaxy, seat: int, regions: tuple[str, ...], target: int | None
) -> tuple[str, ...]:
    costs = reach.costs(galaxy, seat, target) if regions else {}
    for place in regions:
        name, owner = galaxy.board.name(place), galaxy.owner(place)
        if owner == seat:
            raise Refusal(f"You already hold {name}.")
        if owner and owner != target:
            raise Refusal(
                f"{name} belongs to {empire(owner)}. To take it, {code('/roll attack')} them."
            )
        if place not in costs:
            others = f"In reach: {galaxy.names(costs)}." if costs else next_step(galaxy, seat)
            raise Refusal(f"Your troops have no way to {name}. {others}")
    return tuple(dict.fromkeys(regions))


def describe(galaxy: Galaxy, order: Order) -> Phrase:
    """An order in a few words, without a full stop."""
    match order:
        case Expand():
            places, fill = galaxy.board.names(order.regions), order.fill
            return say("planets.order.expand", fill=fill, places=places, devoted=order.devote)
        case Attack():
            places, other = galaxy.board.names(order.regions), order.empire
            return say("planets.order.attack", other=other, places=places, devoted=order.devote)
        case Defend():
            return say("planets.order.defend")
        case Plan():
            steps = plans.describe(galaxy, decode(order.steps))
            return say("planets.order.plan", steps=steps, devoted=order.devote)
        case Build():
            return say("planets.order.build", what=order.what, planet=order.planet)
        case Invade():
            site = order.site and galaxy.board.name(order.site)
            return say("planets.order.invade", planet=order.planet, place=site, escort=order.escort)
        case Donate():
            return say("planets.order.donate", other=order.empire)
