"""Deluxe: auctions for capitals, then the classic war game on an empty world."""

from rulesets.deluxe.clauses import CLAUSES
from rulesets.deluxe.computer import computer
from rulesets.deluxe.model import actions, options, view
from rulesets.deluxe.model.state import State
from rulesets.deluxe.rules import flow, positions
from rulesets.deluxe.rules.adjustments import ADJUSTMENTS
from rulesets.deluxe.rules.standings import summary
from rulesets.deluxe.ui import choices, forecast, panel, previews, scene, warnings
from rulesets.deluxe.ui.briefing import briefing
from rulesets.deluxe.ui.planning import PLANNING
from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.forms import Done
from rulesets.kernel.ruleset import Ruleset

GUIDE = """\
Bid for a capital and for turn order. Whatever is left of your {starting_ipc} IPC buys units.
Players then take turns: buy, attack, fight, move, place. `/status` leads you through.
Every other territory has {garrison or 'no'} infantry on guard and yields {territory_ipc} IPC a \
turn. The panel gives the odds of each attack.
Take a rival's capital to seize their cash and stop their income.
Begin a turn with {capitals_to_win or 'more than half'} of the capitals, and you win."""

RULESET = Ruleset(
    id="deluxe",
    title="Deluxe",
    pitch="Bid for a capital, then conquer an empty world by land, sea and air.",
    guide=GUIDE,
    players=range(2, 7),
    options=options.DeluxeOptions,
    state=State,
    actions=[
        actions.Bid,
        actions.Capital,
        actions.ForgetCapitals,
        actions.Research,
        actions.Buy,
        actions.Attack,
        actions.Sweep,
        actions.Fight,
        actions.Retreat,
        actions.Move,
        actions.Place,
        actions.Advance,
        actions.Undo,
        actions.Orders,
        actions.Losses,
        actions.TimeUp,
        Done,
    ],
    position=positions.SHEET,
    adjustments=ADJUSTMENTS,
    clauses=CLAUSES,
    plan=options.plan,
    own_maps=BoardNeeds(land_each=2, travel="seas", coast_per_sea=2),
    setup=flow.setup,
    apply=flow.apply,
    deadlines=flow.deadlines,
    view=view.view,
    summary=summary,
    day=lambda state: state.position.round,
    briefing=briefing,
    prompts=panel.prompts,
    advised=panel.ADVISED,
    choices=choices.choices,
    scene=scene.scene,
    computer=computer,
    planning=PLANNING,
    queries=[actions.Odds],
    answer=forecast.answer,
    preview=previews.preview,
    warning=warnings.warning,
    revocable=(actions.Buy, actions.Attack, actions.Move, actions.Place, actions.Losses),
    postscript=previews.postscript,
    seats_each=options.seats_each,
    without_pacts="Deals in Deluxe are informal: agree what you like, but nothing binds anybody.",
)
