"""The buttons of a player's panel."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt, rare
from rulesets.shared.table_battles import as_offered
from rulesets.strongholds.model.actions import (
    DESK,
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
from rulesets.strongholds.model.catalogue import USUAL_VALUE
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import building, spreading, veterans
from rulesets.strongholds.rules.fighting import tabletop
from rulesets.strongholds.ui.choices import marching, spending

ADVISED = (
    Prompt("Choose a home", Home),
    Prompt("Move", Move),
    Prompt("Reinforce", Reinforce),
    Prompt("Take back an order", Cancel),
    Prompt("Record a mini's figure", Sheet, rare=True),
)


def prompts(world: World) -> list[Prompt]:
    seat, state = world.viewer, world.state
    battles = DESK.prompts(state.table, seat)
    club = DESK.club_prompts(state.table, seat, world.options, EnterResult)
    roster = Prompt("Roster", Roster, kind="other", rare=seat is not None)
    if seat is None or world.realm(seat).out or state.phase == "over":
        return [*battles, *club, roster]
    done = [] if seat in state.done else [Prompt("Done", Done)]
    if state.phase == "homes":
        return [Prompt("Choose a home", Home, ask=("territories",)), *done]
    reports = [
        as_offered(tabletop.report_prompt(battle.number, battle.site), battle, seat)
        for battle in state.table.open
        if battle.may_report(seat)
    ]
    return [
        *([*_orders(world, seat), *done] if state.phase == "orders" else [*reports, *battles]),
        *club,
        roster,
        rare("A rival's veterans", Roster, "empire"),
        rare("A mini's sheet", Roster, "mini"),
        rare("Name a mini", Sheet, "mini", "name", "stats"),
        rare("Record a mini's figure", Sheet, "mini", "figure", "cost"),
        Prompt("Tactics", Tactics, ask=("line", "retreat_below", "refuge"), kind="standing"),
    ]


def _size(world: World) -> tuple[str, ...]:
    return ("size",) * world.options.at_table


def _orders(world: World, seat: int) -> list[Prompt]:
    found = []
    if spreading.plan(world, seat):
        found += [Prompt("Spread out", Spread), rare("Spread from one place", Spread, "origin")]
    if origins := marching.origins(world, seat):
        move = Prompt("Move", Move, ask=("origin", "minis", "siege", "to"))
        found.append(_without_asking(move, origin=[each.value for each in origins]))
        if world.realm(seat).boats:
            found.append(rare("Move by a chosen way", Move, *move.ask, "way"))
    if reserves := marching.reserves(world, seat):
        reinforce = Prompt("Reinforce", Reinforce, ask=("origin", "to"))
        found.append(_without_asking(reinforce, origin=[each.value for each in reserves]))
        found.append(rare("Reinforce with some", Reinforce, "origin", "minis", "to"))
    found += _recruiting(world, seat)
    if world.state.day == 1:
        found.append(rare("Change a mini's role", Sheet, "mini", "role", *_size(world)))
    if spending.works(world, seat):
        found.append(Prompt("Build", Construct, ask=("item", "site")))
    if veterans.claims(world, seat):
        stat = ["stat"] if world.options.promotion == "stats" else []
        found.append(Prompt("Promote", Promote, ask=("mini", "points", *stat)))
    if marching.moorings(world, seat):
        found.append(rare("Send empty boats", Sail, "origin", "to", "count"))
    if world.realm(seat).orders:
        found.append(Prompt("Take back an order", Cancel, ask=("order",), kind="undo"))
    return found


def _recruiting(world: World, seat: int) -> list[Prompt]:
    picket = world.options.picket
    most = building.funds(world, seat) // picket
    if not most or not (keeps := [site for (site,) in building.sites(world, seat, "mini")]):
        return []
    usual = Prompt("Recruit", Build, {"item": "mini"}, ("site", "value", "count"))
    if USUAL_VALUE not in world.options.mini_values or building.funds(world, seat) < USUAL_VALUE:
        # Skipping the question would order a mini that is not to be had.
        usual = replace(usual, fixed={**usual.fixed, "value": picket}, ask=("site", "count"))
    by_role = rare("Recruit by role", Build, *usual.ask, "role", *_size(world))
    by_role = replace(by_role, fixed=usual.fixed, asked_since=len(_size(world)))
    if most == 1:
        fixed = {**usual.fixed, "value": picket}
        usual = replace(usual, fixed=fixed, caption=f"Recruit a {picket}", ask=("site",))
    return [_without_asking(prompt, site=keeps) for prompt in (usual, by_role)]


def _without_asking(prompt: Prompt, **answers: Sequence[object]) -> Prompt:
    """A question with only one answer is not asked."""
    sure = {name: values[0] for name, values in answers.items() if len(values) == 1}
    ask = tuple(name for name in prompt.ask if name not in sure)
    return replace(prompt, fixed=prompt.fixed | sure, ask=ask)
