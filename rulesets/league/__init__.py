"""League: empire points buy warbands, attacks are secret, and a lost capital makes a vassal."""

from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.ruleset import Ruleset
from rulesets.league.clauses import CLAUSES
from rulesets.league.computer import computer
from rulesets.league.computer.diplomat import diplomat
from rulesets.league.model import actions, options, view
from rulesets.league.model.state import State
from rulesets.league.rules import alliances, arrivals, draft, flow, positions
from rulesets.league.rules.adjustments import ADJUSTMENTS
from rulesets.league.rules.standings import summary
from rulesets.league.ui import panel, warnings
from rulesets.league.ui.answers import answer
from rulesets.league.ui.briefing import briefing
from rulesets.league.ui.choices import choices
from rulesets.league.ui.planning import PLANNING
from rulesets.league.ui.scene import scene
from rulesets.shared.table_battles.forms import ResultsSheet

GUIDE = """\
Pick a capital and {first_land|count('territory', 'territories')}. Each yields \
**{income} empire points** (EP) a day{% if lists != 'free' %}, and unlocks the figures of its \
faction and keyword{% endif %}.
Every day, order up to **{attacks|count('secret attack')}** from `/status`. {% if lists == 'free' \
%}An army is a number of points, in sizes of {sizes}.{% else %}A **plain** warband is \
cheap, and an **elite** one is stronger for its size.{% endif %} The defender may bring no \
more than the size that you set.
{% if armies_paid == 'once' %}An army that you have paid for fights again for free, next to where \
it started.{% else %}You pay for every battle.{% endif %} Whatever you do not spend defends you.
`/ally` lasts one day{% if alliances == 'before_orders' %} and comes before orders open{% endif \
%}. An ally who attacks you meets {betrayal_pct}% of a defence.
Beat a capital to make its empire your **vassal**. Be the last free empire, or the largest after \
the last day.
{% if options.at_table %}You fight the battles with real miniatures.{% else %}Dice fight the \
battles, unless the game master sets `battles` to `table` for real miniatures.{% endif %}"""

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
    own_maps=BoardNeeds(land_each=1 + options.FIRST_LAND, travel="shores"),
    setup=draft.setup,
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
    diplomat=diplomat,
    planning=PLANNING,
    queries=(actions.Figures, actions.Recaps, ResultsSheet),
    answer=answer,
    preview=warnings.preview,
    warning=warnings.warning,
    revocable=(actions.Attack, actions.Release, actions.Share, actions.Defend),
    vet=alliances.vet,
    adjustments=ADJUSTMENTS,
    position=positions.SHEET,
    joinable=arrivals.joinable,
    fixed_board=True,
)
