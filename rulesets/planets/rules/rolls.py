"""The day's one roll, and the post that shows it."""

from msgspec.structs import replace

from rulesets.kernel import text
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, count, empire
from rulesets.planets.model import gets
from rulesets.planets.model.actions import (
    Attack,
    Build,
    Defend,
    Donate,
    Expand,
    Invade,
    Order,
    RegionOrder,
)
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Turn
from rulesets.planets.rules import bonuses, building, fleets, orders
from rulesets.planets.rules.forces import worth


def roll(galaxy: Galaxy, seat: int, order: Order, ctx: Ctx) -> None:
    refuse_second_roll(galaxy, seat)
    order = orders.checked(galaxy, seat, order)
    _throw(galaxy, seat, order, ctx)
    galaxy.state.passed.discard(seat)
    head, places, working = _heading(galaxy, seat), _places(order), _working(galaxy, seat, order)
    told = f"🎲 {own_roll(galaxy, seat)} {_what_next(galaxy, seat, order)}".strip()
    if galaxy.options.orders == "secret":
        ctx.emit(f"{head}\n{_number(galaxy, seat)} · secret order", "C4")
        ctx.emit(told, "R5", to=seat, places=places, working=working)
    else:
        post = f"{head}\n{_number(galaxy, seat)}\n{outcome(galaxy, seat)}"
        ctx.emit(post, "C4", places=places, working=working)
        ctx.emit(told, "R5", to=seat, places=places)


def own_roll(galaxy: Galaxy, seat: int) -> str:
    number = bold(gets.spell(galaxy.state.turns[seat].number))
    return f"You rolled {number}. {outcome(galaxy, seat)}"


def refuse_second_roll(galaxy: Galaxy, seat: int) -> None:
    if turn := galaxy.state.turns.get(seat):
        number = bold(gets.spell(turn.number))
        raise Refusal(f"You have already rolled {number} today, and a roll is final.")


def roll_for_the_absent(galaxy: Galaxy, ctx: Ctx) -> None:
    state = galaxy.state
    for seat in galaxy.living() if galaxy.options.absent == "defend" else ():
        if seat not in state.turns and seat not in state.passed:
            order = Expand() if state.realms[seat].fallback == "expand" else Defend()
            _throw(galaxy, seat, order, ctx)
            number = bold(gets.spell(state.turns[seat].number))
            told = f"{empire(seat)} was away and gets {number}. {outcome(galaxy, seat)}"
            ctx.emit(told, "R5", working=_working(galaxy, seat, order))


def outcome(galaxy: Galaxy, seat: int) -> str:
    """A seat's order, and what its roll makes of it."""
    turn = galaxy.state.turns[seat]
    order, get = turn.order, galaxy.get(turn.number)
    assert order is not None
    if isinstance(order, Invade):
        order = replace(order, site=fleets.landing_site(order, get))
    if (need := _need(galaxy, seat, order)) is None:
        result = bold(count(worth(galaxy, seat), "region"))
    else:
        success = "launched" if isinstance(order, Invade) else "built"
        result = f"needs {need}+, {bold(success if get.passes(need) else 'failed')}"
    return f"{orders.describe(galaxy, order)}: {result}."


def _throw(galaxy: Galaxy, seat: int, order: Order, ctx: Ctx) -> None:
    number = ctx.roll("post", 10**gets.DIGITS, seat) % 10**gets.DIGITS
    bonus = sum(bonus.regions for bonus in bonuses.active(galaxy, seat))
    galaxy.state.turns[seat] = Turn(number, bonus, order)


def _need(galaxy: Galaxy, seat: int, order: Order) -> int | None:
    if isinstance(order, Build):
        return building.need(galaxy, seat, order)
    return fleets.need(order.escort) if isinstance(order, Invade) else None


def _working(galaxy: Galaxy, seat: int, order: Order) -> str:
    get, seated = galaxy.get(galaxy.state.turns[seat].number), galaxy.has_capital(seat)
    name = f"A last digit of {get.digit}" if get.kind == "plain" else f"A get ({get.kind})"
    if (need := _need(galaxy, seat, order)) is not None:
        return f"{name} {'passes' if get.passes(need) else 'fails'} a test of {need}+ (R2)."
    regions = get.regions(has_capital=seated)
    rule = "(C1)" if regions == get.regions(has_capital=True) else "without a capital (C7)"
    bought = f"{name} buys {count(regions, 'region')} {rule}."
    if worth(galaxy, seat) == regions:
        return bought
    added = bonuses.spell(bonuses.active(galaxy, seat))
    return f"{bought} With {added}, that makes {worth(galaxy, seat)}."


def _heading(galaxy: Galaxy, seat: int) -> str:
    people = f"{text.race(seat)} of {galaxy.home(seat)}" if galaxy.home(seat) else text.race(seat)
    active = bonuses.spell(bonuses.active(galaxy, seat))
    return " · ".join(filter(None, [bold(empire(seat)) + text.aside(seat), people, active]))


def _number(galaxy: Galaxy, seat: int) -> str:
    number = galaxy.state.turns[seat].number
    get = galaxy.get(number)
    name = f"ends in {get.digit}" if get.kind == "plain" else bold(f"{get.kind.capitalize()}!")
    line = f"No. {bold(gets.spell(number))} · {name}"
    if galaxy.options.orders == "secret":
        line += f" · worth {count(get.regions(has_capital=galaxy.has_capital(seat)), 'region')}"
    return line


def _places(order: Order) -> tuple[str, ...]:
    if isinstance(order, Invade) and order.site:
        return (order.site,)
    return order.regions if isinstance(order, Expand | Attack) else ()


def _what_next(galaxy: Galaxy, seat: int, order: Order) -> str:
    get = galaxy.get(galaxy.state.turns[seat].number)
    need = _need(galaxy, seat, order)
    if need is not None and not get.passes(need):
        return "You can try again tomorrow."
    if isinstance(order, Build):
        return "It goes up at the close, and works from tomorrow."
    if isinstance(order, Invade):
        follow = "your troops follow" if galaxy.teleporter(seat) else "it waits for a teleporter"
        return f"Your beacon lands at the close unless it is stopped in orbit, and {follow}."
    banked = bonuses.capital_bonus(galaxy, seat) if get.low else 0
    told = [_use(order)] if worth(galaxy, seat) else []
    if banked and isinstance(order, RegionOrder):
        told.append(f"Your capital adds {banked} to your next roll for regions.")
    return " ".join(told)


def _use(order: RegionOrder | Donate) -> str:
    if isinstance(order, Donate):
        return f"At the close it joins {empire(order.empire)}'s roll."
    if isinstance(order, Defend):
        return "At the close it blocks attacks, then retakes what you last lost."
    if order.devote:
        return "At the close it all goes to taking land."
    return "You take your land at the close, after blocking any attack on you."
