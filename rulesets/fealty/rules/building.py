"""What may be built where, and putting it up."""

from collections.abc import Sequence

from rulesets.fealty.model import economy
from rulesets.fealty.model.actions import Build
from rulesets.fealty.model.economy import VEHICLES, WARES, Item
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import warfare
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, listing

STACKING: tuple[Item, ...] = ("army", "wall")


def sites(view: Outlook, what: Item, planned: Sequence[Build], number: int = 1) -> list[str]:
    """The tiles that could take it, oldest first."""
    return [tile for tile in view.kept if not _unfit(view, what, tile, planned, number)]


def room_for_walls(view: Outlook, tile: str, planned: Sequence[Build]) -> int:
    coming = sum(order.count for order in planned if (order.what, order.tile) == ("wall", tile))
    return economy.MAX_WALLS - view.tile(tile).walls - coming


def settle(view: Outlook, order: Build, planned: Sequence[Build]) -> Build:
    """The order with its tile filled in, or a refusal. `planned` is ordered but not yet built."""
    what = order.what
    if bar := barred(view, what, planned):
        raise Refusal(bar)
    if order.count > 1 and what not in STACKING:
        raise Refusal("Only armies and walls come several at a time.")
    if not WARES[what].on_tile:
        return Build(what, None, order.count)
    if order.count > economy.MAX_WALLS:
        raise Refusal(f"A tile takes {economy.MAX_WALLS} walls at most.")
    if order.tile is None:
        fit = (t for t in view.kept if not _unfit(view, what, t, planned, order.count))
        tile = next(fit, None)
        if tile is None:
            raise Refusal(f"None of your tiles has a use for {spell(view, order)}.")
        return Build(what, tile, order.count)
    if problem := _unfit(view, what, order.tile, planned, order.count):
        others = listing(sites(view, what, planned, order.count), most=6)
        raise Refusal(f"{problem} Try {others}." if others else problem)
    return order


def barred(view: Outlook, what: Item, planned: Sequence[Build]) -> str | None:
    """Why this cannot be built anywhere."""
    me, coming = view.me, sum(order.what == what for order in planned)
    if WARES[what].weapon and me.colour == "white":
        return f"White has no weapons. {warfare.way_to_arms(view)}"
    if what in VEHICLES and (coming or what in me.vehicles):
        return f"You need {what} only once."
    if what == "factory" and me.factories + coming >= economy.MAX_FACTORIES:
        return f"You can have {economy.MAX_FACTORIES} factories at most."
    if what == "town":
        towns = coming + sum(view.world.tiles[tile].town for tile in me.land)
        if len(me.land) < (needed := towns * economy.TILES_PER_TOWN):
            return f"Another town needs {needed} tiles, and you hold {len(me.land)}."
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


def spell(view: Outlook, order: Build) -> str:
    what, where = order.what, f" at {order.tile}" if order.tile else ""
    if what in STACKING:
        return count(order.count, what, "armies" if what == "army" else "") + where
    if what == "works":
        return f"a {economy.WORKS[view.tile(order.tile).terrain]}{where}" if order.tile else what
    return what if what in VEHICLES else f"a {what}{where}"


def _unfit(
    view: Outlook, what: Item, tile: str, planned: Sequence[Build], number: int
) -> str | None:
    ground = view.tile(tile)
    if ground.owner != view.seat:
        return f"{tile} is not yours."
    if ground.razed != (what == "repair"):
        return (
            f"{tile} lies razed until you repair it." if ground.razed else f"{tile} is not razed."
        )
    if what in ("town", "castle") and ground.terrain == "water":
        return f"A {what} needs dry land, and {tile} is water."
    if what == "wall":
        room = room_for_walls(view, tile, planned)
        return f"{tile} has room for {count(room, 'more wall')}." if number > room else None
    built = tile in view.vault.traps if what == "trap" else getattr(ground, what, False)
    if built or any(order.what == what and order.tile == tile for order in planned):
        return f"{tile} has that already, or has it on order."
    return None
