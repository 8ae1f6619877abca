"""League: empire points buy warbands, attacks are secret, and a lost capital makes a vassal."""

from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.ruleset import Ruleset
from rulesets.kernel.text import bold, code
from rulesets.league.clauses import CLAUSES
from rulesets.league.computer import computer
from rulesets.league.model import actions, options, view
from rulesets.league.model.state import State
from rulesets.league.rules import draft, flow
from rulesets.league.rules.adjustments import ADJUSTMENTS
from rulesets.league.rules.draft import PICKS
from rulesets.league.rules.standings import summary
from rulesets.league.ui import panel
from rulesets.league.ui.answers import answer
from rulesets.league.ui.briefing import briefing
from rulesets.league.ui.choices import choices
from rulesets.league.ui.planning import PLANNING
from rulesets.league.ui.scene import scene

GUIDE = "\n".join(
    [
        f"Pick a capital and four territories. Each yields {bold('50 empire points')} (EP) a day, "
        "and unlocks the figures of its faction and keyword.",
        f"Every day, order up to {bold('three secret attacks')} from {code('/status')}. A "
        f"{bold('plain')} warband is cheap, and an {bold('elite')} one is stronger for its size. "
        "The defender may bring no more than the size that you set.",
        "An army that you have paid for fights again for free, next to where it started. "
        "Whatever you do not spend defends you.",
        f"{code('/ally')} lasts one day, and an ally who attacks you meets half a defence.",
        f"Beat a capital to make its empire your {bold('vassal')}. Be the last free empire, or the "
        "largest after the last day.",
        f"Dice fight the battles, unless the game master sets {code('battles')} to "
        f"{code('table')} for real miniatures.",
    ]
)

RULESET = Ruleset(
    id="league",
    title="League",
    pitch="Raise warbands, attack in secret, ally for a day and make vassals of rivals.",
    guide=GUIDE,
    players=options.PLAYERS,
    options=options.LeagueOptions,
    state=State,
    actions=list(flow.RULES),
    clauses=CLAUSES,
    by_initiative=("R3",),
    plan=options.plan,
    own_maps=BoardNeeds(land_each=PICKS, travel="shores"),
    setup=draft.setup,
    apply=flow.apply,
    deadlines=flow.deadlines,
    view=view.view,
    summary=summary,
    briefing=briefing,
    prompts=panel.prompts,
    choices=choices,
    scene=scene,
    computer=computer,
    planning=PLANNING,
    queries=(actions.Figures, actions.Recaps),
    answer=answer,
    preview=panel.preview,
    adjustments=ADJUSTMENTS,
)
