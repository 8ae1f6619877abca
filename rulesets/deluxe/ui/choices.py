"""What the menus and suggestions offer for each field."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from typing import Any

from rulesets.deluxe.model import actions, economy
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, UNITS, Kind, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import auctions, capitals, production, sweeps
from rulesets.deluxe.rules.battles import due_battles
from rulesets.deluxe.rules.losses import USUAL
from rulesets.deluxe.rules.moving.movement import launchers, musters
from rulesets.deluxe.rules.moving.muster import Muster, Purpose
from rulesets.deluxe.rules.shorthand import read_units
from rulesets.deluxe.ui import forecast
from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, empire
from rulesets.shared.counts import ALL

MENU = 25
_EVERYTHING: dict[Kind, int] = dict.fromkeys(UNITS, ALL)


def choices(view: View, form: type[Form], field: str, filled: Mapping[str, Any]) -> list[Choice]:
    match form, field:
        case actions.Bid, "amount":
            return _bids(view, bool(filled.get("maximum")))
        case actions.Capital, _:
            return sites(view)
        case actions.Losses, _:
            return _losses(view, field, filled)
    war = view.my_turn()
    if war is None:
        return []
    match form, field:
        case actions.Research, _:
            dice = range(1, min(war.turn.budget // war.rules.research_cost, MENU) + 1)
            return [_research(war, number) for number in dice]
        case actions.Buy, _:
            return purchases(war)
        case actions.Attack | actions.Move, "target" | "to" | "origin" | "units" | "via":
            return _movement(view, war, form is actions.Attack, field, filled)
        case actions.Sweep, _ if war.turn.phase in ("purchase", "attack"):
            return [_easy_target(view, war, *found) for found in sweeps.easy_targets(war)]
        case actions.Place, _:
            return berths(war) if field == "at" else _placements(war, filled.get("at"))
        case actions.Fight | actions.Retreat, _:
            return _battle(war, field, filled)
    return []


def sites(view: View) -> list[Choice]:
    """Capitals to choose from, those with most room to grow first."""
    geography, free = geography_of(view.table.board), capitals.free_sites(view.position, view.table)
    return [
        Choice(land, geography.board.name(land), _site(view, land))
        for land in sorted(free, key=lambda land: (-len(geography.lands_by[land]), land))
        if land not in view.secrets.wishes
    ]


def _site(view: View, land: str) -> str:
    geography = geography_of(view.table.board)
    notes = [count(len(geography.lands_by[land]), "land border")]
    notes.append(
        "island" if geography.is_island(land) else "coast" if geography.seas_by[land] else "inland"
    )
    if any(other in view.position.capitals for other in geography.lands_by[land]):
        notes.append("next to a capital")
    return ", ".join(notes)


def _bids(view: View, maximum: bool) -> list[Choice]:
    if not view.auction or not view.seat:
        return []
    most = auctions.limit(view.position, view.auction, view.seat, view.table.options)
    cash = view.position.powers[view.seat].cash
    calling = not maximum and view.table.options.auction == "open"
    options = view.table.options
    bids = range(
        auctions.next_bid(view.auction, options) if calling else options.least_bid, most + 1
    )
    # Nobody needs each step up to a large purse, and a menu could not hold them.
    bids = bids[:: -(-len(bids) // (MENU - 1)) or 1]
    return [
        Choice(bid, f"{bid} IPC", f"leaves you {cash - bid}" if bid else "pass if you can")
        for bid in (bids if calling else (0, *bids))
    ]


def _research(war: War, dice: int) -> Choice:
    chance = 1 - ((war.rules.breakthrough - 1) / war.rules.die_sides) ** dice
    detail = f"{dice * war.rules.research_cost} IPC, {forecast.percent(chance)} for a breakthrough"
    return Choice(dice, count(dice, "die", "dice"), detail)


def purchases(war: War) -> list[Choice]:
    techs, budget = war.power.techs, war.turn.budget
    foot, tank = war.rules.cost("infantry", techs), war.rules.cost("armour", techs)
    pairs = budget // (2 * foot + tank)
    baskets: list[dict[Kind, int]] = [{kind: 1} for kind in UNITS]
    for kind in TROOPS:
        most = budget // war.rules.cost(kind, techs)
        baskets += [{kind: number} for number in (2, 3, 4, 5, 10, most) if 0 < number <= most]
    baskets.sort(key=lambda basket: [(list(UNITS).index(k), n) for k, n in basket.items()])
    for tanks in (max(1, pairs), pairs + 1):
        if (men := (budget - tanks * tank) // foot) > 0:
            baskets.insert(0, {"infantry": men, "armour": tanks})
    offered = {}
    for basket in baskets:
        try:
            production.check_purchase(war, basket)
        except Refusal:
            continue
        offered[spell(basket)] = Choice(spell(basket), spell(basket), _label(war, basket))
    return list(offered.values())


def _label(war: War, basket: dict[Kind, int]) -> str:
    text = f"{war.rules.price(basket, war.power.techs)} IPC"
    if list(basket.values()) != [1]:
        return text
    (kind,), techs = basket, war.power.techs
    figures = (
        f"attack {war.rules.attack(kind, techs)}, defence {war.rules.defence(kind, techs)}, "
        f"move {war.rules.movement(kind, techs)}"
    )
    uses = {
        "aa": "fires at aircraft",
        "factory": f"builds {count(war.rules.territory_ipc, 'unit')} a turn",
    }
    return f"{text}, {uses.get(kind, figures)}"


def _surroundings(war: War) -> list[str]:
    """Every place that one of this power's units might reach, land first."""
    ranges = {
        (place, max(war.rules.sealift_reach, war.rules.movement(piece.kind, war.power.techs)))
        for place, piece in war.everywhere(UNITS)
    }
    near = {other for place, reach in ranges for other in war.geography.within(place, reach)}
    return sorted(near, key=lambda place: (war.is_sea(place), war.name(place)))


def targets(war: War, mission: actions.Mission, origin: str | None = None) -> Iterator[str]:
    for place in _surroundings(war):
        if war.friendly(place) or (mission != "battle" and not war.has(place, "factory")):
            continue
        if mission == "rocket":
            if "rockets" in war.power.techs and not war.turn.rocket and launchers(war, place):
                yield place
        elif Muster(war, mission, place, origin).possible():
            yield place


def destinations(war: War, origin: str | None = None) -> Iterator[str]:
    for place in _surroundings(war):
        if (
            war.friendly(place)
            and place != origin
            and Muster(war, "move", place, origin).possible()
        ):
            yield place


def _movement(
    view: View, war: War, attacking: bool, field: str, filled: Mapping[str, Any]
) -> list[Choice]:
    mission, origin = filled.get("mission", "battle"), filled.get("origin")
    if field == "target":
        found = sorted(targets(war, mission, origin), key=lambda place: _remoteness(war, place))
        return [Choice(place, war.name(place), _holders(war, place)) for place in found]
    if field == "to":
        found = list(destinations(war, origin))
        return [Choice(place, war.name(place), _stack(war, place)) for place in found]
    target = filled.get("target" if attacking else "to")
    if target is None or mission == "rocket" or war.friendly(target) == attacking:
        return []
    purpose: Purpose = mission if attacking else "move"
    if field == "origin":
        forces = {place: _able(war, purpose, target, place) for place in _near(war, target)}
        origins = [
            Choice(p, war.name(p), _either(Muster(war, purpose, target, p), force))
            for p, force in forces.items()
            if force
        ]
        # With only one, there is nothing to ask.
        return origins if len(origins) > 1 else []
    if field == "via":
        return _ways(war, purpose, target, origin, filled.get("units", "all"))
    return _forces(view, war, purpose, target, origin) if field == "units" else []


def _ways(war: War, purpose: Purpose, target: str, origin: str | None, typed: str) -> list[Choice]:
    """The seas that these units could land from, and the lands that they could drive through."""
    found = []
    for via in war.geography.around[target]:
        muster = Muster(war, purpose, target, origin, via)
        with suppress(Refusal):
            if musters(muster, read_units(typed)):
                driven = (route[1:-1] for piece, route in muster.legs if piece.kind not in AIRCRAFT)
                sailed = (lift.route[-1:] for lift in muster.convoy.lifts)
                found += [via] * ((via,) in (*driven, *sailed))
    return [Choice(via, war.name(via), _holders(war, via)) for via in found]


def _easy_target(view: View, war: War, land: str, force: Mapping[Kind, int]) -> Choice:
    notes = (
        f"with {spell(force)}",
        forecast.tip(view, war, actions.Attack(land, spell(force))),
        _holders(war, land),
    )
    return Choice(land, war.name(land), ", ".join(filter(None, notes)))


def _near(war: War, target: str) -> list[str]:
    reach = max(war.rules.sealift_reach, *(war.rules.movement(k, war.power.techs) for k in UNITS))
    near = war.geography.within(target, reach)
    return [place for place in near if place != target and war.mine(place)]


def _able(war: War, purpose: Purpose, target: str, origin: str | None) -> Counter[Kind]:
    """What `all` would send, or else the one thing that it leaves behind."""
    muster = Muster(war, purpose, target, origin).gather(read_units("all"))
    return muster.found or muster.gather({"aa": 1, "infantry": 1, "armour": 1}).found


def _either(muster: Muster, force: Counter[Kind]) -> str:
    """Armour takes the transports first, which must not hide the infantry that could go instead."""
    displaced = force["armour"] and not force["infantry"]
    instead = muster.gather({"infantry": ALL - 1}).found if displaced else None
    return f"{spell(force)}, or {spell(instead)}" if instead else spell(force)


def _forces(
    view: View, war: War, purpose: Purpose, target: str, origin: str | None
) -> list[Choice]:
    able = _able(war, purpose, target, origin)
    forces: list[dict[Kind, int]] = [dict(able)]
    if able["infantry"] and able["armour"]:
        forces += [{"infantry": men, "armour": 1} for men in (1, 2) if men <= able["infantry"]]
    for kind in UNITS:
        most = able[kind] or (kind == "aa" or kind in SHIPS)
        if kind in TROOPS:  # By themselves, they may have the transports that the others took.
            most = Muster(war, purpose, target, origin).gather({kind: ALL - 1}).found[kind]
        sizes = {1, 2, 3, most // 2, most - 1, most} if kind in TROOPS else {1, most}
        forces += [{kind: size} for size in sorted(sizes) if 0 < size <= most]
    offered = {
        spell(force): Choice(
            spell(force), spell(force), _worth(view, war, purpose, target, origin, force, able)
        )
        for force in forces
        if force and musters(Muster(war, purpose, target, origin), force)
    }
    return list(offered.values())[:MENU]


def _worth(
    view: View,
    war: War,
    purpose: Purpose,
    target: str,
    origin: str | None,
    force: dict[Kind, int],
    able: Counter[Kind],
) -> str:
    odds = ""
    with suppress(Refusal):  # Suggestions are asked for in any phase.
        if purpose == "battle":
            odds = forecast.tip(view, war, actions.Attack(target, spell(force), origin))
    return ", ".join(filter(None, ["all" * (force == able), odds]))


def _remoteness(war: War, place: str) -> tuple[bool, bool, str]:
    bordering = any(war.mine(land, TROOPS) for land in war.geography.lands_by[place])
    return not war.battle_at(place), not bordering, war.name(place)


def _holders(war: War, place: str) -> str:
    others = [piece for piece in war.at(place) if piece.seat != war.seat]
    if not others:
        return "undefended"
    capital = "capital, " if place in war.position.capitals else ""
    holder = empire(others[0].seat) if others[0].seat else "garrison"
    return f"{capital}{holder}: {spell(piece.kind for piece in others)}"


def _stack(war: War, place: str) -> str:
    return spell(piece.kind for piece in war.mine(place)) if war.mine(place) else "empty"


def berths(war: War) -> list[Choice]:
    yards = production.Yards(war)
    places = (site for kind in UNITS if kind in war.turn.unplaced for site in yards.sites(kind))
    return [
        Choice(place, war.name(place), _stack(war, place))
        for place in dict.fromkeys(places)
        if _placements(war, place)
    ]


def _placements(war: War, at: str | None) -> list[Choice]:
    waiting = Counter(war.turn.unplaced)
    wishes: list[Mapping[Kind, int]] = [_EVERYTHING]
    wishes += [{kind: n} for kind in waiting for n in (1, 2, 3, ALL)]
    offered = {}
    for wanted in wishes if at else ():
        try:
            kinds = spell(production.placeable(war, at or "", wanted))
        except Refusal:
            continue
        offered[kinds] = Choice(kinds, kinds)
    return list(offered.values())[:MENU]


def stops(war: War, place: str | None) -> list[Choice]:
    due = [battle for battle in due_battles(war) if place in (None, battle.place)]
    size = len(war.attackers(due[0].place)) if due and not due[0].landed else 0
    sizes = range(1, size, max(1, -(-size // MENU)))
    return [Choice(left, f"{count(left, 'unit')} left", "then retreat") for left in sizes]


def _battle(war: War, field: str, filled: Mapping[str, Any]) -> list[Choice]:
    due = due_battles(war)
    if field == "stop_at":
        return stops(war, filled.get("battle"))
    if field == "battle":
        return [Choice(b.place, war.name(b.place), _holders(war, b.place)) for b in due]
    ways = due[0].origins if field == "to" and due else ()
    return [Choice(place, war.name(place), _stack(war, place)) for place in ways]


def _losses(view: View, field: str, filled: Mapping[str, Any]) -> list[Choice]:
    if field == "at":
        held = economy.lands_of(view.position, view.seat or 0)
        places = sorted(view.secrets.losses_at) if filled.get("reset") else held
        return [Choice(place, view.table.board.name(place)) for place in places]
    orders: Iterable[tuple[str, ...]] = ()
    if field == "land":
        orders = permutations(USUAL.land)
    elif field == "sea":
        sea = USUAL.sea
        orders = [(first, *(kind for kind in sea if kind != first)) for first in sea]
        orders.append((*sea[1:], sea[0]))
    return [Choice(", ".join(order), ", ".join(order)) for order in orders]
