"""Planets: the last digits of your roll buy regions, and other worlds take a teleporter."""

from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.names import Choice
from rulesets.kernel.ruleset import Ruleset
from rulesets.kernel.text import code
from rulesets.planets.clauses import CLAUSES
from rulesets.planets.computer import computer
from rulesets.planets.computer.diplomat import diplomat
from rulesets.planets.model import options, view
from rulesets.planets.model.state import State
from rulesets.planets.rules import capitals, flow, newcomers, positions
from rulesets.planets.rules.adjustments import ADJUSTMENTS
from rulesets.planets.rules.luck import gauge
from rulesets.planets.rules.standings import summary
from rulesets.planets.ui import panel, warnings
from rulesets.planets.ui.briefing import briefing
from rulesets.planets.ui.choices import choices
from rulesets.planets.ui.planning import PLANNING
from rulesets.planets.ui.posts import read_post, read_prose
from rulesets.planets.ui.scene import scene

GUIDE = "\n".join(
    [
        f"Roll once a day, starting with {code('/roll expand')}. The end of your number buys "
        "regions, which you take when the day closes.",
        "{% for digits, regions in options.digit_runs %}**{digits}** buys {regions or 'none'}"
        "{'' if loop.last else ' · '}{% endfor %}",
        "**Dubs** (77) {dubs} · **trips** (777) {trips} · **pali** ({options.pali_example}) "
        "{pali_regions} · **quads** {quads}",
        "{% if options.map == 'world' and continents != 'planets' %}"
        f"Name your start with {code('/join')}."
        "{' A whole continent adds to every roll.' if continents == 'bonus' else ''}{% else %}"
        f"To leave home, {code('/roll build')} a teleporter, then {code('/roll invade')}."
        "{% endif %}",
        f"{code('/roll attack')} a neighbour. Your roll blocks attacks on you first, unless you "
        "devote it to offence.",
        "Or mention the bot with a plan, in your own words: "
        + code("fill north, then attack Bob")
        + ".",
        "Be the last empire, or the largest after the last day.",
    ]
)

RULESET = Ruleset(
    id="planets",
    title="Planets",
    pitch="Roll once a day: the last digits buy regions. Then invade other worlds.",
    guide=GUIDE,
    players=options.PLAYERS,
    options=options.PlanetsOptions,
    state=State,
    actions=list(flow.RULES),
    position=positions.SHEET,
    adjustments=ADJUSTMENTS,
    clauses=CLAUSES,
    by_initiative=("R6", "R7", "R17"),
    plan=options.plan,
    own_maps=BoardNeeds(land_each=2, travel="land"),
    setup=capitals.setup,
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
    gauge=gauge,
    preview=warnings.warning,
    warning=warnings.warning,
    read_post=read_post,
    read_prose=read_prose,
    starts=capitals.starts,
    races=lambda chosen: [Choice(race.name, race.name, race.gift) for race in chosen.race_list],
    joinable=newcomers.joinable,
)
