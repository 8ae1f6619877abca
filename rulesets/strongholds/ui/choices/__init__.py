"""The values on offer in menus and autocomplete, all from the viewer's own knowledge."""

from collections.abc import Callable

from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.shared.table_battles.forms import SetPerk
from rulesets.strongholds.model.actions import (
    DESK,
    BattleReport,
    Build,
    Cancel,
    Construct,
    EnterResult,
    Home,
    Move,
    Promote,
    Reinforce,
    Roster,
    Sail,
    Sheet,
    Spread,
    Tactics,
)
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import orders
from rulesets.strongholds.ui.choices.labels import Filled, place_choices
from rulesets.strongholds.ui.choices.marching import for_move, for_reinforce, for_sail, for_spread
from rulesets.strongholds.ui.choices.minis import (
    for_entry,
    for_promote,
    for_report,
    for_roster,
    for_sheet,
    for_tactics,
)
from rulesets.strongholds.ui.choices.spending import for_build, for_construct


def choices(world: World, form: type[Form], name: str, filled: Filled) -> list[Choice]:
    seat = world.viewer
    if form in DESK.actions or name == "battle":
        return DESK.choices(world.state.table, seat, form, name, filled)
    if form is Roster:
        return for_roster(world, name, filled)
    if form is SetPerk:
        return place_choices(world, world.borders) if name == "territory" else []
    if form not in _BY_FORM or (seat is None and form is not EnterResult):
        return []
    try:
        return _BY_FORM[form](world, seat or 0, name, filled)
    except Refusal:
        return []  # Another field, still being typed, makes no sense yet.


_BY_FORM: dict[type[Form], Callable[[World, int, str, Filled], list[Choice]]] = {
    Home: lambda world, seat, name, filled: place_choices(world, world.state.homes),
    Cancel: lambda world, seat, name, filled: orders.listed(world, seat),
    Move: for_move,
    Spread: for_spread,
    Reinforce: for_reinforce,
    Sail: for_sail,
    Build: for_build,
    Construct: for_construct,
    Promote: for_promote,
    Sheet: for_sheet,
    Tactics: for_tactics,
    BattleReport: for_report,
    EnterResult: for_entry,
}
