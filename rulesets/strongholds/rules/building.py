"""Projects: ordering them, paying for them, and seeing them finished or lost."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say
from rulesets.shared.clash import Role
from rulesets.strongholds.model.actions import Build, Construct
from rulesets.strongholds.model.catalogue import (
    FORTS,
    ROLES,
    USUAL_VALUE,
    Item,
    Size,
    kind_of,
)
from rulesets.strongholds.model.state import Mini, Project
from rulesets.strongholds.model.world import Ctx, World, shift
from rulesets.strongholds.rules import phrases

BORDER = "|"
"""Between the ends of a road, in `Construct.site`."""


def funds(world: World, seat: int) -> int:
    """What today's orders have left of the bank."""
    return world.realm(seat).bank - sum(
        work.cost(world.options) for work in world.orders(seat, Project)
    )


def sites(world: World, seat: int, item: Item) -> list[tuple[str, ...]]:
    """Wherever a seat could build this, money aside."""
    land = world.land(seat)
    if item == "road":
        spots: list[tuple[str, ...]] = [(a, b) for a in land for b in world.borders[a] if a < b]
    else:
        spots = [(place,) for place in land]
    return [spot for spot in spots if not obstacle(world, seat, item, spot)]


def obstacle(world: World, seat: int, item: Item, spot: tuple[str, ...]) -> str | None:
    site, name = spot[0], world.name(spot[0])
    if unheld := [place for place in spot if not world.holds(seat, place)]:
        return f"You do not hold {world.names(unheld)}."
    if item == "boat" and site not in world.state.lanes:
        return f"{name} has no port."
    if item in ("mini", "siege_weapon"):
        allowed = world.options.recruit == "anywhere" or world.has(site, "stronghold")
        return None if allowed else f"{name} has no stronghold to build that in."
    if item == "road" and spot[1] not in world.borders[site]:
        return f"A road crosses one border, and {name} does not touch {world.name(spot[1])}."
    if item in world.state.forts.get(site, ()) or spot[-1] in world.state.roads.get(site, ()):
        return "That is already built."
    begun = (*world.realm(seat).projects, *world.orders(seat, Project))
    if item != "boat" and any(w.item == item and set(w.sites) == set(spot) for w in begun):
        return "You are already building that."
    return None


def as_build(action: Construct, world: World) -> Build:
    site, _, to = action.site.partition(BORDER)
    if not {site, to or site} <= world.borders.keys():
        raise Refusal("That is not a place to build.")
    return Build(action.item, site, to or None)


def project(world: World, seat: int, action: Build) -> Project:
    item = action.item
    _check_details(world, action)
    spot = (action.site, action.to) if action.to else (action.site,)
    if problem := obstacle(world, seat, item, spot):
        elsewhere = {place for other in sites(world, seat, item) for place in other}
        raise Refusal(
            problem + f" You could build it at {world.names(elsewhere, 'or')}." * bool(elsewhere)
        )
    value = action.value if item == "mini" else 0
    work = Project(
        item, spot, world.options.work(item).days, action.count, value, action.role, action.size
    )
    if (cost := work.cost(world.options)) > (left := funds(world, seat)):
        raise Refusal(f"That costs {cost} points, and you have {left} to spend.")
    return work


def enlist(
    world: World, seat: int, place: str, value: int, role: Role, size: Size | None = None
) -> Mini:
    realm, size = world.realm(seat), size or world.options.usual_size(value)
    realm.recruited += 1
    id = str(realm.recruited)
    realm.minis[id] = Mini(id, kind_of(value, role), value, role, size, place)
    return realm.minis[id]


def raise_army(world: World, seat: int, place: str) -> None:
    """The one that every side starts with."""
    values = (value for value, n in world.options.starting_army.items() for _ in range(n))
    for index, value in enumerate(values):
        enlist(world, seat, place, value, ROLES[index % len(ROLES)])


def pay(world: World) -> None:
    for seat, realm in world.state.realms.items():
        realm.bank = funds(world, seat)
        realm.projects += world.orders(seat, Project)


def advance(world: World, ctx: Ctx) -> None:
    """A day's work on every site that its builder holds."""
    for seat, realm in world.state.realms.items():
        going_on: list[Project] = []
        finished: list[Project] = []
        for work in realm.projects:
            holders = {world.state.control.get(place) for place in work.sites}
            if holders - {seat, None}:
                said = say("strongholds.wrecked", work=phrases.project(world, work))
                ctx.emit(said, "R12", to=seat, places=work.sites)
                continue
            work.days_left -= holders == {seat}
            (going_on if work.days_left else finished).append(work)
        realm.projects = going_on
        # In the map's order, since the order in which they were begun is a secret.
        for work in sorted(finished, key=lambda work: (sorted(work.sites), work.item)):
            _finish(world, seat, work, ctx)


def _check_details(world: World, action: Build) -> None:
    if action.item == "road" and action.to is None:
        raise Refusal(f"A road joins two of your territories. Give its other end in {code('to')}.")
    if action.item != "road" and action.to is not None:
        raise Refusal(f"Only a road has another end. Leave {code('to')} out.")
    if action.count > 1 and (action.item in FORTS or action.item == "road"):
        raise Refusal("A site has room for only one of those.")
    if action.item != "mini" and (action.role or action.size or action.value != USUAL_VALUE):
        raise Refusal("Only a mini has a value, role or size.")
    values = world.options.mini_values
    if action.item == "mini" and not values[0] <= action.value <= values[-1]:
        raise Refusal(
            f"A new mini's value must be from {values[0]} to {values[-1]}, not {action.value}."
        )
    if action.item == "mini" and action.value % (step := values.step):
        lower = action.value - action.value % step
        raise Refusal(f"A mini's value goes in steps of {step}. Try {lower} or {lower + step}.")
    world.options.check_size(action.size)


def _finish(world: World, seat: int, work: Project, ctx: Ctx) -> None:
    state, realm, site = world.state, world.realm(seat), work.sites[0]
    match work.item:
        case "mini":
            for index in range(work.count):
                role = work.role or ROLES[(state.day + index) % len(ROLES)]
                enlist(world, seat, site, work.value, role, work.size)
        case "boat" | "siege_weapon":
            shift(realm.boats if work.item == "boat" else realm.siege, work.count, None, site)
        case "road":
            work.sites = tuple(sorted(work.sites))
            for one, other in (work.sites, work.sites[::-1]):
                state.roads[one] = sorted([*state.roads.get(one, ()), other])
        case fort:
            state.forts[site] = sorted([*state.forts.get(site, ()), fort])
    what = phrases.project(world, work)
    if work.item in FORTS or work.item == "road":
        builder = None if world.options.fog == "full" else seat
        ctx.emit(say("strongholds.finished", seat=builder, work=what), "C7", places=work.sites)
    else:
        ctx.emit(say("strongholds.ready", work=what), "C7", to=seat, places=work.sites)
