"""The day's one roll, and the post that shows it."""

from msgspec.structs import replace

from rulesets.kernel.forms import tag_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model import gets
from rulesets.planets.model.actions import (
    Attack,
    Build,
    Defend,
    Donate,
    Expand,
    Invade,
    Order,
    Plan,
    RegionOrder,
)
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Bonus, Turn
from rulesets.planets.model.steps import decode
from rulesets.planets.rules import bonuses, building, fleets, orders, plans, reach
from rulesets.planets.rules.forces import worth


def roll(galaxy: Galaxy, seat: int, order: Order, ctx: Ctx) -> None:
    refuse_second_roll(galaxy, seat)
    order = orders.checked(galaxy, seat, order)
    _throw(galaxy, seat, order, ctx)
    galaxy.state.passed.discard(seat)
    places, working = _places(order), _working(galaxy, seat, order)
    told = say("planets.yours", roll=own_roll(galaxy, seat), next=_what_next(galaxy, seat, order))
    if galaxy.options.orders == "secret":
        ctx.emit(_post(galaxy, seat, None), "C4")
        ctx.emit(told, "R5", to=seat, places=places, working=working)
    else:
        ctx.emit(_post(galaxy, seat, outcome(galaxy, seat)), "C4", places=places, working=working)
        ctx.emit(told, "R5", to=seat, places=places)


def own_roll(galaxy: Galaxy, seat: int) -> Phrase:
    number = gets.spell(galaxy.state.turns[seat].number)
    return say("planets.you_rolled", number=number, outcome=outcome(galaxy, seat))


def refuse_second_roll(galaxy: Galaxy, seat: int) -> None:
    if turn := galaxy.state.turns.get(seat):
        number = bold(gets.spell(turn.number))
        raise Refusal(f"You have already rolled {number} today, and a roll is final.")


def roll_for_the_absent(galaxy: Galaxy, ctx: Ctx) -> None:
    state = galaxy.state
    for seat in galaxy.living() if galaxy.options.absent == "defend" else ():
        if seat not in state.turns and seat not in state.passed:
            realm = state.realms[seat]
            usual = Expand() if realm.fallback == "expand" else Defend()
            order = Plan(realm.plan) if realm.plan else usual
            _throw(galaxy, seat, order, ctx, automatic=True)
            number = gets.spell(state.turns[seat].number)
            told = say("planets.away", seat=seat, number=number, outcome=outcome(galaxy, seat))
            ctx.emit(told, "R5", working=_working(galaxy, seat, order))


def outcome(galaxy: Galaxy, seat: int) -> Phrase:
    """A seat's order, and what its roll makes of it."""
    turn = galaxy.state.turns[seat]
    order, get = turn.order, galaxy.get(turn.number)
    assert order is not None
    if isinstance(order, Invade):
        order = replace(order, site=fleets.landing_site(order, get))
    ordered = orders.describe(galaxy, order)
    if (need := _need(galaxy, seat, order)) is None:
        return say("planets.worth", order=ordered, **_sums(galaxy, seat, order))
    fleet = isinstance(order, Invade)
    return say("planets.tested", order=ordered, need=need, passed=get.passes(need), fleet=fleet)


def purpose_of(galaxy: Galaxy, seat: int, order: Order) -> str:
    """What a race's bonus takes the order for."""
    return plans.lead(galaxy, seat, order) if isinstance(order, Plan) else tag_of(type(order))


def turn_of(
    galaxy: Galaxy, seat: int, order: Order, number: int, *, automatic: bool = False
) -> Turn:
    racial = bonuses.for_race(galaxy, seat, number, purpose_of(galaxy, seat, order))
    active = (*racial, *bonuses.active(galaxy, seat))
    return Turn(number, sum(bonus.regions for bonus in active), order, active, automatic)


def _sums(galaxy: Galaxy, seat: int, order: Order) -> dict[str, object]:
    turn = galaxy.state.turns[seat]
    get, total = galaxy.get(turn.number), worth(galaxy, seat)
    bought = get.regions(galaxy.options, has_capital=galaxy.has_capital(seat))
    added = [
        {"name": "capital" if bonus.kind == "capital" else bonus.name, "regions": bonus.regions}
        for bonus in (_bonuses(turn) if total != bought else ())
    ]
    foes = {step.empire for step in decode(order.steps)} if isinstance(order, Plan) else set()
    return {
        "get": get.kind,
        "digit": get.digit,
        "bought": bought,
        "no_capital": bought != get.regions(galaxy.options, has_capital=True),
        "bonuses": added,
        "regions": total,
        "others": sorted(foes - {0, *reach.targets(galaxy, seat)}) if foes else [],
    }


def _bonuses(turn: Turn) -> list[Bonus]:
    """A roll of revision 1 kept only their sum."""
    return list(turn.bonuses) or [Bonus("bonus", turn.bonus, "race")]


def _throw(galaxy: Galaxy, seat: int, order: Order, ctx: Ctx, *, automatic: bool = False) -> None:
    number = ctx.roll("post", 10**gets.DIGITS, seat) % 10**gets.DIGITS
    galaxy.state.turns[seat] = turn_of(galaxy, seat, order, number, automatic=automatic)


def _need(galaxy: Galaxy, seat: int, order: Order) -> int | None:
    if isinstance(order, Build):
        return building.need(galaxy, seat, order)
    return fleets.need(galaxy, order.escort) if isinstance(order, Invade) else None


def _working(galaxy: Galaxy, seat: int, order: Order) -> Phrase:
    get, seated = galaxy.get(galaxy.state.turns[seat].number), galaxy.has_capital(seat)
    name = say("planets.get_named", get=get.kind, digit=get.digit)
    if (need := _need(galaxy, seat, order)) is not None:
        return say("planets.test_sums", get=name, need=need, passed=get.passes(need))
    regions, total = get.regions(galaxy.options, has_capital=seated), worth(galaxy, seat)
    return say(
        "planets.region_sums",
        get=name,
        regions=regions,
        no_capital=regions != get.regions(galaxy.options, has_capital=True),
        bonuses=bonuses.spell(_bonuses(galaxy.state.turns[seat])) if total != regions else None,
        total=total,
    )


def _post(galaxy: Galaxy, seat: int, outcome: Phrase | None) -> Phrase:
    """With no outcome, the order is a secret."""
    number = galaxy.state.turns[seat].number
    get = galaxy.get(number)
    return say(
        "planets.rolled_briefly" if galaxy.options.brief else "planets.rolled",
        seat=seat,
        planet=galaxy.home(seat),
        bonuses=bonuses.spell(bonuses.active(galaxy, seat)),
        number=gets.spell(number),
        get=get.kind,
        regions=get.regions(galaxy.options, has_capital=galaxy.has_capital(seat)),
        outcome=outcome,
        summed=outcome is not None and outcome.kind == "planets.worth",
    )


def _places(order: Order) -> tuple[str, ...]:
    if isinstance(order, Invade) and order.site:
        return (order.site,)
    if isinstance(order, Plan):
        return tuple(step.where for step in decode(order.steps) if step.by == "region")
    return order.regions if isinstance(order, Expand | Attack) else ()


def _what_next(galaxy: Galaxy, seat: int, order: Order) -> list[Phrase]:
    get, last = galaxy.get(galaxy.state.turns[seat].number), galaxy.last_day
    need = _need(galaxy, seat, order)
    if need is not None and not get.passes(need):
        return [] if last else [say("planets.next.again")]
    if isinstance(order, Build):
        return [say("planets.next.build", last=last)]
    if isinstance(order, Invade):
        teleporter = bool(galaxy.teleporter(seat))
        if teleporter and order.escort and fleets.must_fight(galaxy, seat, order.planet):
            return [say("planets.next.battle")]
        return [say("planets.next.invade", teleporter=teleporter, last=last)]
    banked = bonuses.capital_bonus(galaxy, seat) if get.low(galaxy.options) else 0
    told = [_use(galaxy, seat, order)] if worth(galaxy, seat) else []
    if banked and isinstance(order, RegionOrder) and not last:
        told.append(say("planets.next.banked", regions=banked))
    return told


def _use(galaxy: Galaxy, seat: int, order: RegionOrder | Donate) -> Phrase:
    if isinstance(order, Donate):
        mine = galaxy.planets_in_reach(seat)
        only = sorted(mine) if mine != galaxy.planets.keys() else []
        return say("planets.next.donate", other=order.empire, planets=only)
    if isinstance(order, Defend):
        return say("planets.next.defend", settles=galaxy.options.spill)
    return say("planets.next.devoted" if order.devote else "planets.next.land")
