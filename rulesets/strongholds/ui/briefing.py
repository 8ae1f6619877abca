"""A player's own page: their forces, their works and what they have ordered."""

from rulesets.kernel.prompts import Briefing
from rulesets.kernel.text import bold, count, listing
from rulesets.shared.battle_options import SMALLEST_BATTLE
from rulesets.shared.table_battles import perks
from rulesets.strongholds.model.actions import DESK
from rulesets.strongholds.model.state import Realm
from rulesets.strongholds.model.world import World, worth
from rulesets.strongholds.rules import building, marches, phrases, tactics, veterans

_MAX_FORCES = 6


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
        return Briefing(["Choose the stronghold that you start in."], wishes, _tactics(realm))
    orders = [str(phrases.order(world, seat, order)) for order in realm.orders]
    if world.state.phase == "orders" and (places := marches.vacated(world, seat)):
        orders.append(str(marches.warning(world, seat, places)))
    land = count(realm.territories, "territory", "territories")
    income = world.options.income * realm.territories
    position = [
        f"{bold(count(building.funds(world, seat), 'point'))} to spend · {land}, {income} a day",
        *_forces(world, seat),
        *_affairs(world, seat),
        *map(str, filter(None, [perks.of_sides(world.state.table, world.state.control, [seat])])),
        *_sizes(world),
        *DESK.lines(world.state.table, seat),
        *["New orders wait until the fighting is over."] * (world.state.phase == "battles"),
    ]
    return Briefing(position, orders, _tactics(realm))


def _sizes(world: World) -> list[str]:
    options = world.options
    scale = f"{SMALLEST_BATTLE} points of minis field {options.free_sizes[0]} on the table"
    return [f"{scale}, in sizes of {options.sizes}."] * options.free_lists


def _forces(world: World, seat: int) -> list[str]:
    realm = world.realm(seat)
    forces = sorted(world.forces(seat).items(), key=lambda force: -worth(force[1]))
    armies = [force for force in forces if len(force[1]) > 1][:_MAX_FORCES]
    lines = [f"Army: {phrases.strength(list(realm.minis.values()))}"]
    lines += [f"{bold(world.name(place))} · {phrases.force(minis)}" for place, minis in armies]
    if rest := [force for force in forces if force not in armies]:
        lines.append("Holding: " + listing(f"{world.name(p)} {worth(minis)}" for p, minis in rest))
    for place in sorted({*realm.siege, *realm.boats}):
        gear = phrases.gear(realm.siege.get(place, 0), realm.boats.get(place, 0))
        lines.append(f"At {world.name(place)}: {listing(map(str, gear))}")
    return lines


def _affairs(world: World, seat: int) -> list[str]:
    realm, lines = world.realm(seat), []
    seated = any(world.has(place, "stronghold") for place in world.land(seat))
    if world.options.recruit == "stronghold" and not seated:
        lines.append("You hold no stronghold, so you cannot recruit.")
    for work in realm.projects:
        going = all(world.holds(seat, site) for site in work.sites)
        when = f"ready on day {world.state.day + work.days_left}" if going else "stopped"
        lines.append(f"🔨 Building {phrases.project(world, work)}: {when}")
    if seen := [f"{points} at {world.name(p)}" for p, points in realm.sightings.items() if points]:
        lines.append(f"👁️ Your towers count {listing(seen)}")
    if points := sum(veterans.unspent(world, seat).values()):
        lines.append(f"🎖️ {bold(points)} victory points to spend, or they are shared out evenly")
    return lines


def _tactics(realm: Realm) -> list[str]:
    return [str(line) for line in tactics.describe(realm)]
