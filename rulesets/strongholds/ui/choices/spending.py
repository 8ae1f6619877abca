"""Menus for building."""

from rulesets.kernel.names import Choice
from rulesets.kernel.text import count
from rulesets.shared.clash import BEATS
from rulesets.strongholds.model.catalogue import ITEMS, ROLES, USUAL_VALUE, Item
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import building
from rulesets.strongholds.ui.choices.labels import Filled, number_choices, place_choices


def works(world: World, seat: int) -> list[Choice]:
    """What a seat could build now, other than minis."""
    funds = building.funds(world, seat)
    return [
        _work(world, item)
        for item in ITEMS
        if item != "mini"
        and world.options.work(item).cost <= funds
        and building.sites(world, seat, item)
    ]


def _work(world: World, item: Item) -> Choice:
    work = world.options.work(item)
    price = "" if item == "mini" else f"{work.cost} points, "
    label = item.replace("_", " ").capitalize()
    takes = count(work.days, world.options.period_name)
    return Choice(item, label, f"{price}{takes}: {world.options.use_of(item)}")


def for_build(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    funds, item = building.funds(world, seat), filled.get("item")
    match name:
        case "item":
            return [_work(world, each) for each in ITEMS]
        case "site":
            spots = building.sites(world, seat, item) if item else [tuple(world.land(seat))]
            return place_choices(world, {place for spot in spots for place in spot})
        case "to":
            roads = (set(r) for r in building.sites(world, seat, "road") if filled.get("site") in r)
            return place_choices(world, (end for road in roads for end in road - {filled["site"]}))
        case "value":
            values = world.options.mini_values
            tiers = map(world.options.rounded_up, world.options.tier_values)
            usual = sorted({*tiers, world.options.picket, values[-1]})
            return [Choice(v, f"{v} points") for v in usual if v <= funds and v in values]
        case "count":
            each = filled.get("value", USUAL_VALUE)
            numbers = number_choices(1, 2, 3, 4, 5, 10, 20, most=min(100, funds // each))[::-1]
            return [Choice(n.value, n.label, f"{int(n.value) * each} points") for n in numbers]
        case "role":
            return [Choice(role, role.capitalize(), f"beats {BEATS[role]}s") for role in ROLES]
    return []


def for_construct(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name == "item":
        return works(world, seat)
    if (item := filled.get("item")) != "road":
        return for_build(world, seat, "site", filled)
    roads = (sorted(ends, key=world.name) for ends in building.sites(world, seat, item))
    found = (
        Choice(building.BORDER.join(r), " to ".join(map(world.name, r)), places=tuple(r))
        for r in roads
    )
    return sorted(found, key=lambda choice: choice.label)
