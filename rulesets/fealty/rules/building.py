"""What may be built where, and putting it up."""

from collections.abc import Sequence

from rulesets.fealty.model import economy
from rulesets.fealty.model.actions import Build
from rulesets.fealty.model.economy import VEHICLES, WARES, Item
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import warfare
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say, sentences

STACKING: tuple[Item, ...] = ("army", "wall")


def sites(view: Outlook, what: Item, planned: Sequence[Build], number: int = 1) -> list[str]:
    """The tiles that could take it, oldest first."""
    return [tile for tile in view.kept if not _unfit(view, what, tile, planned, number)]


def room_for_walls(view: Outlook, tile: str, planned: Sequence[Build]) -> int:
    coming = sum(order.count for order in planned if (order.what, order.tile) == ("wall", tile))
    return view.options.max_walls - view.tile(tile).walls - coming


def settle(view: Outlook, order: Build, planned: Sequence[Build]) -> Build:
    """The order with its tile filled in, or a refusal. `planned` is ordered but not yet built."""
    what = order.what
    if bar := barred(view, what, planned):
        raise Refusal(bar)
    if order.count > 1 and what not in STACKING:
        raise Refusal(say("fealty.one_at_a_time"))
    if not WARES[what].on_tile:
        return Build(what, None, order.count)
    if order.count > view.options.max_walls:
        raise Refusal(say("fealty.most_walls", most=view.options.max_walls))
    if order.tile is None:
        fit = (t for t in view.kept if not _unfit(view, what, t, planned, order.count))
        tile = next(fit, None)
        if tile is None:
            raise Refusal(say("fealty.no_use", work=spell(view, order)))
        return Build(what, tile, order.count)
    if problem := _unfit(view, what, order.tile, planned, order.count):
        others = sites(view, what, planned, order.count)
        raise Refusal(sentences(problem, say("fealty.try", tiles=others) if others else None))
    return order


def barred(view: Outlook, what: Item, planned: Sequence[Build]) -> Phrase | None:
    """Why this cannot be built anywhere."""
    me, coming = view.me, sum(order.what == what for order in planned)
    if WARES[what].weapon and me.colour == "white":
        return sentences(say("fealty.no_weapons"), warfare.way_to_arms(view))
    if what in VEHICLES and (coming or what in me.vehicles):
        return say("fealty.only_once", what=what)
    if what == "factory" and me.factories + coming >= view.options.max_factories:
        return say("fealty.most_factories", most=view.options.max_factories)
    if what == "town":
        towns = coming + sum(view.world.tiles[tile].town for tile in me.land)
        if len(me.land) < (needed := towns * view.options.tiles_per_town):
            return say("fealty.town_needs", needed=needed, held=len(me.land))
    return None


def erect(view: Outlook, order: Build) -> None:
    if order.tile is None:
        if order.what == "army":
            view.vault.armies += order.count
        elif order.what == "factory":
            view.me.factories += 1
        else:
            view.me.vehicles.append(order.what)
        return
    ground = view.world.tiles[order.tile]
    if order.what == "wall":
        ground.walls += order.count
    elif order.what == "trap":
        view.vault.traps.append(order.tile)
    elif order.what == "repair":
        ground.razed = False
    else:
        setattr(ground, order.what, True)


def spell(view: Outlook, order: Build) -> Phrase:
    what: str = order.what
    if what == "works" and order.tile:
        what = economy.WORKS[view.tile(order.tile).terrain]
    return say("fealty.work", what=what, number=order.count, tile=order.tile)


def _unfit(
    view: Outlook, what: Item, tile: str, planned: Sequence[Build], number: int
) -> Phrase | None:
    ground = view.tile(tile)
    if ground.owner != view.seat:
        return say("fealty.not_yours", tile=tile)
    if ground.razed != (what == "repair"):
        return say("fealty.lies_razed" if ground.razed else "fealty.not_razed", tile=tile)
    if what in ("town", "castle") and ground.terrain == "water":
        return say("fealty.needs_dry_land", what=what, tile=tile)
    if what == "wall":
        room = room_for_walls(view, tile, planned)
        return say("fealty.room_for_walls", tile=tile, room=room) if number > room else None
    built = tile in view.vault.traps if what == "trap" else getattr(ground, what, False)
    if built or any(order.what == what and order.tile == tile for order in planned):
        return say("fealty.has_that", tile=tile)
    return None
