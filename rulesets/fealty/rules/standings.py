"""Who is winning, and who leads in each statistic."""

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Statistic
from rulesets.fealty.model.options import FealtyOptions
from rulesets.fealty.model.state import World
from rulesets.fealty.model.view import Outlook
from rulesets.kernel.prompts import Standing, Summary, day_title, leaders, ranked
from rulesets.kernel.text import count
from rulesets.kernel.wording import Phrase

SECRET: tuple[Statistic, ...] = ("gold", "armies")
_HEADLINES = ("fealty.destroyed", "fealty.surrendered", "fealty.allegiance", "fealty.renounced")


def scores(world: World, options: FealtyOptions) -> dict[int, int]:
    found, realms = {}, chain.realms(world)
    for seat, realm in realms.items():
        if seat not in found:
            whole = chain.tiles_of(world, realm)
            for member in realm:
                own, under = len(world.empires[member].land), _delegated(world, member)
                rest = (whole - own - under) // options.realm_share
                found[member] = options.own_points * own + options.vassal_points * under + rest
                found[member] += reward(world, member, options)
    return found


def reward(world: World, seat: int, options: FealtyOptions) -> int:
    """The points that White, Grey and Black each earn in their own way."""
    one = world.empires[seat]
    if one.out:
        return 0
    if one.colour == "white":
        return options.white_points * _buildings(world, seat)
    if one.colour == "grey":
        allies = (len(world.empires[ally].land) for ally in world.pacts.partners(seat))
        return sum(nlargest(options.grey_allies, allies))
    return options.black_points * one.conquests


def by_score(view: Outlook) -> list[int]:
    points = scores(view.world, view.options)
    return sorted(view.world.living(), key=lambda seat: -points[seat])


def summary(view: Outlook) -> Summary:
    day, length = view.world.day, view.options.length
    return Summary(
        day,
        title(day, length),
        standings_of(view.world, view.options),
        ("point", "points"),
        _HEADLINES,
    )


def title(day: int, length: int | None) -> Phrase:
    return day_title(day, length, "Round")


def winners(world: World, options: FealtyOptions) -> tuple[int, ...]:
    return leaders(standings_of(world, options))


def places_by(figures: Mapping[int, int]) -> dict[int, int]:
    """Each seat's place, best first. Equals share one."""
    return {row.seat: row.rank for row in ranked((s, (n,), "") for s, n in figures.items())}


def figures(world: World, options: FealtyOptions, statistic: Statistic) -> dict[int, int]:
    """Of a statistic that is public."""
    if statistic in ("score", "level"):
        every = scores(world, options) if statistic == "score" else chain.levels(world)
        return {seat: every[seat] for seat in world.living()}
    measure = {
        "direct": lambda world, seat: len(world.empires[seat].land),
        "delegated": _delegated,
        "diplomatic": lambda world, seat: chain.tiles_of(world, world.pacts.partners(seat)),
        "income": lambda world, seat: land.income(world, seat, options),
        "buildings": _buildings,
    }[statistic]
    return {seat: measure(world, seat) for seat in world.living()}


def standings_of(world: World, options: FealtyOptions) -> list[Standing]:
    """Tiles are told only where they break a tie, so that a line fits on a phone."""
    points, rows = scores(world, options), []
    sizes = Counter(p for p, _ in {(points[s], len(one.land)) for s, one in world.empires.items()})
    for seat, one in world.empires.items():
        parts = [count(points[seat], "point"), one.colour.title()]
        parts += [count(len(one.land), "tile")] * (sizes[points[seat]] > 1)
        detail = "destroyed" if one.out else ", ".join(parts)
        rows.append((seat, (points[seat], len(one.land)), detail))
    return ranked(rows, (seat for seat, one in world.empires.items() if one.out))


def _delegated(world: World, seat: int) -> int:
    return chain.tiles_of(world, chain.below(world, seat)) if world.empires[seat].vassals else 0


def _buildings(world: World, seat: int) -> int:
    one = world.empires[seat]
    tiles = (world.tiles[tile] for tile in one.land)
    return one.factories + sum(tile.works + tile.town + tile.castle for tile in tiles)
