"""What an empire's attacks would cost if no rival's got in their way."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Words, say
from rulesets.league.model.state import Purse, Sortie
from rulesets.league.model.world import World
from rulesets.league.rules import reach
from rulesets.league.rules.forces import points, recruiting
from rulesets.league.rules.forces import purse as purses
from rulesets.league.rules.forces.purse import Hire


class March(NamedTuple):
    """An attack that is paid for."""

    hired: Hire
    station: str
    purse: Purse


class Forecast(NamedTuple):
    marches: dict[str, March]
    """By target, in order."""
    held_back: dict[str, Words | None]
    """The other targets, each with its reason; none for a mere alternate."""
    purse: Purse


def march(world: World, seat: int, sortie: Sortie, purse: Purse, targets: Sequence[str]) -> March:
    """Pay for one attack, or refuse. `targets` are all that the empire has ranked."""
    reach.check(world, seat, sortie)
    hired = recruiting.answer(world, seat, sortie.call, purse, sortie.target)
    if hired.camp:
        station = hired.camp.place
    else:
        station = sortie.origin or _best_station(world, seat, sortie.target, targets)
    return March(hired, station, purses.pay(world, purse, hired, station))


def _best_station(world: World, seat: int, target: str, targets: Sequence[str]) -> str:
    """Where the same army can make the next attacks, and then guard the most.

    The higher rank always comes first, so that a new order never makes an earlier one dearer.
    """
    later = targets[targets.index(target) + 1 :]

    def use(origin: str) -> tuple[int, ...]:
        near = world.borders(origin)
        again = (other in near for other in later)
        guarded = sum(world.owner(other) == seat for other in near)
        guards_capital = world.covers(origin, world.capital(seat))
        return *again, target in near, guards_capital, guarded

    return max(reach.origins(world, seat, target), key=use)


def forecast(
    world: World, seat: int, sorties: Sequence[Sortie] | None = None, most: int | None = None
) -> Forecast:
    """For the attacks as ordered, unless given others."""
    sorties = world.state.councils[seat].attacks if sorties is None else sorties
    most = world.options.attacks if most is None else most
    return _walk(world, seat, sorties, [sortie.target for sortie in sorties], most)


def purse_for(world: World, seat: int, target: str) -> Purse:
    """What an attack on this target could spend. An alternate stands in for the last one."""
    attacks = world.state.councils[seat].attacks
    targets = list(dict.fromkeys([*(sortie.target for sortie in attacks), target]))
    return _walk(
        world, seat, attacks[: targets.index(target)], targets, world.options.attacks - 1
    ).purse


def _walk(
    world: World, seat: int, sorties: Sequence[Sortie], targets: Sequence[str], most: int
) -> Forecast:
    purse, marches = points.full_purse(world, seat), dict[str, March]()
    held_back: dict[str, Words | None] = {}
    for sortie in sorties:
        owner = world.owner(sortie.target)
        if len(marches) == most:
            held_back[sortie.target] = None
        elif (
            owner
            and sum(world.owner(other) == owner for other in marches) == world.options.defences
        ):
            held_back[sortie.target] = say(
                "league.only_twice", owner=owner, times=world.options.defences
            )
        else:
            try:
                marches[sortie.target] = march(world, seat, sortie, purse, targets)
                purse = marches[sortie.target].purse
            except Refusal as refusal:
                held_back[sortie.target] = refusal.reason
    return Forecast(marches, held_back, purse)
