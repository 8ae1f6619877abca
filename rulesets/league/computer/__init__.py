"""The computer player: the attack that is worth most for its points, while one is worth making."""

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.league.computer import foresight, instinct
from rulesets.league.computer.styles import STYLES
from rulesets.league.model.world import World
from rulesets.league.rules import alliances, contests, table


def computer(world: World, rng: Rng, level: Level = "normal") -> Action:
    seat, state = world.viewer, world.state
    assert seat is not None
    if state.phase == "battles" and seat not in contests.undecided(world):
        return table.DESK.computer(state.battles, seat) or Done()
    if state.phase != "orders" or state.councils[seat].release or alliances.come_first(world):
        return Done()
    alternate = len(state.councils[seat].attacks) >= world.options.attacks
    thinker = foresight if level == "hard" and not alternate else instinct
    return thinker.best_attack(world, seat, rng, STYLES[level]) or Done()
