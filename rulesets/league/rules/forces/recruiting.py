"""Building a legal warband for a player who names no figures."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.league.model.figures import Card, Rarity
from rulesets.league.model.state import Call, Camp, Grade, Purse
from rulesets.league.model.world import World
from rulesets.league.rules.forces import purse as purses
from rulesets.league.rules.forces import warbands
from rulesets.league.rules.forces.purse import Hire

Figures = tuple[Card, ...]
_BEST_FIRST: tuple[Rarity, ...] = ("unique", "rare", "uncommon")
_FITTED_EXACTLY = 120
"""Room beyond this is filled with one of each kind in turn, which also mixes the roles."""
_MAX_CONSIDERED = 40


def answer(world: World, seat: int, call: Call, purse: Purse, place: str) -> Hire:
    """The warband for an attack or a contest, which must be of the size that was called."""
    if call.figures:
        warbands.check_fielded(world, seat, call.figures, call.size, call.size)
        hired = purses.hire(world, purse, call.figures, place)
    else:
        hired = build(world, seat, call.grade, purse, place, call.size, call.size)
    points, least = warbands.total(world, hired.figures), world.options.least_attack
    if call.figures and points < least:
        raise Refusal(say("league.too_small", points=points, least=least))
    short = points < call.size and world.options.free_lists
    if short or points < least or world.options.size_of(points) < call.size:
        raise Refusal(say("league.cannot_pay", points=purse.points, size=call.size))
    return hired


def build(
    world: World,
    seat: int,
    grade: Grade,
    purse: Purse,
    place: str,
    size: int,
    cap: int,
    *,
    at_capital: bool = False,
) -> Hire:
    """As many card points as can be paid for, and then the cheapest or the strongest."""
    largest = world.options.largest_figure(size)
    for_hire = tuple(
        figure
        for figure in world.unlocked(seat)
        if figure.cost <= largest and figure.name not in purse.serving
    )

    def around(camp: Camp | None) -> Hire:
        stationed = (world.figures[name] for name in (camp.figures if camp else ()))
        kept = _pack(tuple(figure for figure in stationed if figure.cost <= largest), cap)
        new = _recruit(for_hire, cap - _cost(kept), purse.points, grade, at_capital)
        line = sorted(kept + new, key=lambda figure: (figure.price(), figure.name))
        return purses.drawing_on(world, camp, tuple(f.name for f in line), at_capital=at_capital)

    def merit(hired: Hire) -> tuple[int, ...]:
        points, might = (
            warbands.total(world, hired.figures),
            warbands.strength(world, hired.figures),
        )
        # A gap too small for a Levy is not worth a new army.
        filled = min(points, cap - world.options.filler + 1)
        return (points * might, -hired.cost) if grade == "elite" else (filled, -hired.cost, might)

    return max(map(around, (*purses.camps_near(world, purse, place), None)), key=merit)


@lru_cache(maxsize=4096)
def _recruit(for_hire: Figures, room: int, budget: int, grade: Grade, at_capital: bool) -> Figures:
    """What is over after every card point is paid for goes on the best figures first."""
    room = min(room, budget)
    spare, chosen = budget - room, []
    for rarity in _BEST_FIRST if grade == "elite" else ():
        kind = tuple(figure for figure in for_hire if figure.rarity == rarity)
        markup = 0 if not kind or (at_capital and rarity != "unique") else kind[0].percent - 100
        most = min(room, 100 * spare // markup) if markup else room
        picked = list(
            _fill(kind, most) if rarity == "uncommon" else _pack(kind[:_MAX_CONSIDERED], most)
        )
        while (extra := sum(f.price(at_capital=at_capital) - f.cost for f in picked)) > spare:
            picked.pop()
        chosen += picked
        room, spare = room - _cost(picked), spare - extra
    return (*chosen, *_fill(tuple(f for f in for_hire if f.rarity == "common"), room))


def _cost(figures: Iterable[Card]) -> int:
    return sum(figure.cost for figure in figures)


@lru_cache(maxsize=4096)
def _fill(kinds: Figures, room: int) -> Figures:
    """Any number of each, with few figures to put on the table."""
    by_cost = {figure.cost: figure for figure in sorted(kinds, key=lambda f: f.power)}
    troops = sorted((f for f in kinds if not f.is_levy), key=lambda f: -f.cost)[:4] or list(kinds)
    chosen = []
    for figure in cycle(troops):
        if room <= _FITTED_EXACTLY or room < troops[-1].cost:
            break
        if figure.cost <= room:
            chosen.append(figure)
            room -= figure.cost
    copies = [f for cost, f in sorted(by_cost.items(), reverse=True) for _ in range(room // cost)]
    return (*chosen, *_pack(tuple(copies), room))


@lru_cache(maxsize=4096)
def _pack(figures: Figures, room: int) -> Figures:
    """The strongest of these that fit, each once at most."""
    if _cost(figures) <= room:
        return figures
    best: dict[int, tuple[int, Figures]] = {0: (0, ())}
    for figure in figures:
        cost, might = figure.cost, figure.cost * figure.power
        for used, (strength, chosen) in list(best.items()):
            if used + cost <= room and strength + might > best.get(used + cost, (0,))[0]:
                best[used + cost] = (strength + might, (*chosen, figure))
    return max((strength * used, used, chosen) for used, (strength, chosen) in best.items())[2]
