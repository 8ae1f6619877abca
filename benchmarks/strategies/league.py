"""One-idea players of League. The computer drafts for each of them."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from benchmarks.trials import Study
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack
from rulesets.league.model.world import World
from rulesets.league.rules import attacks, forecast, reach
from rulesets.league.rules.forces import points
from tests.support.trials import Strategy


def following(wishes: Callable[[World, int], Iterator[Attack]]) -> Strategy:
    """Order the first wish that would go ahead, until there is none."""

    def strategy(world: World, seat: int) -> Action | None:
        if world.state.phase != "orders":
            return None
        planned = forecast.forecast(world, seat).marches
        for attack in wishes(world, seat):
            with suppress(Refusal):
                sorties = attacks.ranked_with(world, seat, attack)
                if len(forecast.forecast(world, seat, sorties).marches) > len(planned):
                    return attack
        return Done()

    return strategy


def _is_camped(world: World, seat: int, place: str) -> bool:
    camps = forecast.forecast(world, seat).purse.camps
    return any(world.covers(camp.place, place) for camp in camps)


def _free_land(world: World, seat: int) -> list[str]:
    """What an army already paid for can take, and then where there is most more beside it."""
    free = [place for place in reach.targets(world, seat) if world.owner(place) is None]

    def merit(place: str) -> tuple[bool, int]:
        origins = reach.origins(world, seat, place)
        most = max(sum(other in free for other in world.borders(origin)) for origin in origins)
        return _is_camped(world, seat, place), most

    return sorted(free, key=merit, reverse=True)


def only_expand(world: World, seat: int) -> Iterator[Attack]:
    """Take free land and never a rival's: with elites once there are points to spare."""
    rich = forecast.forecast(world, seat).purse.points >= 6 * world.options.size_step
    for place in _free_land(world, seat):
        yield Attack(place, army="elite" if rich else "plain")


def turtle(world: World, seat: int) -> Iterator[Attack]:
    """One small army for free land, and all the rest kept for defence."""
    marching = bool(world.state.councils[seat].attacks)
    for place in _free_land(world, seat):
        if not marching or _is_camped(world, seat, place):
            yield Attack(place)


def rush(world: World, seat: int) -> Iterator[Attack]:
    """Make straight for the enemy's capital, and meet whatever is in the way with everything."""
    (rival,) = set(world.state.realms) - {seat}
    steps = world.board.steps_from([world.capital(rival)])
    everything = points.pool(world, seat) // world.options.size_step * world.options.size_step
    for place in sorted(reach.targets(world, seat), key=steps.__getitem__):
        yield Attack(place, army=f"elite {everything}" if world.owner(place) else "plain")


def have_fought(game: Game) -> bool:
    return any(len(recap.sides) > 1 for recap in game.state.recaps)


STUDY = Study(
    ruleset=RULESET,
    strategies={
        "rush": following(rush),
        "turtle": following(turtle),
        "expand": following(only_expand),
    },
    owners=lambda game: game.state.owners,
    met=have_fought,
    orders=lambda game: {"draft": game.state.draft_order},
)
