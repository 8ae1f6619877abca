"""The menus. Each holds what the rules' own checks would let through."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rulesets.fealty.model import actions, hexes, land
from rulesets.fealty.model.actions import (
    Abandon,
    Align,
    Annex,
    Attack,
    Build,
    Give,
    Reassign,
    Swear,
)
from rulesets.fealty.model.alignments import BECOMES, FIGHTS
from rulesets.fealty.model.economy import WARES, WORKS
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import alliances, building, oaths, offers, orders, warfare
from rulesets.fealty.rules.command import ARM, PEACE, WAR_ON
from rulesets.fealty.rules.legality import allowed
from rulesets.fealty.ui.answers import meanings
from rulesets.fealty.ui.warnings import too_late
from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.text import count, empire
from rulesets.shared import cancelling
from rulesets.shared.pacts import Accept, Decline, Propose

Filled = Mapping[str, Any]
_STEPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500)
_ALIASES = {"works": tuple(WORKS.values()), "army": ("armies",)}
_SUMS = (10, 25, 50, 100, 250, 500, 1000, 2500)


def choices(view: Outlook, form: type[Form], field: str, filled: Filled) -> list[Choice]:
    return list(offered(view, form, field, filled))


def offered(view: Outlook, form: type[Form], field: str, filled: Filled) -> Iterable[Choice]:
    """Worked out one by one, so that asking whether there are any is cheap."""
    if form is actions.Rankings:
        return (
            Choice(name, name.title(), meaning) for name, meaning in meanings(view.options).items()
        )
    if form is actions.Tree:
        return (_empire(view, seat) for seat in view.world.living())
    if not view.playing:
        return ()
    if field in ("empire", "under"):
        return _empires(view, form, field, filled)
    menu = _MENUS.get((form, field))
    return menu(view, filled) if menu else ()


def places(view: Outlook) -> list[Choice]:
    """Every tile on the map. An empire's name stands for its home."""
    world = view.world
    homes = [Choice(land.home(world, seat), empire(seat), "empire") for seat in world.living()]
    seen = land.in_sight(world, view.options)
    return homes + [Choice(name, name, world.tiles[name].terrain) for name in seen]


def _tile(view: Outlook, name: str, note: str = "") -> Choice:
    tile = view.world.tiles[name]
    built = {WORKS[tile.terrain]: tile.works, "town": tile.town, "castle": tile.castle}
    parts = [empire(tile.owner)] if tile.owner and tile.owner != view.seat else []
    parts += [tile.terrain, *(word for word, there in built.items() if there)]
    parts += [
        "razed" if tile.razed else f"yields {tile.income(view.options)}",
        *filter(None, [note]),
    ]
    return Choice(name, name, ", ".join(parts))


def _annexable(view: Outlook, filled: Filled) -> Iterator[Choice]:
    tiles = view.world.tiles
    for name in sorted(view.rim, key=lambda name: -tiles[name].income(view.options)):
        if not tiles[name].owner and allowed(view, order := Annex(name)):
            first, *later = (
                str(view.price(order, [*view.vault.orders, *[order] * before]))
                for before in range(view.actions_left)
            )
            yield _tile(view, name, f"costs {first}" + f", then {', '.join(later)}" * bool(later))


def _targets(view: Outlook, filled: Filled) -> Iterator[Choice]:
    tiles = view.world.tiles
    for name in sorted(
        warfare.in_range(view), key=lambda t: (not tiles[t].owner, -tiles[t].income(view.options))
    ):
        if allowed(view, Attack(name, 1, filled.get("aim", "take"))):
            yield _tile(
                view, name, f"defence {warfare.seen_defence(view, name)}{_guard(view, name)}"
            )


def _guard(view: Outlook, tile: str) -> str:
    owner = view.world.tiles[tile].owner
    if not owner or view.world.empires[owner].colour == "white":
        return ""
    if report := view.vault.reports.get(owner):
        return f" and some of {count(report.armies, 'army', 'armies')} (round {report.day})"
    return " and its armies"


def _forces(view: Outlook, filled: Filled) -> Iterator[Choice]:
    tiles = [tile for tile in filled.get("tiles", ()) if tile in view.world.tiles]
    sent = max(1, min(len(tiles), view.actions_left))
    for armies in _up_to(view.armies_left // sent or min(1, view.armies_left), _STEPS):
        odds = attack_odds(view, tiles, armies) if tiles else ""
        yield Choice(armies, count(armies, "army", "armies"), odds)


def attack_odds(view: Outlook, tiles: Sequence[str], armies: int) -> str:
    """At the strongest of the tiles."""
    defences = {warfare.seen_defence(view, tile) for tile in tiles}
    bound = "at least " if len(defences) > 1 else ""
    unless = " if no army defends" if any(_guard(view, tile) for tile in tiles) else ""
    chance = warfare.chance(view, armies, max(defences))
    return f"wins {bound}{int(100 * chance)}%{unless}"


def _wares(view: Outlook, filled: Filled) -> Iterator[Choice]:
    for what, ware in WARES.items():
        if allowed(view, order := Build(what)):
            cost = f"{view.price(order)} gold{' and an action' * ware.actions}"
            effect = "too late to fight" if too_late(view, what) else view.options.effect(what)
            yield Choice(what, what.title(), f"{cost}: {effect}", _ALIASES.get(what, ()))


def _sites(view: Outlook, filled: Filled) -> Iterator[Choice]:
    what = filled.get("what", "wall")
    for name in building.sites(view, what, view.ordered(Build)) if WARES[what].on_tile else ():
        yield _tile(view, name, f"defence {view.world.tiles[name].defence(view.options)}")


def _numbers(view: Outlook, filled: Filled) -> Iterator[Choice]:
    what = filled.get("what", "army")
    if what in building.STACKING and allowed(view, Build(what)):
        tiles = [t for t in filled.get("tiles", ()) if what == "wall" and t in view.kept]
        price, planned = view.price(Build(what)) * max(1, len(tiles)), view.ordered(Build)
        room = [building.room_for_walls(view, tile, planned) for tile in tiles or view.kept]
        most = 1000 if what == "army" else min(room) if tiles else max(room)
        for number in _up_to(min(most, view.gold_left // price), _STEPS):
            upkeep = f", then {number * view.options.upkeep} a round" * (what == "army")
            in_all = " in all" * (len(tiles) > 1)
            yield Choice(number, str(number), f"{number * price} gold{in_all}{upkeep}")


def _colours(view: Outlook, filled: Filled) -> Iterator[Choice]:
    for colour in BECOMES[view.me.colour]:
        if allowed(view, Align(colour)):
            terms, reward = oaths.terms(view, Align(colour)), view.options.rewards.get(colour)
            yield Choice(
                colour, colour.title(), f"{terms}; scores {reward}" if reward else str(terms)
            )


def _instructions(view: Outlook, filled: Filled) -> Iterable[Choice]:
    wars = [WAR_ON[colour] for colour in FIGHTS[view.me.colour]]
    return (Choice(text, text) for text in (*wars, ARM, PEACE))


def _up_to(most: int, steps: Iterable[int]) -> list[int]:
    return [*(step for step in steps if step < most), most] if most > 0 else []


def _sums(most: int) -> Iterable[Choice]:
    return (Choice(gold, f"{gold} gold") for gold in _up_to(most, _SUMS))


def _empire(view: Outlook, seat: int, note: str = "") -> Choice:
    one = view.world.empires[seat]
    return Choice(
        seat, empire(seat), note or f"{one.colour.title()}, {count(len(one.land), 'tile')}"
    )


def _empires(view: Outlook, form: type[Form], field: str, filled: Filled) -> Iterable[Choice]:
    world, vassals = view.world, view.me.vassals
    if form in (Accept, Decline):
        return world.pacts.choices(view.seat, form, ())
    if form is Swear:
        lords = (seat for seat in _nearest(view) if allowed(view, Swear(seat)))
        return (_empire(view, seat, _oath_note(view, seat)) for seat in lords)
    if form is Propose:
        eligible = set(alliances.eligible(view))
        seats: Iterable[int] = (seat for seat in _nearest(view) if seat in eligible)
    elif form is actions.Instruct:
        seats = vassals
    elif form is actions.Refuse:
        seats = (
            seat for seat in world.living() if seat != view.seat and offers.between(view, seat)
        )
    elif form is Reassign:
        moved = [filled["empire"]] if field == "under" and "empire" in filled else vassals
        pairs = (
            (v, under) for v in moved for under in vassals if allowed(view, Reassign(v, under))
        )
        seats = _unique(pair[field == "under"] for pair in pairs)
    else:
        near = {actions.Demand: view.neighbours, actions.Expel: vassals, actions.Levy: vassals}
        make: Any = form
        extra = {"gold": 1} if form in (Give, actions.Levy) else {}
        pool = near[make] if make in near else _nearest(view)
        seats = (seat for seat in pool if allowed(view, make(empire=seat, **extra)))
    return (_empire(view, seat) for seat in seats)


def _oath_note(view: Outlook, seat: int) -> str:
    terms = oaths.terms(view, Swear(seat))
    return f"{terms.colour.title()}, {terms}"


def _unique(seats: Iterable[int]) -> Iterator[int]:
    seen = set()
    for seat in seats:
        if seat not in seen:
            seen.add(seat)
            yield seat


def _nearest(view: Outlook) -> list[int]:
    empires, here = view.world.empires, view.me.land[0]
    others = (seat for seat in view.world.living() if seat != view.seat)
    return sorted(others, key=lambda seat: hexes.distance(here, empires[seat].land[0]))


_MENUS: dict[tuple[type[Form], str], Callable[[Outlook, Filled], Iterable[Choice]]] = {
    (actions.AnnexTiles, "tiles"): _annexable,
    (actions.AbandonTiles, "tiles"): lambda view, _: (
        _tile(view, tile) for tile in view.kept if allowed(view, Abandon(tile))
    ),
    (actions.BuildOnTiles, "what"): _wares,
    (actions.BuildOnTiles, "tiles"): _sites,
    (actions.BuildOnTiles, "count"): _numbers,
    (actions.AttackTiles, "tiles"): _targets,
    (actions.AttackTiles, "armies"): _forces,
    (Align, "colour"): _colours,
    (Give, "gold"): lambda view, _: _sums(min(view.gold_left, _SUMS[-1])),
    (actions.Levy, "gold"): lambda view, _: _sums(_SUMS[-1]),
    (actions.Instruct, "text"): _instructions,
    (actions.Cancel, "order"): lambda view, _: cancelling.listed(
        view.vault.orders, partial(orders.spell, view)
    ),
}
