"""The computer's round: where to grow, what to build, and how many armies to keep."""

from collections.abc import Iterator

from rulesets.fealty import economy, hexes, warfare
from rulesets.fealty.actions import Annex, Attack, Build, Order, Scout
from rulesets.fealty.alignments import FIGHTS
from rulesets.fealty.choices import allowed
from rulesets.fealty.economy import WARES
from rulesets.fealty.outlook import Outlook

MARGIN = 2
"""Armies sent for each point of defence, which wins seven times in eight."""
_PAYBACK_ROUNDS = 7


def next_order(view: Outlook, *, wars: bool = True) -> Order | None:
    """Without `wars` it takes land from nature alone."""
    return next((order for order in _wanted(view, wars) if allowed(view, order)), None)


def _wanted(view: Outlook, wars: bool) -> Iterator[Order]:
    me, length = view.me, view.options.length
    rounds_left = length - view.world.day if length else _PAYBACK_ROUNDS + 1
    investing, armed = rounds_left > _PAYBACK_ROUNDS, me.colour != "white"
    foes = _foes(view)
    if view.actions_left:
        if investing and len(me.land) >= 7 and me.factories < economy.MOST_FACTORIES:
            yield Build("factory")
        if armed and rounds_left > 2 and view.gold_left > 2 * WARES["tanks"].price:
            yield Build("tanks")
        if armed and view.armies_left:
            yield from _attacks(view, foes, wars)
        yield from _purchases(view, investing)
    if armed and rounds_left:
        if wars and foes:
            yield Scout(min(foes, key=lambda foe: _last_seen(view, foe)))
        yield from _recruits(view, foes)
    if foes and view.gold_left >= 10 * WARES["wall"].price:
        yield from _walls(view)


def _foes(view: Outlook) -> list[int]:
    empires, colour = view.world.empires, view.me.colour
    return [
        seat
        for seat in view.neighbours
        if seat not in view.realm
        and seat not in view.allies
        and (colour in FIGHTS[empires[seat].colour] or empires[seat].colour in FIGHTS[colour])
    ]


def _attacks(view: Outlook, foes: list[int], wars: bool) -> Iterator[Order]:
    """The cheapest prizes first. A rival's tile counts double, since the rival loses it."""
    tiles, wild = view.world.tiles, economy.nature_defence(len(view.me.land))
    guards = {foe: _likely_guards(view, foe) for foe in foes if wars}
    spare = view.armies_left - (view.vault.armies // 4 if foes else 0)
    prizes, home = [], view.me.land[0]
    for name in view.rim:
        tile = tiles[name]
        if not tile.owner or tile.owner in guards:
            armies = MARGIN * (tile.defence + guards[tile.owner] if tile.owner else wild)
            if armies <= spare:
                worth = (40 + tile.income) * (2 if tile.owner else 1)
                prizes.append((1000 * armies // worth, hexes.distance(home, name), name, armies))
    for *_, name, armies in sorted(prizes):
        yield Build("ships") if warfare.needs_ships(view, name) else Attack(name, armies)


def _likely_guards(view: Outlook, foe: int) -> int:
    one, report = view.world.empires[foe], view.vault.reports.get(foe)
    armies = report.armies if report else 0 if one.colour == "white" else len(one.land)
    return armies // 5


def _purchases(view: Outlook, investing: bool) -> Iterator[Order]:
    """Land while it is cheap or gold is idle, and buildings while they have time to pay."""
    tiles, gold = view.world.tiles, view.gold_left
    price = view.price(Annex(""))
    free = [t for t in view.rim if not tiles[t].owner] if price <= gold else []
    free.sort(key=lambda tile: 6 * hexes.distance(view.me.land[0], tile) - tiles[tile].income)
    annexes = map(Annex, free)
    if price <= 2 * WARES["works"].price or not investing:
        yield from annexes
    if investing:
        yield from (
            Build(what) for what in ("repair", "town", "works") if WARES[what].price <= gold
        )
    yield from annexes


def _recruits(view: Outlook, foes: list[int]) -> Iterator[Order]:
    """Enough to use every action on nature, and more where there is a frontier to hold."""
    me = view.me
    each = MARGIN * economy.nature_defence(len(me.land))
    wanted = (economy.ACTIONS + me.factories) * each * (3 if foes else 2) // 2
    number = min(wanted - view.vault.armies, view.gold_left // WARES["army"].price, 1000)
    if number > 0 and not any(order.what == "army" for order in view.ordered(Build)):
        yield Build("army", None, number)


def _walls(view: Outlook) -> Iterator[Order]:
    """Where an attack was last beaten off, another is likely."""
    walled = {order.tile for order in view.ordered(Build)}
    for clash in view.world.clashes:
        if view.world.tiles[clash.tile].owner == view.seat and clash.tile not in walled:
            yield Build("wall", clash.tile, 2)


def _last_seen(view: Outlook, foe: int) -> int:
    report = view.vault.reports.get(foe)
    return report.day if report else 0
