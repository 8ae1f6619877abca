"""The computer's wars: whom to watch, where to strike, and what to wall."""

from collections.abc import Iterator
from math import ceil

from rulesets.fealty.computer.manner import Manner
from rulesets.fealty.model import chain, hexes
from rulesets.fealty.model.actions import Attack, Build, Order, Scout
from rulesets.fealty.model.alignments import FIGHTS
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import building, warfare
from rulesets.fealty.rules.command import ARM, PEACE, WAR_ON
from rulesets.shared.diplomacy import LEAD

_OVERWHELMING = 2
"""So many armies for each point of defence win seven times in eight."""
_POOR = 250
"""With less gold than this, it scouts only every other round."""


def foes(view: Outlook) -> list[int]:
    """The neighbours that it could fight, or that could fight it."""
    empires, colour = view.world.empires, view.me.colour
    return [
        seat
        for seat in view.neighbours
        if seat not in view.realm
        and seat not in view.allies
        and (colour in FIGHTS[empires[seat].colour] or empires[seat].colour in FIGHTS[colour])
    ]


def attacks(view: Outlook, rivals: list[int], manner: Manner) -> Iterator[Order]:
    """The best prizes for the armies that they take. A rival's tile counts double: they lose it."""
    tiles, wild = view.world.tiles, view.options.wild_defence(len(view.me.land))
    prey = [] if _is_told(view, PEACE) else [s for s in rivals if not warfare.peace_with(view, s)]
    guards = {seat: _likely_guards(view, seat, manner) for seat in prey}
    weights = {seat: _grudge(view, seat) for seat in prey}
    spare = (
        view.armies_left - min(_threat(view, foes(view)), view.vault.armies) * manner.reserve // 100
    )
    prizes, home, share = [], view.me.land[0], spare // view.actions_left
    for name in view.rim:
        tile = tiles[name]
        if not tile.owner or tile.owner in guards:
            defence = tile.defence(view.options) + guards[tile.owner] if tile.owner else wild
            if (needed := ceil(manner.margin * defence)) <= spare:
                worth = (40 + tile.income(view.options)) * weights.get(tile.owner, 1)
                cost, armies = (
                    max(needed, share),
                    max(needed, min(share, int(manner.sure * defence))),
                )
                prizes.append((1000 * cost // worth, hexes.distance(home, name), name, armies))
    for *_, name, armies in sorted(prizes):
        yield Build("ships") if warfare.needs_ships(view, name) else Attack(name, armies)


def precautions(view: Outlook, rivals: list[int], manner: Manner) -> Iterator[Order]:
    """Before all else: scouts, armies to match any neighbour, and then walls."""
    armed = [seat for seat in rivals if view.world.empires[seat].colour != "white"]
    if armed:
        stalest = max(armed, key=lambda seat: _age(view, seat))
        if manner.thorough and _age(view, stalest) > (1 if view.vault.gold < _POOR else 0):
            yield Scout(stalest)
        yield from _raise(view, _threat(view, armed) * manner.guard // 100)
        yield from _walls(view, armed)
    if _is_told(view, ARM):
        yield from _raise(view, len(view.me.land))


def recruits(view: Outlook, rivals: list[int], manner: Manner) -> Iterator[Order]:
    """Enough to use every action on nature, and to overwhelm a neighbour."""
    me = view.me
    wanted = view.options.actions_with(me.factories) * view.options.wild_defence(len(me.land))
    return _raise(view, int(manner.sure * wanted) + _OVERWHELMING * _threat(view, rivals))


def _grudge(view: Outlook, seat: int) -> int:
    """What a rival's tile is worth, in tiles of nature. It turns on one that outgrows it."""
    world = view.world
    if _is_told(view, WAR_ON[world.empires[seat].colour]):
        return 6
    theirs, ours = (
        chain.tiles_of(world, (s, *world.empires[s].vassals)) for s in (seat, view.seat)
    )
    return 2 + (theirs > LEAD * ours) + view.options.black_points * (view.me.colour == "black")


def _walls(view: Outlook, rivals: list[int]) -> Iterator[Order]:
    """On the weakest tiles that a stronger neighbour could take, for a quarter of its gold."""
    world, planned = view.world, view.ordered(Build)
    leads = {
        seat: _armies(view, seat) - view.vault.armies
        for seat in rivals
        if view.me.colour in FIGHTS[world.empires[seat].colour]
    }
    walled = {order.tile: order.count for order in planned if order.what == "wall"}
    affordable = view.vault.gold // 4 // view.options.wall_price - sum(walled.values())
    front: dict[str, int] = {}
    for name in view.rim if affordable > 0 else ():
        if (lead := leads.get(world.tiles[name].owner, 0)) > 0:
            for own in hexes.neighbours(name):
                if world.tiles[own].owner == view.seat and own not in walled:
                    front[own] = max(front.get(own, 0), lead)
    for own in sorted(front, key=lambda own: (world.tiles[own].defence(view.options), own)):
        if front[own] > _OVERWHELMING * world.tiles[own].defence(view.options):
            room = building.room_for_walls(view, own, planned)
            yield Build("wall", own, max(1, min(room, affordable // len(front))))


def _raise(view: Outlook, wanted: int) -> Iterator[Order]:
    coming = sum(order.count for order in view.ordered(Build) if order.what == "army")
    affordable = view.gold_left // view.options.army_price
    if (number := min(wanted - view.vault.armies - coming, affordable, 1000)) > 0:
        yield Build("army", None, number)


def _threat(view: Outlook, rivals: list[int]) -> int:
    return max((_armies(view, seat) for seat in rivals), default=0)


def _armies(view: Outlook, seat: int) -> int:
    """A guess, from the last report if there is one."""
    one, report = view.world.empires[seat], view.vault.reports.get(seat)
    if one.colour == "white":
        return 0
    return report.armies + 2 * _age(view, seat) if report else len(one.land) // 2


def _likely_guards(view: Outlook, seat: int, manner: Manner) -> int:
    """Most armies march, unless the last attack found them at home."""
    fought = [c for c in view.world.clashes if (c.attacker, c.defender) == (view.seat, seat)]
    repulsed = 2 * sum(clash.outcome == "held" for clash in fought) > len(fought)
    if manner.divides:
        fronts = view.options.actions_with(view.me.factories)
        return _armies(view, seat) // (fronts if repulsed else 2 * fronts)
    return _armies(view, seat) // (2 if repulsed else 6)


def _age(view: Outlook, seat: int) -> int:
    """Rounds since the last report on a seat."""
    report = view.vault.reports.get(seat)
    return view.world.day - (report.day if report else 0)


def _is_told(view: Outlook, words: str) -> bool:
    """By its oldest lord, whatever the case or the full stop."""
    heard = (view.vault.instructions.get(lord, "") for lord in view.me.lords[:1])
    return any(text.rstrip(".!").casefold() == words[:-1].casefold() for text in heard)
