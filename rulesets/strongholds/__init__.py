"""Strongholds: hidden armies, works that take days to build, and veterans that grow."""

from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.ruleset import Ruleset
from rulesets.shared.table_battles.forms import ResultsSheet
from rulesets.strongholds.clauses import CLAUSES
from rulesets.strongholds.computer import computer
from rulesets.strongholds.model import actions, options, view
from rulesets.strongholds.model.state import State
from rulesets.strongholds.model.superseded import UPGRADES
from rulesets.strongholds.rules import arrivals, flow, homes, positions
from rulesets.strongholds.rules.adjustments import ADJUSTMENTS
from rulesets.strongholds.rules.standings import summary
from rulesets.strongholds.ui import panel, roster, warnings
from rulesets.strongholds.ui.briefing import briefing
from rulesets.strongholds.ui.choices import choices
from rulesets.strongholds.ui.planning import PLANNING
from rulesets.strongholds.ui.scene import scene

GUIDE = """\
You have {options.starting_army.values()|sum|count('mini')} that nobody else can see. \
**Spread out** over free land, or **Move** them yourself. Leave one in every territory that you \
want to keep.
Each territory pays {income} points a day. **Recruit**{% if recruit == 'stronghold' %} at a \
stronghold{% endif %}, or **Build** forts, roads, boats and siege weapons. **Reinforce** marches \
recruits to your border, however many days away.
Everybody moves at once when the day closes, and enemies that meet must fight. Minis that fight \
are revealed for good, and you **Promote** the survivors.
`/map` shows your forces and plans to you alone.
Be the last side, or hold the most territories after the last day."""

RULESET = Ruleset(
    id="strongholds",
    title="Strongholds",
    pitch="Move hidden armies, build forts, roads and boats, and raise veterans.",
    guide=GUIDE,
    players=options.PLAYERS,
    options=options.StrongholdsOptions,
    state=State,
    actions=list(flow.RULES),
    queries=[actions.Roster, ResultsSheet],
    answer=roster.answer,
    upgrades=UPGRADES,
    adjustments=ADJUSTMENTS,
    position=positions.SHEET,
    joinable=arrivals.joinable,
    fixed_board=True,
    clauses=CLAUSES,
    by_initiative=("R7", "R17"),
    plan=options.plan,
    own_maps=BoardNeeds(land_each=3, travel="seas", coast_per_sea=12),
    setup=homes.setup,
    apply=flow.apply,
    deadlines=flow.deadlines,
    view=view.view,
    summary=summary,
    day=lambda state: state.day,
    briefing=briefing,
    prompts=panel.prompts,
    advised=panel.ADVISED,
    choices=choices,
    scene=scene,
    computer=computer,
    planning=PLANNING,
    preview=warnings.preview,
    warning=warnings.warning,
    revocable=(
        actions.Home,
        actions.Move,
        actions.Spread,
        actions.Reinforce,
        actions.Sail,
        actions.Build,
        actions.Promote,
        actions.Tactics,
    ),
    without_pacts="Strongholds has no alliances: any two sides that meet must fight.",
)
