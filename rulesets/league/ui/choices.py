"""What each menu and autocomplete offers."""

from collections.abc import Callable, Mapping
from typing import Any

from rulesets.kernel.forms import Form
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice
from rulesets.kernel.text import empire
from rulesets.league.model import actions
from rulesets.league.model.figures import Card
from rulesets.league.model.world import World
from rulesets.league.rules import (
    alliances,
    cancelling,
    contests,
    dealing,
    draft,
    forecast,
    reach,
    table,
    vassals,
)
from rulesets.league.rules.forces import armies, points, warbands
from rulesets.league.rules.forces.purse import camps_near
from rulesets.league.ui import quotes
from rulesets.shared.pacts import PACT_ACTIONS, BreakPact
from rulesets.shared.table_battles.forms import SetPerk

Filled = Mapping[str, Any]
_MAX_COPIES = 6
_POSTS = [
    Choice("everywhere", "Everywhere"),
    Choice("capital", "Capital", "Rares and uncommons cost only their card points there"),
    Choice("elsewhere", "Elsewhere", "All your land but the capital"),
]


def choices(world: World, form: type[Form], name: str, filled: Filled) -> list[Choice]:
    seat = world.viewer
    if name in ("battle", "uphold"):
        return table.DESK.choices(world.state.battles, seat, form, name, filled)
    if form is actions.EnterResult:
        return _winners(world, 0, filled)
    if form in (actions.SetTerritory, SetPerk):
        return [] if name == "perk" else _for_master(world, name)
    if form is actions.Recaps:
        return _places(world, list(dict.fromkeys(recap.place for recap in world.state.recaps)))
    if seat is None:
        return []
    if form in PACT_ACTIONS:
        return (
            _partners(world, seat, form) if name == "empire" else [Choice("alliance", "alliance")]
        )
    menu = _MENUS.get((form, name))
    return menu(world, seat, filled) if menu else []


def describe(world: World, place: str) -> list[str]:
    marks = world.state.keys.get(place), world.state.battles.perks.get(place)
    return [
        *(str(mark) for mark in marks if mark),
        *(f"home of {n}" for n in world.uniques_of(place)[:1]),
    ]


def figure_line(figure: Card) -> str:
    role = f", {figure.role}" if figure.role else ""
    return f"{figure.cost} points, {figure.price()} EP, {figure.rarity}{role}"


def _places(world: World, places: list[str]) -> list[Choice]:
    return [Choice(p, world.name(p), DETAIL_SEPARATOR.join(describe(world, p))) for p in places]


def _seats(seats: list[int]) -> list[Choice]:
    return [Choice(seat, empire(seat)) for seat in seats]


def _for_master(world: World, name: str) -> list[Choice]:
    if name == "territory":
        return _places(world, world.territories)
    words = {"faction": dealing.factions, "keyword": dealing.keywords}
    return [
        Choice(w, w) for w in (words[name](world) if name in words else sorted(world.state.homes))
    ]


def _partners(world: World, seat: int, form: type[Form]) -> list[Choice]:
    if world.state.phase == "draft" or (form is BreakPact and world.state.pacts_for_today):
        return []
    return world.state.pacts.choices(seat, form, alliances.eligible(world, seat))


def _picks(world: World, seat: int, filled: Filled) -> list[Choice]:
    drafting = world.state.phase == "draft" and draft.picks_left(world, seat)
    return [
        Choice(p, world.name(p), DETAIL_SEPARATOR.join([*describe(world, p), _lie(world, p)]))
        for p in (draft.allowed(world, seat) if drafting else [])
    ]


def _lie(world: World, place: str) -> str:
    return f"on the {world.names(seas)}" if (seas := world.seas(place)) else "inland"


def _targets(world: World, seat: int, filled: Filled) -> list[Choice]:
    """Those that an army already paid for could reach come first, then those by land."""
    ordered = [sortie.target for sortie in world.state.councils[seat].attacks]
    full = len(ordered) == world.options.targets
    # An order's army is stationed anew to suit each later order, so any origin may yet serve.
    origins = {origin for target in ordered for origin in reach.origins(world, seat, target)}
    nearby = {place for origin in origins for place in world.borders(origin)}
    beside = {other for place in world.land(seat) for other in world.borders(place)}
    rows = []
    for place in ordered if full else reach.targets(world, seat):
        owner, camped = world.owner(place), place in nearby and _is_camped(world, seat, place)
        whose = "unclaimed" if owner is None else f"{empire(owner)}, {points.pool(world, owner)} EP"
        capital = (
            "capital"
            if world.options.at_table or not world.options.capital_fort
            else "walled capital"
        )
        notes = [f"{capital} of {whose}" if world.is_capital(place) else whose]
        notes += ["your ally"] * (owner in world.allies(seat))
        notes += ["already ordered"] if place in ordered else ["beside your army"] * camped
        notes += ["by sea"] * (place not in beside) + describe(world, place)
        rank = (place in ordered, not camped, place not in beside, owner or 0, world.name(place))
        rows.append((rank, Choice(place, world.name(place), DETAIL_SEPARATOR.join(notes))))
    return [choice for _, choice in sorted(rows, key=lambda row: row[0])]


def _is_camped(world: World, seat: int, place: str) -> bool:
    return bool(camps_near(world, forecast.purse_for(world, seat, place), place))


def _lower_ranked(world: World, seat: int, filled: Filled) -> list[Choice]:
    return _places(world, [sortie.target for sortie in world.state.councils[seat].attacks[1:]])


def _sizes(world: World, seat: int, filled: Filled) -> list[Choice]:
    sizes = quotes.sizes(world, filled.get("target"), points.full_purse(world, seat).points)
    return [Choice(size, str(size)) for size in sizes]


def _origins(world: World, seat: int, filled: Filled) -> list[Choice]:
    target = filled.get("target")
    return _places(world, reach.origins(world, seat, target) if target else world.land(seat))


def _prizes(world: World, seat: int, filled: Filled) -> list[Choice]:
    target = filled.get("target")
    owner = world.owner(target) if target and world.is_capital(target) else None
    return _places(world, vassals.prizes_for(world, seat, owner) if owner else [])


def _saved(world: World, seat: int, filled: Filled) -> list[Choice]:
    return [
        Choice(name, name, f"{armies.costs(world, army)}: {warbands.spell(army)}")
        for name, army in sorted(world.state.councils[seat].armies.items())
    ]


def _to_enlist_in(world: World, seat: int, filled: Filled) -> list[Choice]:
    new = armies.next_name(world, seat)
    roomy = [c for c in _saved(world, seat, filled) if _recruits(world, seat, {"army": c.value})]
    return [*roomy, *([Choice(new, "A new army")] if new else [])]


def _room_in(world: World, seat: int, filled: Filled, figure: Card) -> int:
    """How many more of a figure the army being built can take."""
    army = world.state.councils[seat].armies.get(filled.get("army", ""), ())
    room = (world.options.battle_sizes[-1] - warbands.total(world, army)) // figure.cost
    return min(room, int(figure.name not in army) if figure.one_only else _MAX_COPIES)


def _recruits(world: World, seat: int, filled: Filled) -> list[Choice]:
    return [
        Choice(figure.name, figure.name, figure_line(figure))
        for figure in sorted(world.unlocked(seat), key=lambda f: (-f.power, -f.cost, f.name))
        if _room_in(world, seat, filled, figure)
    ]


def _counts(world: World, seat: int, filled: Filled) -> list[Choice]:
    figure = world.figures.get(filled.get("figure", ""))
    most = _room_in(world, seat, filled, figure) if figure else 0
    return [Choice(number, str(number)) for number in range(1, most + 1)] if most > 1 else []


def _gifts(world: World, seat: int, filled: Filled) -> list[Choice]:
    spare = points.can_give(world, seat)
    amounts = sorted({amount for amount in (50, 100, 150, 200, 300, spare) if 0 < amount <= spare})
    return [Choice(amount, f"{amount} EP") for amount in amounts]


def _confidants(world: World, seat: int, filled: Filled) -> list[Choice]:
    told, allies = world.state.councils[seat].confidants, world.allies(seat)
    return _seats([a for a in allies if "allow" not in filled or filled["allow"] != (a in told)])


def _winners(world: World, seat: int, filled: Filled) -> list[Choice]:
    today = (*world.state.battles.open, *world.state.battles.settled)
    sides = next((b.sides for b in today if b.number == filled.get("battle")), ())
    named = [
        Choice(role, empire(side), f"the {role}", ("me",) * (side == seat))
        for role, side in zip(("attacker", "defender"), sides, strict=False)
    ]
    return [*named, Choice(table.TIE, "A tie", "which goes to the defender", ("tie", "draw"))]


_MENUS: dict[tuple[type[Form], str], Callable[[World, int, Filled], list[Choice]]] = {
    (actions.Pick, "territories"): _picks,
    (actions.Attack, "target"): _targets,
    (actions.Attack, "size"): _sizes,
    (actions.Attack, "army"): quotes.for_attack,
    (actions.Attack, "origin"): _origins,
    (actions.Attack, "prize"): _prizes,
    (actions.Cancel, "order"): lambda world, seat, _: cancelling.pending(world, seat),
    (actions.Promote, "target"): _lower_ranked,
    (actions.SaveArmy, "figures"): _recruits,
    (actions.Enlist, "army"): _to_enlist_in,
    (actions.Enlist, "figure"): _recruits,
    (actions.Enlist, "count"): _counts,
    (actions.Disband, "army"): _saved,
    (actions.Defend, "where"): lambda world, seat, _: _POSTS,
    (actions.Defend, "army"): _saved,
    (actions.Contest, "territory"): lambda world, seat, _: _places(
        world, [front.target for front in contests.open_to(world, seat)]
    ),
    (actions.Contest, "army"): quotes.for_contest,
    (actions.GiveGift, "empire"): lambda world, seat, _: _seats(world.allies(seat)),
    (actions.GiveGift, "points"): _gifts,
    (actions.Share, "empire"): _confidants,
    (actions.Release, "empire"): lambda world, seat, _: _seats(world.vassals(seat)),
    (actions.Muster, "army"): quotes.for_muster,
    (actions.Report, "winner"): _winners,
}
