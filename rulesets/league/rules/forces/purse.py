"""Paying for warbands. An army that is paid for once may fight again around its station."""

from collections import Counter
from typing import NamedTuple

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say
from rulesets.league.model.state import Army, Camp, Purse
from rulesets.league.model.world import World
from rulesets.league.rules.forces import warbands


class Hire(NamedTuple):
    figures: Army
    cost: int
    camp: Camp | None
    """The stationed army that it draws on."""
    recruits: Army
    """Those who are not in that army yet."""


def camps_near(world: World, purse: Purse, place: str) -> list[Camp]:
    return [camp for camp in purse.camps if world.covers(camp.place, place)]


def stationed_near(world: World, purse: Purse, place: str) -> int:
    """The card points of the largest army that could fight there again."""
    camps = camps_near(world, purse, place)
    return max((warbands.total(world, camp.figures) for camp in camps), default=0)


def drawing_on(world: World, camp: Camp | None, army: Army, *, at_capital: bool) -> Hire:
    recruits = tuple((Counter(army) - Counter(camp.figures)).elements()) if camp else army
    shared = camp if len(recruits) < len(army) else None
    return Hire(army, warbands.price(world, recruits, at_capital=at_capital), shared, recruits)


def hire(world: World, purse: Purse, army: Army, place: str, *, at_capital: bool = False) -> Hire:
    """The cheapest way to bring these very figures to a place."""
    ways = [
        drawing_on(world, camp, army, at_capital=at_capital)
        for camp in (*camps_near(world, purse, place), None)
    ]
    free = [way for way in ways if not set(way.recruits).intersection(purse.serving)]
    if not free:
        busy = [name for name in army if name in purse.serving]
        raise Refusal(say("league.serving", figures=busy))
    best = min(free, key=lambda way: way.cost)
    if best.cost > purse.points:
        raise Refusal(say("league.too_dear", cost=best.cost, points=purse.points))
    return best


def pay(world: World, purse: Purse, hired: Hire, station: str) -> Purse:
    """Recruits join the army that they fight with, or are stationed as a new one."""
    camps = list(purse.camps)
    stays = hired.recruits and world.options.armies_paid == "once"
    # Figures hired at the capital's discount fight nowhere else.
    if stays and hired.cost == warbands.price(world, hired.recruits):
        if hired.camp:
            grown = Camp(hired.camp.place, hired.camp.figures + hired.recruits)
            camps[camps.index(hired.camp)] = grown
        else:
            camps.append(Camp(station, hired.recruits))
    serving = tuple(name for name in hired.recruits if world.figures[name].one_only)
    return Purse(purse.points - hired.cost, tuple(camps), purse.serving + serving)
