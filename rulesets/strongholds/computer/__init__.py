"""The computer player. It plans a whole day from its own view, as a person would."""

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.strongholds.computer.general import General
from rulesets.strongholds.computer.scout import Scout
from rulesets.strongholds.computer.steward import Steward
from rulesets.strongholds.computer.styles import STYLES
from rulesets.strongholds.model.actions import DESK, Home, WholeDay
from rulesets.strongholds.model.world import World


def computer(world: World, rng: Rng, level: Level = "normal") -> Action:
    seat, state = world.viewer, world.state
    assert seat is not None
    if state.phase == "battles":
        return DESK.computer(state.table, seat) or Done()
    if state.phase == "homes":
        return Home(tuple(sorted(rng.shuffled(state.homes), key=lambda h: -len(world.borders[h]))))
    style, realm = STYLES[level], world.realm(seat)
    if style.tactics and style.tactics.line != realm.line:
        return style.tactics
    scout = Scout(world, seat, style)
    moves = General(scout, rng).orders()
    return WholeDay((*moves, *Steward(scout, rng).orders()))
