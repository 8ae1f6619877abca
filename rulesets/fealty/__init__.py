"""Fealty: an endless world of hexes, where your colour says whom you may fight."""

from rulesets.fealty.clauses import CLAUSES
from rulesets.fealty.computer import computer
from rulesets.fealty.computer.diplomat import diplomat
from rulesets.fealty.model import actions, options, view
from rulesets.fealty.model.state import State
from rulesets.fealty.rules import arrivals, flow, legality
from rulesets.fealty.rules.adjustments import ADJUSTMENTS
from rulesets.fealty.rules.honours import honours
from rulesets.fealty.rules.standings import summary
from rulesets.fealty.ui import choices, panel, scene, warnings
from rulesets.fealty.ui.answers import answer
from rulesets.fealty.ui.briefing import briefing
from rulesets.fealty.ui.planning import PLANNING
from rulesets.kernel.ruleset import Ruleset

GUIDE = """\
You have {actions|count('action')} a round. **Annex** tiles and **build** on them to earn gold. \
`/status` offers all that you can do, and it happens at the close.
You start **White**: unarmed, and safe from all but Black. To raise armies, change colour.
**Grey** stands alone. **Red**, **Green** and **Blue** have lords and vassals, and never fight \
their own colour. **Black** fights anybody, and is for ever.
A vassal pays {tithe_pct|share}, and gets its lord's protection and a share of the realm's score.
The best score after the last round wins: {options.scoring}.{options.reward_list} \
Anybody may join at any time."""

RULESET = Ruleset(
    id="fealty",
    title="Fealty",
    pitch="An endless world for a whole server: pick a colour, swear fealty, or rule.",
    guide=GUIDE,
    players=options.PLAYERS,
    options=options.FealtyOptions,
    state=State,
    actions=flow.ACTIONS,
    adjustments=ADJUSTMENTS,
    clauses=CLAUSES,
    by_initiative=("R5",),
    plan=options.plan,
    setup=arrivals.setup,
    apply=flow.apply,
    deadlines=flow.deadlines,
    view=view.view,
    summary=summary,
    day=lambda state: state.world.day,
    briefing=briefing,
    prompts=panel.prompts,
    advised=panel.ADVISED,
    choices=choices.choices,
    scene=scene.scene,
    computer=computer,
    diplomat=diplomat,
    honours=honours,
    planning=PLANNING,
    queries=(actions.Rankings, actions.Tree, actions.Survey),
    answer=answer,
    preview=warnings.preview,
    warning=warnings.warning,
    revocable=(
        actions.AnnexTiles,
        actions.AbandonTiles,
        actions.BuildOnTiles,
        actions.AttackTiles,
        actions.Scout,
        actions.Give,
        actions.Reassign,
    ),
    vet=legality.vet,
    places=choices.places,
    joinable=lambda view: True,
    seat_colours=False,
)
