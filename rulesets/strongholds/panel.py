"""A seat's own page, and its buttons."""

from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Briefing, Prompt
from rulesets.kernel.text import bold, count, listing
from rulesets.strongholds import building, choices, marches, phrases, tabletop, tactics, veterans
from rulesets.strongholds.actions import (
    DESK,
    Build,
    Cancel,
    Construct,
    Home,
    Move,
    Promote,
    Roster,
    Sail,
    Sheet,
    Tactics,
)
from rulesets.strongholds.catalogue import GARRISON, INCOME
from rulesets.strongholds.world import World, worth

_MOST_FORCES = 6


def briefing(world: World) -> Briefing:
    seat = world.viewer
    assert seat is not None
    realm = world.realm(seat)
    if realm.out:
        return Briefing(["You have no minis left, so you are out."])
    if world.state.phase == "homes":
        wishes = [f"Ask for {listing(map(world.name, realm.wishes), 'or else')}"] * bool(
            realm.wishes
        )
        return Briefing(
            ["Choose the stronghold that you start in."], wishes, tactics.describe(realm)
        )
    orders = [phrases.order(world, seat, order) for order in realm.orders]
    if world.state.phase == "orders" and (places := marches.vacated(world, seat)):
        orders.append(marches.warning(world, seat, places))
    land = count(realm.territories, "territory", "territories")
    income = INCOME * realm.territories
    position = [
        f"{bold(building.funds(world, seat))} to spend · {land}, {income} a day",
        *_forces(world, seat),
        *_affairs(world, seat),
        *DESK.lines(world.state.table, seat),
    ]
    return Briefing(position, orders, tactics.describe(realm))


def prompts(world: World) -> list[Prompt]:
    seat, state = world.viewer, world.state
    battles = DESK.prompts(state.table, seat)
    roster = Prompt("Roster", Roster, kind="other")
    if seat is None or world.realm(seat).out or state.phase == "over":
        return [*battles, roster]
    done = [] if seat in state.done else [Prompt("Done", Done)]
    if state.phase == "homes":
        return [Prompt("Choose a home", Home, ask=("territories",)), *done]
    reports = [
        tabletop.report_prompt(battle.number, battle.site)
        for battle in state.table.open
        if battle.may_report(seat)
    ]
    return [
        *([*_orders(world, seat), *done] if state.phase == "orders" else [*reports, *battles]),
        roster,
        Prompt("Name a mini", Sheet, ask=("mini", "name", "stats"), kind="other"),
        Prompt("Tactics", Tactics, ask=("line", "retreat_below", "refuge"), kind="standing"),
    ]


def _orders(world: World, seat: int) -> list[Prompt]:
    found = []
    if origins := choices.origins(world, seat):
        found.append(
            _from_one_of(
                Prompt("Move", Move, ask=("origin", "minis", "siege", "to")),
                [str(c.value) for c in origins],
            )
        )
    if building.funds(world, seat) >= GARRISON and (keeps := building.sites(world, seat, "mini")):
        recruit = Prompt("Recruit", Build, {"item": "mini"}, ("site", "value", "count", "role"))
        found.append(_from_one_of(recruit, [site for (site,) in keeps]))
    if choices.works(world, seat):
        found.append(Prompt("Build", Construct, ask=("item", "site")))
    if veterans.claims(world, seat):
        found.append(Prompt("Promote", Promote, ask=("mini", "points")))
    if choices.moorings(world, seat):
        found.append(Prompt("Send empty boats", Sail, ask=("origin", "to", "boats"), kind="other"))
    if world.realm(seat).orders:
        found.append(Prompt("Take back an order", Cancel, ask=("order",), kind="undo"))
    return found


def _from_one_of(prompt: Prompt, places: list[str]) -> Prompt:
    """A first question with only one answer is not asked."""
    if len(places) > 1:
        return prompt
    fixed = prompt.fixed | {prompt.ask[0]: places[0]}
    return Prompt(prompt.label, prompt.form, fixed, prompt.ask[1:])


def _forces(world: World, seat: int) -> list[str]:
    realm = world.realm(seat)
    forces = sorted(world.forces(seat).items(), key=lambda force: -worth(force[1]))
    armies = [force for force in forces if len(force[1]) > 1][:_MOST_FORCES]
    lines = [f"Army: {phrases.strength(list(realm.minis.values()))}"]
    lines += [f"{bold(world.name(place))} · {phrases.force(minis)}" for place, minis in armies]
    if rest := [force for force in forces if force not in armies]:
        lines.append("Holding: " + listing(f"{world.name(p)} {worth(minis)}" for p, minis in rest))
    for place in sorted({*realm.siege, *realm.boats}):
        gear = phrases.gear(realm.siege.get(place, 0), realm.boats.get(place, 0))
        lines.append(f"At {world.name(place)}: {listing(gear)}")
    return lines


def _affairs(world: World, seat: int) -> list[str]:
    realm, lines = world.realm(seat), []
    for work in realm.projects:
        going = all(world.holds(seat, site) for site in work.sites)
        when = f"ready on day {world.state.day + work.days_left}" if going else "stopped"
        lines.append(f"🔨 Building {phrases.project(world, work)}: {when}")
    if seen := [f"{points} at {world.name(p)}" for p, points in realm.sightings.items() if points]:
        lines.append(f"👁️ Your towers count {listing(seen)}")
    if points := sum(veterans.unspent(world, seat).values()):
        lines.append(f"🎖️ {bold(points)} victory points to spend, or they are shared out evenly")
    return lines
