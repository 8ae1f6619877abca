"""Fealty: an endless world of hexes, where your colour says whom you may fight."""

from rulesets.fealty.clauses import CLAUSES
from rulesets.fealty.computer import computer
from rulesets.fealty.model import actions, options, view
from rulesets.fealty.model.state import State
from rulesets.fealty.rules import arrivals, flow, legality
from rulesets.fealty.rules.adjustments import ADJUSTMENTS
from rulesets.fealty.rules.standings import summary
from rulesets.fealty.ui import choices, panel, scene, warnings
from rulesets.fealty.ui.answers import answer
from rulesets.fealty.ui.briefing import briefing
from rulesets.fealty.ui.planning import PLANNING
from rulesets.kernel.ruleset import Ruleset
from rulesets.kernel.text import bold, code

GUIDE = "\n".join(
    [
        f"You have three actions a round. {bold('Annex')} tiles and {bold('build')} on them to "
        f"earn gold. {code('/status')} offers all that you can do, and it happens at the "
        "close.",
        f"You start {bold('White')}: unarmed, and safe from all but Black. To raise armies, "
        "change colour.",
        f"{bold('Grey')} stands alone. {bold('Red')}, {bold('Green')} and {bold('Blue')} have "
        "lords and vassals, and never fight their own colour. "
        f"{bold('Black')} fights anybody, and is for ever.",
        "A vassal pays a tenth, and gets its lord's protection and a share of the realm's score.",
        "The best score after the last round wins: 2 for each tile of your own, 1 for each under "
        "you, ¼ for the rest of your realm. Anybody may join on any day.",
    ]
)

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
    briefing=briefing,
    prompts=panel.prompts,
    choices=choices.choices,
    scene=scene.scene,
    computer=computer,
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
